package request

import (
	"strings"

	"jipsa/internal/phrase"
	"jipsa/internal/tool"
	"jipsa/sched/when"
)

var (
	enDelete    = phrase.Of(`delete|remove|cancel|erase|drop|scrap|skip|get rid of|take away|call off|forget(about)?`)
	enTake      = phrase.Of(`take|cross|strike`)
	enOffIt     = phrase.Of(`(off( of)?|from) (my|the) ` + enCalendar)
	enClear     = phrase.Of(`clear(out)?|empty|wipe|clean (up|out)`)
	enSwitchOff = phrase.Of(`stop|turn off|switch off|disable|dismiss`)
	enPlural    = phrase.Of(`(` + enReminders + `|event|appointment|meeting)s`)
	enMove      = phrase.Of(`repeat|move|reschedule|change|shift|switch|update|push|postpone|delay|bring`)
	enRename    = phrase.Of(`rename|change the (name|title) of`)
	enTo        = phrase.Of(`to|as`)
	enWay       = phrase.Of(`(back|forward|up)?(to|until|till|for|by)|back|forward|up`)
	enForward   = phrase.Of(`forward|up`)
	enTimeOf    = phrase.Of(`the (time|date) of`)
	enZone      = phrase.Of(`(set|change|switch)(my|the)? time ?zone to|my time ?zone is`)
	enDefault   = phrase.Of(`(set|change)(my|the) default (event)?(alert|reminder) to`)
)

func (r reader) enRemove() tool.Reading {
	text := r.Text
	enWish.TakeStart(&text)
	clears, off := enClear.TakeStart(&text), enSwitchOff.TakeStart(&text)
	skips := strings.HasPrefix(strings.ToLower(text), "skip")
	if !clears && !off && !enDelete.TakeStart(&text) && !(enOffIt.In(text) && enTake.TakeStart(&text)) {
		return silent
	}
	p, ok := r.pick(text)
	if !ok || off && !r.reminders.In(text) || clears && !p.named && !p.maybe || !r.changeable(p) {
		return silent
	}
	if skips {
		p.Series = OneOccurrence
	}
	p.Title = strings.Replace(p.Title, "meetings", "meeting", 1)
	return tool.Read(IntentRemove, RemoveTool, Remove{p.Target, (p.every || clears || enPlural.In(text)) && !p.Next})
}

func (r reader) enChange() tool.Reading {
	text := r.Text
	enWish.TakeStart(&text)
	if enRename.TakeStart(&text) {
		which, name, _ := enTo.Cut(text)
		p, ok := r.pick(which)
		if title, titled := r.title(name, maxTitleWords); ok && titled && title != "" && r.changeable(p) {
			return changing(Change{Target: p.Target, NewTitle: title})
		}
		return silent
	}
	if !enMove.TakeStart(&text) {
		return silent
	}
	enTimeOf.TakeStart(&text)
	words := strings.Fields(text)
	for i := max(1, len(words)-maxRun); i < len(words); i++ {
		rest := strings.Join(words[i:], " ")
		said := rest
		if !enWay.TakeStart(&said) && !enRepeating.Starts(said) && !strings.HasSuffix(said, "later") && !strings.HasSuffix(said, "earlier") {
			continue
		}
		to, ok := r.asMove(said + " earlier")
		if !ok || !enForward.Starts(rest) {
			to, ok = r.asMove(said)
		}
		if !ok {
			continue
		}
		which := strings.Replace(strings.Join(words[:i], " "), " from ", " at ", 1)
		if p, ok := r.pick(which); ok && !p.every && r.changeable(p) {
			return changing(Change{Target: p.Target, NewWhen: to})
		}
	}
	return silent
}

func (r reader) enSettings() tool.Reading {
	text := r.Text
	if enZone.TakeStart(&text) && text != "" {
		return settings(Settings{Zone: text})
	}
	if enDefault.TakeStart(&text) {
		if _, err := when.ParseLeads(text, r.Now); err == nil {
			return settings(Settings{EventAlert: text})
		}
	}
	return silent
}
