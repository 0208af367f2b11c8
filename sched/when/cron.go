package when

import (
	"regexp"
	"strings"
	"sync"
)

var cronExpression = sync.OnceValue(func() *regexp.Regexp {
	const field = `(?:[*?\d][\d*/,\-]*|(?i:(?:(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b[,\-]?)+))`
	return regexp.MustCompile("(?i:(?:on |with |at )?(?:cron|크론)\\s*(?:식|표현식|expression|schedule)?\\s*:?\\s*)?[\"'`“]?" +
		`((?:[*\d][\d*/,\-]* +){2}(?:` + field + ` +){2,3}` + field + `|@(?:yearly|annually|monthly|weekly|daily|hourly)\b)` +
		"[\"'`”]?(?: ?(?:으로|로|에|마다)(?: |$))?")
})

// withoutCron blanks out a cron expression, which is no phrase of either
// language, and returns it as a piece.
func withoutCron(text string) (string, piece) {
	if !strings.ContainsAny(text, "*@") {
		return text, piece{}
	}
	at := cronExpression().FindStringSubmatchIndex(text)
	if at == nil || !strings.ContainsAny(text[at[2]:at[3]], "*@") {
		return text, piece{}
	}
	found := piece{Span: Span{Start: at[0], End: at[1]}, plan: plan{every: every{said: true, cron: text[at[2]:at[3]]}, sure: true}}
	return text[:at[0]] + strings.Repeat(" ", at[1]-at[0]) + text[at[1]:], found
}
