package ical

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"jipsa/sched/calendar"
	"jipsa/sched/repeat"
)

// assemble joins each series with the records that move, cancel or add to its
// occurrences. Of two records with one key, the later revision counts.
func assemble(records []record) (events []Event, cancelled []string) {
	series := map[string]record{}
	for _, r := range records {
		if old, known := series[r.Key]; r.replaces.IsZero() && (!known || r.sequence >= old.sequence) {
			series[r.Key] = r
		}
	}
	changes := map[string][]record{}
	for _, r := range records {
		if !r.replaces.IsZero() {
			changes[r.Key] = append(changes[r.Key], r)
		}
	}
	seen := map[string]bool{}
	for _, r := range records {
		if seen[r.Key] || len(events) > MaxEvents {
			continue
		}
		seen[r.Key] = true
		whole, known := series[r.Key]
		if !known {
			whole = r
		}
		if known && whole.cancelled {
			cancelled = append(cancelled, r.Key)
			continue
		}
		family, calledOff := whole.with(changes[r.Key])
		if !known {
			family = family[1:] // An invitation to single occurrences comes without their series.
		}
		events, cancelled = append(events, family...), append(cancelled, calledOff...)
	}
	return events, cancelled
}

// occurrenceAt returns the start of the series' occurrence that a stamp names.
// Apps name a day by a date or by any zone's midnight.
func (e Event) occurrenceAt(s stamp) time.Time {
	date, start := calendar.DateOf(s.Time), e.Start
	switch {
	case e.AllDay && !s.dateOnly && s.Location() == time.UTC && s.Hour() >= 12:
		return date.AddDays(1).In(start.Location())
	case e.AllDay, s.dateOnly:
		return date.At(start.Hour(), start.Minute(), start.Second(), start.Location())
	}
	return s.In(start.Location())
}

func (e Event) keyAt(at time.Time) string {
	if e.AllDay {
		return e.Key + "/" + at.Format(dateLayout)
	}
	return e.Key + "/" + at.UTC().Format(utcLayout)
}

// with returns the series, and after it the occurrences that stand apart.
func (r record) with(changes []record) (family []Event, cancelled []string) {
	family = []Event{r.Event}
	apart := map[string]bool{}
	var skips []time.Time
	for _, s := range r.except {
		skips = append(skips, r.occurrenceAt(s))
	}
	slices.Reverse(changes)
	slices.SortStableFunc(changes, func(a, b record) int {
		return cmp.Or(r.occurrenceAt(a.replaces).Compare(r.occurrenceAt(b.replaces)), cmp.Compare(b.sequence, a.sequence))
	})
	for _, c := range changes {
		at := r.occurrenceAt(c.replaces)
		if c.Key, c.Series, c.Title = r.keyAt(at), r.Key, cmp.Or(c.Title, r.Title); apart[c.Key] {
			continue
		}
		apart[c.Key], c.Rule, skips = true, repeat.Rule{}, append(skips, at)
		if c.cancelled {
			cancelled = append(cancelled, c.Key)
		} else {
			family = append(family, c.Event)
		}
	}
	for _, at := range skips {
		apart[r.keyAt(at)] = true
	}
	for _, s := range r.extras {
		extra, at := r.Event, r.occurrenceAt(s)
		next, more := r.Rule.Next(r.Start, at.Add(-time.Second))
		if extra.Key = r.keyAt(at); apart[extra.Key] || more && next.Equal(at) || r.Rule.IsZero() && at.Equal(r.Start) {
			continue
		}
		apart[extra.Key], extra.Series, extra.Rule, extra.Start = true, r.Key, repeat.Rule{}, at
		if !r.End.IsZero() {
			extra.End = at.Add(r.End.Sub(r.Start))
		}
		if family = append(family, extra); len(family) > MaxEvents {
			break
		}
	}
	if r.Rule.IsZero() && slices.ContainsFunc(skips, r.Start.Equal) {
		family[0].Rule = repeat.Rule{Freq: repeat.Daily, Count: 1} // Only a series can have its start left out.
	}
	if !family[0].Rule.IsZero() {
		family[0].Skips = skips
	}
	return family, cancelled
}

// Replaced returns the time that an event with a Series was taken from, given its key.
func Replaced(key string, loc *time.Location) (time.Time, bool) {
	written := key[strings.LastIndexByte(key, '/')+1:]
	if at, err := time.Parse(utcLayout, written); err == nil {
		return at.In(loc), true
	}
	at, err := time.ParseInLocation(dateLayout, written, loc)
	return at, err == nil
}
