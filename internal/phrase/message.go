package phrase

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Endings that Korean requests share, for use in patterns.
const (
	// Please follows a verb's 아/어 form: 알려+줘, 넣어+주세요. It may be empty.
	Please = `((놔|놓아|둬|두어|봐)?((줘|주어|주세|주셔|주새|쥬세|죠|조|져|쥐|줴|쥬)(요|여|용|염|욤|유|잉|라|봐)?|줭|죵|주(라|셈|삼|소|이소|쇼|십시오|렴|오|겠니|고)|(줄|주실)래(요|여)?|` +
		`주시?겠어요?|주시겠습니까|(줄|주실)수있(어요?|니|나요?|을까요?)|주면(좋겠어요?|돼요?|고맙겠어)|줘야(돼|해)|놓고|두고|요|라|봐라|놓으렴)?)`
	// Do follows a noun that names an action: 추가+해 줘, 삭제+부탁해. It may be empty.
	Do = `((을|를|만)?좀?((해|헤|햐|하여|시켜)` + Please + `|하자|하고|하기|할래|할게|할수있(니|어요?|나요)|하고싶어요?|해야(돼|해)|하세요|하렴|하삼|하셈|` +
		`부탁(해요?|할게요?|드려요|합니다|드립니다)?|요망|바람|요|ㄱㄱ?|주겠니|줘)?)`
)

var (
	opening = Of(`(헤이|하이|오케이)?(집사(야|님|아)?|시리야?|구글아?|알렉사|빅스비|클로바)\b|(저기요?|음|어|아|아참|아맞다|참|야|자|혹시|제발|그럼|그리고|근데|그?뭐(냐|지|더라)|아그리고|아니근데|참고로|있잖아|미안한데)\b|` +
		`(hey|hi|hello|ok|okay)(jipsa|siri|google|alexa)?|jipsa|alexa|siri|um|uh|oh|so|also|and|now|just|please|pls|plz|kindly|` +
		`(can|could|would|will)(you|u)|i(want|need|would like|'d like)you to|go ahead and|let's`)
	closing = Of(`좀|\b(ㅇㅋ|제발|집사야|고마워요?|땡큐)|please|pls|plz|thanks|thank you|thx|for me|if you (can|could)|jipsa|alexa|,ok|,okay`)

	// A word before one of these is someone's name for us, or a mishearing of it,
	// unless it is a word of the sentence.
	addressed = Of(`please|can you|could you|remind me|wake me|show me|tell me|set an? (alarm|reminder|timer)|what's|what is|do i have|help me|i need|i want|i'll|i have|give me|create an?|add an?|schedule an?|are there|is there|how many`)
	ordinary  = Of(`i|you|u|we|they|he|she|it|to|not|never|don'?t|do|did|didn'?t|won'?t|can'?t|why|how|what|who|if|when|then|that|this|say|said|` +
		`they'll|you'll|should|would|could|might|always|stop|yes|no|daily|weekly|monthly|hourly|yearly|today|tonight|tomorrow|tmrw?|noon|midnight|` +
		`(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(days?)?|weekdays|weekends|translate|type|write|spell|guess|know|christmas|easter|halloween`)
)

// Message is a message without what surrounds its request.
type Message struct {
	Text     string // In composed, narrow characters, with single spaces. It keeps its line breaks.
	Question bool   // It ended in a question mark.
	Korean   bool   // It is a Korean sentence, whatever words of another language it holds.
}

var plainQuotes = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`)

// chatSpelling matches 머 where it stands for 뭐.
var chatSpelling = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^| )머( |$|\?|야|임|지|있|였|예요|해야|사야)`)
})

// Prepare takes greetings, fillers, thanks and final punctuation off a message.
func Prepare(text string) Message {
	var lines []string
	for line := range strings.Lines(plainQuotes.Replace(strings.ToValidUTF8(text, ""))) {
		if line = Tidy(strings.Map(narrow, line)); line != "" {
			lines = append(lines, line)
		}
	}
	m := Message{Text: chatSpelling().ReplaceAllString(strings.Join(lines, "\n"), "${1}뭐$2")}
	for more := true; more; {
		bare := strings.TrimRightFunc(m.Text, isFlourish)
		m.Question = m.Question || strings.Contains(m.Text[len(bare):], "?")
		m.Text = strings.TrimLeft(bare, " ,.!")
		more = opening.TakeStart(&m.Text) || closing.TakeEnd(&m.Text)
		if name, rest, _ := strings.Cut(m.Text, " "); !more && addressed.Starts(rest) && isName(strings.TrimSuffix(name, ",")) {
			m.Text, more = rest, true
		}
	}
	m.Korean = strings.ContainsFunc(m.Text, isHangul) && !englishStart.Starts(m.Text)
	return m
}

var englishStart = Of(`remind|add|put|set|schedule|remove|delete|cancel|move|rename|show|what|what's|when|when's`)

func isName(word string) bool {
	return !ordinary.Is(word) && !strings.ContainsFunc(word, func(r rune) bool { return lower(r) < 'a' || lower(r) > 'z' })
}

// Tidy makes one line of text, in composed characters.
func Tidy(text string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, ""), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\u200b' || r == '\ufeff'
	})
	return norm.NFC.String(strings.Join(words, " "))
}

// Key is the same for texts that differ only in spacing and case.
func Key(text string) string { return strings.ToLower(strings.ReplaceAll(Tidy(text), " ", "")) }

func narrow(r rune) rune {
	if p := width.LookupRune(r); p.Kind() == width.EastAsianFullwidth {
		return p.Folded()
	}
	return r
}

func isHangul(r rune) bool { return unicode.Is(unicode.Hangul, r) }

func isFlourish(r rune) bool {
	return strings.ContainsRune(" \n.,!?~^;…ㅋㅎㅠㅜ\u200d\ufe0f", r) || unicode.Is(unicode.So, r) || unicode.Is(unicode.Sk, r)
}
