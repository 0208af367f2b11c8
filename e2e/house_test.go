//go:build unix

package e2e

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"jipsa/bot/bottest"
	"jipsa/internal/hometest"
	"jipsa/internal/llm/llmtest"
)

const token = "42:" + hometest.TokenSecret

var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "jipsa-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	binary = filepath.Join(folder, "jipsa")
	m.Run()
}

var build = sync.OnceValue(func() error {
	// go test caches a result until a file that the test looked at changes.
	_ = filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && len(entry.Name()) > 2 && entry.Name()[0] == '.' {
			return fs.SkipDir
		}
		return err
	})
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-o", binary, "../cmd/jipsa")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
})

// house is a home folder, and the servers that its processes talk to.
type house struct {
	*hometest.Home // Only for its checks, and Telegram with its two users.
	folder         string
	env            map[string]string
	stopModel      func()
	log            hometest.Buffer // What all its processes have written.
}

func newHouse(t *testing.T, script llmtest.Script) *house {
	t.Parallel()
	if err := build(); err != nil {
		t.Fatal(err)
	}
	h := &house{Home: &hometest.Home{TB: t, Telegram: bottest.New(token), Model: llmtest.New(script)}, folder: t.TempDir()}
	h.Mom, h.Dad = h.Telegram.User(100, "엄마", "ko"), h.Telegram.User(200, "Dad", "en")
	telegram, model := httptest.NewServer(h.Telegram), httptest.NewServer(h.Model)
	h.stopModel = model.Close
	h.env = map[string]string{
		"PATH": os.Getenv("PATH"), "HOME": h.folder, "LANG": "en_US.UTF-8", "TZ": "America/Denver",
		"JIPSA_TELEGRAM_API": telegram.URL, "JIPSA_BASE_URL": model.URL + "/v1", "JIPSA_TELEGRAM_TOKEN": token, "JIPSA_CHATS": "100,200",
	}
	t.Cleanup(func() {
		for _, server := range []*httptest.Server{telegram, model} {
			server.CloseClientConnections()
			server.Close()
		}
		said := h.log.String() + h.Mom.Transcript() + h.Dad.Transcript()
		for _, request := range h.Model.Requests() {
			h.Holds(string(request.Body), "!"+hometest.TokenSecret)
		}
		if h.Holds(said, "!"+hometest.TokenSecret, "!panic"); t.Failed() {
			t.Log(said)
		}
	})
	return h
}

func (h *house) path(parts ...string) string {
	return filepath.Join(append([]string{h.folder, ".jipsa"}, parts...)...)
}

func (h *house) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(h.Context(), binary, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = h.folder, &h.log, &h.log
	for name, value := range h.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

// run runs a command to its end, and checks its exit code and what it wrote.
func (h *house) run(input string, args string, code int, parts ...string) {
	h.Helper()
	var out hometest.Buffer
	cmd := h.command(strings.Fields(args)...)
	both := io.MultiWriter(&out, &h.log)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), both, both
	_ = cmd.Run()
	h.Equal("the exit code of jipsa "+args, cmd.ProcessState.ExitCode(), code)
	h.Holds(out.String(), parts...)
}

// bot starts one, and returns what sends it a signal and waits for its end.
func (h *house) bot() (end func(syscall.Signal)) {
	cmd := h.command("bot", "--verbose")
	h.OK(cmd.Start())
	var once sync.Once
	end = func(signal syscall.Signal) {
		once.Do(func() {
			_ = cmd.Process.Signal(signal)
			if err := cmd.Wait(); signal == syscall.SIGTERM {
				h.OK(err)
			}
		})
	}
	h.Cleanup(func() { end(syscall.SIGKILL) })
	return end
}

// await waits for something that another process does and doesn't announce.
func (h *house) await(what string, happened func() bool) {
	h.Helper()
	ctx, cancel := context.WithTimeout(h.Context(), time.Minute)
	defer cancel()
	for tick := time.Tick(10 * time.Millisecond); !happened(); <-tick {
		if ctx.Err() != nil {
			h.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (h *house) awaitLog(text string) {
	h.Helper()
	h.await(text, func() bool { return strings.Contains(h.log.String(), text) })
}

// runner has the model run a message that starts with "$ " as a command, and
// then say what came of it.
func runner(r llmtest.Request) llmtest.Reply {
	_, command, isCommand := strings.Cut(r.LastUser(), "$ ")
	switch {
	case r.Last().Role == "tool":
		return llmtest.Say("result: " + r.Last().Content)
	case isCommand:
		return llmtest.Call("bash", fmt.Sprintf(`{"command":%q}`, command))
	}
	return hometest.Echo(r)
}
