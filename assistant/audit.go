package assistant

import (
	"cmp"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/store"
)

const maxTargetChars = 200

// audit records a settled call: who made it, what it touched and how it went,
// but neither its arguments nor its result.
func (a *Assistant) audit(tx *store.Tx, t *turn, c *call, took time.Duration) error {
	name, _ := unwrap(c.Call)
	if !a.toolbox.knows(name) {
		name = "(unknown)" // A made-up name could be anything the model has read.
	}
	caller := "model"
	switch {
	case t.Quick:
		caller = "quick"
	case t.Task:
		caller = "task"
	}
	a.Log.Debug("A tool was called.", "turn", t.ID, "tool", name, "decision", c.Decision, "outcome", c.Outcome, "took", took)
	return tx.Exec(`INSERT INTO audit (at, member_id, chat_id, caller, tool, target, decision, outcome, duration_ms)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		time.Now().UnixMilli(), t.Member, t.Chat.ID, caller, name, i18n.Clip(a.Secrets.Redact(c.Target), maxTargetChars),
		cmp.Or(c.Decision, "none"), c.Outcome, took.Milliseconds())
}
