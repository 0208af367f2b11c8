package when_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"jipsa/sched/when"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func drawNow(t *rapid.T) time.Time {
	zone := rapid.SampledFrom([]string{"Asia/Seoul", "America/New_York", "Europe/Lisbon", "Australia/Lord_Howe"}).Draw(t, "zone")
	loc, err := time.LoadLocation(zone)
	if err != nil {
		t.Fatal(err)
	}
	return time.Date(2026, 1, 1, 0, rapid.IntRange(0, 4*365*24*60).Draw(t, "now"), 0, 0, time.UTC).In(loc)
}

// sino writes a number below 100 in Sino-Korean.
func sino(n int) string {
	digits := []string{"", "일", "이", "삼", "사", "오", "육", "칠", "팔", "구"}
	if n < 10 {
		return digits[n]
	}
	return strings.TrimPrefix(digits[n/10], "일") + "십" + digits[n%10]
}

func korean(t time.Time, number func(int) string) string {
	hours := []string{"열두", "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열", "열한"}
	phrase := fmt.Sprintf("%s월 %s일 %s %s 시", number(int(t.Month())), number(t.Day()),
		[]string{"오전", "오후"}[t.Hour()/12], hours[t.Hour()%12])
	if t.Minute() > 0 {
		phrase += " " + number(t.Minute()) + "분"
	}
	return phrase
}

func TestWrittenTimesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		now := drawNow(t)
		ahead := rapid.IntRange(1, 360*24*60).Draw(t, "minutes ahead")
		want := now.Add(time.Duration(ahead) * time.Minute)
		for _, phrase := range []string{
			korean(want, sino),
			strings.ReplaceAll(korean(want, sino), " ", ""),
			korean(want, func(n int) string { return fmt.Sprint(n) }),
			want.Format("Monday, January 2 at 3:04 PM"),
			want.Format("3:04pm on 1/2/2006"),
			want.Format("2006-01-02T15:04"),
			want.UTC().Format(time.RFC3339),
			fmt.Sprintf("%d시간 %d분 뒤", ahead/60, ahead%60),
			fmt.Sprintf("in %d minutes", ahead),
		} {
			got, err := when.Parse(phrase, now, "")
			if err != nil || got.At.Format(layout) != want.Format(layout) || len(got.Guesses) > 0 {
				t.Fatalf("%q at %v = %v, %v; want %v", phrase, now, got, err, want)
			}
		}
	})
}

func TestBareHourIsWithinADay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		now, hour := drawNow(t), rapid.IntRange(3, 12).Draw(t, "hour") // Clocks skip none of these.
		got, err := when.Parse(fmt.Sprintf("%d시", hour), now, "")
		if err != nil || len(got.Guesses) != 1 || got.Guesses[0].Instead.At.Equal(got.At) {
			t.Fatalf("got %v, %v", got, err)
		}
		for _, reading := range []time.Time{got.At, got.Guesses[0].Instead.At} {
			if wait := reading.Sub(now); reading.Hour()%12 != hour%12 || wait < 0 || wait > 25*time.Hour {
				t.Fatalf("%d시 at %v may be %v", hour, now, reading)
			}
		}
	})
}

func FuzzFind(f *testing.F) {
	for _, table := range []map[string]string{readings, stretches, repeats} {
		for _, phrases := range table {
			for phrase := range strings.SplitSeq(phrases, "|") {
				f.Add(phrase)
				f.Add("약속 " + phrase + " please")
			}
		}
	}
	now := at(f, "America/New_York", "2027-03-14 01:30")
	f.Fuzz(func(t *testing.T, text string) {
		spans, _ := when.Spans(text)
		end := 0
		for _, s := range spans {
			if s.Start < end || s.Start >= s.End || s.End > len(text) {
				t.Fatalf("spans %v in %d bytes", spans, len(text))
			}
			end = s.End
		}
		if p, err := when.ParsePeriod(text, now); err == nil && !p.To.After(p.From) {
			t.Fatalf("an empty period: %v", p)
		}
		_, _ = when.ParseLeads(text, now) // These need only return.
		_, _ = when.Move(text, when.Time{At: now}, now, "")

		found, err := when.Find(text, now)
		if err != nil {
			return
		}
		for _, reading := range append(found.Also, found) {
			start := reading.At
			if reading.Grain == when.Day {
				start = start.AddDate(0, 0, 1)
			}
			if start.Before(now) || !reading.End.IsZero() && !reading.End.After(reading.At) {
				t.Fatalf("%v is past, or ends before it starts", reading)
			}
			if first, ok := reading.Rule.First(reading.At); !reading.Rule.IsZero() && (!ok || !first.Equal(reading.At)) {
				t.Fatalf("%v is not the first of its series, %v", reading, first)
			}
		}
	})
}

func BenchmarkFind(b *testing.B) {
	now := friday(b)
	for _, c := range []struct{ name, text string }{
		{"Korean", "다음 주 화요일 오후 세 시 반에 치과 가라고 알려줘"},
		{"English", "remind me to take out the bins next Tuesday at 9:30 pm"},
		{"numbers 1 KB", strings.Repeat("the 1 이십 ", 1000/13)},
		{"numbers 16 KB", strings.Repeat("the 1 이십 ", 16000/13)},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				_, _ = when.Find(c.text, now) // The last two hold no time.
			}
		})
	}
}
