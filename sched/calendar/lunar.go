package calendar

import (
	"sort"
	"sync"

	"jipsa/internal/i18n"
)

// ErrLunarRange is the error for a date that the lunar table does not cover.
var ErrLunarRange = i18n.T("음력은 1900년부터 2049년까지만 계산할 수 있어요.", "I can only work out lunar dates from 1900 to 2049.").Err()

// Lunar is a day of the Korean lunar calendar (음력). Leap marks the leap month
// (윤달), which follows the ordinary month of the same number.
type Lunar struct {
	Year  int  `json:"year"`
	Month int  `json:"month"`
	Day   int  `json:"day"`
	Leap  bool `json:"leap,omitempty"`
}

// lunarYear is one entry of lunarYears.
type lunarYear uint32

func (y lunarYear) leapMonth() int { return int(y >> 16) }

func (y lunarYear) months() int { return 12 + min(y.leapMonth(), 1) }

// length returns the number of days in the year's i-th month.
func (y lunarYear) length(i int) int { return 29 + int(y>>i&1) }

// index returns a month's place in the year, from 0.
func (y lunarYear) index(month int, leap bool) int {
	if leap || y.leapMonth() != 0 && month > y.leapMonth() {
		return month
	}
	return month - 1
}

// daysBefore returns the number of days before the year's i-th month.
func (y lunarYear) daysBefore(i int) (days int) {
	for earlier := range i {
		days += y.length(earlier)
	}
	return days
}

// newYears holds the first day of each lunar year, and of the one after the
// last, in days since firstNewYear.
var newYears = sync.OnceValue(func() []int {
	starts := make([]int, len(lunarYears)+1)
	for i, bits := range lunarYears {
		y := lunarYear(bits)
		starts[i+1] = starts[i] + y.daysBefore(y.months())
	}
	return starts
})

func yearOf(year int) (lunarYear, error) {
	if year < FirstLunarYear || year > LastLunarYear {
		return 0, ErrLunarRange
	}
	return lunarYear(lunarYears[year-FirstLunarYear]), nil
}

// Lunar returns d in the lunar calendar, or ErrLunarRange.
func (d Date) Lunar() (Lunar, error) {
	starts, days := newYears(), d.Sub(firstNewYear)
	n := sort.SearchInts(starts, days+1) - 1
	y, err := yearOf(FirstLunarYear + n)
	if err != nil {
		return Lunar{}, err
	}
	i := 0
	for days -= starts[n]; days >= y.length(i); i++ {
		days -= y.length(i)
	}
	l := Lunar{Year: FirstLunarYear + n, Month: i + 1, Day: days + 1}
	if leap := y.leapMonth(); leap != 0 && i >= leap {
		l.Month, l.Leap = i, i == leap
	}
	return l, nil
}

// MonthLength returns the number of days in l's month: 29 or 30. It fails for a
// month that l's year does not have.
func (l Lunar) MonthLength() (int, error) {
	y, err := yearOf(l.Year)
	switch {
	case err != nil:
		return 0, err
	case l.Month < 1 || l.Month > 12:
		return 0, i18n.T("음력에 %d월은 없어요.", "There is no lunar month %d.").F(l.Month).Err()
	case l.Leap && y.leapMonth() != l.Month:
		return 0, i18n.T("음력 %d년에는 윤%d월이 없어요.", "The lunar year %d has no leap month %d.").F(l.Year, l.Month).Err()
	}
	return y.length(y.index(l.Month, l.Leap)), nil
}

// Solar returns l in the Gregorian calendar. It fails, with a sentence for
// people, if there is no such day; Anniversary is the lenient way.
func (l Lunar) Solar() (Date, error) {
	length, err := l.MonthLength()
	if err != nil {
		return Date{}, err
	}
	if l.Day < 1 || l.Day > length {
		return Date{}, i18n.T("%[1]d년에는 %[2]s이 없어요. 그달은 %[3]d일까지예요.", "In %[1]d there is no %[2]s: that month has %[3]d days.").F(l.Year, l.Text(), length).Err()
	}
	y := lunarYear(lunarYears[l.Year-FirstLunarYear])
	return firstNewYear.AddDays(newYears()[l.Year-FirstLunarYear] + y.daysBefore(y.index(l.Month, l.Leap)) + l.Day - 1), nil
}

// Anniversary returns the day on which a birthday or memorial day of l is kept
// in the given lunar year; l's own year does not matter. By custom the 30th is
// kept on the 29th when the month is short, and a day of a leap month is kept
// in the ordinary month, except in a year that has that leap month again.
func (l Lunar) Anniversary(year int) (Date, error) {
	y, err := yearOf(year)
	if err != nil {
		return Date{}, err
	}
	l.Year, l.Leap = year, l.Leap && y.leapMonth() == l.Month
	if length, err := l.MonthLength(); err == nil && l.Day == 30 {
		l.Day = length
	}
	return l.Solar()
}

// NextAnniversary returns l's first Anniversary on or after from.
func (l Lunar) NextAnniversary(from Date) (Date, error) {
	// The last months of a lunar year fall in the next solar one.
	for year := max(from.Year-1, FirstLunarYear); ; year++ {
		if d, err := l.Anniversary(year); err != nil || d.Compare(from) >= 0 {
			return d, err
		}
	}
}

// Text writes l without its year: "음력 윤5월 3일", "lunar 5/3 (leap month)".
func (l Lunar) Text() i18n.Text {
	if l.Leap {
		return i18n.T("음력 윤%d월 %d일", "lunar %d/%d (leap month)").F(l.Month, l.Day)
	}
	return i18n.T("음력 %d월 %d일", "lunar %d/%d").F(l.Month, l.Day)
}
