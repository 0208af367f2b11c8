package when

import (
	"slices"
	"strings"
)

func korean() []entry {
	return slices.Concat(
		series(ones, 1, 1, "한, 두, 세|석, 네|넉, 다섯, 여섯, 일곱, 여덟|여덜, 아홉"),
		series(tens, 10, 10, "열, 스물|스무, 서른, 마흔, 쉰"),
		series(sino, 0, 1, "영, 일, 이, 삼, 사, 오, 육, 칠, 팔, 구"),
		series(ordinal, 1, 1, "첫 째|첫 번째|첫, 둘 째, 셋 째, 넷 째"),
		series(ordinal, 1, 1, "첫 번 째, 두 째, 세 째, 네 째"),
		series(dayCount, 1, 1, "하루, 이틀, 사흘, 나흘, 닷새, 엿새, 이레, 여드레, 아흐레, 열흘"),
		series(weekday, 0, 1, "일요일|일욜, 월요일|월욜, 화요일|화욜, 수요일|수욜, 목요일|목욜, 금요일|금욜, 토요일|토욜"),
		series(weekday, 0, 1, "( 일 ), ( 월 ), ( 화 ), ( 수 ), ( 목 ), ( 금 ), ( 토 )"),
		series(dayWord, -2, 1, "그제|그저께|엊그제, 어제|어저께, 오늘|금일, 내일|낼|명일|익일, 모레|내일 모레|낼 모레|내일 모래|낼 모래, 글피, 그글피"),
		series(weekWord, -1, 1, "지난 주|저번 주, 이번 주|금주, 다음 주|담 주|차주|내주, 다다음 주|다담 주"),
		series(monthWord, -1, 1, "지난 달|저번 달, 이번 달|이달, 다음 달|담 달|내달, 다다음 달|다담 달"),
		series(yearWord, -1, 1, "작년|지난 해, 올해|금년, 내년|다음 해, 내후년"),
		series(dayLetter, 0, 1, "일, 월, 화, 수, 목, 금, 토"),
		series(weekendWord, -1, 1, "지난 주말|저번 주말, 이번 주말|이번 주 주말|금주 주말|오는 주말, 다음 주말|담 주말|다음 주 주말|담 주 주말, 다다음 주말"),
		series(lunarDay, 1, 1, "초하루|초하룻날, 초이틀, 초사흘, 초나흘, 초닷새, 초엿새, 초이레, 초여드레, 초아흐레, 초열흘"),
		koreanDaySets(),
		[]entry{
			{power, 10, "십"}, {power, 100, "백"}, {power, 1000, "천"},
			{ordinalOf, 0, "번째|째"},
			{half, 0, "반"},

			{length, seconds, "초"},
			{length, minutes, "분"},
			{length, hours, "시간"},
			{length, days, "일"},
			{length, weeks, "주|주일"},
			{length, months, "달|개월"},
			{length, years, "년"},
			{length, businessDays, "영업일|근무일"},
			{dayCount, 15, "보름"},
			{nightMark, 0, "박"},
			{yearMark, 0, "년|년도"},
			{monthMark, 0, "월|월 달"},
			{dayMark, 0, "일"},
			{hourMark, 0, "시"},
			{minuteMark, 0, "분"},
			{secondMark, 0, "초"},

			{present, 0, "지금"}, {present, 1, "지금 당장|지금 바로"},
			{monthName, 6, "유월"}, {monthName, 10, "시월"}, {monthName, 1, "정월"}, {monthName, 11, "동짓달"}, {monthName, 12, "섣달"},
			{lunarDay, 15, "보름|보름날"}, {lunarDay, final, "그믐|그믐날"},
			{calendarWord, solarCalendar, "양력|( 양력 )"}, {calendarWord, lunarCalendar, "음력|( 음력 )|( 음 )"}, {calendarWord, leapMonth, "윤|윤달|( 윤달 )"},
			{daySet, int(workDays), "평일|주중"}, {daySet, int(weekendDays), "주말"}, {habitual, 0, "평일|주중"},
			{besideWord, -1, "전날|전 날|전일"}, {besideWord, 1, "다음 날|담 날|이튿날"}, {besideWord, 0, "당일"},
			{whichDay, thisOne, "이번"},
			{whichDay, comingOne, "오는|돌아오는|다가오는"},
			{whichDay, nextOne, "다음|담"},
			{whichDay, previousOne, "지난|저번"},
			{lastDay, 0, "말일|월말|마지막 날"}, {monthEnd, 0, "말"},
			{lastOne, 0, "마지막"},

			{dayPart, dawn, "새벽"},
			{dayPart, morning, "아침"},
			{dayPart, midday, "점심|점심 때|점심 시간|낮|한낮"},
			{dayPart, evening, "저녁|저녁 때"},
			{dayPart, night, "밤|한밤중|심야"},
			{halfOfDay, am, "오전"}, {halfOfDay, pm, "오후"},
			{namedClock, 12, "정오|오정"}, {namedClock, 24, "자정"},

			{delayTail, 0, "뒤|후|이후|안|내|이내|있다가|있다|이따가|이따|지나서|지나면|지나고|지난 후|지난 뒤|늦게|있으면"},
			{before, 0, "전"},
			{from, 0, "부터|로부터|으로부터|보다"},
			{during, 1, "동안|간|짜리"}, {during, 0, "치|째"},

			{and, 0, "이랑|랑|하고|과|와|그리고|및"},

			{sinceTail, 0, "부터|부터는|부턴|서부터|에서부터"},
			{untilTail, 0, "까지|까지는|까지만|사이|전까지"},
			{rangeLink, 0, "에서"},
			{allDayWord, 0, "종일|하루 종일|온종일"},
			{early, 0, "전|앞|앞으로|일찍|먼저|빨리|전부터"},
			{eveWord, noPart, "전날|전 날"},
			{corrector, 0, "아니|아니다|아니고|아니라|아니아니|아니 아니|아니야|아니지|말고|이 아니라|가 아니라|이 아니고|가 아니고"},
			{filler, 0, "음|어|아|저기|그러니까|그니까|뭐냐|그 뭐냐"},

			{everyWord, everyValue(1, minutes), "매분"},
			{everyWord, everyValue(1, hours), "매시|매시간"},
			{everyWord, everyValue(1, days), "매일|매일매일|날마다|맨날|하루도 빠짐없이"},
			{everyWord, everyValue(2, days), "격일|하루 걸러"},
			{everyWord, everyValue(1, weeks), "매주"},
			{everyWord, everyValue(2, weeks), "격주"},
			{everyWord, everyValue(1, months), "매달|매월|다달이"},
			{everyWord, everyValue(2, months), "격월"},
			{everyWord, everyValue(3, months), "매 분기|분기마다|분기별"},
			{everyWord, everyValue(1, years), "매년|매해|해마다"},
			{everyWord, everyValue(2, years), "격년"},
			{everyWord, everyValue(1, businessDays), "영업일마다|매 영업일"},
			{eachWord, 0, "매"},
			{eachTail, 0, "마다|간격|주기|반복|반복해서|반복으로"},
			{onceEach, 0, "에 한 번|에 한 번씩|에 1번|에 1번씩|에 1회"},
			{onTheHour, 0, "정각|정시"},
			{exceptTail, 0, "빼고|빼고는|제외|제외하고|말고|쉬고|건너뛰고|만 빼고"},
			{holidayWord, 0, "공휴일|휴일|빨간 날|쉬는 날"},
			{totalWord, 0, "총|딱"},
			{timesMark, 0, "번|회|차례"},
			{onlyWord, 0, "만|반복|반복해서|까지|만 반복"},

			{lead, 0, "약|딱|대략|정확히|이따|이따가|앞으로"},
			{joiner, 0, "의"},
			{particle, 0, "에|에는|엔|에다|에다가|쯤|쯤에|즈음|경|정도|정각|로|으로|날|되면|이 되면|가 되면"},
			{follower, 0, "알려|알림|알람|깨워|리마인드|울려"},
			{closer, 0, "요|이요|입니다|이야|야|은|는|이"},

			{homonym, 0, "금주|내주|차주|오정|시월"},
			{hint, morning, "아침|오전|새벽|깨워|깨우|기상|일어나|모닝콜|출근|등교|등원|조식"},
			{hint, midday, "점심|중식"},
			{hint, evening, "저녁|오후|퇴근|회식|야식|석식|취침"},
			{bound, 0, "전|이전|전까지|직전|후|이후|직후|까지|부터|사이|넘어|넘어서|지나서|지나면|지나고|에서"},
			{either, 0, "나|이나|또는|혹은|아니면|아니|말고"},
			{zoneNoun, 0, "시간|시간으로|시각|기준|기준으로"},

			{refusal, zones, "현지 시간|현지 시각|표준시"},
			{refusal, vagueTimes, "월초|중순|초순|하순|나중에|언젠가|며칠 뒤|며칠 후|몇 분 뒤|몇 분 후|몇 시간 뒤|몇 시간 후"},
			{refusal, oddRepeats, "하루에 두 번|하루에 세 번|하루 두 번|하루 세 번|하루 2번|하루 3번|때마다"},

			{plain, 0, "화|수|목|금|토|전시|전철|전기|전달|전송|반찬|반납|반품|반려|반상회|후추|안경|안과|안내|안마|안약|안방|내과|에어컨|경기|경비|로션|" +
				"일정|일기|일시|일찍|시작|시험|시장|시청|분리|분유|주문|주차|주사|달력|달걀|초대|날씨|낮잠|약속|간식|치과|한시적|" +
				"일장|일차|분기|주년|시즌|월세|전화|월급|월차|매장|매트|매출|매실|회의|회사|회식|회비|번호|과제|과외|와인|만두|만나|어린이집|어머니|음식|음악|말씀|말해|" +
				"매일유업|매일경제|매일신문|오늘의집|내일배움|주말농장|주말드라마|금일봉|새벽배송|아침마당"},
		},
	)
}

// koreanDaySets spells each set of two or more weekdays as people run them
// together, from "월화" to "월화수목금토일".
func koreanDaySets() (entries []entry) {
	letters := []rune("일월화수목금토")
	for set := range allDays + 1 {
		var word strings.Builder
		for _, day := range set.list() {
			word.WriteRune(letters[day])
		}
		// Some pairs are words of their own.
		if w := word.String(); set&(set-1) != 0 && !slices.Contains([]string{"수금", "금일", "월일", "수일", "화일", "목일", "수목"}, w) {
			entries = append(entries, entry{daySet, int(set), w + "|" + w + "요일"}, entry{habitual, 0, w + "|" + w + "요일"})
		}
	}
	return entries
}
