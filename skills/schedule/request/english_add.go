package request

import (
	"cmp"
	"strings"

	"jipsa/internal/phrase"
	"jipsa/internal/tool"
	"jipsa/sched/when"
)

const enNotice = `((send|give|get) me|(can|could|may) i (get|have)) (an?)?(reminder|notification|notice|alert|heads-? ?up)`

var (
	enRemind = phrase.Of(`(don't forget to|remember to|be sure to)?(remind|remnd|remid|reming|alert|notify|ping|nudge|nag|warn|buzz|prompt|poke|beep) (me|us)|(i (need|want|would like)|i'd like) to be (reminded|notified|alerted)|keep reminding me|` +
		`(don'?t|do not) (let me)? forget|(help me)?remember( me)? to|help me remember|` + enNotice + `|reminder:?`)
	enTell   = phrase.Of(`tell me|let me know`)
	enWake   = phrase.Of(`wake (me|us) (up)?|get me up|(i (need|want|have|got) to|i wanna|i gotta|i must) (get|wake|be) up`)
	enFile   = phrase.Of(`add|include|log|record|register|input|update (my|the) calendar with|put|put in|put down|enter|save|mark|note|note down|write down|pencil in|block (off|out)?|insert`)
	enPlan   = phrase.Of(`schedule|set up|arrange|plan|organi[sz]e|fix`)
	enMake   = phrase.Of(`set|create|make|book|new|start|program|activate|enable|place|generate|(can|could|may) i (get|have)|turn on|switch on|ring|sound|(i)?(need|want|would like|'d like)|i'd like|give me an?`)
	enWish   = phrase.Of(`(i (need|want|would like)|i'd like) to|please|can you|could you`)
	enOpener = phrase.Of(`an?|the|my|me|another|one|new|recurring|repeating|quick`)
	enLink   = phrase.Of(`to|about|of|that|for|for me to|(to|that will|which will) remind me( (to|of|about|that))?|to remember( to)?|on|regarding|re:?|called|named|titled|saying|as|:`)
	enAlso   = phrase.Of(`[,.]?(and|so)?(please)?((don't forget to)?(remind|alert|notify) me|let me know|` + enNotice + `|(set|add|with)(an?)?(reminder|alarm|alert)|(set|add|save|note|schedule|put|mark) (it|that|this)( down)?( (to|in|on) (my|the) ` + enCalendar + `)?)((about|of|for) (it|that))?`)

	enAlarmNoun    = phrase.Of(`(wake ?up)?alarm(clock|reminder)?|reminder alarm|wake ?up call`)
	enTimerNoun    = phrase.Of(`timer|countdown`)
	enReminderNoun = phrase.Of(`(notification)?(reminder|remainder)|alert|notification|to my reminders`)
	enEventNoun    = phrase.Of(`event|entry`)
	enTimerFiller  = phrase.Of(`set|start|create|make|give me|an?|the|my|for|to`)

	enChore       = phrase.Of(`check|summari[sz]e|look up|search|back up|run`)
	enReport      = phrase.Of(`and (tell me|let me know|report|send me)`)
	enBooking     = phrase.Of(`book|reserve|reschedule|reservation|move|cancel`)
	enAt          = phrase.Of(`at|on|in|by|every|each|from|around|tomorrow|today|tonight`)
	enTopic       = phrase.Of(`to|that|about`)
	enRepeating   = phrase.Of(`every|each|daily|weekly|monthly|until|again`)
	enHaving      = phrase.Of(`(i|we)(have|have got|'ve got|got|am having|'m having)(to)?|i've got`)
	enNegated     = phrase.Of(`don'?t|do not|never|no need|no more|stop|quit`)
	enReason      = phrase.Of(`(because|so|as|since)? ?i (need|have|must|can|don't|got|gotta)`)
	enCondition   = phrase.Of(`if|unless|when|and|then|but`)
	enGoing       = phrase.Of(`(i('ll| will) be|i'm|i am) (seeing|meeting|attending|visiting)|attend`)
	enWarning     = phrase.Of(`(notice|notification|warning|heads-? ?up|reminder) before`)
	enGiveMe      = phrase.Of(`(give|send) me`)
	enItStarts    = phrase.Of(`(its?)? (time|starts|begins|happens|will (happen|start))`)
	enDating      = phrase.Of(`add|mark|pencil in|block`)
	enOnto        = phrase.Of(`to|in|into|on`)
	enFirstPerson = phrase.Of(`i('ll| will) be|i'm|i am`)
	enImplicit    = phrase.Of(`help me remember`)
	enRemindShort = phrase.Of(`remind`)
	enMakeSure    = phrase.Of(`make sure (that )?i( (remember|don't forget) to)?`)
	enState       = phrase.Of(`have|am|'m|'ve|don't|do not|can|was|did`)
	enPurpose     = phrase.Of(`as|for`)
	enHeading     = phrase.Of(`(calendar|event|schedule):`)
	enClause      = phrase.Of(`i|we|he|she|they|it|is|was|are|were|had|went|so|no|not|too|very|really|cancell?ed|missed`)
)

func (r reader) enAdd() tool.Reading {
	text := r.Text
	untilDone := r.untilDone.Take(&text) || strings.HasPrefix(strings.ToLower(text), "keep reminding")
	if enNegated.Starts(text) && !enRemind.Starts(text) {
		return silent
	}
	if lead, event, found := enWarning.Cut(text); found && enGiveMe.TakeStart(&lead) { // "give me a day's notice before my exam"
		lead = strings.TrimSuffix(strings.TrimSuffix(lead, "'s"), "'")
		for _, said := range []string{lead, strings.TrimPrefix(lead, "a ")} {
			if _, err := when.ParseLeads(said, r.Now); err == nil {
				text = "remind me " + said + " before " + event
			}
		}
	}
	if rest := text; enItStarts.TakeEnd(&rest) && strings.HasSuffix(rest, " before") {
		text = rest
	}
	if reading := r.enTimer(text); reading.Sure() {
		return reading
	}
	kind := Event
	if enRemind.In(text) || r.reminders.In(text) {
		kind = Reminder
	}
	s, ok := r.startIn(text, kind)
	if reading := r.enEntry(s); ok && len(reading.Requests) > 0 {
		return untilDoneIf(untilDone, reading)
	}
	return untilDoneIf(untilDone, r.enTimeFirst(text))
}

// enTimeFirst reads a reminder whose whole time comes before its title, which may
// then hold other times: "remind me tomorrow at 9 to cancel the 3pm meeting".
func (r reader) enTimeFirst(text string) tool.Reading {
	if !enRemind.TakeStart(&text) {
		return silent
	}
	said, about, _ := enTopic.Cut(text)
	t, err := when.Parse(said, r.Now, about)
	if err != nil || t.Grain != when.Exact || t.NoDay || enRepeating.In(about) {
		return silent
	}
	if title, ok := r.title(about, maxTitleWords); ok && title != "" {
		return adding(Add{Title: title, When: said, Kind: Reminder})
	}
	return silent
}

func (r reader) enEntry(s start) tool.Reading {
	rest := s.rest
	if !enWake.Starts(rest) && !enRemind.Starts(rest) {
		enWish.TakeStart(&rest)
	}
	if body := rest; enRemindShort.TakeStart(&body) && (body == "" || enLink.Starts(body)) {
		rest = "remind me " + body
	} else if body = rest; enMakeSure.TakeStart(&body) && s.when != "" && !enState.Starts(body) {
		rest = "remind me to " + body
	}
	switch body := rest; {
	case enWake.TakeStart(&body):
		if _, ok := r.title(body, maxTargetWords); body == "" || s.when != "" && (ok && enLink.Starts(body) || enReason.Starts(body) && !enCondition.In(body)) {
			return adding(s.add("wake up", Reminder))
		}
	case enChore.Starts(body) && s.firm() && (enReport.In(body) || !s.Rule.IsZero()) && !r.container.In(body) && !r.errand.In(body):
		return adding(s.add(body, Task))
	case enRemind.TakeStart(&body):
		return r.enReminder(s, body)
	case enTell.TakeStart(&body):
		if s.alert != "" || s.firm() && strings.HasPrefix(body, "to ") {
			return r.enReminder(s, body)
		}
	case enHeading.TakeStart(&body), enPlan.TakeStart(&body):
		return r.enNamed(s, body, s.when != "")
	case enFile.TakeStart(&body):
		return r.enNamed(s, body, s.firm() && !s.Delay || s.when != "" && !s.Delay && enDating.Starts(rest) && !enOnto.In(body))
	case enGoing.Starts(body) && s.when != "" && !r.Question && (s.firm() || r.appointment.In(body)):
		enFirstPerson.TakeStart(&body)
		return r.enNamed(s, body, true)
	case enMake.TakeStart(&body):
		return r.enNamed(s, body, s.firm() && !s.Rule.IsZero() && strings.HasPrefix(rest, "set "))
	case enAlso.TakeEnd(&body) && s.when != "":
		enHaving.TakeStart(&body)
		if title, ok := r.title(body, maxTitleWords); ok && title != "" && !enClause.In(title) {
			return adding(s.add(title, Event))
		}
	case s.firm() && !r.Question && (enAlarmNoun.Starts(body) || enAlarmNoun.Is(enBare(body))):
		return r.enNamed(s, body, false)
	}
	return silent
}

// enReminder reads what follows "remind me".
func (r reader) enReminder(s start, body string) tool.Reading {
	isDeed := strings.HasPrefix(body, "to ")
	linked := enLink.TakeStart(&body) || enImplicit.Starts(r.Text)
	title, ok := r.title(body, maxTitleWords)
	switch {
	case s.alert != "" && s.when == "" && (title == "" || r.pronoun.Is(title)):
		if r.followsEntry() {
			return changing(Change{Alert: s.alert})
		}
	case !ok, r.container.Is(body), isDeed && s.describesDeed(title), !linked && title != "" && s.when == "" && s.alert == "":
	case s.alert != "":
		return adding(s.add(cmp.Or(title, "Event"), Event))
	default:
		return adding(s.add(cmp.Or(title, "Reminder"), Reminder))
	}
	return silent
}

// describesDeed reports whether the time may belong to what is to be done, as in
// "to cancel the 3pm meeting" and "to book a table for 7pm".
func (s start) describesDeed(title string) bool {
	to := strings.Index(s.text, " to ")
	for _, span := range s.spans {
		said, after := s.text[span.Start:span.End], s.text[span.End:]
		inside := strings.HasPrefix(after, "'") || strings.HasPrefix(after, " ") && !enAt.Starts(said) && !enAt.Starts(after[1:]) && !enLink.Starts(after[1:])
		if span.Role == when.Moment && span.Start > to && (inside || enBooking.In(title) && (strings.HasPrefix(said, "for ") || len(s.spans) > 1)) {
			return true
		}
	}
	return false
}

// enNamed reads the object of a verb that makes something. implied says that
// the verb and the time are enough to show that it is an event.
func (r reader) enNamed(s start, body string, implied bool) tool.Reading {
	enAlso.TakeEnd(&body)
	inCalendar := r.container.Take(&body)
	for enOpener.TakeStart(&body) {
		continue
	}
	body = enBare(body)
	kind, fallback := Event, ""
	for _, noun := range []struct {
		*phrase.Set
		title string
		kind  Kind
	}{{enAlarmNoun, "Alarm", Reminder}, {enReminderNoun, "Reminder", Reminder}, {enEventNoun, "Event", Event}} {
		if noun.TakeStart(&body) || noun.TakeEnd(&body) {
			if fallback == "" {
				kind, fallback = noun.kind, noun.title
			}
			enMade.TakeStart(&body)
		}
	}
	if fallback != "" || inCalendar || implied && enPurpose.Starts(body) {
		if rest := body; enLink.TakeStart(&body) && strings.HasPrefix(rest, "to for ") { // "set the alarm to 7 for work"
			enLink.TakeStart(&body)
		}
	}
	title, ok := r.title(body, maxTitleWords)
	planned := r.appointment.In(title) && (s.when != "" || enMeeting.Starts(title) || enMeeting.Ends(title)) || anniversary.In(title) && (s.when != "" || anniversary.Ends(title))
	switch {
	case !ok:
		return silent
	case fallback != "" || inCalendar:
	case title == "" || r.errand.In(title) || enClause.In(title) || strings.HasPrefix(title, "to ") || enFood.In(title) && !s.firm():
		return silent
	case !planned && !implied:
		return silent
	}
	if s.alert != "" {
		kind = Event
	}
	return adding(s.add(cmp.Or(title, fallback, "Event"), kind))
}

var (
	enMade    = phrase.Of(`(to be)?(set|created|added|made)(to)?`)
	enMeeting = phrase.Of(`(meeting|appointment)`)
	enFood    = phrase.Of(`for (lunch|dinner|breakfast)|(lunch|dinner|breakfast)$`)
)

// enTimer reads "set a 10 min timer for pasta", and an alarm given as a length.
func (r reader) enTimer(text string) tool.Reading {
	noun := "timer"
	before, after, found := enTimerNoun.Cut(text)
	if !found {
		noun = "alarm"
		before, after, found = enAlarmNoun.Cut(text)
	}
	if !found || r.Question && !enMake.Starts(text) {
		return silent
	}
	delay, rest, found := r.delayIn(enTimerFiller.Trim(phrase.Join(enTimerFiller.Trim(strings.ReplaceAll(before, "-", " ")), enTimerFiller.Trim(after))))
	title, ok := r.title(enTimerFiller.Trim(rest), 2)
	t, _ := timingOf(text)
	if left, _ := timingOf(rest); !found || !ok || left.when != "" || t.alert != "" || enAt.In(title) || enDelete.Starts(text) || enMove.Starts(text) || enAsk.Starts(text) {
		return silent
	}
	if title == "" {
		noun = strings.ToUpper(noun[:1]) + noun[1:]
	}
	return adding(Add{Title: phrase.Join(title, noun), When: delay, Kind: Reminder})
}

// enNote reads a time and a title with no request, as one writes in a diary:
// "dentist tomorrow at 3".
func (r reader) enNote() tool.Reading {
	s, ok := r.startIn(r.Text, Event)
	rest := s.rest
	enHaving.TakeStart(&rest)
	title, titled := r.title(rest, maxTitleWords/2)
	if !ok || !titled || r.Question || s.when == "" || title == "" || enNegated.Starts(title) || enClause.In(title) || r.errand.In(title) || r.reminders.In(title) ||
		enDelete.Starts(title) || enMove.Starts(title) || enAsk.Starts(title) || enMake.Starts(title) {
		return silent
	}
	if r.After == Question && IsUntitled(r.Asked.Title) {
		return adding(s.add(title, r.Asked.Kind))
	}
	planned := r.appointment.Starts(title) || r.appointment.Ends(title) && strings.Count(title, " ") < 3
	birthday := anniversary.Ends(title) && strings.Count(title, " ") < 3
	if !planned && !birthday && !s.firm() {
		return silent
	}
	return addingIf(birthday || planned && (s.firm() || enMeeting.Starts(title)), s.add(title, Event))
}
