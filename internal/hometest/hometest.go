// Package hometest runs a whole household for a test: the real bot, assistant,
// timers and SQLite file, against a fake Telegram and a scripted model, on
// testing/synctest's clock.
package hometest

import (
	"context"
	"log/slog"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"jipsa/assistant"
	"jipsa/bot"
	"jipsa/bot/bottest"
	"jipsa/internal/family"
	"jipsa/internal/llm"
	"jipsa/internal/llm/llmtest"
	"jipsa/internal/outbox"
	"jipsa/internal/secret"
	"jipsa/internal/store"
	"jipsa/internal/testnet"
	"jipsa/internal/tool"
	"jipsa/sched"
)

const (
	// TokenSecret is the part of the bot's token that must appear nowhere.
	TokenSecret = "open-sesame_open-sesame"
	// ApproveTimeout is how long a question waits.
	ApproveTimeout = 3 * time.Minute
)

// Home is a household. Its clock starts on Friday 2026-12-25 at 10:00 in Seoul.
type Home struct {
	testing.TB
	Network  *testnet.Network
	Telegram *bottest.Server
	Model    *llmtest.Server
	Mom, Dad *bottest.User // The admin, in Korean, and an adult, in English.
	Logged   Buffer

	// These count at the next Start.
	Token   string
	Members []int64
	Family  family.Family
	Window  int
	Skills  func() []tool.Skill
	Tweak   func(*assistant.Options)

	// These are the running process's.
	Path      string
	DB        *store.DB
	Outbox    *outbox.Box
	Timers    *sched.Timers
	Assistant *assistant.Assistant
	Logger    *slog.Logger
	// Stop ends the process.
	Stop func()

	ctx     context.Context
	running sync.WaitGroup
	mu      sync.Mutex
	script  llmtest.Script
}

// Run calls test with a Home that has not been started.
func Run(t *testing.T, test func(*Home)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		seoul, err := time.LoadLocation("Asia/Seoul")
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Until(time.Date(2026, 12, 25, 10, 0, 0, 0, seoul)))
		test(newHome(t, seoul))
	})
}

func newHome(t testing.TB, zone *time.Location) *Home {
	const token = "42:" + TokenSecret
	h := &Home{
		TB: t, Network: testnet.New(t), Telegram: bottest.New(token),
		Token: token, Members: []int64{100, 200}, Family: family.Family{Zone: zone}, Window: 64_000,
		Skills: func() []tool.Skill { return nil }, Tweak: func(*assistant.Options) {},
		Path: filepath.Join(t.TempDir(), "jipsa.db"), Stop: func() {}, script: Echo,
	}
	h.Mom, h.Dad = h.Telegram.User(100, "엄마", "ko"), h.Telegram.User(200, "Dad", "en")
	h.Model = llmtest.New(func(r llmtest.Request) llmtest.Reply {
		h.mu.Lock()
		script := h.script
		h.mu.Unlock()
		return script(r)
	})
	h.Network.Serve("telegram", h.Telegram)
	h.Network.Serve("model", h.Model)
	t.Cleanup(func() {
		h.Stop()
		if strings.Contains(h.Logged.String(), TokenSecret) {
			t.Error("the token is in the log")
		}
		if t.Failed() {
			t.Logf("Mom's chat:\n%s\nDad's chat:\n%s\nThe log:\n%s", h.Mom.Transcript(), h.Dad.Transcript(), &h.Logged)
		}
	})
	return h
}

// Account is the bot's account on the fake Telegram.
func (h *Home) Account() bot.Account {
	return bot.Account{Server: "http://telegram", Token: h.Token, HTTP: h.Network.Client()}
}

// Start is a new process: it shares only the database file with the last one.
// Its log is at debug level, and nothing redacts it.
func (h *Home) Start() {
	h.Helper()
	ctx, cancel := context.WithCancel(h.Context())
	log := slog.New(slog.NewTextHandler(&h.Logged, &slog.HandlerOptions{Level: slog.LevelDebug}))
	db, err := store.Open(ctx, h.Path)
	h.OK(err)
	h.ctx, h.Logger, h.DB, h.Outbox, h.Timers = ctx, log, db, outbox.New(), sched.New(db, h.Family, log)
	h.Write(func(tx *store.Tx) error { return h.Family.Admit(ctx, tx, h.Members) })

	secrets := &secret.Set{}
	secrets.Add(h.Token)
	options := assistant.Options{
		DB: db, Family: h.Family, Outbox: h.Outbox, Secrets: secrets, Log: log, Skills: h.Skills(),
		Model: llm.New(llm.Options{
			BaseURL: "http://model/v1", Model: llmtest.ModelName, HTTP: h.Network.Client(), Log: log,
			Stream: true, NativeTools: true, ContextTokens: h.Window, MaxTokens: 8192,
		}),
		Mode: assistant.Balanced, ApproveTimeout: ApproveTimeout, Limits: assistant.Limits{Steps: 15, Repeats: 3, Loops: 3},
		Workspace: func(family.Chat) (string, error) { return filepath.Dir(h.Path), nil },
	}
	h.Tweak(&options)
	h.Assistant = assistant.New(options)
	b, err := bot.New(bot.Options{
		Account: h.Account(), DB: db, Family: h.Family, Outbox: h.Outbox, Timers: h.Timers, Assistant: h.Assistant, Log: log, ShowSteps: true,
	})
	h.OK(err)
	h.Go(b.Run)
	h.Stop = sync.OnceFunc(func() {
		cancel()
		h.running.Wait()
		h.OK(db.Close())
	})
}

// Go runs f for as long as the process does.
func (h *Home) Go(f func(context.Context)) {
	ctx := h.ctx
	h.running.Go(func() { f(ctx) })
}

// Restart stops the process, lets downtime pass, and starts another.
func (h *Home) Restart(downtime time.Duration) {
	h.Stop()
	time.Sleep(downtime)
	h.Start()
}

// Answer sets the model's script.
func (h *Home) Answer(script llmtest.Script) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.script = script
}

// Echo answers with the last line of the person's message.
func Echo(r llmtest.Request) llmtest.Reply {
	asked := r.LastUser()
	return llmtest.Say("re: " + asked[strings.LastIndex(asked, "\n")+1:])
}

// Down is the script of a model server that is out of order.
var Down = llmtest.Always(llmtest.Fail(http.StatusServiceUnavailable, "down"))

// Pass lets time go by, and everything that is due by then happen.
func Pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// Write commits f.
func (h *Home) Write(f func(*store.Tx) error) {
	h.Helper()
	h.OK(h.DB.Tx(h.Context(), f))
}

// Buffer is a strings.Builder that goroutines can share.
type Buffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
