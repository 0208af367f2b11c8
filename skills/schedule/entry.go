package schedule

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"jipsa/sched/calendar"
	"jipsa/sched/repeat"
	"jipsa/sched/when"
	"jipsa/sched/zone"
	"jipsa/skills/schedule/request"
)

const day = 24 * time.Hour

// forever is when a series with no end is over.
var forever = time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC)

// entry is an event, a reminder or a task. Its JSON is what is stored.
type entry struct {
	ID    int64        `json:"-"`
	Title string       `json:"title"`
	Place string       `json:"place,omitempty"`
	Kind  request.Kind `json:"kind"`
	timing

	// Leads are its own early alerts. For an event they replace the person's default.
	Leads     []time.Duration `json:"leads,omitempty"`
	UntilDone bool            `json:"until_done,omitempty"`
	Done      bool            `json:"done,omitempty"`
	Outside   bool            `json:"outside,omitempty"` // Its words came from a calendar.

	Parent int64  `json:"parent,omitempty"` // The series that it was taken out of.
	Origin string `json:"origin,omitempty"` // The message that made it,
	Turn   int64  `json:"turn,omitempty"`   // and in which of its wordings.
	UID    string `json:"uid,omitempty"`    // Its key in the calendar that it came from,
	Digest string `json:"digest,omitempty"` // and how it stood there.
}

// timing is when an entry happens.
type timing struct {
	Start  time.Time   `json:"start"`
	End    time.Time   `json:"end,omitzero"` // Exclusive; zero if none was given.
	Zone   string      `json:"zone"`         // Whose clocks a series follows.
	AllDay bool        `json:"all_day,omitempty"`
	Open   bool        `json:"open,omitempty"` // It is all-day only until a time is given.
	Rule   repeat.Rule `json:"rule,omitzero"`
	Skips  []string    `json:"skips,omitempty"` // Occurrences left out, on the zone's clocks, in order.
}

// located returns t with its times in its zone, which JSON doesn't keep.
func (t timing) located() timing {
	if loc, err := zone.Load(t.Zone); err == nil {
		t.Start, t.End = t.Start.In(loc), t.End.In(loc)
	}
	return t
}

func (t timing) repeats() bool { return !t.Rule.IsZero() }

// starts yields the start of each occurrence at or after from.
func (t timing) starts(from time.Time) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		if !t.repeats() {
			_ = t.Start.Before(from) || yield(t.Start)
			return
		}
		for at := range t.Rule.From(t.Start, from) {
			if !t.skipped(at) && !yield(at) {
				return
			}
		}
	}
}

// first returns the first start at or after from.
func (t timing) first(from time.Time) (time.Time, bool) {
	for at := range t.starts(from) {
		return at, true
	}
	return time.Time{}, false
}

func (t timing) occursAt(at time.Time) bool {
	next, ok := t.first(at)
	return ok && next.Sub(at) < time.Millisecond
}

func (t timing) wallClock(at time.Time) string {
	return at.In(t.Start.Location()).Format(time.DateTime)
}

func (t timing) skipped(at time.Time) bool {
	if len(t.Skips) == 0 {
		return false
	}
	_, found := slices.BinarySearch(t.Skips, t.wallClock(at))
	return found
}

// skippedStarts returns the starts of the occurrences that are left out.
func (t timing) skippedStarts() (starts []time.Time) {
	for _, skip := range t.Skips {
		if at, err := time.ParseInLocation(time.DateTime, skip, t.Start.Location()); err == nil {
			starts = append(starts, at)
		}
	}
	return starts
}

// without returns the series with some occurrences left out.
func (t timing) without(starts ...time.Time) timing {
	t.Skips = slices.Clone(t.Skips)
	for _, at := range starts {
		t.Skips = append(t.Skips, t.wallClock(at))
	}
	slices.Sort(t.Skips)
	t.Skips = slices.Compact(t.Skips)
	return t
}

// endOf returns when the occurrence that starts at a time is over.
func (t timing) endOf(at time.Time) time.Time {
	days := 1
	switch {
	case !t.AllDay && t.End.IsZero():
		return at
	case !t.AllDay:
		return at.Add(t.End.Sub(t.Start))
	case !t.End.IsZero():
		days = max(1, calendar.DateOf(t.End).Sub(calendar.DateOf(t.Start)))
	}
	return calendar.DateOf(at).AddDays(days).In(at.Location())
}

// during yields the start of each occurrence that is not over at from.
func (t timing) during(from time.Time) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		reach := t.endOf(t.Start).Sub(t.Start)
		if t.AllDay {
			reach += time.Hour // A day may have 25 hours.
		}
		for at := range t.starts(from.Add(-reach)) {
			if (!at.Before(from) || t.endOf(at).After(from)) && !yield(at) {
				return
			}
		}
	}
}

// over returns a time by which the last occurrence has ended.
func (t timing) over() time.Time {
	last := t.Start
	switch {
	case t.Rule.Count > 0:
		for last = range t.Rule.From(t.Start, t.Start) {
			continue
		}
	case !t.Rule.Until.IsZero():
		last = t.Rule.Until.In(t.Start.Location())
	case t.repeats():
		return forever
	}
	return t.endOf(last)
}

// timingOf is a phrase's time as an entry keeps it.
func timingOf(t when.Time) timing {
	return timing{Start: t.At, End: t.End, Zone: t.At.Location().String(), AllDay: t.Grain == when.Day, Rule: t.Rule}
}

// occurrence is one time that an entry happens.
type occurrence struct {
	entry
	at time.Time
}

func (o occurrence) end() time.Time { return o.endOf(o.at) }

// alone returns the occurrence as a time of its own, in a zone.
func (o occurrence) alone(loc *time.Location) when.Time {
	t := when.Time{At: o.at.In(loc), AllDay: o.AllDay && !o.Open}
	if o.AllDay {
		t.Grain = when.Day
	}
	if !o.End.IsZero() {
		t.End = o.end().In(loc)
	}
	return t
}

// upcoming returns the occurrence that is under way or next, or else the first.
func (e entry) upcoming(now time.Time) occurrence {
	for at := range e.during(now) {
		return occurrence{e, at}
	}
	return occurrence{e, e.Start}
}

func byTime(a, b occurrence) int {
	return cmp.Or(a.at.Compare(b.at), cmp.Compare(a.ID, b.ID))
}
