package request

import (
	"strings"

	"jipsa/internal/phrase"
	"jipsa/internal/tool"
)

var (
	enAsk = phrase.Of(`(show|tell|give|read|read out|inform|remind)(me)?(about|of)?|(list|list out|display|check|open|view|see|find|confirm|pull up|bring up|look at|go (over|through)|summari[sz]e|review|get|fetch|recite|run through)(me)?|` +
		`(check|see|tell me|let me know|find out) (if|whether)( i have| there is| there are)?|(an?)? (rundown|summary|overview) of|` +
		`let me (know|see)(about)?|(i (need|want|would like)|i'd like) to (know|see|check)(about|if)?|(what|which)('s|s)?|how many|how's|how is|how does|` +
		`(do|did|have)(i|we)(have|got|set|make|schedule)?|did you (set|add|place|schedule)|(is|are)(there)?|any|am i|` +
		`remember to (set|add)|can you`)
	enAskWhen = phrase.Of(`(when|where|who|(at)?what (time|times|day|date)(and time)?)('s|s)?|how long (until|till|is left on)|how much time is left on`)
	enOpen    = phrase.Of(`(what next|what('s|s|is)(on|next|set|planned|up next)|what (do|have) (i|we) (have|got)(on|to do|going on|planned|lined up|coming up)?|what am i doing|what('s|s|is) coming up|where (do i (need|have) to|should i) be|` +
		`what did i (ask|tell) you to remind me( (about|of|to do))?|how (busy|free) am i|` +
		`(do|have) (i|we) (have|got) (anything|something|plans|any plans)(on|to do|going on)?|am i (busy|free|available|booked)|anything (on|planned)|what('s|s|is)(the)? (plan|program)( for)?|(what|which) days? (do|have) (i|we) (have|got) plans|` +
		`(is there)? anything i (should be reminded (of|about)|have to do|need to do))`)
	enLookLike = phrase.Of(`look(s|ing)?(like)?|like`)
	enMyDay    = phrase.Of(`my day`)
	enMyWeek   = phrase.Of(`my week`)
	enAhead    = phrase.Of(`upcoming|coming up|next event|added`)
	enMeetings = phrase.Of(`meetings?|interviews?|lessons?|classes|class|practice|dentist|doctor|haircut`)
	enAndTell  = phrase.Of(`and (tell me|let me know|see) (what|when|if|which)`)
	enAndWhat  = phrase.Of(`(what|how) about`)
)

func (r reader) enQuery() tool.Reading {
	text := r.Text
	if r.After == Agenda {
		enAndWhat.TakeStart(&text)
	}
	if before, _, found := enAndTell.Cut(text); found && enAsk.Starts(text) {
		text = before // "check my calendar and tell me what is left"
	}
	if t, ok := timingOf(text); ok && len(t.spans) == 1 && t.spans[0].Start == 0 && (enAsk.Starts(t.rest) || enOpen.Starts(t.rest)) {
		text = t.rest + " " + t.when // "in March what meetings do I have"
	}
	for own, said := range map[*phrase.Set]string{enMyDay: "today", enMyWeek: "this week"} { // "how does my day look"
		if before, after, found := own.Cut(text); found {
			if t, _ := timingOf(after); t.when != "" {
				said = ""
			}
			text = phrase.Join(before, "my schedule", said, after)
		}
	}
	open := enOpen.TakeStart(&text)
	asked, askedWhen := false, false
	for more := !open; more; {
		when := enAskWhen.TakeStart(&text)
		askedWhen = askedWhen || when
		more = when || enAsk.TakeStart(&text)
		asked = asked || more
	}
	enLookLike.Take(&text)
	p, ok := r.pick(text)
	p.mine = p.mine || r.own.In(r.Text)
	p.Title = strings.Replace(p.Title, "meetings", "meeting", 1)
	p.Next = p.Next || open && strings.HasSuffix(strings.ToLower(r.Text), "next")
	titled := p.Title != ""
	switch {
	case !ok || p.Number > 0 || enClause.In(p.Title) || enMake.Starts(p.Title):
		return silent
	case p.named && !titled && (asked || open || p.mine && r.own.Starts(text) && !enClause.Starts(text) || p.On != "" && p.Kind == "" || strings.HasSuffix(text, "s") && p.On == ""):
	case p.named && titled && (askedWhen || (asked || open) && (p.mine || enMeetings.In(p.Title) || r.container.In(text))):
	case p.maybe && !titled && (p.mine && asked || enAhead.In(text) && (p.On == "" || asked) || r.own.Starts(text)):
	case open && !titled && (p.On != "" || p.Next || r.own.In(r.Text) || enAhead.In(r.Text)):
	case enMeetings.In(p.Title) && (askedWhen || asked && (enMeetings.Is(p.Title) || p.mine)):
	case askedWhen && titled && ((p.mine || p.On != "") && r.appointment.In(p.Title) || p.mine && anniversary.Ends(p.Title) || r.has(p.Title)):
	case !titled && p.On != "" && r.After == Agenda && r.Question && !asked:
	default:
		return silent
	}
	return tool.Read(IntentQuery, ListTool, p.list())
}
