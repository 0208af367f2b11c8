// Package repeat says when a repeating entry occurs.
//
// A Rule is plain data, stored as JSON. It means nothing until it has a start:
// an instant whose Location is the series' named zone. Nothing occurs before the
// start, and whatever the rule leaves open (time of day, weekday, day of the
// month, lunar date) is taken from it. The start itself occurs only if it fits.
//
// Occurrences keep their wall-clock time across daylight saving and happen once:
// a skipped 02:30 becomes 03:30, and a doubled 01:30 is the first. Only a plain
// "every N" of an hour or less counts elapsed time, so that it never pauses.
//
// rrule-go and robfig/cron read the notations, but the expansion is ours: theirs
// cannot be stopped on a rule that never yields, or resumed years after the
// start, and they drop or double the hours that daylight saving touches.
package repeat

import (
	"time"

	"jipsa/sched/calendar"
)

// Freq is the unit in which a Rule repeats.
type Freq string

// The frequencies.
const (
	Secondly Freq = "secondly"
	Minutely Freq = "minutely"
	Hourly   Freq = "hourly"
	Daily    Freq = "daily"
	Weekly   Freq = "weekly"
	Monthly  Freq = "monthly"
	Yearly   Freq = "yearly"
)

// The limits of a Rule.
const (
	MaxCount    = 10_000  // the largest Count
	MaxInterval = 100_000 // the largest Interval
	MaxBetween  = 10_000  // the most occurrences that Between returns
)

// Rule is a way of repeating. The zero Rule is "does not repeat", and has no
// occurrences. Its fields mean what the parts of an RFC 5545 RRULE do, except
// those from Times on, which RRULEs lack.
type Rule struct {
	Freq     Freq `json:"freq,omitempty"`
	Interval int  `json:"interval,omitempty"` // every so many Freq; 0 means 1

	Weekdays  []Weekday `json:"weekdays,omitempty"`
	MonthDays []int     `json:"month_days,omitempty"` // -1 is the last day
	Months    []int     `json:"months,omitempty"`
	YearDays  []int     `json:"year_days,omitempty"`
	Weeks     []int     `json:"weeks,omitempty"` // numbers of weeks in the year
	Hours     []int     `json:"hours,omitempty"`
	Minutes   []int     `json:"minutes,omitempty"`
	Seconds   []int     `json:"seconds,omitempty"`
	// Positions keeps only these of each period's occurrences: 1 is the first, -1 the last.
	Positions []int `json:"positions,omitempty"`
	// WeekStart is the day on which weeks start, in days after Monday.
	WeekStart int `json:"week_start,omitempty"`

	// Until is the last instant at which it may occur.
	Until time.Time `json:"until,omitzero"`
	// Count ends it after so many occurrences. Skipped holidays don't count.
	Count int `json:"count,omitempty"`

	// Times lists the times of day, in place of the start's, for Daily and longer.
	Times []Clock `json:"times,omitempty"`
	// Clamp moves a day that a month lacks (the 31st, 29 February) to that month's
	// last day. Without it such a month is passed over.
	Clamp bool `json:"clamp,omitempty"`
	// SkipHolidays leaves out Korea's public holidays. It comes before Positions,
	// so Workweek with position -1 is a month's last business day.
	SkipHolidays bool `json:"skip_holidays,omitempty"`
	// Lunar makes a Yearly or Monthly rule's months and days lunar, kept as
	// calendar.Lunar.Anniversary keeps them. Leap says that Months means the leap month.
	Lunar bool `json:"lunar,omitempty"`
	Leap  bool `json:"leap,omitempty"`
	// Named is the day of a Yearly rule, in place of any other: every Easter.
	Named calendar.Named `json:"named,omitempty"`
	// Cron is a cron expression. It goes only with Until, Count and SkipHolidays.
	Cron string `json:"cron,omitempty"`
}

// Weekday is a day of the week. In a Monthly or Yearly rule, N picks one of
// them: 2 is the second and -1 the last. 0 is all.
type Weekday struct {
	Day time.Weekday `json:"day"`
	N   int          `json:"n,omitempty"`
}

// Clock is a time of day.
type Clock struct {
	Hour   int `json:"hour"`
	Minute int `json:"minute,omitempty"`
}

// On lists days of the week for Rule.Weekdays.
func On(days ...time.Weekday) []Weekday {
	list := make([]Weekday, len(days))
	for i, d := range days {
		list[i].Day = d
	}
	return list
}

// Workweek is Monday to Friday.
func Workweek() []Weekday {
	return On(time.Monday, time.Tuesday, time.Wednesday, time.Thursday, time.Friday)
}

// Weekend is Saturday and Sunday.
func Weekend() []Weekday { return On(time.Saturday, time.Sunday) }

// IsZero reports whether r does not repeat.
func (r Rule) IsZero() bool { return r.Freq == "" && r.Cron == "" }

// Ends reports whether r has an end date or a count.
func (r Rule) Ends() bool { return r.Count > 0 || !r.Until.IsZero() }

// seconds returns the length of a unit shorter than a day, and 0 for the others.
func (f Freq) seconds() int {
	switch f {
	case Secondly:
		return 1
	case Minutely:
		return 60
	case Hourly:
		return 3600
	default:
		return 0
	}
}
