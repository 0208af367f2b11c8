// Package schedule keeps each person's events, reminders and timed tasks, and
// rings them. Package request reads what is asked; here it is done, and every
// sentence that the person sees is written from the stored entry.
package schedule

import (
	"context"
	"log/slog"
	"strings"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/sched"
	"jipsa/skills/schedule/request"
)

// Options is what a Schedule works with.
type Options struct {
	DB     *store.DB
	Family family.Family
	Timers *sched.Timers
	Outbox *outbox.Box
	Log    *slog.Logger
	// RunTask queues a turn for a task whose time has come.
	RunTask func(ctx context.Context, tx *store.Tx, who family.Member, chat family.Chat, text string) error
	// Fetch reads a published calendar, which with atHome may be on the home network.
	Fetch func(ctx context.Context, url string, atHome bool) ([]byte, error)
}

// Schedule is the skill.
type Schedule struct {
	Options
	resumed store.Signal // A calendar has come due before its time.
}

// New returns the skill, with its timers' handlers in place.
func New(o Options) *Schedule {
	s := &Schedule{Options: o, resumed: store.NewSignal()}
	o.Timers.Handle(alertTimer, s.firing((*desk).alertDue))
	o.Timers.Handle(nagTimer, s.firing((*desk).nagDue))
	return s
}

// Skill returns what the schedule adds to the assistant.
func (s *Schedule) Skill() tool.Skill {
	return tool.Skill{
		Tools: []tool.Tool{
			tool.New(request.AddTool, "Add a reminder, event or timed task.", s.planAdd).Scheduling().TakingEdits(),
			tool.New(request.ListTool, "Show the schedule.", s.planList),
			tool.New(request.ChangeTool, "Move or rename an entry.", s.planChange).Scheduling(),
			tool.New(request.RemoveTool, "Delete an entry.", s.planRemove),
			tool.New(request.DoneTool, "Mark a reminder that rang as done, or snooze it.", s.planDone).Unlisted(),
			tool.New(request.SettingsTool, "Show or set the user's time zone and default alerts.", s.planSettings).Unlisted(),
			tool.New(request.ExportTool, "Send the schedule as an .ics calendar file.", s.planExport).Unlisted(),
			tool.New(importTool, "Import the .ics calendar file that came with the message.", s.planImport).Unlisted(),
			tool.New(request.SubscribeTool, "Follow a calendar's ICS URL, or list those followed.", s.planSubscribe).Unlisted().ForAdults(),
		},
		Quick:    func(c tool.Call, text string) tool.Reading { return request.Read(text, request.Context{Now: c.Now}) },
		FollowUp: followUp,
		Opens:    opens,
		Commands: commands(),
		Buttons: map[string]tool.ButtonHandler{
			undoButton:     s.pressing((*desk).pressUndo),
			amendButton:    s.pressing((*desk).pressAmend),
			ringButton:     s.pressing((*desk).pressRing),
			answerButton:   s.pressing((*desk).pressAnswer),
			prefsButton:    s.pressing((*desk).pressPrefs),
			calendarButton: s.pressing((*desk).pressCalendar),
		},
		Status: s.status,
		Help: i18n.T(
			"📅 일정과 알림: “내일 10시 치과 잡아줘”, “평일 7시에 깨워줘”, “오늘 뭐 있어?”, “그거 3시로 바꿔줘”. 캘린더 파일(.ics)을 보내면 가져와요.",
			"📅 Schedule and reminders: “remind me to call Mom at 6”, “wake me at 7 on weekdays”, “what's on today?”, “move it to 3”. Send a calendar file (.ics) to import it."),
		Topics:  []i18n.Text{i18n.T("일정", "your schedule"), i18n.T("알림", "reminders")},
		Example: i18n.T("내일 10시 치과 잡아줘", "remind me to call the dentist tomorrow at 10"),
	}
}

func commands() []tool.Command {
	listing := func(usual string) func(string) tool.Request {
		return func(said string) tool.Request {
			if days := strings.Fields(said); len(days) == 2 && isDate(days[0]) && isDate(days[1]) {
				said = days[0] + " ~ " + days[1]
			} else if said == "" {
				said = usual
			}
			return tool.Request{Tool: request.ListTool, Args: request.List{When: said}}
		}
	}
	return []tool.Command{
		{Name: "today", Help: i18n.T("오늘 일정", "Today's schedule"), Request: listing("today"), Button: i18n.T("오늘 일정", "Today")},
		{Name: "week", Help: i18n.T("앞으로 7일의 일정", "The next 7 days"), Request: listing(comingWeek)},
		{Name: "agenda", Help: i18n.T("다가오는 일정, 또는 두 날짜 사이의 일정", "What's coming up, or all between two dates"), Request: listing("")},
		{Name: "alerts", Help: i18n.T("기본 알림 시간 바꾸기", "Change when entries ring"), Request: func(said string) tool.Request {
			return tool.Request{Tool: request.SettingsTool, Args: request.Settings{EventAlert: said}}
		}},
		{Name: "timezone", Help: i18n.T("시간대 바꾸기", "Change your time zone"), Request: func(said string) tool.Request {
			return tool.Request{Tool: request.SettingsTool, Args: request.Settings{Zone: said}}
		}},
		{Name: "export", Help: i18n.T("일정을 캘린더 파일로 받기", "Get your schedule as a calendar file"), Request: func(string) tool.Request {
			return tool.Request{Tool: request.ExportTool, Args: request.Export{}}
		}},
		{Name: "subscribe", Help: i18n.T("캘린더 주소 구독하기", "Follow a calendar's address"), Private: true, Request: func(said string) tool.Request {
			return tool.Request{Tool: request.SubscribeTool, Args: request.Subscribe{URL: said}}
		}},
	}
}

func isDate(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

func (s *Schedule) status(ctx context.Context, q store.Querier, who family.Member) (i18n.Text, error) {
	d := s.reading(ctx, q, tool.Call{Who: who, Now: time.Now()})
	next, err := d.ahead(filter{}, d.Now, 1)
	if len(next) == 0 {
		return i18n.T("📅 다가오는 일정이 없어요.", "📅 Nothing is coming up."), err
	}
	return i18n.T("📅 다음 일정: %s", "📅 Next: %s").F(d.line(next[0])), err
}
