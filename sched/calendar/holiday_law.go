package calendar

import (
	"time"

	"jipsa/internal/i18n"
)

// statutory is a holiday of the Regulation on Holidays of Government Offices
// (관공서의 공휴일에 관한 규정).
type statutory struct {
	day Named
	// since is the first year in which it is a holiday, if it has not always been one.
	since int
	// substituteSince is the first year in which it can earn a substitute; 0 is never.
	substituteSince int
	// long marks 설날 and 추석, which take the day before and after as well, and
	// earn no substitute for a Saturday.
	long bool
}

// statute lists the holidays as the law has had them since 2008.
func statute() []statutory {
	return []statutory{
		{day: NewYear},
		{day: Seollal, substituteSince: 2014, long: true},
		{day: Chuseok, substituteSince: 2014, long: true},
		{day: IndependenceMovement, substituteSince: 2022},
		{day: WorkersDay, since: 2026, substituteSince: 2026},
		{day: ChildrensDay, substituteSince: 2014},
		{day: BuddhasBirthday, substituteSince: 2023},
		{day: MemorialDay},
		{day: ConstitutionDay, since: 2026, substituteSince: 2026},
		{day: LiberationDay, substituteSince: 2021},
		{day: FoundationDay, substituteSince: 2021},
		{day: HangulDay, since: 2013, substituteSince: 2021},
		{day: Christmas, substituteSince: 2023},
	}
}

func temporaryName() i18n.Text { return i18n.T("임시공휴일", "Temporary holiday") }

// proclaimed lists the holidays that follow no yearly rule: elections, as held
// or as the Public Official Election Act schedules them, and temporary holidays.
func proclaimed() []Holiday {
	var list []Holiday
	add := func(name i18n.Text, dates ...Date) {
		for _, d := range dates {
			list = append(list, Holiday{Date: d, Name: name})
		}
	}
	add(i18n.T("국회의원 선거일", "National Assembly election"),
		Date{2008, time.April, 9}, Date{2012, time.April, 11}, Date{2016, time.April, 13},
		Date{2020, time.April, 15}, Date{2024, time.April, 10}, Date{2028, time.April, 12})
	add(i18n.T("지방선거일", "Local elections"),
		Date{2010, time.June, 2}, Date{2014, time.June, 4}, Date{2018, time.June, 13},
		Date{2022, time.June, 1}, Date{2026, time.June, 3}, Date{2030, time.June, 12})
	add(i18n.T("대통령 선거일", "Presidential election"),
		Date{2012, time.December, 19}, Date{2017, time.May, 9}, Date{2022, time.March, 9},
		Date{2025, time.June, 3}, Date{2030, time.April, 3})
	add(temporaryName(),
		Date{2015, time.August, 14}, Date{2016, time.May, 6}, Date{2017, time.October, 2}, Date{2020, time.August, 17},
		Date{2023, time.October, 2}, Date{2024, time.October, 1}, Date{2025, time.January, 27})
	return list
}
