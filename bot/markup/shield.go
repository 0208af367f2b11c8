package markup

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Marks that are content are hidden from the parser behind control characters,
// which clean has removed from the source.
const (
	marks    = `\*_~|`
	standIns = "\x01\x02\x03\x04\x05"
)

var (
	urlTail       = lazyRegexp(`://[\w.~*:/?#@!$&+,;=%-]*[[:alnum:]/=]`)
	codeSpan      = lazyRegexp("`[^`\n]+`")
	backslashWord = lazyRegexp(`\S*\\\S*`)
	pathOrPattern = lazyRegexp(`\\[\pL\pN\\]|\b[A-Za-z]:\\|^\.\.?\\`)
)

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// shield hides the marks inside URLs, the bars inside code, which would end a
// table's cell, and every backslash that is not an escape.
func shield(src string) string {
	src = urlTail().ReplaceAllStringFunc(src, func(url string) string { return swap(url, marks, standIns) })
	src = codeSpan().ReplaceAllStringFunc(src, func(code string) string { return hide(code, "|") })
	if !strings.Contains(src, `\`) {
		return src
	}
	return backslashWord().ReplaceAllStringFunc(src, shieldBackslashes)
}

// shieldBackslashes leaves only the escapes in a word. A word such as
// C:\Users\_old or \d+\.\d+ has none.
func shieldBackslashes(word string) string {
	if pathOrPattern().MatchString(word) {
		return hide(word, `\`)
	}
	shielded := []byte(word)
	for i := range shielded {
		if word[i] == '\\' && !isEscape(word[:i], word[i+1:]) {
			shielded[i] = standIns[strings.Index(marks, `\`)]
		}
	}
	return string(shielded)
}

// isEscape reports whether a backslash between before and after is there to
// keep Markdown from acting on the next character.
func isEscape(before, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return strings.ContainsRune("*_~`[]|#<>$+-!", next) || next == '.' && unicode.IsDigit(previous)
}

func hide(text, mark string) string {
	return swap(text, mark, standIns[strings.Index(marks, mark):])
}

// unshield returns shielded text as it was written.
func unshield(text []byte) string { return swap(string(text), standIns, marks) }

// unescape returns shielded prose as it is to be read.
func unescape(text []byte) string {
	return swap(strings.ReplaceAll(string(text), `\`, ""), standIns, marks)
}

// swap replaces each character of from with the one at the same place in to.
func swap(text, from, to string) string {
	if !strings.ContainsAny(text, from) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune(from, r); i >= 0 {
			return rune(to[i])
		}
		return r
	}, text)
}
