package repeat

import (
	"slices"
	"time"

	"jipsa/internal/i18n"
)

// The errors that callers may want to tell apart. Each is a sentence for people.
var (
	ErrNever   = i18n.T("그 반복에 맞는 날이 하루도 없어요. 날짜를 다시 확인해 주세요.", "That repeat never comes round. Please check its dates.").Err()
	ErrEnded   = i18n.T("반복이 시작하기도 전에 끝나요. 끝나는 날을 다시 확인해 주세요.", "That repeat ends before it begins. Please check its end date.").Err()
	ErrTooMany = i18n.T("그 기간에는 반복이 10,000번을 넘어요. 기간을 줄여 주세요.", "That repeats more than 10,000 times in that period. Please pick a shorter one.").Err()
)

// Check returns a sentence for people if r is malformed, is past a limit, or
// would never occur from this start (ErrNever, ErrEnded). Call it before storing
// a Rule: the other methods treat a bad one as having no occurrences.
func (r Rule) Check(start time.Time) error {
	if _, err := newPlan(r, start); err != nil {
		return err
	}
	until := r.Until
	r.Until = time.Time{}
	first, ok := r.First(start)
	switch {
	case !ok:
		return ErrNever
	case !until.IsZero() && first.After(until):
		return ErrEnded
	}
	return nil
}

// validate checks what can be checked without a start. Cron has been expanded.
func (r Rule) validate() error {
	switch {
	case !slices.Contains([]Freq{Secondly, Minutely, Hourly, Daily, Weekly, Monthly, Yearly}, r.Freq):
		return i18n.T("얼마마다 반복할지 알 수 없어요.", "I can't tell how often that repeats.").Err()
	case r.Interval < 0 || r.Interval > MaxInterval:
		return i18n.T("반복 간격은 1부터 100,000까지만 돼요.", "A repeat's interval must be from 1 to 100,000.").Err()
	case r.Count < 0 || r.Count > MaxCount:
		return i18n.T("반복 횟수는 10,000번까지만 돼요.", "A repeat can be counted up to 10,000 times.").Err()
	case len(r.Times) > 0 && (r.Freq.seconds() > 0 || len(r.Hours)+len(r.Minutes)+len(r.Seconds) > 0):
		return i18n.T("반복할 시각과 시간 간격은 함께 정할 수 없어요.", "A repeat can have set times or an interval of hours, not both.").Err()
	case r.Lunar && (r.Freq != Yearly && r.Freq != Monthly || len(r.Weekdays)+len(r.YearDays)+len(r.Weeks)+len(r.Positions) > 0):
		return i18n.T("음력은 매년이나 매월 같은 날짜로만 반복할 수 있어요.", "A lunar repeat must be yearly or monthly, on a date.").Err()
	case r.Named != "" && (r.Freq != Yearly || r.Lunar || r.Named.Name().IsZero()):
		return i18n.T("명절이나 기념일은 매년 반복만 돼요.", "A named day can only repeat yearly.").Err()
	}
	return r.validateNumbers()
}

func (r Rule) validateNumbers() error {
	days, nths, hours, minutes := []int{r.WeekStart}, []int(nil), slices.Clone(r.Hours), slices.Clone(r.Minutes)
	for _, w := range r.Weekdays {
		days = append(days, int(w.Day))
		if w.N != 0 {
			nths = append(nths, w.N)
		}
	}
	for _, c := range r.Times {
		hours, minutes = append(hours, c.Hour), append(minutes, c.Minute)
	}
	firstDay, lastDay := -31, 31
	if r.Lunar {
		firstDay, lastDay = -1, 30
	}
	// A range that reaches below zero counts from both ends, and has no zero.
	for _, part := range []struct {
		name      i18n.Text
		values    []int
		low, high int
	}{
		{i18n.T("요일", "weekday"), days, 0, 6},
		{i18n.T("주", "week"), slices.Concat(nths, r.Weeks), -53, 53},
		{i18n.T("날짜", "day"), r.MonthDays, firstDay, lastDay},
		{i18n.T("날짜", "day"), r.YearDays, -366, 366},
		{i18n.T("월", "month"), r.Months, 1, 12},
		{i18n.T("시", "hour"), hours, 0, 23},
		{i18n.T("분", "minute"), minutes, 0, 59},
		{i18n.T("초", "second"), r.Seconds, 0, 59},
		{i18n.T("순번", "position"), r.Positions, -366, 366},
	} {
		for _, v := range part.values {
			if v < part.low || v > part.high || v == 0 && part.low < 0 {
				return i18n.T("반복 규칙의 %s 값(%d)이 범위를 벗어났어요.", "The repeat's %s (%d) is out of range.").F(part.name, v).Err()
			}
		}
	}
	return nil
}
