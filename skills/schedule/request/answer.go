package request

import (
	"slices"
	"strings"

	"jipsa/internal/phrase"
	"jipsa/internal/tool"
	"jipsa/sched/when"
)

// defaultSnooze is how long "later" is.
const defaultSnooze = "in 10 minutes"

var (
	koDone    = phrase.Of(`(응|어|네|넵|ㅇㅇ)?(방금|벌써|이미|다)?((했|끝냈|끝났|완료했|처리했|일어났|먹었|챙겼|다녀왔|보냈|껐|샀|냈)(어|어요|어용|다|음|지|습니다|슴)|완료|끝|함)|(알람|알림)(꺼|그만)` + please + `|그만(울려|알려)?` + please)
	koPast    = phrase.Of(`(했|었|았|였|겼|렸|셨|냈|샀|껐|켰|왔|갔|줬|봤|뒀|놨|웠)(어|어요|다|음|습니다)|완료`)
	koNotYet  = phrase.Of(`\b(안|못|아직|덜)|까먹|깜빡|잊|안했|못했|없|싶|겠|뻔`)
	koAgain   = phrase.Of(`(다시|또|한번더)?(` + koTelling + `|(울려|미뤄|해|깨워)` + please + `|알림|알람|할게|스누즈)|다시`)
	koShortly = phrase.Of(`(좀|조금)?(이따가?|있다가?|나중에)|스누즈`)
	koChoice  = phrase.Of(`(해|잡아|알려|맞춰)` + please + `|할게|하자|요|이요`)
	koNo      = phrase.Of(`(아니|아니다|아니야|아니아니|아뇨|아니요|미안)\b`)

	enDone    = phrase.Of(`(yes|yep|yeah)?,?((all|it's|i'm|that's)?(done|finished|completed)|(i|i've)?(already|just)?(did|done|took|taken|got)(it|that|them)(already)?|i did|i'm up|dismiss|(stop|dismiss|turn off)(the)?(alarm|it)|stop)`)
	enAgain   = phrase.Of(`snooze(it|that)?(for|until|till)?|(remind me|ask me|ring|tell me)(again)?|again|give me`)
	enShortly = phrase.Of(`later|in a (bit|while)|not (now|yet)`)
	enNo      = phrase.Of(`no|nope|actually|sorry|oops|wait|i meant?|make (it|that)`)
	enChoice  = phrase.Of(`how about|say|make it|set it (for|to)|it's|remind me`)
)

// koAnswer reads what only makes sense as an answer to the schedule's last message.
func (r reader) koAnswer() tool.Reading {
	text := r.Text
	if r.Question {
		return silent
	}
	if r.After == Ringing && koDone.Is(text) || koPast.Ends(text) && !koNotYet.In(text) && r.echoesRing() {
		return finishing(Done{})
	}
	if r.After == Ringing {
		again := koAgain.TakeEnd(&text)
		return r.snooze(r.that.Trim(text), !again || strings.Contains(r.Text, "다시") || strings.Contains(r.Text, "미뤄"), koShortly)
	}
	corrects := koNo.TakeStart(&text)
	koChoice.TakeEnd(&text)
	return r.timeGiven(text, corrects || koInto.Ends(text) || strings.Contains(text, "말고"))
}

// echoesRing reports whether a short message opens with a word of what rang: "약 먹었어".
func (r reader) echoesRing() bool {
	words := strings.Fields(r.Text)
	return len(words) <= 3 && slices.ContainsFunc(strings.Fields(r.Rang), func(word string) bool {
		word = strings.TrimSuffix(strings.TrimSuffix(word, "기"), "하")
		return word != "" && (words[0] == word || len(words) == 1 && strings.HasPrefix(words[0], word))
	})
}

func (r reader) enAnswer() tool.Reading {
	text := r.Text
	if r.After == Ringing {
		if enDone.Is(text) && !r.Question {
			return finishing(Done{})
		}
		again := enAgain.TakeStart(&text)
		again = enAgain.TakeEnd(&text) || again
		said := strings.ToLower(r.Text)
		return r.snooze(strings.Replace(text, " more ", " ", 1), !again || strings.Contains(said, "again") || strings.Contains(said, "snooze"), enShortly)
	}
	corrects := false
	for enNo.TakeStart(&text) {
		corrects = true
	}
	enChoice.TakeStart(&text)
	return r.timeGiven(text, corrects)
}

// snooze reads when to ring again. Unless that is plainly what is asked, only a
// delay counts: "9시에 알려줘" may be a new reminder.
func (r reader) snooze(text string, plainly bool, shortly *phrase.Set) tool.Reading {
	if text == "" && plainly || shortly.Is(text) {
		return finishing(Done{Snooze: defaultSnooze})
	}
	for _, said := range []string{text, r.asDelay(text)} {
		if t, err := when.Parse(said, r.Now, ""); err == nil && t.Rule.IsZero() && (plainly || t.Delay) {
			return finishing(Done{Snooze: said})
		}
	}
	return silent
}

// timeGiven reads a bare time: the one that was asked for, or a correction.
func (r reader) timeGiven(text string, corrects bool) tool.Reading {
	switch {
	case r.After == Question:
		if said, ok := r.asTime(text); ok {
			return adding(r.completed(said))
		}
	case r.After == OpenReceipt, r.After == Receipt && corrects:
		if t, _ := timingOf(text); t.alert != "" {
			break
		}
		if said, ok := r.asMove(text); ok {
			return changing(Change{Target: Target{Series: WholeSeries}, NewWhen: said})
		}
	}
	return silent
}
