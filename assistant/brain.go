package assistant

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"jipsa/internal/i18n"
	"jipsa/internal/llm"
	"jipsa/internal/store"
)

const (
	// modelSlots is the most requests that any model server is sent at once.
	modelSlots = 16
	// reprobeEvery is how often a model server that was down is looked for.
	reprobeEvery = 30 * time.Second
)

// brain shares the model among the chats, first come first served, and
// remembers how it last did so that /status needn't ask it.
type brain struct {
	model *llm.Client
	slots *semaphore.Weighted

	mu      sync.Mutex
	name    string
	trouble error
}

func newBrain(model *llm.Client) *brain {
	return &brain{model: model, slots: semaphore.NewWeighted(modelSlots)}
}

func (b *brain) info(ctx context.Context) (llm.Info, error) {
	info, err := b.model.Info(ctx)
	b.note(ctx, info, err)
	return info, err
}

// complete waits for the model's attention, marking w as waiting meanwhile.
func (b *brain) complete(ctx context.Context, w *worker, info llm.Info, request llm.Request) (llm.Reply, error) {
	share := int64(max(1, modelSlots/max(1, info.Parallel)))
	w.waiting.Store(true)
	err := b.slots.Acquire(ctx, share)
	w.waiting.Store(false)
	if err != nil {
		return llm.Reply{}, err
	}
	defer b.slots.Release(share)
	reply, err := b.model.Complete(ctx, request)
	b.note(ctx, info, err)
	return reply, err
}

func (b *brain) note(ctx context.Context, info llm.Info, err error) {
	if ctx.Err() != nil {
		return
	}
	if !errors.Is(err, llm.ErrDown) && !errors.Is(err, llm.ErrNoModel) && !errors.Is(err, llm.ErrAuth) {
		err = nil // Any other error is the request's, not the server's.
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.name, b.trouble = info.Model, err
}

func (b *brain) last() (name string, trouble error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.name, b.trouble
}

// watch finds the model ahead of the first message, and again after trouble.
func (b *brain) watch(ctx context.Context, log *slog.Logger) {
	for pause := time.Duration(0); store.Sleep(ctx, pause); pause = reprobeEvery {
		if name, trouble := b.last(); name != "" && trouble == nil {
			continue
		}
		if info, err := b.info(ctx); err == nil {
			log.Info("The model is ready.", "model", info.Model, "window", info.Window, "native_tools", info.Tools)
		} else if pause == 0 && ctx.Err() == nil {
			log.Warn("No model yet; `jipsa doctor` says how to get one. Everyday requests work without it.", "error", err)
		}
	}
}

// status is the model's line in /status.
func (b *brain) status() i18n.Text {
	switch name, trouble := b.last(); {
	case errors.Is(trouble, llm.ErrNoModel):
		return i18n.T("🧠 AI 모델이 아직 없어요.", "🧠 There is no AI model yet.")
	case trouble != nil:
		return i18n.T("🧠 AI가 연결되지 않았어요.", "🧠 The AI isn't reachable.")
	case name == "":
		return i18n.T("🧠 AI를 준비하고 있어요.", "🧠 The AI is getting ready.")
	default:
		return i18n.T("🧠 AI 모델: %s", "🧠 AI model: %s").F(name)
	}
}
