package schedule

import (
	"iter"
	"slices"
	"time"

	"jipsa/sched"
	"jipsa/sched/calendar"
	"jipsa/skills/schedule/request"
)

// alertTimer is the kind of an entry's one timer, which is set for its next alert.
const alertTimer = "schedule"

// alert is one of the ways in which each occurrence of an entry rings.
type alert struct {
	lead time.Duration // Whole days are counted on the calendar.
	// clock is the time of day at which an all-day entry's alert rings.
	clock time.Duration
}

// alerts returns how e rings for someone with these defaults.
func (e entry) alerts(p prefs) []alert {
	var alerts []alert
	for _, lead := range e.Leads {
		if !e.AllDay {
			alerts = append(alerts, alert{lead: lead})
		} else if lead >= day {
			alerts = append(alerts, alert{lead.Truncate(day), p.AllDayTime})
		}
	}
	switch {
	case e.Done, e.UID != "" && e.repeatsWithin(time.Hour):
		return nil
	case e.AllDay && e.Kind == request.Event && p.EveTime > 0 && len(alerts) == 0:
		return []alert{{day, p.EveTime}, {0, p.AllDayTime}}
	case e.AllDay:
		return append(alerts, alert{0, p.AllDayTime})
	case e.Kind != request.Event:
		return append(alerts, alert{})
	case len(alerts) == 0:
		return []alert{{lead: p.EventAlert}}
	}
	return alerts
}

// repeatsWithin reports whether the series' first occurrences come closer than gap.
func (t timing) repeatsWithin(gap time.Duration) bool {
	var seen []time.Time
	for at := range t.Rule.From(t.Start, t.Start) {
		if n := len(seen); n > 0 && at.Sub(seen[n-1]) < gap {
			return true
		}
		if seen = append(seen, at); len(seen) == 3 {
			break
		}
	}
	return false
}

// rings returns when a rings for the occurrence.
func (o occurrence) rings(a alert) time.Time {
	days := int(a.lead / day)
	switch {
	case o.AllDay:
		return atClock(calendar.DateOf(o.at).AddDays(-days), a.clock, o.at.Location())
	case days > 0 && a.lead%day == 0:
		return o.at.AddDate(0, 0, -days)
	}
	return o.at.Add(-a.lead)
}

func atClock(date calendar.Date, clock time.Duration, loc *time.Location) time.Time {
	return date.At(int(clock/time.Hour), int(clock%time.Hour/time.Minute), 0, loc)
}

// ringing is an alert's time, and the occurrence that it is for.
type ringing struct {
	occurrence
	due time.Time
}

// ringings yields each time after an instant at which a rings. Timers keep
// milliseconds, so these do too.
func (e entry) ringings(a alert, after time.Time) iter.Seq[ringing] {
	return func(yield func(ringing) bool) {
		from := after.Add(a.lead - a.clock)
		if a.lead >= day || e.AllDay {
			from = from.Add(-2 * time.Hour) // The clocks may change in between.
		}
		for at := range e.starts(from) {
			o := occurrence{e, at}
			if due := o.rings(a).Truncate(time.Millisecond); due.After(after) && !yield(ringing{o, due}) {
				return
			}
		}
	}
}

// nextRingings returns the next time after an instant of each of e's alerts, in order.
func (e entry) nextRingings(p prefs, after time.Time) []ringing {
	var next []ringing
	for _, a := range e.alerts(p) {
		for r := range e.ringings(a, after) {
			next = append(next, r)
			break
		}
	}
	slices.SortFunc(next, func(a, b ringing) int { return a.due.Compare(b.due) })
	return next
}

// planned is nextRingings for an entry that was just written, and last rang for
// the alert at rung. An event too close for any of its alerts rings at its start.
func (e entry) planned(p prefs, after, rung time.Time) []ringing {
	next, alerts := e.nextRingings(p, after), e.alerts(p)
	at, ahead := e.first(after.Add(time.Millisecond))
	o := occurrence{e, at}
	served := func(a alert) bool {
		due := o.rings(a)
		return due.After(after) || !due.After(rung) && rung.Sub(due) < time.Minute
	}
	if ahead && !e.AllDay && len(alerts) > 0 && !slices.ContainsFunc(alerts, served) {
		return append([]ringing{{o, at}}, next...)
	}
	return next
}

// arm sets an entry's timer for the first of next.
func (d *desk) arm(id int64, next []ringing) error {
	if len(next) == 0 {
		return d.Timers.Cancel(d.tx, alertTimer, id)
	}
	first := slices.MinFunc(next, func(a, b ringing) int { return a.due.Compare(b.due) })
	return d.Timers.Set(d.tx, sched.Timer{Kind: alertTimer, Ref: id, Member: d.Who.ID, At: first.due})
}

// ringsAfter is the instant after which a changed entry's alerts count. What was
// asked for during an outage still rings, late; an edit of an old message doesn't.
func (d *desk) ringsAfter() time.Time {
	if d.Edited {
		return time.Now()
	}
	return d.Now
}
