package repeat

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/teambition/rrule-go"

	"jipsa/sched/calendar"
	"jipsa/sched/zone"
)

func at(name, wall string) time.Time {
	loc, _ := zone.Load(name)
	t, _ := time.ParseInLocation("2006-01-02 15:04", wall, loc)
	return t
}

func firstFew(r Rule, start, from time.Time, n int) (all []time.Time) {
	for t := range r.From(start, from) {
		if all = append(all, t); len(all) == n {
			break
		}
	}
	return all
}

func cronRule(expression string) Rule {
	r, _ := ParseCron(expression)
	return r
}

func TestOccurrences(t *testing.T) {
	const seoul, newYork = "Asia/Seoul", "America/New_York"
	for _, tt := range []struct {
		rule        Rule
		zone, start string
		want        string
	}{
		{Rule{Freq: Daily}, newYork, "2027-03-13 02:30", "03-13 02:30 EST, 03-14 03:30 EDT, 03-15 02:30 EDT"},
		{Rule{Freq: Daily}, newYork, "2027-11-06 01:30", "11-06 01:30 EDT, 11-07 01:30 EDT, 11-08 01:30 EST"},
		{Rule{Freq: Hourly}, newYork, "2027-11-07 00:30", "11-07 00:30 EDT, 11-07 01:30 EDT, 11-07 01:30 EST"},
		{cronRule("30 1 * * *"), newYork, "2027-11-06 12:00", "11-07 01:30 EDT, 11-08 01:30 EST, 11-09 01:30 EST"},
		{cronRule("0 9 13 * 5"), seoul, "2027-01-07 00:00", "01-08 09:00 KST, 01-13 09:00 KST, 01-15 09:00 KST"},
		{Rule{Freq: Monthly}, seoul, "2027-01-31 09:00", "01-31 09:00 KST, 03-31 09:00 KST, 05-31 09:00 KST"},
		{Rule{Freq: Monthly, Clamp: true}, seoul, "2027-01-31 09:00", "01-31 09:00 KST, 02-28 09:00 KST, 03-31 09:00 KST"},
		{Rule{Freq: Weekly, Weekdays: Workweek(), SkipHolidays: true, Count: 2}, seoul, "2026-12-24 07:00", "12-24 07:00 KST, 12-28 07:00 KST"},
		{Rule{Freq: Yearly, Lunar: true, Months: []int{1}, MonthDays: []int{1}}, seoul, "2027-01-01 08:00", "02-07 08:00 KST, 01-27 08:00 KST, 02-13 08:00 KST"},
		{Rule{Freq: Yearly, Named: calendar.Easter}, seoul, "2027-01-01 08:00", "03-28 08:00 KST, 04-16 08:00 KST, 04-01 08:00 KST"},
	} {
		var got []string
		for _, t := range firstFew(tt.rule, at(tt.zone, tt.start), time.Time{}, 3) {
			got = append(got, t.Format("01-02 15:04 MST"))
		}
		if strings.Join(got, ", ") != tt.want {
			t.Errorf("%+v: got %v, want %s", tt.rule, got, tt.want)
		}
	}
}

func TestRulesThatCannotOccurAreRefused(t *testing.T) {
	start := at("Asia/Seoul", "2027-01-04 09:00")
	for want, rule := range map[error]Rule{
		ErrNever: {Freq: Secondly, Months: []int{2}, MonthDays: []int{30}},
		ErrEnded: {Freq: Daily, Until: start.Add(-time.Hour)},
	} {
		if err := rule.Check(start); !errors.Is(err, want) {
			t.Errorf("%+v: got %v, want %v", rule, err, want)
		}
	}
}

func randomRRULE(random *rand.Rand) string {
	one := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	freq := one("DAILY", "WEEKLY", "MONTHLY", "YEARLY")
	days := map[string]string{
		"DAILY":   one("", ";BYDAY=MO,TU,FR", ";BYMONTH=2,7"),
		"WEEKLY":  one("", ";BYDAY=MO,WE,SU", ";BYDAY=TU,SU;WKST=SU"),
		"MONTHLY": one("", ";BYMONTHDAY=-1", ";BYMONTHDAY=1,15,31", ";BYDAY=2TU", ";BYDAY=-1FR", ";BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", ";BYDAY=FR;BYMONTHDAY=13"),
		"YEARLY":  one("", ";BYMONTH=11;BYDAY=4TH", ";BYYEARDAY=1,100,-1", ";BYWEEKNO=20;BYDAY=MO", ";BYDAY=20MO"),
	}[freq]
	return fmt.Sprintf("FREQ=%s;INTERVAL=%s%s%s", freq, one("1", "1", "2", "3", "5"), days, one("", "", ";COUNT=9", ";UNTIL=20290101T000000Z"))
}

// Away from the hours that daylight saving touches, rrule-go is a second opinion.
func TestRandomRules(t *testing.T) {
	random, zones := rand.New(rand.NewPCG(5, 6)), []string{"Asia/Seoul", "America/New_York", "Europe/London", "Australia/Sydney", "Asia/Kathmandu"}
	for range 600 {
		loc, _ := zone.Load(zones[random.IntN(len(zones))])
		text := randomRRULE(random)
		start := time.Date(2026, time.January, 1+random.IntN(700), 6+random.IntN(16), 15*random.IntN(4), 0, 0, loc)
		rule, err := ParseRRULE(text, loc)
		if err != nil {
			t.Fatal(text, err)
		}
		got := firstFew(rule, start, start, 15)
		options, _ := rrule.StrToROptionInLocation(text, loc)
		options.Dtstart = start
		theirs, _ := rrule.NewRRule(*options)
		var want []time.Time
		for next := theirs.Iterator(); len(want) < 15; {
			one, ok := next()
			if !ok {
				break
			}
			want = append(want, one)
		}
		if !slices.EqualFunc(got, want, time.Time.Equal) {
			t.Fatalf("%s from %v:\ngot  %v\nwant %v", text, start, got, want)
		}
		for i := 1; i < len(got); i++ {
			between := got[i-1].Add(time.Duration(random.Int64N(int64(got[i].Sub(got[i-1])))))
			if next, _ := rule.Next(start, between); !next.Equal(got[i]) {
				t.Fatalf("%s from %v: after %v comes %v, want %v", text, start, between, next, got[i])
			}
		}
		if len(got) == 0 {
			continue
		}
		written, _ := rule.RRULE(start)
		again, _ := ParseRRULE(written, loc)
		if !slices.EqualFunc(firstFew(again, start, start, 15), got, time.Time.Equal) || rule.Describe(start).IsZero() {
			t.Fatalf("%s is written as %s and described as %q", text, written, rule.Describe(start))
		}
	}
}

func TestADailyTimeRingsOnceEachDayInEveryZone(t *testing.T) {
	for _, loc := range zone.Common() {
		for hour := range 4 {
			start := time.Date(2027, time.January, 1, hour, 30, 0, 0, loc)
			for i, got := range firstFew(Rule{Freq: Daily}, start, start, 365) {
				if shift := got.Hour() - hour; got.YearDay() != i+1 || shift < 0 || shift > 1 {
					t.Fatalf("day %d from %v is %v", i+1, start, got)
				}
			}
		}
	}
}

func FuzzNotations(f *testing.F) {
	for _, seed := range []string{"FREQ=MONTHLY;BYDAY=-1FR;COUNT=3", "FREQ=SECONDLY;BYSETPOS=2;BYHOUR=1", "*/5 9-17 * * 1-5", "@every 90m"} {
		f.Add(seed)
	}
	start := at("America/New_York", "2027-03-13 02:30")
	f.Fuzz(func(t *testing.T, text string) {
		fromRRULE, _ := ParseRRULE(text, start.Location())
		for _, rule := range []Rule{fromRRULE, cronRule(text)} {
			all := firstFew(rule, start, start, 5)
			for i := range all {
				if all[i].Before(start) || i > 0 && !all[i].After(all[i-1]) {
					t.Errorf("%q gives %v", text, all)
				}
			}
		}
	})
}
