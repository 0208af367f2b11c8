package request

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"jipsa/internal/phrase"
	"jipsa/sched/when"
)

// timing is a text with its words about time taken out.
type timing struct {
	text  string
	spans []when.Span

	when, alert string // as said
	rest        string
}

// timingOf fails if text holds a time that is only partly understood.
func timingOf(text string) (timing, bool) {
	if strings.HasPrefix(text, "모래 ") { // Sand seldom has an hour after it.
		if t, ok := timingOf("모레" + text[len("모래"):]); ok && len(t.spans) > 0 && t.spans[0].End > len("모레에") {
			return t, true
		}
	}
	spans, err := when.Spans(withoutQuote(text))
	return timingWith(text, spans), err == nil || errors.Is(err, when.ErrNoTime)
}

func timingWith(text string, spans []when.Span) timing {
	t := timing{text: text, spans: spans}
	var moments, leads, rest []string
	from := 0
	for _, s := range spans {
		rest, from = append(rest, text[from:s.Start]), s.End
		if s.Role == when.Lead {
			leads = append(leads, text[s.Start:s.End])
		} else {
			moments = append(moments, text[s.Start:s.End])
		}
	}
	t.when, t.alert = strings.Trim(phrase.Join(moments...), " ,"), strings.Join(leads, ", ")
	t.rest = strings.Trim(strings.ReplaceAll(phrase.Join(append(rest, text[from:])...), " ,", ","), " ,:-")
	return t
}

// quoteIn returns where the first quotation in text starts and ends, marks included.
func quoteIn(text string) (start, end int, found bool) {
	for _, mark := range []string{`"`, `'`} {
		before, after, _ := strings.Cut(text, mark)
		if n := strings.Index(after, mark); n > 0 && (before == "" || strings.HasSuffix(before, " ")) {
			return len(before), len(before) + n + 2, true
		}
	}
	return 0, 0, false
}

// withoutQuote blanks a quotation, whose words are a title whatever they say.
func withoutQuote(text string) string {
	start, end, _ := quoteIn(text)
	return text[:start] + strings.Repeat("x", end-start) + text[end:]
}

// start is the time of a new entry.
type start struct {
	timing
	when.Time
}

// startIn reads the time of a new entry, which may be missing, past or
// impossible: the tool then says so. A reminder has no length, so "30분 동안"
// stays in its title.
func (r reader) startIn(text string, kind Kind) (start, bool) {
	t, ok := timingOf(text)
	if !ok || t.when == "" {
		return start{t, when.Time{Grain: when.Day}}, ok
	}
	at, err := when.Parse(t.when, r.Now, t.rest)
	if err != nil && !errors.Is(err, when.ErrPast) {
		at.Grain = when.Day
		ok = errors.Is(err, when.ErrVague) || errors.Is(err, when.ErrImpossible)
	}
	isLength := func(s when.Span) bool { return s.Role == when.Length }
	if kind == Reminder && at.Rule.IsZero() && (!at.AllDay || at.Grain != when.Day) && slices.ContainsFunc(t.spans, isLength) {
		t = timingWith(text, slices.DeleteFunc(t.spans, isLength))
	}
	// Two times with words between them are two entries, not one that happens twice.
	apart := len(at.Also) > 0 && len(slices.DeleteFunc(slices.Clone(t.spans), func(s when.Span) bool { return s.Role != when.Moment })) > 1
	apart = apart || len(at.Also) > 0 && !r.Korean && !strings.Contains(t.when, " and ") && !strings.ContainsAny(t.when, ",&")
	return start{t, at}, ok && !apart && !t.holdsMistypedDay(at.NoDay)
}

// firm reports whether s has a time of day or repeats, which few sentences that
// are not about the schedule do.
func (s start) firm() bool { return s.when != "" && (s.Grain == when.Exact || !s.Rule.IsZero()) }

func (s start) add(title string, kind Kind) Add {
	return Add{Title: title, When: s.when, Kind: kind, Alert: s.alert}
}

var dayWords = strings.Fields(norm.NFD.String("내일 모레 오늘 매일 매주 다음주 이번주 오전 오후 월요일 화요일 수요일 목요일 금요일 토요일 일요일 " +
	"tomorrow tonight monday tuesday wednesday thursday friday saturday sunday"))

// holdsMistypedDay reports whether a word beside the time may be a day that
// was not understood, as in "내알 9시".
func (t timing) holdsMistypedDay(noDay bool) bool {
	for _, s := range t.spans {
		before := strings.TrimRight(t.text[:s.Start], " ")
		words := []string{before[strings.LastIndexByte(before, ' ')+1:]}
		if after, _, _ := strings.Cut(strings.TrimLeft(t.text[s.End:], " "), " "); len(after) == utf8.RuneCountInString(after) {
			words = append(words, after)
		}
		for _, word := range words {
			if noDay && strings.HasSuffix(word, "날") {
				return true // A day that only the person knows: "월급날".
			}
			word = norm.NFD.String(strings.ToLower(word))
			if slices.ContainsFunc(dayWords, func(day string) bool {
				return (noDay || len(day) > 15 || strings.HasSuffix(day, "주")) && phrase.Distance(word, day) == 1
			}) {
				return true
			}
		}
	}
	return false
}

// maxRun is the most words that are tried as a length of time or a new time.
const maxRun = 8

// delayIn finds the bare length in a timer's words, "라면 3분", and returns it as a
// delay, with the other words.
func (r reader) delayIn(text string) (delay, rest string, found bool) {
	words := strings.Fields(text)
	if len(words) > maxRun {
		return "", "", false
	}
	for n := len(words); n > 0; n-- {
		for i := range len(words) - n + 1 {
			delay = r.asDelay(strings.Join(words[i:i+n], " "))
			if t, err := when.Parse(delay, r.Now, ""); err == nil && t.Delay && t.Grain == when.Exact {
				return delay, phrase.Join(slices.Concat(words[:i], words[i+n:])...), true
			}
		}
	}
	return "", "", false
}

// asTime returns text if it is a time and nothing else. A bare number is an hour.
func (r reader) asTime(text string) (string, bool) {
	for _, said := range []string{text, r.asHour(text)} {
		if _, err := when.Parse(said, r.Now, ""); err == nil || errors.Is(err, when.ErrPast) {
			return said, true
		}
	}
	return "", false
}

// asMove returns text if it says where to move an entry, or by how much.
func (r reader) asMove(text string) (string, bool) {
	for _, said := range []string{text, r.asHour(text)} {
		t, err := when.Move(said, when.Time{At: r.Now.AddDate(0, 0, 1)}, r.Now, "")
		if (err == nil || errors.Is(err, when.ErrPast)) && len(t.Also) == 0 {
			return said, true
		}
	}
	return "", false
}

// completed is the request that a Question was about, with the answer's time.
func (r reader) completed(said string) Add {
	a := r.Asked
	if _, err := when.Parse(phrase.Join(a.When, said), r.Now, ""); err != nil {
		a.When = ""
	}
	a.When = phrase.Join(a.When, said)
	return a
}
