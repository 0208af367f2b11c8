package request

import "strings"

var (
	// koVerb ends with the stem of an everyday verb. A stem of one syllable also
	// ends nouns (휴가, 이사), so it must be a word by itself.
	koVerb = pattern(`(?:하|먹|넣|받|찾|씻|닦|읽|챙기|버리|돌리|올리|내리|말리|드리|보내|꺼내|마시|만나|일어나|치우|깨우|재우|채우|비우|데우|` +
		`바꾸|만들|잠그|시키|맡기|옮기|바르|부치|끓이|먹이|붙이|줄이|녹이|나가|들어가|가져가|가져오|다녀오|사오|찾아오|데려오|내놓|` +
		`(?:^|[ 러])(?:가|오|사|끄|켜|내|보|주|자|타|쓰|두|빼|개|쉬|열|널|걸|걷|닫|놓))$`)
	koStatement = pattern(`(?:[이가] | ?)있(?:다고|는 ?(?:거|것|걸))$`)
	koMust      = pattern(`야 ?(?:한다고|된다고|함|하는 ?(?:거|것|걸))$`)
	koThing     = pattern(`는 ?(?:거|것|걸)을?$`)
)

// reported makes a title of reported speech: "불 끄라고" is "불 끄기" and "회의
// 있다고" is "회의". A verb that it doesn't know stays as it was said.
func reported(topic string) (string, bool) {
	if stem, ok := strings.CutSuffix(topic, "으라고"); ok {
		return stem + "기", stem != ""
	}
	if stem, ok := strings.CutSuffix(topic, "라고"); ok {
		if koVerb().MatchString(stem) {
			return stem + "기", stem != "하"
		}
		if noun, ok := strings.CutSuffix(stem, "이"); ok {
			return tidy(noun), noun != ""
		}
		return topic, stem != ""
	}
	if !strings.HasSuffix(topic, "다고") {
		return "", false
	}
	title := nominal(topic)
	return title, title != ""
}

// nominal makes a noun phrase of a clause, where it can: "약 먹는 거" is "약 먹기".
func nominal(topic string) string {
	if noun, ok := cut(koStatement, topic); ok {
		return noun
	}
	stem, ok := cut(koMust, topic)
	if !ok {
		stem, ok = cut(koThing, topic)
	}
	if base, does := strings.CutSuffix(stem, "해"); does {
		stem = base + "하"
	}
	if stem = strings.TrimRight(stem, "어아"); ok && koVerb().MatchString(stem) {
		return stem + "기"
	}
	return topic
}

// isAction reports whether title is a verb made into a noun, as "약 먹기" is and
// "축구 경기" is not.
func isAction(title string) bool {
	stem, ok := strings.CutSuffix(title, "기")
	return ok && koVerb().MatchString(stem)
}
