package schedule

import (
	"context"
	"slices"
	"strings"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/sched/when"
	"jipsa/skills/schedule/request"
)

const (
	// ringButton's payload is a ring, and the minutes to snooze it by: zero for
	// Done, or tomorrow.
	ringButton = "ring"
	tomorrow   = 24 * 60

	// answerWindow is how long a typed "했어" may be about a ring that it doesn't reply to.
	answerWindow = 12 * time.Hour
)

// ring is an occurrence that has rung.
type ring struct {
	occurrence
	id       int64
	nags     int
	answered bool
}

// rings returns the person's rings that meet a condition, the latest first.
func (d *desk) rings(where string, args ...any) ([]ring, error) {
	found, err := store.All(d.ctx, d.q, func(r *ring) []any {
		return []any{&r.id, &r.nags, &r.answered, store.Time(&r.at), &r.ID, store.JSON(&r.entry)}
	}, `SELECT rings.id, repeats, answered, occurs_at, entry_id, body FROM rings CROSS JOIN entries ON entries.id = entry_id
		WHERE rings.member_id = ? AND `+where+` ORDER BY rang_at DESC, rings.id DESC LIMIT 20`, append([]any{d.Who.ID}, args...)...)
	for i := range found {
		found[i].timing = found[i].located()
		found[i].at = found[i].at.In(found[i].Start.Location())
	}
	return found, err
}

// openRings returns what rang lately and has no answer.
func (d *desk) openRings() ([]ring, error) {
	return d.rings(`rang_at > ? AND NOT answered`, d.Now.Add(-answerWindow).UnixMilli())
}

func (d *desk) recordRing(o occurrence) (ring, error) {
	r := ring{occurrence: o}
	if err := d.tx.Exec(`DELETE FROM rings WHERE member_id = ? AND rang_at < ?`, d.Who.ID, d.Now.Add(-buttonLife).UnixMilli()); err != nil {
		return r, err
	}
	err := d.tx.QueryRowContext(d.ctx, `INSERT INTO rings (member_id, entry_id, occurs_at, rang_at, repeats, answered)
		VALUES (?, ?, ?, ?, 0, false) RETURNING id`, d.Who.ID, o.ID, o.at.UnixMilli(), d.Now.UnixMilli()).Scan(&r.id)
	return r, err
}

func (d *desk) pressRing(p payload) (tool.Reaction, error) {
	rings, err := d.rings(`rings.id = ? AND NOT answered`, p[0])
	if len(rings) == 0 || p[1] < 0 || p[1] > tomorrow {
		return stale, err
	}
	switch r := rings[0]; p[1] {
	case 0:
		return d.edit(d.finish(r))
	case tomorrow:
		return d.edit(d.snooze(r, d.tomorrowFor(r)))
	default:
		return d.edit(d.snooze(r, d.Now.Add(time.Duration(p[1])*time.Minute)))
	}
}

// tomorrowFor is the ring's own time of day, tomorrow.
func (d *desk) tomorrowFor(r ring) time.Time {
	clock := clockOf(d.local(r.at))
	if r.AllDay {
		clock = d.prefs.AllDayTime
	}
	return atClock(d.dayOf(d.Now).AddDays(1), clock, d.Who.Zone)
}

func (s *Schedule) planDone(_ context.Context, c tool.Call, a request.Done) (tool.Plan, error) {
	return tool.Plan{Store: s.storing(c, func(d *desk) (tool.Result, error) {
		r, answered, err := d.answer(a)
		result, err := d.result(r, err)
		result.Saved = answered
		return result, err
	})}, nil
}

// answer takes a typed answer to a ring.
func (d *desk) answer(a request.Done) (_ reply, answered bool, err error) {
	var rings []ring
	if id, ok := rowIn(d.About, aboutRing); ok {
		rings, err = d.rings(`rings.id = ? AND NOT answered`, id)
	} else if rings, err = d.openRings(); a.Title != "" {
		rings = slices.DeleteFunc(rings, func(r ring) bool {
			return slices.ContainsFunc(searchTerms(a.Title), func(term string) bool { return !strings.Contains(searchWords(r.Title), term) })
		})
	}
	if len(rings) == 0 {
		return reply{text: i18n.T("답을 기다리는 알림이 없어요.", "No reminder is waiting for an answer.")}, false, err
	}
	if a.Snooze == "" {
		r, err := d.finish(rings[0])
		return r, true, err
	}
	t, err := when.Parse(a.Snooze, d.Now, rings[0].Title)
	if err != nil {
		return reply{}, false, tool.Invalid("%w", err)
	}
	if t.Grain == when.Day {
		t.At = atClock(d.dayOf(t.At), clockOf(d.tomorrowFor(rings[0])), d.Who.Zone)
	}
	if !t.At.After(d.Now) {
		return reply{}, false, tool.Invalid("%w", when.ErrPast)
	}
	r, err := d.snooze(rings[0], t.At)
	return r, true, err
}

// settle marks every ring of r's occurrence as answered.
func (d *desk) settle(r ring) error {
	return d.tx.Exec(`UPDATE rings SET answered = true WHERE member_id = ? AND entry_id = ? AND occurs_at = ?`, d.Who.ID, r.ID, r.at.UnixMilli())
}

func (d *desk) finish(r ring) (reply, error) {
	if e := r.entry; e.Kind == request.Reminder && !e.repeats() && e.occursAt(r.at) {
		e.Done = true
		if err := d.write(&e); err != nil {
			return reply{}, err
		}
	}
	return reply{text: i18n.T("✅ %s · 완료했어요.", "✅ %s · done").F(r.Title), outside: r.Outside}, d.settle(r)
}

// snooze moves a plain reminder. Anything else keeps its place, and gains a reminder.
func (d *desk) snooze(r ring, to time.Time) (reply, error) {
	e := r.entry
	if e.Kind != request.Reminder || e.repeats() || !e.occursAt(r.at) || r.at.After(d.Now) {
		e = entry{Title: r.Title, Place: r.Place, Kind: request.Reminder, UntilDone: r.UntilDone, Parent: r.ID, Outside: r.Outside}
	}
	e.timing, e.Leads, e.Done = timingOf(when.Time{At: d.local(to)}), nil, false
	if err := d.save(&e); err != nil {
		return reply{}, err
	}
	return reply{
		text:  i18n.T("💤 %s\n%s에 다시 알려 드릴게요.", "💤 %s\nI'll remind you again %s.").F(r.Title, d.moment(to, d.Now)),
		about: aboutEntries([]occurrence{{e, to}}), buttons: outbox.Row(d.undoButton()), outside: r.Outside,
	}, d.settle(r)
}
