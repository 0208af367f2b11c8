// Package llmtest is a scripted model server for tests, as strict about requests
// as the real ones.
//
//	model := llmtest.New(llmtest.Sequence(llmtest.Call("bash", `{"command":"date"}`), llmtest.Say("Noon.")))
//	network.Serve("model", model) // or httptest.NewServer(model)
//	client := llm.New(llm.Options{BaseURL: "http://model/v1", HTTP: network.Client()})
package llmtest

import (
	"encoding/json"
	"net/http"
	"slices"
	"sync"
	"time"

	"jipsa/internal/llm"
)

// A Script answers a request. Requests that arrive together run it concurrently.
type Script func(Request) Reply

// Reply is how the server answers. The zero Reply is an empty answer.
type Reply struct {
	Text      string
	Thinking  string     // sent in the reasoning field
	Calls     []llm.Call // IDs may be left out
	Truncated bool       // finish with "length"
	CutOff    bool       // end before the finish_reason

	Status int // if set, fail with this HTTP status and Text as the reason

	Wait  <-chan struct{} // say nothing until this is closed or the client hangs up
	Delay time.Duration   // then wait this long
	Pace  time.Duration   // and this long between the pieces of a stream
}

// Say answers with text.
func Say(text string) Reply { return Reply{Text: text} }

// Call answers with one tool call; args is JSON, or anything else a model might write.
func Call(name, args string) Reply { return Reply{Calls: []llm.Call{{Name: name, Args: args}}} }

// Fail answers with an HTTP error.
func Fail(status int, reason string) Reply { return Reply{Status: status, Text: reason} }

// Hang says nothing for longer than any client waits.
func Hang() Reply { return Reply{Delay: 365 * 24 * time.Hour} }

// Always gives every request the same reply.
func Always(reply Reply) Script { return func(Request) Reply { return reply } }

// Sequence gives the replies in order, and fails any request after the last.
func Sequence(replies ...Reply) Script {
	var mu sync.Mutex
	return func(Request) Reply {
		mu.Lock()
		defer mu.Unlock()
		if len(replies) == 0 {
			return Fail(http.StatusBadRequest, "the script has run out of replies")
		}
		next := replies[0]
		replies = replies[1:]
		return next
	}
}

// ModelName is the one model that a plain server lists. It answers to any name.
const ModelName = "test-model"

// Server is an http.Handler whose base URL is its address plus "/v1".
type Server struct {
	mux    *http.ServeMux
	script Script
	admit  func(Request) Reply // a Reply with a Status turns the request away

	mu       sync.Mutex
	requests []Request
}

// New returns a plain OpenAI-compatible server.
func New(script Script) *Server {
	s := &Server{mux: http.NewServeMux(), script: script, admit: Always(Reply{})}
	s.mux.HandleFunc("POST /v1/chat/completions", s.chat)
	s.mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		send(w, http.StatusOK, object{"object": "list", "data": []object{{"id": ModelName, "object": "model"}}})
	})
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// Requests returns every chat request so far, rejected ones included.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

type object = map[string]any

func send(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The client may have hung up.
}
