package repeat

import (
	"math"
	"slices"
	"time"

	"jipsa/sched/calendar"
)

// day counts days from 1 January 1970.
type day int

// lastDay is 31 December 9999, where every series ends.
const lastDay day = 2932896

func dayOf(d calendar.Date) day { return dayAt(d.Year, d.Month, d.Day) }

func dayAt(year int, month time.Month, monthDay int) day {
	return day(time.Date(year, month, monthDay, 0, 0, 0, 0, time.UTC).Unix() / daySeconds)
}

// wall returns d's midnight in seconds, as if its zone were UTC.
func (d day) wall() int64 { return int64(d) * daySeconds }

func (d day) date() calendar.Date { return calendar.DateOf(time.Unix(d.wall(), 0).UTC()) }

func (d day) weekday() time.Weekday { return time.Weekday(((d+4)%7 + 7) % 7) }

// weekOf returns the first day of d's week.
func (p *plan) weekOf(d day) day { return d - day((int(d.weekday())+13-p.WeekStart)%7) }

// unit returns the rule's calendar unit and how many of them make one step.
// Lunar rules and those of hours or less look at every day.
func (p *plan) unit() (Freq, int) {
	if p.Lunar || p.Freq.seconds() > 0 {
		return Daily, 1
	}
	return p.Freq, p.Interval
}

// periodOf numbers the last period in step with the start's that begins by d.
func (p *plan) periodOf(d day) int {
	from, to := p.first.date(), d.date()
	switch unit, interval := p.unit(); unit {
	case Yearly:
		return (to.Year - from.Year) / interval
	case Monthly:
		return ((to.Year-from.Year)*12 + int(to.Month-from.Month)) / interval
	case Weekly:
		return int(d-p.weekOf(p.first)) / 7 / interval
	default:
		return int(d-p.first) / interval
	}
}

// period returns the first day of the nth period and the day after its last.
func (p *plan) period(n int) (from, to day) {
	switch unit, interval := p.unit(); unit {
	case Yearly:
		year := p.start.Year() + n*interval
		return dayAt(year, 1, 1), dayAt(year+1, 1, 1)
	case Monthly:
		month := p.start.Month() + time.Month(n*interval)
		return dayAt(p.start.Year(), month, 1), dayAt(p.start.Year(), month+1, 1)
	case Weekly:
		from = p.weekOf(p.first) + day(7*n*interval)
		return from, from + 7
	default:
		from = p.first + day(n*interval)
		return from, from + 1
	}
}

// appendDays appends the days in [from, to) that fit the rule.
func (p *plan) appendDays(days []day, from, to day) []day {
	if p.Named != "" {
		date, err := p.Named.In(from.date().Year)
		p.effort -= 365
		if d := dayOf(date); err == nil && from <= d && d < to && (!p.SkipHolidays || !date.IsHoliday()) {
			days = append(days, d)
		}
		return days
	}
	for d := from; d < to; d++ {
		p.effort--
		date, fits := d.date(), false
		switch {
		case p.Lunar:
			fits = p.fitsLunar(d, date)
		case allows(p.Months, int(date.Month)):
			fits = p.fits(d, date)
		default:
			d = dayAt(date.Year, date.Month+1, 0)
		}
		if fits && (!p.SkipHolidays || !date.IsHoliday()) {
			days = append(days, d)
		}
	}
	return days
}

// place is a day's number within its month or year, and how many that has.
type place struct{ n, of int }

// among reports whether list is empty or names the place, from either end.
func (at place) among(list []int) bool { return allows(list, at.n) || allows(list, at.n-at.of-1) }

func (p *plan) fits(d day, date calendar.Date) bool {
	inMonth := place{date.Day, int(dayAt(date.Year, date.Month+1, 1)-d) + date.Day - 1}
	onDate := inMonth.among(p.MonthDays) || p.Clamp && inMonth.n == inMonth.of && slices.Max(p.MonthDays) > inMonth.of
	if onDate == p.either {
		return onDate
	}
	within := inMonth
	if wholeYear := p.Freq == Yearly && len(p.Months) == 0; wholeYear || len(p.YearDays) > 0 {
		newYear := dayAt(date.Year, 1, 1)
		inYear := place{int(d-newYear) + 1, int(dayAt(date.Year+1, 1, 1) - newYear)}
		if !inYear.among(p.YearDays) {
			return false
		}
		if wholeYear {
			within = inYear
		}
	}
	if len(p.Weeks) > 0 && !p.weekNumber(d).among(p.Weeks) {
		return false
	}
	return len(p.Weekdays) == 0 || slices.ContainsFunc(p.Weekdays, func(w Weekday) bool {
		return w.Day == d.weekday() && (w.N == 0 || w.N == (within.n+6)/7 || w.N == -((within.of-within.n)/7+1))
	})
}

// weekNumber places d's week in the year that holds at least four of its days.
func (p *plan) weekNumber(d day) place {
	week := p.weekOf(d)
	year := (week + 3).date().Year
	first, next := p.weekOf(dayAt(year, 1, 4)), p.weekOf(dayAt(year+1, 1, 4))
	return place{int(week-first)/7 + 1, int(next-first) / 7}
}

func (p *plan) fitsLunar(d day, date calendar.Date) bool {
	l, err := date.Lunar()
	if err != nil {
		if d > p.first {
			p.effort = 0 // the table has ended
		}
		return false
	}
	elapsed := l.Year - p.firstLunar.Year
	if p.Freq == Monthly {
		const lunation = 29.530589
		elapsed = int(math.Round(float64(int(d-p.first)-l.Day+p.firstLunar.Day) / lunation))
	}
	if elapsed%p.Interval != 0 || !allows(p.Months, l.Month) {
		return false
	}
	for _, monthDay := range p.MonthDays {
		if monthDay < 0 {
			monthDay = 30
		}
		kept, err := calendar.Lunar{Month: l.Month, Day: monthDay, Leap: p.Leap || p.Freq == Monthly && l.Leap}.Anniversary(l.Year)
		if err == nil && kept == date {
			return true
		}
	}
	return false
}
