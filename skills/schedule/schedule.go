// Package schedule keeps each member's reminders: it sets them from a plain
// phrase, rings them, and lists and removes them. Plain requests are read
// without the model (quick.go). Whatever a person is told comes from the stored
// row, and every query is bound to one member.
package schedule

import (
	"context"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/sched"
)

// The names of the tools.
const (
	addTool    = "schedule_add"
	listTool   = "schedule_list"
	removeTool = "schedule_remove"
)

// kind names this skill's timers and its buttons.
const kind = "reminder"

// Schedule is the skill.
type Schedule struct {
	db     *store.DB
	timers *sched.Timers
	box    *outbox.Box
}

// New returns the skill and registers its handler with timers, so it must be
// called before they run.
func New(db *store.DB, timers *sched.Timers, box *outbox.Box) *Schedule {
	s := &Schedule{db: db, timers: timers, box: box}
	timers.Handle(kind, s.ring)
	return s
}

// Skill returns what the schedule adds to the assistant.
func (s *Schedule) Skill() tool.Skill {
	return tool.Skill{
		Tools: []tool.Tool{
			tool.New(addTool, "Set a one-time reminder, alarm or timer.", s.planAdd),
			tool.New(listTool, "Show pending reminders.", s.planList),
			tool.New(removeTool, "Delete a reminder.", s.planRemove),
		},
		Quick: func(c tool.Call, text string) tool.Reading {
			if request, ok := quick(c, text); ok {
				return tool.Reading{Requests: []tool.Request{request}}
			}
			return tool.Reading{}
		},
		Commands: []tool.Command{{
			Name:    "reminders",
			Help:    i18n.T("내 알림 보기", "Show my reminders"),
			Request: func(string) tool.Request { return listRequest() },
		}},
		Buttons: map[string]tool.ButtonHandler{kind: s.press},
		Status:  status,
		Help: i18n.T(
			"⏰ 알림: “10분 뒤에 라면 불 끄라고 알려줘”, “내일 9시 미팅 알려줘”, “내 알림 보여줘”",
			"⏰ Reminders: “remind me in 20 minutes to call mom”, “set a timer for 5 minutes”, “my reminders”"),
	}
}

func status(ctx context.Context, q store.Querier, who family.Member) (i18n.Text, error) {
	all, err := pendingOf(ctx, q, who)
	if err != nil || len(all) == 0 {
		return i18n.T("알림: 없어요", "Reminders: none"), err
	}
	return i18n.T("알림: %d개 · 다음은 %s", "Reminders: %d · next is %s").F(len(all), all[0].line()), nil
}
