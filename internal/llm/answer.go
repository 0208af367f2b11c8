package llm

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

const (
	maxAnswerBytes = 1 << 20 // text and arguments together
	maxCalls       = 128

	// OnText hears of every piece up to eagerBytes, and from there on each time
	// the text has grown by a growthShare-th, which keeps the total work linear.
	eagerBytes  = 1024
	growthShare = 64
)

// chunk is a whole response or one event of a stream. Reasoning fields go unread.
type chunk struct {
	Error   any `json:"error"`
	Choices []struct {
		Delta, Message part
		FinishReason   string `json:"finish_reason"`
		Error          json.RawMessage
	}
}

type part struct {
	Content, Refusal string
	Calls            []fragment `json:"tool_calls"`
}

// fragment is a native call or a piece of one.
type fragment struct {
	Index    int
	ID       string
	Function struct {
		Name      string
		Arguments json.RawMessage // a string of JSON, or from some servers the object itself
	}
}

type nativeCall struct {
	index    int
	id, name string
	args     []byte
}

// answer gathers a reply as it arrives.
type answer struct {
	known  func(string) bool
	onText func(string)
	tools  []Tool

	begun  bool
	finish string
	size   int
	text   strings.Builder
	calls  []nativeCall

	shown     string
	shownFrom int // how much of text that was made from
}

func newAnswer(req Request) *answer {
	known := func(name string) bool {
		return slices.ContainsFunc(req.Tools, func(t Tool) bool { return t.Name == name }) ||
			req.Known != nil && req.Known(name)
	}
	return &answer{known: known, onText: req.OnText, tools: req.Tools}
}

// take adds one chunk to a.
func (c *Client) take(a *answer, data []byte) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	var next chunk
	if err := json.Unmarshal(data, &next); err != nil {
		return fmt.Errorf("the server sent no chat completion: %w", err)
	}
	if next.Error != nil {
		return c.refusal(http.StatusOK, data)
	}
	if len(next.Choices) == 0 {
		return nil
	}
	choice := next.Choices[0]
	switch choice.FinishReason {
	case "error", "abort":
		return c.refusal(http.StatusOK, choice.Error)
	case "content_filter":
		return c.fail(ErrRefused, "its content filter stopped the answer")
	}
	a.finish = choice.FinishReason
	a.begun = true
	if len(choice.Message.Calls) > 0 {
		for i := range choice.Message.Calls {
			choice.Message.Calls[i].Index = i
		}
	}
	a.add(choice.Delta)
	a.add(choice.Message)
	if a.size > maxAnswerBytes || len(a.calls) > maxCalls {
		return fmt.Errorf("it passed the limit of %d bytes or %d tool calls", maxAnswerBytes, maxCalls)
	}
	a.show()
	return nil
}

func (a *answer) add(p part) {
	a.text.WriteString(p.Content)
	a.text.WriteString(p.Refusal)
	a.size += len(p.Content) + len(p.Refusal)
	for _, f := range p.Calls {
		call := a.callFor(f)
		if f.Function.Name != call.name { // Some servers repeat it in every fragment.
			call.name += f.Function.Name
		}
		var args string
		if json.Unmarshal(f.Function.Arguments, &args) != nil {
			args = string(f.Function.Arguments)
		}
		call.args = append(call.args, args...)
		a.size += len(f.Function.Name) + len(args)
	}
}

// callFor finds the call that f continues, or starts one. An index alone cannot
// tell, because some servers give every call index 0.
func (a *answer) callFor(f fragment) *nativeCall {
	for i := len(a.calls) - 1; i >= 0; i-- {
		call := &a.calls[i]
		if call.index != f.Index {
			continue
		}
		newID := f.ID != "" && call.id != "" && f.ID != call.id
		newName := f.Function.Name != "" && len(f.Function.Arguments) > len(`""`) && json.Valid(call.args)
		if newID && f.Function.Name != "" || newName {
			break
		}
		call.id = cmp.Or(call.id, f.ID)
		return call
	}
	a.calls = append(a.calls, nativeCall{index: f.Index, id: f.ID})
	return &a.calls[len(a.calls)-1]
}

func (a *answer) show() {
	size := a.text.Len()
	if a.onText == nil || size == a.shownFrom || size > eagerBytes && size-a.shownFrom < size/growthShare {
		return
	}
	a.shownFrom = size
	if visible := a.text.String(); visible != a.shown {
		a.shown = visible
		a.onText(visible)
	}
}

func (a *answer) reply() (Reply, error) {
	reply := Reply{Text: strings.TrimSpace(a.text.String()), Truncated: a.finish == "length"}
	for _, call := range a.calls {
		reply.Calls = append(reply.Calls, Call{Name: call.name, Args: string(call.args)})
	}
	for i, call := range reply.Calls {
		reply.Calls[i] = Call{ID: newCallID(), Name: cmp.Or(call.Name, Unreadable), Args: cmp.Or(strings.TrimSpace(call.Args), "{}")}
	}
	if reply.Text == "" && len(reply.Calls) == 0 {
		return Reply{}, &failure{ErrEmpty, "it finished with " + cmp.Or(a.finish, "no reason")}
	}
	return reply, nil
}

// newCallID stands in for the server's ids, which can be missing or repeat from
// one reply to the next. Mistral's templates accept only nine letters and digits.
func newCallID() string { return rand.Text()[:9] }
