package assistant

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/llm"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

// retryButton is the kind of the button that queues a failed turn again.
const retryButton = "retry"

// setback is why a turn ends without an answer.
type setback struct {
	text     i18n.Text
	retry    i18n.Text // The label of its button; none if trying again is no use.
	noModel  bool      // Offer what works without the model.
	showLast bool      // Show the last result, so that the work so far is of some use.
}

var (
	tryAgain = i18n.T("다시 시도", "Retry")
	goOn     = i18n.T("계속하기", "Continue")

	emptyAnswer = setback{retry: tryAgain, text: i18n.T("AI가 아무 답도 하지 않았어요.", "The AI gave an empty answer.")}
)

// modelSetback explains an error of the model's, and reports whether it was one.
func (r *run) modelSetback(err error) (setback, bool) {
	var text, fix i18n.Text
	switch {
	case errors.Is(err, llm.ErrCutOff):
		return setback{retry: tryAgain, text: i18n.T("AI의 답이 도중에 끊겼어요.", "The AI's answer was cut off before it finished.")}, true
	case errors.Is(err, llm.ErrTooLong):
		return setback{text: i18n.T("내용이 너무 길어서 AI가 한 번에 읽을 수 없어요. 나눠서 보내 주세요.",
			"That is more than the AI can read at once. Please send it in smaller parts.")}, true
	case errors.Is(err, llm.ErrDown):
		text = i18n.T("지금은 AI가 연결되지 않아 답하기 어려워요.", "I can't reach the AI right now, so I can't answer that.")
		fix = i18n.T("서버에서 jipsa doctor를 실행하면 고치는 방법이 나와요.", "Run jipsa doctor on the server to see how to fix it.")
	case errors.Is(err, llm.ErrNoModel):
		text = i18n.T("쓸 수 있는 AI 모델이 없어서 답하기 어려워요.", "There is no AI model to use, so I can't answer that.")
		fix = i18n.T("서버에서 jipsa setup을 실행하면 모델을 받을 수 있어요.", "Run jipsa setup on the server to get one.")
	case errors.Is(err, llm.ErrAuth):
		text = i18n.T("AI 서버가 접속을 받아 주지 않아 답하기 어려워요.", "The AI server won't let me in, so I can't answer that.")
		fix = i18n.T("서버의 JIPSA_API_KEY 설정을 확인해 주세요.", "Please check the JIPSA_API_KEY setting on the server.")
	case errors.Is(err, llm.ErrRefused):
		text = i18n.T("AI 서버가 요청을 거절해서 답하지 못했어요.", "The AI server refused the request, so I couldn't answer.")
		fix = i18n.Same(i18n.Clip(r.Secrets.Redact(err.Error()), maxEchoChars))
	default:
		return setback{}, false
	}
	if r.who.Role == family.Admin {
		text = i18n.Join(" ", text, fix)
	}
	return setback{text: i18n.Join("\n", text, r.stillWorks()), retry: tryAgain, noModel: true}, true
}

// stillWorks names what needs no model.
func (a *Assistant) stillWorks() i18n.Text {
	var topics []i18n.Text
	for _, skill := range a.Skills {
		topics = append(topics, skill.Topics...)
	}
	if len(topics) == 0 {
		return i18n.Text{}
	}
	list := i18n.List(topics...)
	list.Ko = i18n.Particle(list.Ko, "은", "는")
	return i18n.T("%s 그대로 쓸 수 있어요.", "You can still use %s.").F(list)
}

// giveUp ends the turn with an honest word about why.
func (r *run) giveUp(ctx context.Context, s setback) error {
	lang := r.who.Lang
	message := outbox.Message{Text: s.text.In(lang), Passing: true}
	if last := r.turn.lastFinding(); s.showLast && last != "" {
		message.Text += "\n" + i18n.T("마지막으로 확인한 내용이에요.", "The last thing I found:").In(lang)
		message.Code = i18n.Clip(last, maxEchoChars)
	}
	if !s.retry.IsZero() {
		message.Buttons = outbox.Row(button(s.retry, lang, retryButton, strconv.FormatInt(r.turn.ID, 10)))
	}
	if s.noModel {
		message.Buttons[0] = append(message.Buttons[0], r.shortcuts(lang)...)
	}
	return r.end(ctx, failed, "", r.withGuess(message))
}

// lastFinding returns the newest result that the person hasn't seen and could use.
func (t *turn) lastFinding() string {
	for _, c := range slices.Backward(t.calls()) {
		ran := c.Outcome == succeeded || c.Outcome == wentWrong
		if name, _ := unwrap(c.Call); ran && !c.Shown && name != findTool {
			return c.Result
		}
	}
	return ""
}

// pressRetry queues a failed turn again. It goes on from its last step, so
// nothing that it did is done twice.
func (a *Assistant) pressRetry(_ context.Context, tx *store.Tx, p tool.Press) (tool.Reaction, error) {
	again, err := tx.Changed(`UPDATE turns SET state = ?, ended_at = NULL, place = NULL, forgotten = 0,
		work = json_set(work, '$.resumed', coalesce(json_array_length(work, '$.steps'), 0))
		WHERE id = ? AND member_id = ? AND chat_id = ? AND state = ? AND panics < ?`,
		queued, p.Payload, p.Who.ID, p.Chat.ID, failed, maxPanics)
	if !again {
		return tool.Reaction{Toast: staleButton}, err
	}
	tx.AfterCommit(a.engine.changed.Raise)
	return tool.Reaction{Edit: &outbox.Message{Text: i18n.T("🔄 이어서 해 볼게요.", "🔄 Picking it up again.").In(p.Who.Lang)}}, nil
}
