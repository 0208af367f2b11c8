package repeat

import (
	"slices"
	"strings"
	"time"

	"github.com/teambition/rrule-go"

	"jipsa/internal/i18n"
	"jipsa/sched/calendar"
)

const maxRRULELength = 4000

// frequencies is indexed by rrule.Frequency.
var frequencies = [...]Freq{Yearly, Monthly, Weekly, Daily, Hourly, Minutely, Secondly}

// ParseRRULE reads an RFC 5545 rule such as "FREQ=WEEKLY;BYDAY=MO,WE". An UNTIL
// that is not in UTC is read in loc, and a bare date includes all of its day.
func ParseRRULE(text string, loc *time.Location) (Rule, error) {
	bad := i18n.T("반복 규칙(RRULE)을 읽지 못했어요.", "I can't read the repeat rule (RRULE).").Err()
	if len(text) > maxRRULELength {
		return Rule{}, bad
	}
	// Exchange writes spaces after commas, and some apps a last semicolon.
	text = strings.TrimPrefix(strings.ToUpper(strings.Join(strings.Fields(text), "")), "RRULE:")
	var parts []string
	var until, scale, skip string
	for part := range strings.SplitSeq(text, ";") {
		switch name, value, _ := strings.Cut(part, "="); {
		case name == "RSCALE":
			scale = value
		case name == "SKIP":
			skip = value
		case name == "UNTIL":
			until = value
			fallthrough
		case part != "" && !strings.HasPrefix(name, "X-"):
			parts = append(parts, part)
		}
	}
	lunar := scale == "DANGI" // RFC 7529's name for the Korean calendar
	o, err := rrule.StrToROption(strings.Join(parts, ";"))
	if err != nil || len(o.Byeaster) > 0 || scale != "" && scale != "GREGORIAN" && !lunar || skip == "FORWARD" {
		return Rule{}, bad
	}
	r := Rule{
		Freq: frequencies[o.Freq], Interval: o.Interval, Count: o.Count, Until: o.Until, WeekStart: o.Wkst.Day(),
		MonthDays: o.Bymonthday, Months: o.Bymonth, YearDays: o.Byyearday, Weeks: o.Byweekno, Positions: o.Bysetpos,
		Hours: o.Byhour, Minutes: o.Byminute, Seconds: o.Bysecond, Lunar: lunar, Clamp: skip == "BACKWARD",
	}
	for _, w := range o.Byweekday {
		r.Weekdays = append(r.Weekdays, Weekday{Day: time.Weekday((w.Day() + 1) % 7), N: w.N()})
	}
	switch last := calendar.DateOf(o.Until); len(until) {
	case len(rrule.DateFormat):
		r.Until = last.At(23, 59, 59, loc)
	case len(rrule.LocalDateTimeFormat):
		r.Until = last.At(o.Until.Hour(), o.Until.Minute(), o.Until.Second(), loc)
	}
	if r.Until.UTC().Year() >= 9999 {
		r.Until = time.Time{} // a way of saying "never", and more than JSON can hold
	}
	r.Until = r.Until.UTC()
	if err := r.validate(); err != nil {
		return Rule{}, err
	}
	return r, nil
}

// RRULE writes r for a series with this start, with UNTIL in UTC. It reports
// false if RFC 5545 cannot say it: lunar dates, named days, skipped holidays, and
// some sets of times, clamped days and cron expressions.
func (r Rule) RRULE(start time.Time) (string, bool) {
	r, ok := r.standard(start)
	if !ok {
		return "", false
	}
	o := rrule.ROption{
		Freq: rrule.Frequency(slices.Index(frequencies[:], r.Freq)), Count: r.Count, Until: r.Until,
		Bymonthday: r.MonthDays, Bymonth: r.Months, Byyearday: r.YearDays, Byweekno: r.Weeks, Bysetpos: r.Positions,
		Byhour: r.Hours, Byminute: r.Minutes, Bysecond: r.Seconds,
	}
	if r.Interval > 1 {
		o.Interval = r.Interval
	}
	weekdays := []rrule.Weekday{rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR, rrule.SA, rrule.SU}
	o.Wkst = weekdays[r.WeekStart]
	for _, w := range r.Weekdays {
		o.Byweekday = append(o.Byweekday, weekdays[(w.Day+6)%7].Nth(w.N))
	}
	if r.Count > 0 && !r.Until.IsZero() {
		// The standard allows only one of them: keep the one that ends it.
		n := 0
		for range r.From(start, start.Add(-time.Second)) {
			n++
		}
		if n == r.Count {
			o.Until = time.Time{}
		} else {
			o.Count = 0
		}
	}
	return strings.ReplaceAll(o.RRuleString(), "+", ""), true
}

// standard returns r in the fields that an RRULE has.
func (r Rule) standard(start time.Time) (Rule, bool) {
	p, err := newPlan(r, start)
	if err != nil || p.either || r.Lunar || r.SkipHolidays || r.Named != "" {
		return Rule{}, false
	}
	if r.Cron != "" {
		r = p.simplified()
	}
	if len(r.Times) > 0 {
		for _, c := range r.Times {
			r.Hours, r.Minutes = append(r.Hours, c.Hour), append(r.Minutes, c.Minute)
		}
		r.Hours, r.Minutes, r.Seconds, r.Times = sorted(r.Hours), sorted(r.Minutes), []int{0}, nil
		if len(r.Hours)*len(r.Minutes) != len(p.offsets) {
			return Rule{}, false
		}
	}
	// Apps cannot edit a rule that names times, so leave out what the start says.
	if r.Freq.seconds() == 0 {
		for list, atStart := range map[*[]int]int{&r.Hours: start.Hour(), &r.Minutes: start.Minute(), &r.Seconds: start.Second()} {
			if slices.Equal(*list, []int{atStart}) {
				*list = nil
			}
		}
	}
	if !r.Clamp || len(p.MonthDays) == 0 || slices.Max(p.MonthDays) <= 28 {
		return r, true
	}
	if len(p.MonthDays) > 1 || len(p.offsets) > 1 || len(p.Weekdays)+len(p.Positions) > 0 || r.Freq != Monthly && (r.Freq != Yearly || len(p.Months) != 1) {
		return Rule{}, false
	}
	r.Months, r.MonthDays, r.Clamp = p.Months, []int{-1}, false
	if wanted := p.MonthDays[0]; wanted < 31 && !slices.Equal(p.Months, []int{2}) {
		r.MonthDays, r.Positions = []int{28, 29, 30}[:wanted-27], []int{-1}
	}
	return r, true
}
