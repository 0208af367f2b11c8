package when

import "jipsa/sched/calendar"

// namedDay reads "추석" or "next Easter".
func (p *parser) namedDay() bool {
	picked := p.takeInto(whichDay, &p.which)
	t := p.peek(0)
	if p.hasDay() || p.month.set || !p.takeInto(namedDay, &p.named) {
		return false
	}
	// Before another word it is more likely that word's: "크리스마스 선물", "a Christmas tree".
	next := p.peek(0)
	placed := picked || p.hasDate() && (p.year.set || p.yearsAway.set) || next.is(particle) && !next.spaced
	p.sure = true
	return p.alone || p.beside || placed && !t.midWord ||
		!t.is(homonym) && (!next.is(plain) || p.peek(-2).is(adverb) && p.peek(-2).first == 'o')
}

// calendarName reads "음력", "윤" or "양력".
func (p *parser) calendarName() bool {
	switch kind, ok := p.take(calendarWord); {
	case !ok:
		return false
	case kind == leapMonth:
		said := p.leap
		p.lunar, p.leap = true, true
		return !said && (p.month.set || p.peek(1).is(monthMark) || p.peek(0).is(digits))
	default:
		said := p.lunar
		p.lunar = kind == lunarCalendar
		return !said && !p.peek(-2).is(calendarWord)
	}
}

// The values of a calendarWord.
const (
	solarCalendar = iota
	lunarCalendar
	leapMonth
)

func fromCalendar(d calendar.Date) date { return newDate(d.Year, d.Month, d.Day) }

func (d date) calendar() calendar.Date { return calendar.DateOf(d.Time) }

// yearFor returns the year that s names, if any.
func (s *spec) yearFor(today date) slot {
	if s.yearsAway.set {
		return slot{today.Year() + s.yearsAway.n, true}
	}
	return s.year
}

func (s *spec) namedDate(today date) (date, error) {
	day := namedDays[s.named.n].day
	found, err := day.Next(today.calendar())
	switch year := s.yearFor(today); {
	case year.set:
		found, err = day.In(year.n)
	case s.which == slot{previousOne, true}:
		found, err = day.In(found.Year - 1)
	case s.which == slot{nextOne, true}:
		found, err = day.Next(today.plusDays(1).calendar())
	}
	return fromCalendar(found), err
}

// lunarDate returns the lunar day that s names: in its year, or else the next.
func (s *spec) lunarDate(today date) (date, error) {
	if !s.day.set || s.monthsAway.set {
		return date{}, ErrVague
	}
	l := calendar.Lunar{Month: s.month.n, Day: s.day.n, Leap: s.leap}
	if s.day.n == final {
		l.Day = 30 // An anniversary of the 30th falls on a short month's last day.
	}
	if l.Day < 1 || l.Day > 30 || s.month.set && (l.Month < 1 || l.Month > 12) {
		return date{}, ErrImpossible
	}
	var found calendar.Date
	var err error
	switch year := s.yearFor(today); {
	case !s.month.set:
		for found = today.calendar(); ; found = found.AddDays(1) {
			lunar, err := found.Lunar()
			if tomorrow, _ := found.AddDays(1).Lunar(); err != nil || lunar.Day == l.Day || l.Day == 30 && tomorrow.Day == 1 {
				return fromCalendar(found), err
			}
		}
	case year.set && l.Day < 30:
		l.Year = year.n
		found, err = l.Solar()
	case year.set:
		found, err = l.Anniversary(year.n)
	default:
		found, err = l.NextAnniversary(today.calendar())
	}
	return fromCalendar(found), err
}
