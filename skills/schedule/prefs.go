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
	"jipsa/sched/calendar"
	"jipsa/sched/when"
	"jipsa/sched/zone"
	"jipsa/skills/schedule/request"
)

// prefs are a person's defaults.
type prefs struct {
	EventAlert time.Duration `json:"event_alert"`  // How long before an event it rings.
	AllDayTime time.Duration `json:"all_day_time"` // When an all-day entry rings.
	EveTime    time.Duration `json:"eve_time"`     // When an all-day event is announced the day before; zero for never.
	// Zone is kept with the member. It is here so that Undo can put it back.
	Zone string `json:"zone"`
}

var usualPrefs = prefs{EventAlert: 5 * time.Minute, AllDayTime: 9 * time.Hour, EveTime: 20 * time.Hour}

// prefsButton's payload is one of these, and its new value in minutes.
const prefsButton = "alerts"

const (
	eventAlertPref = iota
	allDayTimePref
	eveTimePref
)

func (d *desk) storedPrefs() (prefs, error) {
	p, found, err := store.One(d.ctx, d.q, func(p *prefs) []any { return []any{store.JSON(p)} },
		`SELECT body FROM schedule_prefs WHERE member_id = ?`, d.Who.ID)
	if !found {
		p = usualPrefs
	}
	p.Zone = d.Who.Zone.String()
	return p, err
}

func (s *Schedule) planSettings(_ context.Context, c tool.Call, a request.Settings) (tool.Plan, error) {
	return tool.Plan{Store: s.storing(c, func(d *desk) (tool.Result, error) {
		p, err := d.prefs.with(a, d.Now)
		if err != nil {
			return tool.Result{}, err
		}
		return d.result(d.setPrefs(p))
	})}, nil
}

// with returns p as a request changes it.
func (p prefs) with(a request.Settings, now time.Time) (prefs, error) {
	off := func(said string) bool {
		return slices.Contains([]string{request.NoAlert, "off", "없음", "끄기", "정각", "0"}, strings.ToLower(said))
	}
	if a.Zone != "" {
		loc, found := zone.Find(a.Zone)
		if !found {
			return p, tool.Refuse(i18n.T("“%s”의 시간대를 모르겠어요. 가까운 큰 도시나 Asia/Seoul 같은 이름으로 말씀해 주세요.",
				"I don't know the time zone of “%s”. Try a large city nearby, or a name like Europe/London.").F(i18n.Clip(a.Zone, maxLabelChars)))
		}
		p.Zone = loc.String()
	}
	if off(a.EventAlert) {
		p.EventAlert = 0
	} else if leads, err := leadsOf(a.EventAlert, now); err != nil {
		return p, err
	} else if len(leads) > 0 {
		p.EventAlert = leads[0]
	}
	var err error
	if a.AllDayTime != "" {
		p.AllDayTime, err = when.ParseClock(a.AllDayTime, "아침")
	}
	if off(a.EveTime) {
		p.EveTime = 0
	} else if a.EveTime != "" && err == nil {
		p.EveTime, err = when.ParseClock(a.EveTime, "저녁")
	}
	if err != nil {
		return p, tool.Invalid("%w", err)
	}
	return p, nil
}

func (d *desk) pressPrefs(press payload) (tool.Reaction, error) {
	p := d.prefs
	fields := map[int64]*time.Duration{eventAlertPref: &p.EventAlert, allDayTimePref: &p.AllDayTime, eveTimePref: &p.EveTime}
	if fields[press[0]] == nil || press[1] < 0 || press[1] >= tomorrow {
		return stale, nil
	}
	*fields[press[0]] = time.Duration(press[1]) * time.Minute
	return d.edit(d.setPrefs(p))
}

// setPrefs changes the defaults so that it can be undone.
func (d *desk) setPrefs(p prefs) (reply, error) {
	if p == d.prefs {
		return d.prefsReply(i18n.T("⚙️ 일정 설정", "⚙️ Schedule settings")), nil
	}
	if err := d.begin(); err != nil {
		return reply{}, err
	}
	if err := d.tx.Exec(`UPDATE changes SET prefs = ? WHERE id = ?`, store.JSON(d.prefs), d.change); err != nil {
		return reply{}, err
	}
	heading := i18n.T("✅ 설정을 바꿨어요.", "✅ Settings changed.")
	if p.Zone != d.prefs.Zone {
		heading = i18n.Join(" ", heading, i18n.T("반복 일정은 새 시간대의 같은 시각에, 한 번뿐인 일정은 원래 정한 순간에 울려요.",
			"Repeats keep their time of day in the new zone, and one-off entries keep their moment."))
	}
	err := d.usePrefs(p)
	return d.prefsReply(heading), err
}

// usePrefs stores p, and brings the person's entries into line with it.
func (d *desk) usePrefs(p prefs) error {
	if err := d.tx.Exec(`INSERT OR REPLACE INTO schedule_prefs VALUES (?, ?)`, d.Who.ID, store.JSON(p)); err != nil {
		return err
	}
	since, moved := d.Now, p.Zone != d.prefs.Zone
	if moved {
		loc, err := zone.Load(p.Zone)
		if err != nil {
			return err
		}
		if err := d.Family.SetZone(d.tx, d.Who.ID, loc); err != nil {
			return err
		}
		d.Who.Zone, d.Now, since = loc, d.Now.In(loc), time.Time{}
	}
	d.prefs = p
	entries, err := d.entries(`last_at >= ?`, since.UnixMilli())
	for _, e := range entries {
		if moved && (e.AllDay || e.repeats() && e.UID == "") {
			e.timing = e.rezoned(d.Who.Zone)
		} else if e.over().Before(d.Now) {
			continue
		}
		if err == nil {
			err = d.write(&e)
		}
	}
	return err
}

// rezoned returns t at the same readings of another zone's clocks.
func (t timing) rezoned(loc *time.Location) timing {
	from := t.Start.Location()
	for _, at := range []*time.Time{&t.Start, &t.End, &t.Rule.Until} {
		if old := at.In(from); !at.IsZero() {
			*at = calendar.DateOf(old).At(old.Hour(), old.Minute(), old.Second(), loc)
		}
	}
	t.Zone = loc.String()
	return t
}

func (d *desk) prefsReply(heading i18n.Text) reply {
	lead := func(before time.Duration) i18n.Text {
		if before == 0 {
			return i18n.T("시작할 때", "at the start")
		}
		return i18n.T("%s 전", "%s before").F(i18n.Duration(before))
	}
	morning := func(clock time.Duration) i18n.Text { return i18n.T("당일 %s", "day of, %s").F(spokenClock(clock)) }
	eve := func(clock time.Duration) i18n.Text {
		if clock == 0 {
			return i18n.T("전날은 안 함", "not the day before")
		}
		return i18n.T("전날 %s", "day before, %s").F(spokenClock(clock))
	}
	row := func(pref int64, label func(time.Duration) i18n.Text, values ...time.Duration) (buttons []outbox.Button) {
		for _, value := range values {
			buttons = append(buttons, d.button(label(value), prefsButton, pref, int64(value/time.Minute)))
		}
		return buttons
	}
	r := reply{
		text: i18n.T("%s\n시간대: %s (지금 %s). /timezone 런던 처럼 바꿀 수 있어요.\n일정 알림: %s\n종일 일정: %s, %s",
			"%s\nTime zone: %s (now %s). Change it like /timezone London\nEvents ring: %s\nAll-day entries: %s; %s").
			F(heading, d.prefs.Zone, d.clock(time.Now()), lead(d.prefs.EventAlert), eve(d.prefs.EveTime), morning(d.prefs.AllDayTime)),
		buttons: [][]outbox.Button{
			row(eventAlertPref, lead, 0, 5*time.Minute, 10*time.Minute),
			row(eventAlertPref, lead, 15*time.Minute, 30*time.Minute, time.Hour),
			row(eveTimePref, eve, 18*time.Hour, 20*time.Hour, 0),
			row(allDayTimePref, morning, 7*time.Hour, 8*time.Hour, 9*time.Hour),
		},
	}
	if d.change != 0 {
		r.buttons = append(r.buttons, []outbox.Button{d.undoButton()})
	}
	return r
}
