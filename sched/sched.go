// Package sched keeps durable timers. A timer's firing commits together with
// whatever its handler writes, so it takes effect exactly once, however the
// program stops; one that came due meanwhile fires at the next start.
package sched

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/store"
)

// retryAfter is how long a timer whose handler failed waits for its next try.
const retryAfter = time.Minute

// Timer is a moment at which a skill has something to do for a member.
type Timer struct {
	Kind   string // It picks the Handler.
	Ref    int64  // The skill's own row.
	Member int64
	At     time.Time
}

// Firing is a timer that has come due.
type Firing struct {
	Ref  int64
	At   time.Time // When it was due; earlier than now after downtime.
	Who  family.Member
	Chat family.Chat // Where Who can be reached.
}

// Handler acts on a firing. It writes only through tx, and may set the timer again.
type Handler func(ctx context.Context, tx *store.Tx, f Firing) error

// Timers sets and fires timers.
type Timers struct {
	db       *store.DB
	family   family.Family
	log      *slog.Logger
	handlers map[string]Handler
	changed  store.Signal
}

// New returns the timers kept in db. None fires until Run or RunFor.
func New(db *store.DB, members family.Family, log *slog.Logger) *Timers {
	return &Timers{db: db, family: members, log: log, handlers: map[string]Handler{}, changed: store.NewSignal()}
}

// Handle names the handler of a kind of timer. Call it before Run.
func (t *Timers) Handle(kind string, h Handler) { t.handlers[kind] = h }

// Set stores a timer, moving the one with the same Kind and Ref if there is one.
func (t *Timers) Set(tx *store.Tx, timer Timer) error {
	tx.AfterCommit(t.changed.Raise)
	return tx.Exec(`INSERT OR REPLACE INTO timers (kind, ref, member_id, due_at, fire_at) VALUES (?1, ?2, ?3, ?4, ?4)`,
		timer.Kind, timer.Ref, timer.Member, timer.At.UnixMilli())
}

// Cancel removes a timer, if it exists.
func (t *Timers) Cancel(tx *store.Tx, kind string, ref int64) error {
	return tx.Exec(`DELETE FROM timers WHERE kind = ? AND ref = ?`, kind, ref)
}

// Overdue reports whether a timer has come due and is about to fire.
func (t *Timers) Overdue(ctx context.Context, q store.Querier, kind string, ref int64) (bool, error) {
	_, found, err := store.One(ctx, q, store.Column[int], `SELECT 1 FROM timers WHERE kind = ? AND ref = ? AND due_at <= ?`,
		kind, ref, time.Now().UnixMilli())
	return found, err
}

// audience is whose timers a process fires, and where it reaches them.
type audience struct {
	member int64 // Zero for everyone who has a phone.
	chat   func(family.Member) family.Chat
	active func() bool
}

// Run fires the timers of everyone who has a phone, until ctx ends.
func (t *Timers) Run(ctx context.Context) {
	t.run(ctx, audience{chat: family.Member.Phone, active: func() bool { return true }})
}

// RunFor fires one member's timers into chat whenever active reports true,
// until ctx ends. A terminal uses it while no bot would ring that member.
func (t *Timers) RunFor(ctx context.Context, member int64, chat family.Chat, active func() bool) {
	t.run(ctx, audience{member: member, chat: func(family.Member) family.Chat { return chat }, active: active})
}

func (t *Timers) run(ctx context.Context, to audience) {
	for wait := time.Duration(0); t.changed.Wait(ctx, wait); {
		var err error
		if wait, err = t.step(ctx, to); err != nil && ctx.Err() == nil {
			t.log.Error("Can't fire timers.", "error", err)
		}
	}
}

// step fires the earliest timer if it is due, and says how long to wait.
func (t *Timers) step(ctx context.Context, to audience) (time.Duration, error) {
	var fireAt time.Time
	next, ok, err := store.One(ctx, t.db,
		func(n *Timer) []any { return []any{&n.Kind, &n.Ref, &n.Member, store.Time(&n.At), store.Time(&fireAt)} },
		`SELECT kind, ref, member_id, due_at, fire_at FROM timers CROSS JOIN members ON members.id = member_id
		WHERE iif(?1, member_id = ?1, telegram_id IS NOT NULL) ORDER BY fire_at, kind, ref LIMIT 1`, to.member)
	if !ok {
		return store.Recheck, err
	}
	if wait := time.Until(fireAt); wait > 0 {
		return min(wait, store.Recheck), nil
	}
	if !to.active() {
		return store.Recheck, nil
	}
	err = t.db.Insist(ctx, t.log, func(tx *store.Tx) error { return t.fire(ctx, tx, next, to) })
	if err == nil || ctx.Err() != nil {
		return 0, ctx.Err()
	}
	t.log.Error("A timer failed and will be tried again.", "kind", next.Kind, "ref", next.Ref, "error", err)
	return store.Recheck / 10, t.db.Tx(ctx, func(tx *store.Tx) error {
		return tx.Exec(`UPDATE timers SET fire_at = ? WHERE kind = ? AND ref = ? AND due_at = ?`,
			time.Now().Add(retryAfter).UnixMilli(), next.Kind, next.Ref, next.At.UnixMilli())
	})
}

func (t *Timers) fire(ctx context.Context, tx *store.Tx, timer Timer, to audience) error {
	// It may have been moved or cancelled since it was read, or fired by another process.
	ours, err := tx.Changed(`DELETE FROM timers WHERE kind = ? AND ref = ? AND due_at = ?`,
		timer.Kind, timer.Ref, timer.At.UnixMilli())
	if !ours || err != nil {
		return err
	}
	handle, ok := t.handlers[timer.Kind]
	if !ok {
		return fmt.Errorf("no skill handles %q timers", timer.Kind)
	}
	who, err := t.family.ByID(ctx, tx, timer.Member)
	if err != nil {
		return err
	}
	return handle(ctx, tx, Firing{Ref: timer.Ref, At: timer.At, Who: who, Chat: to.chat(who)})
}
