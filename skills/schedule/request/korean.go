package request

import (
	"strings"

	"jipsa/internal/phrase"
)

const (
	please = phrase.Please
	do     = phrase.Do

	koCase      = `(들)?(을|를|이|가|은|는|도|만|의|에대해서?|에관해서?)?`
	koReminders = `(리마인더|리마인드|알람시계|알람|알림|타이머|모닝콜)`
	koEntries   = `(일정|스케줄|스케쥴|스캐줄|스켸줄|일졍)`
	koCalendar  = `(캘린더|켈린더|달력|일정표|스케줄러)`
)

var korean = language{
	container:  phrase.Of(`(\b(내|나의|제))?(` + koCalendar + `(에다가?\b|에서|에있는|에|상에)?|` + koEntries + `(에다가?|에서|에)\b)`),
	reminders:  phrase.Of(koReminders + `(시간|설정|세팅|상황)?` + koCase + `좀?`),
	events:     phrase.Of(`약속(시간|장소)?` + koCase),
	entries:    phrase.Of(koEntries + koCase + `좀?`),
	happenings: phrase.Of(`(이벤트|행사|계획)` + koCase),
	appointment: phrase.Of(`미팅|회의|약속|예약|모임|회식|면접|면담|상담|진료|검진|접종|치과|병원|한의원|안과|내과|소아과|피부과|정형외과|이비인후과|산부인과|` +
		`수업|학원|레슨|과외|강의|세미나|워크숍|워크샵|스터디|시험|발표|마감|결혼식|돌잔치|장례식|졸업식|입학식|집들이|상견례|동창회|송년회|신년회|파티|데이트|소개팅|` +
		`출장|휴가|식사|만남|만나기|미용실|헬스|요가|필라테스|피티|pt|연습|알바|픽업|통화`),
	errand: phrase.Of(`택시|우버|기차|열차|ktx|버스|지하철|비행기|항공|티켓|호텔|숙소|배달|주문|노래|음악|플레이리스트|재생|라디오|팟캐스트|티비|tv|방송|` +
		`조명|볼륨|연락처|페이스북|트위터|목록|리스트|파일|폴더|근처|주변|지역|동네`),
	notTitle: phrase.Of(`\b(뭐|뭔|무엇|무슨|언제|언젠|어디|누구|누가|왜\b|어떻게|어떤|어때|몇|얼마나|그리고|아니\b|말고\b|대신\b)|` +
		`(는지|인지|은지|할지|을지|을까|할까|으면|하면|오면|되면|가면|나면|지면|리면|다면|이면|니까|니깐|는데|한데|인데|건데|거든|지만|거야|해줘|주세요|줘|주고|줄래|지마|잡고|넣고)\b|` +
		`(추가|등록|설정|삭제|취소|변경)(하고|해)\b|\b(전|전에|후에|뒤에|직전에|때|때에)$|(한테|에게|께)$|^하고$|\b(분|시)$|(라는|다는)(말|게|건|뜻|문장)`),
	pronoun: phrase.Of(`그거|이거|저거|그것|이것|그걸|이걸|아까그거|거기|다시`),
	own:     phrase.Of(`\b(내|나|제|저|나의|내가|제가|우리)\b`),
	filler: phrase.Of(`\b(내|나|제|저|난|나의|내가|제가|나한테|우리|좀|혹시|지금|현재|이제|쫙|쭉|하루|어떤|무슨|뭔가|뭐|중요한|관련|관련된|거|것|꺼|건|거는|것들|을|를|이|가|은|는|에|의|로|에는|엔|도|만|` +
		`너|네가|니가|(상세|세부|자세한)(정보|사항|내용)|내용|항목들?|표시된|계획한|시계에|최근의?|예정인|(있는|잡혀있는|잡힌|설정된|설정한)(거|것|게|건)|있는|있을|남은|남아있는|잡힌|잡혀있는|잡은|예정된|다가오는|앞으로|앞으로의|곧|활성화된|보류중인|요일별로|(설정|등록|저장|예약|추가)(된|한|해둔|해놓은|되어있는)|맞춘|맞춰둔|맞춰놓은)\b`),
	all:       phrase.Of(`\b(모든|모두|전부다?|전체|다|싹다?|몽땅|깨끗이)\b`),
	next:      phrase.Of(`\b(이다음|다음|첫번째|첫|가장가까운)(거|것)?\b`),
	that:      phrase.Of(`\b((방금|아까)?(그거|이거|저거|그것|이것|그걸|이걸|그건|이건)(을|를|은|는|도)?|(방금|아까)(거|꺼|것)?|그)\b`),
	once:      phrase.Of(`이번(한번|것|거|꺼|회차)?만|\b(한번만|하루만|그날만|것만|거만)`),
	whole:     phrase.Of(`반복(전체|전부|모두)|앞으로(전부|모두|계속|쭉)|\b반복(되는|하는)?\b`),
	untilDone: phrase.Of(`(\b(내가))?\b(다)?(할|끝낼|먹을|완료할|확인할|했다고할|일어날)때까지(계속|반복해서)?`),

	asDelay: func(length string) string {
		koLengthTail.TakeEnd(&length)
		return length + " 뒤"
	},
	asHour: func(number string) string { return number + "시" },
	bare:   koBare,
}

var (
	koLengthTail = phrase.Of(`짜리|동안|간|으로|로|만|만더|더`)
	koLooseEnd   = phrase.Of(`\b(을|를|은|는|이|가|에|의|로|으로|좀|꼭|나한테|나에게|내게|저한테|나|나를|내가|미리|다시|계속|하나|새|새로|새로운|제발|반드시|한번|반복|이?라고|모든|앞으로)\b`)
	koTitleTail  = phrase.Of(`에(대해서?|대한|관해서?|관한)|\b(관련|용|내)|(을|를)위한|를|이름으로`)
	koOwnNoun    = phrase.Of(`마을|가을|노을|겨을|고을|휴가|요가|평가|외가|친가|처가|상가|아이|놀이|들이|고양이|데이|이\b이|볶이|걸이|잡이|종이|파이|오이|구이|회의|강의|문의|논의|합의|협의`)
	koParticle   = phrase.Of(`을|은|는|의`)
)

func koBare(title string) string {
	title = koLooseEnd.Trim(title)
	if !koTitleTail.TakeEnd(&title) && strings.HasSuffix(title, "을") && !koOwnNoun.Ends(title) {
		title = strings.TrimSuffix(title, "을")
	}
	return strings.Trim(koLooseEnd.Trim(title), " ,:!~")
}

// koSubject takes the particle off a title that a question is about: "치과는".
func koSubject(title string) string {
	if !koOwnNoun.Ends(title) && !koParticle.TakeEnd(&title) {
		return strings.TrimSuffix(strings.TrimSuffix(title, "이"), "가")
	}
	return title
}
