package outbox

import (
	"context"
	"fmt"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/store"
)

// Box is the queue. Any number of goroutines may add to it; one front end
// delivers from it.
type Box struct {
	// Added is raised when this process commits a message.
	Added store.Signal
}

// New returns the queue.
func New() *Box { return &Box{Added: store.NewSignal()} }

// Add queues messages for a chat.
func (b *Box) Add(ctx context.Context, tx *store.Tx, to family.Chat, messages ...Message) error {
	for _, m := range messages {
		if _, err := b.AddOne(ctx, tx, to, m); err != nil {
			return err
		}
	}
	return nil
}

// AddOne queues a message and returns the Ref by which to edit it later.
func (b *Box) AddOne(ctx context.Context, tx *store.Tx, to family.Chat, m Message) (Ref, error) {
	var undo string
	for _, row := range m.Buttons {
		for _, button := range row {
			if len(button.Data) > MaxButtonData {
				return Ref{}, fmt.Errorf("a button has %d bytes of data; the limit is %d", len(button.Data), MaxButtonData)
			}
			if button.undoes {
				undo = button.Data
			}
		}
	}
	id, _, err := store.One(ctx, tx, store.Column[int64],
		`INSERT INTO outbox (chat_id, thread, body, key, about, undo, buttons, passing, created_at)
		VALUES (?, ?, ?, nullif(?, ''), nullif(?, ''), ?, ?, ?, ?)
		ON CONFLICT (key) DO NOTHING RETURNING id`,
		to.ID, to.Thread, store.JSON(m), m.Key, m.About, undo, len(m.Buttons) > 0, m.Aside || m.Passing, time.Now().UnixMilli())
	tx.AfterCommit(b.Added.Raise)
	return Ref{ID: id}, err
}

// Item is a queued message.
type Item struct {
	Message
	ID        int64
	Chat      family.Chat
	PartsSent int       // How much of a long message has gone out already.
	NotBefore time.Time // When the front end may try again.
	CreatedAt time.Time
}

func (i *Item) fields() []any {
	return []any{
		&i.ID, &i.Chat.ID, &i.Chat.Thread, store.JSON(&i.Message), &i.PartsSent, store.Time(&i.NotBefore), store.Time(&i.CreatedAt),
	}
}

const selectPending = `SELECT id, chat_id, thread, body, parts_sent, not_before, created_at FROM outbox WHERE state = 'pending' `

// Chats returns the Telegram chats that have messages waiting, the longest
// waiting first.
func Chats(ctx context.Context, q store.Querier) ([]int64, error) {
	return store.All(ctx, q, store.Column[int64],
		`SELECT chat_id FROM outbox WHERE state = 'pending' AND chat_id != 0 GROUP BY chat_id ORDER BY min(id)`)
}

// Next returns the oldest waiting message of a Telegram chat, whatever its
// topic. The message's Replaces.Remote is filled in if the edited one was sent.
func Next(ctx context.Context, q store.Querier, chatID int64) (Item, bool, error) {
	item, ok, err := store.One(ctx, q, (*Item).fields, selectPending+`AND chat_id = ? ORDER BY id LIMIT 1`, chatID)
	if ok && item.Replaces.ID != 0 {
		item.Replaces.Remote, _, err = store.One(ctx, q, store.Column[string],
			`SELECT remote FROM outbox WHERE id = ? AND chat_id = ?`, item.Replaces.ID, chatID)
	}
	return item, ok, err
}

// Pending returns the waiting messages of one chat and thread, oldest first.
func Pending(ctx context.Context, q store.Querier, chat family.Chat) ([]Item, error) {
	return store.All(ctx, q, (*Item).fields, selectPending+`AND chat_id = ? AND thread = ? ORDER BY id`, chat.ID, chat.Thread)
}

// Advance records that the first parts of a long message have gone out.
func Advance(tx *store.Tx, id int64, parts int) error {
	return tx.Exec(`UPDATE outbox SET parts_sent = ? WHERE id = ?`, parts, id)
}

// Postpone records that a message, and so its chat, must wait until a time.
func Postpone(tx *store.Tx, id int64, until time.Time) error {
	return tx.Exec(`UPDATE outbox SET not_before = ? WHERE id = ?`, until.UnixMilli(), id)
}

// Sent records a delivery. remote is the front end's name for the message.
func Sent(tx *store.Tx, id int64, remote string) error { return settle(tx, id, "sent", remote) }

// Drop gives up on a message that was refused for good.
func Drop(tx *store.Tx, id int64) error { return settle(tx, id, "dropped", "") }

func settle(tx *store.Tx, id int64, state, remote string) error {
	return tx.Exec(`UPDATE outbox SET state = ?, remote = ?, body = NULL, settled_at = ? WHERE id = ?`,
		state, remote, time.Now().UnixMilli(), id)
}

// Fate is what has become of a message.
type Fate struct {
	SettledAt time.Time // Zero while it waits.
	Dropped   bool
}

// FateOf returns what has become of a message. One that is no longer on record
// counts as dropped.
func FateOf(ctx context.Context, q store.Querier, id int64) (Fate, error) {
	fate, ok, err := store.One(ctx, q, func(f *Fate) []any { return []any{store.Time(&f.SettledAt), &f.Dropped} },
		`SELECT settled_at, state = 'dropped' FROM outbox WHERE id = ?`, id)
	fate.Dropped = fate.Dropped || !ok
	return fate, err
}

// SentButtons reports whether a chat has been sent any buttons since a time.
func SentButtons(ctx context.Context, q store.Querier, chatID int64, since time.Time) (bool, error) {
	_, found, err := store.One(ctx, q, store.Column[int64],
		`SELECT id FROM outbox WHERE chat_id = ? AND buttons AND state = 'sent' AND settled_at >= ?`, chatID, since.UnixMilli())
	return found, err
}

// About returns the About of the message that a front end sent to a chat under
// the name remote, as of its last edit.
func About(ctx context.Context, q store.Querier, chatID int64, remote string) (string, error) {
	about, _, err := store.One(ctx, q, store.Column[string],
		`SELECT about FROM outbox WHERE chat_id = ? AND remote = ? AND about IS NOT NULL ORDER BY id DESC LIMIT 1`, chatID, remote)
	return about, err
}

// Subject is what the next words in a chat may refer to. Either part may be empty.
type Subject struct {
	About string
	Undo  string // The data of an UndoButton.
}

// Last returns the Subject of the newest message for a chat that isn't Passing.
func Last(ctx context.Context, q store.Querier, chat family.Chat) (Subject, error) {
	subject, _, err := store.One(ctx, q, func(s *Subject) []any { return []any{&s.About, &s.Undo} },
		`SELECT coalesce(about, ''), undo FROM outbox WHERE chat_id = ? AND thread = ? AND NOT passing ORDER BY id DESC LIMIT 1`, chat.ID, chat.Thread)
	return subject, err
}

// Mention is a message that has an About.
type Mention struct {
	Ref
	About string
	At    time.Time
}

// LastMention returns the newest of a chat's last hundred messages whose About
// starts with prefix, or the zero Mention.
func LastMention(ctx context.Context, q store.Querier, chat family.Chat, prefix string) (Mention, error) {
	mention, _, err := store.One(ctx, q, func(m *Mention) []any { return []any{&m.ID, &m.About, store.Time(&m.At)} },
		`SELECT id, about, created_at FROM (SELECT id, about, created_at FROM outbox WHERE chat_id = ? AND thread = ? AND NOT passing ORDER BY id DESC LIMIT 100)
		WHERE instr(about, ?) = 1 ORDER BY id DESC LIMIT 1`, chat.ID, chat.Thread, prefix)
	return mention, err
}

const (
	// Retention is how long a sent or dropped message stays on record, without
	// its content, so that it can be edited and its Key counts.
	Retention = 7 * 24 * time.Hour
	// aboutRetention is the same for a message with an About.
	aboutRetention = 400 * 24 * time.Hour
)

// Prune forgets the messages that are past Retention.
func Prune(tx *store.Tx) error {
	now := time.Now()
	return tx.Exec(`DELETE FROM outbox WHERE settled_at < iif(about IS NULL, ?, ?)`,
		now.Add(-Retention).UnixMilli(), now.Add(-aboutRetention).UnixMilli())
}
