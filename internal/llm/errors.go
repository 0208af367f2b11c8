package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
)

// Every error from a Client is one of these, or its context's. The message goes
// on with the server's own reason, and never holds the API key.
var (
	ErrDown    = errors.New("the model server is not answering")
	ErrNoModel = errors.New("there is no model to chat with")
	ErrAuth    = errors.New("the model server did not accept the API key")
	ErrCutOff  = errors.New("the model's answer was cut off")
	ErrEmpty   = errors.New("the model's answer was empty")
	ErrTooLong = errors.New("the conversation is too long for the model")
	ErrRefused = errors.New("the model server refused the request")
)

// maxReasonRunes keeps a server's error page from flooding a log or a chat.
const maxReasonRunes = 400

// failure is one of the errors above, with its reason.
type failure struct {
	kind   error
	reason string
}

func (f *failure) Error() string { return f.kind.Error() + ": " + f.reason }
func (f *failure) Unwrap() error { return f.kind }

func (c *Client) fail(kind error, reason string) error {
	if key := c.options.APIKey; key != "" {
		reason = strings.ReplaceAll(reason, key, "[key]")
	}
	if runes := []rune(reason); len(runes) > maxReasonRunes {
		reason = string(runes[:maxReasonRunes]) + "…"
	}
	return &failure{kind, strings.Join(strings.Fields(reason), " ")}
}

// refusal turns an error's HTTP status and body into a failure.
func (c *Client) refusal(status int, body []byte) error {
	reason, code := readError(body)
	if status == http.StatusOK {
		status = code
	}
	reason = cmp.Or(reason, http.StatusText(status), "no reason given")
	return c.fail(classify(status, reason), reason)
}

// readError finds the reason in any of the shapes that servers use: an object or
// a string under "error", a bare "message" or "detail", or plain text.
func readError(body []byte) (reason string, status int) {
	var text string
	if json.Unmarshal(body, &text) == nil {
		return text, 0
	}
	var e struct {
		Error, Detail json.RawMessage
		Message       string
		Code          any
	}
	if json.Unmarshal(body, &e) != nil {
		if text = strings.TrimSpace(string(body)); strings.HasPrefix(text, "<") {
			return "", 0 // A proxy's HTML page says no more than its status.
		}
		return text, 0
	}
	code, _ := e.Code.(float64)
	switch {
	case e.Message != "":
		return e.Message, int(code)
	case e.Error != nil:
		return readError(e.Error)
	case e.Detail != nil:
		return readError(e.Detail)
	}
	return string(body), int(code)
}

func classify(status int, reason string) error {
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden && !mentions(reason, "flagged", "moderation"):
		return ErrAuth
	case status == http.StatusRequestEntityTooLarge,
		mentions(reason, "context length", "context size", "context window", "context_length", "maximum model length", "prompt is too long", "prompt too long"):
		return ErrTooLong
	case refusesTools(reason), refusesReasoning(reason):
		return ErrRefused // llama.cpp says these with a 500.
	case mentions(reason, "model") && mentions(reason, "not found", "not exist", "not a valid", "no models loaded"):
		return ErrNoModel
	case status == 0:
		return ErrCutOff // It failed in the middle of an answer.
	case status >= http.StatusInternalServerError, status == http.StatusRequestTimeout, status == http.StatusTooManyRequests:
		return ErrDown
	}
	return ErrRefused
}

// refusesTools knows the words of Ollama, llama.cpp, vLLM, OpenRouter and OpenAI.
func refusesTools(reason string) bool {
	return mentions(reason, "--jinja", "--enable-auto-tool-choice", "--tool-call-parser", "support tool") ||
		mentions(reason, "tool", "function call") && mentions(reason, "not supported", "unsupported param")
}

func refusesReasoning(reason string) bool {
	return mentions(reason, "reasoning_effort", "reasoning effort", "reasoningeffort", "reasoning value", "reasoning is",
		"support thinking", "think value")
}

func mentions(text string, phrases ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
