// Package llm asks a language model on any OpenAI-compatible server, and hides
// how much those servers and their models differ.
//
// A Client finds out for itself which model to use and how large its window is.
// Whether tool calls travel natively, by a text protocol, or leak into the text
// in a model's own markup, they come back as Calls; what is left as Text is fit
// to show to a person.
package llm

import (
	"encoding/json"
	"log/slog"
	"net/http"
)

// Role says who a Message is from.
type Role string

// The roles. The system text has its own field in a Request.
const (
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
	RoleTool      Role = "tool"
)

// Message is one entry in a conversation. Its JSON form is stored in databases.
type Message struct {
	Role    Role   `json:"role"`
	Content string `json:"content,omitempty"`
	Calls   []Call `json:"calls,omitempty"`   // on an assistant's message
	CallID  string `json:"call_id,omitempty"` // on a result: the call it answers
	Name    string `json:"name,omitempty"`    // on a result: the tool's name
}

// Call is the model's wish to run a tool.
type Call struct {
	ID   string `json:"id"`             // never empty; unique across conversations
	Name string `json:"name"`           // may be no tool's; Unreadable if the model gave none
	Args string `json:"args,omitempty"` // as the model wrote it; may be invalid JSON
}

// Unreadable is the Name of a Call so garbled that it names no tool.
const Unreadable = "unreadable_call"

// Tool describes a tool to the model.
type Tool struct {
	Name        string
	Description string
	Schema      json.RawMessage
}

// Request is a conversation for the model to continue. Each call in Messages must
// be followed by its result.
type Request struct {
	System   string
	Messages []Message
	Tools    []Tool

	// Known reports whether a tool outside Tools can be called too. JSON in the
	// text is taken for a call only if it names a listed or known tool. It may be nil.
	Known func(name string) bool

	// OnText receives the visible answer so far whenever that changes, on the
	// goroutine that called Complete. It may be nil. The text only grows, except
	// the first time that a model ends a thought which it never opened: nothing
	// can foretell that, so the text is taken back, and held back from then on.
	OnText func(soFar string)
}

// Reply is what the model said. It holds text, calls, or both.
type Reply struct {
	Text      string
	Calls     []Call
	Truncated bool // the model ran into the token limit
}

// Options configure a Client. Only BaseURL is required.
type Options struct {
	BaseURL string // ends in /v1
	APIKey  string
	Model   string // "": choose among the server's

	MaxTokens     int // longest answer, lowered to what the window has room for
	ContextTokens int // 0: what the server has

	ReasoningEffort string // "": "none" for a local server, left out otherwise
	Stream          bool
	NativeTools     bool // false: always use the text protocol

	HTTP *http.Client // should have no Timeout; the Client sets its own limits
	Log  *slog.Logger
}

// Info is what a Client found out about its server.
type Info struct {
	Model    string // the name that people know it by
	Window   int    // tokens of prompt and answer together
	Parallel int    // requests that the server works on at once
	Ollama   bool
	Tools    bool // tool calls travel natively
}
