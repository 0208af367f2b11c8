package when

import (
	"cmp"
	"errors"
	"slices"
	"time"
)

// plan is what a whole phrase says, before it is held against a calendar.
type plan struct {
	starts []spec // usually one
	since  *spec  // the day from which it holds: "내일부터"
	until  *spec  // an end that has a date
	till   *spec  // an end that is only a time of day
	fix    *spec  // a correction of the last point
	length amount
	leads  []notice
	every  every
	allDay bool
	// eachDay says that its time of day holds for each day from its start to until.
	eachDay bool

	opened bool // its last clause was a start that expects an end
	korean bool
	sure   bool // some part of it can be nothing but a time
}

func (pl *plan) lastPoint() (spec, bool) {
	switch {
	case len(pl.starts) > 0:
		return pl.starts[len(pl.starts)-1], true
	case pl.since != nil:
		return *pl.since, true
	}
	return spec{}, false
}

func (pl *plan) repeats() bool {
	return pl.every.said || pl.every.except != 0 || slices.ContainsFunc(pl.starts, spec.isHabit)
}

// isHabit reports whether s names days in a way that means each of them: "평일", "Mondays".
func (s spec) isHabit() bool { return s.habit && !s.weeksAway.set && !s.which.set }

// with returns the plan with one more clause, and whether they fit together.
func (pl plan) with(c plan) (plan, bool) {
	ok := true
	for _, ends := range [...][2]**spec{{&pl.since, &c.since}, {&pl.until, &c.until}, {&pl.till, &c.till}} {
		ok = ok && (*ends[0] == nil || *ends[1] == nil)
		*ends[0] = cmp.Or(*ends[0], *ends[1])
	}
	a, b := pl.every, c.every
	ok = ok && !(pl.length.set && c.length.set) && !(a.period.set && b.period.set && a.period != b.period) && (a.step == 0 || b.step == 0)
	pl.every = every{
		said: a.said || b.said, period: cmp.Or(a.period, b.period), interval: max(a.interval, b.interval),
		step: a.step + b.step, minute: cmp.Or(a.minute, b.minute), count: cmp.Or(a.count, b.count),
		except: a.except | b.except, skipHolidays: a.skipHolidays || b.skipHolidays, cron: cmp.Or(a.cron, b.cron),
	}
	pl.length, pl.leads = cmp.Or(pl.length, c.length), slices.Concat(pl.leads, c.leads)
	pl.eachDay = pl.eachDay || c.eachDay
	pl.allDay, pl.opened, pl.sure = pl.allDay || c.allDay, c.opened, pl.sure || c.sure

	switch {
	case c.fix != nil && len(pl.starts) > 0:
		pl.starts = slices.Clone(pl.starts)
		pl.starts[len(pl.starts)-1].correct(*c.fix)
	case c.fix != nil:
		return pl, false
	case len(pl.starts) == 0:
		pl.starts = c.starts
	case len(c.starts) > 0:
		var merged []spec
		for _, mine := range pl.starts {
			for _, theirs := range c.starts {
				both, fits := mine.with(theirs)
				merged, ok = append(merged, both), ok && fits
			}
		}
		pl.starts = merged
	}
	return pl, ok && len(pl.starts) <= maxStarts && len(pl.leads) <= maxStarts
}

// settle works out what the clauses mean to each other.
func (pl *plan) settle() error {
	pl.starts = slices.Clone(pl.starts)
	shareAmong(pl.starts)
	if len(pl.starts) == 0 {
		pl.starts = []spec{{}}
	}
	first := &pl.starts[0]
	if pl.eachDay && pl.since == nil {
		pl.since, first.dateSpec = &spec{dateSpec: first.dateSpec}, dateSpec{}
	}
	switch timed := first.hasClock() && !first.hasDate(); {
	case pl.since != nil && pl.until != nil && pl.since.isWeekday() && pl.until.isWeekday() && (timed || pl.every.said):
		// "월요일부터 금요일까지 7시" is every week.
		for i := range pl.starts {
			pl.starts[i].daySet, pl.starts[i].habit = slot{int(weekdayRun(pl.since.weekday.n, pl.until.weekday.n)), true}, true
		}
		pl.since, pl.until = nil, nil
	case timed && (pl.since != nil && pl.until != nil && !pl.until.hasClock() || pl.length.days > 1 && !pl.length.stay), pl.every.skipHolidays:
		pl.every.said = true // A time of day on each day of a stretch.
	}
	if first.daySet.n == int(weekendDays) && first.hasClock() && !first.once {
		first.habit = true
	}
	if pl.repeats() {
		return nil
	}
	return pl.settleOnce()
}

// settleOnce is the rest of settle for what doesn't repeat.
func (pl *plan) settleOnce() error {
	var starts []spec
	for _, s := range pl.starts {
		fits := true
		if pl.since != nil {
			s, fits = s.with(*pl.since)
		}
		if !fits {
			return ErrSeveral
		}
		if !s.habit {
			starts = append(starts, s)
			continue
		}
		for _, day := range weekdaySet(s.daySet.n).list() { // "다음 주 월수금"
			s.daySet, s.habit, s.weekday = slot{}, false, slot{day, true}
			starts = append(starts, s)
		}
	}
	pl.starts = starts
	// An end with no start of its kind is a deadline, and stands for the time itself.
	switch first := &starts[0]; {
	case pl.till != nil && !first.hasClock() && !first.shift.set:
		*first, _ = first.with(*pl.till)
		pl.till = nil
	case first.isEmpty() && pl.until != nil:
		*first, pl.until = *pl.until, nil
	case first.isEmpty() && pl.length.set:
		first.shift, pl.length = pl.length, amount{}
	case first.isEmpty() && len(pl.leads) > 0:
		return ErrPast
	case first.isEmpty():
		return ErrNoTime
	case pl.until != nil && (pl.till != nil || !first.hasDate() && !pl.until.hasClock() || !first.hasClock() && pl.until.hasClock()):
		return ErrUnclear
	}
	return nil
}

// resolve holds the plan against the calendar and the clock.
func (pl plan) resolve(now time.Time, hint slot) (Time, error) {
	if err := pl.settle(); err != nil {
		return Time{}, err
	}
	var all []Time
	for _, s := range pl.starts {
		if pl.till != nil {
			s.leanOn(*pl.till)
		}
		t, err := pl.resolveStart(s, now, hint)
		if errors.Is(err, ErrPast) && len(pl.starts) == 1 {
			return t, err
		}
		if err != nil {
			return Time{}, err
		}
		all = append(all, t)
	}
	all = fold(all)
	if all[0].Also = all[1:]; len(pl.starts) > 1 {
		all[0].Guesses = nil // One switch couldn't say which of them it moves.
	}
	return all[0], nil
}

func (pl *plan) resolveStart(s spec, now time.Time, hint slot) (t Time, err error) {
	if pl.repeats() {
		t, err = pl.series(s, now, hint)
	} else {
		t, err = s.resolve(now, hint)
		t.NoDay, t.Delay = !s.hasDate() && !s.shift.set && !s.fromNow, s.shift.set && !s.shift.anchored
	}
	if err != nil {
		return t, err
	}
	guesses := t.Guesses
	t.Guesses = nil
	for _, g := range guesses {
		if g.Instead, err = pl.complete(g.Instead, now); err == nil {
			t.Guesses = append(t.Guesses, g)
		}
	}
	return pl.complete(t, now)
}

// complete gives a start its end and its lead times.
func (pl *plan) complete(t Time, now time.Time) (_ Time, err error) {
	once := t.Rule.IsZero()
	switch {
	case pl.till != nil && pl.every.step == 0 && t.Grain != Day:
		t.End, err = pl.till.firstAfter(t.At)
	case pl.until != nil && once:
		t.End, err = pl.until.endFrom(t.At, now)
	case pl.length.set && (once || pl.length.days+pl.length.months == 0 && pl.every.step == 0):
		if t.Grain != Day || pl.length.seconds == 0 {
			t.End = pl.length.after(t.At)
		}
		if t.Grain != Day && pl.length.stay {
			t.End = t.End.AddDate(0, 0, -1)
		}
	}
	if err == nil && !t.End.IsZero() && !t.End.After(t.At) {
		err = ErrImpossible
	}
	t.AllDay = t.Grain == Day && (pl.allDay || !t.End.IsZero())
	t.Leads = leadsOf(pl.leads, t.At)
	return t, err
}

// leadsOf returns how long before at each notice falls.
func leadsOf(notices []notice, at time.Time) []time.Duration {
	var leads []time.Duration
	for _, n := range notices {
		n.reverse()
		ring := n.after(at)
		if hours, _, err := n.at.hours(slot{}); err == nil && n.at.hasClock() {
			ring = n.at.moment(dateOf(ring), hours[0], ring)
		}
		leads = append(leads, at.Sub(ring))
	}
	return leads
}
