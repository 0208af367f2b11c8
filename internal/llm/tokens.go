package llm

import (
	"unicode"
	"unicode/utf8"
)

// Tokens estimates how many tokens text takes, erring on the high side for the
// multilingual tokenizers of current models.
func Tokens(text string) int {
	const token = 12 // Costs are in twelfths.
	cost, afterMark := 0, false
	for _, r := range text {
		isMark := r < utf8.RuneSelf && (unicode.IsPunct(r) || unicode.IsSymbol(r))
		switch {
		case isMark && afterMark:
			cost += token / 4 // A run such as ":{" is mostly one token.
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
		afterMark = isMark
	}
	return (cost + token - 1) / token
}
