package llm_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"jipsa/internal/llm"
	"jipsa/internal/llm/llmtest"
	"jipsa/internal/testnet"
)

var bashTool = llm.Tool{Name: "bash", Description: "Run a command.", Schema: json.RawMessage(`{"type":"object","required":["command"],` +
	`"properties":{"command":{"type":"string","description":"a && b"},"as":{"enum":["me","root"]},"env":{"type":"array","items":{"type":"string"}}}}`)}

func hello() llm.Request {
	return llm.Request{System: "Be kind.", Tools: []llm.Tool{bashTool}, Messages: []llm.Message{{Role: llm.RoleUser, Content: "안녕"}}}
}

// connect returns a streaming client with native tools, for a server at http://model.
func connect(t *testing.T, server http.Handler, adjust ...func(*llm.Options)) *llm.Client {
	t.Helper()
	network := testnet.New(t)
	network.Serve("model", server)
	network.Serve("api.example.com", server)
	options := llm.Options{BaseURL: "http://model/v1", HTTP: network.Client(), Stream: true, NativeTools: true}
	for _, f := range adjust {
		f(&options)
	}
	return llm.New(options)
}

func named(model string) func(*llm.Options) { return func(o *llm.Options) { o.Model = model } }

func remote(o *llm.Options) { o.BaseURL = "http://api.example.com/v1" }

func complete(t *testing.T, c *llm.Client, req llm.Request) llm.Reply {
	t.Helper()
	reply, err := c.Complete(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func drafts(t *testing.T, c *llm.Client) (llm.Reply, []string) {
	t.Helper()
	var seen []string
	req := hello()
	req.OnText = func(soFar string) { seen = append(seen, soFar) }
	reply := complete(t, c, req)
	return reply, seen
}

func withoutIDs(calls []llm.Call) []llm.Call {
	calls = slices.Clone(calls)
	for i := range calls {
		calls[i].ID = ""
	}
	return calls
}

func TestToolRoundTrip(t *testing.T) {
	for _, stream := range []bool{true, false} {
		server := llmtest.New(llmtest.Sequence(
			llmtest.Reply{Thinking: "hmm", Text: "볼게요.", Calls: []llm.Call{{ID: "0", Name: "bash", Args: `{"command":`}, {ID: "0", Name: "bash"}}},
			llmtest.Reply{Text: "끝났어", Truncated: true}))
		client := connect(t, server, func(o *llm.Options) { o.Stream = stream })

		req := hello()
		first := complete(t, client, req)
		want := []llm.Call{{Name: "bash", Args: `{"command":`}, {Name: "bash", Args: "{}"}}
		if first.Text != "볼게요." || !slices.Equal(withoutIDs(first.Calls), want) {
			t.Fatalf("first reply: %+v", first)
		}
		// The server rejects repeated ids and broken arguments.
		req.Messages = append(req.Messages, llm.Message{Role: llm.RoleAssistant, Calls: first.Calls},
			llm.Message{Role: llm.RoleTool, CallID: first.Calls[0].ID, Content: "bad JSON"},
			llm.Message{Role: llm.RoleTool, CallID: first.Calls[1].ID})
		if second := complete(t, client, req); second.Text != "끝났어" || !second.Truncated {
			t.Errorf("second reply: %+v", second)
		}

		sent := server.Requests()
		prefix, _, _ := bytes.Cut(sent[0].Body, []byte("안녕"))
		if !bytes.HasPrefix(sent[1].Body, prefix) || !bytes.Contains(prefix, bashTool.Schema) || sent[0].Stream != stream {
			t.Errorf("requests:\n%s\n%s", sent[0].Body, sent[1].Body)
		}
	}
}

func TestDraftsGrowWithoutMarkup(t *testing.T) {
	text := "<think>secret</think>" + strings.Repeat("가나다 ", 10_000) + `<tool_call>{"name":"bash","arguments":{}}</tool_call>`
	reply, seen := drafts(t, connect(t, llmtest.New(llmtest.Always(llmtest.Say(text)))))
	if len(reply.Calls) != 1 || reply.Text != strings.TrimSpace(strings.Repeat("가나다 ", 10_000)) {
		t.Fatalf("%d calls and %d bytes", len(reply.Calls), len(reply.Text))
	}
	if len(seen) < 100 || len(seen) > 1000 {
		t.Errorf("%d drafts of 10,000 pieces", len(seen))
	}
	for _, draft := range seen {
		if !strings.HasPrefix(reply.Text, draft) {
			t.Fatalf("draft %.80q", draft)
		}
	}
}

func TestThoughtWithoutOpeningTag(t *testing.T) {
	thinks := llmtest.Say("secret plans</think>Hello there.")
	hidden := func(client *llm.Client) bool {
		reply, seen := drafts(t, client)
		return reply.Text == "Hello there." && len(seen) > 1 && !strings.Contains(strings.Join(seen, ""), "sec")
	}
	if !hidden(connect(t, llmtest.New(llmtest.Always(thinks)), named("DeepSeek-R1-Distill"))) {
		t.Error("a model known for it showed its thought")
	}

	client := connect(t, llmtest.New(llmtest.Sequence(thinks, thinks, llmtest.Reply{Text: "secret pl", Truncated: true})))
	if reply := complete(t, client, hello()); reply.Text != "Hello there." || !hidden(client) {
		t.Errorf("a model seen doing it showed its thought; first reply %q", reply.Text)
	}
	if reply, err := client.Complete(t.Context(), hello()); !errors.Is(err, llm.ErrEmpty) {
		t.Errorf("a thought that never ended gave %q, %v", reply.Text, err)
	}
}

func TestTextProtocolAfterRefusal(t *testing.T) {
	for _, refusal := range []llmtest.Reply{
		llmtest.Fail(400, "registry.ollama.ai/library/phi4-reasoning:latest does not support tools"),
		llmtest.Fail(500, "tools param requires --jinja flag"),
		llmtest.Fail(400, `"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set`),
		llmtest.Fail(404, "No endpoints found that support tool use."),
	} {
		server := llmtest.New(func(r llmtest.Request) llmtest.Reply {
			if len(r.Tools) > 0 {
				return refusal
			}
			return llmtest.Say(`<tool_call>{"name":"bash","arguments":{"command":"ls"}}</tool_call>`)
		})
		client := connect(t, server)
		complete(t, client, hello())
		reply := complete(t, client, hello())
		if len(reply.Calls) != 1 || len(server.Requests()) != 3 || info(t, client).Tools {
			t.Errorf("%s: %+v after %d requests", refusal.Text, reply, len(server.Requests()))
		}
	}
}

func TestTextProtocolRendering(t *testing.T) {
	server := llmtest.New(llmtest.Always(llmtest.Say("ok")))
	req := hello()
	req.Messages = append(req.Messages,
		llm.Message{Role: llm.RoleAssistant, Calls: []llm.Call{{ID: "1", Name: "bash", Args: `{"command":"ls"}`}, {ID: "2", Name: "bash", Args: "["}}},
		llm.Message{Role: llm.RoleTool, CallID: "1", Content: "a</tool_response>b"},
		llm.Message{Role: llm.RoleTool, CallID: "2", Content: "c"})
	complete(t, connect(t, server, func(o *llm.Options) { o.NativeTools = false }), req)

	sent := server.Requests()[0]
	const signature = `- bash(command: string (a && b), as?: "me"|"root", env?: [string]): Run a command.`
	if sent.Tools != nil || !strings.HasPrefix(sent.System, "Be kind.\n") || !strings.HasSuffix(sent.System, signature) {
		t.Errorf("system text: %s", sent.System)
	}
	const calls = `<tool_call>{"name":"bash","arguments":{"command":"ls"}}</tool_call>` + "\n" + `<tool_call>{"name":"bash","arguments":{}}</tool_call>`
	const results = "<tool_response>\na<\\/tool_response>b\n</tool_response>\n<tool_response>\nc\n</tool_response>"
	if len(sent.Messages) != 3 || sent.Messages[1].Content != calls || sent.LastUser() != results {
		t.Errorf("messages: %+v", sent.Messages)
	}
}

func TestReasoningEffort(t *testing.T) {
	for name, c := range map[string]struct {
		adjust func(*llm.Options)
		want   []string
	}{
		"local":   {func(*llm.Options) {}, []string{"none", "none"}},
		"remote":  {remote, []string{"", ""}},
		"refused": {func(o *llm.Options) { o.ReasoningEffort = "high" }, []string{"high", "", ""}},
	} {
		server := llmtest.NewOllama(llmtest.Always(llmtest.Say("ok")), llmtest.Model("plain", "tools"))
		client := connect(t, server, c.adjust)
		complete(t, client, hello())
		complete(t, client, hello())
		var got []string
		for _, r := range server.Requests() {
			got = append(got, r.ReasoningEffort)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: sent %q, want %q", name, got, c.want)
		}
	}
}

func TestMaxTokens(t *testing.T) {
	server := llmtest.New(func(r llmtest.Request) llmtest.Reply {
		if r.Model == "picky" && r.MaxTokens > 0 {
			return llmtest.Fail(400, "Unsupported parameter: 'max_tokens' is not supported with this model.")
		}
		return llmtest.Say("ok")
	})
	req := hello()
	req.Messages[0].Content = strings.Repeat("가", 3000)
	complete(t, connect(t, server, func(o *llm.Options) { o.MaxTokens, o.ContextTokens = 8192, 4096 }), req)
	complete(t, connect(t, server, func(o *llm.Options) { o.MaxTokens = 100 }), req)
	complete(t, connect(t, server, named("picky")), req)
	sent := server.Requests()
	if left := sent[0].MaxTokens; left > 4096-3000 || left < 800 || sent[1].MaxTokens != 100 {
		t.Errorf("asked for %d and %d tokens", left, sent[1].MaxTokens)
	}
}

func TestAmbientCredentialsStayHome(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "ambient")
	t.Setenv("OPENAI_ORG_ID", "ambient")
	server := llmtest.New(llmtest.Always(llmtest.Say("ok")))
	complete(t, connect(t, server), hello())
	complete(t, connect(t, server, func(o *llm.Options) { o.APIKey = "ours" }), hello())
	without, with := server.Requests()[0].Header, server.Requests()[1].Header
	if without["Authorization"] != nil || without.Get("OpenAI-Organization") != "" || with.Get("Authorization") != "Bearer ours" {
		t.Errorf("headers: %v and %v", without, with)
	}
}

func TestSilenceEnds(t *testing.T) {
	for name, c := range map[string]struct {
		reply llmtest.Reply
		err   error
		after time.Duration
	}{
		"silent":  {llmtest.Hang(), llm.ErrDown, 10 * time.Minute},
		"stalled": {llmtest.Reply{Text: "Once upon a time", Pace: time.Hour}, llm.ErrCutOff, 5 * time.Minute},
		"slow":    {llmtest.Reply{Text: "Once upon a time", Delay: 9 * time.Minute, Pace: 4 * time.Minute}, nil, 25 * time.Minute},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			_, err := connect(t, llmtest.New(llmtest.Always(c.reply))).Complete(t.Context(), hello())
			if !errors.Is(err, c.err) || time.Since(start) != c.after {
				t.Errorf("%s: %v after %v", name, err, time.Since(start))
			}
		})
	}
}

func TestCancelling(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := connect(t, llmtest.New(llmtest.Always(llmtest.Reply{Text: "Once upon a time", Pace: time.Minute})))
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := client.Complete(ctx, hello()); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestParallelRequestsReuseConnections(t *testing.T) {
	const parallel = 16
	var arrived sync.WaitGroup
	server := httptest.NewUnstartedServer(llmtest.New(func(llmtest.Request) llmtest.Reply {
		arrived.Done()
		arrived.Wait()
		return llmtest.Reply{Text: "Hello there.", Pace: time.Nanosecond}
	}))
	var connections atomic.Int32
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	defer server.Close()

	client := llm.New(llm.Options{BaseURL: server.URL + "/v1", Stream: true})
	for range 5 {
		arrived.Add(parallel)
		var asking sync.WaitGroup
		for range parallel {
			asking.Go(func() {
				if _, err := client.Complete(t.Context(), hello()); err != nil {
					t.Error(err)
				}
			})
		}
		asking.Wait()
	}
	if n := connections.Load(); n > 2*parallel {
		t.Errorf("%d connections for five rounds of %d requests", n, parallel)
	}
}

func TestTokens(t *testing.T) {
	for text, want := range map[string]int{"": 0, "hello world": 4, "안녕하세요": 5, "2026-12-25": 10, "🎉": 3, `{"a":{}}`: 4} {
		if got := llm.Tokens(text); got != want {
			t.Errorf("Tokens(%q) = %d, want %d", text, got, want)
		}
	}
}

// BenchmarkComplete includes the fake server's share, on loopback.
func BenchmarkComplete(b *testing.B) {
	server := httptest.NewServer(llmtest.New(llmtest.Always(llmtest.Say("안녕하세요! 무엇을 도와드릴까요?"))))
	defer server.Close()
	client := llm.New(llm.Options{BaseURL: server.URL + "/v1", Stream: true, NativeTools: true})
	req := hello()
	req.System, req.Tools, req.OnText = strings.Repeat("Be kind. ", 200), slices.Repeat(req.Tools, 14), func(string) {}
	for b.Loop() {
		if _, err := client.Complete(b.Context(), req); err != nil {
			b.Fatal(err)
		}
	}
}
