package schedule

import (
	"context"
	"fmt"
	"slices"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/tool"
	"jipsa/sched/ical"
	"jipsa/skills/schedule/request"
)

// ownKey names an entry in an exported file, by its ID and the turn that made it.
const ownKey = "jipsa-%d-%d"

func exportedID(key string) (id int64, ok bool) {
	_, err := fmt.Sscanf(key, ownKey, &id, new(int64))
	return id, err == nil
}

func (s *Schedule) planExport(_ context.Context, c tool.Call, _ request.Export) (tool.Plan, error) {
	return tool.Plan{Read: func(ctx context.Context) (tool.Result, error) {
		d := s.reading(ctx, s.DB, c)
		entries, err := d.entries(`true ORDER BY start_at, id`)
		if len(entries) == 0 {
			return d.result(reply{text: i18n.T("내보낼 일정이 없어요.", "There is nothing to export.")}, err)
		}
		if d.prefs, err = d.storedPrefs(); err != nil {
			return tool.Result{}, err
		}
		var events []ical.Event
		for _, e := range entries {
			events = append(events, d.eventFor(e))
		}
		result, err := d.result(reply{text: i18n.T("📤 일정 %d개를 담았어요. 구글, 애플, 아웃룩 캘린더에서 가져올 수 있어요.",
			"📤 Here is your schedule (entries: %d). Google, Apple and Outlook calendars can import it.").F(len(entries))}, nil)
		result.Receipts[0].File = &outbox.File{Name: "jipsa.ics", Data: ical.Write("Jipsa", events, time.Now())}
		return result, err
	}}, nil
}

func (d *desk) eventFor(e entry) ical.Event {
	event := ical.Event{
		Key: e.UID, Title: e.Title, Place: e.Place, Start: e.Start, End: e.End, AllDay: e.AllDay, Rule: e.Rule,
		Skips: e.skippedStarts(), Leads: e.Leads, Reminder: e.Kind != request.Event,
	}
	if e.UID == "" {
		event.Key = fmt.Sprintf(ownKey, e.ID, e.Turn)
		for _, a := range e.alerts(d.prefs) {
			if !e.AllDay && !slices.Contains(event.Leads, a.lead) {
				event.Leads = append(slices.Clip(event.Leads), a.lead)
			}
		}
	}
	return event
}
