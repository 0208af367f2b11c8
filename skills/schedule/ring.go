package schedule

import (
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/sched"
	"jipsa/skills/schedule/request"
)

const (
	// lateAfter is how long after its time an alert is marked late.
	lateAfter = time.Minute

	// nagTimer rings a reminder again until it is done. Its Ref is the ring.
	nagTimer = "schedule_nag"
	nagEvery = 10 * time.Minute
	maxNags  = 5
)

// alertDue rings an entry and sets its timer again. Of the alerts that came due
// during an outage, only the last one rings.
func (d *desk) alertDue(f sched.Firing) error {
	e, found, err := d.entry(f.Ref)
	if !found {
		return err
	}
	last, missed := e.lastRinging(d.prefs, f.At, d.Now)
	if err := d.arm(e.ID, e.nextRingings(d.prefs, d.Now)); err != nil || last.due.IsZero() {
		return err
	}
	if err := d.tx.Exec(`UPDATE entries SET rung_at = ? WHERE id = ?`, last.due.UnixMilli(), e.ID); err != nil {
		return err
	}
	text := d.ringText(last, missed)
	if e.Kind == request.Task && !last.due.Before(last.at) {
		if err := d.Outbox.Add(d.ctx, d.tx, d.Chat, d.message(reply{text: text, about: aboutEntries([]occurrence{last.occurrence})})); err != nil {
			return err
		}
		return d.RunTask(d.ctx, d.tx, d.Who, d.Chat, e.Title)
	}
	r, err := d.recordRing(last.occurrence)
	if err != nil {
		return err
	}
	return d.send(r, text, e.UntilDone && !last.due.Before(last.at))
}

// lastRinging returns the last of e's alerts from one time to another, both
// included, and how many occurrences before its own went unrung.
func (e entry) lastRinging(p prefs, from, to time.Time) (last ringing, missed int) {
	alerts := e.alerts(p)
	if len(alerts) > 0 && !e.AllDay && e.occursAt(from) {
		last = ringing{occurrence{e, from.In(e.Start.Location())}, from}
	}
	for _, a := range alerts {
		n := 0
		for r := range e.ringings(a, from.Add(-time.Millisecond)) {
			if r.due.After(to) {
				break
			}
			if !r.due.Before(last.due) {
				last, missed = r, n
			}
			n++
		}
	}
	return last, missed
}

func (d *desk) ringText(r ringing, missed int) i18n.Text {
	name, detail := r.name(), d.hours(r.occurrence)
	if d.dayOf(r.at) != d.dayOf(d.Now) {
		detail = i18n.T("%s %s", "%s, %s").F(d.nearDate(r.at, d.Now), detail)
	}
	switch r.Kind {
	case request.Event:
		name = i18n.T("일정: %s", "Event: %s").F(name)
	case request.Task:
		name = i18n.T("예약한 일: %s", "Task: %s").F(name)
	}
	if wait := r.at.Sub(d.Now); !r.AllDay && wait > time.Second && wait < 12*time.Hour {
		detail = i18n.T("%s · %s 뒤예요.", "%s · in %s").F(detail, i18n.Duration(roughly(wait)))
	} else if r.AllDay && d.dayOf(r.at) == d.dayOf(d.Now) {
		detail = i18n.T("오늘 · %s", "Today · %s").F(detail)
	}
	late := d.Now.Sub(r.due)
	if late <= lateAfter {
		return i18n.Same("⏰ %s\n%s").F(name, detail)
	}
	due := d.clock(r.due)
	if d.dayOf(r.due) != d.dayOf(d.Now) {
		due = d.dateAndClock(r.due)
	}
	if r.due.Equal(r.at) {
		detail = i18n.Text{}
	}
	apology := i18n.T("%s 알림인데, 제가 꺼져 있어서 %s 늦었어요. 죄송해요.", "This was for %s, but I was offline, so it's %s late. Sorry.").
		F(due, i18n.Duration(late.Round(time.Minute)))
	if missed > 0 {
		apology = i18n.Join(" ", apology, i18n.T("그 전에도 %d번 놓쳤어요.", "I also missed %d before it.").F(missed))
	}
	return i18n.Join("\n", i18n.T("⏰ %s (늦은 알림)", "⏰ %s (late)").F(name), detail, apology)
}

// send rings, and if it is to nag, sets the timer for the next time.
func (d *desk) send(r ring, text i18n.Text, nag bool) error {
	if nag {
		if err := d.Timers.Set(d.tx, sched.Timer{Kind: nagTimer, Ref: r.id, Member: d.Who.ID, At: d.Now.Add(nagEvery)}); err != nil {
			return err
		}
	}
	done := i18n.T("했어요", "Done")
	if r.Kind == request.Event {
		done = i18n.T("확인", "Done")
	}
	return d.Outbox.Add(d.ctx, d.tx, d.Chat, d.message(reply{text: text, about: aboutRow(aboutRing, r.id), buttons: outbox.Row(
		d.button(done, ringButton, r.id, 0),
		d.button(i18n.T("10분 뒤", "+10 min"), ringButton, r.id, 10),
		d.button(i18n.T("1시간 뒤", "+1 hour"), ringButton, r.id, 60),
		d.button(i18n.T("내일", "Tomorrow"), ringButton, r.id, tomorrow))}))
}

// nagDue rings again, unless the ring was answered, or its entry has moved or rung anew.
func (d *desk) nagDue(f sched.Firing) error {
	rings, err := d.rings(`rings.id = ? AND NOT answered AND NOT EXISTS (SELECT 1 FROM rings AS later
		WHERE later.id > rings.id AND later.entry_id = rings.entry_id)`, f.Ref)
	if len(rings) == 0 || !rings[0].occursAt(rings[0].at) {
		return err
	}
	r := rings[0]
	if err := d.tx.Exec(`UPDATE rings SET repeats = repeats + 1, rang_at = ? WHERE id = ?`, d.Now.UnixMilli(), r.id); err != nil {
		return err
	}
	again := r.nags+1 < maxNags
	note := i18n.T("아직이시면 %s 뒤에 또 알려 드릴게요.", "If it isn't done, I'll ring again in %s.").F(i18n.Duration(nagEvery))
	if !again {
		note = i18n.T("이번이 마지막 알림이에요.", "This is the last time I'll ring.")
	}
	return d.send(r, i18n.T("⏰ %s (다시 알림)\n%s", "⏰ %s (again)\n%s").F(r.name(), note), again)
}
