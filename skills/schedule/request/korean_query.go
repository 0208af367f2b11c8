package request

import (
	"strings"

	"jipsa/internal/phrase"
	"jipsa/internal/tool"
)

const (
	koAsking = `(어|어요|니|냐|나|나요|지|죠|는지|은지|던가|더라|을까|습니까|음|남|는가|는거야)`
	koBeing  = `(이?(야|니|냐|지|죠|요|에요|예요|더라|임|래)|인(지|가요?|데|거야)|입니까|(였|이었)` + koAsking + `)`
	koWhen   = `(언제|언젠지|몇시(에|까지|부터)?|며칠|몇일|무슨요일|어디(서|에서)?)`
)

var (
	koShow = phrase.Of(`(알려|알랴|말해|보여|읽어|찾아|불러|띄워|열어)` + please + `|(확인|체크|나열|브리핑|조회)(` + do + `|해라)|정리해` + please +
		`|보기|보자|볼래|(보고|알고)싶어요?|궁금해요?|목록|리스트|\b좀`)
	koWhenIs = phrase.Of(`((시간|날짜|장소|위치)(이|가|은|는)?)?` + koWhen + `(` + koBeing + `|(시작)?(해|해요|돼|있어요?|열려요?|끝나요?|끝났어|(하|되|했|있|있었)` + koAsking + `)|로(맞췄|했|잡았|(돼|되어|맞춰져|잡혀)있)` + koAsking + `|(가|만나)(기로했` + koAsking + `|지|니)?)?`)
	koWhatIs = phrase.Of(`(뭐|뭐뭐|무엇|뭔지|몇개)(` + koBeing + `)?|어때요?|어떻게(돼요?|(되|됐|되어있)` + koAsking + `)|(까지)?얼마나남았` + koAsking + `|` +
		`(비는|빈|비어있는|없는)(시간|날)(이|은)?`)
	koIsThere = phrase.Of(`((뭐|뭐뭐|뭔가|뭐라도|아무거나|몇개|어떤(거|게))(가|나|들)?)?(비어|(추가|등록)되어있는(게|거)|잡혀|남아|맞춰져|설정되어|설정돼|등록되어|다가오고|예정되어|예정돼)?(있|없|있었|남았|잡혔|설정되었|설정됐)` + koAsking + `|` +
		`(맞췄|맞춰놨|잡아놨었?|잡았|설정했|등록했)(니|냐|나|나요|지|던가|는지)`)
	koAnything  = phrase.Of(`(뭐|뭐뭐|뭔가|뭐라도)(가)?(있|잡혀있)` + koAsking + `|(할일|할거)(이|은)?(뭐|뭐뭐)?(있` + koAsking + `|` + koBeing + `)|(뭐해야(돼|해|하지|되지))`)
	koProposal  = phrase.Of(`어때요?`)
	koIfAny     = phrase.Of(`(있으면|(만)?(모두|전부|다)?모아서)`)
	koHolding   = phrase.Of(`(이?라는)?(단어|말)?(이|가)?들어간\b`)
	koIsIt      = phrase.Of(koBeing)
	koPublic    = phrase.Of(`경기|리그|컵|올림픽|야구|축구|농구|배구|골프|방송|개봉|공연|콘서트|축제|투어|선거|대선|총선|수능|청약|운행|출시|컴백|팀$`)
	koFree      = phrase.Of(`바빠|바쁜가|바쁘(니|냐|나)|한가해|(시간|여유)(돼|되나|있어|있나)`)
	koSetYet    = phrase.Of(`(맞췄|맞춰놨|잡았|설정했|등록했|설정됐)어요?`)
	koTells     = phrase.Of(`(있|없|잡혔)(어|어요|음)`)
	koCount     = phrase.Of(`몇|뭐|무슨|어떤`)
	koEarlyWhen = phrase.Of(`\b(언제|몇시(에|까지|부터)?|며칠에|누구(랑|와|하고))\b`)
	koPlace     = phrase.Of(`(에서|에는|에|엔)\b`)
	koFamily    = phrase.Of(`\b(내|우리|엄마|아빠|어머[니님]|아버[지님]|할머니|할아버지|아내|남편|와이프|아들|딸|언니|오빠|누나|형|동생|결혼)`)
)

func (r reader) koQuery() tool.Reading {
	text := r.Text
	shown := false
	for koShow.TakeEnd(&text) {
		shown = true
	}
	if shown {
		koIfAny.TakeEnd(&text)
	}
	koHolding.Take(&text)
	anything := koAnything.TakeEnd(&text)
	free := koFree.TakeEnd(&text)
	askedWhen := koWhenIs.TakeEnd(&text)
	asked := koWhatIs.TakeEnd(&text) || koIsThere.TakeEnd(&text) || (r.Question || koCount.In(text)) && koSetYet.TakeEnd(&text)
	asked = asked || koEarlyWhen.In(text) && koIsIt.TakeEnd(&text) // "몇 시에 미팅이지"
	askedWhen = koWhenIs.TakeEnd(&text) || asked && koEarlyWhen.Take(&text) || askedWhen
	koWhatIs.TakeEnd(&text) // "비는 시간이 언제야"

	p, ok := r.pick(text)
	title := p.Title
	if !p.named {
		p.Title = koSubject(p.Title)
	}
	p.Title = strings.TrimSuffix(p.Title, "들")
	planned := r.appointment.Ends(p.Title) || anniversary.Ends(p.Title) && koFamily.In(text)
	said := shown || asked || askedWhen || anything || free
	switch {
	case !ok || p.Number > 0 || koModifies(title) || koPlace.In(title):
		return silent
	case !p.named && koProposal.Ends(r.Text):
		return silent
	case koPublic.In(title) && !p.mine && !r.has(p.Title):
		return silent // "월드컵 일정" is the world's.
	case !r.Question && !askedWhen && p.Title != "" && koTells.Ends(r.Text) && !koCount.In(r.Text):
		return silent // "내일 회의 있어" may tell as well as ask.
	case p.named && (said || p.Title == "" && (p.On != "" || p.mine || p.Kind == "" || p.Next || r.Question) || r.Question && r.appointment.Ends(p.Title)):
	case p.maybe && p.Title == "" && (!p.that || r.followsEntry()) && (p.mine || p.Next || shown || !said && p.On != ""):
	case p.Title == "" && p.On != "" && !p.maybe && (anything || free && (r.Question || strings.Count(r.Text, " ") < 2)):
	case planned && (askedWhen || (shown || asked || strings.HasSuffix(title, "들")) && (p.On != "" || p.mine || p.Next) || shown && koBookable.Is(p.Title)):
	case askedWhen && r.has(p.Title):
	case p.Title == "" && p.On != "" && r.After == Agenda && strings.HasSuffix(r.Text, "은"):
	default:
		return silent
	}
	return tool.Read(IntentQuery, ListTool, p.list())
}
