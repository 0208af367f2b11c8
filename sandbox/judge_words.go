package sandbox

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A word is one argument, as far as it is known before the script runs.
type word struct {
	text     string // without quoting; "*" stands for each expansion
	computed bool   // it holds an expansion or a pattern
}

// unknownWord stands for arguments that arrive at run time, as those of xargs do.
var unknownWord = word{text: "*", computed: true}

func readWord(node *syntax.Word) word {
	var r wordReader
	r.read(node.Parts, false)
	bare := r.bare.String()
	pattern := strings.ContainsAny(bare, "*?") || encloses(bare, "[", "]") || encloses(bare, "{", "}") && bare != "{}"
	return word{text: r.text.String(), computed: r.expanded || pattern}
}

func encloses(s, open, end string) bool {
	_, rest, _ := strings.Cut(s, open)
	return strings.Contains(rest, end)
}

type wordReader struct {
	text     strings.Builder
	bare     strings.Builder // the characters that no quoting protects
	expanded bool
}

func (r *wordReader) read(parts []syntax.WordPart, quoted bool) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			r.literal(part.Value, quoted)
		case *syntax.DblQuoted:
			r.read(part.Parts, true)
		case *syntax.SglQuoted:
			if part.Dollar && strings.Contains(part.Value, `\`) {
				r.expansion()
			} else {
				r.text.WriteString(part.Value)
			}
		default:
			r.expansion()
		}
	}
}

func (r *wordReader) expansion() {
	r.text.WriteByte('*')
	r.expanded = true
}

func (r *wordReader) literal(s string, quoted bool) {
	for i := 0; i < len(s); i++ {
		switch {
		case s[i] == '\\' && i+1 < len(s) && (!quoted || strings.IndexByte("$`\"\\", s[i+1]) >= 0):
			i++
		case !quoted:
			r.bare.WriteByte(s[i])
		}
		r.text.WriteByte(s[i])
	}
}

// names splits the word wherever a file's or a program's name could begin or end.
func (w word) names() []string {
	return strings.FieldsFunc(w.text, func(r rune) bool { return strings.ContainsRune("/=,;|&<>(){}'\"` \t\n", r) })
}

// namesAutorun reports whether the word holds, or as a pattern could match, a
// name that RunsLater knows.
func (w word) namesAutorun() bool {
	return slices.ContainsFunc(w.names(), func(name string) bool {
		return RunsLater(name) || w.computed && name[0] == '.' && slices.ContainsFunc(autorunNames, func(known string) bool {
			matched, _ := path.Match(name, known) // a bad pattern matches nothing
			return matched
		})
	})
}

func (w word) isOption() bool { return len(w.text) > 1 && w.text[0] == '-' }

// words are the arguments of one program.
type words []word

func readWords(nodes []*syntax.Word) words {
	list := make(words, len(nodes))
	for i, node := range nodes {
		list[i] = readWord(node)
	}
	return list
}

// include reports whether one of the words is in the space-separated list.
func (ws words) include(list string) bool {
	return slices.ContainsFunc(ws, func(w word) bool { return oneOf(w.text, list) })
}

// hasOption reports whether one of the short options is given, alone or in a
// cluster, or one of the long ones, in full or abbreviated.
func (ws words) hasOption(short string, long ...string) bool {
	return slices.ContainsFunc(ws, func(w word) bool {
		name, _, _ := strings.Cut(w.text, "=")
		if name, ok := strings.CutPrefix(name, "--"); ok {
			return name != "" && slices.ContainsFunc(long, func(full string) bool { return strings.HasPrefix(full, name) })
		}
		return w.isOption() && strings.ContainsAny(name[1:], short)
	})
}

func (ws words) operands() words {
	return slices.DeleteFunc(slices.Clone(ws), word.isOption)
}

func (ws words) anyComputed() bool {
	return slices.ContainsFunc(ws, func(w word) bool { return w.computed })
}

// mayHideOption reports whether a word could become any option at run time.
func (ws words) mayHideOption() bool {
	return slices.ContainsFunc(ws, func(w word) bool {
		name, _, _ := strings.Cut(w.text, "=")
		return w.computed && (w.isOption() && strings.ContainsAny(name, "*?[{") || strings.IndexAny(name, "*?[{") == 0)
	})
}

// oneOf reports whether name is in the space-separated list.
func oneOf(name, list string) bool {
	for known := range strings.FieldsSeq(list) {
		if known == name {
			return true
		}
	}
	return false
}
