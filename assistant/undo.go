package assistant

import (
	"context"
	"strings"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/phrase"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

const undoTool = "undo"

var undoing = phrase.Of(`((아니|아냐|아니야|앗),?)?(방금|아까)?(그거|그것|거|것|한거)?(을|를)?(다시)?좀?` +
	`(되돌리기|(원래대로)?되돌려` + phrase.Please + `|원래대로((해|돌려)` + phrase.Please + `)?|(실행취소|복구)` + phrase.Do + `)|` +
	`((no|oops|wait),?)?(undo|revert)(it|that|this|the last (one|change))?`)

// undoSkill lets a person say Undo instead of pressing it.
func (a *Assistant) undoSkill() tool.Skill {
	return tool.Skill{
		Tools:    []tool.Tool{tool.New(undoTool, "Undo the change shown in the last message.", a.planUndo).Unlisted()},
		FollowUp: readUndo,
	}
}

// readUndo is sure only right after a message that has Undo. Elsewhere the words
// may be about a text or a file, which is the model's business.
func readUndo(ctx context.Context, q store.Querier, c tool.Call, about, text string) (tool.Reading, error) {
	if m := phrase.Prepare(text); !undoing.Is(m.Text) {
		return tool.Reading{}, nil
	}
	last, err := outbox.Last(ctx, q, c.Chat)
	if last.Undo == "" || last.About != about {
		return tool.Reading{}, err
	}
	return tool.Read(undoTool, undoTool, struct{}{}), err
}

func (a *Assistant) planUndo(_ context.Context, c tool.Call, _ struct{}) (tool.Plan, error) {
	return tool.Plan{
		Guarded: true,
		Store:   func(ctx context.Context, tx *store.Tx) (tool.Result, error) { return a.undo(ctx, tx, c) },
	}, nil
}

// undo presses the last message's Undo, and sends what would have replaced that message.
func (a *Assistant) undo(ctx context.Context, tx *store.Tx, c tool.Call) (tool.Result, error) {
	last, err := outbox.Last(ctx, tx, c.Chat)
	if err != nil {
		return tool.Result{}, err
	}
	var reaction tool.Reaction
	if kind, payload, ok := strings.Cut(last.Undo, ":"); ok {
		if reaction, err = a.buttons[kind](ctx, tx, tool.Press{Who: c.Who, Chat: c.Chat, Payload: payload, At: c.Now}); err != nil {
			return tool.Result{}, err
		}
	}
	if reaction.Edit == nil {
		return tool.Result{}, tool.Refuse(i18n.T(
			"바로 앞 메시지에는 되돌릴 것이 없어요. 그 전에 바꾼 것은 그 메시지의 [되돌리기]를 눌러 주세요.",
			"The last message has nothing to undo. For an earlier change, press Undo under its message."))
	}
	return tool.Result{Text: "Undone. The user was shown what changed.", Receipts: []outbox.Message{*reaction.Edit}, Saved: true}, nil
}
