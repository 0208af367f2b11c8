// Package bot is the Telegram front end, and the only package that knows
// Telegram. It long-polls, so it opens no port.
//
//	poll → inbox → route → assistant → outbox → send
//
// An update is committed to the inbox before Telegram is told that it arrived,
// and is marked as handled in the transaction that acts on it. A message leaves
// the outbox only after Telegram has accepted it or refused it for good.
package bot

import (
	"context"
	"log/slog"
	"sync"
	"time"

	telegram "github.com/go-telegram/bot"

	"jipsa/assistant"
	"jipsa/internal/family"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/sched"
)

// Options are a Bot's parts.
type Options struct {
	Account   Account
	DB        *store.DB
	Family    family.Family
	Outbox    *outbox.Box
	Assistant *assistant.Assistant
	Timers    *sched.Timers
	Log       *slog.Logger

	// ShowSteps puts a line for the tool in use in the draft; ShowDetails adds
	// its command or content.
	ShowSteps, ShowDetails bool
}

// Bot connects the assistant to Telegram. Only one may run on a database.
type Bot struct {
	Options
	api      *telegram.Bot
	received store.Signal
	pace     *pace
	drafts   sync.Map       // The family.Chat of each live draft, by its id.
	tasks    sync.WaitGroup // Every goroutine that Run starts, directly or not.
}

// New returns a Bot without touching the network.
func New(o Options) (*Bot, error) {
	api, err := o.Account.client()
	if err != nil {
		return nil, err
	}
	return &Bot{Options: o, api: api, received: store.NewSignal(), pace: newPace()}, nil
}

// Run serves the household until ctx ends, riding out every outage, and returns
// once all its work has stopped.
func (b *Bot) Run(ctx context.Context) {
	defer b.tasks.Wait()
	b.tasks.Go(func() { b.poll(ctx) })
	b.tasks.Go(func() { b.send(ctx) })
	b.tasks.Go(func() { b.Timers.Run(ctx) })
	b.tasks.Go(func() { b.keepHouse(ctx) })

	// A yes that arrived in time, but was not handled before a crash, must
	// count before the assistant takes the silence for a no.
	pause := b.drainInbox(ctx)
	b.tasks.Go(func() { b.Assistant.Run(ctx, frontEnd{b, ctx}) })
	for b.received.Wait(ctx, pause) {
		pause = b.drainInbox(ctx)
	}
}

// frontEnd is the Bot as the assistant sees it, for the length of one Run.
type frontEnd struct {
	bot *Bot
	ctx context.Context
}

func (frontEnd) Owns(chat family.Chat) bool { return !chat.IsTerminal() }

func (frontEnd) AskIn(_ family.Member, from family.Chat) (family.Chat, bool) { return from, true }

func (f frontEnd) Begin(chat family.Chat) assistant.Activity { return f.bot.beginActivity(f.ctx, chat) }

func (f frontEnd) Fetch(ctx context.Context, file tool.File) ([]byte, error) {
	return f.bot.fetch(ctx, file)
}

// keepHouse sets the command menu, and from then on deletes old records each hour.
func (b *Bot) keepHouse(ctx context.Context) {
	menuSet := false
	for pause := time.Second / 4; store.Sleep(ctx, pause); pause = min(4*pause, time.Hour) {
		if !menuSet {
			err := b.setMenu(ctx)
			if menuSet = err == nil; !menuSet {
				b.Log.Debug("Can't set the command menu yet.", "error", err)
			}
		}
		if pause < time.Minute {
			continue // Leave the first moments to the people who waited.
		}
		for _, prune := range []func(*store.Tx) error{pruneInbox, outbox.Prune, assistant.Prune} {
			if err := b.DB.Tx(ctx, prune); err != nil {
				b.Log.Warn("Can't delete old records.", "error", err)
			}
		}
	}
}
