package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
)

const (
	// temperature is low enough for small models to get tool calls right, and
	// high enough that they don't loop. Ollama would otherwise use 1.
	temperature = 0.6

	defaultMaxTokens = 8192
	minMaxTokens     = 256
	messageTokens    = 8 // what a chat template wraps a message in
)

// chatRequest stands in for the SDK's parameters, which hold a schema as a map
// and so would lose the order of its properties.
type chatRequest struct {
	Model           string        `json:"model"`
	Tools           []chatTool    `json:"tools,omitempty"`
	Messages        []chatMessage `json:"messages"`
	MaxTokens       int           `json:"max_tokens,omitempty"`
	Temperature     float64       `json:"temperature,omitempty"`
	ReasoningEffort string        `json:"reasoning_effort,omitempty"`
	Stream          bool          `json:"stream"`
}

type chatTool struct {
	Type     string `json:"type"`
	Function struct {
		Name        string          `json:"name"`
		Description string          `json:"description"`
		Parameters  json.RawMessage `json:"parameters,omitempty"`
	} `json:"function"`
}

type chatMessage struct {
	Role    Role       `json:"role"`
	Content string     `json:"content"`
	Calls   []chatCall `json:"tool_calls,omitempty"`
	CallID  string     `json:"tool_call_id,omitempty"`
}

type chatCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

func (c *Client) compose(m *model, req Request) chatRequest {
	if m.noTools.Load() {
		req = inTextProtocol(req)
	}
	body := chatRequest{Model: m.id, Stream: c.options.Stream}
	if !m.noTuning.Load() {
		body.MaxTokens = min(cmp.Or(c.options.MaxTokens, defaultMaxTokens), room(m.info.Window, req))
		body.Temperature = temperature
	}
	if !m.noReasoning.Load() {
		body.ReasoningEffort = c.options.ReasoningEffort
		if c.local {
			body.ReasoningEffort = cmp.Or(body.ReasoningEffort, "none")
		}
	}
	for _, t := range req.Tools {
		tool := chatTool{Type: "function"}
		tool.Function.Name, tool.Function.Description, tool.Function.Parameters = t.Name, t.Description, t.Schema
		body.Tools = append(body.Tools, tool)
	}
	if req.System != "" {
		body.Messages = append(body.Messages, chatMessage{Role: "system", Content: req.System})
	}
	for _, message := range req.Messages {
		body.Messages = append(body.Messages, replay(message))
	}
	return body
}

func replay(m Message) chatMessage {
	message := chatMessage{Role: m.Role, Content: m.Content, CallID: m.CallID}
	for _, c := range m.Calls {
		call := chatCall{ID: c.ID, Type: "function"}
		call.Function.Name, call.Function.Arguments = c.Name, validArgs(c.Args)
		message.Calls = append(message.Calls, call)
	}
	return message
}

// validArgs replaces anything but a JSON object, for which a server would refuse
// the whole conversation.
func validArgs(args string) string {
	if args = strings.TrimSpace(args); strings.HasPrefix(args, "{") && json.Valid([]byte(args)) {
		return args
	}
	return "{}"
}

// room is how many tokens of the window req leaves for the answer. Past that,
// vLLM refuses the request and Ollama forgets the start of the prompt.
func room(window int, req Request) int {
	used := Tokens(req.System) + messageTokens
	for _, t := range req.Tools {
		used += Tokens(t.Name) + Tokens(t.Description) + Tokens(string(t.Schema)) + messageTokens
	}
	for _, m := range req.Messages {
		used += Tokens(m.Content) + messageTokens
		for _, call := range m.Calls {
			used += Tokens(call.Name) + Tokens(call.Args) + messageTokens
		}
	}
	return max(window-used, window/8, minMaxTokens)
}

// encode is json.Marshal without the escapes for HTML, which cost tokens.
func encode(v any) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSpace(b.Bytes()), err
}
