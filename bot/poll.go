package bot

import (
	"context"
	"errors"
	"time"

	telegram "github.com/go-telegram/bot"

	"jipsa/internal/store"
)

const (
	// longPoll is how long Telegram holds a poll. One that outlasts this by
	// callTimeout is taken to hang, and is replaced.
	longPoll = 20 * time.Second

	// The pause after a failure doubles from the first to the last.
	firstBackoff = time.Second
	lastBackoff  = 15 * time.Second
)

func nextBackoff(last time.Duration) time.Duration {
	return min(max(2*last, firstBackoff), lastBackoff)
}

// poll moves updates from Telegram to the inbox until ctx ends.
//
// An offset confirms everything below it, seen or not, and update ids can start
// over lower. So one is sent only straight after its batch is stored, on a poll
// that doesn't wait; anything delivered again is dropped by the inbox.
func (b *Bot) poll(ctx context.Context) {
	health := &healthKeeper{bot: b}
	var offset int64
	var backoff time.Duration
	for ctx.Err() == nil {
		wait := longPoll
		if offset != 0 {
			wait = 0
		}
		began := time.Now()
		updates, err := b.Account.getUpdates(ctx, offset, wait)
		if err == nil {
			if offset, err = b.storeUpdates(ctx, updates); err == nil {
				health.worked(ctx, began)
				backoff = 0
				if len(updates) == 0 && wait > 0 {
					store.Sleep(ctx, time.Second/10-time.Since(began)) // In case a server doesn't hold polls.
				}
				continue
			}
		}
		if ctx.Err() != nil {
			return
		}
		offset, backoff = 0, nextBackoff(backoff)
		health.failed(ctx, explained(err))
		store.Sleep(ctx, max(backoff, b.remedy(ctx, err)))
	}
}

// remedy does what can be done about a failed poll, and returns how long
// Telegram wants to be left alone.
func (b *Bot) remedy(ctx context.Context, err error) time.Duration {
	if _, answered := errors.AsType[*refusal](err); !answered {
		b.Account.HTTP.CloseIdleConnections() // They may be as dead as the poll's was.
		return 0
	}
	if errors.Is(explained(err), errWebhook) {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		_, err := b.api.DeleteWebhook(ctx, &telegram.DeleteWebhookParams{})
		b.Log.Info("Asked Telegram to remove the bot's webhook.", "error", err)
	}
	return retryAfter(err)
}
