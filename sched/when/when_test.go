package when_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"golang.org/x/text/unicode/norm"

	"jipsa/sched/repeat"
	"jipsa/sched/when"
)

const layout = "2006-01-02 15:04"

func at(t testing.TB, zone, wall string) time.Time {
	t.Helper()
	loc, err := time.LoadLocation(zone)
	if err != nil {
		t.Fatal(err)
	}
	moment, err := time.ParseInLocation(layout, wall, loc)
	if err != nil {
		t.Fatal(err)
	}
	return moment
}

// friday is Friday 25 December 2026, 10:00 in Seoul.
func friday(t testing.TB) time.Time { return at(t, "Asia/Seoul", "2026-12-25 10:00") }

// show writes a day as a date, and marks a part of the day with "~".
func show(t time.Time, grain when.Grain) string {
	switch {
	case grain == when.Day:
		return t.Format(time.DateOnly)
	case grain == when.PartOfDay:
		return "~" + t.Format(layout)
	case t.Second() > 0:
		return t.Format(time.DateTime)
	}
	return t.Format(layout)
}

// readings holds phrases, separated by "|", under what they mean on friday.
var readings = map[string]string{
	"2026-12-25 10:00":    "지금|now|right now",
	"2026-12-25 10:00:30": "30초 뒤|삼십 초 후에|in 30 seconds|in 30s|in half a minute",
	"2026-12-25 10:10":    "10분 뒤|10분뒤에|십 분 후|10분 있다가|약 10분쯤 뒤에|지금부터 10분 후|10분|１０분　뒤|in 10 minutes|in ten mins|10 minutes from now|in 10|10m|after 10 minutes",
	"2026-12-25 10:30":    "반 시간 뒤|in half an hour|in a half hour|in 1/2 hour|10시 반|half past ten|10:30",
	"2026-12-25 10:45":    "in three quarters of an hour|11시 15분 전|quarter to eleven|a quarter to 11 am|15 minutes before 11",
	"2026-12-25 11:30": "한 시간 반 후에|1시간 30분 뒤|1.5시간 뒤|90분 후|in an hour and a half|in one and a half hours|" +
		"in 1h30|in 1h 30m|in 1 hour and 30 minutes",
	"2026-12-25 12:00": "정오|낮 12시|오후 12시|열두 시|점심 12시|noon|12 noon|12pm|in a couple of hours",
	"2026-12-25 15:00": "3시|세시|세 시 에|삼 시|오후 3시|오늘 3시 정각에|15시|십오 시|낮 3시|3pm|3 P.M.|at three|3 o'clock|15:00|15h|3 this afternoon",
	"2026-12-25 15:15": "세시 십오분|오후 3:15|quarter past three|three fifteen|3.15pm|at 315",
	"2026-12-25 21:05": "밤 9시 5분|오늘 9시 5분|nine oh five tonight|tonight at 9:05|five past nine in the evening",
	"2026-12-26 00:00": "자정|오늘 자정|밤 12시|오늘 밤 열두시|24시|내일 0시|내일 오전 12시|midnight|tonight at 12|midnight tonight|12am",
	"2026-12-26 01:00": "오늘 밤 1시|새벽 1시|내일 새벽 한 시|tonight at 1|1 in the morning",
	"2026-12-26 09:00": "내일 9시|낼 아홉시|내일오전9시에|토요일 아침 9시|12월 26일 9시|12월 26일(토) 오전 9:00|26일 9시|내일 9am|09:00|" +
		"tomorrow at 9|9am tomorrow|tomorrow 9|Sat, Dec 26, 9:00 AM|12/26 9:00|2026-12-26 09:00|2026-12-26T09:00|2026-12-26T09:00:00|" +
		"2026-12-26T09:00:00+09:00|2026-12-26T00:00:00.000Z|2026-12-25T19:00-0500|\"내일 9시\".|내일 9시요",
	"2026-12-26 10:00":  "24시간 뒤|in 24 hours",
	"2026-12-26 18:00":  "내일 6시|내일 저녁 여섯 시|tomorrow evening at six|at 6 on Dec 26",
	"2026-12-27 00:00":  "내일 자정|내일 밤 12시|midnight tomorrow",
	"2026-12-28 17:00":  "3일 뒤 5시|사흘 후 오후 다섯시|in 3 days at 5pm|next Monday at 5",
	"~2026-12-25 21:00": "오늘 밤|밤에|tonight",
	"~2026-12-26 09:00": "내일 아침|내일 오전에|tomorrow morning|in the morning",
	"2026-12-25":        "오늘|이번 주 금요일|today|this Friday",
	"2026-12-26":        "내일|낼|하루 뒤|12월 26일|십이월 이십육일|12/26|26/12|2026. 12. 26.|26년 12월 26일|2026-12-26|Dec 26th|the 26th of December|26 Dec 2026|12/26/26",
	"2026-12-27":        "모레|내일 모레|이틀 후|이번 주 일요일|the day after tomorrow|Sunday",
	"2026-12-28":        "글피|내일부터 이틀 뒤|2 days after tomorrow|3 days before Dec 31",
	"2026-12-29":        "담주 화요일|다음주 화욜|화요일|next Tuesday|Tuesday next week",
	"2026-12-31":        "말일|이번 달 말일|12월 마지막 목요일|the last day of the month|end of December",
	"2027-01-01":        "금요일|다음 주 금요일|일주일 뒤|1월 1일|내년 1월 1일|다음 달 1일|next Friday|in a week|January first|the 1st",
	"2027-01-03":        "다음 주 일요일|next Sunday",
	"2027-01-12":        "다음 달 둘째 주 화요일|1월 두 번째 화요일|the second Tuesday of January",
	"2027-01-25":        "한 달 뒤|1개월 후|in a month",
	"2027-06-10":        "유월 십일",
	"2027-02-07":        "설날|이번 설날에|음력 1월 1일|음력 정월 초하루|1월 1일(음력)|lunar new year|lunar Jan 1",
	"2027-02-21":        "정월 대보름|음력 1.15|정월 보름",
	"2027-09-14":        "추석 전날|추석 하루 전|the day before Chuseok",
	"2027-03-28":        "부활절|Easter|easter 2027",
	"2027-03-29":        "Easter Monday|the Monday after Easter|the day after Easter",
	"2028-06-23":        "2028년 음력 윤5월 1일",
	"2026-12-30":        "3영업일 뒤|영업일 기준 3일 후|in 3 business days|the 2nd last day of December",
	"2027-01-04":        "다음 달 첫 영업일|the first business day of January|첫째 주 월요일|2 Mondays from now",
	"2027-01-08":        "2주 뒤 금요일|Friday after next|the closest Friday to Jan 10|2027/8/Jan",
	"2027-01-02":        "다음 주말|next weekend|다음 주 토",
	"2027-08-13":        "Friday the 13th",
	"2032-01-01":        "January first two thousand and thirty two",
	"2026-12-25 16:00":  "세 시, 아니 네 시|3시 말고 4시|오후 3시에 아 아니다 4시에|at 3, no, 4|at 3pm I mean 4|4시까지|by 4pm",
	"2026-12-27 15:00":  "내일 3시 아니 모레|내일 아니고 모레 3시|tomorrow at 3, sorry, Sunday",
	"2026-12-28 15:30":  "Monday 28 at 3:30|Monday at three hundred and thirty p. m.|28.12.2026 15:30",
	"2027-11-21":        "십일월 이십일일|November twenty-first",
	"2027-12-24":        "12월 24일|Dec 24|이천이십칠년 십이월 이십사일",
	"2028-02-29":        "2월 29일|Feb 29",
	"2028-12-25":        "2년 뒤|in two years|in 2 years' time",
}

func TestParse(t *testing.T) {
	for want, phrases := range readings {
		for phrase := range strings.SplitSeq(phrases, "|") {
			for _, form := range []string{phrase, norm.NFD.String(phrase)} {
				got, err := when.Parse(form, friday(t), "")
				if err != nil || show(got.At, got.Grain) != want {
					t.Errorf("%q = %s, %v; want %s", form, show(got.At, got.Grain), err, want)
				}
			}
		}
	}
}

var refusals = map[error]string{
	when.ErrNoTime:  "|soon|곧|asdf",
	when.ErrZone:    "9am PST|15:00 UTC|뉴욕 시간 오전 9시|9am New York time",
	when.ErrSeveral: "9am, call at 5pm|10분 뒤 내일 3시에 20분 뒤|매일 매주",
	when.ErrUnclear: "내일 9시 미팅|내일 10분 뒤|내일 몇 시|3시나 4시|5 or 6pm|tomorrow-ish|3시 전에|3시 이후|before noon|하루에 두 번",
	when.ErrVague:   "다음 주|3월|내년|next month|in March|매월 월요일|다음 달 중순",
	when.ErrPast:    "어제 3시|오늘 오전 9시|10분 전|이번 주 월요일|2025년 3월 1일|yesterday|last Friday|5 minutes ago|2026-12-25T09:00|this morning at 8",
	when.ErrImpossible: "2월 30일|13월 1일|32일|25시|3시 70분|오전 15시|아침 12시 61분|2027년 2월 29일|12월 26일 월요일|내일 일요일|" +
		"Feb 30|25:00|2026-13-01|tomorrow morning at 5pm|in 9999 years|2027년 2월 다섯째 월요일|음력 1월 31일|내일 9시부터 오늘 11시까지",
	repeat.ErrNever: "0 9 30 2 *",
	repeat.ErrEnded: "어제까지 매일 9시",
}

func TestParseRefuses(t *testing.T) {
	for want, phrases := range refusals {
		for phrase := range strings.SplitSeq(phrases, "|") {
			if got, err := when.Parse(phrase, friday(t), ""); !errors.Is(err, want) {
				t.Errorf("%q = %s, %v; want %v", phrase, show(got.At, got.Grain), err, want)
			}
		}
	}
	if _, err := when.Find(strings.Repeat(" ", when.MaxText)+"내일", friday(t)); !errors.Is(err, when.ErrTooLong) {
		t.Errorf("a long text gave %v", err)
	}
}

func TestGuesses(t *testing.T) {
	for _, c := range []struct{ now, phrase, about, want string }{
		{"12-25 10:00", "내일 6시", "", "12-26 18:00 or 12-26 06:00"},
		{"12-25 10:00", "내일 7시", "", "12-26 07:00 or 12-26 19:00"},
		{"12-25 10:00", "내일 12시", "", "12-26 12:00 or 12-27 00:00"},
		{"12-25 10:00", "내일 오후 7시", "", "12-26 19:00"},
		{"12-25 10:00", "오늘 9시", "", "12-25 21:00"},
		{"12-25 10:00", "9시", "", "12-25 21:00 or 12-26 09:00"},
		{"12-25 22:00", "5시", "", "12-26 17:00 or 12-26 05:00"},
		{"12-25 23:00", "1시", "", "12-26 01:00 or 12-26 13:00"},

		{"12-25 10:00", "내일 7시", "저녁 약속", "12-26 19:00 or 12-26 07:00"},
		{"12-25 10:00", "tomorrow at 8", "dinner with Sam", "12-26 20:00 or 12-26 08:00"},
		{"12-25 22:00", "6시", "깨워줘", "12-26 06:00 or 12-26 18:00"},
		{"12-25 13:00", "at 2", "wake up", "12-25 14:00 or 12-26 02:00"},
		{"12-25 10:00", "내일 오전 7시", "저녁 장보기", "12-26 07:00"},

		{"12-25 01:00", "내일 오전 9시", "", "12-26 09:00 or 12-25 09:00"},
		{"12-25 01:00", "내일 9시", "", "12-26 09:00 or 12-26 21:00 or 12-25 09:00"},
		{"12-25 04:00", "내일 오전 9시", "", "12-26 09:00"},
		{"12-25 01:00", "tonight at 2", "", "12-25 02:00"},
		{"12-25 23:00", "오늘 새벽 3시", "", "12-26 03:00"},
		{"12-22 10:00", "next Friday at 3pm", "", "01-01 15:00 or 12-25 15:00"},
		{"12-25 10:00", "Friday at 3pm", "", "12-25 15:00 or 01-01 15:00"},
		{"12-25 16:00", "Friday at 3pm", "", "01-01 15:00"},
		{"01-31 10:00", "한 달 뒤 오후 1시", "", "02-28 13:00"},
	} {
		got, err := when.Parse(c.phrase, at(t, "Asia/Seoul", "2026-"+c.now), c.about)
		times := []string{got.At.Format("01-02 15:04")}
		for _, other := range got.Guesses {
			times = append(times, other.Instead.At.Format("01-02 15:04"))
		}
		if all := strings.Join(times, " or "); err != nil || all != c.want {
			t.Errorf("%q about %q at %s = %s, %v; want %s", c.phrase, c.about, c.now, all, err, c.want)
		}
	}
}

func TestDaylightSaving(t *testing.T) {
	for _, c := range []struct{ zone, now, phrase, want string }{
		{"America/New_York", "2027-03-13 10:00", "tomorrow at 10am", "2027-03-14T10:00:00-04:00"},
		{"America/New_York", "2027-03-13 10:00", "in 24 hours", "2027-03-14T11:00:00-04:00"},
		{"America/New_York", "2027-03-13 10:00", "in 1 day and 1 hour", "2027-03-14T11:00:00-04:00"},
		{"America/New_York", "2027-03-13 10:00", "tomorrow at 2:30am", "2027-03-14T03:30:00-04:00"},
		{"America/New_York", "2027-11-06 10:00", "tomorrow at 1:30am", "2027-11-07T01:30:00-04:00"},
		{"America/New_York", "2027-11-07 01:45", "in 30 minutes", "2027-11-07T01:15:00-05:00"},
		{"America/New_York", "2027-11-07 01:45", "1:30am", "2027-11-07T01:30:00-05:00"},
		{"Europe/Lisbon", "2027-03-27 18:00", "tomorrow at 1:30am", "2027-03-28T02:30:00+01:00"},
		{"Pacific/Auckland", "2027-04-03 18:00", "tomorrow at 2:30am", "2027-04-04T02:30:00+13:00"},
		{"America/Santiago", "2027-09-04 18:00", "tomorrow", "2027-09-05T01:00:00-03:00"},
	} {
		got, err := when.Parse(c.phrase, at(t, c.zone, c.now), "")
		if err != nil || got.At.Format(time.RFC3339) != c.want {
			t.Errorf("%q in %s at %s = %v, %v; want %s", c.phrase, c.zone, c.now, got.At, err, c.want)
		}
	}
}

func TestFind(t *testing.T) {
	// The phrase is in brackets.
	for marked, want := range map[string]string{
		"[10분 뒤에] 라면 불 끄라고 알려줘":                       "2026-12-25 10:10",
		"[내일9시에]미팅알려줘":                                "2026-12-26 09:00",
		"[내일 7시] 저녁 약속":                               "2026-12-26 19:00",
		"[3시] 반찬 사기":                                  "2026-12-25 15:00",
		"[3시] 반지 찾기":                                  "2026-12-25 15:00",
		"[3시 10분] 전화하기":                               "2026-12-25 15:10",
		"[3시] 에어컨 끄기":                                 "2026-12-25 15:00",
		"[3시] 오일 교환":                                  "2026-12-25 15:00",
		"[3시] 2층 회의실":                                 "2026-12-25 15:00",
		"[3시에] [30분 동안] 걷기":                           "2026-12-25 15:00",
		"감기약 [10분 뒤에]":                                "2026-12-25 10:10",
		"[내일] 100일 잔치":                                "2026-12-26",
		"[내일] 3일치 약 받기":                               "2026-12-26",
		"[내일] 손님 오시면 좋겠다":                             "2026-12-26",
		"내 일정은 [모레]":                                  "2026-12-27",
		"remind me [in 20 minutes] to call mom":       "2026-12-25 10:20",
		"take out the bins [tomorrow at 9], please":   "2026-12-26 09:00",
		"log in [tomorrow]":                           "2026-12-26",
		"turn the heater on [at 6]":                   "2026-12-25 18:00",
		"it's [at 5]":                                 "2026-12-25 17:00",
		"call May [on Sunday]":                        "2026-12-27",
		"I sat in the sun [today]":                    "2026-12-25",
		"buy 1/2 gallon of milk [at 6pm]":             "2026-12-25 18:00",
		"go to the 2nd floor [in 5 minutes]":          "2026-12-25 10:05",
		"morning pills [at 8]":                        "2026-12-26 08:00",
		"[내일] 회의는 [3시에] 알려줘":                          "2026-12-26 15:00",
		"[9시] 미팅 [10분 전에]":                            "2026-12-25 21:00",
		"미팅[내일9시]":                                    "2026-12-26 09:00",
		"[세 시, 아니 네 시에] 알려줘":                          "2026-12-25 16:00",
		"[내일 3시에] 회의 [아니 4시에]":                        "2026-12-26 16:00",
		"[내일까지] 숙제":                                   "2026-12-26",
		"[내일 9시에] 금요일 회의 자료 준비":                       "2026-12-26 09:00",
		"[내일 9시] 월요일 보고서":                             "2026-12-26 09:00",
		"금요일 회의 자료 [내일 9시에]":                          "2026-12-26 09:00",
		"[10분 뒤에] 3시 회의 준비":                           "2026-12-25 10:10",
		"[3시에] 금요일 회의 준비":                             "2026-12-25 15:00",
		"[내일 3시] 크리스마스 선물 사기":                         "2026-12-26 15:00",
		"[내일 3시] 설거지":                                 "2026-12-26 15:00",
		"[내일 3시에] 월수입 정리":                             "2026-12-26 15:00",
		"[매일 8시] 2번 버스":                               "2026-12-26 08:00",
		"[매일 아침] 운동 [7시에]":                            "2026-12-26 07:00",
		"안내일정 [3시에]":                                  "2026-12-25 15:00",
		"[tonight] remind me [at 8]":                  "2026-12-25 20:00",
		"[tomorrow at 5] call mom":                    "2026-12-26 17:00",
		"buy a Christmas tree [tomorrow]":             "2026-12-26",
		"prepare Monday's report [tomorrow at 9]":     "2026-12-26 09:00",
		"set an alarm [for 7]":                        "2026-12-25 19:00",
		"a table for 4 [tomorrow]":                    "2026-12-26",
		"[every day at 8] do pushups 20 times":        "2026-12-26 08:00",
		"pay the rent [on the 28th]":                  "2026-12-28",
		norm.NFD.String("병원은 [내일 세 시 반에] 가요") + " ＯＫ": "2026-12-26 15:30",
	} {
		text := strings.NewReplacer("[", "", "]", "").Replace(marked)
		found, findErr := when.Find(text, friday(t))
		spans, err := when.Spans(text)
		joined, parseErr := when.Parse(join(text, spans), friday(t), text)
		for _, s := range slices.Backward(spans) {
			text = text[:s.Start] + "[" + text[s.Start:s.End] + "]" + text[s.End:]
		}
		if err = errors.Join(err, findErr, parseErr); err != nil || text != marked || show(found.At, found.Grain) != want || !joined.At.Equal(found.At) {
			t.Errorf("got %q = %s, %v; want %q = %s", text, show(found.At, found.Grain), err, marked, want)
		}
	}
}

func TestFindNeverGivesPartOfATime(t *testing.T) {
	for _, text := range []string{
		"buy 5 eggs", "look at 3 houses", "만두 시켜 줘", "엔진 오일 갈기", "저녁 먹자",
		"내일 한두 시에", "다음 주에 3시 회의", "두세 시간 뒤에", "내일 3시 회의 2시에", "할 수 있어", "너에 대한 생각",
		"call me after 5pm", "tomorrow at 25 or so", "in 5 or 10 minutes", "in 5-10 minutes", "the week of Dec 28", "not tomorrow",
	} {
		if m, err := when.Find(text, friday(t)); err == nil {
			t.Errorf("%q gave %s", text, show(m.At, m.Grain))
		}
	}
}

// join returns the words of spans as one phrase for Parse.
func join(text string, spans []when.Span) string {
	words := make([]string, len(spans))
	for i, s := range spans {
		if words[i] = text[s.Start:s.End]; i > 0 && s.Role == when.Lead {
			words[i-1] += "," // "9시 10분 전" is 8:50.
		}
	}
	return strings.Join(words, " ")
}
