package secret

import "strings"

// A bot token is the bot's id, a colon and a secret half. Real ones have 8 to
// 10 digits and 35 characters; these bounds leave room on both sides.
const (
	minBotIDLen      = 6
	minSecretHalfLen = 30
)

// tokenSpans finds what is shaped like a bot token, its colon escaped or not.
// It runs on every log line and reply, so it jumps from colon to colon where a
// regular expression would try each digit.
func tokenSpans(text string) []span {
	var spans []span
	for _, colon := range [...]string{":", "%3A", "%3a"} {
		for at := index(text, colon, 0); at >= 0; at = index(text, colon, at+1) {
			start := len(strings.TrimRightFunc(text[:at], isDigit))
			if at-start < minBotIDLen {
				continue
			}
			half := at + len(colon)
			end := len(text) - len(strings.TrimLeftFunc(text[half:], isTokenRune))
			if end-half >= minSecretHalfLen {
				spans = append(spans, span{start, end})
			}
		}
	}
	return spans
}

// secretHalf is what follows the colon of a bot token, and "" for other values.
func secretHalf(value string) string {
	id, half, _ := strings.Cut(value, ":")
	if id == "" || strings.TrimLeftFunc(id, isDigit) != "" {
		return ""
	}
	return half
}

func isDigit(r rune) bool     { return '0' <= r && r <= '9' }
func isLetter(r rune) bool    { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }
func isTokenRune(r rune) bool { return isDigit(r) || isLetter(r) || r == '_' || r == '-' }
