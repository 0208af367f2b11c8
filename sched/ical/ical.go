// Package ical reads and writes iCalendar files, as far as a schedule needs them.
//
// golang-ical parses and writes each line. The nesting is ours, because its
// errors count unfolded lines and a person needs the line of their file.
package ical

import (
	"time"

	"jipsa/internal/i18n"
	"jipsa/sched/repeat"
)

// The limits of a file.
const (
	MaxBytes  = 20 << 20
	MaxEvents = 100_000
	maxDepth  = 8
)

// Calendar is what a file holds.
type Calendar struct {
	Name string
	// Events has each series before the occurrences that were moved out of it.
	Events []Event
	// Cancelled are the keys of the events that the file calls off.
	Cancelled []string
	// Others counts the to-dos and journal entries, which are not read.
	Others int
}

// Event is one event, or a series.
type Event struct {
	Key    string // It is the same at each reading, and unique in its file.
	Series string // The key of the series that this was moved out of or added to.

	Title, Place string
	// Start is in the zone whose clocks a series follows. End is exclusive, and
	// zero for an event that takes no time.
	Start, End time.Time
	AllDay     bool
	Rule       repeat.Rule
	Skips      []time.Time
	Leads      []time.Duration
	// Reminder marks what Jipsa wrote as a reminder rather than an event.
	Reminder bool
}

const reminderProperty = "X-JIPSA-REMINDER"

const (
	dateLayout  = "20060102"
	clockLayout = "20060102T150405"
	utcLayout   = "20060102T150405Z"
)

func errorAt(line int, what i18n.Text) error {
	return i18n.T("%d번째 줄: %s", "Line %d: %s").F(line, what).Err()
}
