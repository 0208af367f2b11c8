package assistant

import (
	"context"
	"crypto/rand"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

// maxQuestions is how many questions one person may have waiting.
const maxQuestions = 10

// question is a request for a person's yes. Its nonce is random, is bound to one
// call, chat and person, and takes only the first verdict.
type question struct {
	Nonce     string
	Turn      int64
	Member    int64
	Chat      family.Chat
	Message   outbox.Ref
	Shown     shown
	Timeout   time.Duration
	Verdict   decision // Empty while it waits.
	DecidedAt time.Time
}

// shown is what a yes is given to.
type shown struct {
	Ask     i18n.Text `json:"ask"`
	Subject string    `json:"subject"`
}

func findQuestions(ctx context.Context, q store.Querier, where string, args ...any) ([]question, error) {
	return store.All(ctx, q, func(q *question) []any {
		return []any{
			&q.Nonce, &q.Turn, &q.Member, &q.Chat.ID, &q.Chat.Thread, &q.Message.ID,
			store.JSON(&q.Shown), &q.Timeout, &q.Verdict, store.Time(&q.DecidedAt),
		}
	}, `SELECT nonce, turn_id, member_id, chat_id, thread, outbox_id, shown, timeout_ms * 1000000, coalesce(verdict, ''), decided_at
		FROM approvals WHERE `+where, args...)
}

// loadQuestion returns nil if there is no such question.
func loadQuestion(ctx context.Context, q store.Querier, nonce string) (*question, error) {
	found, err := findQuestions(ctx, q, `nonce = ?`, nonce)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// ask parks the turn on a question about j. If none can be asked, the answer is no.
func (r *run) ask(ctx context.Context, j *job) error {
	where, reachable := r.front.AskIn(r.who, r.turn.Chat)
	waiting, err := findQuestions(ctx, r.DB, `member_id = ? AND verdict IS NULL`, r.who.ID)
	switch {
	case err != nil:
		return err
	case !reachable:
		return r.cannotAsk(ctx, j, i18n.T(
			"🚫 승인이 필요한 작업인데 여쭤볼 곳이 없어서 하지 않았어요. 터미널에서 직접 입력하거나 봇을 켜 두세요.",
			"🚫 This needs your approval and I have nowhere to ask, so I didn't do it. Type in a terminal, or keep the bot running."))
	case len(waiting) >= maxQuestions:
		return r.cannotAsk(ctx, j, i18n.T(
			"🚫 답을 기다리는 질문이 벌써 %d개라 이 작업은 하지 않았어요. 먼저 답해 주시거나 /stop 으로 정리해 주세요.",
			"🚫 %d questions are already waiting for you, so I didn't do this. Answer them first, or clear them with /stop.").F(len(waiting)))
	}

	q := question{Nonce: rand.Text(), Shown: j.shown, Timeout: r.ApproveTimeout}
	if r.turn.Task {
		q.Timeout = max(q.Timeout, taskApproveTimeout)
	}
	message := q.message(r.who.Lang, where != r.turn.Chat)
	r.quiet()
	j.Nonce, r.turn.State = q.Nonce, parked
	return r.commit(ctx, func(tx *store.Tx) error {
		if j.asked != nil {
			if err := r.showOutcome(ctx, tx, j.asked, notRun); err != nil {
				return err
			}
		}
		sent, err := r.Outbox.AddOne(ctx, tx, where, message)
		if err != nil {
			return err
		}
		return tx.Exec(`INSERT INTO approvals (nonce, turn_id, member_id, chat_id, thread, outbox_id, shown, timeout_ms)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
			q.Nonce, r.turn.ID, r.who.ID, where.ID, where.Thread, sent.ID, store.JSON(q.Shown), q.Timeout.Milliseconds())
	})
}

func (r *run) cannotAsk(ctx context.Context, j *job, why i18n.Text) error {
	j.refuse("Not run: it needs the person's approval, and they can't be asked now. They have been told. Don't try again.")
	j.ending.Receipts = []outbox.Message{{Text: why.In(r.who.Lang), Code: i18n.Clip(visible(j.shown.Subject), maxEchoChars)}}
	return r.commit(ctx, func(tx *store.Tx) error { return r.settle(ctx, tx, j, 0) })
}

// verdictButton handles a tap on Approve or Deny.
func (a *Assistant) verdictButton(verdict decision) tool.ButtonHandler {
	return func(ctx context.Context, tx *store.Tx, p tool.Press) (tool.Reaction, error) {
		q, err := loadQuestion(ctx, tx, p.Payload)
		if q == nil {
			return tool.Reaction{Toast: staleButton}, err
		}
		if q.Member != p.Who.ID || q.Chat.ID != p.Chat.ID {
			return tool.Reaction{Toast: i18n.T("요청한 분만 답할 수 있어요.", "Only the person who asked can answer this.")}, nil
		}
		tooLate := tool.Reaction{Toast: i18n.T("시간이 지나서 실행하지 않았어요.", "Time ran out, so I didn't run it.")}
		if q.Verdict == expired {
			return tooLate, nil
		}
		if q.Verdict != "" {
			return tool.Reaction{Toast: i18n.T("이미 끝난 질문이에요.", "This question is already settled.")}, nil
		}
		late, err := q.overdue(ctx, tx, p.At)
		if err != nil {
			return tool.Reaction{}, err
		}
		if late {
			return tooLate, a.decide(ctx, tx, q, expired)
		}
		return tool.Reaction{}, a.decide(ctx, tx, q, verdict)
	}
}

// overdue reports whether the question can no longer be answered at a time. Its
// clock starts when it is delivered, and one that can't be delivered is a no.
func (q *question) overdue(ctx context.Context, db store.Querier, at time.Time) (bool, error) {
	fate, err := outbox.FateOf(ctx, db, q.Message.ID)
	if err != nil {
		return false, err
	}
	return fate.Dropped || (!fate.SettledAt.IsZero() && !at.Before(fate.SettledAt.Add(q.Timeout))), nil
}

// decide records the first verdict on a question, shows it, and wakes the turn.
func (a *Assistant) decide(ctx context.Context, tx *store.Tx, q *question, verdict decision) error {
	q.Verdict, q.DecidedAt = verdict, time.Now()
	first, err := tx.Changed(`UPDATE approvals SET verdict = ?, decided_at = ? WHERE nonce = ? AND verdict IS NULL`,
		verdict, q.DecidedAt.UnixMilli(), q.Nonce)
	if !first || err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE turns SET state = ? WHERE id = ? AND state = ?`, acting, q.Turn, parked); err != nil {
		return err
	}
	tx.AfterCommit(a.engine.changed.Raise)
	return a.showOutcome(ctx, tx, q, "")
}

// expireQuestions takes silence for a no, whichever process asked.
func (a *Assistant) expireQuestions(ctx context.Context) error {
	waiting, err := findQuestions(ctx, a.DB, `verdict IS NULL`)
	if err != nil {
		return err
	}
	for _, q := range waiting {
		late, err := q.overdue(ctx, a.DB, time.Now())
		if late {
			err = a.DB.Tx(ctx, func(tx *store.Tx) error { return a.decide(ctx, tx, &q, expired) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}
