package bot_test

import (
	"context"
	"log/slog"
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
	tokenSecret    = "open-sesame_open-sesame"
	token          = "42:" + tokenSecret
	approveTimeout = 3 * time.Minute
)

// home is a household whose bot talks to a fake Telegram and a scripted model.
type home struct {
	testing.TB
	network  *testnet.Network
	tg       *bottest.Server
	model    *llmtest.Server
	mom, dad *bottest.User // The admin, in Korean, and an adult, in English.
	skill    *skill
	log      logBuffer

	// These count at the next start.
	token   string
	members []int64
	tweak   func(*bot.Options)

	path   string
	db     *store.DB
	box    *outbox.Box
	family family.Family
	stop   func()

	mu     sync.Mutex
	script llmtest.Script
}

// atHome runs test on synctest's clock with the bot started.
func atHome(t *testing.T, test func(*home)) {
	beforeStart(t, func(h *home) {
		h.start()
		test(h)
	})
}

// beforeStart is atHome for a test that starts the bot itself.
func beforeStart(t *testing.T, test func(*home)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(newHome(t)) })
}

func newHome(t testing.TB) *home {
	h := &home{
		TB: t, network: testnet.New(t), tg: bottest.New(token), skill: &skill{},
		token: token, members: []int64{100, 200}, tweak: func(*bot.Options) {},
		path: filepath.Join(t.TempDir(), "jipsa.db"), family: family.Family{Zone: time.UTC},
		stop: func() {}, script: echo,
	}
	h.mom, h.dad = h.tg.User(100, "엄마", "ko"), h.tg.User(200, "Dad", "en")
	h.model = llmtest.New(func(r llmtest.Request) llmtest.Reply {
		h.mu.Lock()
		script := h.script
		h.mu.Unlock()
		return script(r)
	})
	h.network.Serve("telegram", h.tg)
	h.network.Serve("model", h.model)
	t.Cleanup(func() {
		h.stop()
		if strings.Contains(h.log.String(), tokenSecret) {
			t.Error("the token is in the log")
		}
		if t.Failed() {
			t.Logf("The log:\n%s", &h.log)
		}
	})
	return h
}

func (h *home) account() bot.Account {
	return bot.Account{Server: "http://telegram", Token: h.token, HTTP: h.network.Client()}
}

// start is a new process: it shares only the database file with the last one.
// Its log is at debug level, and nothing redacts it.
func (h *home) start() {
	h.Helper()
	ctx, cancel := context.WithCancel(h.Context())
	log := slog.New(slog.NewTextHandler(&h.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	db, err := store.Open(ctx, h.path)
	h.ok(err)
	h.db, h.box = db, outbox.New()
	h.write(func(tx *store.Tx) error { return h.family.Admit(ctx, tx, h.members) })

	secrets := &secret.Set{}
	secrets.Add(h.token)
	timers := sched.New(db, h.family, log)
	options := bot.Options{
		Account: h.account(), DB: db, Family: h.family, Outbox: h.box, Timers: timers, Log: log, ShowSteps: true,
		Assistant: assistant.New(assistant.Options{
			DB: db, Family: h.family, Outbox: h.box, Secrets: secrets, Log: log,
			Model: llm.New(llm.Options{
				BaseURL: "http://model/v1", Model: llmtest.ModelName, HTTP: h.network.Client(), Log: log,
				Stream: true, NativeTools: true, ContextTokens: 64_000, MaxTokens: 8192,
			}),
			Skills: []tool.Skill{h.skill.wire(h.box, timers)},
			Mode:   assistant.Balanced, ApproveTimeout: approveTimeout, Limits: assistant.Limits{Steps: 15},
			Workspace: func(family.Chat) (string, error) { return filepath.Dir(h.path), nil },
		}),
	}
	h.tweak(&options)
	b, err := bot.New(options)
	h.ok(err)
	var running sync.WaitGroup
	running.Go(func() { b.Run(ctx) })
	h.stop = sync.OnceFunc(func() {
		cancel()
		running.Wait()
		h.ok(db.Close())
	})
}

func (h *home) restart() {
	h.stop()
	h.start()
}

// answer sets the model's script.
func (h *home) answer(script llmtest.Script) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.script = script
}

// echo answers with the last line of the person's message.
func echo(r llmtest.Request) llmtest.Reply {
	asked := r.LastUser()
	return llmtest.Say("re: " + asked[strings.LastIndex(asked, "\n")+1:])
}

// pass lets time go by, and everything that is due by then happen.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (h *home) write(f func(*store.Tx) error) {
	h.Helper()
	h.ok(h.db.Tx(h.Context(), f))
}

// queue puts messages in the outbox, for someone who has written before.
func (h *home) queue(to *bottest.User, messages ...outbox.Message) {
	h.Helper()
	to.Open()
	h.write(func(tx *store.Tx) error { return h.box.Add(h.Context(), tx, family.Chat{ID: to.ID}, messages...) })
}

// crowd makes n more members for the next start.
func (h *home) crowd(n int) []*bottest.User {
	people := make([]*bottest.User, n)
	for i := range people {
		people[i] = h.tg.User(int64(1000+i), "Cousin", "en")
		people[i].Open()
		h.members = append(h.members, people[i].ID)
	}
	return people
}

func (h *home) ok(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

// shows checks all that the bot has said to someone, as it stands now.
func (h *home) shows(u *bottest.User, want ...string) {
	h.Helper()
	got := u.Messages()
	same := len(got) == len(want)
	for i := 0; same && i < len(got); i++ {
		same = strings.Contains(got[i].Text, want[i])
	}
	if !same {
		h.Errorf("want messages with %q. The chat:\n%s", want, u.Transcript())
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func contains(t testing.TB, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%s: got %q, want it to hold %q", what, got, want)
	}
}

// within checks a wait on synctest's clock, where only timers take time.
func within(t testing.TB, what string, took, limit time.Duration) {
	t.Helper()
	if took > limit {
		t.Errorf("%s took %v; the limit is %v", what, took, limit)
	}
}

type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
