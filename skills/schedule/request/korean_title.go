package request

import (
	"strings"

	"jipsa/internal/phrase"
)

var (
	// koVerb is the stem of an everyday verb. A stem of one syllable also ends
	// nouns (휴가, 이사), so most must be a word by themselves.
	koVerb = phrase.Of(`하|먹|넣|받|찾|씻|닦|읽|걷|닫|놓|끄|켜|빼|널|말|챙기|버리|돌리|올리|내리|말리|드리|뿌리|보내|꺼내|끝내|마시|만나|일어나|치우|깨우|재우|채우|비우|데우|` +
		`바꾸|만들|잠그|시키|맡기|옮기|바르|부치|끓이|먹이|붙이|줄이|녹이|씻기|고치|맞추|다리|나가|나오|들어가|가져가|가져오|다녀오|사오|사가|찾아오|데려오|내놓|들르|` +
		`물어보|알아보|장보|물주|밥주|돌려주|갖다주|러가|들이|(건|던|만|뒤)지|(가|아|어|해|봐|려|와|워|겨|켜|쳐|러|라|다|내)(주|보|오|두|놓|드리|버리)|(외|키|세|태|피|배|지|띄|메)우|(낮|늦|멈|갖)추|(자|고|누|기|부|두)르|(익|밝|굳|식|입)히|(지|일으)키|(마|합|훔|펼|붙|가르|다|설|무|데)치|\b(밀|빨|알|살|팔|놀|울|들|불|털|썰|말리|굽|볶|찌|삶)|(운동|학원|병원|학교|은행|마트|교회|회사|산책|헬스|치과|약국|수영)가|\b(가|오|사|내|보|주|자|타|쓰|두|개|쉬|열|걸|갈|재|싸|풀|접|뽑|깎|갚|신|입|뛰|짜)`)
	koOrder     = phrase.Of(`라(고|구)`)
	koStatement = phrase.Of(`(이|가|돼|되어|잡혀)?있(다고|다구|다는(거|것|걸)|는(거|것|걸)(을|를)?|음|어|어요)`)
	koMust      = phrase.Of(`야(되니까|하니까|되는데|하는데|한다고|한다구|된다고|함|됨|돼|해|하는(거|것|걸)(을|를)?|되는(거|것|걸))`)
	koThing     = phrase.Of(`는(거|것|걸)(을|를)?|기로(한|했다고)|도록|게끔`)
	koTold      = phrase.Of(`다(고|구)`)
	koCalled    = phrase.Of(`이라(고|구)`)
	koRecipient = phrase.Of(`(한테|에게|께)\b`)
	koGiving    = phrase.Of(`전화|연락|문자|카톡|톡|메일|답장|보내|주기|드리|말하|말씀|얘기|물어|묻|송금|입금|이체|전달|갚|부탁|선물|용돈|인사|제출|보고|받|가기`)
)

// koClause makes a title of a clause: "불 끄라고" is "불 끄기", and "회의 있다고" is
// "회의". A verb that it doesn't know stays as it was said.
func koClause(said string) (title string, isClause bool) {
	stem := said
	switch {
	case koStatement.TakeEnd(&stem):
		if koOwnNoun.Ends(stem+"가") && strings.HasPrefix(said, stem+"가") {
			stem += "가"
		}
		return stem, true
	case koOrder.TakeEnd(&stem):
		if base, found := strings.CutSuffix(stem, "으"); found {
			return base + "기", true
		}
		if noun := said; !koVerb.Ends(stem) && koCalled.TakeEnd(&noun) && !koOwnNoun.Ends(stem) {
			return noun, true
		}
		if !koVerb.Ends(stem) && (korean.appointment.Ends(stem) || koOwnNoun.Ends(stem) || isAction(stem) || strings.HasSuffix(stem, `"`) ||
			anniversary.Ends(stem) || strings.HasPrefix(said, stem+" ")) {
			return stem, true
		}
	case koMust.TakeEnd(&stem):
		if base, does := strings.CutSuffix(stem, "해"); does {
			stem = base + "하"
		}
		stem = strings.TrimRight(stem, "어아")
	case koThing.TakeEnd(&stem):
	default:
		return said, koTold.Ends(said)
	}
	if stem == "하" {
		return "", true
	}
	if koVerb.Ends(stem) {
		return stem + "기", true
	}
	return said, true
}

// isAction reports whether title is a verb made into a noun, as "약 먹기" is and
// "축구 경기" is not.
func isAction(title string) bool {
	stem, ok := strings.CutSuffix(title, "기")
	return ok && koVerb.Ends(stem)
}

// isForAnother reports whether a title names who is to be told, as in "아빠한테 약
// 먹기", rather than whom the deed is for, as in "아빠한테 전화하기".
func isForAnother(title string) bool {
	before, after, found := koRecipient.Cut(title)
	return found && !strings.HasSuffix(before, "함") && !koGiving.In(after)
}
