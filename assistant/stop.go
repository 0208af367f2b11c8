package assistant

import (
	"context"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/store"
)

// Stop ends what the chat is in the middle of: the turn at work, and any that
// has a question open or answered. Messages waiting in line stay, since they
// were never begun. It returns how many turns it ended and how many remain.
func (a *Assistant) Stop(ctx context.Context, tx *store.Tx, chat family.Chat) (ended, left int, err error) {
	open, err := openTurnsIn(ctx, tx, chat)
	if err != nil {
		return 0, 0, err
	}
	first := true
	for _, t := range open {
		if t.State == queued && t.Quick {
			continue // It is over in a moment.
		}
		if t.State == queued && !t.Task {
			// The first in line is at work, or about to be. So may be a later
			// one, which began while the first was parked.
			begun := first || a.engine.atWork(t.ID)
			if first = false; !begun {
				left++
				continue
			}
		}
		if err := a.stopTurn(ctx, tx, t.ID); err != nil {
			return 0, 0, err
		}
		ended++
	}
	return ended, left, nil
}

func (a *Assistant) stopTurn(ctx context.Context, tx *store.Tx, id int64) error {
	t, err := loadTurn(ctx, tx, id)
	if err != nil {
		return err
	}
	for _, c := range t.pending() {
		c.Outcome, c.Result = notRun, "Not run: the person stopped this."
		if c.Started {
			c.Outcome, c.Result = interrupted, "Stopped by the person while it ran; it may have taken effect in part."
		}
		if err := a.closeQuestion(ctx, tx, c); err != nil {
			return err
		}
		if err := a.audit(tx, t, c, 0); err != nil {
			return err
		}
	}
	tx.AfterCommit(func() { a.engine.interrupt(id) })
	return t.end(tx, stopped)
}

// closeQuestion brings the question about a stopped call, if any, up to date.
func (a *Assistant) closeQuestion(ctx context.Context, tx *store.Tx, c *call) error {
	q, err := loadQuestion(ctx, tx, c.Nonce)
	if q == nil {
		return err
	}
	switch q.Verdict {
	case "":
		err = a.decide(ctx, tx, q, cancelled)
	case approved:
		err = a.showOutcome(ctx, tx, q, c.Outcome)
	}
	c.Decision = q.Verdict
	return err
}

func (a *Assistant) stopCommand(ctx context.Context, tx *store.Tx, in Input, _ string) error {
	ended, left, err := a.Stop(ctx, tx, in.Chat)
	if err != nil {
		return err
	}
	text := i18n.T("⏹ 멈췄어요.", "⏹ Stopped.")
	switch {
	case ended == 0:
		text = i18n.T("지금은 하고 있는 일이 없어요.", "I'm not working on anything right now.")
	case left > 0:
		text = i18n.T("⏹ 멈췄어요. 기다리던 메시지(%d개)에는 이어서 답할게요.",
			"⏹ Stopped. I'll go on with the messages still in line (%d).").F(left)
	}
	return a.say(ctx, tx, in.Who, in.Chat, text)
}
