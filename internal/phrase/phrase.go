// Package phrase is what the quick lane's readers are written in. A reader takes
// known wordings off the ends of a message until only the person's own words are
// left, so it can tell when it has accounted for all of it.
package phrase

import (
	"math"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Set is a set of wordings. Spacing and the case of Latin letters don't matter,
// since people type "알려 줘" and "알려줘" alike, but a match never starts or ends
// inside a Latin word or a number.
type Set struct {
	forward, backward func() program
}

// Of returns the wordings that a regular expression in lower case matches. It
// may not repeat anything, so a match takes bounded time. \b stands for the edge
// of a word in any script. It is compiled on first use.
func Of(pattern string) *Set {
	return &Set{
		forward:  sync.OnceValue(func() program { return compile(pattern, false) }),
		backward: sync.OnceValue(func() program { return compile(pattern, true) }),
	}
}

// TakeStart removes the longest wording that text starts with, and reports whether there was one.
func (s *Set) TakeStart(text *string) bool {
	end := s.forward().longest(*text, 0)
	if end > 0 {
		*text = strings.TrimLeft((*text)[end:], " ,")
	}
	return end > 0
}

// TakeEnd removes the longest wording that text ends with, and reports whether there was one.
func (s *Set) TakeEnd(text *string) bool {
	n := s.backward().longest(*text, len(*text))
	if n > 0 {
		*text = strings.TrimRight((*text)[:len(*text)-n], " ,")
	}
	return n > 0
}

// Take removes the wordings wherever they are, and reports whether there were any.
func (s *Set) Take(text *string) bool {
	var kept []string
	for rest, found := *text, true; found; {
		var before string
		before, rest, found = s.Cut(rest)
		kept = append(kept, before)
	}
	if len(kept) > 1 {
		*text = Join(kept...)
	}
	return len(kept) > 1
}

// Trim removes wordings from both ends for as long as there are any.
func (s *Set) Trim(text string) string {
	for more := true; more; {
		more = s.TakeStart(&text) || s.TakeEnd(&text)
	}
	return text
}

// Cut returns what is before and after the first wording in text.
func (s *Set) Cut(text string) (before, after string, found bool) {
	p := s.forward()
	for i, r := range text {
		if r == ' ' || !p.firsts[p.Start].has(lower(r)) {
			continue
		}
		if n := p.longest(text, i); n > 0 {
			return strings.TrimRight(text[:i], " ,"), strings.TrimLeft(text[i+n:], " ,"), true
		}
	}
	return text, "", false
}

// In reports whether text holds one of the wordings.
func (s *Set) In(text string) bool {
	_, _, found := s.Cut(text)
	return found
}

// Starts reports whether text starts with one of the wordings.
func (s *Set) Starts(text string) bool { return s.TakeStart(&text) }

// Ends reports whether text ends with one of the wordings.
func (s *Set) Ends(text string) bool { return s.TakeEnd(&text) }

// Is reports whether text is one of the wordings and nothing more.
func (s *Set) Is(text string) bool { return s.TakeStart(&text) && text == "" }

// Join puts one space between the parts that are not empty.
func Join(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

// program matches in one direction.
type program struct {
	*syntax.Prog
	backward bool
	firsts   []sieve // For each instruction, what may come next from there.
}

// sieve holds a set of runes, and a few more that share their last byte.
type sieve [4]uint64

func (s *sieve) add(r rune)      { s[r>>6&3] |= 1 << (r & 63) }
func (s *sieve) has(r rune) bool { return s[r>>6&3]&(1<<(r&63)) != 0 }

func compile(pattern string, backward bool) program {
	tree, err := syntax.Parse(strings.ReplaceAll(pattern, " ", ""), syntax.Perl)
	if err != nil {
		panic(err)
	}
	tree = tree.Simplify()
	prepare(tree, backward)
	prog, err := syntax.Compile(tree)
	if err != nil {
		panic(err)
	}
	p := program{prog, backward, make([]sieve, len(prog.Inst))}
	for pc := range prog.Inst {
		p.noteFirsts(uint32(pc))
	}
	return p
}

func prepare(tree *syntax.Regexp, backward bool) {
	switch {
	case tree.Op == syntax.OpStar || tree.Op == syntax.OpPlus || tree.Op == syntax.OpAnyCharNotNL:
		panic("phrase: a pattern must match a bounded set: " + tree.String())
	case backward && tree.Op == syntax.OpLiteral:
		tree.Rune = slices.Clone(tree.Rune) // Factored alternatives share theirs.
		slices.Reverse(tree.Rune)
	case backward && tree.Op == syntax.OpConcat:
		slices.Reverse(tree.Sub)
	}
	for _, sub := range tree.Sub {
		prepare(sub, backward)
	}
}

func (p program) noteFirsts(pc uint32) sieve {
	firsts := &p.firsts[pc]
	switch inst := &p.Inst[pc]; {
	case *firsts != sieve{}, inst.Op == syntax.InstFail:
	case inst.Op == syntax.InstMatch:
		*firsts = sieve{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}
	case inst.Op == syntax.InstRune || inst.Op == syntax.InstRune1:
		for bounds := range slices.Chunk(inst.Rune, 2) {
			for r := bounds[0]; r <= bounds[len(bounds)-1]; r++ {
				firsts.add(r)
			}
		}
	case inst.Op == syntax.InstAlt:
		one, other := p.noteFirsts(inst.Out), p.noteFirsts(inst.Arg)
		for i := range firsts {
			firsts[i] = one[i] | other[i]
		}
	default:
		*firsts = p.noteFirsts(inst.Out)
	}
	return *firsts
}

// longest returns the length of the longest match that begins at an offset.
func (p program) longest(text string, from int) int {
	if insideWord(text, from, isLatin) {
		return 0
	}
	return p.run(uint32(p.Start), text, from, from)
}

func (p program) run(pc uint32, text string, from, at int) (longest int) {
	r, next := p.runeAt(text, at)
	for p.firsts[pc].has(r) {
		inst := &p.Inst[pc]
		switch inst.Op {
		case syntax.InstAlt:
			if p.firsts[inst.Arg].has(r) {
				longest = max(longest, p.run(inst.Arg, text, from, at))
			}
		case syntax.InstRune, syntax.InstRune1:
			if !inst.MatchRune(r) {
				return longest
			}
			at = next
			r, next = p.runeAt(text, at)
		case syntax.InstEmptyWidth:
			if !holds(syntax.EmptyOp(inst.Arg), text, at) {
				return longest
			}
		case syntax.InstMatch:
			if insideWord(text, at, isLatin) {
				return longest
			}
			return max(longest, at-from, from-at)
		}
		pc = inst.Out
	}
	return longest
}

// runeAt returns the next rune past a space, in lower case, and the offset beyond it.
func (p program) runeAt(text string, at int) (r rune, next int) {
	var size int
	if p.backward {
		rest := strings.TrimSuffix(text[:at], " ")
		r, size = utf8.DecodeLastRuneInString(rest)
		return lower(r), len(rest) - size
	}
	rest := strings.TrimPrefix(text[at:], " ")
	r, size = utf8.DecodeRuneInString(rest)
	return lower(r), len(text) - len(rest) + size
}

func holds(op syntax.EmptyOp, text string, at int) bool {
	switch op {
	case syntax.EmptyBeginText:
		return at == 0
	case syntax.EmptyEndText:
		return at == len(text)
	}
	return !insideWord(text, at, isWord)
}

func insideWord(text string, at int, isPart func(rune) bool) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return isPart(before) && isPart(after)
}

func isWord(r rune) bool  { return unicode.IsLetter(r) || unicode.IsDigit(r) }
func isLatin(r rune) bool { return r == '\'' || r < 0x250 && isWord(r) }

func lower(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}
