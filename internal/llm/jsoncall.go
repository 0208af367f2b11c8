package llm

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	// maxWastedBytes ends the search for JSON in text that only ever looks like it,
	// which would otherwise take quadratic time.
	maxWastedBytes = 4 * maxAnswerBytes
	// maxWrappers is how deep a call may sit, as in {"tool_calls":[{"function":{…}}]}.
	maxWrappers = 3
)

// bareCall takes JSON that calls known tools. With no tag to say that it is a
// call, any other JSON is an example in an ordinary answer.
func (s *sifter) bareCall() verdict {
	value, v := s.jsonValue()
	if v != yes {
		return v
	}
	var calls []Call
	if json.Valid([]byte(value)) {
		calls = jsonCalls(value, 0)
	} else {
		s.wasted += len(value)
		calls = []Call{brokenCall(value)}
	}
	if calls == nil || slices.ContainsFunc(calls, func(call Call) bool { return call.Name == "" || !s.tools.has(call.Name) }) {
		return no
	}
	s.calls = append(s.calls, calls...)
	s.rest = s.rest[len(value):]
	if next := trimLeft(s.rest); strings.HasPrefix(next, ";") { // Llama's way to join calls
		s.rest = next[1:]
	}
	return yes
}

// data keeps valid JSON whole, so that nothing inside it is taken for markup.
func (s *sifter) data() verdict {
	value, v := s.jsonValue()
	if v != yes || !json.Valid([]byte(value)) {
		return no
	}
	s.keep(len(value))
	return yes
}

// jsonValue returns the object, or list of objects, that rest seems to start with.
func (s *sifter) jsonValue() (string, verdict) {
	object := trimLeft(strings.TrimPrefix(s.rest, "["))
	key := trimLeft(strings.TrimPrefix(object, "{"))
	switch {
	case object != "" && object[0] != '{', s.wasted > maxWastedBytes:
		return "", no
	case key == "":
		return "", s.unlessFinal()
	case key[0] != '"' && key[0] != '\'':
		return "", no
	}
	value, closed := balanced(s.rest)
	if !closed && !s.final {
		return "", maybe
	}
	return value, yes
}

// balanced returns text up to the bracket that closes its first, or all of it.
func balanced(text string) (value string, closed bool) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			if depth--; depth <= 0 {
				return text[:i+1], true
			}
		}
	}
	return text, false
}

// jsonCalls reads valid JSON in any of the shapes that models give a call, and
// returns nil for anything else.
func jsonCalls(value string, depth int) []Call {
	var list []json.RawMessage
	var object map[string]json.RawMessage
	switch {
	case depth > maxWrappers:
		return nil
	case json.Unmarshal([]byte(value), &object) == nil:
		return objectCalls(object, depth)
	case json.Unmarshal([]byte(value), &list) != nil:
		return nil
	}
	var calls []Call
	for _, item := range list {
		more := jsonCalls(string(item), depth+1)
		if more == nil {
			return nil
		}
		calls = append(calls, more...)
	}
	return calls
}

func objectCalls(object map[string]json.RawMessage, depth int) []Call {
	if object["description"] != nil && object["parameters"] != nil {
		return nil // This defines a tool.
	}
	for _, key := range []string{"tool", "tool_name", "function", "name", "tool_call", "tool_calls"} {
		var name string
		if object[key] == nil {
			continue
		} else if json.Unmarshal(object[key], &name) != nil {
			return jsonCalls(string(object[key]), depth+1)
		}
		for _, key := range []string{"arguments", "args", "parameters", "params", "input"} {
			if args := object[key]; args != nil {
				return []Call{{Name: name, Args: unquoted(args)}}
			}
		}
		delete(object, key)
		if key == "name" && len(object) > 0 {
			return nil // Plenty of data has a name.
		}
		args, _ := encode(object) // It was just decoded.
		return []Call{{Name: name, Args: string(args)}}
	}
	return nil
}

// unquoted returns arguments that came as an object or as a string holding one.
func unquoted(args json.RawMessage) string {
	var text string
	if json.Unmarshal(args, &text) != nil {
		return string(args)
	}
	return text
}

var brokenStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\[?\s*\{\s*["']?(?:name|tool)["']?\s*:\s*["']([\w.-]+)["']\s*,?\s*(?:["']?(?:arguments|args|parameters)["']?\s*:\s*)?`)
})

// brokenCall reads what it can of a call that is not valid JSON. Its Name is
// empty if even that is past reading.
func brokenCall(value string) Call {
	start := brokenStart().FindStringSubmatch(value)
	if start == nil {
		return Call{Args: value}
	}
	call := Call{Name: start[1], Args: value}
	if args := value[len(start[0]):]; strings.HasPrefix(args, "{") {
		call.Args = args
		// With only brackets left over, the arguments themselves are whole.
		if whole, closed := balanced(args); closed && strings.Trim(args[len(whole):], "}], \r\n") == "" {
			call.Args = whole
		}
	}
	return call
}
