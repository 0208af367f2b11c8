package schedule

import (
	"context"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

// How many reminders a list holds. The model's window is small.
const (
	maxShown       = 50
	maxToldToModel = 20
)

type listArgs struct{}

func listRequest() tool.Request { return tool.Request{Tool: listTool, Args: listArgs{}} }

// planList writes, because the numbers that it shows are kept for a later removal.
func (s *Schedule) planList(_ context.Context, c tool.Call, _ listArgs) (tool.Plan, error) {
	return tool.Plan{Store: func(ctx context.Context, tx *store.Tx) (tool.Result, error) {
		all, err := renumber(ctx, tx, c.Who)
		if err != nil {
			return tool.Result{}, err
		}
		if len(all) == 0 {
			none := i18n.T("맞춰 둔 알림이 없어요. “내일 9시 미팅 알려줘”처럼 말씀해 보세요.",
				"You have no reminders. Try “remind me tomorrow at 9 to call mom”.")
			return tool.Result{Text: "There are no reminders.", Receipts: []outbox.Message{message(c.Who, none)}}, nil
		}
		heading := i18n.T("🔔 알림 %d개", "🔔 Your reminders (%d)").F(len(all))
		return tool.Result{
			Text:     "The user has been shown this list:\n" + numbered(all, maxToldToModel).En,
			Receipts: []outbox.Message{message(c.Who, i18n.Join("\n", heading, numbered(all, maxShown)))},
		}, nil
	}}, nil
}

// numbered writes up to limit reminders, one on each line.
func numbered(all []reminder, limit int) i18n.Text {
	var lines []i18n.Text
	for _, r := range all[:min(limit, len(all))] {
		lines = append(lines, i18n.Same("%d. %s").F(r.number, r.line()))
	}
	if len(all) > limit {
		lines = append(lines, i18n.T("그 뒤로 %d개가 더 있어요.", "And %d more after these.").F(len(all)-limit))
	}
	return i18n.Join("\n", lines...)
}
