package llm

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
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

var errTooBig = errors.New("it passed the limit on its length or its number of tool calls")

// chunk is a whole response or one event of a stream.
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
	Reasoning        any
	ReasoningContent any        `json:"reasoning_content"`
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
	model  *model
	tools  toolbox
	onText func(string)

	begun    bool
	reasoned bool // the server parts the thinking from the text itself
	finish   string
	size     int
	text     strings.Builder
	calls    []nativeCall

	shown     string
	shownFrom int // how much of text that was made from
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
	for i := range choice.Message.Calls {
		choice.Message.Calls[i].Index = i // Only a stream numbers them.
	}
	a.add(choice.Delta)
	a.add(choice.Message)
	if a.size > maxAnswerBytes || len(a.calls) > maxCalls {
		return errTooBig
	}
	a.show()
	return nil
}

func (a *answer) add(p part) {
	a.reasoned = a.reasoned || p.Reasoning != nil && p.Reasoning != "" || p.ReasoningContent != nil && p.ReasoningContent != ""
	a.text.WriteString(p.Content)
	a.text.WriteString(p.Refusal)
	a.size += len(p.Content) + len(p.Refusal)
	for _, f := range p.Calls {
		call := a.callFor(f)
		if f.Function.Name != call.name { // Some servers repeat it in every fragment.
			call.name += f.Function.Name
		}
		args := unquoted(f.Function.Arguments)
		call.args = append(call.args, args...)
		a.size += len(f.Function.Name) + len(args)
	}
}

// callFor finds the call that f continues, or starts one. An index alone cannot
// tell, because some servers give every call index 0.
func (a *answer) callFor(f fragment) *nativeCall {
	for i := range slices.Backward(a.calls) {
		call := &a.calls[i]
		if call.index != f.Index {
			continue
		}
		newID := f.ID != "" && call.id != "" && f.ID != call.id
		argsAgain := bytes.HasSuffix(call.args, []byte("}")) && strings.HasPrefix(unquoted(f.Function.Arguments), "{")
		if f.Function.Name != "" && (newID || argsAgain && json.Valid(call.args)) {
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
	if s := sift(a.text.String(), a.tools, false); !a.stillThinking(s) && s.text() != a.shown {
		a.shown = s.text()
		a.onText(a.shown)
	}
}

// stillThinking reports whether the text so far must be taken for a thought that
// nothing marks as one yet.
func (a *answer) stillThinking(s *sifter) bool {
	return a.model.startsInThought.Load() && !s.thought && !a.reasoned
}

func (a *answer) reply() (Reply, error) {
	s := sift(a.text.String(), a.tools, true)
	if s.unopened {
		a.model.startsInThought.Store(true)
	}
	reply := Reply{Text: s.text(), Truncated: a.finish == "length"}
	for _, call := range a.calls {
		reply.Calls = append(reply.Calls, newCall(call.name, string(call.args)))
	}
	for _, leaked := range s.calls {
		// A server that lifts a call out of the text may leave it there too.
		if !slices.ContainsFunc(a.calls, func(call nativeCall) bool { return call.name == leaked.Name }) {
			reply.Calls = append(reply.Calls, newCall(leaked.Name, leaked.Args))
		}
	}
	switch {
	case len(reply.Calls) > maxCalls:
		return Reply{}, &failure{ErrCutOff, errTooBig.Error()}
	case reply.Truncated && (a.stillThinking(s) || reply.Text == "" && len(reply.Calls) == 0):
		return Reply{}, &failure{ErrEmpty, "it used up its tokens before it began to answer"}
	case reply.Text == "" && len(reply.Calls) == 0:
		return Reply{}, ErrEmpty
	}
	return reply, nil
}

// newCall gives a call an id of our own, since a server's can be missing or repeat
// from one reply to the next. Mistral's templates take only nine letters and digits.
func newCall(name, args string) Call {
	return Call{ID: rand.Text()[:9], Name: cmp.Or(name, Unreadable), Args: cmp.Or(strings.TrimSpace(args), "{}")}
}
