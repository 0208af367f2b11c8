// Package when reads a point in time from Korean or English, as people type
// and dictate it.
//
// A text goes through three steps. The lexer cuts it into tokens, using the
// words of every language (korean.go, english.go). Rules (date.go, clock.go,
// delay.go) each read one part of a phrase, such as a weekday or a clock time,
// into a slot of a spec, and a phrase is any run of parts that leaves no slot
// filled twice. Last, the spec is resolved against the present (day.go,
// hour.go). A new wording is a line in a lexicon; a new construction is a rule.
//
// No answer is better than a wrong one, so a phrase that is only partly
// understood is refused with one of this package's errors.
package when

import (
	"errors"
	"time"
)

// MaxText is the longest text that is read, in bytes.
const MaxText = 16 << 10

// The reasons for having no answer. Each is worded for someone who can try
// again with another phrase.
var (
	ErrNoTime     = errors.New("no day or time was recognised")
	ErrUnclear    = errors.New("only part of the time was understood")
	ErrSeveral    = errors.New("there is more than one time")
	ErrVague      = errors.New("the time is not exact enough")
	ErrPast       = errors.New("that time has already passed")
	ErrImpossible = errors.New("there is no such date or time")
	ErrTooLong    = errors.New("the text is too long")

	ErrRepeat   = unsupported("repeats")
	ErrRange    = unsupported("ranges and deadlines")
	ErrLunar    = unsupported("lunar dates")
	ErrNamedDay = unsupported("holiday names")
	ErrZone     = unsupported("named time zones")
)

// unsupported is a kind of phrase that is recognised but not read.
type unsupported string

func (u unsupported) Error() string { return string(u) + " are not supported yet" }

// Is makes every such error match [errors.ErrUnsupported].
func (unsupported) Is(target error) bool { return target == errors.ErrUnsupported }

// Grain is how exactly a phrase named its time.
type Grain int

// The grains, finest first.
const (
	Exact     Grain = iota // a clock time, or a delay in hours or less
	PartOfDay              // "tomorrow evening": the hour is that part's usual one
	Day                    // "tomorrow": the time is the start of that day
)

// Time is what a phrase means. Its times are in the zone of the "now" that it
// was read against.
type Time struct {
	At    time.Time
	Grain Grain
	// Others is empty unless At is a guess. It then holds the other readings
	// that are still ahead: the other half of the day for a bare hour, and the
	// other day for "next Friday" or for "tomorrow" said in the small hours.
	Others []time.Time

	// End is zero unless the phrase gave an end or a length. It is exclusive, so
	// for whole days it is the midnight after the last of them.
	End time.Time
	// Also holds further starts of the same thing, which one rule cannot
	// express: the second of "내일 8시랑 13시 반", or of "daily at 8 and 20:30".
	Also []Time
	// Leads are how long before At to give notice, longest first. For a whole
	// day they count from its first midnight, so "당일 아침 8시" is negative.
	Leads []time.Duration
	// NoDay is set when only a time of day was said, and the day is the next fitting one.
	NoDay bool
	// Delay is set when the time was counted from now: "10분 뒤", "in 3 days".
	Delay bool
	// Guesses holds the other readings that are still ahead, likeliest first.
	Guesses []Guess
}

// Doubt is what a phrase left open.
type Doubt int

// The doubts.
const (
	WhichHalf Doubt = iota // morning or evening
	WhichDay               // "next Friday", or "tomorrow" said in the small hours
)

// Guess is a choice that had to be made, and what the phrase means otherwise.
type Guess struct {
	Doubt   Doubt
	Instead Time
}

// Match is a phrase within a text.
type Match struct {
	Time
	// Start and End are byte offsets into the text. They take in the phrase's
	// own prepositions and particles: "at 9", "9시에".
	Start, End int
	// Spans holds every piece of the phrase, which may be scattered.
	Spans []Span
}

// Parse reads a text that is a time phrase and nothing else. The words of
// about, which says what the time is for, help to tell morning from evening.
func Parse(phrase string, now time.Time, about string) (Time, error) {
	if len(phrase) > MaxText || len(about) > MaxText {
		return Time{}, ErrTooLong
	}
	tokens := lex(phrase)
	if whole, ok := readWhole(tokens); ok {
		return whole.resolve(now, hintIn(lex(about)))
	}
	if _, err := readWithin(tokens); err != nil {
		return Time{}, err
	}
	return Time{}, ErrUnclear
}

// Find reads the one time phrase in a sentence. It fails if the rest of the
// sentence says anything more about the time.
func Find(text string, now time.Time) (Match, error) {
	if len(text) > MaxText {
		return Match{}, ErrTooLong
	}
	tokens := lex(text)
	found, ok := readWhole(tokens)
	if !ok {
		var err error
		if found, err = readWithin(tokens); err != nil {
			return Match{}, err
		}
	}
	t, err := found.resolve(now, hintIn(tokens))
	if err != nil {
		return Match{}, err
	}
	return Match{Time: t, Start: tokens[found.first].start, End: tokens[found.last].end}, nil
}
