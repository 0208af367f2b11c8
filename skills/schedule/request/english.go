package request

import (
	"strings"

	"jipsa/internal/phrase"
)

const (
	enReminders = `(alarm clock|reminder alarm|alarm reminder|wake ?up (alarm|call)|alarm|reminder|remainder|timer|alert|notification)`
	enCalendar  = `(calendar|calender|agenda|diary|planner)`
)

var english = language{
	container: phrase.Of(`((on|in|to|into|onto|from|off|off of)(my|the|our)?(whole|entire)?|(my|the|our)(whole|entire)?)?` + enCalendar + `|` +
		`(on|in|to|into|onto|from|off)(my|the|our) schedule|(my|our) schedule`),
	reminders:  phrase.Of(enReminders + `s?(times?)?|waking up|getting up`),
	events:     phrase.Of(`appointments?|appts?`),
	entries:    phrase.Of(`schedule|scheduled|planned`),
	happenings: phrase.Of(`events?|plans?|entry|entries|tasks?|programs?`),
	appointment: phrase.Of(`(meeting|appointment|appt|interview|conference call|stand-?up|check-?up|dentist|doctor|therapist|therapy|physio|vet|haircut|lesson|class|classe|practice|` +
		`rehearsal|exam|lunch|luncheon|dinner|brunch|breakfast|party|wedding|reunion|workshop|seminar|yoga|gym|pilates|call with|coffee with|meet)('?s)?`),
	errand: phrase.Of(`(taxi|cab|uber|ride|train|bus|flight|ticket|table|restaurant|hotel|order|delivery|pizza|song|track|music|playlist|podcast|radio|tv|movie|` +
		`light|volume|contact|facebook|twitter|tweet|email|list|file|folder|recipe|weather|news|joke)s?|near|nearby|local|downtown|area|around me|in town|happening|going on`),
	notTitle: phrase.Of(`what|what's|when|when's|where|who|why|how|which|whether|if|unless|because|but|you|i'm|should|could|would|remind me|tell me|show me|(deleted|removed|cancell?ed|cleared|erased)$|` +
		`(and|then|also) (then|also|tell|show|set|add|remind|wake|play|delete|remove|cancel|give|let|send me)|(before|after|until|is|was|not)$|^(me|him|her|them)`),
	pronoun: phrase.Of(`(do)?(it|that|this|them|those|these)(again)?|again`),
	own:     phrase.Of(`my|our|i|i've`),
	filler: phrase.Of(`my|our|the|a|an|any|some|me|i|i've|'s|is|are|was|were|be|been|do|did|does|will|have|has|had|got|there|that is|that are|that i|set|of|for|on|in|at|to|from|about|` +
		`upcoming|coming up|coming|pending|current|currently|active|new|existing|recurring|left|going off|go off|start|starts|begin|due|just|am|with|yet|already|recently|added|made|created|booked|saved|available|preset|status|weekly|daily|you|for me|in the house|happening|occur|occurs|occurred|taking place|` +
		`(details?|description|info|information|time|date|location|address|list|status)(of|for|on|about)|details|time$|date$`),
	all:       phrase.Of(`all|every|everything|anything|all content`),
	next:      phrase.Of(`next|first`),
	that:      phrase.Of(`(it|that|this)(one)?|the last one`),
	once:      phrase.Of(`(just|only)(this|that)(once|time|one)|(this|that)(time|one) only|just once`),
	whole:     phrase.Of(`(the)?(whole|entire) series|the series|for good|from now on|all of them`),
	untilDone: phrase.Of(`,?(and keep (reminding|nagging) me)?(until|till) (i (do|did|take|finish|confirm)(it|that|them)?|i've done it|(it's|it is|i'm|i am)? done)`),

	asDelay: func(length string) string { return "in " + length },
	asHour:  func(number string) string { return "at " + number },
	bare:    enBare,
}

var (
	enLooseStart = phrase.Of(`my|the|an?|'s|:|-|(that)?(i have|i've got|there is|there's)|(that)?i (need|want|have) to|and`)
	enLooseEnd   = phrase.Of(`for|at|and|of|is|starts|please|for me|set|:|-`)
)

func enBare(title string) string {
	title = strings.TrimPrefix(title, "'s ")
	for more := true; more; {
		more = enLooseStart.TakeStart(&title) || enLooseEnd.TakeEnd(&title)
	}
	return title
}
