package when

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxDigits is the length of the longest run of digits that counts as a number.
const maxDigits = 9

// char is a character of the text in its plain form: composed, of ordinary
// width and in lower case.
type char struct {
	r          rune
	start, end int  // byte offsets in the text as given
	spaced     bool // white space comes before it
}

func isLatin(r rune) bool  { return 'a' <= r && r <= 'z' }
func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isHangul(r rune) bool { return '가' <= r && r <= '힣' }

// continues reports whether c is in the same word as the character before it.
func (c char) continues(prev char) bool {
	return !c.spaced && isHangul(c.r) == isHangul(prev.r) && (isHangul(c.r) || unicode.IsLetter(c.r) && unicode.IsLetter(prev.r))
}

func chars(text string) []char {
	out := make([]char, 0, utf8.RuneCountInString(text))
	spaced, isPlain := true, norm.NFKC.IsNormalString(text)
	for start := 0; start < len(text); {
		_, size := utf8.DecodeRuneInString(text[start:])
		end := start + size
		plain := text[start:end]
		if !isPlain {
			end = start + max(1, norm.NFKC.NextBoundaryInString(text[start:], true))
			plain = norm.NFKC.String(text[start:end])
		}
		for _, r := range plain {
			if unicode.IsSpace(r) || r > unicode.MaxASCII && !isHangul(r) && unicode.Is(unicode.Cf, r) {
				spaced = true
				continue
			}
			if r == '’' {
				r = '\''
			}
			out = append(out, char{unicode.ToLower(r), start, end, spaced})
			spaced = false
		}
		start = end
	}
	return out
}

// token is a word, a run of digits or a symbol, with all that it can mean.
type token struct {
	*word
	first      rune
	number     int  // what digits say
	width      int  // in characters
	start, end int  // byte offsets
	spaced     bool // white space comes before it
	midWord    bool // it does not start a word, as only Hangul tokens can
}

func (t *token) value(k kind) (int, bool) {
	if t.kinds.has(k) {
		for _, m := range t.meanings {
			if m.kind == k {
				return m.value + t.number, true
			}
		}
	}
	return 0, false
}

// is reports whether the token can be any of the kinds.
func (t *token) is(kinds ...kind) bool { return slices.ContainsFunc(kinds, t.kinds.has) }

func (t *token) isEdge() bool { return t.width == 0 }

var (
	// edge stands for either end of the text.
	edge = &token{word: &word{}}

	plainWord, symbolWord = wordOf(meaning{kind: plain}), wordOf(meaning{kind: symbol})
	digitsWord, hugeWord  = wordOf(meaning{kind: digits}), wordOf(meaning{refusal, vagueTimes})
)

func lex(text string) []token {
	cs := chars(text)
	tokens := make([]token, 0, len(cs)/2+1)
	for i := 0; i < len(cs); {
		w, number, n := scan(cs[i:])
		tokens = append(tokens, token{
			word:    w,
			number:  number,
			first:   cs[i].r,
			width:   n,
			start:   cs[i].start,
			end:     cs[i+n-1].end,
			spaced:  cs[i].spaced,
			midWord: i > 0 && cs[i].continues(cs[i-1]),
		})
		i += n
	}
	for i := len(tokens) - 2; i >= 0; i-- {
		counted := i > 0 && tokens[i-1].is(digits) && !tokens[i].spaced // "9시미팅"
		if !counted && opensOtherWord(&tokens[i], &tokens[i+1]) {
			tokens[i].word = plainWord
		}
		// Only the whole of a word names a day that is also an everyday word, or several days: not 월수입, not 설거지.
		if t, next := &tokens[i], &tokens[i+1]; (t.is(homonym) && t.is(namedDay) || t.is(daySet) && t.width == 2 && t.first != '평' && t.first != '주') &&
			(t.midWord && !tokens[i-1].is(everyWord, weekWord) || next.midWord && next.is(plain, closer) && !next.is(particle)) {
			tokens[i].word = plainWord
		}
	}
	return tokens
}

// scan reads the token that text starts with.
func scan(text []char) (w *word, number, width int) {
	if isDigit(text[0].r) {
		return scanDigits(text)
	}
	if w, n := lexicon().longest(text); n > 0 {
		return w, 0, n
	}
	if !unicode.IsLetter(text[0].r) {
		return symbolWord, 0, 1
	}
	// Korean is often typed without spaces, so any syllable may start a token.
	n := 1
	for !isHangul(text[0].r) && n < len(text) && text[n].continues(text[n-1]) {
		n++
	}
	return plainWord, 0, n
}

func scanDigits(text []char) (*word, int, int) {
	value, n := 0, 0
	for n < len(text) && isDigit(text[n].r) && (n == 0 || !text[n].spaced) {
		value = value*10 + int(text[n].r-'0')
		n++
	}
	if n > maxDigits {
		return hugeWord, 0, n
	}
	return digitsWord, value, n
}

// opensOtherWord reports whether t is only the first syllable of an everyday
// word, as 반 is in "3시 반지" and 세 is in "세탁".
func opensOtherWord(t, next *token) bool {
	if t.width != 1 || t.midWord || !next.midWord {
		return false
	}
	if t.is(half) && next.is(length) && (next.width == 2 || next.first == '년') {
		return false // 반시간, 반년
	}
	if t.is(half, before, delayTail, particle, joiner, either, and, filler, during, onlyWord) {
		return !next.is(particle, closer, delayTail, bound, refusal, eachTail, and)
	}
	return next.is(plain) && !next.is(dayLetter)
}
