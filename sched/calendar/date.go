// Package calendar knows days: Korean lunar dates, Korea's public holidays and
// business days, and the dates of named days such as Easter and 동지. It knows
// no words for reading them, and no clock.
package calendar

import (
	"cmp"
	"fmt"
	"time"
)

const daySeconds = 24 * 60 * 60

// Date is a day of the Gregorian calendar, in no zone.
type Date struct {
	Year  int
	Month time.Month
	Day   int
}

// DateOf returns t's day in t's own zone.
func DateOf(t time.Time) Date {
	y, m, d := t.Date()
	return Date{y, m, d}
}

func (d Date) utc() time.Time { return time.Date(d.Year, d.Month, d.Day, 0, 0, 0, 0, time.UTC) }

// AddDays returns the day n days later, or earlier if n is negative.
func (d Date) AddDays(n int) Date { return DateOf(Date{d.Year, d.Month, d.Day + n}.utc()) }

// Sub returns the number of days from e to d.
func (d Date) Sub(e Date) int { return int((d.utc().Unix() - e.utc().Unix()) / daySeconds) }

// Compare returns -1 if d is before e, +1 if it is after, and otherwise 0.
func (d Date) Compare(e Date) int {
	return cmp.Or(cmp.Compare(d.Year, e.Year), cmp.Compare(d.Month, e.Month), cmp.Compare(d.Day, e.Day))
}

// Weekday returns d's day of the week.
func (d Date) Weekday() time.Weekday { return d.utc().Weekday() }

// String writes d as 2027-02-07.
func (d Date) String() string { return fmt.Sprintf("%04d-%02d-%02d", d.Year, d.Month, d.Day) }

// At returns the instant at which loc's clocks show this time on d. Unlike
// time.Date it promises what daylight saving does, as RFC 5545 has it: a time
// that is skipped moves forward by the gap (02:30 becomes 03:30), and one that
// happens twice means the first.
func (d Date) At(hour, minute, second int, loc *time.Location) time.Time {
	wall := d.utc().Unix() + int64(hour*3600+minute*60+second)
	offset := func(unix int64) int64 {
		_, seconds := time.Unix(unix, 0).In(loc).Zone()
		return int64(seconds)
	}
	before, after := offset(wall-daySeconds), offset(wall+daySeconds)
	if before != after && offset(wall-before) != before && offset(wall-after) == after {
		return time.Unix(wall-after, 0).In(loc)
	}
	return time.Unix(wall-before, 0).In(loc)
}

// In returns the first instant of d in loc.
func (d Date) In(loc *time.Location) time.Time { return d.At(0, 0, 0, loc) }

// onOrAfter returns the first such weekday from d on.
func (d Date) onOrAfter(w time.Weekday) Date { return d.AddDays(int(w-d.Weekday()+7) % 7) }
