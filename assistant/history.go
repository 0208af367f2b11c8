package assistant

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/llm"
	"jipsa/internal/store"
)

const (
	// maxHistoryTurns bounds the history however large the window is.
	maxHistoryTurns = 120
	// keepPercent is how full trimming leaves the history. Each trim changes the
	// prompt's prefix and so costs the server a full read; this makes them rare.
	keepPercent = 60
	// maxAnswerRoom is the most tokens that are kept free for the answer.
	maxAnswerRoom = 2048
	// messageOverhead is the tokens that a chat template adds to each message.
	messageOverhead = 8
	// minResultChars is the least that a result is shortened to.
	minResultChars = 200
)

// askModel asks for the turn's next step, with as much history as the window
// takes. It also reports whether the model had outside text before it.
func (r *run) askModel(ctx context.Context) (reply llm.Reply, tainted bool, err error) {
	info, err := r.brain.info(ctx)
	if err != nil {
		return reply, false, err
	}
	history, err := loadHistory(ctx, r.DB, r.turn.Chat)
	if err != nil {
		return reply, false, err
	}
	request := llm.Request{
		System: systemPrompt(r.who.Role), Tools: r.toolbox.listed(r.who.Role),
		Known: r.toolbox.knows, OnText: r.activity.Text,
	}
	room := info.Window - min(info.Window/4, maxAnswerRoom) - fixedTokens(request)
	current := shortened(r.turn.messages(), room)
	room -= tokens(current)
	if room < 0 && info.Ollama {
		return reply, false, llm.ErrTooLong // Other servers say so; Ollama would cut the text in silence.
	}

	kept := fitting(history, room)
	for {
		request.Messages = append(flatten(kept), current...)
		reply, err = r.brain.complete(ctx, r.worker, info, request)
		if !errors.Is(err, llm.ErrTooLong) || len(kept) == 0 {
			break
		}
		kept = kept[(len(kept)+1)/2:] // The server's window is smaller than it let on.
	}
	if dropped := len(history) - len(kept); dropped > 0 && err == nil {
		err = r.DB.Insist(ctx, r.Log, func(tx *store.Tx) error { return forgetUpTo(tx, history[dropped-1]) })
	}
	return reply, r.turn.holdsOutsideText() || slices.ContainsFunc(kept, (*turn).holdsOutsideText), err
}

// loadHistory returns a chat's ended turns, oldest first, and one more than
// maxHistoryTurns if there are that many.
func loadHistory(ctx context.Context, q store.Querier, chat family.Chat) ([]*turn, error) {
	turns, err := store.All(ctx, q, (*turn).fields, `SELECT `+turnColumns+` FROM turns
		WHERE chat_id = ? AND thread = ? AND NOT forgotten AND place IS NOT NULL ORDER BY place DESC LIMIT ?`,
		chat.ID, chat.Thread, maxHistoryTurns+1)
	history := make([]*turn, len(turns))
	for i := range turns {
		history[len(turns)-1-i] = &turns[i]
	}
	return history, err
}

// forgetUpTo takes t, and all before it, out of its chat's history.
func forgetUpTo(tx *store.Tx, t *turn) error {
	return tx.Exec(`UPDATE turns SET forgotten = 1 WHERE chat_id = ? AND thread = ? AND NOT forgotten
		AND place <= (SELECT place FROM turns WHERE id = ? AND NOT forgotten)`, t.Chat.ID, t.Chat.Thread, t.ID)
}

// forgetAll empties a chat's history. Turns still open won't enter it either.
func forgetAll(tx *store.Tx, chat family.Chat) error {
	return tx.Exec(`UPDATE turns SET forgotten = 1 WHERE chat_id = ? AND thread = ? AND NOT forgotten`, chat.ID, chat.Thread)
}

// fitting returns the whole history if it fits in room, and otherwise its
// newest turns, with room to spare. Only whole turns go, so a call is never
// parted from its result.
func fitting(history []*turn, room int) []*turn {
	costs := make([]int, len(history))
	total := 0
	for i, t := range history {
		costs[i] = tokens(t.messages())
		total += costs[i]
	}
	if total <= room && len(history) <= maxHistoryTurns {
		return history
	}
	for i := range history {
		left := len(history) - i
		roomy := total <= room*keepPercent/100 && left <= maxHistoryTurns*keepPercent/100
		if roomy || (left == 1 && total <= room) {
			return history[i:]
		}
		total -= costs[i]
	}
	return nil
}

// shortened cuts down the results among messages, oldest first, until they all
// fit in room or nothing more can be cut.
func shortened(messages []llm.Message, room int) []llm.Message {
	excess := tokens(messages) - room
	for i := range messages {
		m := &messages[i]
		for chars := len([]rune(m.Content)); m.Role == llm.RoleTool && excess > 0 && chars > minResultChars; {
			chars = max(chars/2, minResultChars)
			before := llm.Tokens(m.Content)
			m.Content = i18n.Clip(m.Content, chars)
			excess -= before - llm.Tokens(m.Content)
		}
	}
	return messages
}

// messages returns the turn as the model sees it. Every call must be settled.
func (t *turn) messages() []llm.Message {
	messages := []llm.Message{{Role: llm.RoleUser, Content: t.Prompt}}
	for _, s := range t.Steps {
		asked := llm.Message{Role: llm.RoleAssistant, Content: s.Text}
		var results []llm.Message
		for _, c := range s.Calls {
			asked.Calls = append(asked.Calls, c.Call)
			results = append(results, llm.Message{Role: llm.RoleTool, CallID: c.ID, Name: c.Name, Content: c.Result})
		}
		messages = append(append(messages, asked), results...)
	}
	// Some chat templates insist on an answer before the next question.
	switch t.State {
	case done:
		return append(messages, llm.Message{Role: llm.RoleAssistant, Content: cmp.Or(t.Answer, "OK.")})
	case failed, stopped:
		return append(messages, llm.Message{Role: llm.RoleAssistant, Content: "I stopped here."})
	}
	return messages
}

func (t *turn) holdsOutsideText() bool {
	return t.Outside || slices.ContainsFunc(t.calls(), func(c *call) bool { return c.Outside })
}

func flatten(history []*turn) []llm.Message {
	var messages []llm.Message
	for _, t := range history {
		messages = append(messages, t.messages()...)
	}
	return messages
}

func tokens(messages []llm.Message) int {
	n := 0
	for _, m := range messages {
		n += messageOverhead + llm.Tokens(m.Content)
		for _, c := range m.Calls {
			n += 2*messageOverhead + llm.Tokens(c.Args)
		}
	}
	return n
}

// fixedTokens is the cost of the system text and the tools, with what a chat
// template wraps around them.
func fixedTokens(request llm.Request) int {
	n := 16*messageOverhead + llm.Tokens(request.System)
	for _, t := range request.Tools {
		n += 2*messageOverhead + llm.Tokens(t.Description) + llm.Tokens(string(t.Schema))
	}
	return n
}
