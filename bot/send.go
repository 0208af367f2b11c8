package bot

import (
	"context"
	"errors"
	"net/http"
	"time"

	"jipsa/internal/outbox"
	"jipsa/internal/store"
)

const (
	// A bot can't write to someone who never wrote to it, as after a change of
	// bot. Their messages wait for them to write, for up to maxHold, and are
	// tried every holdRetry meanwhile.
	holdRetry = time.Hour
	maxHold   = 30 * 24 * time.Hour
)

// send drains the outbox until ctx ends. Each chat has its own goroutine, so a
// chat that fails holds up no other.
func (b *Bot) send(ctx context.Context) {
	for pause := time.Duration(0); b.Outbox.Added.Wait(ctx, pause); pause = store.Recheck {
		chats, err := outbox.Chats(ctx, b.DB)
		if err != nil {
			b.Log.Error("Can't read the outbox.", "error", err)
		}
		for _, chatID := range chats {
			if claim := b.pace.claim(chatID); claim != nil {
				b.tasks.Go(func() {
					if err := b.sendAll(ctx, chatID, claim); err != nil && ctx.Err() == nil {
						b.Log.Error("Can't work through a chat's outbox.", "chat", chatID, "error", err)
						store.Sleep(ctx, lastBackoff)
					}
					b.pace.release(claim)
					b.Outbox.Added.Raise() // One may have come since the last look.
				})
			}
		}
	}
}

func (b *Bot) sendAll(ctx context.Context, chatID int64, claim *chatPace) error {
	for {
		item, ok, err := outbox.Next(ctx, b.DB, chatID)
		if !ok || err != nil {
			return err
		}
		b.pace.holdUntil(chatID, item.NotBefore)
		if err := b.deliver(ctx, item, claim); err != nil {
			return err
		}
	}
}

// deliver sends the parts of a message that are still to go, recording each.
func (b *Bot) deliver(ctx context.Context, item outbox.Item, claim *chatPace) error {
	record := func(write func(*store.Tx) error) error { return b.DB.Insist(ctx, b.Log, write) }
	parts := b.render(item)
	var messageID int
	for i := item.PartsSent; i < len(parts); i++ {
		var err error
		messageID, err = b.persist(ctx, item, parts[i], claim)
		switch {
		case errors.Is(err, errRefused):
			b.Log.Warn("Telegram refused a message for good.", "chat", item.Chat.ID, "error", err)
			return record(func(tx *store.Tx) error { return outbox.Drop(tx, item.ID) })
		case err == nil && i < len(parts)-1:
			err = record(func(tx *store.Tx) error { return outbox.Advance(tx, item.ID, i+1) })
		}
		if err != nil {
			return err
		}
	}
	return record(func(tx *store.Tx) error { return outbox.Sent(tx, item.ID, remoteName(b.Account.id(), messageID)) })
}

// errRefused says that trying again is no use.
var errRefused = errors.New("refused")

// persist sends one part until Telegram takes it or refuses it for good.
func (b *Bot) persist(ctx context.Context, item outbox.Item, p part, claim *chatPace) (messageID int, err error) {
	var backoff time.Duration
	for b.pace.admit(ctx, claim) {
		if messageID, err = b.transmit(ctx, p); err == nil {
			if backoff > 0 {
				b.Log.Info("Sending works again.", "chat", item.Chat.ID)
			}
			return messageID, nil
		}
		switch {
		case retryAfter(err) > 0:
			until := time.Now().Add(retryAfter(err))
			b.pace.holdUntil(item.Chat.ID, until)
			if err := b.DB.Tx(ctx, func(tx *store.Tx) error { return outbox.Postpone(tx, item.ID, until) }); err != nil {
				b.Log.Debug("Can't record a retry_after.", "error", err)
			}
		case neverWrote(err) && time.Since(item.CreatedAt) < maxHold:
			b.Log.Warn("This person hasn't written to this bot yet; their messages wait until they do.", "chat", item.Chat.ID)
			claim.heard.Wait(ctx, holdRetry)
		case refusedWith(err, http.StatusBadRequest) && p.simplify():
			b.Log.Debug("Telegram refused a message; trying a simpler form.", "chat", item.Chat.ID, "error", err)
		case refusedWith(err, http.StatusBadRequest, http.StatusForbidden, http.StatusRequestEntityTooLarge):
			return 0, errors.Join(errRefused, err)
		default:
			if backoff == 0 && ctx.Err() == nil {
				b.Log.Warn("Sending fails, and will be retried until it works.", "chat", item.Chat.ID, "error", err)
			}
			backoff = nextBackoff(backoff)
			claim.heard.Wait(ctx, backoff)
		}
	}
	return 0, ctx.Err()
}

func neverWrote(err error) bool { return blames(err, "chat not found", "can't initiate") }
