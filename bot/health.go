package bot

import (
	"context"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
)

const (
	// How long Telegram keeps what it can't deliver.
	messageLife = 24 * time.Hour
	pressLife   = 150 * time.Second

	// freshButtons is how long before an outage buttons must have been sent for
	// their chat to be likely to have pressed one during it.
	freshButtons = 15 * time.Minute
	// heartbeat is the least time between two records of a working poll.
	heartbeat = 15 * time.Second
)

// Health is how polling last went.
type Health struct {
	PolledAt time.Time // The last success, to within a minute.
	Trouble  i18n.Text // What is wrong and how to fix it; empty while it works.
}

// ReadHealth returns what the running bot, or the last one, recorded.
func ReadHealth(ctx context.Context, q store.Querier) (Health, error) {
	health, _, err := store.One(ctx, q, func(h *Health) []any { return []any{store.Time(&h.PolledAt), store.JSON(&h.Trouble)} },
		`SELECT polled_at, trouble FROM poll_health`)
	return health, err
}

// healthKeeper logs each change in how polling goes, and records it.
type healthKeeper struct {
	bot      *Bot
	trouble  i18n.Text
	recorded time.Time
}

func (h *healthKeeper) failed(ctx context.Context, cause error) {
	log, trouble := h.bot.Log, i18n.Explain(cause)
	if trouble == h.trouble {
		log.Debug("Polling still fails.", "error", cause)
		return
	}
	h.trouble, h.recorded = trouble, time.Time{}
	log.Error("Polling fails, and will be retried until it works. " + trouble.En)
	h.record(ctx, func(tx *store.Tx) error {
		return tx.Exec(`INSERT INTO poll_health (id, trouble) VALUES (1, ?1) ON CONFLICT DO UPDATE SET trouble = ?1`, store.JSON(trouble))
	})
}

// worked records the success of a poll that began at the given time.
func (h *healthKeeper) worked(ctx context.Context, began time.Time) {
	if !h.trouble.IsZero() {
		h.trouble = i18n.Text{}
		h.bot.Log.Info("Polling works again.")
	}
	now := time.Now().Round(0) // By the wall clock, which runs on while a laptop sleeps.
	if now.Sub(h.recorded) < heartbeat {
		return
	}
	h.recorded = now
	h.record(ctx, func(tx *store.Tx) error {
		before, err := ReadHealth(ctx, tx)
		if err == nil && !before.PolledAt.IsZero() {
			err = h.bot.tellOfOutage(ctx, tx, before.PolledAt, began)
		}
		if err != nil {
			return err
		}
		return tx.Exec(`INSERT OR REPLACE INTO poll_health (id, polled_at) VALUES (1, ?)`, now.UnixMilli())
	})
}

func (h *healthKeeper) record(ctx context.Context, write func(*store.Tx) error) {
	if err := h.bot.DB.Tx(ctx, write); err != nil {
		h.bot.Log.Debug("Can't record how polling goes.", "error", err)
	}
}

// tellOfOutage tells those who may have lost something while nothing was polled.
func (b *Bot) tellOfOutage(ctx context.Context, tx *store.Tx, from, until time.Time) error {
	gap := until.Sub(from)
	if gap <= pressLife {
		return nil
	}
	members, err := b.Family.WithPhones(ctx, tx)
	if err != nil {
		return err
	}
	text := i18n.T(
		"🔌 %s 동안 연결이 끊겼다가 돌아왔어요. 그사이 누르신 버튼은 전달되지 않았을 수 있으니 다시 눌러 주세요.",
		"🔌 I'm back after being out of reach for %s. A button you tapped meanwhile may not have reached me, so please tap it again.")
	if gap > messageLife {
		text = i18n.T(
			"🔌 %s 동안 연결이 끊겼다가 돌아왔어요. 텔레그램은 메시지를 하루만 맡아 두니, 답을 못 받으신 것은 다시 보내 주세요.",
			"🔌 I'm back after being out of reach for %s. Telegram keeps messages for only a day, so please resend any that I don't answer.")
	}
	text = text.F(i18n.Duration(gap.Round(time.Minute)))
	for _, m := range members {
		concerned, err := outbox.SentButtons(ctx, tx, m.TelegramID, from.Add(-freshButtons))
		if err == nil && (concerned || gap > messageLife) {
			err = b.Outbox.Add(ctx, tx, m.Phone(), outbox.Message{Text: text.In(m.Lang)})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
