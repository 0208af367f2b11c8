package calendar

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func day(t *testing.T, text string) Date {
	t.Helper()
	at, err := time.Parse(time.DateOnly, text)
	if err != nil {
		t.Fatal(err)
	}
	return DateOf(at)
}

// Every day of the table has one lunar date, which leads back to it and follows the day before's.
func TestLunarDatesRunOnAndConvertBack(t *testing.T) {
	first, _ := Lunar{Year: FirstLunarYear, Month: 1, Day: 1}.Solar()
	if _, err := first.AddDays(-1).Lunar(); !errors.Is(err, ErrLunarRange) {
		t.Errorf("the day before the table: %v", err)
	}
	var before Lunar
	for d := first; ; d = d.AddDays(1) {
		l, err := d.Lunar()
		if err != nil {
			break
		}
		if back, err := l.Solar(); back != d {
			t.Fatalf("%v is %v, which is %v (%v)", d, l, back, err)
		}
		sameMonth := l == Lunar{before.Year, before.Month, before.Day + 1, before.Leap} && l.Day <= 30
		newMonth := l.Day == 1 && before.Day >= 29 && (l.Leap && !before.Leap && l.Month == before.Month || !l.Leap && l.Month == before.Month%12+1)
		if d != first && !sameMonth && !newMonth {
			t.Fatalf("%v follows %v", l, before)
		}
		before = l
	}
	if before.Year != LastLunarYear || before.Month != 12 {
		t.Errorf("the table ends at %v", before)
	}
}

func TestEveryLunarBirthdayIsKeptOnceAYear(t *testing.T) {
	for month := 1; month <= 12; month++ {
		for _, born := range []Lunar{{Month: month, Day: 1}, {Month: month, Day: 30}, {Month: month, Day: 15, Leap: true}} {
			for year := 2020; year < LastLunarYear; year++ {
				d, err := born.Anniversary(year)
				l, _ := d.Lunar()
				length, _ := l.MonthLength()
				if err != nil || l.Year != year || l.Month != month || l.Day != min(born.Day, length) || l.Leap && !born.Leap {
					t.Fatalf("%v is kept on %v in %d (%v)", born, l, year, err)
				}
			}
		}
	}
}

func TestNamedDays(t *testing.T) {
	for want, name := range map[string]Named{
		// In these three years China's new year is a day earlier than Korea's.
		"1997-02-08": Seollal, "2027-02-07": Seollal, "2028-01-27": Seollal,
		"2027-09-15": Chuseok, "2027-03-28": Easter, "2026-04-12": OrthodoxEaster, "2026-11-26": Thanksgiving,
		"2026-12-22": Dongji, "2027-02-04": Ipchun, "2025-07-20": Chobok, "2025-08-09": Malbok,
	} {
		if got, err := name.In(day(t, want).Year); got.String() != want {
			t.Errorf("%s: got %v, %v; want %s", name, got, err, want)
		}
	}
}

func TestSubstituteHolidays(t *testing.T) {
	for year, want := range map[int]string{
		2024: "02-12 05-06",
		2025: "03-03 05-06 10-08",
		2026: "03-02 05-25 08-17 10-05",
	} {
		var got []string
		for _, h := range Holidays(year) {
			if h.Substitute {
				got = append(got, h.Date.String()[5:])
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%d: got %v, want %s", year, got, want)
		}
	}
}

func TestBusinessDaysPassOverDeclaredHolidays(t *testing.T) {
	extra, err := ParseHolidays("2026-12-28 창립기념일")
	if err != nil {
		t.Fatal(err)
	}
	Declare(extra...)
	defer Declare()
	eve := day(t, "2026-12-24")
	if next := eve.AddBusinessDays(1); next.String() != "2026-12-29" || next.AddBusinessDays(-1) != eve {
		t.Errorf("the business day after %v is %v", eve, next)
	}
}

func FuzzParseHolidays(f *testing.F) {
	f.Add("2027-5-4, 2027-10-01 개교기념일")
	f.Fuzz(func(t *testing.T, list string) {
		holidays, _ := ParseHolidays(list)
		for _, h := range holidays {
			again, err := ParseHolidays(h.Date.String() + " " + h.Name.Ko)
			if h.Name.IsZero() || err != nil || len(again) != 1 || again[0].Date != h.Date {
				t.Errorf("%q gives %v, which reads back as %v, %v", list, h, again, err)
			}
		}
	})
}
