package schedule

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sameThing gives one spelling to words that people use for each other.
var sameThing = strings.NewReplacer("미팅", "회의", "생신", "생일", "bday", "birthday", "appt", "appointment")

// looseWords are those that a title often lacks though a question about it has them.
var looseWords = strings.Fields("약속 예약 일정 알림 알람 진료 가기 가는 하기 하는 날 거 " +
	"appointment appointments reminder event the a an my our to for with at on about of s")

var particles = []string{"이랑", "하고", "에서", "하기", "하는", "랑", "와", "과", "의", "에", "을", "를", "이", "가", "은", "는", "기"}

func wordsOf(text string) []string {
	return strings.FieldsFunc(sameThing.Replace(strings.ToLower(text)), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsPunct(r)
	})
}

// searchWords is the text that searchTerms are looked for in: the words apart,
// and again run together, since Korean spacing varies.
func searchWords(title string) string {
	words := wordsOf(title)
	return " " + strings.Join(words, " ") + "\n" + strings.Join(words, "")
}

// searchTerms returns what an entry's searchWords must all hold to match a title.
// A Latin word matches only the start of a word, so "art" doesn't find a party.
func searchTerms(title string) []string {
	words := wordsOf(title)
	if len(words) == 0 && title != "" {
		return []string{title}
	}
	if telling := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(looseWords, w) }); len(telling) > 0 {
		words = telling
	}
	for i, word := range words {
		if word[0] < utf8.RuneSelf && !unicode.IsDigit(rune(word[0])) {
			if len(word) > 3 {
				word = strings.TrimSuffix(word, "s")
			}
			words[i] = " " + word
			continue
		}
		for _, ending := range append([]string{"약속", "예약"}, particles...) {
			if stem, ok := strings.CutSuffix(word, ending); ok && utf8.RuneCountInString(stem) > 1 {
				words[i] = stem
				break
			}
		}
	}
	return words
}
