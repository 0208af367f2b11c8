package when

import (
	"slices"
	"strings"
	"sync"
)

// kind is a part that a word can play in a phrase. The comment on each says
// what its value holds, if anything.
type kind uint8

const (
	plain kind = iota // any other word; listed when it begins like a time word

	digits     // the number
	ones       // 1 to 9
	teens      // 10 to 19
	tens       // 10, 20, …, which a ones word may follow
	sino       // a Sino-Korean digit
	power      // 10, 100 or 1000
	zero       // "oh five"
	ordinal    // the number
	ordinalOf  // makes an ordinal of the number before it
	article    // "an hour"
	millennium // 2000
	hundred
	couple // 2, in an amount only
	half
	quarter

	length     // a unit
	dayCount   // a number of days in one word
	yearMark   // follows the number of a year
	monthMark  // follows the number of a month
	dayMark    // follows the number of a day
	hourMark   // follows an hour
	hourLetter // "15h30"
	minuteMark // follows the minutes of a clock time
	secondMark // follows the seconds of a clock time

	present
	dayWord   // days from today
	weekWord  // weeks from this one
	monthWord // months from this one
	yearWord  // years from this one
	tonight   // today, and this part of it
	monthName // 1 to 12
	weekday   // a time.Weekday
	whichDay  // a which
	lastDay
	monthEnd     // the last day, only after a month
	lastOne      // "the last Friday of May"
	dayLetter    // a time.Weekday in one syllable
	daySet       // a weekdaySet
	habitual     // a weekday or a daySet that means each one: "Mondays"
	weekendWord  // weekends from this one
	namedDay     // an index into namedDays
	calendarWord // which calendar
	lunarDay     // a day of the month, by its name
	closestWord
	besideWord // "전날", "the day after": days from the one named

	dayPart    // a part
	halfOfDay  // am or pm, before the hour
	meridiem   // am or pm, after the hour
	namedClock // the hour
	timeMark   // the T of ISO 8601
	utcMark    // its Z

	delayLead // "in 5 minutes"
	delayTail // "5분 뒤", "5 minutes later"
	before
	ago
	past // "ten past"
	to   // "ten to"
	from
	during // 1 if the amount before it is how long something lasts
	and

	sinceWord   // "from Monday"
	sinceTail   // "월요일부터"
	untilWord   // "until Friday"
	untilTail   // "금요일까지"
	rangeLink   // "2 to 4"
	betweenWord // "between 2 and 4"
	forWord     // "for an hour"
	nightMark   // "2박 3일"
	allDayWord
	early     // like before, but only of a lead time or a shift
	eveWord   // the day before, and its part or noPart
	corrector // takes back the point before it
	filler

	everyWord // an everyValue
	eachWord  // "every"
	eachTail  // "마다"
	onceEach  // "에 한 번"
	other     // "every other"
	onTheHour
	exceptWord
	exceptTail
	holidayWord
	totalWord // "총 5회"
	timesMark
	onlyWord // "5번만"

	cue  // a preposition that makes an hour of a bare number
	lead // may open a phrase or join two parts
	theWord
	adverb   // a lead that may also end a verb: "log in", "turn on"
	joiner   // may only join two parts
	particle // may follow any part
	follower // may follow a number that counts nothing
	closer   // may follow a phrase, but is no part of it
	timed    // after it, "for 7" is an hour
	symbol

	homonym  // also an everyday word, so never a phrase by itself
	hint     // the part of the day that the word suggests
	bound    // next to a phrase, makes it a limit and not a point
	either   // next to a phrase, offers another
	zoneNoun // "London time"
	refusal  // a topic that is not read
)

// The values of a refusal.
const (
	zones = iota
	vagueTimes
	oddRepeats
)

var refusals = [...]error{zones: ErrZone, vagueTimes: ErrVague, oddRepeats: ErrUnclear}

// entry gives one meaning to words, which are in lower case and separated by
// "|". A space in a word may be left out of the text.
type entry struct {
	kind  kind
	value int
	words string
}

// series gives words, in order, the values from first upwards. Synonyms are
// separated by "|", and one value's words from the next by ", ".
func series(k kind, first, step int, words string) []entry {
	var entries []entry
	for i, synonyms := range strings.Split(words, ", ") {
		entries = append(entries, entry{k, first + i*step, synonyms})
	}
	return entries
}

func named() (entries []entry) {
	for i, n := range namedDays {
		distinct, everyday, _ := strings.Cut(n.words, "?")
		entries = append(entries, entry{namedDay, i, distinct}, entry{namedDay, i, everyday}, entry{homonym, 0, everyday})
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return e.words == "" })
}

type meaning struct {
	kind  kind
	value int
}

// kindSet has a bit for each kind.
type kindSet [2]uint64

func setOf(kinds ...kind) (s kindSet) {
	for _, k := range kinds {
		s[k/64] |= 1 << (k % 64)
	}
	return s
}

func (s kindSet) has(k kind) bool { return s[k/64%2]&(1<<(k%64)) != 0 }

func (s kindSet) meets(t kindSet) bool { return s[0]&t[0]|s[1]&t[1] != 0 }

func (s kindSet) and(kinds ...kind) kindSet {
	t := setOf(kinds...)
	return kindSet{s[0] | t[0], s[1] | t[1]}
}

// word is all that a spelling can mean.
type word struct {
	meanings []meaning
	kinds    kindSet
}

func wordOf(m meaning) *word { return &word{[]meaning{m}, setOf(m.kind)} }

// trie holds the words of all languages, since people mix them: "내일 3pm".
type trie struct {
	next map[rune]*trie
	word
}

var lexicon = sync.OnceValue(func() *trie {
	root := &trie{}
	for _, e := range slices.Concat(korean(), english(), named()) {
		for word := range strings.SplitSeq(e.words, "|") {
			root.add([]rune(word), meaning{e.kind, e.value})
		}
	}
	return root
})

func (t *trie) add(word []rune, m meaning) {
	if len(word) == 0 {
		t.meanings, t.kinds = append(t.meanings, m), t.kinds.and(m.kind)
		return
	}
	if word[0] == ' ' {
		t.add(word[1:], m)
	}
	if t.next == nil {
		t.next = map[rune]*trie{}
	}
	if t.next[word[0]] == nil {
		t.next[word[0]] = &trie{}
	}
	t.next[word[0]].add(word[1:], m)
}

// longest returns the longest word that text starts with, and its length. A
// word in Latin letters must end where the text's word does.
func (t *trie) longest(text []char) (w *word, n int) {
	for i, c := range text {
		if i > 0 && c.spaced {
			if t = t.next[' ']; t == nil {
				break
			}
		}
		if t = t.next[c.r]; t == nil {
			break
		}
		cut := i+1 < len(text) && isLatin(c.r) && text[i+1].continues(c)
		if t.meanings != nil && !cut {
			w, n = &t.word, i+1
		}
	}
	return w, n
}
