package repeat

import (
	"slices"
	"time"

	"jipsa/internal/i18n"
	"jipsa/sched/calendar"
)

// Moved returns the rule for a series whose occurrence at from is moved to to,
// and the later ones with it; to is the new start. Where r names from's time,
// weekday or date, the result names to's: 월·수·금 with Wednesday moved to
// Thursday is 월·목·금. Until and Count are left as they are. It fails, with a
// sentence for people, if no such change makes the series occur at to.
func (r Rule) Moved(from, to time.Time) (Rule, error) {
	p, err := newPlan(r, from)
	if err != nil {
		return Rule{}, err
	}
	if r.Cron != "" && !p.either {
		r = p.simplified()
	}
	r.Times = replaced(r.Times, Clock{from.Hour(), from.Minute()}, Clock{to.Hour(), to.Minute()})
	if r.Freq.seconds() == 0 {
		r.Hours = replaced(r.Hours, from.Hour(), to.Hour())
		r.Minutes = replaced(r.Minutes, from.Minute(), to.Minute())
		r.Seconds = replaced(r.Seconds, from.Second(), to.Second())
	}
	if !r.startsAt(to) {
		r = r.movedDay(calendar.DateOf(from), calendar.DateOf(to))
	}
	if !r.startsAt(to) {
		return Rule{}, i18n.T("이 반복은 그때로 옮길 수 없어요. 지우고 새로 말씀해 주세요.", "I can't move this repeat there. Please delete it and tell me the new one.").Err()
	}
	return r, r.Check(to)
}

// startsAt reports whether a series that starts at t occurs then, holiday or not.
func (r Rule) startsAt(t time.Time) bool {
	r.Until, r.SkipHolidays = time.Time{}, r.SkipHolidays && len(r.Positions) > 0
	first, ok := r.First(t)
	return ok && first.Sub(t).Abs() < time.Minute
}

func (r Rule) movedDay(from, to calendar.Date) Rule {
	switch {
	case r.Lunar:
		was, _ := from.Lunar() // outside the table nothing fits, and Moved says so
		now, _ := to.Lunar()
		r.Months, r.MonthDays, r.Leap = replaced(r.Months, was.Month, now.Month), replaced(r.MonthDays, was.Day, now.Day), now.Leap
		return r
	case r.Named != "" || len(r.Positions)+len(r.YearDays)+len(r.Weeks) > 0:
		// "The last business day" moved to the 25th is simply the 25th.
		r.Named, r.Positions, r.YearDays, r.Weeks, r.Weekdays, r.MonthDays, r.Months = "", nil, nil, nil, nil, nil, nil
		r.SkipHolidays = false
		return r
	}
	if !slices.Contains(r.Months, int(to.Month)) {
		r.Months = replaced(r.Months, int(from.Month), int(to.Month))
	}
	if !slices.Contains(r.MonthDays, from.Day) && from.AddDays(1).Day == 1 {
		r.MonthDays = replaced(r.MonthDays, -1, to.Day)
	}
	r.MonthDays = replaced(r.MonthDays, from.Day, to.Day)
	r.Weekdays = slices.Clone(r.Weekdays)
	for i, w := range r.Weekdays {
		switch {
		case w.Day != from.Weekday() || w.N > 0 && w.N != (from.Day+6)/7:
		case w.N == 0 || w.N == -1 && to.AddDays(7).Month != to.Month:
			r.Weekdays[i].Day = to.Weekday()
		default:
			r.Weekdays[i] = Weekday{to.Weekday(), (to.Day + 6) / 7}
		}
	}
	return r
}

// replaced returns a copy of list with to in place of from, or of its only item.
func replaced[T comparable](list []T, from, to T) []T {
	list = slices.Clone(list)
	for i, v := range list {
		if v == from || len(list) == 1 {
			list[i] = to
		}
	}
	return list
}
