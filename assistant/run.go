package assistant

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/llm"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
)

// run is one worker's spell of work on a turn.
type run struct {
	*Assistant
	turn     *turn
	who      family.Member
	front    FrontEnd
	worker   *worker
	activity Activity
	// quiet ends the activity. It comes before the commit that ends the spell,
	// so that no draft trails the last message.
	quiet func()
}

// work takes a turn from its last stored step until it ends, parks on a
// question, or must rejoin its chat's queue.
func (a *Assistant) work(ctx context.Context, front FrontEnd, w *worker, turnID int64) error {
	t, err := loadTurn(ctx, a.DB, turnID)
	if err != nil || (t.State != queued && t.State != acting) {
		return err
	}
	who, err := a.Family.ByID(ctx, a.DB, t.Member)
	if err != nil {
		return err
	}
	activity := front.Begin(t.Chat)
	r := &run{Assistant: a, turn: t, who: who, front: front, worker: w, activity: activity, quiet: sync.OnceFunc(activity.End)}
	defer r.quiet()

	if t.Unread != "" {
		if err := r.readAgain(ctx); err != nil || !t.Quick {
			return err
		}
	}
	for t.State == queued || t.State == acting {
		switch setback, stuck := a.Limits.reached(t); {
		case len(t.pending()) > 0:
			err = r.runCalls(ctx)
		case t.Quick:
			// The model sees this in the history, and may copy it: so no receipt.
			err = r.end(ctx, done, i18n.T("네, 처리했어요.", "Done.").In(who.Lang))
		case t.State == acting:
			return r.rejoin(ctx)
		case stuck:
			err = r.giveUp(ctx, setback)
		default:
			err = r.think(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// commit stores the turn together with whatever write adds.
func (r *run) commit(ctx context.Context, write func(*store.Tx) error) error {
	return r.DB.Insist(ctx, r.Log, func(tx *store.Tx) error {
		if write != nil {
			if err := write(tx); err != nil {
				return err
			}
		}
		return r.turn.save(tx)
	})
}

func (r *run) rejoin(ctx context.Context) error {
	r.quiet()
	r.turn.State = queued
	return r.commit(ctx, nil)
}

// end closes the turn with its answer for the history and its last messages.
func (r *run) end(ctx context.Context, as state, answer string, messages ...outbox.Message) error {
	r.quiet()
	r.turn.Answer = answer
	return r.DB.Insist(ctx, r.Log, func(tx *store.Tx) error {
		if err := r.turn.end(tx, as); err != nil {
			return err
		}
		tx.AfterCommit(r.Outbox.Added.Raise) // A terminal waits for the end even if nothing is said.
		return r.Outbox.Add(ctx, tx, r.turn.Chat, messages...)
	})
}

// think asks the model for the next step, and stores that or the answer.
func (r *run) think(ctx context.Context) error {
	reply, tainted, err := r.askModel(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil && !errors.Is(err, llm.ErrEmpty) {
		setback, isModel := r.modelSetback(err)
		if !isModel {
			return err
		}
		r.Log.Warn("The model gave no answer.", "turn", r.turn.ID, "error", err)
		return r.giveUp(ctx, setback)
	}

	text, calls := r.sortReply(reply)
	switch {
	case len(calls) > 0:
		r.turn.Steps = append(r.turn.Steps, &step{Text: text, Calls: calls, Tainted: tainted})
		return r.commit(ctx, nil)
	case text != "":
		return r.answer(ctx, text, reply.Truncated)
	case r.turn.spokeForItself():
		return r.end(ctx, done, "")
	default:
		return r.giveUp(ctx, emptyAnswer)
	}
}

// answer ends the turn with the model's words, and what code must add to them.
func (r *run) answer(ctx context.Context, text string, truncated bool) error {
	message := outbox.Message{Text: text, Markdown: true}
	for _, c := range r.turn.calls() {
		message.About = cmp.Or(c.About, message.About) // "그거" after the answer still means the receipt's subject.
	}
	var notes []i18n.Text
	if truncated {
		notes = append(notes, i18n.T("✂️ 답이 길어서 여기서 끊겼어요. “계속”이라고 하시면 이어 갈게요.",
			"✂️ The answer hit its length limit here. Say “go on” for the rest."))
	}
	if !r.turn.saved() && claimsToHaveSaved(text) {
		notes = append(notes, nothingSaved)
		text += "\n(No tool did this, so nothing was saved.)"
	}
	message.Footer = i18n.Join("\n", notes...).In(r.who.Lang)
	return r.end(ctx, done, text, r.withGuess(message))
}

// spokeForItself reports whether the person got a message about each call of
// the last step, so that the model may have nothing to add.
func (t *turn) spokeForItself() bool {
	return len(t.Steps) > 0 && !slices.ContainsFunc(t.Steps[len(t.Steps)-1].Calls, func(c *call) bool { return !c.Shown })
}

// sortReply returns a reply's words and its calls, each call once. A done call
// gives the words, but beside other calls it speaks before their results and is dropped.
func (r *run) sortReply(reply llm.Reply) (text string, calls []*call) {
	text, answer := reply.Text, ""
	seen := map[string]bool{}
	for _, c := range reply.Calls {
		c.Args = r.Secrets.Redact(c.Args)
		if said, ok := doneAnswer(c); ok {
			answer = said
		} else if key := fingerprint(c); !seen[key] {
			seen[key] = true
			calls = append(calls, &call{Call: c})
		}
	}
	if len(calls) == 0 && strings.TrimSpace(answer) != "" {
		text = answer
	}
	return r.Secrets.Redact(strings.TrimSpace(text)), calls
}

// doneTool is the name by which some models hand over their answer. It is in
// no tool list, since plain text does the same.
const doneTool = "done"

func doneAnswer(c llm.Call) (string, bool) {
	if c.Name != doneTool {
		return "", false
	}
	var args struct{ Answer string }
	err := json.Unmarshal([]byte(c.Args), &args)
	return args.Answer, err == nil || strings.TrimSpace(c.Args) == ""
}
