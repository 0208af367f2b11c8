package request

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"jipsa/internal/phrase"
	"jipsa/sched/when"
)

// language holds the words that the shared steps need.
type language struct {
	container   *phrase.Set // "캘린더에서", "from my calendar"
	reminders   *phrase.Set // Nouns for what rings at its time,
	events      *phrase.Set // for what takes time,
	entries     *phrase.Set // for either,
	happenings  *phrase.Set // and for what may as well be going on in town.
	appointment *phrase.Set // Words of titles that are almost always the person's own plans.
	errand      *phrase.Set // What one books or looks up in the world, rather than notes down.
	notTitle    *phrase.Set // Signs of a question, a condition or another request.
	pronoun     *phrase.Set // A title that leans on something said earlier.
	own         *phrase.Set
	filler      *phrase.Set
	all, next   *phrase.Set
	that        *phrase.Set
	once, whole *phrase.Set // One occurrence, or the series.
	untilDone   *phrase.Set

	asDelay, asHour func(string) string
	bare            func(title string) string // It takes the grammar off a title's ends.
}

// The most words in a new title, and in one that picks entries.
const (
	maxTitleWords  = 14
	maxTargetWords = 5
)

// title returns text as a title, if it can be one. It may be empty.
func (r reader) title(text string, maxWords int) (string, bool) {
	if start, end, found := quoteIn(text); found && start == 0 && r.bare(text[end:]) == "" {
		return text[1 : end-1], true
	}
	text = r.bare(text)
	plain := withoutQuote(text)
	return text, strings.Count(text, " ") < maxWords && !r.notTitle.In(plain) && !r.pronoun.Is(text) &&
		!strings.ContainsAny(plain, "?\"") && !sentenceBreak().MatchString(plain)
}

var sentenceBreak = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\p{Hangul}|\pL{5}|\b[a-ln-z][a-z]{2,}|\bm[aeiouy][a-z]+)[.!;] `)
})

// picking is what a request says about the entries that it means.
type picking struct {
	Target
	every bool // "모두", "all"
	named bool // A word of it says that the schedule is meant.
	maybe bool // A word of it may say so.
	mine  bool
	that  bool
}

// pick reads the words that say which entries are meant.
func (r reader) pick(text string) (p picking, ok bool) {
	p.mine, p.named = r.own.In(text), r.container.Take(&text)
	switch {
	case r.once.Take(&text):
		p.Series = OneOccurrence
	case r.whole.Take(&text):
		p.Series = WholeSeries
	}
	if p.Number = numberIn(text); p.Number > 0 {
		return p, r.After == Agenda
	}
	t, ok := timingOf(text)
	if !ok || t.alert != "" {
		return p, false
	}
	if _, err := when.ParsePeriod(t.when, r.Now); t.when != "" && err != nil && !errors.Is(err, when.ErrImpossible) { // The tool says so.
		return p, false
	}
	p.On, text = t.when, t.rest
	take := func(s *phrase.Set) bool { return s.TakeEnd(&text) || !r.Korean && s.TakeStart(&text) }
	takeEither := func(s *phrase.Set) bool { return s.TakeStart(&text) || s.TakeEnd(&text) }
	for {
		switch {
		case take(r.reminders):
			p.named, p.Kind = true, Reminder
		case take(r.events):
			p.named, p.Kind = true, Event
		case take(r.entries):
			p.named = true
		case take(r.happenings):
			p.maybe = true
		case takeEither(r.all):
			p.every = true
		case takeEither(r.next):
			p.Next = true
		case takeEither(r.that):
			p.that = true
		case takeEither(r.filler):
		default:
			if p.Title, ok = r.title(text, maxTargetWords); p.Title != "" {
				p.Kind = "" // People call one entry by either name.
			}
			return p, ok && (!r.errand.In(p.Title) || r.has(p.Title))
		}
	}
}

func (r reader) has(title string) bool { return title != "" && r.Has != nil && r.Has(title) }

// changeable reports whether p is surely about the schedule, when the request is
// to change or remove it.
func (r reader) changeable(p picking) bool {
	if p.Title == "" && p.On == "" && !p.named && !p.maybe {
		return r.followsEntry()
	}
	return p.named || p.maybe || p.Title == "" && r.followsEntry() || r.appointment.In(p.Title) || anniversary.In(p.Title) || r.has(p.Title)
}

var (
	numbered = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:the |number |no\.? ?|item |#)?(\d{1,3}|첫|두|세|네|다섯|first|second|third|fourth|fifth)` +
			`(?: ?번 ?째?(?: ?(?:거|것|꺼|일정|알림))?[을를은는만]?|(?:st|nd|rd|th)? (?:one|item|entry))?$`)
	})
	ordinals = map[string]int{"첫": 1, "두": 2, "세": 3, "네": 4, "다섯": 5, "first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
)

// numberIn reads a place in a list, "2번" or "the second one", or returns zero.
func numberIn(text string) int {
	m := numbered().FindStringSubmatch(text)
	if m == nil {
		return 0
	}
	if n, err := strconv.Atoi(m[1]); err == nil {
		return n
	}
	return ordinals[strings.ToLower(m[1])]
}

func (p picking) list() List { return List{When: p.On, Title: p.Title, Kind: p.Kind, Next: p.Next} }
