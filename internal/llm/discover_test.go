package llm_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"jipsa/internal/llm"
	"jipsa/internal/llm/llmtest"
	"jipsa/internal/ollama"
	"jipsa/internal/testnet"
)

var sayOK = llmtest.Always(llmtest.Say("ok"))

func info(t *testing.T, c *llm.Client) llm.Info {
	t.Helper()
	info, err := c.Info(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return info
}

func loaded(t *testing.T, server http.Handler) []ollama.Running {
	t.Helper()
	network := testnet.New(t)
	network.Serve("model", server)
	running, err := ollama.New("http://model/v1", "", network.Client()).Loaded(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return running
}

func TestOllamaWindow(t *testing.T) {
	for name, c := range map[string]struct {
		server, modelfile, trained, setting int
		readOnly                            bool
		reported, real, models              int
	}{
		"widened":              {reported: 8192, real: 8192, models: 2},
		"as set":               {setting: 16384, reported: 16384, real: 16384, models: 2},
		"as far as trained":    {trained: 6000, reported: 6000, real: 6000, models: 2},
		"trained on less":      {trained: 2048, reported: 2048, real: 2048, models: 1},
		"server has more":      {server: 32768, reported: 32768, real: 32768, models: 1},
		"modelfile has more":   {modelfile: 20000, reported: 20000, real: 20000, models: 1},
		"modelfile has less":   {server: 32768, modelfile: 2048, reported: 8192, real: 8192, models: 2},
		"set below the server": {server: 32768, setting: 4096, reported: 4096, real: 32768, models: 1},
		"cannot be widened":    {server: 3000, setting: 16384, readOnly: true, reported: 3000, real: 3000, models: 1},
	} {
		t.Run(name, func(t *testing.T) {
			model := llmtest.Model("qwen3:4b", "tools")
			model.Window, model.Trained = c.modelfile, c.trained
			server := llmtest.NewOllama(sayOK, model)
			server.Window, server.ReadOnly = c.server, c.readOnly
			for range 2 { // The second start meets what the first left behind.
				client := connect(t, server, func(o *llm.Options) { o.ContextTokens = c.setting })
				complete(t, client, hello())
				want := llm.Info{Model: "qwen3:4b", Window: c.reported, Parallel: 1, Ollama: true, Tools: true}
				if got := info(t, client); got != want || loaded(t, server)[0].Window != c.real || len(server.Installed()) != c.models {
					t.Errorf("%+v, running %+v, installed %+v", got, loaded(t, server), server.Installed())
				}
			}
		})
	}
}

func TestOllamaModelsComeAndGo(t *testing.T) {
	embedder := llmtest.Model("embeddinggemma")
	embedder.Capabilities = []string{"embedding"}
	server := llmtest.NewOllama(sayOK, embedder)
	for _, name := range []string{"", "missing", "embeddinggemma"} {
		if _, err := connect(t, server, named(name)).Info(t.Context()); !errors.Is(err, llm.ErrNoModel) {
			t.Errorf("model %q: %v", name, err)
		}
	}

	server.Install(llmtest.Model("smol"))
	client := connect(t, server, named("Smol"))
	complete(t, client, hello())
	if got := info(t, client); got.Model != "smol:latest" || got.Tools || len(server.Requests()) != 1 {
		t.Errorf("%+v after %d requests", got, len(server.Requests()))
	}

	widened := server.Requests()[0].Model
	if got := info(t, connect(t, server, named(widened))); got.Model != "smol:latest" {
		t.Errorf("named by its widened copy: %+v", got)
	}
	server.Remove(widened)
	complete(t, client, hello())
	server.Remove("smol")
	if _, err := connect(t, server).Info(t.Context()); !errors.Is(err, llm.ErrNoModel) || len(server.Installed()) != 1 {
		t.Errorf("%v with %+v left installed", err, server.Installed())
	}
	if _, err := client.Complete(t.Context(), hello()); !errors.Is(err, llm.ErrNoModel) {
		t.Errorf("after removing the model: %v", err)
	}
}

func TestKeepWarm(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		model := llmtest.Model("qwen3:4b")
		server := llmtest.NewOllama(sayOK, model)
		client := connect(t, server)
		ctx, cancel := context.WithCancel(t.Context())
		var warming sync.WaitGroup
		warming.Go(func() { client.KeepWarm(ctx) })
		defer warming.Wait()
		defer cancel()

		time.Sleep(time.Hour + time.Second)
		if running := loaded(t, server); len(running) != 1 || running[0].Window != 8192 || len(server.Requests()) != 0 {
			t.Errorf("running %+v after %d chat requests", running, len(server.Requests()))
		}

		model.Digest, model.Capabilities = "updated", []string{"completion", "tools"}
		server.Install(model)
		time.Sleep(5 * time.Minute)
		complete(t, client, hello())
		if sent := server.Requests(); len(sent) != 1 || len(sent[0].Tools) != 1 {
			t.Errorf("the widened copy was not brought up to date: %+v", server.Installed())
		}

		server.Restart(32768)
		time.Sleep(5 * time.Minute)
		if got := info(t, client); got.Window != 32768 {
			t.Errorf("after a restart with a larger window: %+v", got)
		}
	})
}

func TestKeepWarmLeavesOtherServersAlone(t *testing.T) {
	for name, c := range map[string]struct {
		adjust func(*llm.Options)
		most   int32
	}{"local": {named("m"), 2}, "remote": {remote, 0}} {
		synctest.Test(t, func(t *testing.T) {
			var requests atomic.Int32
			client := connect(t, counting(&requests, llmtest.New(sayOK)), c.adjust)
			ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
			defer cancel()
			if client.KeepWarm(ctx); ctx.Err() == nil || requests.Load() > c.most {
				t.Errorf("%s: %d requests, context %v", name, requests.Load(), ctx.Err())
			}
		})
	}
}

func counting(requests *atomic.Int32, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		next.ServeHTTP(w, r)
	})
}

func TestDiscoveryIsSharedAndRedoneAfterAnOutage(t *testing.T) {
	network := testnet.New(t)
	client := llm.New(llm.Options{BaseURL: "http://model/v1/", HTTP: network.Client()})
	if _, err := client.Info(t.Context()); !errors.Is(err, llm.ErrDown) {
		t.Errorf("before the server is up: %v", err)
	}

	var requests atomic.Int32
	stop := network.Serve("model", counting(&requests, llmtest.New(sayOK)))
	var asking sync.WaitGroup
	for range 16 {
		asking.Go(func() {
			if got, err := client.Info(t.Context()); got.Model != llmtest.ModelName {
				t.Errorf("%+v, %v", got, err)
			}
		})
	}
	if asking.Wait(); requests.Load() != 2 {
		t.Errorf("%d requests, want one for Ollama's version and one for the list", requests.Load())
	}

	stop()
	if _, err := client.Complete(t.Context(), hello()); !errors.Is(err, llm.ErrDown) {
		t.Errorf("while the server is down: %v", err)
	}
	network.Serve("model", llmtest.NewOllama(sayOK, llmtest.Model("new")))
	if got := info(t, client); got.Model != "new:latest" {
		t.Errorf("after the outage: %+v", got)
	}
}

func TestOllamaBehindAProxyThatStartsFirst(t *testing.T) {
	var up atomic.Bool
	server := llmtest.NewOllama(sayOK, llmtest.Model("m"))
	client := connect(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !up.Load() {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		server.ServeHTTP(w, r)
	}), named("m"))
	info(t, client)
	up.Store(true)
	if !info(t, client).Ollama {
		t.Error("the proxy's failure was remembered as a plain server")
	}
}

func TestListedModels(t *testing.T) {
	keep := func(*llm.Options) {}
	wide := func(o *llm.Options) { o.ContextTokens = 50000 }
	for name, c := range map[string]struct {
		list   string
		adjust func(*llm.Options)
		model  string
		window int
	}{
		"local":            {`{"id":"nomic-embed-text"},{"id":"m"}`, keep, "m", 8192},
		"remote":           {`{"id":"m"}`, remote, "m", 32768},
		"set":              {`{"id":"m"}`, wide, "m", 50000},
		"vllm":             {`{"id":"m","max_model_len":4000}`, wide, "m", 4000},
		"llama.cpp":        {`{"id":"a.gguf","meta":{"n_ctx":5000,"n_ctx_train":99999}}`, named("m"), "m", 5000},
		"older llama.cpp":  {`{"id":"m","meta":{"n_ctx_train":99999}}`, keep, "m", 3000},
		"openrouter":       {`{"id":"a","supported_parameters":[]},{"id":"m","context_length":64000,"supported_parameters":["tools"]}`, remote, "m", 64000},
		"unreadable":       {`?`, named("m"), "m", 8192},
		"nothing to use":   {`{"id":"nomic-embed-text"}`, keep, "", 0},
		"no list, no name": {`?`, keep, "", 0},
	} {
		t.Run(name, func(t *testing.T) {
			answers := map[string]string{"/v1/models": `{"data":[` + c.list + `]}`, "/props": `{"default_generation_settings":{"n_ctx":3000}}`}
			got, err := connect(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if answers[r.URL.Path] == "" {
					_, _ = io.WriteString(w, `{"error":"Unexpected endpoint or method."}`) // LM Studio says so with a 200.
				}
				_, _ = io.WriteString(w, answers[r.URL.Path])
			}), c.adjust).Info(t.Context())
			want := llm.Info{Model: c.model, Window: c.window, Parallel: 16, Tools: true}
			if c.model == "" && !errors.Is(err, llm.ErrNoModel) || c.model != "" && got != want {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
}
