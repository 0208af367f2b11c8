package llm

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// toolbox is what a request says of the tools that a model may call.
type toolbox struct {
	listed []Tool
	known  func(name string) bool
}

func (t toolbox) find(name string) (Tool, bool) {
	if i := slices.IndexFunc(t.listed, func(tool Tool) bool { return tool.Name == name }); i >= 0 {
		return t.listed[i], true
	}
	return Tool{}, false
}

func (t toolbox) has(name string) bool {
	_, listed := t.find(name)
	return listed || t.known != nil && t.known(name)
}

const functionOpen, functionClose = "<function=", "</function>"

// callTags are how models mark a call when their server fails to lift it out.
var callTags = []tags{
	{"<tool_call>", "</tool_call>"},          // Qwen, and the text protocol
	{functionOpen, functionClose},            // Qwen3.5, when it skips the outer tag
	{"<|tool_call>", "<tool_call|>"},         // Gemma 4
	{"[TOOL_REQUEST]", "[END_TOOL_REQUEST]"}, // LM Studio
	{"[TOOL_CALLS]", "[/TOOL_CALLS]"},        // Mistral, which seldom closes it
	{"<|python_tag|>", "<|eom_id|>"},         // Llama 3
}

// taggedCall takes a call in tags. Whatever they hold becomes a Call, so that the
// model can be told what was wrong with it and the person never sees it.
func (s *sifter) taggedCall() verdict {
	for _, t := range callTags {
		switch opens, closes := s.at(t.open), s.at(t.close); {
		case opens == yes:
			return s.takeCall(t)
		case closes == yes: // left over from a call that had no opening tag
			s.rest = s.rest[len(t.close):]
			return yes
		case opens == maybe, closes == maybe:
			return maybe
		}
	}
	return no
}

func (s *sifter) takeCall(t tags) verdict {
	if len(s.calls) > maxCalls {
		return maybe
	}
	inside := trimLeft(s.rest[len(t.open):])
	// The tags can occur in a string, as when the model writes a file about them.
	skip := 0
	if value, _ := balanced(inside); strings.HasPrefix(value, "{") && json.Valid([]byte(value)) {
		skip = len(value)
	} else if strings.HasPrefix(value, "{") && !s.final {
		return maybe
	}
	end, closed := len(inside), false
	if next := strings.Index(inside[skip:], t.open); next >= 0 {
		end = skip + next
	}
	s.rest = inside[end:]
	if i := strings.Index(inside[skip:end], t.close); i >= 0 {
		end, closed = skip+i, true
		s.rest = inside[end+len(t.close):]
	} else if !s.final {
		return maybe
	}
	body := inside[:end]
	if t.open == functionOpen {
		body = functionOpen + body
	}
	s.calls = append(s.calls, s.tools.readCalls(strings.TrimSpace(body), closed)...)
	return yes
}

// readCalls reads the inside of any pair of callTags. It returns at least one Call.
func (t toolbox) readCalls(body string, closed bool) []Call {
	body = strings.TrimSpace(strings.TrimPrefix(body, "```json"))
	var calls []Call
	if functions, ok := strings.CutPrefix(body, functionOpen); ok {
		for function := range strings.SplitSeq(functions, functionOpen) {
			function, _, ended := strings.Cut(function, functionClose)
			calls = append(calls, t.functionCall(function, ended || closed))
		}
		return calls
	}
	for strings.HasPrefix(body, "{") || strings.HasPrefix(body, "[") {
		value, _ := balanced(body)
		more := jsonCalls(value, 0)
		if more == nil {
			return append(calls, brokenCall(body))
		}
		calls, body = append(calls, more...), strings.TrimLeft(body[len(value):], ",; \t\r\n")
	}
	if calls != nil {
		return calls
	}
	return []Call{t.namedCall(body)}
}

// functionCall reads NAME><parameter=KEY>VALUE</parameter>…, or NAME>{json}. One
// that never ended keeps its raw text, lest half a command pass for a whole one.
func (t toolbox) functionCall(function string, ended bool) Call {
	name, body, _ := strings.Cut(function, ">")
	name = strings.Trim(name, `"' `)
	lead, parameters, found := strings.Cut(body, "<parameter=")
	if !ended || strings.TrimSpace(lead) != "" {
		return Call{Name: name, Args: cmp.Or(strings.TrimSpace(body), functionOpen+function)}
	}
	if !found {
		return Call{Name: name}
	}
	tool, _ := t.find(name)
	properties := readSchema(tool.Schema).Properties
	var fields []string
	for parameter := range strings.SplitSeq(parameters, "<parameter=") {
		key, value, _ := strings.Cut(parameter, ">")
		if end := strings.LastIndex(value, "</parameter>"); end >= 0 {
			value = value[:end]
		}
		value = strings.TrimSuffix(strings.TrimPrefix(value, "\n"), "\n")
		fields = append(fields, quote(key)+":"+typed(value, properties[key].kind()))
	}
	return Call{Name: name, Args: "{" + strings.Join(fields, ",") + "}"}
}

// typed writes a value that came without quotes as JSON. kind is "" if unknown.
func typed(value, kind string) string {
	bare := strings.TrimSpace(value)
	if bare == "True" || bare == "False" {
		bare = strings.ToLower(bare)
	}
	if kind != "string" && json.Valid([]byte(bare)) {
		return bare
	}
	return quote(value)
}

// namedCall reads Mistral's NAME[ARGS]{json} and Gemma's call:NAME{key:value}.
func (t toolbox) namedCall(body string) Call {
	named, gemma := strings.CutPrefix(body, "call:")
	args := strings.TrimLeftFunc(named, func(r rune) bool {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("_.-", r)
	})
	name := named[:len(named)-len(args)]
	if gemma {
		return Call{Name: name, Args: gemmaArgs(args)}
	}
	if _, after, ok := strings.Cut(args, "[ARGS]"); ok {
		args = after
	} else if !t.has(name) {
		return Call{Args: body}
	}
	if args = trimLeft(args); strings.HasPrefix(args, "{") {
		if value, _ := balanced(args); json.Valid([]byte(value)) {
			args = value
		}
	}
	return Call{Name: name, Args: args}
}
