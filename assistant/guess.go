package assistant

import (
	"context"
	"slices"
	"strconv"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

// guessButton is the kind of the button that takes up the quick lane's near miss.
const guessButton = "guess"

const maxGuessChars = 60

// guess is what the quick lane would have done, had it been sure.
type guess struct {
	Label i18n.Text `json:"label"`
	Calls []*call   `json:"calls"`
}

// withGuess puts the turn's guess under its last message, unless the model has
// acted on the request itself.
func (r *run) withGuess(m outbox.Message) outbox.Message {
	if g := r.turn.Guess; g != nil && !slices.ContainsFunc(r.turn.calls(), func(c *call) bool { return c.Shown || c.Saved }) {
		offer := button(i18n.Same(i18n.Clip(g.Label.In(r.who.Lang), maxGuessChars)), r.who.Lang, guessButton, strconv.FormatInt(r.turn.ID, 10))
		m.Buttons = slices.Concat(outbox.Row(offer), m.Buttons)
	}
	return m
}

// pressGuess makes the guessed calls, once, as if the quick lane had been sure.
// The message can then no longer be retried, which would do the thing twice.
func (a *Assistant) pressGuess(ctx context.Context, tx *store.Tx, p tool.Press) (tool.Reaction, error) {
	t, ok, err := store.One(ctx, tx, (*turn).fields, `SELECT `+turnColumns+` FROM turns
		WHERE id = ? AND member_id = ? AND chat_id = ? AND ended_at IS NOT NULL`, p.Payload, p.Who.ID, p.Chat.ID)
	if !ok || t.Guess == nil || t.saved() {
		return tool.Reaction{Toast: staleButton}, err
	}
	err = tx.Exec(`UPDATE turns SET state = iif(state = ?, ?, state), work = json_remove(work, '$.guess') WHERE id = ?`, failed, stopped, t.ID)
	if err != nil {
		return tool.Reaction{}, err
	}
	t.State, t.Quick, t.work = queued, true, work{Origin: t.Origin, Steps: []*step{{Calls: t.Guess.Calls}}}
	return tool.Reaction{}, a.queue(tx, &t)
}
