package ical

import (
	"fmt"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"jipsa/sched/repeat"
)

// A series that iCalendar has no rule for is written occurrence by occurrence,
// from a year ago: at most so many, and so far ahead.
const (
	maxSpelledOut   = 400
	yearsSpelledOut = 20
)

// occurrenceMark parts the key of a series that is written out from the time of one occurrence.
const occurrenceMark = "~"

// Write returns a file of events.
func Write(name string, events []Event, now time.Time) []byte {
	calendar := ics.NewCalendarFor("Jipsa")
	calendar.SetXWRCalName(name)
	var written []ics.Component
	defined := map[string]bool{}
	for _, e := range events {
		rule, expressible := e.Rule.RRULE(e.Start)
		switch loc := e.Start.Location(); {
		case e.Rule.IsZero():
			written = append(written, vevent(e, "", now))
		case !expressible:
			for _, one := range spelledOut(e, now) {
				written = append(written, vevent(one, "", now))
			}
		default:
			// Apps count the start as an occurrence, whether or not it fits the rule.
			first, _ := e.Rule.First(e.Start)
			if written = append(written, vevent(e.at(first), rule, now)); !e.AllDay && !defined[loc.String()] {
				defined[loc.String()] = true
				calendar.Components = append(calendar.Components, vtimezone(loc, now))
			}
		}
	}
	calendar.Components = append(calendar.Components, written...)
	return []byte(calendar.Serialize(ics.WithNewLineWindows))
}

func (e Event) at(start time.Time) Event {
	if !e.End.IsZero() {
		if e.End = start.Add(e.End.Sub(e.Start)); e.AllDay {
			e.End = e.End.Add(time.Hour) // Only its date is written, and a day may have 25 hours.
		}
	}
	e.Start = start
	return e
}

func spelledOut(e Event, now time.Time) (all []Event) {
	skipped := map[int64]bool{}
	for _, at := range e.Skips {
		skipped[at.Unix()] = true
	}
	from := now.AddDate(-1, 0, 0)
	if recent, _ := e.Rule.Between(e.Start, from, now); len(recent) > maxSpelledOut/4 {
		from = now
	}
	for at := range e.Rule.From(e.Start, from) {
		if len(all) == maxSpelledOut || at.Year() > now.Year()+yearsSpelledOut {
			break
		}
		if one := e.at(at); !skipped[at.Unix()] {
			one.Key, one.Rule, one.Skips = e.Key+occurrenceMark+at.UTC().Format(utcLayout), repeat.Rule{}, nil
			all = append(all, one)
		}
	}
	return all
}

func vevent(e Event, rule string, now time.Time) *ics.VEvent {
	v := ics.NewEvent(e.Key)
	v.SetDtStampTime(now)
	v.SetSummary(e.Title)
	if e.Place != "" {
		v.SetLocation(e.Place)
	}
	addTime := func(name ics.ComponentProperty, t time.Time) {
		switch loc := e.Start.Location(); {
		case e.AllDay:
			v.AddProperty(name, t.In(loc).Format(dateLayout), ics.WithValue("DATE"))
		case rule != "":
			v.AddProperty(name, t.In(loc).Format(clockLayout), ics.WithTZID(loc.String()))
		default:
			v.AddProperty(name, t.UTC().Format(utcLayout))
		}
	}
	addTime(ics.ComponentPropertyDtStart, e.Start)
	switch {
	case !e.End.IsZero():
		addTime(ics.ComponentPropertyDtEnd, e.End)
	case e.AllDay:
		addTime(ics.ComponentPropertyDtEnd, e.Start.AddDate(0, 0, 1))
	default:
		addTime(ics.ComponentPropertyDtEnd, e.Start)
	}
	if until := e.Rule.Until; e.AllDay && !until.IsZero() { // UNTIL must be a date if the start is.
		rule = strings.Replace(rule, until.UTC().Format(utcLayout), until.In(e.Start.Location()).Format(dateLayout), 1)
	}
	if rule != "" {
		v.AddRrule(rule)
	}
	for _, at := range e.Skips {
		addTime(ics.ComponentPropertyExdate, at)
	}
	if e.Reminder {
		v.AddProperty(reminderProperty, "TRUE")
	}
	for _, lead := range e.Leads {
		alarm := v.AddAlarm()
		alarm.SetAction(ics.ActionDisplay)
		alarm.SetDescription(e.Title)
		alarm.SetTrigger(fmt.Sprintf("-PT%dM", lead/time.Minute))
	}
	return v
}

// vtimezone defines a zone by this year's changes of its clocks, for the apps
// that don't know it by name.
func vtimezone(loc *time.Location, now time.Time) *ics.VTimezone {
	v := ics.NewTimezone(loc.String())
	observe := func(before, after time.Time, start time.Time, rule string) {
		var part ics.ComponentBase
		part.AddProperty(ics.ComponentPropertyDtStart, start.Format(clockLayout))
		part.AddProperty(ics.ComponentProperty(ics.PropertyTzoffsetfrom), before.Format("-0700"))
		part.AddProperty(ics.ComponentProperty(ics.PropertyTzoffsetto), after.Format("-0700"))
		if rule != "" {
			part.AddProperty(ics.ComponentPropertyRrule, rule)
		}
		if after.IsDST() {
			v.Components = append(v.Components, &ics.Daylight{ComponentBase: part})
		} else {
			v.Components = append(v.Components, &ics.Standard{ComponentBase: part})
		}
	}
	newYear, epoch := time.Date(now.Year(), time.January, 1, 0, 0, 0, 0, loc), time.Unix(0, 0).UTC()
	for _, change := newYear.ZoneBounds(); change.Year() == now.Year() && len(v.Components) < 2; _, change = change.ZoneBounds() {
		before := change.Add(-time.Second)
		_, offset := before.Zone()
		wall := change.UTC().Add(time.Duration(offset) * time.Second)
		nth := (wall.Day()-1)/7 + 1
		if wall.AddDate(0, 0, 7).Month() != wall.Month() {
			nth = -1
		}
		rule := repeat.Rule{Freq: repeat.Yearly, Months: []int{int(wall.Month())}, Weekdays: []repeat.Weekday{{Day: wall.Weekday(), N: nth}}}
		first, _ := rule.First(epoch.Add(wall.Sub(wall.Truncate(24 * time.Hour))))
		text, _ := rule.RRULE(first)
		observe(before, change, first, text)
	}
	if len(v.Components) == 0 {
		observe(newYear, newYear, epoch, "")
	}
	return v
}
