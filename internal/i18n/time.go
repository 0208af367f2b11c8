package i18n

import (
	"fmt"
	"time"
)

var koreanWeekdays = [...]string{"일", "월", "화", "수", "목", "금", "토"}

// Clock writes t's time of day in its own zone: "오후 3:12", "3:12 PM".
func Clock(t time.Time) Text {
	half := "오전"
	if t.Hour() >= 12 {
		half = "오후"
	}
	return Text{Ko: half + " " + t.Format("3:04"), En: t.Format("3:04 PM")}
}

// Date writes t's day in its own zone: "12월 26일(토)", "Sat, Dec 26". The year
// is added when it is not now's.
func Date(t, now time.Time) Text {
	date := Text{
		Ko: fmt.Sprintf("%d월 %d일(%s)", t.Month(), t.Day(), koreanWeekdays[t.Weekday()]),
		En: t.Format("Mon, Jan 2"),
	}
	if t.Year() != now.In(t.Location()).Year() {
		return T("%[2]d년 %[1]s", "%[1]s, %[2]d").F(date, t.Year())
	}
	return date
}

// Duration writes d in its two largest units: "1시간 30분", "1 hour 30 minutes".
func Duration(d time.Duration) Text {
	units := []struct {
		size      time.Duration
		one, many Text
	}{
		{24 * time.Hour, T("%d일", "%d day"), T("%d일", "%d days")},
		{time.Hour, T("%d시간", "%d hour"), T("%d시간", "%d hours")},
		{time.Minute, T("%d분", "%d minute"), T("%d분", "%d minutes")},
		{time.Second, T("%d초", "%d second"), T("%d초", "%d seconds")},
	}
	for len(units) > 1 && d < units[0].size {
		units = units[1:]
	}
	var parts []Text
	for i, unit := range units[:min(2, len(units))] {
		n := d / unit.size
		d %= unit.size
		switch {
		case n == 1:
			parts = append(parts, unit.one.F(int64(n)))
		case n > 1 || i == 0:
			parts = append(parts, unit.many.F(int64(n)))
		}
	}
	return Join(" ", parts...)
}
