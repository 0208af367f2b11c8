package i18n

import "unicode/utf8"

// Particle returns word followed by the one of two Korean particles that suits
// it: Particle("알림", "은", "는") is "알림은". A word that doesn't end in Hangul
// gets both, as in "TV은(는)", since its sound is not known.
func Particle(word, afterConsonant, afterVowel string) string {
	const finals = 28 // Syllables are ordered by their final consonant, none coming first.
	switch last, _ := utf8.DecodeLastRuneInString(word); {
	case last < '가' || last > '힣':
		return word + afterConsonant + "(" + afterVowel + ")"
	case (last-'가')%finals == 0:
		return word + afterVowel
	}
	return word + afterConsonant
}

// List writes texts as a sentence lists them: "가, 나, 다" and "a, b and c".
func List(texts ...Text) Text {
	list := Join(", ", texts...)
	if n := len(texts); n > 1 {
		list.En = Join(", ", texts[:n-1]...).En + " and " + texts[n-1].En
	}
	return list
}

// Clip returns text cut to at most limit characters, the last being "…" if it was cut.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	return string(runes[:limit-1]) + "…"
}
