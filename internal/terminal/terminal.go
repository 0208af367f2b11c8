// Package terminal is the front end for the admin at the server itself: a chat
// of plain lines, on the same assistant and database as Telegram's.
package terminal

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"jipsa/assistant"
	"jipsa/internal/console"
	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/sched"
)

// lookEvery is how often the end of a turn that said nothing last is looked for.
const lookEvery = 100 * time.Millisecond

// Options are a Terminal's parts.
type Options struct {
	Console   *console.Console
	DB        *store.DB
	Family    family.Family
	Outbox    *outbox.Box
	Assistant *assistant.Assistant
	Timers    *sched.Timers

	// Chat is this terminal's, and no other running process's.
	Chat family.Chat
	// BotRuns reports whether a bot is running on the same database.
	BotRuns func() bool
	// Interrupts stop the turn at work, or else end the chat.
	Interrupts <-chan os.Signal
	// Downloads is the folder for the files that the assistant hands over.
	Downloads string

	ShowSteps, ShowDetails bool
}

// Terminal is one chat. It runs once.
type Terminal struct {
	Options
	owner  int64
	screen screen

	choices  outbox.Item   // The newest message that has buttons.
	question []outbox.Item // The questions that wait for a yes or no, the newest last.
}

// New returns a Terminal.
func New(o Options) *Terminal {
	return &Terminal{Options: o, screen: screen{console: o.Console}}
}

// Run holds the conversation until the input or ctx ends. Piped lines are taken
// one at a time, each once the one before it has been answered.
func (t *Terminal) Run(ctx context.Context) error {
	if err := t.DB.Tx(ctx, func(tx *store.Tx) error { return t.begin(ctx, tx) }); err != nil {
		return err
	}
	working, stop := context.WithCancel(ctx)
	var tasks sync.WaitGroup
	tasks.Go(func() { t.Assistant.Run(working, frontEnd{t}) })
	tasks.Go(func() { t.Timers.RunFor(working, t.owner, t.Chat, func() bool { return t.ringsHere(working) }) })

	err := t.converse(working, t.readLines(working))
	if ctx.Err() != nil {
		err = nil
	}
	stop()
	tasks.Wait()

	ctx = context.WithoutCancel(ctx)
	defer t.screen.endLine()
	return errors.Join(err, t.DB.Tx(ctx, func(tx *store.Tx) error { return t.stopAll(ctx, tx) }), t.deliver(ctx))
}

// begin also drops what a killed terminal left unfinished: it was meant for that
// terminal's folder.
func (t *Terminal) begin(ctx context.Context, tx *store.Tx) error {
	owner, err := t.Family.Owner(ctx, tx)
	if err != nil {
		return err
	}
	t.owner = owner.ID
	return errors.Join(t.Family.SeenInTerminal(tx, t.Console.Lang), t.stopAll(ctx, tx))
}

func (t *Terminal) stopAll(ctx context.Context, tx *store.Tx) error {
	for {
		if ended, _, err := t.Assistant.Stop(ctx, tx, t.Chat); ended == 0 || err != nil {
			return err
		}
	}
}

// ringsHere reports whether the admin's reminders belong in this terminal. One
// that could ring on a phone later is not spent on a pipe.
func (t *Terminal) ringsHere(ctx context.Context) bool {
	paired, err := t.Family.Paired(ctx, t.DB)
	return err == nil && (!paired || t.Console.Interactive && !t.BotRuns())
}

type typed struct {
	line string
	err  error
}

// readLines leaves its goroutine behind in a read that can't be interrupted.
func (t *Terminal) readLines(ctx context.Context) <-chan typed {
	lines := make(chan typed)
	go func() {
		for err := error(nil); err == nil; {
			var line string
			line, err = t.Console.ReadLine()
			select {
			case lines <- typed{line, err}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

func (t *Terminal) converse(ctx context.Context, lines <-chan typed) error {
	for {
		// A turn's last words commit with its end, so once it is over they are there to deliver.
		busy, err := t.Assistant.Busy(ctx, t.Chat)
		if err := errors.Join(err, t.deliver(ctx)); err != nil {
			return err
		}
		next, pause := lines, store.Recheck
		switch {
		case len(t.question) > 0:
			t.screen.prompt("[y/N] ")
		case !busy:
			t.screen.prompt("» ")
		case t.Console.Interactive:
			pause = lookEvery
		default:
			next, pause = nil, lookEvery
		}

		select {
		case <-ctx.Done():
			return nil
		case <-t.Outbox.Added:
		case <-time.After(pause):
		case <-t.Interrupts:
			if t.screen.endLine(); !busy {
				return nil
			}
			err = t.take(ctx, "/stop")
		case in := <-next:
			if err = in.err; err == nil {
				t.screen.entered()
				err = t.take(ctx, in.line)
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// frontEnd is the Terminal as the assistant sees it.
type frontEnd struct{ *Terminal }

func (f frontEnd) Owns(chat family.Chat) bool { return chat == f.Chat }

// AskIn never asks a pipe, whose next line was written before the question.
func (f frontEnd) AskIn(who family.Member, from family.Chat) (family.Chat, bool) {
	if f.Console.Interactive {
		return from, true
	}
	return who.Phone(), who.TelegramID != 0 && f.BotRuns()
}

func (f frontEnd) Begin(family.Chat) assistant.Activity { return activity(f) }

func (frontEnd) Fetch(_ context.Context, file tool.File) ([]byte, error) {
	return os.ReadFile(file.Handle)
}

// Greeting opens a chat with a person.
var Greeting = i18n.T(
	"집사예요. 편하게 말씀하세요. 도움말은 /help, 버튼은 /1 /2, 파일 보내기는 /file 경로, 끝낼 때는 Ctrl+D예요.",
	"This is Jipsa. Ask me anything. /help shows what I do, /1 or /2 presses a button, /file PATH sends a file, and Ctrl+D leaves.")
