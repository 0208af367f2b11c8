package repeat

import (
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"jipsa/internal/i18n"
)

const maxCronLength = 500

// ParseCron reads a cron expression: five fields, six with seconds first, or a
// descriptor such as @daily or @every 90m. Sunday is 0 or 7. As in cron, one that
// restricts both the day of the month and the weekday means either.
func ParseCron(expression string) (Rule, error) {
	r := Rule{Cron: strings.Join(strings.Fields(expression), " ")}
	if _, _, err := r.expandCron(); err != nil {
		return Rule{}, err
	}
	return r, nil
}

// expandCron returns r with its expression spelled out in the other fields, and
// whether a day need only fit one of MonthDays and Weekdays.
func (r Rule) expandCron() (out Rule, either bool, err error) {
	bad := i18n.T("크론 식을 읽지 못했어요. “0 9 * * 1-5”처럼 분, 시, 일, 월, 요일 순서로 써 주세요.",
		"I can't read that cron expression. Give minute, hour, day, month and weekday, like “0 9 * * 1-5”.")
	// The zone is the series' own, and the parser panics on a bare TZ= prefix.
	if len(r.Cron) > maxCronLength || strings.Contains(r.Cron, "=") {
		return Rule{}, false, bad.Err()
	}
	parser := cron.NewParser(cron.SecondOptional | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor)
	schedule, err := parser.Parse(sundayAsZero(r.Cron))
	if err != nil {
		return Rule{}, false, bad.Err()
	}
	out = Rule{Until: r.Until, Count: r.Count, SkipHolidays: r.SkipHolidays}
	switch s := schedule.(type) {
	case cron.ConstantDelaySchedule:
		seconds := int(s.Delay / time.Second)
		for _, f := range []Freq{Secondly, Minutely, Hourly} {
			if seconds%f.seconds() == 0 {
				out.Freq, out.Interval = f, seconds/f.seconds()
			}
		}
	case *cron.SpecSchedule:
		const star = 1 << 63
		out.Freq, either = Daily, s.Dom&star == 0 && s.Dow&star == 0
		out.Hours, out.Minutes, out.Seconds = setBits(s.Hour), setBits(s.Minute), setBits(s.Second)
		out.Months, out.MonthDays = setBits(s.Month), setBits(s.Dom)
		for _, d := range setBits(s.Dow) {
			out.Weekdays = append(out.Weekdays, Weekday{Day: time.Weekday(d)})
		}
		// The parser takes a lone comma for a field, and nothing fits it.
		if min(s.Second, s.Minute, s.Hour, s.Dom, s.Month, s.Dow) == 0 {
			return Rule{}, false, bad.Err()
		}
	}
	return out, either, nil
}

// sundayAsZero rewrites the weekday 7, which crontabs allow and the parser does not.
func sundayAsZero(expression string) string {
	last := strings.LastIndexByte(expression, ' ') + 1
	items := strings.Split(expression[last:], ",")
	for i, item := range items {
		if item == "7" || item == "7-7" {
			items[i] = "0"
		} else if from, ok := strings.CutSuffix(item, "-7"); ok {
			items[i] = from + "-6,0"
		}
	}
	return expression[:last] + strings.Join(items, ",")
}

func setBits(bits uint64) (values []int) {
	for v := range 60 {
		if bits>>v&1 == 1 {
			values = append(values, v)
		}
	}
	return values
}

// simplified returns the plan of a cron expression as a person would have
// written the rule: one that names weekdays is weekly, and so on.
// It does not hold for a plan with either set.
func (p *plan) simplified() Rule {
	r := p.Rule
	if r.Freq != Daily {
		return r
	}
	for list, all := range map[*[]int]int{&r.Months: 12, &r.MonthDays: 31} {
		if len(*list) == all {
			*list = nil
		}
	}
	if len(r.Weekdays) == 7 {
		r.Weekdays = nil
	}
	switch {
	case len(r.MonthDays) > 0 && len(r.Months) > 0:
		r.Freq = Yearly
	case len(r.MonthDays) > 0:
		r.Freq = Monthly
	case len(r.Weekdays) > 0:
		r.Freq = Weekly
	}
	return r
}
