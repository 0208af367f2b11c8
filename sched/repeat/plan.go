package repeat

import (
	"cmp"
	"slices"
	"time"

	"jipsa/sched/calendar"
)

const daySeconds = 24 * 60 * 60

// plan is a Rule made ready for one walk: cron expanded, lists sorted, and what
// the rule leaves open filled in from the start.
type plan struct {
	Rule
	start time.Time
	first day // the start's day
	// either is cron's rule that a day need only fit one of MonthDays and Weekdays.
	either bool
	// firstLunar is the start's lunar date, in a lunar rule.
	firstLunar calendar.Lunar
	// offsets holds the times of day, in seconds. In a rule of hours or less they
	// count from the start of each such unit instead.
	offsets []int
	// effort is how many more days and steps may be tried without an occurrence.
	effort int
}

func newPlan(r Rule, start time.Time) (*plan, error) {
	p := &plan{Rule: r, start: start.Truncate(time.Second), first: dayOf(calendar.DateOf(start))}
	var err error
	if r.Cron != "" {
		if p.Rule, p.either, err = r.expandCron(); err != nil {
			return nil, err
		}
	}
	if err := p.validate(); err != nil {
		return nil, err
	}
	if p.Lunar {
		if p.firstLunar, err = p.first.date().Lunar(); err != nil {
			return nil, err
		}
	}
	p.Interval = max(p.Interval, 1)
	for _, list := range []*[]int{&p.MonthDays, &p.Months, &p.YearDays, &p.Weeks, &p.Hours, &p.Minutes, &p.Seconds, &p.Positions} {
		*list = sorted(*list)
	}
	p.Weekdays = slices.Clone(p.Weekdays)
	if p.Freq != Monthly && p.Freq != Yearly {
		for i := range p.Weekdays {
			p.Weekdays[i].N = 0
		}
	}
	slices.SortFunc(p.Weekdays, func(a, b Weekday) int {
		// Those counted from the end come last, and weeks start on Monday.
		return cmp.Or(cmp.Compare((a.N+128)%128, (b.N+128)%128), cmp.Compare((a.Day+6)%7, (b.Day+6)%7))
	})
	p.Weekdays = slices.Compact(p.Weekdays)
	p.fillDays()
	p.fillOffsets()
	return p, nil
}

func (p *plan) fillDays() {
	month, monthDay := int(p.start.Month()), p.start.Day()
	if p.Lunar {
		month, monthDay = p.firstLunar.Month, p.firstLunar.Day
		if p.Freq == Yearly && len(p.Months) == 0 {
			p.Months, p.Leap = []int{month}, p.firstLunar.Leap
		}
	}
	if len(p.Weekdays)+len(p.MonthDays)+len(p.YearDays)+len(p.Weeks) > 0 {
		return
	}
	switch p.Freq {
	case Yearly:
		p.Months, p.MonthDays = orElse(p.Months, month), []int{monthDay}
	case Monthly:
		p.MonthDays = []int{monthDay}
	case Weekly:
		p.Weekdays = On(p.start.Weekday())
	default:
	}
}

func (p *plan) fillOffsets() {
	for _, c := range p.Times {
		p.offsets = append(p.offsets, c.Hour*3600+c.Minute*60)
	}
	if len(p.offsets) > 0 {
		p.offsets = sorted(p.offsets)
		return
	}
	hours, minutes, seconds := orElse(p.Hours, p.start.Hour()), orElse(p.Minutes, p.start.Minute()), orElse(p.Seconds, p.start.Second())
	// The rule's own unit and those above it filter its steps instead.
	switch zero := []int{0}; p.Freq {
	case Secondly:
		hours, minutes, seconds = zero, zero, zero
	case Minutely:
		hours, minutes = zero, zero
	case Hourly:
		hours = zero
	default:
	}
	p.offsets = make([]int, 0, len(hours)*len(minutes)*len(seconds))
	for _, h := range hours {
		for _, m := range minutes {
			for _, s := range seconds {
				p.offsets = append(p.offsets, h*3600+m*60+s)
			}
		}
	}
	if p.Freq.seconds() > 0 && len(p.Positions) > 0 {
		var kept []int
		for _, i := range p.picks(len(p.offsets)) {
			kept = append(kept, p.offsets[i])
		}
		p.offsets = kept
	}
}

// picks returns the indexes that Positions keeps among n occurrences, in order.
func (p *plan) picks(n int) []int {
	var picked []int
	for _, position := range p.Positions {
		if position < 0 {
			position += n + 1
		}
		if position >= 1 && position <= n {
			picked = append(picked, position-1)
		}
	}
	return sorted(picked)
}

// sorted returns a sorted copy of list without duplicates.
func sorted(list []int) []int {
	list = slices.Clone(list)
	slices.Sort(list)
	return slices.Compact(list)
}

func orElse(list []int, fallback int) []int {
	if len(list) == 0 {
		return []int{fallback}
	}
	return list
}

// allows reports whether a sorted list is empty or holds v.
func allows(list []int, v int) bool {
	_, found := slices.BinarySearch(list, v)
	return found || len(list) == 0
}

func floorDiv[N ~int | ~int64](a, b N) N {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

func ceilDiv[N ~int | ~int64](a, b N) N { return -floorDiv(-a, b) }
