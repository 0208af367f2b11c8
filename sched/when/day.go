package when

import "time"

// date is a day on the calendar, held as its midnight in UTC so that counting
// days never meets a change of clocks.
type date struct{ time.Time }

func newDate(year int, month time.Month, day int) date {
	return date{time.Date(year, month, day, 0, 0, 0, 0, time.UTC)}
}

func dateOf(t time.Time) date { return newDate(t.Date()) }

func (d date) plusDays(n int) date { return date{d.AddDate(0, 0, n)} }

func (d date) minus(e date) int { return int((d.Unix() - e.Unix()) / (24 * 60 * 60)) }

// plusMonths stops at the month's end: a month after 31 January is in February.
func (d date) plusMonths(n int) date {
	last := newDate(d.Year(), d.Month()+time.Month(n)+1, 0)
	return newDate(last.Year(), last.Month(), min(d.Day(), last.Day()))
}

// onOrAfter returns the first such weekday from d on.
func (d date) onOrAfter(weekday int) date { return d.plusDays((weekday - int(d.Weekday()) + 7) % 7) }

// inWeek returns the weekday in the week that is n after d's. Weeks start on Monday.
func (d date) inWeek(n, weekday int) date {
	return d.plusDays(7*n - 6).onOrAfter(int(time.Monday)).onOrAfter(weekday)
}

// at returns the moment when clocks in loc show that many seconds after d's
// midnight. A time that a change of clocks skips moves later by the length of
// the gap; of one that comes twice, the first that is not before now is taken.
func (d date) at(second int, loc *time.Location, now time.Time) time.Time {
	wall := d.Add(time.Duration(second) * time.Second)
	using := func(daysAway int) (time.Time, bool) {
		_, offset := wall.AddDate(0, 0, daysAway).In(loc).Zone()
		t := wall.Add(-time.Duration(offset) * time.Second).In(loc)
		_, actual := t.Zone()
		return t, actual == offset
	}
	earlier, earlierShows := using(-1)
	if later, shows := using(1); shows && (!earlierShows || earlier.Before(now)) {
		return later
	}
	return earlier
}

const (
	// smallHoursEnd is the hour until which people may not have slept yet, and
	// so still call the coming morning "tomorrow".
	smallHoursEnd = 4
	// searchMonths reaches the next 29 February from any day.
	searchMonths = 8*12 + 1
)

// days returns the day that s means, and then any other day that it might.
func (s *spec) days(now time.Time) ([]date, error) {
	today := dateOf(now)
	var found []date
	switch {
	case s.shift.set && !s.shift.anchored && s.weekday.set && s.shift.unit == weeks && !s.day.set:
		return []date{s.shift.from(today).inWeek(0, s.weekday.n)}, nil // "2주 뒤 금요일"
	case s.shift.set && !s.shift.anchored:
		// A day named beside a plain delay only confirms it: "3일 뒤 월요일".
		return s.confirm([]date{s.shift.from(today)}, today)
	case s.named.set:
		d, err := s.namedDate(today)
		return []date{s.shift.from(s.seek.from(d))}, err
	case s.lunar:
		d, err := s.lunarDate(today)
		return []date{s.shift.from(d)}, err
	case s.daySet.set:
		return s.daysOfSet(today), nil
	case s.daysAway.set:
		found = []date{today.plusDays(s.daysAway.n)}
		if s.daysAway.n > 0 && now.Hour() < smallHoursEnd && !s.day.set && !s.weekday.set {
			found = append(found, found[0].plusDays(-1))
		}
	case s.day.set, s.nth.set, s.workday.set:
		d, err := s.dayInMonth(today)
		if err != nil {
			return nil, err
		}
		found = []date{d}
	case s.weekday.set && !s.nth.set && !s.hasMonth() && !s.year.set && !s.yearsAway.set:
		found = s.weekdays(today)
	case s.hasDate():
		return nil, ErrVague
	default:
		found = []date{today}
	}
	found, err := s.confirm(found, today)
	for i := range found {
		found[i] = s.shift.from(s.seek.from(found[i]))
	}
	return found, err
}

func (a amount) from(d date) date {
	if a.workdays != 0 {
		return fromCalendar(d.calendar().AddBusinessDays(int(a.workdays)))
	}
	return d.plusMonths(int(a.months)).plusDays(int(a.days))
}

// daysOfSet returns those of a week's days that are in s's set and not yet past.
func (s *spec) daysOfSet(today date) (found []date) {
	for week := s.weeksAway.n; len(found) == 0; week++ {
		for _, weekday := range weekdaySet(s.daySet.n).list() {
			if d := today.inWeek(week, weekday); week < 0 || !d.Before(today.Time) {
				found = append(found, d)
			}
		}
	}
	return found
}

// confirm fails unless all that s says is true of the first of days.
func (s *spec) confirm(days []date, today date) ([]date, error) {
	d := days[0]
	agrees := func(s slot, n int) bool { return !s.set || s.n == n }
	between := func(a, b date) int { return b.minus(a) }
	monday := int(time.Monday)
	years := d.Year() - today.Year()
	if agrees(s.year, d.Year()) && agrees(s.month, int(d.Month())) && agrees(s.weekday, int(d.Weekday())) &&
		(agrees(s.day, d.Day()) || s.day.n < 0 && d.plusDays(-s.day.n).Day() == 1) &&
		agrees(s.daysAway, between(today, d)) &&
		agrees(s.weeksAway, between(today.inWeek(0, monday), d.inWeek(0, monday))/7) &&
		agrees(s.monthsAway, 12*years+int(d.Month()-today.Month())) && agrees(s.yearsAway, years) {
		return days, nil
	}
	return nil, ErrImpossible
}

// weekdays picks among the days with a weekday's name.
func (s *spec) weekdays(today date) []date {
	coming := today.plusDays(1).onOrAfter(s.weekday.n)
	isToday := int(today.Weekday()) == s.weekday.n
	switch {
	case s.weeksAway.set:
		return []date{today.inWeek(s.weeksAway.n, s.weekday.n)}
	case !s.which.set && isToday:
		return []date{coming, today}
	case !s.which.set, s.which.n == comingOne:
		return []date{coming}
	case s.which.n == thisOne:
		return []date{today.onOrAfter(s.weekday.n)}
	case s.which.n == previousOne:
		return []date{today.plusDays(-7).onOrAfter(s.weekday.n)}
	}
	next := today.inWeek(1, s.weekday.n)
	if next == coming {
		return []date{next}
	}
	return []date{next, coming}
}

// dayInMonth finds a day that is given by its place in a month. When the year
// or the month is left open, it is the next such day.
func (s *spec) dayInMonth(today date) (date, error) {
	year := s.yearFor(today)
	if year.set && !s.hasMonth() {
		return date{}, ErrVague
	}
	first, count := newDate(today.Year(), today.Month(), 1), searchMonths
	switch {
	case s.monthsAway.set:
		first, count = first.plusMonths(s.monthsAway.n), 1
	case year.set:
		first, count = newDate(year.n, time.Month(s.month.n), 1), 1
	}
	for i := range count {
		month := first.plusMonths(i)
		if s.month.set && s.month.n != int(month.Month()) {
			continue
		}
		d := s.placeIn(month)
		// "Friday the 13th" is the next 13th that is a Friday.
		otherWeekday := s.weekday.set && !s.hasMonth() && s.weekday.n != int(d.Weekday())
		if d.Month() == month.Month() && (count == 1 || !d.Before(today.Time) && !otherWeekday) {
			return d, nil
		}
	}
	return date{}, ErrImpossible
}

// placeIn returns s's day in the month that starts on first. It falls outside
// that month if there is no such day.
func (s *spec) placeIn(first date) date {
	last := first.plusMonths(1).plusDays(-1)
	switch {
	case s.nth.n == final:
		return last.plusDays(-6).onOrAfter(s.weekday.n)
	case s.nth.set:
		return first.onOrAfter(s.weekday.n).plusDays(7 * (s.nth.n - 1))
	case s.workday.n == final:
		return amount{workdays: -1}.from(last.plusDays(1))
	case s.workday.set:
		return amount{workdays: int64(s.workday.n)}.from(first.plusDays(-1))
	case s.day.n < 0:
		return last.plusDays(s.day.n + 1)
	}
	return first.plusDays(min(s.day.n, last.Day()+1) - 1)
}
