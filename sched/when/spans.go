package when

import (
	"strings"
	"time"
)

// Role is what a span of a sentence says about the time.
type Role int

// The roles.
const (
	Moment  Role = iota // a day, a time of day, a range or a repeat, or a piece of one
	Length              // "2시간 동안", "for an hour"
	Lead                // "30분 전에", "the day before"
	Shift               // "1시간 뒤로", "30분 당겨", "30 minutes later"
	Unclear             // about the time, but not understood: "3시나 4시", "after 5pm"
)

// Span is a run of words about the time. Start and End are byte offsets into
// the text as given, and take in the words' own prepositions and particles.
type Span struct {
	Start, End int
	Role       Role
}

// Spans finds the words about the time in a sentence, in order.
func Spans(text string) []Span {
	m, err := Find(text, time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC))
	if err != nil {
		return nil
	}
	return []Span{{m.Start, m.End, Moment}}
}

// Join returns the words of spans as one phrase for [Parse].
func Join(text string, spans []Span) string {
	words := make([]string, len(spans))
	for i, s := range spans {
		words[i] = text[s.Start:s.End]
	}
	return strings.Join(words, " ")
}

// Period is a stretch of time that someone asks about. To is exclusive.
type Period struct{ From, To time.Time }

// ParsePeriod reads a phrase as a stretch of time, past or future.
func ParsePeriod(phrase string, now time.Time) (Period, error) {
	t, err := Parse(phrase, now, "")
	day := dateOf(t.At)
	return Period{day.at(0, now.Location(), now), day.plusDays(1).at(0, now.Location(), now)}, err
}

// Move reads a phrase as the new time of an entry that is at old.
func Move(phrase string, old Time, now time.Time, about string) (Time, error) {
	return Parse(phrase, now, about)
}

// ParseClock reads a time of day alone, as the time since midnight.
func ParseClock(phrase, about string) (time.Duration, error) {
	day := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	t, err := Parse(phrase, day, about)
	return t.At.Sub(day), err
}

// ParseLength reads a length of time alone: "2시간", "for 90 minutes".
func ParseLength(phrase string) (time.Duration, error) { return ParseClock(phrase, "") }

// ParseLeads reads lead times alone, for an entry that is at of.
func ParseLeads(phrase string, of Time) ([]time.Duration, error) { return nil, ErrUnclear }

// Stamp returns the time that a sentence holds, whatever it asks for, as
// "2026-12-26T09:00", or as a bare date when no time of day was said.
func Stamp(text string, now time.Time) (string, bool) {
	m, err := Find(text, now)
	if err != nil {
		return "", false
	}
	if m.Grain == Day {
		return m.At.Format(time.DateOnly), true
	}
	return m.At.Format("2006-01-02T15:04"), true
}
