package bot

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"net/http"
	"strconv"
	"sync"
	"time"

	telegram "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"jipsa/bot/markup"
	"jipsa/internal/family"
	"jipsa/internal/store"
)

const (
	// firstHint is how long a turn works before it shows that. A quicker one
	// just answers.
	firstHint = 300 * time.Millisecond
	// A typing indicator fades after 5 seconds, and a draft after 30.
	renewTyping = 4 * time.Second
	renewDraft  = 20 * time.Second
	// hintTimeout is short because the answer waits for a hint in flight.
	hintTimeout = 2 * time.Second
)

// activity shows a turn at work with a typing indicator and a draft, refreshed
// at most once a second.
type activity struct {
	bot     *Bot
	chat    family.Chat
	draftID string
	stop    context.CancelFunc
	stopped chan struct{}

	mu   sync.Mutex
	view view
}

// view is what the draft should show: the answer so far, or else a step.
type view struct{ answer, doing, subject string }

func (b *Bot) beginActivity(ctx context.Context, chat family.Chat) *activity {
	a := &activity{bot: b, chat: chat, draftID: strconv.Itoa(1 + rand.IntN(math.MaxInt32-1)), stopped: make(chan struct{})}
	ctx, a.stop = context.WithCancel(ctx)
	b.drafts.Store(a.draftID, chat)
	b.tasks.Go(func() {
		defer close(a.stopped)
		defer b.drafts.Delete(a.draftID)
		a.run(ctx)
	})
	return a
}

func (a *activity) Text(soFar string) { a.set(view{answer: soFar}) }

func (a *activity) Step(doing, subject string) {
	switch {
	case a.bot.ShowDetails:
		a.set(view{doing: doing, subject: subject})
	case a.bot.ShowSteps:
		a.set(view{doing: doing})
	}
}

func (a *activity) End() {
	a.stop()
	<-a.stopped
}

func (a *activity) set(v view) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.view = v
}

func (a *activity) run(ctx context.Context) {
	var shown view
	var typed, drafted time.Time
	canDraft := true
	for pause := firstHint; store.Sleep(ctx, pause); pause = paddedSecond {
		if time.Since(typed) >= renewTyping-paddedSecond/2 && a.hint(ctx, a.typing) == nil {
			typed = time.Now()
		}
		a.mu.Lock()
		wanted := a.view
		a.mu.Unlock()
		if !canDraft || wanted == (view{}) || (wanted == shown && time.Since(drafted) < renewDraft) {
			continue
		}
		err := a.hint(ctx, func(ctx context.Context) error { return a.draft(ctx, wanted) })
		if err == nil {
			shown, drafted = wanted, time.Now()
		}
		// An older Bot API server has no drafts.
		canDraft = !refusedWith(err, http.StatusBadRequest, http.StatusNotFound)
	}
}

var errSkipped = errors.New("skipped")

// hint makes a call if the rates allow. It lets a call in flight finish even
// after ctx ends: abandoned, it could still arrive after the answer.
func (a *activity) hint(ctx context.Context, call func(context.Context) error) error {
	if ctx.Err() != nil || !a.bot.pace.admitHint(a.chat.ID) {
		return errSkipped
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), hintTimeout)
	defer cancel()
	err := call(ctx)
	if wait := retryAfter(err); wait > 0 {
		a.bot.pace.holdUntil(a.chat.ID, time.Now().Add(wait))
	}
	return err
}

func (a *activity) typing(ctx context.Context) error {
	_, err := a.bot.api.SendChatAction(ctx, &telegram.SendChatActionParams{
		ChatID: a.chat.ID, MessageThreadID: threadID(a.chat), Action: models.ChatActionTyping,
	})
	return err
}

func (a *activity) draft(ctx context.Context, v view) error {
	redact := a.bot.Assistant.Secrets.Redact
	pieces := markup.Join(markup.Markdown(redact(v.answer)), markup.Plain(v.doing), markup.Code(v.subject)).Split()
	if len(pieces) == 0 {
		return errSkipped
	}
	newest := pieces[len(pieces)-1]
	_, err := a.bot.api.SendMessageDraft(ctx, &telegram.SendMessageDraftParams{
		ChatID: a.chat.ID, MessageThreadID: threadID(a.chat), DraftID: a.draftID,
		Text: newest.Text, Entities: newest.Entities, CanStop: true,
	})
	return err
}
