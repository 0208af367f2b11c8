package llm

import (
	"encoding/json"
	"strings"
)

// gemmaQuote is the token that Gemma 4 puts on both sides of a string.
const gemmaQuote = `<|"|>`

// gemmaArgs turns {key:<|"|>text<|"|>,count:2} into JSON. What it cannot turn
// comes back unchanged.
func gemmaArgs(args string) string {
	if json.Valid([]byte(args)) {
		return args
	}
	var out strings.Builder
	var open []byte // the brackets around the place being read
	last := byte(0) // the punctuation just before it
	for rest := trimLeft(args); rest != ""; rest = trimLeft(rest) {
		c := rest[0]
		if !strings.ContainsRune("{}[],:", rune(c)) {
			isKey := len(open) > 0 && open[len(open)-1] == '{' && last != ':'
			var word string
			word, rest = gemmaWord(rest, isKey)
			out.WriteString(word)
			continue
		}
		if c == '{' || c == '[' {
			open = append(open, c)
		} else if (c == '}' || c == ']') && len(open) > 0 {
			open = open[:len(open)-1]
		}
		out.WriteByte(c)
		last, rest = c, rest[1:]
	}
	if !json.Valid([]byte(out.String())) {
		return args
	}
	return out.String()
}

// gemmaWord reads one key or value, quoted or not, and writes it as JSON.
func gemmaWord(text string, isKey bool) (word, rest string) {
	if inside, ok := strings.CutPrefix(text, gemmaQuote); ok {
		word, rest, _ = strings.Cut(inside, gemmaQuote)
		return quote(word), rest
	}
	if text[0] == '"' {
		decoder := json.NewDecoder(strings.NewReader(text))
		if decoder.Decode(&word) != nil {
			return text, ""
		}
		return quote(word), text[decoder.InputOffset():]
	}
	stops, kind := ",}]", ""
	if isKey {
		stops, kind = ":,}]", "string"
	}
	end := strings.IndexAny(text, stops)
	if end < 0 {
		end = len(text)
	}
	return typed(strings.TrimSpace(text[:end]), kind), text[end:]
}
