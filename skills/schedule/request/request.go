// Package request reads what a Korean or English message asks of the schedule,
// without the model. It is sure or silent: a reading accounts for the whole
// message. What it returns are the arguments of the schedule's tools, so a
// request takes the same path whether code or a model wrote it. Times stay as
// they were said, for package when to resolve.
//
// Each language has a reader for each kind of request, which takes the verb and
// its frame off the message. What is left goes through the steps that the
// languages share: timing.go takes out the time, and target.go the words that
// pick entries. The rest is the title, if it can be one.
package request

import (
	"strings"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/phrase"
	"jipsa/internal/tool"
)

// The intents, as `jipsa parse` names them.
const (
	IntentSet      = "schedule_set"
	IntentQuery    = "schedule_query"
	IntentRemove   = "schedule_remove"
	IntentChange   = "schedule_change"
	IntentDone     = "schedule_done"
	IntentSettings = "schedule_settings"
)

// Subject is what the schedule said just before a message.
type Subject int

// The subjects.
const (
	Nothing     Subject = iota
	Receipt             // It showed one entry.
	OpenReceipt         // It showed one entry, and asked for its time of day.
	Agenda              // It showed a numbered list.
	Ringing             // It rang.
	Question            // It asked when something is.
)

// Context is what a message is read against. Only Now is needed.
type Context struct {
	Now   time.Time
	After Subject
	Asked Add    // After a Question, the request that lacks its time.
	Rang  string // The title of what rang lately and is not done.
	// Has reports whether the person has an entry with these words in its title.
	Has func(title string) bool
}

// maxBytes is the longest request that is read. One with the longest title is well under it.
const maxBytes = 600

// reader reads one message.
type reader struct {
	Context
	phrase.Message
	*language
}

// Read returns what text asks of the schedule, or the zero Reading.
func Read(text string, c Context) tool.Reading {
	r := reader{c, phrase.Prepare(text), &english}
	if r.Korean {
		r.language = &korean
	}
	if reading := r.subscription(); reading.Sure() || r.Text == "" || len(r.Text) > maxBytes || strings.Contains(r.Text, "\n") {
		return reading
	}
	readers := []func() tool.Reading{r.enAnswer, r.enSettings, r.enRemove, r.enChange, r.enAdd, r.enQuery, r.enNote}
	if r.Korean {
		readers = []func() tool.Reading{r.koAnswer, r.koSettings, r.koRemove, r.koChange, r.koAdd, r.koQuery, r.koNote}
	}
	var guess tool.Reading
	for _, read := range readers {
		switch reading := read(); {
		case reading.Sure():
			return reading
		case guess.Guess.IsZero():
			guess = reading
		}
	}
	return guess
}

var silent tool.Reading

func adding(a Add) tool.Reading        { return tool.Read(IntentSet, AddTool, a) }
func changing(c Change) tool.Reading   { return tool.Read(IntentChange, ChangeTool, c) }
func finishing(d Done) tool.Reading    { return tool.Read(IntentDone, DoneTool, d) }
func settings(s Settings) tool.Reading { return tool.Read(IntentSettings, SettingsTool, s) }

// addingIf is a sure reading, or else one that is only offered as a button.
func addingIf(sure bool, a Add) tool.Reading {
	reading := adding(a)
	if !sure {
		reading.Guess = i18n.T("일정에 넣기: %s", "Add to schedule: %s").F(a.Title)
	}
	return reading
}

// followsEntry reports whether "that" has something to stand for.
func (r reader) followsEntry() bool { return r.After != Nothing && r.After != Question }

var (
	untitled    = phrase.Of(`알림|일정|reminder|event`)
	anniversary = phrase.Of(`생일|생신|기념일|기일|제사|birthday|bday|anniversary`)
	barePeriod  = phrase.Of(`(매[일주달월년]|격주|해마다|달마다)(으?로)?|daily|weekly|monthly|yearly|every (other )?(day|week|month|year)`)
	subscribing = phrase.Of(`(이|저)?(캘린더|달력)?(을|를)?구독` + phrase.Do + `|subscribe(to)?(this|the)?(calendar)?`)
	exporting   = phrase.Of(`(내)?(일정|캘린더|달력)(을|를)?(파일로)?(내보내(기|` + phrase.Please + `)|백업` + phrase.Do + `)|export(my|the)?(calendar|schedule)`)
)

// IsBarePeriod reports whether a repeat says only how often, and so leaves an
// entry its day: "매주", "every month".
func IsBarePeriod(said string) bool { return barePeriod.Is(said) }

// IsUntitled reports whether a title only stands in for one that wasn't said.
func IsUntitled(title string) bool { return untitled.Is(title) }

// IsAnniversary reports whether a title names a day that comes every year, as
// "엄마 생신" does and "생일 파티" does not.
func IsAnniversary(title string) bool { return anniversary.Ends(title) }

// subscription reads a calendar's address, which may hold a secret, and the
// request for a calendar file.
func (r reader) subscription() tool.Reading {
	if exporting.Is(r.Text) {
		return tool.Read(ExportTool, ExportTool, Export{})
	}
	for word := range strings.FieldsSeq(r.Text) {
		scheme, _, _ := strings.Cut(word, "://")
		if scheme == word {
			continue
		}
		rest := strings.Trim(phrase.Join(strings.Replace(r.Text, word, "", 1)), ":")
		isCalendar := scheme == "webcal" || strings.Contains(word, ".ics")
		if subscribing.Is(rest) && (isCalendar || korean.container.In(rest) || english.container.In(rest)) || rest == "" && scheme == "webcal" {
			reading := tool.Read(SubscribeTool, SubscribeTool, Subscribe{word})
			reading.Private = true
			return reading
		}
		break
	}
	return silent
}
