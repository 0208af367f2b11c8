package request

import (
	"cmp"
	"strings"
	"time"

	"jipsa/sched/when"
)

type korean struct{}

const (
	// koPlease is what may follow a verb that asks for something.
	koPlease = `(?: ?(?:줘요?|줭|죠|조|주라|줘라|주세요|주셈|주삼|줄래요?|주실래요|주겠니|줄 ?수 ?있(?:어요?|니|나요?|을까요?)))`
	koDo     = `(?: ?좀)? ?(?:해(?: ?놔| ?둬)?` + koPlease + `?|해라|하기|부탁(?:해요?|드려요|합니다)?)`
	koAdd    = `(?:(?:설정|세팅|셋팅|추가|등록|저장|입력)(?:` + koDo + `)?|(?:맞춰|맞쳐|잡아|넣어|만들어|걸어)(?: ?놔| ?둬)?` + koPlease + `?)`
	koSet    = `(?: ?[을를])?(?: ?(?:하나|좀))* ?(?:` + koAdd + `|(?:울려|보내)` + koPlease + `|줘|` + koDo + `)`
)

var (
	koOpening = pattern(`^(?:(?:집사(?:야|님)?|저기|음|아|야),? )+`)
	koFiller  = pattern(`(?:^| )(?:나|내|나한테|나에게|내게|저한테|저에게|좀|꼭|(?:내 )?(?:달력|캘린더) ?에)(?: |$)`)
	koList    = pattern(`^(?:(?:내|내가|나의|제|지금|현재|모든|전체|남은|설정된|설정한|등록된|등록한|예정된|맞춰 ?둔|맞춘) ?)*` +
		`(?:알림|알람|리마인더|일정)들?(?: ?(?:목록|리스트))?(?: ?(?:을|를|좀|다|전부|모두|전체))*` +
		`(?: ?(?:(?:보여|알려|읽어|말해)` + koPlease + `|(?:확인|나열|조회)(?:` + koDo + `)?|보기|뭐 ?(?:있어요?|있지|있니|야)))?$`)
	koTimer = pattern(`타이머(?:` + koSet + `$| ?[을를]? |$)`)

	// The endings of a request. Each kind allows other titles.
	koWake   = pattern(`깨워(?:` + koPlease + `?| ?(?:줄|주는) 알람` + koSet + `)$`)
	koAlert  = pattern(`(?:(알람|알림|리마인더|리마인드) ?)+(?:` + koSet + `|(?:으?로)? ?알려` + koPlease + `)?$|상기 ?시켜` + koPlease + `$`)
	koEntry  = pattern(`(?:일정|스케줄)(?: ?(?:을|를|에|으로))?(?: ?(?:하나|좀))* ?` + koAdd + `$`)
	koBook   = pattern(koAdd + `$`)
	koTell   = pattern(`(?:알려|말해|얘기해)` + koPlease + `$`)
	koPolite = pattern(`(?:래요?|니|있어요?|나요?|까요?)$`)

	// koEngagement ends a title that can only be something to attend or to do.
	koEngagement = pattern(`(?:미팅|회의|약속|모임|회식|면접|면담|상담|수업|레슨|학원|과외|치과|병원|진료|검진|접종|운동|산책|` +
		`통화|전화|픽업|출발|하원|등원|분리수거|빨래|청소|설거지|동창회|결혼식|생일 ?파티|(?:^| )약|복용)(?: ?예약)?$`)
	// koDescribed finds the clause of a search: "문 여는 병원", "예약 가능한 치과".
	koDescribed = pattern(`(?:[는한은할운된]|근처|추천) `)
	// koWithin ends a limit, which is no time to ring: "10분 안에 김밥 만들기 알려줘".
	koWithin = pattern(`(?:안|내) ?[에로]?$`)
	// koDoubt finds what makes a title more than a thing to do: a question, a
	// condition or reason, a negation, a second request, a reference back, or a
	// time that was misspelt.
	koDoubt = pattern(`뭐|뭔|무슨|무엇|언제|어디|누구|누가|얼마|어떤|어떻|몇|그거|그것|그걸|이거|이것|이걸|저거|그때|아까|방금|` +
		`말고|말라|말기|않|대신|아니|미리|달라고|알려|알람|알림|리마인|줘|깨워|리스트|목록|장보기에|십 ?분|요일|근길|[.!?,;] |` +
		`(?:^| )(?:왜|안|못|그|이|저|또|다시|그리고|다음|이전|모든|새|때|전|후|뒤)(?: |$)|` +
		`(?:[으하오가되나]면|니까|는데|인데|은데|지만|주고|전에|후에|뒤에|때에|끝나고|는지|인지|할지)(?: |$)`)
	// koChange ends a noun phrase that asks to change a reminder or is not a title.
	koChange = pattern(`(?:취소|삭제|변경|수정|해제|재|이벤트|하고|분|(?:^| )(?:일정|[은는이가의에]|위한))$`)
	// Who is told is someone else, unless they are the object of a call or a message.
	koRecipient = pattern(`(?:한테|에게|께|더러|보고)(?:도|는)?(?: |$)`)
	koContact   = pattern(`(?:한테|에게|께) (?:\S+ )?(?:전화|연락|문자|카톡|메일|답장|송금|입금)`)
	koParticle  = pattern(` ?(?:(?:에 ?)?(?:대해서?|대한|관해서?|관한)|를| 을)$`)
	koMeal      = pattern(`(?:아침|점심|저녁)$`)
	koOfMeal    = pattern(`^(?:약속|식사|모임|먹|준비)`)
)

func (korean) trim(text string) string { return without(koOpening, text) }

func (korean) asksForList(text string) bool {
	return koList().MatchString(text) && text != "일정" && text != "알람" && text != "알림"
}

func (korean) asksPolitely(text string) bool { return koPolite().MatchString(text) }

func (korean) timer(text string, now time.Time) (Add, bool) {
	rest, ok := cut(koTimer, text)
	if !ok {
		return Add{}, false
	}
	rest = without(koBook, rest)
	for _, particle := range []string{"으로", "로", "짜리", "만"} {
		rest = strings.TrimSuffix(rest, particle)
	}
	rest += " 뒤"
	m, err := when.Find(rest, now)
	if err != nil || m.End < len(rest) || m.Grain != when.Exact {
		return Add{}, false
	}
	topic := tidy(rest[:m.Start])
	return Add{Title: tidy(topic + " 타이머"), When: rest[m.Start:]}, !strings.Contains(topic, " ") && !koDoubt().MatchString(topic)
}

func (korean) title(s sentence) (string, bool) {
	if koWithin().MatchString(s.phrase) {
		return "", false
	}
	before, after := dropFillers(s.before), dropFillers(s.after)
	rest := tidy(before + " " + after)
	// In "내일 저녁 약속" the part of the day is the meal too.
	if meal := koMeal().FindString(s.phrase); meal != "" && before == "" && koOfMeal().MatchString(after) {
		rest = meal + " " + after
	}
	topic, title, ok := koreanRequest(rest, s.grain == when.Exact)
	if !ok || topic == "" {
		return title, ok && s.grain == when.Exact
	}
	// Words before the time may belong to it ("월급날 9시") unless they are a whole topic.
	whole := len(topic) <= len(before) && (isAction(title) || koEngagement().MatchString(title))
	if before != "" && !whole {
		return "", false
	}
	toOther := koRecipient().MatchString(topic) && !koContact().MatchString(topic)
	return title, !toOther && !koDoubt().MatchString(topic)
}

func dropFillers(text string) string {
	text = strings.Trim(text, " ,")
	for found := true; found; {
		text, found = cut(koFiller, text)
	}
	return text
}

// koreanRequest reads a request by its ending. topic is all that comes before
// the ending, and title is made of it.
func koreanRequest(text string, exact bool) (topic, title string, ok bool) {
	if topic, ok := cut(koWake, text); ok {
		return topic, "일어나기", topic == ""
	}
	if topic, ok := cut(koAlert, text); ok {
		untitled := "알림"
		if strings.Contains(text, "알람") {
			untitled = "알람"
		}
		title, ok := anyTitle(topic)
		return topic, cmp.Or(title, untitled), ok
	}
	if topic, ok := cut(koEntry, text); ok {
		title, ok := anyTitle(topic)
		return topic, title, ok && title != ""
	}
	// "잡아줘" also hails a taxi and "알려줘" also asks for the weather, so with
	// these the topic must show that it is something to be reminded of.
	topic, books := cut(koBook, text)
	if !books {
		if topic, ok = cut(koTell, text); !ok {
			return "", "", false
		}
		if topic == "" {
			return "", "알림", true
		}
		if title, ok := reported(topic); ok {
			return topic, title, true
		}
	}
	title = without(koParticle, topic)
	attends := koEngagement().MatchString(title) && (books || exact && !koDescribed().MatchString(title))
	return topic, title, attends || isAction(title)
}

// anyTitle makes a title of a topic whose request leaves no doubt.
func anyTitle(topic string) (string, bool) {
	if title, ok := reported(topic); ok {
		return title, true
	}
	title := nominal(without(koParticle, topic))
	return title, !koChange().MatchString(title)
}
