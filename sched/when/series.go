package when

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"jipsa/sched/repeat"
)

// maxDailyTimes is the most times of day that "from 9 to 6 every 10 minutes" may come to.
const maxDailyTimes = 288

// series resolves a start that repeats.
func (pl *plan) series(s spec, now time.Time, hint slot) (Time, error) {
	rule, rest, err := pl.pattern(s)
	if err != nil {
		return Time{}, err
	}
	from, to, err := pl.stretch(rest, now)
	if err != nil {
		return Time{}, err
	}
	hours, _, err := s.hours(hint)
	if err != nil {
		return Time{}, err
	}
	var t Time
	for i, hour := range hours {
		reading, err := pl.firstOf(rule, s, hour, from, to, now)
		switch {
		case i == 0 && err != nil:
			return Time{}, err
		case i == 0:
			t = reading
		case err == nil:
			t.Guesses = append(t.Guesses, Guess{WhichHalf, reading})
		}
	}
	return t, nil
}

var frequencies = map[int]repeat.Freq{days: repeat.Daily, weeks: repeat.Weekly, months: repeat.Monthly, years: repeat.Yearly}

// pattern returns the days on which s repeats, and what s says beyond those.
func (pl *plan) pattern(s spec) (r repeat.Rule, rest dateSpec, err error) {
	e, rest := pl.every, s.dateSpec
	if e.cron != "" {
		r, err = repeat.ParseCron(e.cron)
		r.Count, r.SkipHolidays = e.count, e.skipHolidays
		return r, rest, err
	}
	unit := e.unitFor(s)
	r = repeat.Rule{Freq: frequencies[unit], Interval: e.interval, Count: e.count, SkipHolidays: e.skipHolidays}
	switch set := weekdaySet(s.daySet.n); {
	case unit >= months:
		return r, dateSpec{}, s.placeEach(&r)
	case s.weekday.set && !s.day.set && (unit == weeks || !s.isRelative()):
		set = 1 << s.weekday.n
		fallthrough
	case s.daySet.set, e.except != 0:
		if set = cmp.Or(set, allDays) &^ e.except; set == 0 || s.nth.set {
			return r, rest, ErrImpossible
		}
		if r.Interval <= 1 {
			r.Freq = repeat.Weekly
		}
		for _, day := range set.list() {
			r.Weekdays = append(r.Weekdays, repeat.Weekday{Day: time.Weekday(day)})
		}
		if !s.isRelative() || s.daySet.set {
			rest.weekday, rest.daySet = slot{}, slot{}
		}
	}
	return r, rest, nil
}

// unitFor returns the unit that was said, or else the one in which s comes round.
func (e every) unitFor(s spec) int {
	switch {
	case e.period.set && !(e.period.n == weeks && s.nth.set):
		return e.period.n
	case e.step > 0:
		return days
	case s.named.set, s.month.set:
		return years
	case s.day.set, s.nth.set, s.workday.set:
		return months
	case s.weekday.set, s.daySet.set:
		return weeks
	}
	return days
}

// placeEach gives a monthly or yearly rule s's place in the month or the year.
func (s *spec) placeEach(r *repeat.Rule) error {
	r.Lunar, r.Leap, r.Clamp = s.lunar, s.leap, !s.lunar && (s.day.n > 28 || !s.hasDay())
	if s.month.set && r.Freq == repeat.Yearly {
		r.Months = []int{s.month.n}
	}
	switch {
	case s.shift.set || s.seek.weekday.set:
		return ErrUnclear
	case s.named.set:
		r.Named = namedDays[s.named.n].day
	case s.day.set:
		r.MonthDays = []int{s.day.n}
	case s.workday.set:
		r.Weekdays, r.Positions, r.SkipHolidays = repeat.Workweek(), []int{s.workday.n}, true
	case s.nth.set:
		for _, nth := range []slot{s.nth, s.nth2} {
			if nth.set {
				r.Weekdays = append(r.Weekdays, repeat.Weekday{Day: time.Weekday(s.weekday.n), N: nth.n})
			}
		}
	case s.weekday.set, s.daySet.set, s.month.set:
		return ErrVague
	}
	if r.Freq == repeat.Yearly && r.Months == nil && r.Named == "" && s.hasDay() && !s.daysAway.set {
		return ErrVague
	}
	return nil
}

// stretch returns the first day of a series, and the day after its last if the
// phrase keeps it to a week, a month or a single day.
func (pl *plan) stretch(rest dateSpec, now time.Time) (from, to date, err error) {
	bound := spec{dateSpec: rest}
	if pl.since != nil {
		bound = *pl.since
	}
	if !bound.hasDate() && !bound.shift.set {
		return dateOf(now), date{}, nil
	}
	from, to, err = bound.period(now)
	if pl.since != nil || pl.until != nil || (bound.hasDay() || bound.shift.set) && pl.every.step == 0 {
		to = date{}
	}
	return from, to, err
}

// firstOf finds where a series begins if it is at that hour, and where it ends.
func (pl *plan) firstOf(r repeat.Rule, s spec, hour int, from, to date, now time.Time) (t Time, err error) {
	loc, notBefore := now.Location(), now
	start := s.moment(from, hour, now)
	t.Grain = s.grain()
	switch {
	case r.Cron != "":
		start, t.Grain = laterOf(from.at(0, loc, now), now.Truncate(time.Second).Add(time.Second)), Exact
	case pl.every.step > 0:
		t.Grain = Exact
		if start, err = pl.step(&r, s, start, from, !to.IsZero(), now); err != nil {
			return t, err
		}
	case !s.hasClock():
		start, notBefore, t.Grain = from.at(0, loc, now), dateOf(now).at(0, loc, now).Add(-time.Second), Day
	case hour >= 24: // Friday midnight is the one that ends Friday.
		start = s.moment(from.plusDays(-1), hour, now)
		for i, w := range r.Weekdays {
			r.Weekdays = slices.Clone(r.Weekdays)
			r.Weekdays[i].Day = (w.Day + 1) % 7
		}
	}
	if r.Interval == 1 {
		r.Interval = 0
	}
	// "Every other Tuesday" begins on the coming Tuesday, and counts from there.
	each := r
	if each.Count = 0; pl.every.step == 0 {
		each.Interval = 0
	}
	if err := each.Check(start); err != nil {
		return t, err
	}
	var found bool
	if t.At, found = each.Next(start, laterOf(start.Add(-time.Second), notBefore)); !found {
		return t, repeat.ErrNever
	}

	var end time.Time
	switch {
	case pl.until != nil:
		end, err = pl.until.endFrom(t.At, now)
	case pl.length.set && (pl.length.seconds == 0 || pl.every.step > 0):
		end = pl.length.after(t.At)
	case !to.IsZero():
		end = to.at(0, loc, now)
	}
	if !end.IsZero() && r.Until.IsZero() {
		if r.Until = end.Add(-time.Second); pl.until != nil && pl.until.clock.hour.set {
			r.Until = end
		}
	}
	t.Rule = r
	return t, cmp.Or(err, r.Check(t.At))
}

// step makes r repeat within the day, and returns where it starts.
func (pl *plan) step(r *repeat.Rule, s spec, start time.Time, from date, oneDay bool, now time.Time) (_ time.Time, err error) {
	e := pl.every
	step := time.Duration(e.step) * time.Second
	switch {
	case s.hasClock():
	case from != dateOf(now):
		start = from.at(parts[morning].usual*3600+e.minute.n*60, now.Location(), now)
	case e.minute.set:
		start = from.at(now.Hour()*3600+e.minute.n*60, now.Location(), now)
	default:
		start = now.Add(step).Truncate(time.Second)
	}
	if pl.till != nil {
		end, err := pl.till.firstAfter(start)
		if err != nil {
			return start, err
		}
		if s.hasClock() && !oneDay { // The same hours each day.
			if end.Sub(start)/step >= maxDailyTimes || step%time.Minute != 0 {
				return start, ErrImpossible
			}
			for t := start; !t.After(end); t = t.Add(step) {
				r.Times = append(r.Times, repeat.Clock{Hour: t.Hour(), Minute: t.Minute()})
			}
			return start, nil
		}
		r.Until = end
	}
	for _, unit := range []struct {
		freq repeat.Freq
		size time.Duration
	}{{repeat.Secondly, time.Second}, {repeat.Minutely, time.Minute}, {repeat.Hourly, time.Hour}} {
		if step%unit.size == 0 {
			r.Freq, r.Interval = unit.freq, int(step/unit.size)
		}
	}
	return start, nil
}

func laterOf(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// fold orders the times of a list, and makes one series of those that differ
// only in their days, or only in their time of day.
func fold(all []Time) []Time {
	slices.SortStableFunc(all, func(a, b Time) int { return a.At.Compare(b.At) })
	for _, join := range []func(*Time, Time) bool{joinDays, joinClocks} {
		var folded []Time
		for _, t := range all {
			joined := false
			for i := 0; i < len(folded) && !joined && !t.Rule.IsZero(); i++ {
				joined = join(&folded[i], t)
			}
			if !joined {
				folded = append(folded, t)
			}
		}
		all = folded
	}
	return all
}

func clockOf(t time.Time) repeat.Clock { return repeat.Clock{Hour: t.Hour(), Minute: t.Minute()} }

func joinDays(a *Time, b Time) bool {
	rule := b.Rule
	rule.Weekdays, rule.MonthDays, rule.Clamp = a.Rule.Weekdays, a.Rule.MonthDays, a.Rule.Clamp
	if clockOf(a.At) != clockOf(b.At) || !reflect.DeepEqual(rule, a.Rule) || (a.Rule.MonthDays == nil) != (b.Rule.MonthDays == nil) {
		return false
	}
	a.Rule.Weekdays, a.Rule.MonthDays = slices.Concat(a.Rule.Weekdays, b.Rule.Weekdays), slices.Concat(a.Rule.MonthDays, b.Rule.MonthDays)
	slices.SortFunc(a.Rule.Weekdays, func(x, y repeat.Weekday) int {
		return cmp.Or(cmp.Compare(x.N, y.N), cmp.Compare((x.Day+6)%7, (y.Day+6)%7))
	})
	slices.Sort(a.Rule.MonthDays)
	a.Rule.Clamp = a.Rule.Clamp || b.Rule.Clamp
	return true
}

func joinClocks(a *Time, b Time) bool {
	rule := b.Rule
	if rule.Times = a.Rule.Times; b.Rule.Times != nil || a.Grain == Day || b.Grain == Day || !a.End.IsZero() || !reflect.DeepEqual(rule, a.Rule) {
		return false
	}
	if a.Rule.Times == nil {
		a.Rule.Times = []repeat.Clock{clockOf(a.At)}
	}
	a.Rule.Times = append(a.Rule.Times, clockOf(b.At))
	slices.SortFunc(a.Rule.Times, func(x, y repeat.Clock) int { return cmp.Or(x.Hour-y.Hour, x.Minute-y.Minute) })
	return true
}
