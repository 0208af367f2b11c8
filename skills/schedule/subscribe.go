package schedule

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/homenet"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/sched/ical"
	"jipsa/skills/schedule/request"
)

const (
	// calendarButton's payload is a calendar, and 1 to follow it or 0 to stop.
	calendarButton = "calendar"
	maxCalendars   = 20
	maxURLBytes    = 2048
)

// subscription is a published calendar that a member follows, or did.
type subscription struct {
	id, member int64
	url, name  string
	atHome     bool // The admin gave an address on the home network.
	digests    map[string]string
	due        time.Time // Zero once it is no longer followed.
	failures   int
}

func subscriptions(ctx context.Context, q store.Querier, where string, args ...any) ([]subscription, error) {
	return store.All(ctx, q, func(s *subscription) []any {
		return []any{&s.id, &s.member, &s.url, &s.name, &s.atHome, store.JSON(&s.digests), store.Time(&s.due), &s.failures}
	}, `SELECT id, member_id, url, name, at_home, digests, due_at, failures FROM calendars WHERE `+where, args...)
}

func (d *desk) followed() ([]subscription, error) {
	return subscriptions(d.ctx, d.q, `member_id = ? AND due_at IS NOT NULL ORDER BY id`, d.Who.ID)
}

func (s *Schedule) read(ctx context.Context, sub subscription, home *time.Location) (ical.Calendar, error) {
	data, err := s.Fetch(ctx, sub.url, sub.atHome)
	if err != nil {
		return ical.Calendar{}, err
	}
	return ical.Read(data, home)
}

func (s *Schedule) planSubscribe(ctx context.Context, c tool.Call, a request.Subscribe) (tool.Plan, error) {
	switch address := strings.TrimSpace(a.URL); {
	case address == "":
		return tool.Plan{Read: func(ctx context.Context) (tool.Result, error) {
			d := s.reading(ctx, s.DB, c)
			return d.result(d.followedReply())
		}}, nil
	case !c.Quick:
		// An address is often its own password, and one that a model chose could carry data out.
		return tool.Plan{}, tool.Refuse(i18n.T("/subscribe 뒤에 캘린더 주소를 붙여 직접 보내 주세요.", "Please send /subscribe yourself, followed by the calendar's address."))
	case len(address) > maxURLBytes:
		return tool.Plan{}, tool.Refuse(i18n.T("주소가 너무 길어요. %d자까지 쓸 수 있어요.", "That address is too long. The most is %d characters.").F(maxURLBytes))
	default:
		if rest, ok := strings.CutPrefix(address, "webcal://"); ok {
			address = "https://" + rest
		}
		sub := subscription{url: address, atHome: c.Who.Role == family.Admin && homenet.Serves(address)}
		calendar, err := s.read(ctx, sub, c.Who.Zone)
		if err != nil {
			return tool.Plan{}, tool.Refuse(i18n.T("그 캘린더를 구독하지 못했어요.\n%s", "I couldn't subscribe to that calendar.\n%s").F(i18n.Explain(err)))
		}
		return tool.Plan{Store: s.storing(c, func(d *desk) (tool.Result, error) {
			result, err := d.result(d.subscribe(sub, calendar))
			result.Saved = true
			return result, err
		})}, nil
	}
}

func (d *desk) subscribe(sub subscription, calendar ical.Calendar) (reply, error) {
	others, err := d.followed()
	if err != nil {
		return reply{}, err
	}
	for _, other := range others {
		if other.url == sub.url {
			sub.digests = other.digests
		}
	}
	if sub.digests == nil && len(others) >= maxCalendars {
		return reply{}, tool.Refuse(i18n.T("캘린더는 %d개까지 구독할 수 있어요. /subscribe 에서 하나를 끊어 주세요.",
			"You can follow up to %d calendars. /subscribe lets you drop one.").F(maxCalendars))
	}
	t, err := d.merge(calendar, sub.digests)
	if err != nil {
		return reply{}, err
	}
	address, _ := url.Parse(sub.url) // It has been fetched.
	err = d.tx.QueryRowContext(d.ctx, `INSERT INTO calendars (member_id, url, name, at_home, digests, due_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
		ON CONFLICT DO UPDATE SET name = ?3, at_home = ?4, digests = ?5, due_at = ?6, failures = 0 RETURNING id`,
		d.Who.ID, sub.url, i18n.Clip(cmp.Or(calendar.Name, address.Hostname()), maxLabelChars), sub.atHome, store.JSON(t.digests),
		time.Now().Add(refreshEvery).UnixMilli()).Scan(&sub.id)
	r := d.summary(i18n.T("🔗 구독했어요. 한 시간마다 새로 읽을게요.", "🔗 Subscribed. I'll read it again every hour."), calendar, t)
	r.buttons = outbox.Row(outbox.UndoButton(d.Who.Lang, buttonData(calendarButton, sub.id, 0)))
	return r, err
}

func (d *desk) followedReply() (reply, error) {
	subs, err := d.followed()
	r := reply{outside: true}
	lines := []i18n.Text{i18n.T("🔗 구독 중인 캘린더", "🔗 Calendars you follow")}
	if len(subs) == 0 {
		lines[0] = i18n.T("구독 중인 캘린더가 없어요.", "You follow no calendars.")
	}
	for _, sub := range subs {
		line := i18n.T("· %s (일정 %d개)", "· %s (events: %d)").F(sub.name, len(sub.digests))
		if sub.failures > 0 {
			line = i18n.Join(" ", line, i18n.T("⚠️ 지금은 읽지 못하고 있어요.", "⚠️ It can't be read at present."))
		}
		lines = append(lines, line)
		r.buttons = append(r.buttons, []outbox.Button{d.button(i18n.T("끊기: %s", "Stop: %s").F(sub.name), calendarButton, sub.id, 0)})
	}
	r.text = i18n.Join("\n", append(lines, i18n.T("/subscribe 뒤에 캘린더의 iCal(.ics) 주소를 붙여 보내면 구독해요.",
		"To follow one, send /subscribe and its iCal (.ics) address."))...)
	return r, err
}

func (d *desk) pressCalendar(p payload) (tool.Reaction, error) {
	follow := p[1] == 1
	subs, err := subscriptions(d.ctx, d.q, `id = ? AND member_id = ? AND (due_at IS NULL) = ?`, p[0], d.Who.ID, follow)
	if len(subs) == 0 {
		return stale, err
	}
	sub := subs[0]
	if follow {
		d.tx.AfterCommit(d.resumed.Raise)
		return d.edit(reply{text: i18n.T("🔗 %s 캘린더를 다시 구독해요. 곧 새로 읽을게요.", "🔗 Following %s again. I'll read it in a moment.").F(sub.name)},
			d.tx.Exec(`UPDATE calendars SET due_at = ? WHERE id = ?`, d.Now.UnixMilli(), sub.id))
	}
	t, err := d.merge(ical.Calendar{}, sub.digests)
	if err != nil {
		return stale, err
	}
	return d.edit(reply{
		text:    i18n.T("%s 캘린더의 구독을 끊고, 거기서 온 일정 %d개를 지웠어요.", "I stopped following %s, and deleted its events (%d).").F(sub.name, t.removed),
		buttons: outbox.Row(d.button(i18n.T("다시 구독", "Follow again"), calendarButton, sub.id, 1)),
	}, d.tx.Exec(`UPDATE calendars SET due_at = NULL, digests = '{}', failures = 0 WHERE id = ?`, sub.id))
}
