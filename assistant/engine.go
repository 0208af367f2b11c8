package assistant

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
)

const (
	// tellWaitAfter is how long someone waits for their go before being told so.
	tellWaitAfter = 3 * time.Second
	// maxPanics is how often a turn may break before it is set aside.
	maxPanics = 3
)

// engine is the in-memory side of the queue: which turns are at work.
type engine struct {
	changed store.Signal
	waits   map[family.Chat]*wait // Run's own.

	mu      sync.Mutex
	workers map[int64]*worker // By turn.
}

// worker is the goroutine that works on a turn.
type worker struct {
	lane    lane
	cancel  context.CancelFunc
	waiting atomic.Bool // For the model, which is busy with others.
}

// lane is an ordered queue. Each chat has one for the model's turns, one for
// quick turns so that they overtake those, and one for scheduled tasks.
type lane struct {
	chat        family.Chat
	quick, task bool
}

// wait is an unbroken time for which a chat has had a message waiting.
type wait struct {
	since time.Time
	told  bool
}

func newEngine() engine {
	return engine{changed: store.NewSignal(), waits: map[family.Chat]*wait{}, workers: map[int64]*worker{}}
}

func (e *engine) atWork(turnID int64) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.workers[turnID] != nil
}

// interrupt cancels the work on a turn, if this process is doing any.
func (e *engine) interrupt(turnID int64) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if w := e.workers[turnID]; w != nil {
		w.cancel()
	}
}

// Run works on the turns of front's chats until ctx ends, and returns once all
// of that work has stopped. Unfinished turns go on at the next Run.
func (a *Assistant) Run(ctx context.Context, front FrontEnd) {
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { a.brain.watch(ctx, a.Log) })

	for pause := time.Duration(0); a.engine.changed.Wait(ctx, pause); pause = store.Recheck {
		open, waiting, err := a.dispatch(ctx, front, &running)
		if slices.ContainsFunc(open, func(t openTurn) bool { return t.State == parked }) {
			err = errors.Join(err, a.expireQuestions(ctx))
		}
		if err = errors.Join(err, a.tellWaiting(ctx, waiting)); err != nil && !store.Unavailable(err) {
			a.Log.Error("Can't work through the queue.", "error", err)
		}
	}
}

// waiter is a turn that can't go on yet.
type waiter struct {
	openTurn
	behindOwn bool // It waits for its own chat's earlier message, not for other people's.
}

// dispatch starts a worker on each turn that can go on.
func (a *Assistant) dispatch(ctx context.Context, front FrontEnd, running *sync.WaitGroup) ([]openTurn, map[family.Chat]waiter, error) {
	e := &a.engine
	// A worker commits before it leaves e.workers, so while the lock is held
	// every turn without a worker is as the table says.
	e.mu.Lock()
	defer e.mu.Unlock()
	open, err := openTurns(ctx, a.DB, "")

	taken := map[lane]bool{}
	for _, w := range e.workers {
		taken[w.lane] = true
	}
	waiting := map[family.Chat]waiter{}
	peopleWait := slices.ContainsFunc(open, func(t openTurn) bool { return front.Owns(t.Chat) && t.State == queued && !t.Quick && !t.Task })
	for _, t := range open {
		own, quick := lane{t.Chat, t.Quick, t.Task}, lane{chat: t.Chat, quick: true}
		switch w := e.workers[t.ID]; {
		case !front.Owns(t.Chat) || t.State == parked:
		case w != nil:
			taken[own] = taken[own] || w.lane == quick // A second look may yet leave it to the model.
			if w.waiting.Load() && !t.Task {
				waiting[t.Chat] = waiter{openTurn: t}
			}
		case t.State == acting:
			a.start(ctx, front, running, t, lane{})
		case taken[own]:
			if !t.Quick && !t.Task && waiting[t.Chat].ID == 0 {
				waiting[t.Chat] = waiter{openTurn: t, behindOwn: true}
			}
		case t.Task && peopleWait && time.Since(t.SentAt) < maxTaskDelay:
			taken[own] = true
		case t.Unread:
			// Its second look comes in the quick lane's order, after the answers that it may be about.
			if !taken[quick] {
				a.start(ctx, front, running, t, quick)
			}
			taken[own], taken[quick] = true, true
		default:
			taken[own] = true
			a.start(ctx, front, running, t, own)
		}
	}
	return open, waiting, err
}

// start needs the engine's lock. The zero lane is no lane.
func (a *Assistant) start(ctx context.Context, front FrontEnd, running *sync.WaitGroup, t openTurn, in lane) {
	e := &a.engine
	ctx, cancel := context.WithCancel(ctx)
	w := &worker{lane: in, cancel: cancel}
	e.workers[t.ID] = w
	running.Go(func() {
		defer cancel()
		err := recovering(func() error { return a.work(ctx, front, w, t.ID) })
		if err != nil && !errors.Is(err, errEnded) && ctx.Err() == nil {
			a.stumble(ctx, t, err)
		}
		e.mu.Lock()
		delete(e.workers, t.ID)
		e.mu.Unlock()
		e.changed.Raise()
	})
}

// recovering returns f's panic as an error.
func recovering(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", store.ErrPanic, cause, debug.Stack())
		}
	}()
	return f()
}

// stumble counts a fault of ours against a turn, which is then tried again or
// set aside. It doesn't load the turn, since that may be what fails.
func (a *Assistant) stumble(ctx context.Context, t openTurn, cause error) {
	a.Log.Error("A turn broke.", "turn", t.ID, "error", cause)
	defer store.Sleep(ctx, store.Recheck)
	if store.Unavailable(cause) {
		return
	}
	err := a.DB.Insist(ctx, a.Log, func(tx *store.Tx) error {
		if err := tx.Exec(`UPDATE turns SET panics = panics + 1 WHERE id = ?`, t.ID); err != nil {
			return err
		}
		setAside, err := tx.Changed(`UPDATE turns SET state = ?, ended_at = ?, forgotten = 1
			WHERE id = ? AND panics >= ? AND ended_at IS NULL`, failed, time.Now().UnixMilli(), t.ID, maxPanics)
		if !setAside || err != nil {
			return err
		}
		return a.tell(ctx, tx, t, Apology, "")
	})
	if err != nil {
		a.Log.Error("Can't set a turn aside.", "turn", t.ID, "error", err)
	}
}

// Apology is said when a message is set aside because it keeps breaking Jipsa.
var Apology = i18n.T(
	"죄송해요. 이 메시지를 처리하다가 제 쪽에서 자꾸 문제가 생겨서 그만뒀어요. 다르게 말씀해 주시겠어요?",
	"Sorry, something kept going wrong on my side with that message, so I've set it aside. Could you put it another way?")

// tellWaiting tells each chat, once per wait, that its message is in line.
func (a *Assistant) tellWaiting(ctx context.Context, waiting map[family.Chat]waiter) error {
	waits := a.engine.waits
	maps.DeleteFunc(waits, func(chat family.Chat, _ *wait) bool { return waiting[chat].ID == 0 })
	for chat, t := range waiting {
		w := waits[chat]
		if w == nil {
			waits[chat] = &wait{since: time.Now()}
			continue
		}
		if w.told || time.Since(w.since) < tellWaitAfter {
			continue
		}
		w.told = true
		text := i18n.T("⏳ AI가 다른 요청을 처리하고 있어요. 차례가 오면 바로 답할게요.",
			"⏳ The AI is busy with another request. I'll answer as soon as it's your turn.")
		if t.behindOwn {
			text = i18n.T("⏳ 앞의 메시지에 답하는 중이에요. 끝나면 이어서 답할게요. 앞의 것을 그만두려면 /stop",
				"⏳ I'm still on your earlier message, and this one is next in line. To drop the earlier one: /stop")
		}
		err := a.DB.Tx(ctx, func(tx *store.Tx) error { return a.tell(ctx, tx, t.openTurn, text, fmt.Sprint("wait:", t.ID)) })
		if err != nil {
			return err
		}
	}
	return nil
}

// tell queues a sentence for a turn's sender, under an outbox key if one is given.
func (a *Assistant) tell(ctx context.Context, tx *store.Tx, t openTurn, text i18n.Text, key string) error {
	who, err := a.Family.ByID(ctx, tx, t.Member)
	if err != nil {
		return err
	}
	return a.Outbox.Add(ctx, tx, t.Chat, outbox.Message{Text: text.In(who.Lang), Key: key})
}
