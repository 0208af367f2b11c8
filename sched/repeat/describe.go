package repeat

import (
	"slices"
	"time"

	"jipsa/internal/i18n"
)

// maxListedTimes is how many times a day Describe spells out.
const maxListedTimes = 6

// Describe says how a series with this start repeats: "매주 월·수·금", "every other
// Tuesday, until Mar 31". It gives the time of day only if there are several,
// since a receipt shows the next one. The zero Rule, or a bad one, gives no text.
func (r Rule) Describe(start time.Time) i18n.Text {
	p, err := newPlan(r, start)
	if err != nil {
		return i18n.Text{}
	}
	if r.Cron != "" && !p.either {
		p.Rule = p.simplified()
	}
	var pattern i18n.Text
	switch {
	case r.Cron != "" && (p.either || p.Freq.seconds() == 0 && len(p.offsets) > maxListedTimes && p.evenSpacing() == 0):
		pattern = i18n.T("크론 “%s”", "on the cron schedule “%s”").F(r.Cron)
	case p.Freq.seconds() > 0:
		pattern = p.describeSteps()
	default:
		pattern = i18n.Join(" ", p.describeDays(), p.describeTimes())
	}
	parts := []i18n.Text{pattern}
	if p.SkipHolidays && !p.byBusinessDay() {
		parts = append(parts, i18n.T("공휴일 제외", "except public holidays"))
	}
	if !p.Until.IsZero() {
		parts = append(parts, i18n.T("%s까지", "until %s").F(p.describeUntil()))
	}
	switch {
	case p.Count == 1:
		parts = append(parts, i18n.T("한 번만", "once"))
	case p.Count > 1:
		parts = append(parts, i18n.T("총 %d번", "%d times").F(p.Count))
	}
	return i18n.Join(", ", parts...)
}

// every names the step: "매주", "격주", "3주마다".
func every(f Freq, n int) i18n.Text {
	words := map[Freq][3]i18n.Text{
		Secondly: {i18n.T("1초마다", "every second"), {}, i18n.T("%d초마다", "every %d seconds")},
		Minutely: {i18n.T("1분마다", "every minute"), {}, i18n.T("%d분마다", "every %d minutes")},
		Hourly:   {i18n.T("매시간", "every hour"), {}, i18n.T("%d시간마다", "every %d hours")},
		Daily:    {i18n.T("매일", "every day"), i18n.T("이틀마다", "every other day"), i18n.T("%d일마다", "every %d days")},
		Weekly:   {i18n.T("매주", "every week"), i18n.T("격주", "every other week"), i18n.T("%d주마다", "every %d weeks")},
		Monthly:  {i18n.T("매월", "every month"), i18n.T("두 달마다", "every other month"), i18n.T("%d개월마다", "every %d months")},
		Yearly:   {i18n.T("매년", "every year"), i18n.T("2년마다", "every other year"), i18n.T("%d년마다", "every %d years")},
	}[f]
	if n <= 2 && !words[n-1].IsZero() {
		return words[n-1]
	}
	return words[2].F(n)
}

// describeSteps describes a rule of hours, minutes or seconds.
func (p *plan) describeSteps() i18n.Text {
	text := every(p.Freq, p.Interval)
	if len(p.Minutes) > 0 {
		text = i18n.T("%s %s분에", "%s at %s past").F(text, numbers(p.Minutes))
	}
	switch hours := p.Hours; {
	case len(hours) == 0:
	case hours[len(hours)-1]-hours[0] == len(hours)-1 && p.Freq == Hourly && len(hours) > 1:
		text = i18n.T("%[2]s~%[3]s %[1]s", "%s from %s to %s").F(text, clock(hours[0]*3600+p.start.Minute()*60), clock(hours[len(hours)-1]*3600+p.start.Minute()*60))
	case hours[len(hours)-1]-hours[0] == len(hours)-1:
		text = i18n.T("%[2]s~%[3]s %[1]s", "%s from %s to %s").F(text, clock(hours[0]*3600), clock(hours[len(hours)-1]*3600+3600))
	default:
		text = i18n.T("%[2]s시대에 %[1]s", "%s in the hours %s").F(text, numbers(hours))
	}
	if days := p.describeFilter(); !days.IsZero() {
		return i18n.T("%[2]s %[1]s", "%s %s").F(text, days)
	}
	return text
}

// describeTimes describes the times of day, if there are several.
func (p *plan) describeTimes() i18n.Text {
	n := len(p.offsets)
	if n < 2 || len(p.Positions) > 0 {
		return i18n.Text{}
	}
	if n <= maxListedTimes {
		return i18n.T("%s", "at %s").F(list(", ", p.offsets, clock))
	}
	spacing := p.evenSpacing()
	if spacing == 0 {
		return i18n.T("%d번", "%d times a day").F(n)
	}
	unit := frequencies[slices.IndexFunc(frequencies[:], func(f Freq) bool { return f.seconds() > 0 && spacing%f.seconds() == 0 })]
	step := every(unit, spacing/unit.seconds())
	if n*spacing == daySeconds {
		return i18n.T("%s", "(%s)").F(step)
	}
	return i18n.T("%[2]s~%[3]s %[1]s", "(%s from %s to %s)").F(step, clock(p.offsets[0]), clock(p.offsets[n-1]))
}

// evenSpacing returns the seconds between the times of day, or 0 if they differ.
func (p *plan) evenSpacing() int {
	spacing := p.offsets[1] - p.offsets[0]
	for i := range len(p.offsets) - 1 {
		if p.offsets[i+1]-p.offsets[i] != spacing {
			return 0
		}
	}
	return spacing
}

func (p *plan) describeUntil() i18n.Text {
	until := p.Until.In(p.start.Location())
	korean, english := "1월 2일", "Jan 2"
	if until.Year() != p.start.Year() {
		korean, english = "2006년 1월 2일", "Jan 2, 2006"
	}
	date := i18n.Text{Ko: until.Format(korean), En: until.Format(english)}
	if endOfDay := until.Hour() == 23 && until.Minute() == 59; p.Freq.seconds() > 0 && !endOfDay {
		return i18n.T("%s %s", "%s at %s").F(date, i18n.Clock(until))
	}
	return date
}

func clock(secondOfDay int) i18n.Text { return i18n.Clock(time.Unix(int64(secondOfDay), 0).UTC()) }
