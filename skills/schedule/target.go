package schedule

import (
	"slices"
	"strings"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/phrase"
	"jipsa/internal/tool"
	"jipsa/sched/when"
	"jipsa/skills/schedule/request"
)

// maxChoices is how many matches are offered as buttons.
const maxChoices = 8

// find returns the occurrences that a target may mean, in order.
func (d *desk) find(t request.Target, every bool) ([]occurrence, error) {
	f := filter{t.Title, t.Kind}
	switch {
	case t.Number > 0:
		about, err := d.lastAbout(aboutAgenda)
		if picks := picksIn(about); t.Number <= len(picks) {
			return d.picked(picks[t.Number-1])
		}
		return nil, err
	case t.On != "":
		period, err := d.period(t.On)
		if err != nil {
			return nil, err
		}
		return d.within(f, period)
	case t.Next:
		return d.ahead(f, d.Now, 1)
	case t.Title == "" && !every:
		if found, err := d.that(); len(found) > 0 && (t.Kind == "" || found[0].Kind == t.Kind) || t.Kind == "" || err != nil {
			return found, err
		}
	}
	found, err := d.ahead(f, d.Now, maxOccurrences)
	if len(found) == 0 && t.Title != "" && err == nil {
		return d.latest(f)
	}
	return found, err
}

// that returns what the message replied to, or else the latest one, was about.
func (d *desk) that() ([]occurrence, error) {
	about, err := d.lastAbout(aboutSchedule)
	if id, ok := rowIn(about, aboutRing); ok {
		rings, err := d.rings(`rings.id = ?`, id)
		if len(rings) == 0 {
			return nil, err
		}
		return d.picked(rings[0].pick())
	}
	if err != nil {
		return nil, err
	}
	return d.picked(picksIn(about)...)
}

// comingWeek is the period of /week. On a Sunday, "this week" would show one day.
const comingWeek = "7d"

func (d *desk) period(said string) (when.Period, error) {
	if said == comingWeek {
		today := d.dayOf(d.Now)
		return when.Period{From: today.In(d.Who.Zone), To: today.AddDays(7).In(d.Who.Zone)}, nil
	}
	period, err := when.ParsePeriod(said, d.Now)
	if from, to, _ := strings.Cut(said, " ~ "); isDate(from) && isDate(to) && from > to {
		return period, tool.Refuse(i18n.T("끝 날짜가 시작 날짜보다 앞이에요. 순서를 바꿔 주세요.", "The last date is before the first. Please swap them."))
	}
	if err != nil {
		return period, tool.Refuse(i18n.Join(" ", i18n.Explain(err), i18n.T(
			"“다음 주”나 “/agenda 2027-01-01 2027-01-31”처럼 말씀해 주세요.",
			"Say it like “next week” or “/agenda 2027-01-01 2027-01-31”.")))
	}
	return period, nil
}

// within returns what occurs in a period. A bare time of day means what is at
// that time today, or else within the coming week.
func (d *desk) within(f filter, period when.Period) ([]occurrence, error) {
	for {
		found, err := d.between(f, period.From, period.To)
		if len(period.Hours) > 0 {
			found = slices.DeleteFunc(found, func(o occurrence) bool { return o.AllDay || !period.HasTimeOfDay(d.local(o.at)) })
		}
		over := !slices.ContainsFunc(found, func(o occurrence) bool { return o.end().After(d.Now.Add(-time.Hour)) })
		if !period.NoDay || !over || err != nil || period.To.Sub(d.Now) > 7*day {
			return found, err
		}
		period.From, period.To = period.To, period.To.AddDate(0, 0, 1)
	}
}

// notFound says that nothing matches a target.
func notFound(t request.Target) reply {
	switch said := describe(t); {
	case t.Number > 0:
		return reply{text: i18n.T("방금 보여 드린 목록에 %d번은 없어요.", "The last list I showed has no number %d.").F(t.Number)}
	case said != "":
		return reply{text: i18n.T("“%s” 일정을 찾지 못했어요. /agenda 로 다가오는 일정을 볼 수 있어요.",
			"I found nothing for “%s”. /agenda shows what's coming up.").F(said)}
	}
	return reply{text: i18n.T("어느 일정인지 모르겠어요. 이름을 말씀해 주시거나 /agenda 에서 번호로 골라 주세요.",
		"I can't tell which entry you mean. Name it, or pick its number from /agenda.")}
}

// maxLabelChars is how much of an entry's line fits on a button.
const maxLabelChars = 48

// askWhich offers each match as a button that makes the request of it.
func (d *desk) askWhich(text i18n.Text, matches []occurrence, request option, last ...option) (reply, error) {
	var options []option
	for _, o := range matches[:min(len(matches), maxChoices)] {
		line := d.line(o)
		request.Label, request.Picks = i18n.Text{Ko: i18n.Clip(line.Ko, maxLabelChars), En: i18n.Clip(line.En, maxLabelChars)}, []pick{o.pick()}
		options = append(options, request)
	}
	if len(matches) > maxChoices {
		text = i18n.Join("\n", text, i18n.T("%d개 중 가까운 %d개예요. 여기 없으면 날짜도 함께 말씀해 주세요.",
			"There are %d, and these are the nearest %d. If it isn't here, name its day too.").F(len(matches), maxChoices))
	}
	return d.ask(text, question{Options: append(options, last...)}, 1)
}

// scopeOf returns how much of a series a target means, or nothing if that must be asked.
func (d *desk) scopeOf(t request.Target) string {
	switch said := strings.ToLower(t.Series); {
	case said == request.OneOccurrence, said == request.WholeSeries:
		return said
	case t.On == "":
		return ""
	}
	if period, err := d.period(t.On); err != nil || period.NoDay {
		return ""
	}
	if at, err := when.Parse(t.On, d.Now, ""); err == nil && !at.Rule.IsZero() {
		return request.WholeSeries // "매주 월요일 회의"
	}
	return request.OneOccurrence
}

// askScope asks whether a request is for one occurrence or its series.
func (d *desk) askScope(text i18n.Text, o occurrence, with func(scope string) option) (reply, error) {
	one, all := with(request.OneOccurrence), with(request.WholeSeries)
	one.Label, one.Picks = i18n.T("%s만", "Only %s").F(d.date(o.at)), []pick{o.pick()}
	all.Label, all.Picks = i18n.T("반복 전체", "The whole series"), one.Picks
	return d.ask(i18n.Join("\n", d.seriesLine(o), text), question{Options: []option{one, all}}, 2)
}

// distinct keeps each entry's first occurrence.
func distinct(all []occurrence) []occurrence {
	seen := map[int64]bool{}
	return slices.DeleteFunc(slices.Clone(all), func(o occurrence) bool {
		was := seen[o.ID]
		seen[o.ID] = true
		return was
	})
}

func describe(t request.Target) string { return phrase.Join(t.On, t.Title) }
