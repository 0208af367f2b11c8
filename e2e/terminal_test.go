//go:build unix

package e2e

import (
	"io"
	"net/http/httptest"
	"os"
	"regexp"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"

	"jipsa/internal/hometest"
	"jipsa/internal/llm/llmtest"
	"jipsa/internal/ollama"
)

// onTerminal starts jipsa with a terminal, and returns what waits for some
// words on it and then types a line.
func (h *house) onTerminal(args ...string) (answer func(prompt, line string)) {
	cmd := h.command(args...)
	terminal, theirs, err := pty.Open()
	h.OK(err)
	defer theirs.Close()
	_, err = term.MakeRaw(int(theirs.Fd())) // A test types faster than a program turns the echo off.
	h.OK(err)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = theirs, theirs, theirs
	h.OK(cmd.Start())
	go func() { _, _ = io.Copy(&h.log, terminal) }()
	h.Cleanup(func() {
		_ = cmd.Wait()
		terminal.Close()
	})
	return func(prompt, line string) {
		h.Helper()
		h.awaitLog(prompt)
		_, err := terminal.WriteString(line + "\n")
		h.OK(err)
	}
}

func TestFirstRun(t *testing.T) {
	h := newHouse(t, nil)
	models := llmtest.NewOllama(hometest.Echo)
	models.Registry = []ollama.Model{llmtest.Model(ollama.Recommended, "tools")}
	server := httptest.NewServer(models)
	t.Cleanup(server.Close)
	h.env["JIPSA_BASE_URL"], h.env["JIPSA_TELEGRAM_TOKEN"], h.env["JIPSA_CHATS"] = server.URL, "", ""

	answer := h.onTerminal()
	answer("Paste the token", "42:wrong")
	h.awaitLog("Telegram rejects that token")
	h.awaitPrompts("Paste the token", 2)
	answer("Paste the token", "Use this token to access the HTTP API: "+token)
	answer("Download "+ollama.Recommended, "y")
	h.awaitLog("?start=")
	code := regexp.MustCompile(`\?start=([\w-]+)`).FindStringSubmatch(h.log.String())[1]

	h.Ask(h.Mom, "/start "+code, "집사예요")
	h.awaitLog("엄마 is now the admin")
	h.Ask(h.Dad, "/start "+code, "200")
	h.Mom.Say("안녕")
	h.Mom.Await(h, "re: 안녕")
	info, err := os.Stat(h.path("config.env"))
	h.OK(err)
	h.Equal("the mode of the settings", info.Mode().Perm(), os.FileMode(0o600))
	h.Holds(h.log.String(), "█", "100%")
}

func (h *house) awaitPrompts(prompt string, n int) {
	h.await(prompt, func() bool { return len(regexp.MustCompile(prompt).FindAllString(h.log.String(), -1)) >= n })
}

func TestPipedChat(t *testing.T) {
	h := newHouse(t, runner)
	h.env["JIPSA_TELEGRAM_TOKEN"], h.env["JIPSA_CHATS"] = "", ""
	h.run("hello\nremind me to stretch tomorrow at 9\n/1\n/week\n$ rm -r x\n", "", 0, "re: hello", "[/1 Make it 9 PM]", "1. 9:00 PM · stretch", "!result: exit")

	h.stopModel()
	h.run("/week\nhello\n", "", 0, "ollama.com/download", "stretch", "can't reach the AI")
}

func TestTheTerminalAsksAndRings(t *testing.T) {
	h := newHouse(t, runner)
	answer := h.onTerminal("run")
	answer("»", "$ mkdir d && rm -r d && echo gone$((1+1))")
	answer("[y/N]", "y")
	answer("gone2", "remind me in 1 second to blink")
	answer("⏰ blink", "/exit")
}

func TestTheTerminalReachesThePhone(t *testing.T) {
	h := newHouse(t, runner)
	h.bot()
	h.Ask(h.Mom, "/start")
	h.run("2초 뒤에 창문 닫으라고 알려줘\n", "run", 0, "✅")
	h.Next(h.Mom, "⏰ 창문 닫기")
}

func TestSettings(t *testing.T) {
	h := newHouse(t, runner)
	h.OK(os.MkdirAll(h.path(), 0o700))
	write := func(text string, mode os.FileMode) {
		h.OK(os.WriteFile(h.path("config.env"), []byte(text), mode))
		h.OK(os.Chmod(h.path("config.env"), mode))
	}
	write("JIPSA_TELEGRAM_TOKEN="+token, 0o644)
	h.run("", "bot", 1, "chmod 600 "+h.path("config.env"))
	h.run("", "doctor", 1, "chmod 600")
	write("JIPSA_MAX_STEPS=many", 0o600)
	h.run("", "bot", 1, "JIPSA_MAX_STEPS")
	write("JIPSA_HOLIDAYS=soon", 0o600)
	h.run("", "bot", 1, "JIPSA_HOLIDAYS")
	write("JIPSA_MODELS=x\nJIPSA_HOLIDAYS=2027-01-05", 0o600)
	h.run(`{"text": "2 business days from now", "now": "2027-01-04T10:00:00"}`, "parse --jsonl", 0, "JIPSA_MODEL", `"at":"2027-01-07"`)
}

func TestDoctor(t *testing.T) {
	h := newHouse(t, runner)
	h.run("", "doctor", 0, "✓ Settings", "@jipsa_test_bot works", "✓ Model", "!✗")

	end := h.bot()
	h.Ask(h.Mom, "/start")
	h.Telegram.SetToken("42:revoked")
	h.awaitLog("BotFather")
	h.run("", "doctor", 1, "✗ Telegram", "jipsa setup")
	end(syscall.SIGTERM)

	h.stopModel()
	h.run("", "doctor", 1, "Model", "To fix it")
}

func TestParse(t *testing.T) {
	h := newHouse(t, nil)
	h.run("\uFEFF"+`{"text": "내일 9시 미팅 잡아줘", "now": "2026-12-25T10:00:00"}`+"\r\nnonsense\n"+`{"text": "내일 비 와?", "now": "2026-12-25T10:00:00"}`, "parse --jsonl", 1,
		`{"intent":"schedule_set","title":"미팅","at":"2026-12-26T09:00","next":["2026-12-26T09:00"]`, `"error":"Line 2`, `{"intent":"other","at":"2026-12-26"}`)
	h.run("", "parse add milk to the shopping list", 0, `"intent":"list_add"`)
	if _, err := os.Stat(h.path()); err == nil {
		t.Error("parse made a home folder")
	}
}
