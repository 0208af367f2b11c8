package markup

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// emphasis parses runs of *, _ and ~. CommonMark's rules eat the marks in 2*3*4
// and __init__, yet refuse **"인용"**은, so the rules here are our own.
type emphasis struct{}

func (emphasis) Trigger() []byte { return []byte("*_~") }

func (emphasis) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, segment := block.PeekLine()
	rest := bytes.TrimLeft(line, string(line[:1]))
	r := run{mark: line[0], length: len(line) - len(rest), before: block.PrecendingCharacter(), after: ' '}
	if len(rest) > 0 {
		var size int
		r.after, size = utf8.DecodeRune(rest)
		r.afterNext, _ = utf8.DecodeRune(rest[size:])
	}
	block.Advance(r.length)
	segment = segment.WithStop(segment.Start + r.length)
	if !r.isFormatting() {
		return ast.NewTextSegment(segment)
	}
	delimiter := parser.NewDelimiter(r.opens(), r.closes(), r.length, r.mark, pairing(r.mark))
	delimiter.Segment = segment
	pc.PushDelimiter(delimiter)
	return delimiter
}

// run is a row of one mark, with its neighbours.
type run struct {
	mark                     byte
	length                   int
	before, after, afterNext rune
}

// isFormatting is false for __init__, 3~5명 and 010-****-1234.
func (r run) isFormatting() bool {
	switch r.mark {
	case '_':
		return r.length == 1
	case '~':
		return r.length == 2
	}
	return r.length <= 3
}

func (r run) isBold() bool { return r.mark == '*' && r.length > 1 }

func (r run) opens() bool {
	switch {
	case unicode.IsSpace(r.after), strings.ContainsRune("),", r.after):
		return false // count(*)
	case unicode.IsSpace(r.before), isOpening(r.before), strings.ContainsRune("*_~|>—", r.before):
		return r.isBold() || !strings.ContainsRune("./", r.after) // but not *.txt
	}
	// Only bold starts in the middle of a word, and not as the power in x**2.
	isPower := isASCIIWord(r.before) || r.before == ')' && isASCIIWord(r.after)
	return r.isBold() && !isPower && (unicode.In(r.after, unicode.L, unicode.N, unicode.So) || isOpening(r.after) || r.after == '`')
}

func (r run) closes() bool {
	switch {
	case unicode.IsSpace(r.before), r.before == '(':
		return false
	case r.length > 1:
		return true
	}
	// A particle may follow, as in *기울임*은, but not the rest of a name or a product.
	continues := isASCIIWord(r.after) || r.after == '.' && isASCIIWord(r.afterNext)
	return !continues && (r.mark == '*' || !unicode.IsLetter(r.after))
}

func isOpening(r rune) bool { return r == '"' || r == '\'' || unicode.In(r, unicode.Ps, unicode.Pi) }

func isASCIIWord(r rune) bool { return r < utf8.RuneSelf && unicode.In(r, unicode.L, unicode.N) }

// pairing matches runs of one mark.
type pairing byte

func (p pairing) IsDelimiter(b byte) bool { return b == byte(p) }

// CanOpenCloser wants equal runs, so that **kwargs and a* stay as they are.
// Only *** is made of two.
func (pairing) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char && (opener.Length == closer.Length || max(opener.Length, closer.Length) == 3)
}

func (p pairing) OnMatch(length int) ast.Node {
	if p == '~' {
		return extast.NewStrikethrough()
	}
	return ast.NewEmphasis(length)
}
