package bot

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"time"

	"jipsa/assistant"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
)

const (
	// inboxRetention is how long a handled update is remembered, so that it is
	// known if it comes again. Telegram gives up after a day.
	inboxRetention = 3 * 24 * time.Hour
	// inboxBatch is how many updates are read at a time.
	inboxBatch = 200
	// maxAttempts is how often an update may break its handling before it is set aside.
	maxAttempts = 3
)

// storeUpdates commits a batch to the inbox, and returns the offset that
// confirms it. While the disk is full it waits, so nothing gets confirmed.
func (b *Bot) storeUpdates(ctx context.Context, updates []json.RawMessage) (offset int64, err error) {
	if len(updates) == 0 {
		return 0, nil
	}
	err = b.DB.Insist(ctx, b.Log, func(tx *store.Tx) error {
		for _, payload := range updates {
			var head struct {
				ID int64 `json:"update_id"`
			}
			if err := json.Unmarshal(payload, &head); err != nil {
				return err
			}
			hash := sha256.Sum256(payload)
			err := tx.Exec(`INSERT OR IGNORE INTO inbox (bot_id, update_id, hash, payload, received_at) VALUES (?, ?, ?, ?, ?)`,
				b.Account.id(), head.ID, hash[:], []byte(payload), time.Now().UnixMilli())
			if err != nil {
				return err
			}
			offset = head.ID + 1
		}
		tx.AfterCommit(b.received.Raise)
		return nil
	})
	return offset, err
}

// entry is an update that waits in the inbox.
type entry struct {
	update
	id         int64
	botID      int64
	payload    []byte
	receivedAt time.Time
}

// drainInbox handles the updates that are ready, in order, and returns how soon
// to look again.
func (b *Bot) drainInbox(ctx context.Context) time.Duration {
	entries, err := store.All(ctx, b.DB,
		func(e *entry) []any { return []any{&e.id, &e.botID, &e.payload, store.Time(&e.receivedAt)} },
		`SELECT id, bot_id, payload, received_at FROM inbox WHERE payload IS NOT NULL ORDER BY id LIMIT ?`, inboxBatch)
	if err != nil {
		b.Log.Error("Can't read the inbox.", "error", err)
		return store.Recheck
	}
	for i := range entries {
		// A field of an unexpected type is skipped, and the others are still read.
		if err := json.Unmarshal(entries[i].payload, &entries[i].update); err != nil {
			b.Log.Debug("Part of an update is unreadable.", "inbox", entries[i].id, "error", err)
		}
	}
	ready, wait := gather(entries, time.Now())
	for _, parts := range ready {
		if err := b.handle(ctx, parts); err != nil {
			if ctx.Err() == nil {
				b.Log.Error("Can't mark an update as handled.", "error", err)
			}
			return store.Recheck
		}
	}
	if len(entries) == inboxBatch && len(ready) > 0 {
		return 0
	}
	return wait
}

// handle acts on one update, or on the parts of one message, exactly once.
func (b *Bot) handle(ctx context.Context, parts []entry) error {
	finish := func(act func(*store.Tx) error) error {
		return b.DB.Insist(ctx, b.Log, func(tx *store.Tx) error {
			for _, part := range parts {
				if err := tx.Exec(`UPDATE inbox SET payload = NULL WHERE id = ?`, part.id); err != nil {
					return err
				}
			}
			return act(tx)
		})
	}
	whole := joined(parts)
	for range maxAttempts {
		err := finish(func(tx *store.Tx) error { return b.route(ctx, tx, whole) })
		if err == nil || ctx.Err() != nil {
			return err
		}
		b.Log.Error("An update broke its handling.", "inbox", whole.id, "error", err)
	}
	return finish(func(tx *store.Tx) error { return b.apologise(ctx, tx, whole.update) })
}

func (b *Bot) apologise(ctx context.Context, tx *store.Tx, u update) error {
	var from user
	switch {
	case u.Message != nil:
		from = u.Message.From
	case u.Press != nil:
		from = u.Press.From
	}
	who, ok, err := b.Family.ByTelegramID(ctx, tx, from.ID)
	if !ok {
		return err
	}
	return b.Outbox.Add(ctx, tx, who.Phone(), outbox.Message{Text: assistant.Apology.In(who.Lang)})
}

func pruneInbox(tx *store.Tx) error {
	return tx.Exec(`DELETE FROM inbox WHERE payload IS NULL AND received_at < ?`, time.Now().Add(-inboxRetention).UnixMilli())
}
