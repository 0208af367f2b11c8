package schedule

import (
	"slices"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/skills/schedule/request"
)

// amendButton adjusts the entry of a receipt, as a part of the same change. Its
// payload is the change, the entry, one of the ways below, and a value.
const amendButton = "amend"

const (
	switchTime = iota // The value is a place among the change's other times.
	setClock          // Minutes after midnight.
	keepAllDay
	addLead // Minutes.
)

var offeredHours = []int{9, 10, 12, 14, 15, 18, 19, 21}

// receipt reports entries as they were just stored. others are the times that
// may have been meant instead, each of which gets a button.
func (d *desk) receipt(mark string, shown []occurrence, others []timing) (reply, error) {
	var lines []i18n.Text
	for _, o := range shown {
		lines = append(lines, i18n.Same(mark+" %s").F(d.line(o)))
		if o.repeats() {
			lines = append(lines, i18n.Same("🔁 %s").F(o.Rule.Describe(o.Start)))
		}
	}
	first := shown[0]
	clashes, err := d.clashes(shown)
	if err != nil {
		return reply{}, err
	}
	lines = append(lines, d.promise(first))
	if len(clashes) > 0 {
		lines = append(lines, i18n.T("⚠️ 겹치는 일정: %s", "⚠️ Overlaps: %s").F(d.someLines(clashes)))
	}
	r := reply{text: i18n.Join("\n", lines...), about: aboutEntries(shown), outside: imported(shown) || imported(clashes)}
	if len(shown) > 1 {
		r.buttons = outbox.Row(d.undoButton())
		return r, nil
	}
	r.buttons = d.amendments(first, others)
	if len(others) > 0 {
		err = d.tx.Exec(`UPDATE changes SET others = ? WHERE id = ?`, store.JSON(others), d.change)
	}
	return r, err
}

// promise says when an entry will ring.
func (d *desk) promise(o occurrence) i18n.Text {
	next := o.planned(d.prefs, d.ringsAfter(), time.Time{})
	var times []i18n.Text
	for _, r := range next {
		if r.at.Equal(next[0].at) {
			times = append(times, d.moment(r.due, o.at))
		}
	}
	var promise i18n.Text
	switch {
	case o.Open && len(next) == 0:
		return i18n.T("몇 시에 알려 드릴까요?", "What time should I remind you?")
	case o.Open:
		return i18n.T("몇 시로 할까요? 그대로 두시면 %s에 알려 드릴게요.", "What time? If you leave it, I'll remind you %s.").F(i18n.List(times...))
	case len(next) == 0:
		return i18n.T("알릴 시간은 지나서 일정에만 넣어 두었어요.", "It's past the time to ring, so it's only in your schedule.")
	case o.Kind == request.Task:
		return i18n.T("그때 제가 하고 결과를 알려 드릴게요.", "I'll do it then and tell you the result.")
	case !next[0].due.After(time.Now()):
		return i18n.T("시간이 이미 되어서 바로 알려 드릴게요.", "It's due already, so here it comes.")
	case len(times) > 1 || !next[0].due.Equal(o.at):
		promise = i18n.T("%s에 알려 드릴게요.", "I'll remind you %s.").F(i18n.List(times...))
	case time.Until(o.at) < 12*time.Hour:
		promise = i18n.T("%s 뒤에 알려 드릴게요.", "I'll remind you in %s.").F(i18n.Duration(roughly(time.Until(o.at))))
	default:
		promise = i18n.T("그때 알려 드릴게요.", "I'll remind you then.")
	}
	if o.UntilDone {
		return i18n.Join(" ", promise, i18n.T("하실 때까지 %s마다 %d번 더 울려요.", "Until it's done I'll ring every %s, up to %d more times.").F(i18n.Duration(nagEvery), maxNags))
	}
	return promise
}

// roughly gives back the delay that was asked for, though a moment has passed since.
func roughly(wait time.Duration) time.Duration {
	if wait >= 50*time.Second && (wait >= 5*time.Minute || (wait-wait.Round(time.Minute)).Abs() < 3*time.Second) {
		return wait.Round(time.Minute)
	}
	return (wait + time.Second - 1).Truncate(time.Second)
}

// clashWindow is how far ahead a series is checked for overlaps.
const clashWindow = 35 * day

// clashes returns the other events that overlap those shown, each once.
func (d *desk) clashes(shown []occurrence) (clashes []occurrence, err error) {
	for _, o := range shown {
		if o.AllDay || o.Kind != request.Event {
			continue
		}
		to := o.busyUntil()
		if o.repeats() {
			to = to.Add(clashWindow)
		}
		near, err := d.between(filter{kind: request.Event}, o.at.Add(-usualLength), to)
		if err != nil {
			return nil, err
		}
		for _, other := range near {
			at, ok := o.first(other.at.Add(time.Millisecond - o.busyUntil().Sub(o.at)))
			known := func(c occurrence) bool { return c.ID == other.ID }
			if ok && at.Before(other.busyUntil()) && !other.AllDay && other.ID != o.ID && !slices.ContainsFunc(clashes, known) {
				clashes = append(clashes, other)
			}
		}
	}
	return clashes, nil
}

// usualLength is how long an event with no end is taken to last.
const usualLength = time.Hour

func (o occurrence) busyUntil() time.Time {
	if o.End.IsZero() {
		return o.at.Add(usualLength)
	}
	return o.end()
}

func (d *desk) amendments(o occurrence, others []timing) [][]outbox.Button {
	amend := func(label i18n.Text, way, value int64) outbox.Button {
		return d.button(label, amendButton, d.change, o.ID, way, value)
	}
	var clocks, last []outbox.Button
	for i, other := range others {
		if other.over().After(time.Now()) && !other.Start.Equal(o.Start) {
			last = append(last, amend(d.switchLabel(o.timing, other), switchTime, int64(i)))
		}
	}
	if o.Open {
		for _, hour := range offeredHours {
			if clock := time.Duration(hour) * time.Hour; o.repeats() || o.timing.at(clock).Start.After(time.Now()) {
				clocks = append(clocks, amend(spokenClock(clock), setClock, int64(hour*60)))
			}
		}
		last = append(last, amend(i18n.T("종일", "All day"), keepAllDay, 0))
	} else if lead, ok := d.earlierLead(o); ok {
		last = append(last, amend(i18n.T("%s 전에도", "Also %s before").F(i18n.Duration(lead)), addLead, int64(lead/time.Minute)))
	}
	return slices.AppendSeq(slices.Collect(slices.Chunk(clocks, 4)), slices.Chunk(append(last, d.undoButton()), 3))
}

// earlierLead is the next usual alert before those that an event has, if there is time for it.
func (d *desk) earlierLead(o occurrence) (time.Duration, bool) {
	alerts := o.alerts(d.prefs)
	if o.Kind != request.Event || len(alerts) == 0 || len(o.Leads) >= maxLeads {
		return 0, false
	}
	usual := []time.Duration{time.Hour, day}
	if o.AllDay {
		usual = []time.Duration{7 * day}
	}
	i := slices.IndexFunc(usual, func(lead time.Duration) bool { return lead > alerts[0].lead })
	if i < 0 || !o.repeats() && time.Until(o.at) <= usual[i] {
		return 0, false
	}
	return usual[i], true
}

// switchLabel names what differs about the other time: "오후 10시로", "12월 25일(금)로".
func (d *desk) switchLabel(t, other timing) i18n.Text {
	clock := clockOf(d.local(other.Start))
	if clock == clockOf(d.local(t.Start)) {
		return i18n.T("%s로", "Make it %s").F(d.date(other.Start))
	}
	spoken := spokenClock(clock)
	return i18n.Text{Ko: i18n.Particle(spoken.Ko, "으로", "로"), En: "Make it " + spoken.En}
}

func (d *desk) pressAmend(p payload) (tool.Reaction, error) {
	way, value := p[2], p[3]
	// A receipt's buttons work until a later change touches its entry.
	others, current, err := store.One(d.ctx, d.q, func(t *[]timing) []any { return []any{store.JSON(t)} },
		`SELECT others FROM changes JOIN entry_history ON change_id = id WHERE id = ?1 AND entry_id = ?2 AND member_id = ?3
		AND NOT EXISTS (SELECT 1 FROM entry_history WHERE change_id > ?1 AND entry_id = ?2)`, p[0], p[1], d.Who.ID)
	if !current {
		return stale, err
	}
	e, found, err := d.entry(p[1])
	if !found {
		return stale, err
	}
	minutes := time.Duration(value) * time.Minute
	switch {
	case way == switchTime && value >= 0 && value < int64(len(others)):
		// The time that is left goes to a new place, so a second tap on the same button changes nothing.
		chosen := others[value].located()
		if !slices.ContainsFunc(others, func(t timing) bool { return t.Start.Equal(e.Start) }) {
			others = append(others, e.timing)
		}
		e.timing = chosen
	case way == setClock && e.Open && minutes >= 0 && minutes < day:
		e.timing, others = e.at(minutes), nil
	case way == keepAllDay && e.Open:
		e.Open, others = false, nil
	case way == addLead && minutes > 0 && minutes <= maxLead && len(e.Leads) < maxLeads:
		leads := []time.Duration{minutes}
		for _, a := range e.alerts(d.prefs) {
			leads = append(leads, a.lead)
		}
		if e.Leads, err = leadsOf("", e.Start, leads...); err != nil {
			return tool.Reaction{Toast: i18n.Explain(err)}, nil
		}
	default:
		return stale, nil
	}
	if !e.over().After(time.Now()) {
		return tool.Reaction{Toast: i18n.T("이미 지난 시간이에요.", "That time has already passed.")}, nil
	}
	d.change = p[0]
	if err := d.write(&e); err != nil {
		return stale, err
	}
	return d.edit(d.receipt("✅", []occurrence{e.upcoming(d.Now)}, others))
}
