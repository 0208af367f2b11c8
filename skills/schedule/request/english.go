package request

import (
	"errors"
	"regexp"
	"strings"
	"time"

	"jipsa/sched/when"
)

type english struct{}

const (
	enSet    = `(?:(?:set|create|add|make|schedule|start|put|send|give)(?: up| on)?(?: me)? |i need |i want )`
	enOne    = `(?:(?:an?|my|the) )?(?:new )?`
	enTopic  = `(?: (?P<link>to|about|of|that|for) (?P<title>.+))?`
	enListed = `(?:all )?(?:of )?(?:my |the )?(?:(?:current|pending|upcoming|active) )?(?:reminders|alarms|timers)`
)

var (
	enOpening = pattern(`^(?:(?:hey|hi|hello|ok|okay|jipsa|please|pls|plz),? )*(?:(?:can|could|would|will) (?:you|u) )?(?:please )?`)
	enClosing = pattern(`(?:,? (?:please|pls|plz|thanks|thank you|thx))+$`)
	enPolite  = pattern(`\b(?:can|could|would|will) (?:you|u) `)
	enList    = pattern(`^(?:(?:(?:show|list|check|see|view|display|give|tell|read)(?: me| out)? |what are )?` + enListed +
		`|(?:what|which) (?:reminders|alarms) (?:do i have|have i|are)(?: set| got| there| pending)?` +
		`|do i have any (?:reminders|alarms)(?: set)?)$`)

	enTimerFor = pattern(`^` + enSet + `?` + enOne + `(timer|alarm) (?:for )?(.+)$`)
	enTimerUse = pattern(`^(.*timer.*) for (?:the |my )?([a-z]+(?: [a-z]+)?)$`)
	enTimerOf  = pattern(`^` + enSet + `?` + enOne + `(.+) timer$`)

	// enRequests are the wordings of a request, each with the title that it has
	// when it names none.
	enRequests = []struct {
		wording  func() *regexp.Regexp
		untitled string
	}{
		{pattern(`^(?:remind|alert|notify|ping) me` + enTopic + `$`), "reminder"},
		{pattern(`^don'?t let me forget` + enTopic + `$`), ""},
		{pattern(`^` + enSet + `?` + enOne + `(?:reminder|alert|notification)(?: for me)?(?: for| to)?` + enTopic + `$`), "reminder"},
		{pattern(`^` + enSet + `?` + enOne + `alarm(?: for me)?(?: for| to)?(?: to remind me)?` + enTopic + `$`), "alarm"},
		{pattern(`^wake me(?: up)?$`), "wake up"},
		{pattern(`^(?:schedule|set up|set|add) (?:an? )?(?P<title>(?:\w+ )?(?:meeting|appointment)(?: with .+)?)$`), ""},
	}

	// enDoubt finds what makes a title more than a thing to do: a question, a
	// condition, a negation, a second request, a reference back, or more about the time.
	enDoubt = pattern(`\b(?:what|what's|whats|when|where|who|how|why|which|whether|if|unless|once|while|until|before|after|` +
		`earlier|early|advance|ahead|prior|later|again|instead|actually|never|nevermind|not|no|dont|me|remind|reminders?|alarms?|` +
		`it|this|that|them|these|those|same|something|next|days?|weeks?|months?|years?|payday|tom[mor]\w+|toni[gt]\w*|` +
		`(?:mon|tue|wed|wen|thu|fri|sat|sun)\w*day)\b|n't\b|[.!?;] |,.*,|^(?:do so|and)\b|\b(?:and|to|for|of|at|by|the|my|a|is|are)$|` +
		`\bat (?:breakfast|lunch|dinner|bedtime)\b`)
	// enAgenda finds a topic that one asks about and is not reminded of.
	enAgenda  = pattern(`\b(?:schedule|calendar|agenda|plans|events|meetings|appointments|tasks|weather|time|date|all|any|everything)\b`)
	enArticle = pattern(`^(?:the|an?|my) `)
)

func (english) trim(text string) string { return without(enClosing, without(enOpening, text)) }

func (english) asksForList(text string) bool { return enList().MatchString(text) }

func (english) asksPolitely(text string) bool { return enPolite().MatchString(text) }

func (english) timer(text string, now time.Time) (Add, bool) {
	var args Add
	var purpose string
	if m := enTimerUse().FindStringSubmatch(text); m != nil && !enDoubt().MatchString(m[2]) {
		if _, err := when.Parse(m[2], now, ""); errors.Is(err, when.ErrNoTime) {
			text, purpose = m[1], m[2]
		}
	}
	if m := enTimerFor().FindStringSubmatch(text); m != nil {
		args = Add{Title: strings.ToLower(m[1]), When: m[2]}
		if args.Title == "timer" { // A timer "for 10" is in minutes, and an alarm at ten.
			args.When = "in " + args.When
		}
	} else if m := enTimerOf().FindStringSubmatch(text); m != nil {
		args = Add{Title: "timer", When: "in " + strings.ReplaceAll(m[1], "-", " ")}
	}
	args.Title = tidy(purpose + " " + args.Title)
	t, err := when.Parse(args.When, now, "")
	return args, err == nil && t.Grain == when.Exact
}

func (e english) title(s sentence) (string, bool) {
	before := e.trim(strings.Trim(s.before, " ,"))
	rest := tidy(before + " " + strings.Trim(s.after, " ,"))
	if before == "" {
		rest = e.trim(rest) // "Tomorrow at 9, please remind me…"
	}
	for _, request := range enRequests {
		re := request.wording()
		m := re.FindStringSubmatchIndex(rest)
		if m == nil {
			continue
		}
		group := func(name string) string { return string(re.ExpandString(nil, "$"+name, rest, m)) }
		title, link := group("title"), strings.ToLower(group("link"))
		if title == "" {
			return request.untitled, request.untitled != "" && s.grain != when.Day
		}
		// The time is not the reminder's own in "cancel the 3 pm meeting" or "book a table for 7 pm".
		if len(before) > len(rest)-len(title) {
			opening, _, _ := strings.Cut(strings.ToLower(s.phrase), " ")
			if len(before) < len(rest) || opening == "for" && link != "" && link != "for" {
				return "", false
			}
		}
		if enDoubt().MatchString(title) || link != "to" && enAgenda().MatchString(title) {
			return "", false
		}
		return without(enArticle, title), true
	}
	return "", false
}
