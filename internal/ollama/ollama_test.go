package ollama_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"jipsa/internal/llm/llmtest"
	"jipsa/internal/ollama"
	"jipsa/internal/testnet"
)

const key = "very-secret"

func connect(t *testing.T, server http.Handler) *ollama.Client {
	t.Helper()
	network := testnet.New(t)
	network.Serve("ollama", server)
	return ollama.New("http://ollama/v1", key, network.Client())
}

var hosts = map[string]string{
	"":                        "http://127.0.0.1:11434/v1",
	"0.0.0.0":                 "http://127.0.0.1:11434/v1",
	`"0.0.0.0:8000"`:          "http://127.0.0.1:8000/v1",
	":8000":                   "http://127.0.0.1:8000/v1",
	"[::]:8000":               "http://[::1]:8000/v1",
	"::1":                     "http://[::1]:11434/v1",
	"nas":                     "http://nas:11434/v1",
	"nas:99999":               "http://nas:11434/v1",
	"http://nas":              "http://nas:80/v1",
	"http://nas:11434/v1/":    "http://nas:11434/v1",
	"https://example.com/ai/": "https://example.com:443/ai/v1",
}

func TestBaseURL(t *testing.T) {
	for host, want := range hosts {
		if got := ollama.BaseURL(host); got != want {
			t.Errorf("BaseURL(%q) = %q, want %q", host, got, want)
		}
	}
}

func FuzzBaseURL(f *testing.F) {
	for host := range hosts {
		f.Add(host)
	}
	f.Fuzz(func(t *testing.T, host string) {
		if got := ollama.BaseURL(host); !strings.HasPrefix(got, "http") || !strings.HasSuffix(got, "/v1") {
			t.Errorf("BaseURL(%q) = %q", host, got)
		}
	})
}

func TestVersionTellsServersApart(t *testing.T) {
	if version, err := connect(t, llmtest.NewOllama(nil)).Version(t.Context()); version == "" {
		t.Errorf("Ollama: %v", err)
	}
	if _, err := connect(t, llmtest.New(nil)).Version(t.Context()); err == nil || errors.Is(err, ollama.ErrUnreachable) {
		t.Errorf("another server: %v", err)
	}
	if _, err := ollama.New("http://ollama/v1", "", testnet.New(t).Client()).Version(t.Context()); !errors.Is(err, ollama.ErrUnreachable) {
		t.Errorf("no server: %v", err)
	}
}

func TestPullWidenAndLoad(t *testing.T) {
	model := llmtest.Model(ollama.Recommended, "tools")
	model.Window = 2048
	server := llmtest.NewOllama(nil)
	server.Registry = []ollama.Model{model}
	client := connect(t, server)

	var last ollama.Progress
	err := client.Pull(t.Context(), model.Name, func(p ollama.Progress) {
		if p.Completed < last.Completed || p.Completed > p.Total {
			t.Errorf("%+v after %+v", p, last)
		}
		last = p
	})
	if want := (ollama.Progress{Status: "success", Completed: model.Size, Total: model.Size}); err != nil || last != want {
		t.Fatalf("pull ended with %+v, %v", last, err)
	}

	widened := ollama.WidenedName(model.Name, 9000)
	if err := errors.Join(client.Widen(t.Context(), model.Name, 9000), client.KeepAlive(t.Context(), widened)); err != nil {
		t.Fatal(err)
	}
	if running, err := client.Loaded(t.Context()); len(running) != 1 || running[0].Name != widened || running[0].Window != 9000 {
		t.Errorf("loaded: %+v, %v", running, err)
	}
	if installed, err := client.Installed(t.Context()); !reflect.DeepEqual(installed, []ollama.Model{model}) {
		t.Errorf("installed: %+v, %v", installed, err)
	}
}

func TestPullNeedsSuccess(t *testing.T) {
	const begun = `{"status":"pulling manifest"}` + "\n"
	for _, c := range []struct {
		status       int
		body, reason string
	}{
		{200, begun, "stopped before it was done"},
		{200, begun + `{"status":"succ`, "reading"},
		{200, begun + `{"error":"no space left on device"}`, "no space left"},
		{401, `{"error":"bad key ` + key + `"}`, "bad key"},
		{502, "<html>", "Bad Gateway"},
	} {
		err := connect(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		})).Pull(t.Context(), "m", func(ollama.Progress) {})
		if message := fmt.Sprint(err); !strings.Contains(message, c.reason) || strings.Contains(message, key) {
			t.Errorf("%q gave %v", c.body, err)
		}
	}
}

func TestPickOrder(t *testing.T) {
	sized := func(name string, gigabytes float64, capabilities ...string) ollama.Model {
		m := llmtest.Model(name, capabilities...)
		m.Size = int64(gigabytes * 1e9)
		return m
	}
	cloud := sized("big:cloud", 3.4, "tools")
	cloud.Cloud = true
	models := []ollama.Model{
		cloud, sized("embed:1", 3.4, "embedding"), {Name: "damaged:1"}, sized("chat:4b", 3.4), sized("huge:70b", 43, "tools"),
		sized("tiny:0.6b", 0.5, "tools"), sized("b:8b", 5, "tools"), sized("a:8b", 5, "tools"), sized(ollama.Recommended, 9, "tools"),
	}
	var order []string
	for picked, ok := ollama.Pick(models); ok; picked, ok = ollama.Pick(models) {
		order = append(order, picked.Name)
		models = slices.DeleteFunc(models, func(m ollama.Model) bool { return m.Is(picked.Name) })
	}
	if want := []string{ollama.Recommended, "a:8b", "b:8b", "tiny:0.6b", "huge:70b", "chat:4b"}; !slices.Equal(order, want) {
		t.Errorf("picked %q", order)
	}
}
