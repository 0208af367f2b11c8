package assistant

import (
	"context"
	"errors"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/llm"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

// state is where a turn stands. The first three are open, the others ended.
type state string

const (
	queued  state = "queued"  // In its chat's queue, or at work at the head of it.
	parked  state = "parked"  // Waiting for a yes or no, outside the queue.
	acting  state = "acting"  // Answered: it finishes its calls at once, then rejoins the queue.
	done    state = "done"    // Answered for good.
	failed  state = "failed"  // Ended early; its Retry button queues it again.
	stopped state = "stopped" // Ended by /stop.
)

// turn is one message and all the work on it.
type turn struct {
	ID      int64
	Chat    family.Chat
	Member  int64
	SentAt  time.Time
	Prompt  string // The message as the model sees it.
	Outside bool   // Prompt holds words that are not the member's.
	Quick   bool
	Task    bool // A timer began it, not a message.
	// Unread is the message's text for as long as the quick lane is owed a second look at it.
	Unread string
	State  state
	work
}

// work is the part of a turn that grows. It is stored as JSON.
type work struct {
	Origin   tool.Origin `json:"origin,omitzero"`
	File     *tool.File  `json:"file,omitempty"`
	TaskText string      `json:"task,omitempty"`
	Private  bool        `json:"private,omitempty"` // It stays out of the model's history.
	Guess    *guess      `json:"guess,omitempty"`

	Steps []*step `json:"steps,omitempty"`
	// Resumed is how many steps there were at the last Retry. Limits count from there.
	Resumed int    `json:"resumed,omitempty"`
	Answer  string `json:"answer,omitempty"`
}

// step is a reply of the model that called tools.
type step struct {
	Text  string  `json:"text,omitempty"`
	Calls []*call `json:"calls"`
	// Tainted says that the model had outside text before it when it wrote this.
	Tainted bool `json:"tainted,omitempty"`
}

// call is one tool call and what has become of it.
type call struct {
	llm.Call
	Nonce    string   `json:"nonce,omitempty"`    // The question asked about it.
	Decision decision `json:"decision,omitempty"` // For the audit log.
	Target   string   `json:"target,omitempty"`   // For the audit log.
	Started  bool     `json:"started,omitempty"`  // Its outside effect may have begun.
	Subject  string   `json:"subject,omitempty"`  // What was started, in case it is interrupted.

	Outcome outcome `json:"outcome,omitempty"` // Empty until it is settled.
	Result  string  `json:"result,omitempty"`
	Shown   bool    `json:"shown,omitempty"`   // The person got a message about it.
	Outside bool    `json:"outside,omitempty"` // Result holds outside text.
	Saved   bool    `json:"saved,omitempty"`   // It stored, changed or deleted something.
	About   string  `json:"about,omitempty"`   // That of its last receipt.
}

// outcome is how a call ended.
type outcome string

const (
	succeeded   outcome = "ok"
	wentWrong   outcome = "failed"
	invalid     outcome = "invalid"     // No such tool, or wrong arguments.
	notRun      outcome = "not run"     // The gate or a person said no.
	interrupted outcome = "interrupted" // It was cut short, so its effect is unknown.
)

func newTurn(in Input) *turn {
	return &turn{
		Chat: in.Chat, Member: in.Who.ID, SentAt: in.SentAt, State: queued,
		Prompt: userPrompt(in), Outside: in.Forwarded || in.Quote.Outside,
		work: work{Origin: in.Origin, File: in.File},
	}
}

// toolCall is the turn as a tool sees it, but for its workspace and file.
func (t *turn) toolCall(who family.Member) tool.Call {
	return tool.Call{Who: who, Chat: t.Chat, Now: t.SentAt.In(who.Zone), Turn: t.ID, Quick: t.Quick, Origin: t.Origin}
}

// calls returns every call so far, in order.
func (t *turn) calls() []*call {
	var all []*call
	for _, s := range t.Steps {
		all = append(all, s.Calls...)
	}
	return all
}

// pending returns the calls that are not settled. They are all of the last step.
func (t *turn) pending() []*call {
	var pending []*call
	for _, c := range t.calls() {
		if c.Outcome == "" {
			pending = append(pending, c)
		}
	}
	return pending
}

const turnColumns = `id, chat_id, thread, member_id, sent_at, prompt, outside, quick, task, unread, state, work`

func (t *turn) fields() []any {
	return []any{
		&t.ID, &t.Chat.ID, &t.Chat.Thread, &t.Member, store.Time(&t.SentAt),
		&t.Prompt, &t.Outside, &t.Quick, &t.Task, &t.Unread, &t.State, store.JSON(&t.work),
	}
}

// errEnded says that a turn was stopped, or removed, under whoever worked on it.
var errEnded = errors.New("the turn has ended")

func loadTurn(ctx context.Context, q store.Querier, id int64) (*turn, error) {
	t, ok, err := store.One(ctx, q, (*turn).fields, `SELECT `+turnColumns+` FROM turns WHERE id = ?`, id)
	if err == nil && !ok {
		err = errEnded
	}
	return &t, err
}

func (t *turn) insert(tx *store.Tx) error {
	return tx.Exec(`INSERT INTO turns (`+turnColumns+`, message) VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		t.Chat.ID, t.Chat.Thread, t.Member, t.SentAt.UnixMilli(), t.Prompt, t.Outside, t.Quick, t.Task, t.Unread, t.State,
		store.JSON(t.work), t.Origin.Message)
}

// save stores an open turn. Its errEnded rolls back whatever else tx did, which
// is how /stop wins over work in progress.
func (t *turn) save(tx *store.Tx) error {
	open, err := tx.Changed(`UPDATE turns SET state = ?, quick = ?, unread = ?, work = ? WHERE id = ? AND ended_at IS NULL`,
		t.State, t.Quick, t.Unread, store.JSON(t.work), t.ID)
	if err == nil && !open {
		err = errEnded
	}
	return err
}

// end stores the turn as ended, last in its chat's history. A turn that got
// nowhere stays out of the history, where the model might take it up unasked.
func (t *turn) end(tx *store.Tx, as state) error {
	t.State = as
	if err := t.save(tx); err != nil {
		return err
	}
	return tx.Exec(`UPDATE turns SET ended_at = ?, forgotten = forgotten OR ?,
		place = (SELECT coalesce(max(place), 0) + 1 FROM turns WHERE chat_id = ? AND thread = ? AND NOT forgotten)
		WHERE id = ?`,
		time.Now().UnixMilli(), t.Private || as != done && len(t.Steps) == 0, t.Chat.ID, t.Chat.Thread, t.ID)
}

// openTurn is what the queue needs to know of a turn.
type openTurn struct {
	ID     int64
	Chat   family.Chat
	Member int64
	SentAt time.Time
	Quick  bool
	Task   bool
	Unread bool
	State  state
}

func openTurns(ctx context.Context, q store.Querier, where string, args ...any) ([]openTurn, error) {
	return store.All(ctx, q,
		func(t *openTurn) []any {
			return []any{&t.ID, &t.Chat.ID, &t.Chat.Thread, &t.Member, store.Time(&t.SentAt), &t.Quick, &t.Task, &t.Unread, &t.State}
		},
		`SELECT id, chat_id, thread, member_id, sent_at, quick, task, unread != '', state FROM turns INDEXED BY turns_open
		WHERE ended_at IS NULL `+where+` ORDER BY id`, args...)
}

func openTurnsIn(ctx context.Context, q store.Querier, chat family.Chat) ([]openTurn, error) {
	return openTurns(ctx, q, `AND chat_id = ? AND thread = ?`, chat.ID, chat.Thread)
}

// Busy reports whether a chat has a turn that has not ended.
func (a *Assistant) Busy(ctx context.Context, chat family.Chat) (bool, error) {
	open, err := openTurnsIn(ctx, a.DB, chat)
	return len(open) > 0, err
}
