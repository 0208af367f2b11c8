package when

import (
	"slices"
	"time"
)

// lookBack is how many days ago a date that someone asks about may be, before
// it is taken for next year's.
const lookBack = 31

// Period is a stretch of time that someone asks about. To is exclusive.
type Period struct {
	From, To time.Time
	// Hours, if any, are the parts of each day that are meant: "3시" is a minute
	// in the morning and one in the afternoon.
	Hours [][2]time.Duration
	// NoDay is set when only a time of day was said. From and To are then today's.
	NoDay bool
}

// HasTimeOfDay reports whether t's time of day is among the period's Hours.
func (p Period) HasTimeOfDay(t time.Time) bool {
	since := time.Duration(t.Hour())*time.Hour + time.Duration(t.Minute())*time.Minute
	return len(p.Hours) == 0 || slices.ContainsFunc(p.Hours, func(h [2]time.Duration) bool { return h[0] <= since && since < h[1] })
}

// ParsePeriod reads a phrase as a stretch of time, past or future.
func ParsePeriod(phrase string, now time.Time) (Period, error) {
	pl, err := read(phrase)
	if err != nil {
		return Period{}, err
	}
	if len(pl.leads) > 0 || pl.every.cron != "" {
		return Period{}, ErrUnclear
	}
	shareAmong(pl.starts)
	first, _ := pl.lastPoint()
	last := first
	if len(pl.starts) > 0 {
		first = pl.starts[0]
	}
	if pl.since != nil {
		first.dateSpec = pl.since.dateSpec
	}
	if first.habit || pl.every.said && !first.isWeekday() {
		first.dateSpec, last.dateSpec = dateSpec{}, dateSpec{}
	}
	from, _, err := first.askedPeriod(now)
	if err != nil {
		return Period{}, err
	}
	_, to, err := last.askedPeriod(now)
	p := Period{From: from.at(0, now.Location(), now), To: to.at(0, now.Location(), now), Hours: first.stretchOfDay(pl.till)}
	switch {
	case pl.until != nil:
		p.To, err = pl.until.endFrom(p.From, now)
	case pl.length.set:
		p.To = pl.length.after(p.From)
	case first.shift.seconds > 0:
		p.From, p.To = now, first.shift.after(now)
	default:
		p.NoDay = !first.hasDate() && !first.shift.set && !first.fromNow
	}
	if err == nil && !p.To.After(p.From) {
		err = ErrImpossible
	}
	return p, err
}

// askedPeriod is period for a question, where "Friday" may be today and "the
// 24th of December" last week.
func (s *spec) askedPeriod(now time.Time) (from, to date, err error) {
	switch {
	case s.isRelative():
	case s.isWeekday():
		now = now.AddDate(0, 0, -1)
	case s.month.set && s.day.set:
		now = now.AddDate(0, 0, -lookBack)
	}
	return s.period(now)
}

// stretchOfDay returns the times of day from s to end, or those that s may mean.
func (s *spec) stretchOfDay(end *spec) (stretches [][2]time.Duration) {
	hours, _, err := s.hours(slot{})
	clock := func(s *spec, hour int) time.Duration {
		return time.Duration(hour%24)*time.Hour + time.Duration(s.clock.minute-s.clock.early)*time.Minute
	}
	switch {
	case err != nil:
	case end != nil:
		from := time.Duration(0)
		if s.hasClock() {
			from = clock(s, hours[0])
		}
		day := newDate(2000, 1, 1).Time
		if to, err := end.firstAfter(day.Add(max(from, wakingHour*time.Hour))); err == nil {
			return [][2]time.Duration{{from, to.Sub(day) + time.Minute}}
		}
	case s.clock.hour.set:
		for _, hour := range hours {
			stretches = append(stretches, [2]time.Duration{clock(s, hour), clock(s, hour) + time.Minute})
		}
	case s.part.set:
		w := parts[s.part.n].window
		return [][2]time.Duration{{time.Duration(w.first) * time.Hour, time.Duration(w.last+1) * time.Hour}}
	case s.half.set:
		return [][2]time.Duration{{time.Duration(s.half.n) * time.Hour, time.Duration(s.half.n+12) * time.Hour}}
	}
	return stretches
}

// period returns s's first day and the day after its last.
func (s *spec) period(now time.Time) (from, to date, err error) {
	today := dateOf(now)
	year := today.Year() + s.yearsAway.n
	if s.year.set {
		year = s.year.n
	}
	switch {
	case s.hasDay() || s.shift.set || !s.hasDate():
		days, err := s.days(now)
		if err != nil {
			return from, to, err
		}
		if s.daySet.set {
			return days[0], days[len(days)-1].plusDays(1), nil
		}
		return days[0], days[0].plusDays(1), nil
	case s.weeksAway.set:
		from = today.inWeek(s.weeksAway.n, int(time.Monday))
		return from, from.plusDays(7), nil
	case s.monthsAway.set:
		from = newDate(today.Year(), today.Month(), 1).plusMonths(s.monthsAway.n)
	case s.month.set && (s.month.n < 1 || s.month.n > 12):
		return from, to, ErrImpossible
	case s.month.set:
		if !s.year.set && !s.yearsAway.set && s.month.n < int(today.Month()) {
			year++
		}
		from = newDate(year, time.Month(s.month.n), 1)
	default:
		return newDate(year, 1, 1), newDate(year+1, 1, 1), nil
	}
	return from, from.plusMonths(1), nil
}

// endFrom resolves the end of a range. A day that is not counted from today is
// the first such from the start on: "12월 30일부터 2일까지".
func (s *spec) endFrom(start, now time.Time) (time.Time, error) {
	if !s.isRelative() {
		now = start
	}
	if s.shift.seconds != 0 {
		return s.shift.after(now), nil
	}
	from, to, err := s.period(now)
	if err != nil || !s.hasClock() {
		return to.at(0, now.Location(), now), err
	}
	hours, _, err := s.hours(slot{})
	if err != nil {
		return time.Time{}, err
	}
	return s.moment(from, hours[0], now), nil
}

// firstAfter returns the first time after start at which the clock shows s.
func (s *spec) firstAfter(start time.Time) (time.Time, error) {
	hours, _, err := s.hours(slot{})
	var first time.Time
	for _, hour := range hours {
		t := s.moment(dateOf(start), hour%24, start)
		if !t.After(start) {
			t = s.moment(dateOf(start).plusDays(1), hour%24, start)
		}
		if first.IsZero() || t.Before(first) {
			first = t
		}
	}
	return first, err
}
