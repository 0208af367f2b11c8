package llmtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"jipsa/internal/llm"
)

// Request is a chat request as the server received it.
type Request struct {
	Model           string
	System          string
	Messages        []llm.Message // without the system text; results have their Name filled in
	Tools           []llm.Tool
	MaxTokens       int
	ReasoningEffort string
	Stream          bool

	Header   http.Header
	Body     []byte
	Rejected string // why the server turned it away without running the script
}

// Last returns the newest message: the person's, or a tool's result.
func (r Request) Last() llm.Message { return r.Messages[len(r.Messages)-1] }

// LastUser returns the text of the newest user message.
func (r Request) LastUser() string {
	for _, m := range slices.Backward(r.Messages) {
		if m.Role == llm.RoleUser {
			return m.Content
		}
	}
	return ""
}

type wireRequest struct {
	Model           string
	MaxTokens       int    `json:"max_tokens"`
	ReasoningEffort string `json:"reasoning_effort"`
	Stream          bool
	Tools           []struct {
		Function struct {
			Name, Description string
			Parameters        json.RawMessage
		}
	}
	Messages []struct {
		Role    llm.Role
		Content string
		CallID  string `json:"tool_call_id"`
		Calls   []struct {
			ID       string
			Function struct{ Name, Arguments string }
		} `json:"tool_calls"`
	}
}

// parse fills in r from its Body, and returns what a real server would object to.
func (r *Request) parse() error {
	var wire wireRequest
	if err := json.Unmarshal(r.Body, &wire); err != nil {
		return err
	}
	r.Model, r.MaxTokens, r.ReasoningEffort, r.Stream = wire.Model, wire.MaxTokens, wire.ReasoningEffort, wire.Stream
	for _, t := range wire.Tools {
		r.Tools = append(r.Tools, llm.Tool{Name: t.Function.Name, Description: t.Function.Description, Schema: t.Function.Parameters})
	}
	for i, m := range wire.Messages {
		if i == 0 && m.Role == "system" {
			r.System = m.Content
			continue
		}
		message := llm.Message{Role: m.Role, Content: m.Content, CallID: m.CallID}
		for _, c := range m.Calls {
			message.Calls = append(message.Calls, llm.Call{ID: c.ID, Name: c.Function.Name, Args: c.Function.Arguments})
		}
		r.Messages = append(r.Messages, message)
	}
	if r.Model == "" || len(r.Messages) == 0 {
		return errors.New("model and messages are required")
	}
	return pairResults(r.Messages)
}

// pairResults names each result after its call, and requires that every call's
// result follows it before anything else is said.
func pairResults(messages []llm.Message) error {
	waiting := map[string]string{}
	for i, m := range messages {
		if m.Role == llm.RoleTool {
			name, ok := waiting[m.CallID]
			if !ok {
				return fmt.Errorf("messages[%d] is a tool result without its call", i)
			}
			messages[i].Name = name
			delete(waiting, m.CallID)
			continue
		}
		if len(waiting) > 0 {
			break
		}
		if m.Role != llm.RoleUser && m.Role != llm.RoleAssistant {
			return fmt.Errorf("messages[%d] cannot have the role %q", i, m.Role)
		}
		for _, call := range m.Calls {
			if _, repeated := waiting[call.ID]; repeated || call.ID == "" || call.Name == "" {
				return fmt.Errorf("a tool call in messages[%d] lacks a name or an id of its own", i)
			}
			if json.Unmarshal([]byte(call.Args), new(object)) != nil {
				return errors.New("invalid tool call arguments")
			}
			waiting[call.ID] = call.Name
		}
	}
	if len(waiting) > 0 {
		return fmt.Errorf("tool calls must be followed by their results: %v", waiting)
	}
	return nil
}
