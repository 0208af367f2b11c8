package llm

import "strings"

// verdict says whether the text at hand starts with what was looked for.
type verdict int

const (
	no verdict = iota
	yes
	maybe // only more text can tell
)

type tags struct{ open, close string }

// thoughtTags hold what a model says to itself.
var thoughtTags = []tags{
	{"<think>", "</think>"},
	{"<thinking>", "</thinking>"},
	{"[THINK]", "[/THINK]"},      // Mistral
	{"<|channel>", "<channel|>"}, // Gemma 4
}

// resultTags in a model's own text hold a result that it repeated or made up.
var resultTags = tags{"<tool_response>", "</tool_response>"}

// sifter parts a model's text into what a person may see and the calls in it,
// and drops the thinking. Code is left alone unless it starts with a call.
type sifter struct {
	tools toolbox
	final bool // false while more may come: whatever might become markup is held back

	rest     string
	visible  []byte
	calls    []Call
	thought  bool // a thought has ended
	unopened bool // one had no opening tag, because the prompt held it
	wasted   int  // bytes read as JSON in vain
}

func sift(text string, tools toolbox, final bool) *sifter {
	s := &sifter{tools: tools, final: final, rest: text, visible: make([]byte, 0, len(text))}
	for {
		plain := strings.IndexAny(s.rest, "<[{`")
		if plain < 0 {
			s.keep(len(s.rest))
			return s
		}
		s.keep(plain)
		switch s.markup() {
		case maybe:
			return s
		case no:
			s.keep(1)
		case yes:
		}
	}
}

func (s *sifter) text() string { return strings.TrimSpace(string(s.visible)) }

func (s *sifter) keep(n int) {
	s.visible = append(s.visible, s.rest[:n]...)
	s.rest = s.rest[n:]
}

// markup takes one piece of markup off the front of rest.
func (s *sifter) markup() verdict {
	if s.rest[0] == '`' {
		return s.code()
	}
	if v := s.aside(); v != no {
		return v
	}
	if v := s.taggedCall(); v != no {
		return v
	}
	if v := s.bareCall(); v != no {
		return v
	}
	return s.data()
}

// at looks for a tag. The start of one that the token limit cut short stays
// hidden for good, once it is too long to be anything else.
func (s *sifter) at(tag string) verdict {
	const telling = 5
	switch {
	case strings.HasPrefix(s.rest, tag):
		return yes
	case strings.HasPrefix(tag, s.rest) && (!s.final || len(s.rest) >= telling):
		return maybe
	}
	return no
}

// aside drops a thought or a made-up result.
func (s *sifter) aside() verdict {
	for _, t := range thoughtTags {
		if v := s.at(t.open); v != no {
			_, s.rest, s.thought = strings.Cut(s.rest, t.close)
			return v
		}
		switch s.at(t.close) {
		case yes:
			s.unopened = s.unopened || !s.thought
			s.rest, s.visible, s.calls, s.thought = s.rest[len(t.close):], s.visible[:0], nil, true
			return yes
		case maybe:
			return maybe
		case no:
		}
	}
	v := s.at(resultTags.open)
	if v == yes {
		_, s.rest, _ = strings.Cut(s.rest, resultTags.close)
		if len(s.calls) > 0 {
			s.rest = "" // All that follows builds on a result that no tool gave.
		}
	}
	return v
}

// code keeps a code span or a fenced block as it is, unless it wraps calls.
func (s *sifter) code() verdict {
	const fenceLength = 3
	body := strings.TrimLeft(s.rest, "`")
	mark := s.rest[:len(s.rest)-len(body)]
	fenced := len(mark) >= fenceLength
	if v := s.wrappedCalls(mark, body, fenced); v != no {
		return v
	}
	inside, _, closed := strings.Cut(body, mark)
	broken := !fenced && strings.Contains(inside, "\n")
	switch {
	case closed && !broken:
		s.keep(len(mark) + len(inside) + len(mark))
	case !fenced && !broken && !s.final:
		return maybe
	default:
		s.keep(len(mark))
	}
	return yes
}

// wrappedCalls takes calls that a model dressed as code, with their backticks.
func (s *sifter) wrappedCalls(mark, body string, fenced bool) verdict {
	if fenced {
		body = strings.TrimLeft(body, "abcdefghijklmnopqrstuvwxyzJSONXML_") // its language
	} else if !strings.HasPrefix(body, "{") {
		return no // A tag in a span is being talked about.
	}
	start, before := s.rest, len(s.calls)
	s.rest = body
	v := yes
	for v == yes {
		if s.rest = trimLeft(s.rest); s.rest == "" {
			v = s.unlessFinal()
		} else if v = s.taggedCall(); v == no {
			v = s.bareCall()
		}
	}
	switch {
	case v == maybe, len(s.calls) > before && s.at(mark) == maybe:
		return maybe
	case len(s.calls) == before:
		s.rest = start
		return no
	}
	s.rest = strings.TrimPrefix(s.rest, mark)
	return yes
}

func (s *sifter) unlessFinal() verdict {
	if s.final {
		return no
	}
	return maybe
}

func trimLeft(text string) string { return strings.TrimLeft(text, " \t\r\n") }
