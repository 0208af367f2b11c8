package schedule

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"jipsa/internal/i18n"
	"jipsa/internal/phrase"
	"jipsa/internal/tool"
	"jipsa/sched/calendar"
	"jipsa/sched/repeat"
	"jipsa/sched/when"
	"jipsa/skills/schedule/request"
)

const (
	maxTitleChars = 500
	maxLeads      = 5
	maxLead       = 366 * day
)

func checkedTitle(title string) (string, error) {
	title = phrase.Tidy(title)
	if title == "" {
		return "", tool.Refuse(i18n.T("무엇을 알려 드릴지 말씀해 주세요.", "Please say what it is for."))
	}
	if n := utf8.RuneCountInString(title); n > maxTitleChars {
		return "", tool.Refuse(i18n.T("제목이 너무 길어요(%d자). %d자 안으로 줄여 주세요.", "That title is too long (%d characters). The most is %d.").F(n, maxTitleChars))
	}
	return title, nil
}

func kindOf(a request.Add) request.Kind {
	switch kind := request.Kind(strings.ToLower(string(a.Kind))); {
	case kind == request.Task, kind == request.Event:
		return kind
	case request.IsAnniversary(a.Title):
		return request.Event
	}
	return request.Reminder
}

// draft is what a request to add comes to, before it is stored.
type draft struct {
	entries []entry
	others  []timing // What the first entry's time may have meant instead.
}

// draftOf turns a request and the time that it names into entries.
func draftOf(a request.Add, t when.Time, p prefs) (dr draft, err error) {
	for _, one := range append([]when.Time{t}, t.Also...) {
		e := entry{Title: a.Title, Kind: kindOf(a), timing: meant(a, one, p), UntilDone: a.UntilDone}
		if err := e.check(); err != nil {
			return dr, err
		}
		if e.Leads, err = leadsOf(a.Alert, e.Start, t.Leads...); err != nil {
			return dr, err
		}
		dr.entries = append(dr.entries, e)
	}
	if len(t.Also) == 0 {
		for _, guess := range t.Guesses {
			dr.others = append(dr.others, meant(a, guess.Instead, p))
		}
	}
	return dr, nil
}

// meant fills in what a request leaves to custom: a birthday comes every year,
// and "in three days" needs no hour.
func meant(a request.Add, t when.Time, p prefs) timing {
	m := timingOf(t)
	if !m.AllDay {
		return m
	}
	yearly := request.IsAnniversary(a.Title)
	switch {
	case yearly && !m.repeats() && t.Lunar != (calendar.Lunar{}):
		m.Rule = repeat.Rule{Freq: repeat.Yearly, Lunar: true, Leap: t.Lunar.Leap, Months: []int{t.Lunar.Month}, MonthDays: []int{t.Lunar.Day}}
	case yearly && !m.repeats():
		m.Rule = repeat.Rule{Freq: repeat.Yearly, Clamp: true}
	case t.AllDay, m.Rule.Freq == repeat.Yearly:
	case t.Delay && kindOf(a) != request.Event:
		return m.at(p.AllDayTime)
	default:
		m.Open = true
	}
	return m
}

// at gives an all-day entry a time of day.
func (t timing) at(clock time.Duration) timing {
	t.Start, t.End = atClock(calendar.DateOf(t.Start), clock, t.Start.Location()), time.Time{}
	t.AllDay, t.Open = false, false
	return t
}

func (e entry) check() error {
	switch {
	case !e.repeats():
		return nil
	case e.repeatsWithin(time.Minute):
		return tool.Refuse(i18n.T("반복은 1분 간격부터 할 수 있어요.", "A repeat can come at most once a minute."))
	}
	if err := e.Rule.Check(e.Start); err != nil {
		return tool.Invalid("%w", err)
	}
	return nil
}

// leadsOf reads the early alerts of an entry that starts at a time, and adds them to leads.
func leadsOf(said string, start time.Time, leads ...time.Duration) ([]time.Duration, error) {
	if said != "" && said != request.NoAlert {
		more, err := when.ParseLeads(said, start)
		if err != nil {
			return nil, tool.Refuse(i18n.T("언제 미리 알려 드릴지 모르겠어요. “30분 전”처럼 말씀해 주세요.", "I can't tell when to alert you. Say it like “30 minutes before”."))
		}
		leads = slices.Concat(leads, more)
	}
	leads = slices.Compact(slices.SortedFunc(slices.Values(leads), func(a, b time.Duration) int { return cmp.Compare(b, a) }))
	if len(leads) > maxLeads || len(leads) > 0 && leads[0] > maxLead {
		return nil, tool.Refuse(i18n.T("미리 알림은 1년 전부터 %d개까지 둘 수 있어요.", "An entry can have up to %d early alerts, from a year before.").F(maxLeads))
	}
	return leads, nil
}

// Preview returns the time that a request names, and up to three first starts of
// what it would add, as `jipsa parse` writes them.
func Preview(a request.Add, now time.Time) (at string, next []string) {
	const shown = 3
	t, err := when.Parse(a.When, now, a.Title)
	if err != nil {
		return "", nil
	}
	dr, _ := draftOf(a, t, usualPrefs)
	for _, e := range dr.entries {
		n := 0
		for start := range e.starts(e.Start) {
			next = append(next, occurrence{e, start}.alone(now.Location()).Stamp())
			if n++; n == shown {
				break
			}
		}
	}
	slices.Sort(next)
	return t.Stamp(), next[:min(shown, len(next))]
}
