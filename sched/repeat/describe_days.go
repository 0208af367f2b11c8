package repeat

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"jipsa/internal/i18n"
	"jipsa/sched/calendar"
)

// describeDays describes the days of a rule that is Daily or longer.
func (p *plan) describeDays() i18n.Text {
	step := every(p.Freq, p.Interval)
	onlyWeekdays := len(p.Weekdays) > 0 && len(p.Months)+len(p.MonthDays)+len(p.YearDays)+len(p.Weeks)+len(p.Positions) == 0
	switch {
	case p.Named != "":
		return i18n.T("%s %s", "%s on %s").F(step, p.Named.Name())
	case p.Lunar:
		return p.describeLunar(step)
	case onlyWeekdays && p.Interval == 1 && p.Weekdays[0].N == 0 && p.Weekdays[len(p.Weekdays)-1].N == 0:
		switch {
		case len(p.Weekdays) == 7:
			return every(Daily, 1)
		case slices.Equal(p.Weekdays, Workweek()):
			return i18n.T("평일마다", "every weekday")
		case slices.Equal(p.Weekdays, Weekend()):
			return i18n.T("주말마다", "every Saturday and Sunday")
		}
		return i18n.T("매주 %s", "every %s").F(weekdayNames(p.Weekdays))
	case onlyWeekdays && p.Interval == 2 && p.Freq == Weekly:
		return i18n.T("격주 %s", "every other %s").F(weekdayNames(p.Weekdays))
	}
	return i18n.Join(" ", step, p.describeFilter())
}

func (p *plan) describeLunar(step i18n.Text) i18n.Text {
	if p.Freq == Yearly && len(p.Months) == 1 && len(p.MonthDays) == 1 && p.MonthDays[0] > 0 {
		return i18n.T("%s %s", "%s on %s").F(step, calendar.Lunar{Month: p.Months[0], Day: p.MonthDays[0], Leap: p.Leap}.Text())
	}
	days := list("·", fromEndLast(p.MonthDays), monthDayName)
	if len(p.Months) > 0 {
		return i18n.T("%[1]s 음력 %[3]s월 %[2]s", "%s on the %s of lunar month %s").F(step, days, numbers(p.Months))
	}
	return i18n.T("%s 음력 %s", "%s on the lunar %s").F(step, days)
}

// describeFilter describes which days of a period count: "둘째 화요일", "on the 15th".
func (p *plan) describeFilter() i18n.Text {
	var days i18n.Text
	positions := p.Positions
	weekdays, monthDays := weekdayNames(p.Weekdays), list("·", fromEndLast(p.MonthDays), monthDayName)
	counted := slices.ContainsFunc(p.Weekdays, func(w Weekday) bool { return w.N != 0 })
	switch {
	case p.byBusinessDay():
		days, positions = i18n.T("%s 영업일", "on the %s business day").F(list("·", fromEndLast(positions), ordinal)), nil
	case len(positions) > 0 && len(p.Weekdays) > 0 && len(p.MonthDays) == 0 && !counted:
		weekdays.En = strings.NewReplacer(" and ", " or ", "weekdays", "weekday").Replace(weekdays.En)
		days, positions = i18n.T("%s %s", "on the %s %s").F(list("·", fromEndLast(positions), ordinal), weekdays), nil
	case slices.Equal(positions, []int{-1}) && len(p.Weekdays) == 0 && len(p.MonthDays) > 1 && p.MonthDays[0] == 28:
		// This is how calendar apps say "the 30th, or a shorter month's last day".
		days, positions = i18n.T("%s", "on the %s").F(monthDayName(slices.Max(p.MonthDays))), nil
	case len(p.Months) == 1 && len(p.MonthDays) == 1 && p.MonthDays[0] > 0 && len(p.Weekdays)+len(positions) == 0:
		return i18n.T("%s %d일", "on %s %d").F(monthName(p.Months[0]), p.MonthDays[0])
	case len(p.MonthDays) > 0 && len(p.Weekdays) > 0:
		days = i18n.T("%s 중 %s", "on the %s when it is %s").F(monthDays, weekdays)
	case len(p.MonthDays) > 0:
		days = i18n.T("%s", "on the %s").F(monthDays)
	case counted:
		days = i18n.T("%s", "on the %s").F(weekdays)
	case len(p.Weekdays) > 0:
		days = i18n.T("%s", "on %s").F(weekdays)
	}
	if len(p.YearDays) > 0 {
		days = i18n.Join(" ", days, i18n.T("%s 날", "on the %s day of the year").F(list("·", fromEndLast(p.YearDays), ordinal)))
	}
	if len(p.Weeks) > 0 {
		days = within(days, i18n.T("%s 주", "in the %s week").F(list("·", fromEndLast(p.Weeks), ordinal)))
	}
	if len(p.Months) > 0 {
		days = within(days, i18n.T("%s", "in %s").F(list("·", p.Months, monthName)))
	}
	if len(positions) > 0 {
		days = i18n.Join(" ", days, i18n.T("(그중 %s만)", "(only the %s of those)").F(list("·", fromEndLast(positions), ordinal)))
	}
	return days
}

func (p *plan) byBusinessDay() bool {
	return p.SkipHolidays && len(p.Positions) > 0 && len(p.MonthDays) == 0 && slices.Equal(p.Weekdays, Workweek())
}

// within puts the larger span first in Korean and last in English.
func within(part, whole i18n.Text) i18n.Text {
	return i18n.Text{Ko: i18n.Join(" ", whole, part).Ko, En: i18n.Join(" ", part, whole).En}
}

func weekdayNames(days []Weekday) i18n.Text {
	name := func(w Weekday) i18n.Text {
		return i18n.Text{Ko: string([]rune("일월화수목금토")[w.Day]) + "요일", En: w.Day.String()}
	}
	switch {
	case slices.Equal(days, Workweek()):
		return i18n.T("평일", "weekdays")
	case !slices.ContainsFunc(days, func(w Weekday) bool { return w.N != 0 }):
		text := list("·", days, name)
		if len(days) > 1 {
			text.Ko = strings.ReplaceAll(text.Ko, "요일", "")
		}
		return text
	case !slices.ContainsFunc(days, func(w Weekday) bool { return w.N == 0 || w.Day != days[0].Day }):
		return i18n.Join(" ", list("·", days, func(w Weekday) i18n.Text { return ordinal(w.N) }), name(days[0]))
	}
	return list(", ", days, func(w Weekday) i18n.Text { return i18n.Join(" ", ordinal(w.N), name(w)) })
}

// ordinal names a place counted from either end. 0 has no name.
func ordinal(n int) i18n.Text {
	switch {
	case n < -1:
		return i18n.T("끝에서 %s", "%s to last").F(ordinal(-n))
	case n > 5:
		return i18n.Text{Ko: strconv.Itoa(n) + "번째", En: humanize.Ordinal(n)}
	}
	return [...]i18n.Text{
		i18n.T("마지막", "last"), {}, i18n.T("첫째", "first"), i18n.T("둘째", "second"),
		i18n.T("셋째", "third"), i18n.T("넷째", "fourth"), i18n.T("다섯째", "fifth"),
	}[n+1]
}

func monthDayName(n int) i18n.Text {
	switch {
	case n == -1:
		return i18n.T("말일", "last day")
	case n < 0:
		return i18n.T("%s 날", "%s day").F(ordinal(n))
	}
	return i18n.Text{Ko: strconv.Itoa(n) + "일", En: humanize.Ordinal(n)}
}

func monthName(n int) i18n.Text {
	return i18n.Text{Ko: strconv.Itoa(n) + "월", En: time.Month(n).String()}
}

// fromEndLast moves a sorted list's negative numbers behind the others.
func fromEndLast(values []int) []int {
	i, _ := slices.BinarySearch(values, 0)
	return slices.Concat(values[i:], values[:i])
}

func numbers(values []int) i18n.Text {
	return list("·", values, func(n int) i18n.Text { return i18n.Same(strconv.Itoa(n)) })
}

// list names each item: with sep between them in Korean, and as "a, b and c" in English.
func list[T any](sep string, items []T, name func(T) i18n.Text) (text i18n.Text) {
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			text.Ko, text.En = text.Ko+sep, text.En+" and "
		default:
			text.Ko, text.En = text.Ko+sep, text.En+", "
		}
		next := name(item)
		text.Ko, text.En = text.Ko+next.Ko, text.En+next.En
	}
	return text
}
