package assistant

import (
	"context"
	"errors"
	"slices"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

// maxCallsPerStep is how many calls of one reply are run.
const maxCallsPerStep = 16

// job is a call on its way through the gate.
type job struct {
	*call
	plan  tool.Plan
	shown shown     // What a question about it shows.
	asked *question // The question already answered about it, if any.
	// ending is set once it is known what comes of the call.
	ending *ending
}

// ending is what came of a call.
type ending struct {
	outcome outcome
	tool.Result
}

// admit plans a call and takes it through the gate. The job comes back with an
// ending if it won't run, and otherwise with the Decision allowed, approved or mustAsk.
func (r *run) admit(ctx context.Context, c *call) (*job, error) {
	j := &job{call: c}
	if c.Nonce != "" {
		q, err := loadQuestion(ctx, r.DB, c.Nonce)
		if err != nil {
			return nil, err
		}
		j.asked, c.Decision = q, q.Verdict
	}
	switch {
	case c.Started:
		j.ending = r.interruption(j)
	case j.asked != nil && c.Decision != approved:
		j.ending = &ending{notRun, tool.Result{Text: noAnswers[c.Decision]}}
	default:
		err := r.plan(ctx, j)
		if store.Unavailable(err) || ctx.Err() != nil {
			return nil, errors.Join(err, ctx.Err())
		}
		if err != nil {
			j.ending = r.mishap(err)
		}
	}
	return j, nil
}

// noAnswers tell the model of each verdict but a yes.
var noAnswers = map[decision]string{
	denied:    "Not run: the person said no. Don't try again or another way.",
	expired:   "Not run: the person didn't answer in time. Don't try again.",
	cancelled: "Not run: the question was withdrawn.",
}

// plan fills in a job's plan and decision, or its ending if it is refused.
func (r *run) plan(ctx context.Context, j *job) error {
	current := r.turn.Steps[len(r.turn.Steps)-1]
	name, args := unwrap(j.Call)
	t, known := r.toolbox.lookup(name)
	switch {
	case !known:
		return r.toolbox.unknown(r.who.Role, name)
	case !mayUse(r.who.Role, t):
		j.refuse("Not run: this person's role doesn't allow it.")
		return nil
	case r.turn.Task && t.Schedules:
		j.refuse("Not run: a scheduled task can't schedule more. Do the task itself now.")
		return nil
	case !r.turn.Quick && slices.Index(current.Calls, j.call) >= maxCallsPerStep:
		j.refuse("Not run: too many calls at once.")
		return nil
	case r.turn.ruledOut(j.call):
		j.refuse("Not run: this same call was already refused or interrupted. Tell the person; don't try again.")
		return nil
	}

	c := r.turn.toolCall(r.who)
	var err error
	if c.Workspace, err = r.Workspace(r.turn.Chat); err != nil {
		return err
	}
	if file := r.turn.File; file != nil {
		c.File = new(*file)
		c.File.Read = func(ctx context.Context) ([]byte, error) { return r.front.Fetch(ctx, *file) }
	}
	if j.plan, err = t.Plan(ctx, c, args); err != nil {
		return err
	}
	j.Target = j.plan.Target
	j.shown = shown{Ask: j.plan.Ask, Subject: j.plan.Subject}
	if j.shown.Ask.IsZero() {
		j.shown = shown{Ask: i18n.T("이 작업을 할까요?", "Shall I do this?"), Subject: name + " " + args}
	}

	switch gate := r.Mode.decide(r.who.Role, j.plan, current.Tainted); {
	case gate == refused:
		j.refuse("Not run: this person's role doesn't allow it; only the admin may do that.")
	case j.asked == nil:
		j.Decision = gate
	case j.asked.Shown != j.shown:
		j.Decision = mustAsk // The yes was to something that is no longer so.
	}
	return nil
}

func (j *job) refuse(why string) {
	j.Decision, j.ending = refused, &ending{notRun, tool.Result{Text: why}}
}

// ruledOut reports whether the same call was made earlier in the turn, and was
// refused or cut short. A model that insists gets no second question or run.
func (t *turn) ruledOut(c *call) bool {
	want := fingerprint(c.Call)
	return slices.ContainsFunc(t.calls(), func(earlier *call) bool {
		barred := earlier.Outcome == interrupted || (earlier.Outcome == notRun && earlier.Nonce != "")
		return barred && fingerprint(earlier.Call) == want
	})
}

// interruption is the ending of a call that was running when Jipsa stopped.
func (r *run) interruption(j *job) *ending {
	notice := outbox.Message{Text: i18n.T(
		"⚠️ 작업을 하던 중에 제가 꺼져서 중단됐어요. 어디까지 됐는지 몰라 다시 실행하지는 않았어요.",
		"⚠️ This was interrupted because I shut down while it ran. I can't tell how far it got, so I haven't run it again.",
	).In(r.who.Lang), Code: i18n.Clip(visible(j.Subject), maxEchoChars)}
	return &ending{interrupted, tool.Result{
		Text:     "Interrupted by a restart; it may or may not have taken effect. The person has been told. Don't run it again.",
		Receipts: []outbox.Message{notice},
	}}
}

// mishap is the ending of a call whose tool returned an error. The model reads
// the error; in the quick lane there is no model, so the person does.
func (r *run) mishap(err error) *ending {
	e := &ending{wentWrong, tool.Result{Text: "Error: " + err.Error()}}
	if _, ok := errors.AsType[*tool.InvalidError](err); ok {
		e.outcome = invalid
	}
	if r.turn.Quick {
		e.Receipts = []outbox.Message{{Text: i18n.Explain(err).In(r.who.Lang), Passing: true}}
	}
	return e
}
