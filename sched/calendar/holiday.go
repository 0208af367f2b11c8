package calendar

import (
	"maps"
	"slices"
	"sync"
	"time"

	"jipsa/internal/i18n"
)

// Holiday is one of Korea's public holidays. Two that share a date are one
// Holiday with both names.
type Holiday struct {
	Date Date
	Name i18n.Text
	// Substitute marks a day given for a holiday that fell on a day off (대체공휴일).
	Substitute bool
}

// holidays holds the declared holidays and the years worked out so far.
var holidays struct {
	sync.Mutex
	declared []Holiday
	years    map[int]map[Date]Holiday
}

// Declare sets, for the whole process, the holidays beyond those that Jipsa
// knows, such as one announced at short notice. It replaces an earlier call's.
// They earn no substitute and move none.
func Declare(extra ...Holiday) {
	holidays.Lock()
	defer holidays.Unlock()
	holidays.declared, holidays.years = slices.Clone(extra), nil
}

// Holidays returns a year's public holidays in order. Outside the lunar table's
// years the lunar ones are missing.
func Holidays(year int) []Holiday {
	return slices.SortedFunc(maps.Values(holidaysOf(year)), func(a, b Holiday) int { return a.Date.Compare(b.Date) })
}

// Holiday returns the public holiday on d. A plain Sunday is not one.
func (d Date) Holiday() (Holiday, bool) {
	h, ok := holidaysOf(d.Year)[d]
	return h, ok
}

// IsHoliday reports whether d is a public holiday.
func (d Date) IsHoliday() bool {
	_, ok := d.Holiday()
	return ok
}

// IsBusinessDay reports whether d is a weekday and not a public holiday.
func (d Date) IsBusinessDay() bool { return !d.weekend() && !d.IsHoliday() }

func (d Date) weekend() bool {
	w := d.Weekday()
	return w == time.Saturday || w == time.Sunday
}

// AddBusinessDays returns the nth business day after d, or before it if n is
// negative. It takes time in proportion to n, so bound what people type.
func (d Date) AddBusinessDays(n int) Date {
	step := 1
	if n < 0 {
		step, n = -1, -n
	}
	for n > 0 {
		if d = d.AddDays(step); d.IsBusinessDay() {
			n--
		}
	}
	return d
}

// holidaysOf returns a year's holidays by date. Callers must not change the map.
func holidaysOf(year int) map[Date]Holiday {
	const keptYears = 64
	holidays.Lock()
	defer holidays.Unlock()
	if days, ok := holidays.years[year]; ok {
		return days
	}
	if holidays.years == nil || len(holidays.years) >= keptYears {
		holidays.years = map[int]map[Date]Holiday{}
	}
	days := byLaw(year)
	for _, h := range holidays.declared {
		if _, known := days[h.Date]; h.Date.Year == year && !known {
			days[h.Date] = h
		}
	}
	holidays.years[year] = days
	return days
}

// byLaw works out a year's holidays and their substitutes. A holiday that is
// lost to a weekend or to another holiday is made up on the next working day.
func byLaw(year int) map[Date]Holiday {
	days, sharing := map[Date]Holiday{}, map[Date]int{}
	add := func(d Date, name i18n.Text) {
		days[d] = Holiday{Date: d, Name: i18n.Join(" · ", days[d].Name, name)}
		sharing[d]++
	}
	type claim struct {
		statutory
		date Date
	}
	var claims []claim
	for _, s := range statute() {
		d, err := s.day.In(year)
		if err != nil || year < s.since {
			continue
		}
		add(d, s.day.Name())
		claims = append(claims, claim{s, d})
		if s.long {
			for _, beside := range []Date{d.AddDays(-1), d.AddDays(1)} {
				add(beside, i18n.T("%s 연휴", "%s holiday").F(s.day.Name()))
				claims = append(claims, claim{s, beside})
			}
		}
	}
	for _, h := range proclaimed() {
		if h.Date.Year == year {
			add(h.Date, h.Name)
		}
	}
	for _, c := range claims {
		if c.substituteSince == 0 || year < c.substituteSince {
			continue
		}
		lostToWeekend := c.date.Weekday() == time.Sunday || c.date.Weekday() == time.Saturday && !c.long
		if !lostToWeekend && (c.date.weekend() || sharing[c.date] < 2) {
			continue
		}
		sharing[c.date]--
		d := c.date
		for d.weekend() || !days[d].Name.IsZero() {
			d = d.AddDays(1)
		}
		days[d] = Holiday{Date: d, Name: i18n.T("대체공휴일(%s)", "Substitute holiday for %s").F(c.day.Name()), Substitute: true}
	}
	return days
}
