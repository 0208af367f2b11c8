package request

import (
	"cmp"
	"strings"

	"jipsa/internal/phrase"
	"jipsa/internal/tool"
	"jipsa/sched/when"
)

const (
	koTelling = `(알려|알랴|알여|말해|얘기해|이야기해)` + please
	koFiling  = `(추가|등록|등럭|둥록|츄가|저장|입력|기록|표시|메모)`
	koSetting = `(설정|세팅|셋팅|생성)`
)

var (
	koTell   = phrase.Of(koTelling)
	koWake   = phrase.Of(`(깨워|께워)` + please)
	koRemind = phrase.Of(`(리마인드|리마인딩|상기|노티)` + do + `|(알림|알람|리마인더)(을|를|으로|로)?좀?(줘|주세요|(보내|울려|알려|띄워|해)` + please + `)|` +
		`(잊지|까먹지|잊어버리지|놓치지)(않(게|도록)|말라고)(해|알려|말해)` + please + `|(기억(나게해|시켜)|미리좀?알려)` + please)
	// koFile is a verb that puts something on record, and koSet one that needs its object named.
	koFile = phrase.Of(koFiling + `(을|를)?좀?((해|헤|햐)` + please + `|하고|하자|할래|할수있(니|어)|부탁해?요?|주겠니)|(추가|\b등록|\b저장)` + do + `|` +
		`(잡아|자바|넣어|너어|적어)` + please + `|(잡|넣|적)(고|자)`)
	koSet  = phrase.Of(`(` + koFiling + `|` + koSetting + `)` + do + `|(만들어|맞춰|맞쳐|마춰|맞혀|걸어|울려|\b켜|시작해|\b재)` + please + `|(만들|맞추|걸)(고|자)|부탁(해요?|드려요)?|ㄱㄱ?`)
	koTime = phrase.Of(`\b재(줘|줘요|주세요|줄래)`)
	// koArranging verbs are not said of a shopping list.
	koArranging = phrase.Of(`잡|자바|등록`)
	koBecause   = phrase.Of(`(이|가)?(있으니까?|있는데|있거든)|이니까|인데`)
	koLength    = phrase.Of(`(분|시간|초)(만|동안)`)
	koStart     = phrase.Of(`\b(시작|스타트|온|켜기)`)
	koWeek      = phrase.Of(`(이번|다?다음|다?담)주`)
	koWeekday   = phrase.Of(`[월화수목금토일](요일|욜)`)
	koJustDo    = phrase.Of(`좀?해` + please)
	koBook      = phrase.Of(`예약(해` + please + `|하고)`)
	koBookable  = phrase.Of(`미팅|회의|` + koEntries + `|` + koReminders)
	koAsked     = phrase.Of(`(줘요?|주세요|줄래)[.,]?`)
	koBut       = phrase.Of(`\b(아|근데|단|대신)\b`)
	koExcept    = phrase.Of(`빼` + please + `|빼고|말고|제외` + do)
	koHeading   = phrase.Of(`(` + koEntries + `|` + koReminders + `)(추가|등록|설정)` + do + `:?\b|(리마인드|리마인더|알림|일정):|` + koTelling + `\b`)

	koAs           = `(을|를|으로|로|만|도|은|는)?`
	koAlarmNoun    = phrase.Of(`(시계)?(알람|모닝콜)(시계)?` + koAs)
	koTimerNoun    = phrase.Of(`타이머` + koAs)
	koReminderNoun = phrase.Of(`(리마인더|리마인드|미리알림|알림)` + koAs)
	koEventNoun    = phrase.Of(`(` + koEntries + `|이벤트)` + koAs)

	koLookup    = phrase.Of(`날씨|기온|온도|예보|미세먼지|뉴스|소식|환율|주가|시세|운세|교통|상황|상태|용량|사용량`)
	koFact      = phrase.Of(`시간|시각|날짜|요일|장소|위치|주소|번호|방법|법|가격|정보|메뉴|맛집|프로그램|편성표?|결과|순위|내용|곳|데|영어로|뜻|레시피|일|것|\b거|는거|행사|` + koEntries)
	koChore     = phrase.Of(`(확인|점검|체크|요약|검색|조회|정리|백업|실행|검사|분석)(해서|하고|해보고|한뒤에?|한다음에?)|(찾아|알아|읽어|돌려|살펴)(보고|봐서|서)`)
	koDoIt      = phrase.Of(`(확인|점검|체크|요약|백업|실행|검사)해(줘|주세요|줘요|줄래)`)
	koWithin    = phrase.Of(`(안|내|이내)에?`)
	koMeal      = phrase.Of(`아침|점심|저녁`)
	koDining    = phrase.Of(`약속|식사|회식|모임|먹|약\b`)
	koSaying    = phrase.Of(`(있어요?|있는데|인데|이야|야|있으니까?|이니까|니까)[.,]?|[.,]|그리고`)
	koAnd       = phrase.Of(`(이랑|랑|하고)\b|,|\b그리고\b`)
	koPurpose   = phrase.Of(`도록|[가하않있]게|니까|\b(아침|낮잠)`)
	koRepeating = phrase.Of(`\b반복(되는|하는)?\b`)
)

func (r reader) koAdd() tool.Reading {
	text := koExceptionFirst(r.Text)
	if rest := text; koHeading.TakeStart(&rest) && strings.Contains(rest, " ") { // "일정 추가: 내일 3시 치과"
		text = rest + " " + strings.Trim(text[:len(text)-len(rest)], " ,:")
	}
	untilDone := r.untilDone.Take(&text)
	reading := r.koAlerted(text)
	if !reading.Sure() {
		reading = r.koEntry(text)
	}
	// In "3시 엄마랑 5시 영화 예매" the second time may belong to the title.
	if both := r.koTwo(text); both.Sure() && !untilDone && (!reading.Sure() || r.appointment.Ends(both.Requests[0].Args.(Add).Title)) {
		return both
	}
	return untilDoneIf(untilDone, reading)
}

// koExceptionFirst puts days that are left out as an afterthought before the
// request: "평일 7시에 깨워줘. 공휴일은 빼고".
func koExceptionFirst(text string) string {
	body := text
	if !koExcept.TakeEnd(&body) {
		return text
	}
	_, days, _ := koAsked.Cut(body)
	request := strings.TrimRight(strings.TrimSuffix(body, days), " .,")
	exception := koBut.Trim(days) + " 빼고"
	moved := phrase.Join(exception, request)
	if t, ok := timingOf(moved); days == "" || !ok || !strings.HasPrefix(t.when, exception) {
		return text
	}
	return moved
}

func untilDoneIf(wanted bool, reading tool.Reading) tool.Reading {
	for i, request := range reading.Requests {
		if a, ok := request.Args.(Add); ok && wanted {
			a.UntilDone = true
			reading.Requests[i].Args = a
		}
	}
	return reading
}

// koAlerted reads an event followed by when to be told: "10시 치과 잡고 1시간 전에 알려줘".
func (r reader) koAlerted(text string) tool.Reading {
	if !koRemind.TakeEnd(&text) && !koTell.TakeEnd(&text) && !(koSet.TakeEnd(&text) && r.reminders.TakeEnd(&text)) && !r.reminders.TakeEnd(&text) {
		return silent
	}
	if !strings.Contains(text, "전") {
		return silent
	}
	s, ok := r.startIn(text, Event)
	if !ok || s.alert == "" {
		return silent
	}
	rest := koLooseEnd.Trim(s.rest)
	r.reminders.TakeEnd(&rest)
	koSaying.TakeEnd(&rest)
	if rest == "" && s.when == "" || r.that.Is(rest) {
		if r.followsEntry() {
			return changing(Change{Alert: s.alert})
		}
		return silent
	}
	koFile.TakeEnd(&rest)
	r.container.Take(&rest)
	koEventNoun.TakeEnd(&rest)
	title, _, ok := r.koTitle(s, rest)
	if !ok || s.when == "" && !r.appointment.In(title) && !anniversary.In(title) && !isAction(title) && !r.has(title) {
		return silent
	}
	return adding(s.add(cmp.Or(title, "일정"), Event))
}

// koTwo reads entries that share their verb: "내일 3시 치과랑 모레 5시 미팅 잡아줘".
func (r reader) koTwo(text string) tool.Reading {
	body := text
	if !koFile.TakeEnd(&body) && !koTell.TakeEnd(&body) {
		return silent
	}
	verb := text[len(body):]
	first, second, found := koAnd.Cut(body)
	if !found {
		return silent
	}
	if rest := first; koWeek.TakeStart(&rest) && koWeekday.Starts(second) { // "다음 주 화요일 …랑 수요일 …"
		second = first[:len(first)-len(rest)] + second
	}
	one, other := r.koEntry(first+" "+verb), r.koEntry(second+" "+verb)
	if !other.Sure() {
		other = r.koTwo(second + " " + verb)
	}
	both := one.And(other)
	for _, request := range both.Requests {
		if a, _ := request.Args.(Add); a.When == "" || IsUntitled(a.Title) {
			return silent
		}
	}
	if !one.Sure() || !other.Sure() {
		return silent
	}
	return both
}

func (r reader) koEntry(text string) tool.Reading {
	switch body := text; {
	case koWake.TakeEnd(&body):
		s, ok := r.startIn(body, Reminder)
		if !ok || koBare(s.rest) != "" && (s.when == "" || !koPurpose.Ends(koBare(s.rest))) {
			return silent
		}
		return adding(s.add("일어나기", Reminder))
	case !koTimerNoun.In(body) && koTime.TakeEnd(&body):
		return r.koTimer(body)
	case koRemind.TakeEnd(&body):
		return r.koNamed(body+" "+cmp.Or(koAlarmWord(text[len(body):]), "알림"), true)
	case koTell.TakeEnd(&body):
		return r.koTold(body, strings.Contains(text[len(body):], "알"))
	case koDoIt.Ends(body):
		if s, ok := r.startIn(body, Task); ok && !s.Rule.IsZero() && !r.entries.In(s.rest) && strings.Contains(s.rest, " ") {
			return adding(s.add(s.rest, Task))
		}
	case koBook.TakeEnd(&body):
		if koBookable.Ends(body) {
			return r.koNamed(body, true)
		}
	case koFile.TakeEnd(&body):
		return r.koFiled(body, koArranging.Starts(text[len(body):]))
	case koSet.TakeEnd(&body):
		return r.koNamed(body, true)
	case koJustDo.TakeEnd(&body):
		if koOrder.Ends(body) {
			return r.koTold(body, false)
		}
		if r.reminders.Ends(body) {
			return r.koNamed(body, true)
		}
	case !r.Question:
		return r.koNamed(body, false)
	}
	return silent
}

func koAlarmWord(verb string) string {
	if strings.Contains(verb, "알람") {
		return "알람"
	}
	return ""
}

// koNamed reads a request that says what kind of entry it wants: "7시 알람".
// Without a verb, it needs a time of day.
func (r reader) koNamed(body string, hasVerb bool) tool.Reading {
	if koTimerNoun.In(body) {
		if reading := r.koTimer(body); reading.Sure() {
			return reading
		}
	}
	inCalendar := r.container.Take(&body)
	kind := Event
	if r.reminders.In(body) {
		kind = Reminder
	}
	s, ok := r.startIn(body, kind)
	if !ok && koRepeating.Take(&body) { // It says that it repeats, and not how.
		s, ok = r.startIn(body, kind)
		ok = ok && s.when == ""
	}
	rest, fallback := koLooseEnd.Trim(s.rest), ""
	koBecause.TakeEnd(&rest)
	for _, noun := range []struct {
		*phrase.Set
		title string
	}{{koAlarmNoun, "알람"}, {koTimerNoun, "타이머"}, {koReminderNoun, "알림"}, {koEventNoun, "일정"}} {
		if noun.TakeEnd(&rest) || len(s.spans) > 0 && noun.Is(koLooseEnd.Trim(body[:s.spans[0].Start])) && noun.TakeStart(&rest) {
			koBecause.TakeEnd(&rest)
			rest, fallback = koLooseEnd.Trim(rest), cmp.Or(fallback, noun.title)
		}
	}
	title, isClause, titled := r.koTitle(s, rest)
	switch {
	case !ok || !titled, !hasVerb && (!s.firm() || fallback == "" || fallback == "일정" && title == ""):
		return silent
	case s.when == "" && koLength.In(title): // "20분만 자게" may be its time.
		return silent
	case title == "" && strings.Contains(body, "다시"): // It is about something that rang.
		return silent
	case fallback == "" && inCalendar, fallback == "" && r.appointment.Ends(title) && !r.errand.In(title) && (s.when != "" || koBookable.Ends(title)):
		fallback = "일정"
	case fallback == "" && isClause && s.firm() && !koPurpose.Ends(rest): // "4시에 켜지도록 설정해" is for a device.
		fallback, kind = "알림", Reminder
	case fallback == "":
		return silent
	case fallback == "일정":
		kind = Event
	}
	return adding(s.add(cmp.Or(title, fallback), kind))
}

func (r reader) koTimer(body string) tool.Reading {
	koTimerNoun.Take(&body)
	koStart.TakeEnd(&body)
	delay, rest, found := r.delayIn(body)
	title, ok := r.title(rest, maxTargetWords)
	if t, _ := timingOf(rest); !found || !ok || t.when != "" || koStatement.Ends(title) || strings.HasSuffix(title, "어") {
		return silent
	}
	return adding(Add{Title: phrase.Join(title, "타이머"), When: delay, Kind: Reminder})
}

// koFiled reads "… 추가해줘", which says the same of lists, playlists and files.
func (r reader) koFiled(body string, arranges bool) tool.Reading {
	if reading := r.koNamed(body, true); reading.Sure() {
		return reading
	}
	s, ok := r.startIn(body, Event)
	title, isClause, titled := r.koTitle(s, s.rest)
	if !ok || !titled || title == "" || r.errand.In(title) || strings.Contains(s.rest+" ", "에 ") && !r.appointment.Ends(title) {
		return silent
	}
	planned := r.appointment.Ends(title) || s.when != "" && (r.appointment.In(title) || anniversary.In(title))
	if s.when == "" && !planned {
		return silent
	}
	return addingIf(planned || s.firm() || arranges || isClause || isAction(title) || s.AllDay || !s.End.IsZero(), s.add(title, Event))
}

// koTold reads "… 알려줘", which also asks for facts. reminds is false for
// "말해줘", which also asks for a kind word.
func (r reader) koTold(body string, reminds bool) tool.Reading {
	s, ok := r.startIn(body, Reminder)
	if !ok {
		return silent
	}
	marked := s.Delay || !s.Rule.IsZero() || strings.HasSuffix(s.when, "에")
	if s.firm() && (koChore.Ends(s.rest) && marked || koLookup.Ends(koBare(s.rest)) && !s.Rule.IsZero()) {
		return adding(s.add(s.rest+" 알려줘", Task))
	}
	title, isClause, ok := r.koTitle(s, s.rest)
	a := s.add(cmp.Or(title, "알림"), Reminder)
	ordered := koOrder.Ends(koBare(s.rest))
	switch {
	case !ok, koWithin.Ends(s.when), title == "" && strings.Contains(body, "다시"):
	case ordered:
		if s.firm() || reminds && (s.when != "" || isAction(title)) {
			return adding(a)
		}
	case s.when == "", r.errand.In(title) && !isAction(title):
	case title == "" && s.firm():
		return adding(a)
	case isClause && s.firm(), isAction(title) && reminds && (s.firm() || strings.Contains(title, " ")):
		return adding(a)
	case isClause && reminds && koTold.Ends(koBare(s.rest)), anniversary.Ends(title) && (!s.Rule.IsZero() || s.Lunar.Day > 0):
		return adding(a)
	case s.firm() && !koLookup.In(title) && !koFact.Ends(title) && !r.entries.In(title) && !r.reminders.In(title):
		return addingIf(reminds && !koModifies(title) && (r.appointment.Ends(title) || marked || strings.Count(title, " ") < 2), a)
	}
	return silent
}

var koRelative = phrase.Of(`(하는|있는|되는|가능한|가는|오는|여는|닫는|파는|좋은|할|갈|볼|먹을|만한|행)\b`)

// koModifies reports whether a title describes what is sought: "예약 가능한 치과".
func koModifies(title string) bool { return koRelative.In(title) || strings.Contains(title, "는 ") }

// koNote reads a time and a title with no verb, as one writes in a diary: "낼 3시 치과".
func (r reader) koNote() tool.Reading {
	s, ok := r.startIn(r.Text, Event)
	if !ok || r.Question || s.when == "" || koTell.Ends(s.rest) {
		return silent
	}
	title, isClause, ok := r.koTitle(s, s.rest)
	if !ok || title == "" || strings.Count(title, " ") >= maxTargetWords || r.errand.In(title) || koLookup.In(title) || koRemark.In(title) ||
		koSentence.Ends(title) && !r.appointment.Ends(title) {
		return silent
	}
	if r.After == Question && IsUntitled(r.Asked.Title) {
		return adding(s.add(title, r.Asked.Kind))
	}
	if isAction(title) && !r.appointment.Ends(title) {
		return addingIf(s.firm() && (!isClause || s.Grain == when.Exact), s.add(title, Reminder))
	}
	dated := strings.ContainsAny(s.when, "0123456789") && !s.NoDay
	if !s.firm() && !dated && !r.appointment.Ends(title) {
		return silent
	}
	plain := s.Grain == when.Exact && !s.NoDay && !s.Delay && strings.Count(title, " ") < 3 && !koFact.Ends(title) && !r.entries.In(title)
	sure := s.firm() && (plain || r.appointment.In(title)) || dated && (anniversary.Ends(title) || r.appointment.Ends(title))
	return addingIf(sure && (!isClause || koNoted.Ends(r.Text)) && !koModifies(title), s.add(title, Event))
}

// koNoted is "there is" as it is never asked.
var koNoted = phrase.Of(`있(음|다|습니다)`)

// koRemark marks a sentence about an event, rather than its name.
var koRemark = phrase.Of(`\b(안|못|너무|진짜|완전|아마|벌써|왜)\b|않|없|싫|[했었았였됐겠잖]|(라고|다고|려고|어도|아도|해도|면서)\b|` +
	`\b(불가능?|가능|불참|연기|펑크|패스|지각|도전|성공|실패)$|잡아|넣어|알려|맞춰|깨워|(등록|추가|설정|저장)(해|하)|[줘줄줭]`)

var koSentence = phrase.Of(`돼|데|걸|군|냐|죠|어|아|해|요|야|다|지|네|니|나|까|래|자|게|줘|봐|와|워|려|켜|꺼|라|함|됨|음|임|듯|취소|삭제|변경|끝|완료|못|안`)

// koTitle makes a title of what is left beside s. A meal that told the time stays
// in it too: "저녁 약속".
func (r reader) koTitle(s start, rest string) (title string, isClause, ok bool) {
	title, isClause = koClause(koLooseEnd.Trim(rest))
	title, ok = r.title(title, maxTitleWords)
	if before := s.when; koMeal.TakeEnd(&before) && koDining.Starts(title) {
		title = strings.TrimSpace(s.when[len(before):]) + " " + title
	}
	return title, isClause, ok && !isForAnother(title)
}
