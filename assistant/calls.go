package assistant

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

const (
	// maxParallelCalls is how many of a step's reads run at once.
	maxParallelCalls = 4
	// maxResultChars is the most of a result that is kept for the model.
	maxResultChars = 16_000
)

// runCalls settles the step's calls in order, those that only read side by
// side. It returns early if the turn parks on a question.
func (r *run) runCalls(ctx context.Context) error {
	var reads []*job
	for _, c := range r.turn.pending() {
		j, err := r.admit(ctx, c)
		if err != nil {
			return err
		}
		if j.ending == nil && j.Decision != mustAsk && (j.plan.Read != nil || j.plan.ReadOnly) {
			reads = append(reads, j)
			continue
		}
		if err := r.perform(ctx, reads...); err != nil {
			return err
		}
		reads = nil

		switch {
		case j.ending != nil:
			err = r.commit(ctx, func(tx *store.Tx) error { return r.settle(ctx, tx, j, 0) })
		case j.Decision == mustAsk:
			err = r.ask(ctx, j)
		case j.plan.Store != nil:
			err = r.performStore(ctx, j)
		default:
			err = r.perform(ctx, j)
		}
		if err != nil || r.turn.State == parked {
			return err
		}
	}
	return r.perform(ctx, reads...)
}

// perform runs Read and Act jobs side by side, and then stores their results.
func (r *run) perform(ctx context.Context, jobs ...*job) error {
	if len(jobs) == 0 {
		return nil
	}
	if err := r.markStarted(ctx, jobs); err != nil {
		return err
	}
	took := make([]time.Duration, len(jobs))
	var group errgroup.Group
	group.SetLimit(maxParallelCalls)
	for i, j := range jobs {
		r.show(j)
		do := j.plan.Read
		if do == nil {
			do = j.plan.Act
		}
		group.Go(func() error {
			return recovering(func() error {
				began := time.Now()
				result, err := do(ctx)
				j.ending, took[i] = r.endingOf(result, err), time.Since(began)
				if j.ending.outcome != succeeded {
					return ctx.Err() // If we cut it short, that is not the tool's result.
				}
				return nil
			})
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return r.commit(ctx, func(tx *store.Tx) error {
		for i, j := range jobs {
			if err := r.settle(ctx, tx, j, took[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// markStarted commits that outside effects are about to begin, so that they are
// never begun twice.
func (r *run) markStarted(ctx context.Context, jobs []*job) error {
	acts := false
	for _, j := range jobs {
		if j.plan.Act != nil {
			acts, j.Started, j.Subject = true, true, i18n.Clip(j.plan.Subject, maxEchoChars)
		}
	}
	if !acts || ctx.Err() != nil {
		return ctx.Err()
	}
	return r.commit(ctx, nil)
}

// performStore runs a job's change in the transaction that stores its result.
func (r *run) performStore(ctx context.Context, j *job) error {
	r.show(j)
	var toolErr error
	err := r.commit(ctx, func(tx *store.Tx) error {
		began := time.Now()
		var result tool.Result
		if result, toolErr = j.plan.Store(ctx, tx); toolErr != nil {
			return toolErr
		}
		j.ending = r.endingOf(result, nil)
		return r.settle(ctx, tx, j, time.Since(began))
	})
	if toolErr == nil || !errors.Is(err, toolErr) || store.Unavailable(toolErr) {
		return err
	}
	j.ending = r.mishap(toolErr) // Its writes were rolled back.
	return r.commit(ctx, func(tx *store.Tx) error { return r.settle(ctx, tx, j, 0) })
}

func (r *run) show(j *job) {
	if !j.plan.Doing.IsZero() {
		r.activity.Step(j.plan.Doing.In(r.who.Lang), visible(j.plan.Subject))
	}
}

func (r *run) endingOf(result tool.Result, err error) *ending {
	switch {
	case err != nil:
		return r.mishap(err)
	case result.Failed:
		return &ending{wentWrong, result}
	}
	return &ending{succeeded, result}
}

// settle records a job's ending: in the turn, which the caller then saves, in
// the audit log, on its question, and as receipts.
func (r *run) settle(ctx context.Context, tx *store.Tx, j *job, took time.Duration) error {
	j.Outcome, j.Outside, j.Subject = j.ending.outcome, j.ending.Outside, ""
	j.Result = i18n.Clip(r.Secrets.Redact(j.ending.Text), maxResultChars)

	receipts := j.ending.Receipts
	if r.turn.Quick && len(receipts) == 0 && j.asked == nil {
		receipts = []outbox.Message{{Text: j.Result}}
	}
	j.Saved = j.Outcome == succeeded && (j.ending.Saved || j.plan.Act != nil && !j.plan.ReadOnly)
	j.Shown = len(receipts) > 0 || (j.asked != nil && j.Outcome == notRun)
	if j.asked != nil && j.asked.Verdict == approved {
		if err := r.showOutcome(ctx, tx, j.asked, j.Outcome); err != nil {
			return err
		}
	}
	for _, receipt := range receipts {
		j.About = receipt.About
		if err := r.Outbox.Add(ctx, tx, r.turn.Chat, r.redacted(receipt)); err != nil {
			return err
		}
	}
	return r.audit(tx, r.turn, j.call, took)
}

func (r *run) redacted(m outbox.Message) outbox.Message {
	m.Text, m.Code, m.Footer = r.Secrets.Redact(m.Text), r.Secrets.Redact(m.Code), r.Secrets.Redact(m.Footer)
	if m.File != nil {
		m.File = &outbox.File{Name: m.File.Name, Data: []byte(r.Secrets.Redact(string(m.File.Data)))}
	}
	return m
}
