package lists

import (
	"strings"
	"unicode/utf8"

	"jipsa/internal/i18n"
	"jipsa/internal/phrase"
	"jipsa/internal/tool"
)

const koAddVerb = `((추가|등록|메모|기록|저장)` + phrase.Do + `|(넣어|적어|담아|올려|써)` + phrase.Please + `|(넣|적|담)(고|자))`

var (
	koAdd    = phrase.Of(koAddVerb)
	koMake   = phrase.Of(`(하나)?(새로)?(만들어` + phrase.Please + `|만들(고|자)|생성` + phrase.Do + `)`)
	koRemove = phrase.Of(`(삭제|제거)` + phrase.Do + `|(빼|지워|없애)(버려)?` + phrase.Please + `|(빼|지우)(고|자)`)
	koEmpty  = phrase.Of(`(다|모두|전부|싹)?(비워` + phrase.Please + `|비우(고|자)|초기화` + phrase.Do + `)|\b(다|모두|전부|싹)(지워|빼|삭제해?)` + phrase.Please)
	koTick   = phrase.Of(`(다|방금|이미|벌써)?(샀|사왔|사놨|챙겼|했|끝냈)(어|어요|다|음|습니다)|(체크|완료)` + phrase.Do)
	koShow   = phrase.Of(`(에는?|엔)?(지금)?((뭐|뭐뭐|뭐가|어떤(거|게))(들어|남아)?(있|남았)(어|어요|니|나|지|는지|더라)|뭐(야|지|예요|였지)|있는(거|것|항목|아이템)들?)?` +
		`(좀)?((보여|알려|읽어|말해|열어|불러|띄워)` + phrase.Please + `|(확인|나열)` + phrase.Do + `|보기|보자)?`)
	koToBuy   = phrase.Of(`(오늘|마트에서)?(뭐사야(돼|해|하지|되지|돼요|하더라)|(살|장볼|사야할|사야될)(거|것)(뭐|뭐뭐)?(있어|있어요|야|있지|있나|(알려|보여)` + phrase.Please + `))`)
	koPrivate = phrase.Of(`(나만(보게|볼수있게|보기로?)|비공개로?|개인용으로)(바꿔` + phrase.Please + `|` + phrase.Do + `)`)
	koShare   = phrase.Of(`(가족(이랑|과|하고|에게|한테))?공유` + phrase.Do)
	koInto    = phrase.Of(`에(다가?|도)?\b`)
	koFrom    = phrase.Of(`(에서|에있는)\b`)
	koLoose   = phrase.Of(`\b(좀|도|을|를|거기에?|여기에?)\b`)
	koObject  = phrase.Of(`을|를|은|는`)
	// koWhole are words that only seem to end in a particle.
	koWhole = phrase.Of(`사과|약과|한과|유과|다과|제과|견과|모과|치과|내과|외과|안과|[부아]과|학과|결과|효과|포도|아보카도|과도|식도|지도|온도|복도|황도|백도|파도|기도|수도|유도|권도|검도|주도|` +
		`사랑|노랑|파랑|머랭|가을|마을|노을|\b(과|와|랑|도)`)
)

func (r reader) korean() tool.Reading {
	text := r.Text
	switch {
	case koToBuy.Is(text):
		return showing(shoppingKey)
	case ownList.Ends(text) && r.has(text) && !koNew.Starts(text):
		return showing(text)
	case koAdd.TakeEnd(&text):
		if list, items := r.koParts(text, koInto); len(items) > 0 && (list != "" || r.justShown) {
			return adding(list, items)
		}
	case koMake.TakeEnd(&text):
		if list := koBare(text); r.names(list) && nameOf(list).key != "" {
			return r.making(list)
		}
	case koEmpty.TakeEnd(&text):
		if koFrom.TakeEnd(&text); r.has(koBare(text)) || text == "" && r.justShown {
			return removing(removeArgs{List: koBare(text), All: true})
		}
	case koRemove.TakeEnd(&text):
		if list := koBare(text); r.has(list) && nameOf(list).key != "" && !r.listed([]string{list}) {
			return removing(removeArgs{List: list, Drop: true})
		}
		if list, items := r.koParts(text, koFrom); len(items) > 0 && list != "" || r.listed(items) {
			return removing(removeArgs{List: list, Items: items})
		}
	case koPrivate.TakeEnd(&text), koShare.TakeEnd(&text):
		if list := koBare(text); r.has(list) || list == "" && r.justShown {
			return sharing(list, koPrivate.Ends(r.Text))
		}
	case !r.Question && koTick.TakeEnd(&text):
		if list, items := r.koParts(text, koFrom); len(items) > 0 && list != "" || r.listed(items) {
			return removing(removeArgs{List: list, Items: items, Tick: true})
		}
	case r.justShown && strings.HasSuffix(text, "도") && strings.Count(text, " ") < 2 && !r.Question && !koMeToo.Is(text) && !koWhole.Ends(text):
		if items := koItems(text); len(items) > 0 {
			return adding("", items)
		}
	}
	text = r.Text
	if koShow.TakeEnd(&text); r.has(koBare(text)) && !koNew.Starts(text) {
		return showing(koBare(text))
	}
	return silent
}

var koMeToo = phrase.Of(`(나|저|너|우리|그래|아무래|그것|이것|오늘|내일|혹시라|아마|아직|지금)도`)

var koNew = phrase.Of(`(새|새로운)\b`)

// making is sure only of a list that people keep: "한국 도시 목록 만들어줘" asks the model to write one.
func (r reader) making(list string) tool.Reading {
	reading := adding(list, nil)
	if !r.has(list) && !fresh.In(list) {
		reading.Guess = i18n.T("빈 목록 만들기: %s", "Start an empty list: %s").F(nameOf(list).text)
	}
	return reading
}

var fresh = phrase.Of(`\b(새|새로운|개인|비공개)\b|new|private`)

// koBare takes particles off the end of a list's name.
func koBare(text string) string {
	text = koLoose.Trim(text)
	if rest := text; koObject.TakeEnd(&rest) && !koWhole.Ends(text) {
		return rest
	}
	return text
}

// koParts finds the list, which has a particle after it, and the items before or after that.
func (r reader) koParts(text string, particle *phrase.Set) (list string, items []string) {
	before, after, found := particle.Cut(text)
	after = koLoose.Trim(after)
	switch {
	case !found:
		return "", koItems(text)
	case after != "" && r.names(before):
		return before, koItems(after)
	case after != "":
		return "", nil
	}
	// In "우유 쇼핑 목록에" only a name that is known shows where the items end.
	words := strings.Fields(before)
	for i := max(1, len(words)-maxNameWords); i < len(words); i++ {
		marked := koObject.Ends(words[i-1]) || words[i-1] == "좀"
		if list = strings.Join(words[i:], " "); marked && r.names(list) || r.has(list) && (nameOf(list).key != "" || len(words) == 2) {
			return list, koItems(strings.Join(words[:i], " "))
		}
	}
	return "", nil
}

// koItems cuts "우유랑 계란, 두부도" into its items.
func koItems(text string) (items []string) {
	for _, part := range splitCommas(koLoose.Trim(text)) {
		var current []string
		words := strings.Fields(part)
		for i, word := range words {
			endings := []string{"이랑", "랑", "하고", "와", "과", "도"}
			if i == len(words)-1 {
				endings = []string{"이랑", "랑", "하고", "을", "를", "도", "는"}
			}
			stem, ends := withoutParticle(word, endings)
			// "엄마랑 통화하기" is one thing to do.
			if i < len(words)-1 && koDeed.Ends(part) && !koDeed.Ends(stem) {
				stem, ends = word, false
			}
			if word == "그리고" || word == "및" || word == "또" {
				ends = true
			} else {
				current = append(current, stem)
			}
			if (ends || i == len(words)-1) && len(current) > 0 {
				items, current = append(items, strings.Join(current, " ")), nil
			}
		}
	}
	return plain(items)
}

var koDeed = phrase.Of(`(하|가|보|오|사|내|나|기|먹|놀|찾|쓰|주)기(을|를|도)?|(통화|약속|상의|산책|면담|상담|식사)(을|를|도)?`)

// particleForms has each particle as it is after a consonant, and after a vowel.
var particleForms = map[string][2]string{"이랑": {"이랑", "랑"}, "랑": {"이랑", "랑"}, "와": {"과", "와"}, "과": {"과", "와"}, "을": {"을", "를"}, "를": {"을", "를"}, "는": {"은", "는"}}

// withoutParticle takes an ending off a word, if it is the form that follows the sound before it.
func withoutParticle(word string, endings []string) (string, bool) {
	for _, ending := range endings {
		stem, ok := strings.CutSuffix(word, ending)
		if !ok || stem == "" || koWhole.Ends(word) || ending == "이랑" && koEndsInI.Ends(stem+"이") {
			continue
		}
		last, _ := utf8.DecodeLastRuneInString(stem)
		if pair, varies := particleForms[ending]; !varies || last < '가' || i18n.Particle(stem, pair[0], pair[1]) == word {
			return stem, true
		}
	}
	return word, false
}

// koEndsInI are nouns whose own 이 looks like the start of 이랑.
var koEndsInI = phrase.Of(`볶이|골뱅이|팽이|냉이|말이|걸이|잡이|꽂이|종이|송이|양이|절이|먹이|깎이|놀이|받이|닦이|갈이|넙이`)
