package llm

import (
	"unicode"
	"unicode/utf8"
)

// Tokens estimates how many tokens text takes, erring on the high side for the
// multilingual tokenizers of current models. It does not allocate.
func Tokens(text string) int {
	const token = 12 // Costs are in twelfths.
	cost := 0
	for _, r := range text {
		switch {
		case r == ' ':
			cost += token / 6
		case 'a' <= r && r <= 'z':
			cost += token / 3
		case 'A' <= r && r <= 'Z':
			cost += token / 2
		case r < utf8.RuneSelf || unicode.IsLetter(r):
			cost += token // Digits and Hangul syllables often get a token each.
		default:
			cost += token * (utf8.RuneLen(r) - 1) // Emoji and symbols fall back to bytes.
		}
	}
	return (cost + token - 1) / token
}
