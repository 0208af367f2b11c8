package when_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jipsa/sched/when"
)

const short = "01-02 15:04"

// whole writes a Time with its end, its lead times and its further starts.
func whole(t when.Time) string {
	text := t.At.Format(short)
	if !t.End.IsZero() {
		text += " to " + t.End.Format(short)
	}
	if t.AllDay {
		text += " all day"
	}
	parts := []string{text}
	for _, lead := range t.Leads {
		parts = append(parts, "ring", t.At.Add(-lead).Format(short))
	}
	for _, also := range t.Also {
		parts = append(parts, "and", whole(also))
	}
	return strings.Join(parts, " ")
}

var stretches = map[string]string{
	"12-25 14:00 to 12-25 16:00": "2시부터 4시까지|2시~4시|2~4시|오후 2시에서 4시 사이|두 시부터 두 시간|2시에 2시간 동안|14:00-16:00|" +
		"2-4pm|from 2 to 4pm|from 2 to 4|between 2 and 4pm|2pm to 4|at 2 until 4|at 2pm for two hours",
	"12-26 09:00 to 12-26 11:00":                    "내일 9시부터 11시까지|2026-12-26 09:00-11:00|tomorrow 9-11am|9 to 11 am tomorrow",
	"12-26 11:00 to 12-26 13:00":                    "내일 11시부터 1시까지|tomorrow 11-1pm",
	"12-26 19:00 to 12-26 21:00":                    "tomorrow from 7 to 9pm|내일 7시부터 밤 9시까지",
	"12-25 22:00 to 12-26 02:00":                    "밤 10시부터 2시까지|10pm to 2am|오늘 밤 10시부터 내일 새벽 2시까지",
	"12-26 00:00 to 12-29 00:00 all day":            "12월 26일부터 28일까지|26~28일|내일부터 3일간|내일부터 2박 3일|12/26~12/28|Dec 26-28|from tomorrow until Monday|for 3 days from tomorrow",
	"12-30 00:00 to 01-03 00:00 all day":            "12월 30일부터 1월 2일까지|30일부터 2일까지|Dec 30 to Jan 2",
	"12-28 00:00 to 12-31 00:00 all day":            "다음 주 월요일부터 수요일까지|next Monday through Wednesday",
	"12-26 00:00 all day":                           "내일 하루 종일|all day tomorrow",
	"12-26 15:00 ring 12-26 14:30":                  "내일 3시 30분 전에|내일 3시에, 30분 전|tomorrow at 3, 30 minutes before|half an hour early tomorrow at 3",
	"12-28 15:00 ring 12-27 20:00":                  "월요일 3시 전날 저녁 8시|Monday at 3, the day before at 8pm",
	"12-28 15:00 ring 12-27 18:00":                  "Monday at 3, the night before",
	"12-26 08:00 and 12-26 20:00":                   "내일 아침 8시랑 저녁 8시|내일 아침 8시 저녁 8시|tomorrow at 8am and 8pm",
	"12-26 19:00 and 12-26 21:00":                   "내일 저녁 7시랑 9시|tomorrow at 7pm and 9",
	"12-28 15:00 and 12-30 15:00":                   "월요일이랑 수요일 3시|다음 주 월수 3시|on Monday and Wednesday at 3",
	"12-26 09:00 and 12-27 15:00":                   "내일 9시, 모레 3시",
	"12-28 15:00 ring 12-27 15:00 ring 12-28 14:50": "월요일 3시에 하루 전이랑 10분 전에|Monday at 3, a day before and 10 minutes before",
}

func TestRangesLeadsAndLists(t *testing.T) {
	for want, phrases := range stretches {
		for phrase := range strings.SplitSeq(phrases, "|") {
			got, err := when.Parse(phrase, friday(t), "")
			if err != nil || whole(got) != want || !got.Rule.IsZero() {
				t.Errorf("%q = %s, %v; want %s", phrase, whole(got), err, want)
			}
			if got, err := when.Find("운동 "+phrase, friday(t)); err != nil || whole(got) != want {
				t.Errorf("%q in a sentence = %s, %v; want %s", phrase, whole(got), err, want)
			}
		}
	}
}

// repeats holds phrases under their first four occurrences, or all that they have.
var repeats = map[string]string{
	"12-26 09:00,12-27 09:00,12-28 09:00,12-29 09:00": "매일 9시|매일 아침|아침마다|날마다 오전 아홉 시에|9시에 매일|every day at 9|daily at 9|at 9 every morning|0 9 * * *|cron \"0 9 * * *\"",
	"12-28 07:00,12-29 07:00,12-30 07:00,12-31 07:00": "평일 아침 7시|주중 7시|평일마다 7시에|월요일부터 금요일까지 7시|월~금 7시|주말 빼고 매일 7시|" +
		"weekdays at 7|every weekday at 7am|Monday to Friday at 7|every day except weekends at 7|0 7 * * 1-5",
	"12-26 10:00,12-27 10:00,01-02 10:00,01-03 10:00": "주말 오전 10시|주말마다 10시|토일 10시|매주 주말 10시|weekends at 10|every weekend at 10|every Saturday and Sunday at 10",
	"12-25 19:00,12-28 19:00,12-30 19:00,01-01 19:00": "월수금 저녁 7시|매주 월, 수, 금 오후 7시|월 수 금 저녁 7시에|매주 월요일, 수요일, 금요일 저녁 7시|" +
		"every Mon, Wed and Fri at 7pm|Mondays, Wednesdays and Fridays at 7pm|MWF 7pm",
	"12-28 09:00,01-04 09:00,01-11 09:00,01-18 09:00": "매주 월요일 9시|월요일마다 9시|매주 월 9시|every Monday at 9|Mondays at 9|weekly on Monday at 9am|0 9 * * MON",
	"12-29 15:00,01-12 15:00,01-26 15:00,02-09 15:00": "격주 화요일 3시|2주마다 화요일 3시|2주에 한 번 화요일 3시|every other Tuesday at 3|every 2 weeks on Tuesday at 3|every second Tuesday at 3",
	"12-26 08:00,12-29 08:00,01-01 08:00,01-04 08:00": "3일마다 8시|사흘에 한 번 아침 8시|3일 간격으로 8시|every 3 days at 8|every third day at 8",
	"12-25 10:30,12-25 11:00,12-25 11:30,12-25 12:00": "30분마다|매 30분마다|every 30 minutes|every half hour|*/30 * * * *",
	"12-25 11:00,12-25 12:00,12-25 13:00,12-25 14:00": "매시간|한 시간마다|매시 정각|hourly|every hour on the hour|@hourly",
	"12-25 10:15,12-25 11:15,12-25 12:15,12-25 13:15": "매시 15분",
	"12-25 12:00,12-25 15:00,12-25 18:00,12-28 09:00": "평일 9시부터 6시까지 3시간마다|weekdays from 9 to 6 every 3 hours",
	"12-25 12:00,12-25 14:00":                         "오후 3시까지 2시간마다|every 2 hours until 3pm",
	"12-31 09:00,01-31 09:00,02-28 09:00,03-31 09:00": "매월 말일 9시|매달 마지막 날 9시|매월 말 9시|매달 31일 9시|on the last day of every month at 9",
	"12-31 09:00,01-29 09:00,02-26 09:00,03-31 09:00": "매월 마지막 영업일 9시|the last business day of each month at 9",
	"01-12 19:00,02-09 19:00,03-09 19:00,04-13 19:00": "매월 둘째 주 화요일 저녁 7시|둘째 주 화요일마다 저녁 7시|the second Tuesday of every month at 7pm|every second Tuesday of the month at 7pm",
	"12-27,01-10,01-24,02-14":                         "매월 둘째, 넷째 주 일요일|the 2nd and 4th Sunday of every month",
	"01-01,01-15,02-01,02-15":                         "매달 1일이랑 15일|on the 1st and 15th of every month",
	"12-25,01-25,02-25,03-25":                         "매달 25일|monthly on the 25th|every 25th",
	"03-05,03-05,03-05,03-05":                         "매년 3월 5일|해마다 1980년 3월 5일|every March 5|every year on March 5th",
	"04-11,03-30,04-18,04-07":                         "매년 음력 3월 5일|every year on lunar March 5",
	"03-28,04-16,04-01,04-21":                         "매년 부활절|every Easter",
	"12-25 20:00,12-26 08:00,12-26 20:00,12-27 08:00": "매일 아침 8시랑 저녁 8시|every day at 8am and 8pm",
	"12-26 09:00,12-27 09:00,12-28 09:00":             "매일 9시 3번만|매일 9시에 총 3회|월요일까지 매일 9시|3일 동안 매일 9시|내일부터 28일까지 9시|every day at 9, 3 times|every day at 9 until Monday|daily at 9 for 3 days",
	"01-04 09:00,01-05 09:00,01-06 09:00,01-07 09:00": "1월 4일부터 매일 9시|다다음 주부터 평일 9시|every day at 9 starting Jan 4",
	"12-31 07:00,01-04 07:00,01-05 07:00,01-06 07:00": "31일부터 평일 7시 공휴일 빼고|31일부터 공휴일은 제외하고 평일 7시|31일부터 영업일마다 7시|" +
		"31일부터 주말이랑 공휴일 빼고 7시|weekdays at 7 from Dec 31, except holidays|every business day at 7 from Dec 31",
	"12-26 00:00,01-02 00:00,01-09 00:00,01-16 00:00": "매주 금요일 밤 12시|every Friday at midnight",
}

func occurrences(t when.Time) string {
	var list []string
	for at := range t.Rule.From(t.At, t.At) {
		if list = append(list, show(at, t.Grain)[strings.Index(show(at, t.Grain), "-")+1:]); len(list) == 4 {
			break
		}
	}
	return strings.Join(list, ",")
}

func TestRepeats(t *testing.T) {
	for want, phrases := range repeats {
		for phrase := range strings.SplitSeq(phrases, "|") {
			got, err := when.Parse(phrase, friday(t), "")
			if err != nil || occurrences(got) != want || len(got.Also) > 0 {
				t.Errorf("%q = %s, %v; want %s", phrase, occurrences(got), err, want)
			}
			if got, err := when.Find("운동 "+phrase, friday(t)); err != nil || occurrences(got) != want {
				t.Errorf("%q in a sentence = %s, %v; want %s", phrase, occurrences(got), err, want)
			}
		}
	}
}

func TestARepeatKeepsItsLengthAndItsGuess(t *testing.T) {
	got, err := when.Parse("매주 화요일 2시부터 4시까지 1월까지", friday(t), "")
	if err != nil || whole(got) != "12-29 14:00 to 12-29 16:00" || got.Rule.Until.Format(short) != "01-31 23:59" {
		t.Errorf("got %s until %v, %v", whole(got), got.Rule.Until, err)
	}
	got, err = when.Parse("매일 8시", friday(t), "")
	if err != nil || len(got.Guesses) != 1 || occurrences(got.Guesses[0].Instead) != "12-25 20:00,12-26 20:00,12-27 20:00,12-28 20:00" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestPeriods(t *testing.T) {
	for want, phrases := range map[string]string{
		"12-25 12-26":                     "오늘|금요일|today|on Friday",
		"12-24 12-25":                     "어제|12월 24일|yesterday",
		"12-21 12-28":                     "이번 주|this week",
		"12-26 12-28":                     "주말|이번 주말에|this weekend",
		"01-01 02-01":                     "다음 달|1월|in January",
		"12-26 12-30":                     "내일부터 화요일까지|from tomorrow to Tuesday",
		"12-25 12-28":                     "3일 동안|for the next 3 days|일요일까지",
		"12-26 12-27 [12h0m0s 24h0m0s]":   "내일 오후|tomorrow afternoon",
		"12-25 12-26 [15h0m0s 15h1m0s] *": "오후 3시|at 3pm",
	} {
		for phrase := range strings.SplitSeq(phrases, "|") {
			p, err := when.ParsePeriod(phrase, friday(t))
			got := p.From.Format("01-02 ") + p.To.Format("01-02")
			if all := fmt.Sprint(p.Hours); len(p.Hours) > 0 {
				got += " " + all[1:len(all)-1]
			}
			if p.NoDay {
				got += " *"
			}
			if err != nil || got != want {
				t.Errorf("%q = %s, %v; want %s", phrase, got, err, want)
			}
		}
	}
}

func TestMove(t *testing.T) {
	start := at(t, "Asia/Seoul", "2026-12-29 19:00")
	for want, phrases := range map[string]string{
		"12-29 15:00 to 12-29 16:00": "3시로|3pm|at 3|4시간 앞으로|4 hours earlier",
		"12-29 20:00 to 12-29 21:00": "8시|1시간 뒤로|한 시간|by an hour|an hour later",
		"12-29 07:00 to 12-29 08:00": "오전으로|아침 7시",
		"12-30 19:00 to 12-30 20:00": "수요일로|30일|하루 뒤로|Wednesday",
		"01-05 19:00 to 01-05 20:00": "다다음 주로|일주일 뒤로",
		"12-26 14:00 to 12-26 17:00": "내일 2시부터 5시까지",
		"12-25 10:10 to 12-25 11:10": "in 10 minutes|10분 뒤에",
	} {
		for phrase := range strings.SplitSeq(phrases, "|") {
			got, err := when.Move(phrase, when.Time{At: start, End: start.Add(time.Hour)}, friday(t), "")
			if err != nil || whole(got) != want {
				t.Errorf("%q = %s, %v; want %s", phrase, whole(got), err, want)
			}
		}
	}
}
