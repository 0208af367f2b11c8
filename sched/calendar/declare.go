package calendar

import (
	"strings"
	"time"

	"jipsa/internal/i18n"
)

// ParseHolidays reads a setting's value for Declare: dates between commas, each
// with a name after it if one is wanted, as in "2027-05-04, 2027-10-01 개교기념일".
func ParseHolidays(list string) ([]Holiday, error) {
	var parsed []Holiday
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		if item == "" {
			continue
		}
		date, name := item, ""
		if i := strings.IndexAny(item, " \t="); i >= 0 {
			date, name = item[:i], strings.TrimLeft(item[i:], " \t=")
		}
		t, err := time.Parse("2006-1-2", date)
		// A second date in a name's place is a forgotten comma, and would be lost silently.
		_, nameErr := time.Parse("2006-1-2", strings.SplitN(name, " ", 2)[0])
		if err != nil || nameErr == nil {
			return nil, i18n.T("%q에서 날짜를 읽지 못했어요. 2027-05-04처럼 쓰고, 여러 개면 쉼표로 나눠 주세요.",
				"I can't read %q as a date. Write it like 2027-05-04, with commas between dates.").F(item).Err()
		}
		h := Holiday{Date: DateOf(t), Name: i18n.Same(name)}
		if name == "" {
			h.Name = temporaryName()
		}
		parsed = append(parsed, h)
	}
	return parsed, nil
}
