// Package when reads times from Korean or English, as people type and dictate
// them: points, ranges, repeats and lead times.
//
// A text goes through four steps. The lexer cuts it into tokens, using the
// words of every language (korean.go, english.go, named_words.go). Rules (date.go,
// weekday.go, clock.go, delay.go) each read one part of a point, such as a weekday or a
// clock time, into a slot of a spec; a point is any run of parts that fills no
// slot twice. Clauses (clause.go, every.go) give points their role: a start, an
// end, a repeat, a correction. They merge into a plan, in any order. Last, the
// plan is resolved against the present (plan.go, series.go, resolve.go).
//
// A new wording is a line in a lexicon, a new construction is a rule, and a new
// language is a lexicon. No answer is better than a wrong one, so a phrase that
// is only partly understood is refused with one of this package's errors.
package when

import (
	"time"

	"jipsa/internal/i18n"
	"jipsa/sched/calendar"
	"jipsa/sched/repeat"
)

// MaxText is the longest text that is read, in bytes.
const MaxText = 16 << 10

// The reasons for having no answer. Each is a sentence for someone who can try
// again with another phrase.
var (
	ErrNoTime     = i18n.T("언제인지 알아듣지 못했어요.", "I couldn't find a day or time in that.").Err()
	ErrUnclear    = i18n.T("시간을 일부만 알아들었어요.", "I understood only part of that time.").Err()
	ErrSeveral    = i18n.T("시간이 여러 개라 어느 것인지 모르겠어요.", "That has more than one time, and I can't tell which you mean.").Err()
	ErrVague      = i18n.T("정확히 언제인지 모르겠어요.", "I can't tell exactly when that is.").Err()
	ErrPast       = i18n.T("이미 지난 시간이에요.", "That time has already passed.").Err()
	ErrImpossible = i18n.T("그런 날짜나 시각은 없어요.", "There is no such date or time.").Err()
	ErrTooLong    = i18n.T("글이 너무 길어요.", "That text is too long.").Err()
	ErrZone       = i18n.T("다른 지역의 시각은 읽지 못해요. 지금 계신 곳의 시각으로 말씀해 주세요.",
		"I can't read times in another zone. Please give it in your own.").Err()
)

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
	// At is the start, or a repeat's first.
	At    time.Time
	Grain Grain
	// End is zero unless the phrase gave an end or a length. It is exclusive, so
	// for whole days it is the midnight after the last of them.
	End time.Time
	// Rule is how it repeats from At on, if it does.
	Rule repeat.Rule
	// Also holds further starts of the same thing, which one rule cannot
	// express: the second of "내일 8시랑 모레 3시".
	Also []Time
	// Leads are how long before At to give notice.
	Leads []time.Duration

	// AllDay is set when the phrase said so, or covers several days.
	AllDay bool
	// NoDay is set when only a time of day was said, and the day is the next fitting one.
	NoDay bool
	// Delay is set when the time was counted from now: "10분 뒤", "in 3 days".
	Delay bool
	// Lunar is the date as it was said, if that was in the lunar calendar.
	Lunar calendar.Lunar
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

// Parse reads a text that is a time phrase and nothing else. The words of
// about, which says what the time is for, help to tell morning from evening.
// With ErrPast it also returns the time that has passed.
func Parse(phrase string, now time.Time, about string) (Time, error) {
	pl, err := read(phrase)
	if err != nil {
		return Time{}, err
	}
	return pl.resolve(now, hintIn(about))
}

// Stamp writes t as "2026-12-26T09:00", or as a bare date if no time of day was said.
func (t Time) Stamp() string {
	if t.Grain == Day {
		return t.At.Format(time.DateOnly)
	}
	return t.At.Format("2006-01-02T15:04")
}
