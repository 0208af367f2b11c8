package assistant

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"jipsa/internal/i18n"
)

// A small model will say that it has set a reminder without calling the tool.
// The person must not go on believing that.

var nothingSaved = i18n.T(
	"⚠️ 방금은 아무것도 저장되거나 바뀌지 않았어요. 필요하면 다시 한번 말씀해 주세요.",
	"⚠️ Nothing was saved or changed just now. Please ask again if you need it.")

const (
	keptThingsKo = `일정|알림|알람|리마인더|약속|예약|미팅|회의|캘린더|달력|목록|리스트|장보기|메모|파일|타이머|\d\s*시|내일|모레|요일`
	keptThingsEn = `reminder|alarm|timer|event|appointment|meeting|calendar|schedule|list|note|file|entry|tomorrow|tonight|\d\s*[ap]\.?m|\d:\d\d`
	madeEn       = `set|saved|added|scheduled|created|booked|put|removed|deleted|cancell?ed|moved|rescheduled|updated|changed|noted`
)

// claimPatterns match a sentence in which the speaker says that something was
// stored, or promises to ring.
var claimPatterns = sync.OnceValue(func() (p struct{ deed, thing, promise, hedge *regexp.Regexp }) {
	p.deed = regexp.MustCompile(`(?i)(?:저장|등록|추가|설정|예약|삭제|취소|변경|수정|기록)\s*(?:을|를|이|가)?\s*` +
		`(?:완료|했|하였|됐|되었|해\s*(?:두었|뒀|놓았|놨|드렸|둘게|놓을게|드릴게)|할게|하겠)|` +
		`(?:잡|넣|맞|바꿔|옮겨|지워|적)(?:아|어|춰)?\s*(?:두었|뒀|놓았|놨|드렸)|잡았|넣었|맞췄|지웠|옮겼|바꿨|` +
		`\bI(?:['’]ve| have|['’]ll| will)?(?: just| now| successfully| gone ahead and)? (?:` + madeEn + `|add|schedule|save)\b|` +
		`\b(?:has|have) been (?:successfully )?(?:` + madeEn + `)\b|\b(?:is|are) (?:now|all) (?:` + madeEn + `)\b|` +
		`\b(?:reminder|alarm|timer) (?:is )?(?:` + madeEn + `)\b|^\W*(?:saved|added|scheduled|deleted|removed|booked)\b`)
	p.thing = regexp.MustCompile(`(?i)저장|등록|saved|scheduled|` + keptThingsKo + `|` + keptThingsEn)
	p.promise = regexp.MustCompile(`(?i)(?:(?:시|분|뒤|후|전|일|아침|저녁|밤)에|그때|맞춰서?)[^.,]{0,30}(?:알려|깨워|알림을? 보내)\s*(?:드릴게|드리겠|줄게)|` +
		`\bI(?:['’]ll| will) (?:remind|wake|alert|notify|ping) you\b`)
	p.hedge = regexp.MustCompile(`(?i)\?|못\s?했|않았|없어|없습|(?:시|으|하|주|되)면[ ,]|아까|이미|셨|\b(?:if|once|not|never|already|earlier)\b|n['’]t\b`)
	return p
})

// claimsToHaveSaved reports whether an answer says that something was stored,
// changed or deleted.
func claimsToHaveSaved(answer string) bool {
	p := claimPatterns()
	for line := range strings.Lines(answer) {
		for sentence := range strings.SplitAfterSeq(strings.ReplaceAll(line, "! ", ". "), ". ") {
			if (p.deed.MatchString(sentence) && p.thing.MatchString(sentence) || p.promise.MatchString(sentence)) && !p.hedge.MatchString(sentence) {
				return true
			}
		}
	}
	return false
}

// saved reports whether any call of the turn stored, changed or deleted something.
func (t *turn) saved() bool {
	return slices.ContainsFunc(t.calls(), func(c *call) bool { return c.Saved })
}
