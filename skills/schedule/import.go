package schedule

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"path"
	"slices"
	"strings"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/tool"
	"jipsa/sched/ical"
	"jipsa/skills/schedule/request"
)

const importTool = "schedule_import"

func opens(f tool.File) (tool.Request, bool) {
	extension := strings.ToLower(path.Ext(f.Name))
	return tool.Request{Tool: importTool, Args: struct{}{}}, extension == ".ics" || extension == ".ical" || strings.HasPrefix(f.Type, "text/calendar")
}

func (s *Schedule) planImport(ctx context.Context, c tool.Call, _ struct{}) (tool.Plan, error) {
	if c.File == nil {
		return tool.Plan{}, tool.Refuse(i18n.T("캘린더 파일(.ics)을 이 대화에 보내 주세요.", "Send the calendar file (.ics) to this chat."))
	}
	data, err := c.File.Read(ctx)
	var calendar ical.Calendar
	if err == nil {
		calendar, err = ical.Read(data, c.Who.Zone)
	}
	if err != nil {
		return tool.Plan{}, tool.Refuse(i18n.T("이 파일에서는 아무것도 가져오지 않았어요.\n%s", "I imported nothing from that file.\n%s").F(i18n.Explain(err)))
	}
	return tool.Plan{Store: s.storing(c, func(d *desk) (tool.Result, error) {
		t, err := d.merge(calendar, nil)
		r := d.summary(i18n.T("📥 캘린더를 가져왔어요.", "📥 Calendar imported."), calendar, t)
		if d.change != 0 {
			r.buttons = outbox.Row(d.undoButton())
		}
		return d.result(r, err)
	})}, nil
}

// tally is what came of reading a calendar in.
type tally struct {
	added, updated, same, removed int
	ahead                         []occurrence // The next time of each that was written.
	digests                       map[string]string
}

// merge brings a calendar's events into the schedule. known has the digests of an
// earlier reading: what hasn't changed since is left as the person has it, even deleted.
func (d *desk) merge(c ical.Calendar, known map[string]string) (t tally, err error) {
	d.Now = time.Now().In(d.Who.Zone) // Nothing that is past rings.
	t.digests = map[string]string{}
	var changedSeries []int64
	for _, event := range c.Events {
		e := d.entryFor(event)
		if t.digests[e.UID] = e.Digest; known[e.UID] == e.Digest {
			t.same++
			continue
		}
		old, err := d.counterpart(e)
		switch {
		case err != nil:
			return t, err
		case old.ID != 0 && (old.UID != e.UID || old.Digest == e.Digest):
			t.same++
			continue
		case old.ID != 0:
			e.ID, changedSeries = old.ID, append(changedSeries, old.ID)
			t.updated++
		default:
			t.added++
		}
		if event.Series != "" {
			if e.Parent, err = d.takeOutOf(event.Series, e.UID); err != nil {
				return t, err
			}
		}
		if err := d.save(&e); err != nil {
			return t, err
		}
		if e.over().After(d.Now) {
			t.ahead = append(t.ahead, e.upcoming(d.Now))
		}
	}
	return t, d.prune(&t, c.Cancelled, known, changedSeries)
}

// takeOutOf returns the ID of an imported series, if there is one. An invitation
// may move one occurrence without sending the series, which then must skip it.
func (d *desk) takeOutOf(seriesKey, key string) (int64, error) {
	found, err := d.entries(`uid = ?`, seriesKey)
	if len(found) == 0 {
		return 0, err
	}
	series := found[0]
	if at, ok := ical.Replaced(key, series.Start.Location()); ok && series.repeats() && series.occursAt(at) {
		series.timing = series.without(at)
		err = d.save(&series)
	}
	return series.ID, err
}

// prune deletes what a calendar has called off or no longer has.
func (d *desk) prune(t *tally, cancelled []string, known map[string]string, changedSeries []int64) error {
	for key := range known {
		cancelled = append(cancelled, key)
	}
	for _, id := range changedSeries {
		moved, err := d.entries(`parent = ? AND uid IS NOT NULL`, id)
		if err != nil {
			return err
		}
		for _, e := range moved {
			cancelled = append(cancelled, e.UID)
		}
	}
	for _, key := range cancelled {
		if t.digests[key] != "" {
			continue
		}
		found, err := d.entries(`uid = ?`, key)
		if len(found) > 0 {
			t.removed++
			err = d.discardSeries(found[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *desk) entryFor(event ical.Event) entry {
	e := entry{
		Kind: request.Event, Place: i18n.Clip(event.Place, maxTitleChars), UID: event.Key, Outside: true,
		Title:  i18n.Clip(cmp.Or(event.Title, i18n.T("(제목 없음)", "(no title)").In(d.Who.Lang)), maxTitleChars),
		timing: timing{Start: event.Start, End: event.End, Zone: event.Start.Location().String(), AllDay: event.AllDay, Rule: event.Rule}.without(event.Skips...),
	}
	if event.Reminder {
		e.Kind, event.Leads = request.Reminder, slices.DeleteFunc(event.Leads, func(lead time.Duration) bool { return lead == 0 })
	}
	e.Leads, _ = leadsOf("", e.Start, event.Leads[:min(len(event.Leads), maxLeads)]...)
	encoded, _ := json.Marshal(e)
	sum := sha256.Sum256(encoded)
	e.Digest = base64.RawStdEncoding.EncodeToString(sum[:9])
	return e
}

// counterpart returns the entry that an imported one already is, or the zero
// entry: one from an earlier import, or the one that it was exported from.
func (d *desk) counterpart(e entry) (entry, error) {
	found, err := d.entries(`uid = ?`, e.UID)
	if id, own := exportedID(e.UID); own && len(found) == 0 && err == nil {
		found, err = d.entries(`id = ? AND uid IS NULL`, id)
		found = slices.DeleteFunc(found, func(mine entry) bool { return mine.Title != e.Title })
	}
	if len(found) == 0 {
		return entry{}, err
	}
	return found[0], err
}

func (d *desk) summary(heading i18n.Text, c ical.Calendar, t tally) reply {
	var counts []i18n.Text
	for _, count := range []struct {
		n    int
		text i18n.Text
	}{
		{t.added, i18n.T("새 일정 %d개", "%d new")}, {t.updated, i18n.T("바뀐 일정 %d개", "%d updated")},
		{t.removed, i18n.T("취소된 일정 %d개", "%d cancelled")}, {t.same, i18n.T("이미 있는 일정 %d개", "%d already here")},
	} {
		if count.n > 0 {
			counts = append(counts, count.text.F(count.n))
		}
	}
	if len(counts) == 0 {
		counts = append(counts, i18n.T("들어 있는 일정이 없어요.", "It holds no events."))
	}
	lines := []i18n.Text{heading, i18n.Join(": ", i18n.Same(i18n.Clip(c.Name, maxLabelChars)), i18n.Join(" · ", counts...))}
	if past := t.added + t.updated - len(t.ahead); past > 0 {
		lines = append(lines, i18n.T("지난 일정 %d개는 울리지 않아요.", "Past events (%d) won't ring.").F(past))
	}
	if c.Others > 0 {
		lines = append(lines, i18n.T("할 일과 메모 %d개는 일정이 아니라서 뺐어요.", "To-dos and notes (%d) aren't events, so I left them out.").F(c.Others))
	}
	if len(t.ahead) > 0 {
		lines = append(lines, i18n.T("\n다가오는 일정\n%s", "\nComing up\n%s").F(d.someLines(t.ahead)))
	}
	return reply{text: i18n.Join("\n", lines...), outside: true}
}
