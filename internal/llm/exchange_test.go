package llm_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jipsa/internal/llm"
	"jipsa/internal/llm/llmtest"
)

// chatOnly is a server with nothing but a chat endpoint.
func chatOnly(handler http.HandlerFunc) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /v1/chat/completions", handler)
	return mux
}

func raw(status int, body string) http.Handler {
	return chatOnly(func(w http.ResponseWriter, _ *http.Request) {
		if strings.Contains(body, "data:") {
			w.Header().Set("Content-Type", "text/event-stream")
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}

func delta(fields string) string { return `data: {"choices":[{"delta":{` + fields + "}}]}\n\n" }

func fragment(index int, id, name, args string) string {
	return delta(fmt.Sprintf(`"tool_calls":[{"index":%d,"id":%q,"function":{"name":%q,"arguments":%q}}]`, index, id, name, args))
}

const stop = `data: {"choices":[{"delta":{},"finish_reason":"stop"}]}` + "\n\n"

func TestServersDialects(t *testing.T) {
	two := []llm.Call{{Name: "bash", Args: `{"a":1}`}, {Name: "bash", Args: `{"a":2}`}}
	for name, c := range map[string]struct {
		body, text string
		calls      []llm.Call
	}{
		"comments, nulls and usage": {": OPENROUTER PROCESSING\n\n" + `data: {"error":null,"choices":[]}` + "\r\n\r\n" +
			delta(`"content":null,"reasoning_content":"hmm"`) + delta(`"content":"Hi"`) + stop + `data: {"usage":{}}` + "\n\ndata: [DONE]\n\n", "Hi", nil},
		"all at index 0":  {fragment(0, "x", "bash", `{"a":1}`) + fragment(0, "y", "bash", `{"a":2}`) + stop, "", two},
		"without ids":     {fragment(0, "", "bash", `{"a":1}`) + fragment(0, "", "bash", `{"a":2}`) + stop, "", two},
		"fragmented name": {fragment(0, "x", "ba", "") + fragment(0, "", "sh", `{"a"`) + fragment(0, "", "", ":1}") + stop, "", two[:1]},
		"repeated name":   {fragment(0, "x", "bash", `{"a"`) + fragment(0, "x", "bash", ":1}") + stop, "", two[:1]},
		"interleaved": {fragment(0, "x", "bash", `{"a"`) + fragment(1, "y", "bash", `{"a"`) +
			fragment(0, "", "", ":1}") + fragment(1, "", "", ":2}") + stop, "", two},
		"lifted and left in the text": {delta(`"content":"<tool_call>{\"name\":\"bash\",\"arguments\":{\"a\": 1}}</tool_call>"`) +
			fragment(0, "x", "bash", `{"a":1}`) + stop, "", two[:1]},
		"garbled tag": {delta(`"content":"<tool_call>??"`) + stop, "", []llm.Call{{Name: llm.Unreadable, Args: "??"}}},
		"not streamed, arguments as objects": {`{"choices":[{"finish_reason":"tool_calls","message":{"tool_calls":[` +
			`{"function":{"name":"bash","arguments":{"a":1}}},{"function":{"name":"bash","arguments":{"a":2}}}]}}]}`, "", two},
	} {
		t.Run(name, func(t *testing.T) {
			reply := complete(t, connect(t, raw(200, c.body), named("m")), hello())
			if reply.Text != c.text || !slices.Equal(withoutIDs(reply.Calls), c.calls) {
				t.Errorf("got %+v", reply)
			}
		})
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	const key = "sk-very-secret"
	hi := delta(`"content":"Hi"`)
	for _, c := range []struct {
		status int
		body   string
		want   error
		reason string
	}{
		{200, hi + delta(""), llm.ErrCutOff, "finish_reason"},
		{200, hi + "data: [DONE]\n\n", llm.ErrCutOff, "finish_reason"},
		{200, hi + "data: {\"choi\n\n", llm.ErrCutOff, "no chat completion"},
		{200, hi + `data: {"error":{"message":"runner crashed"}}` + "\n\n", llm.ErrCutOff, "runner crashed"},
		{200, hi + `data: {"choices":[{"finish_reason":"error","error":{"code":502,"message":"provider left"}}]}` + "\n\n", llm.ErrDown, "provider left"},
		{200, `{"choices":[{"message":{"content":"Hi`, llm.ErrCutOff, ""},
		{200, `{"error":{"code":402,"message":"no credits"}}`, llm.ErrRefused, "no credits"},
		{200, `{"choices":[{"finish_reason":"content_filter"}]}`, llm.ErrRefused, "filter"},
		{200, "<html>Router login</html>", llm.ErrRefused, "address"},
		{200, stop, llm.ErrEmpty, ""},
		{200, delta(`"content":"<think>hmm</think> \n"`) + stop, llm.ErrEmpty, ""},
		{200, strings.Repeat(delta(`"content":"`+strings.Repeat("a", 1<<16)+`"`), 17) + stop, llm.ErrCutOff, "limit"},
		{200, strings.Repeat(fragment(0, "", "bash", "{ }"), 200) + stop, llm.ErrCutOff, "limit"},
		{200, delta(`"content":"`+strings.Repeat("<tool_call>x", 200)+`"`) + stop, llm.ErrCutOff, "limit"},
		{401, `{"error":{"message":"Incorrect API key: ` + key + `"}}`, llm.ErrAuth, "Incorrect API key"},
		{404, `{"error":"model 'm' not found"}`, llm.ErrNoModel, "'m' not found"},
		{404, `{"detail":"Not Found"}`, llm.ErrRefused, "Not Found"},
		{400, `{"error":{"code":400,"message":"the request exceeds the available context size"}}`, llm.ErrTooLong, "exceeds"},
		{400, `{"object":"error","message":"This model's maximum context length is 4096 tokens."}`, llm.ErrTooLong, "4096"},
		{429, `{"error":{"message":"slow down"}}`, llm.ErrDown, "slow down"},
		{500, strings.Repeat("out of memory\n", 1000), llm.ErrDown, "out of memory"},
		{502, "<html>nginx</html>", llm.ErrDown, "Bad Gateway"},
	} {
		client := connect(t, raw(c.status, c.body), named("m"), func(o *llm.Options) { o.APIKey = key })
		_, err := client.Complete(t.Context(), hello())
		if message := fmt.Sprint(err); !errors.Is(err, c.want) || !strings.Contains(message, c.reason) ||
			strings.Contains(message, key) || len(message) > 500 {
			t.Errorf("%d %.100s\ngave %v", c.status, c.body, err)
		}
	}
}

func TestFailureIsNotRetried(t *testing.T) {
	for _, stream := range []bool{true, false} {
		server := llmtest.New(llmtest.Sequence(llmtest.Fail(503, "busy"), llmtest.Reply{Text: "Once", CutOff: true}))
		client := connect(t, server, func(o *llm.Options) { o.Stream = stream })
		for i, want := range []error{llm.ErrDown, llm.ErrCutOff} {
			if _, err := client.Complete(t.Context(), hello()); !errors.Is(err, want) || len(server.Requests()) != i+1 {
				t.Errorf("%v after %d requests", err, len(server.Requests()))
			}
		}
	}
}

func TestPingsDoNotKeepAStreamAlive(t *testing.T) {
	for body, want := range map[string]error{"": llm.ErrDown, delta(`"content":"Hi"`) + stop: nil} {
		synctest.Test(t, func(t *testing.T) {
			server := chatOnly(func(w http.ResponseWriter, r *http.Request) {
				_, _ = io.Copy(io.Discard, r.Body)
				w.Header().Set("Content-Type", "text/event-stream")
				for next := body; r.Context().Err() == nil; next = ": ping\n\n" {
					_, _ = io.WriteString(w, next)
					_ = http.NewResponseController(w).Flush()
					select {
					case <-time.After(30 * time.Second):
					case <-r.Context().Done():
					}
				}
			})
			if _, err := connect(t, server, named("m")).Complete(t.Context(), hello()); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		})
	}
}

func FuzzResponse(f *testing.F) {
	f.Add(delta(`"content":"Hi"`) + fragment(0, "x", "bash", "{}") + stop)
	f.Add(`{"error":{"code":402,"message":"no credits"}}`)
	f.Add(`{"choices":[{"finish_reason":"stop","message":{"content":"Hi"}}]}`)
	f.Fuzz(func(t *testing.T, body string) {
		reply, err := connect(t, raw(200, body), named("m")).Complete(t.Context(), hello())
		if (err == nil) == (reply.Text == "" && reply.Calls == nil) {
			t.Errorf("%+v with %v", reply, err)
		}
		for _, call := range reply.Calls {
			if call.ID == "" || call.Name == "" || call.Args == "" {
				t.Errorf("incomplete call %+v", call)
			}
		}
	})
}
