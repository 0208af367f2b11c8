package calendar

import (
	"fmt"
	"time"

	"jipsa/internal/i18n"
)

// In returns n's date in a year. Only lunar days can fail, with ErrLunarRange.
func (n Named) In(year int) (Date, error) {
	rule, ok := namedRules()[n]
	if !ok {
		return Date{}, fmt.Errorf("calendar: no day is named %q", n)
	}
	return rule.in(year)
}

// Name returns what Jipsa calls n.
func (n Named) Name() i18n.Text { return namedRules()[n].name }

// Next returns n's first date on or after from.
func (n Named) Next(from Date) (Date, error) {
	if d, err := n.In(from.Year); err != nil || d.Compare(from) >= 0 {
		return d, err
	}
	return n.In(from.Year + 1)
}

// yearly finds a day in a given year.
type yearly func(year int) (Date, error)

func fixed(month time.Month, day int) yearly {
	return func(year int) (Date, error) { return Date{year, month, day}, nil }
}

// weekday is the first w on or after a date, plus some days: the second Sunday
// of May is the first one from the 8th on.
func weekday(w time.Weekday, month time.Month, earliest, plus int) yearly {
	return func(year int) (Date, error) { return Date{year, month, earliest}.onOrAfter(w).AddDays(plus), nil }
}

func lunar(month, day, plus int) yearly {
	return func(year int) (Date, error) {
		d, err := Lunar{Year: year, Month: month, Day: day}.Solar()
		if err != nil {
			return Date{}, err
		}
		return d.AddDays(plus), nil
	}
}

// easter counts from the Sunday after the Gregorian paschal full moon.
func easter(plus int) yearly {
	return func(year int) (Date, error) {
		golden, century := year%19, year/100
		moon := (19*golden + 15 + century - century/4 - (8*century+13)/25) % 30
		if moon == 29 || moon == 28 && golden > 10 {
			moon--
		}
		return Date{year, time.March, 22}.AddDays(moon).onOrAfter(time.Sunday).AddDays(plus), nil
	}
}

// orthodoxEaster is the Sunday after the Julian paschal full moon.
func orthodoxEaster(year int) (Date, error) {
	moon, julianLag := (19*(year%19)+15)%30, year/100-year/400-2
	return Date{year, time.March, 22}.AddDays(moon + julianLag).onOrAfter(time.Sunday), nil
}

func term(longitude float64) yearly {
	return func(year int) (Date, error) { return solarTerm(year, longitude), nil }
}

// hansik is the 105th day after 동지.
func hansik(year int) (Date, error) { return solarTerm(year-1, 270).AddDays(105), nil }

// bok is the nth 경(庚) day from a solar term on. One day in ten is a 경 day.
func bok(longitude float64, nth int) yearly {
	return func(year int) (Date, error) {
		gyeong := Date{2024, time.July, 15}
		from := solarTerm(year, longitude)
		return from.AddDays((gyeong.Sub(from)%10+10)%10 + 10*(nth-1)), nil
	}
}
