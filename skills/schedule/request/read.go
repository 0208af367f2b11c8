package request

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/width"

	"jipsa/internal/tool"
	"jipsa/sched/when"
)

// maxQuickBytes is the longest message that the quick lane reads. A longer one
// says more than "remind me".
const maxQuickBytes = 400

// language is what the quick lane needs in order to read one language.
type language interface {
	// trim takes off greetings and courtesies.
	trim(text string) string
	asksForList(text string) bool
	// asksPolitely tells "can you…?" from a real question.
	asksPolitely(text string) bool
	// timer reads a request whose time is a bare length: "5분 타이머".
	timer(text string, now time.Time) (Add, bool)
	// title reads what is left of a request once its time is taken out.
	title(s sentence) (string, bool)
}

// sentence is a message with its time phrase taken out.
type sentence struct {
	before, phrase, after string
	grain                 when.Grain
}

// Read returns what text asks of the schedule, or the zero Reading.
func Read(c tool.Call, text string) tool.Reading {
	if len(text) > maxQuickBytes || strings.ContainsAny(strings.TrimSpace(text), "\n\r") {
		return tool.Reading{}
	}
	text = strings.ReplaceAll(tidy(width.Fold.String(text)), "’", "'")
	if quoted().MatchString(text) {
		return tool.Reading{}
	}
	bare := strings.TrimRight(text, " .!?~^ㅎㅋ🙏")
	asked := strings.Contains(text[len(bare):], "?")
	for _, lang := range []language{korean{}, english{}} {
		text := lang.trim(bare)
		if lang.asksForList(text) {
			return tool.Reading{Intent: "schedule_query", Requests: []tool.Request{{Tool: ListTool, Args: List{}}}}
		}
		if asked && !lang.asksPolitely(bare) {
			continue
		}
		if args, ok := readAdd(lang, text, c.Now); ok {
			return tool.Reading{Intent: "schedule_set", Requests: []tool.Request{{Tool: AddTool, Args: args}}}
		}
	}
	return tool.Reading{}
}

func readAdd(lang language, text string, now time.Time) (Add, bool) {
	args, ok := lang.timer(text, now)
	if !ok {
		m, err := when.Find(text, now)
		if err != nil {
			return Add{}, false
		}
		args.When = text[m.Start:m.End]
		if args.Title, ok = lang.title(sentence{text[:m.Start], args.When, text[m.End:], m.Grain}); !ok {
			return Add{}, false
		}
	}
	d, err := when.Parse(args.When, now, args.Title)
	return args, err == nil && d.At.Sub(now) > time.Second // "In a sec" is a figure of speech.
}

// quoted finds quotation marks, but not the apostrophe of "mom's".
var quoted = pattern(`["“”‘「『«` + "`" + `]|(^|\s)'`)

// pattern compiles an expression on first use, ignoring case.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)` + expression) })
}

// cut removes the first match of re from text, and reports whether there was one.
func cut(re func() *regexp.Regexp, text string) (string, bool) {
	at := re().FindStringIndex(text)
	if at == nil {
		return text, false
	}
	return tidy(text[:at[0]] + " " + text[at[1]:]), true
}

// without removes the first match of re from text, if there is one.
func without(re func() *regexp.Regexp, text string) string {
	text, _ = cut(re, text)
	return text
}

func tidy(text string) string { return strings.Join(strings.Fields(text), " ") }

// Answer reads a bare answer to a reminder that has just rung, such as "했어".
func Answer(_ tool.Call, text string) tool.Reading {
	switch strings.ToLower(strings.Trim(text, " .!")) {
	case "했어", "했어요", "먹었어", "done":
		return tool.Reading{Intent: "schedule_done", RefersBack: true, Requests: []tool.Request{{Tool: DoneTool, Args: Done{}}}}
	}
	return tool.Reading{}
}

// Complete reads the answer to "when?", which was asked about pending.
func Complete(c tool.Call, text string, pending Add) (Add, bool) {
	_, err := when.Parse(text, c.Now, pending.Title)
	pending.When = text
	return pending, err == nil
}

// Untitled reports whether title only stands in for one that was not said.
func Untitled(title string) bool {
	return title == "알림" || title == "알람" || title == "reminder" || title == "alarm"
}
