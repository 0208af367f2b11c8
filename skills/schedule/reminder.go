package schedule

import (
	"context"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/store"
	"jipsa/sched"
)

// keepSettled is how long a reminder that is no longer pending stays on record,
// and so how long its buttons work.
const keepSettled = 30 * 24 * time.Hour

type state string

const (
	pending state = "pending"
	rung    state = "rung"
	done    state = "done"
	removed state = "removed"
)

type reminder struct {
	id, member int64
	title      string
	due        time.Time // in the member's zone
	state      state
	version    int64
	number     int // in the list that the member saw last, or zero
}

func (r *reminder) fields() []any {
	return []any{&r.id, &r.member, &r.title, store.Time(&r.due), &r.state, &r.version, &r.number}
}

// remindersOf returns those of a member's reminders that meet an SQL condition,
// soonest first.
func remindersOf(ctx context.Context, q store.Querier, who family.Member, condition string, args ...any) ([]reminder, error) {
	all, err := store.All(ctx, q, (*reminder).fields,
		`SELECT id, member_id, title, due_at, state, version, ifnull(number, 0) FROM reminders
		WHERE member_id = ? AND `+condition+` ORDER BY due_at, id`, append([]any{who.ID}, args...)...)
	for i := range all {
		all[i].due = all[i].due.In(who.Zone)
	}
	return all, err
}

func pendingOf(ctx context.Context, q store.Querier, who family.Member) ([]reminder, error) {
	return remindersOf(ctx, q, who, `state = 'pending'`)
}

func byID(ctx context.Context, q store.Querier, who family.Member, id int64) (reminder, bool, error) {
	return first(remindersOf(ctx, q, who, `id = ?`, id))
}

// twinOf returns another pending reminder with r's title and time.
func twinOf(ctx context.Context, q store.Querier, who family.Member, r reminder) (reminder, bool, error) {
	return first(remindersOf(ctx, q, who, `state = 'pending' AND due_at = ? AND title = ? COLLATE NOCASE AND id != ?`,
		r.due.UnixMilli(), r.title, r.id))
}

func first(all []reminder, err error) (reminder, bool, error) {
	if len(all) == 0 {
		return reminder{}, false, err
	}
	return all[0], true, nil
}

func countPending(ctx context.Context, q store.Querier, who family.Member) (int, error) {
	n, _, err := store.One(ctx, q, store.Column[int],
		`SELECT count(*) FROM reminders WHERE member_id = ? AND state = 'pending'`, who.ID)
	return n, err
}

// save stores r, new or changed, in the given state, and keeps its timer in
// step. The buttons that were made for it before stop working.
func (s *Schedule) save(ctx context.Context, tx *store.Tx, r reminder, in state) (reminder, error) {
	r.state = in
	r.version++
	var err error
	r.id, _, err = store.One(ctx, tx, store.Column[int64],
		`INSERT INTO reminders (id, member_id, title, due_at, state, version, changed_at)
		VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7)
		ON CONFLICT (id) DO UPDATE SET due_at = ?4, state = ?5, version = ?6, changed_at = ?7 WHERE member_id = ?2
		RETURNING id`,
		r.id, r.member, r.title, r.due.UnixMilli(), string(r.state), r.version, time.Now().UnixMilli())
	if err != nil {
		return r, err
	}
	if in != pending {
		return r, s.timers.Cancel(tx, kind, r.id)
	}
	return r, s.timers.Set(tx, sched.Timer{Kind: kind, Ref: r.id, Member: r.member, At: r.due})
}

// reschedule makes a stored reminder pending at due. If an identical one is
// pending already, that one is returned and r gives way to it.
func (s *Schedule) reschedule(ctx context.Context, tx *store.Tx, who family.Member, r reminder, due time.Time) (reminder, error) {
	r.due = due.In(who.Zone)
	twin, found, err := twinOf(ctx, tx, who, r)
	if err != nil {
		return r, err
	}
	if !found {
		return s.save(ctx, tx, r, pending)
	}
	_, err = s.save(ctx, tx, r, removed)
	return twin, err
}

// renumber numbers a member's pending reminders from 1 and returns them. The
// numbers hold until the next list, whatever rings or is removed meanwhile.
func renumber(ctx context.Context, tx *store.Tx, who family.Member) ([]reminder, error) {
	err := tx.Exec(`UPDATE reminders SET number = NULL WHERE member_id = ? AND state != 'pending' AND number`, who.ID)
	if err != nil {
		return nil, err
	}
	err = tx.Exec(`UPDATE reminders SET number = listed.place FROM (
			SELECT id, row_number() OVER (ORDER BY due_at, id) AS place FROM reminders WHERE member_id = ? AND state = 'pending'
		) AS listed WHERE reminders.id = listed.id`, who.ID)
	if err != nil {
		return nil, err
	}
	return pendingOf(ctx, tx, who)
}

// prune forgets a member's reminders that are past keepSettled.
func prune(tx *store.Tx, who family.Member) error {
	return tx.Exec(`DELETE FROM reminders WHERE member_id = ? AND state != 'pending' AND changed_at < ?`,
		who.ID, time.Now().Add(-keepSettled).UnixMilli())
}
