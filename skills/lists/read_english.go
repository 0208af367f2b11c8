package lists

import (
	"strings"

	"jipsa/internal/phrase"
	"jipsa/internal/tool"
)

var (
	enPolite = phrase.Of(`please|(can|could|would|will) you|i('d like| would like| want| need) (you )?to|let's|also|and|for me|too|as well`)
	enAdd    = phrase.Of(`add|put|write( down)?|include|stick|jot( down)?`)
	enMake   = phrase.Of(`create|start|make( me)?|begin|set up`)
	enRemove = phrase.Of(`remove|delete|take( off| out)?|erase|drop|scratch|get rid of|cancel`)
	enEmpty  = phrase.Of(`clear( out)?|empty|reset|wipe|(remove|delete) (everything|all( the)?( items)?) (from|on|in)`)
	enTick   = phrase.Of(`(tick|check|cross|mark)( off)?`)
	enGot    = phrase.Of(`(i|i've|we|we've)? ?(just|already)? ?(got|bought|picked up|did|finished)`)
	enShow   = phrase.Of(`(show|give|tell|read|read out|send)( me)?|open|display|view|see|check|pull up|bring up|list|what (is|are)|what's`)
	enWhatOn = phrase.Of(`(what's|whats|what is|what (items|things) are|what do (i|we) have|(the )?(items|things|contents?)|everything|how many (items|things) are)( left| still)? (on|in|of)`)
	enToBuy  = phrase.Of(`what do (i|we) (still )?(need|have) to (buy|get)|((show|list|read)( me)?|what are)? ?(all )?(my|our|the) lists|what lists (do (i|we) have|are there)`)
	enInto   = phrase.Of(`to|on|onto|in|into|on to`)
	enFrom   = phrase.Of(`from|off( of)?|out of|on|in`)
	enSome   = phrase.Of(`some|the`)
	enAsDone = phrase.Of(`off|as done|done`)
	// enPairs are things whose names have "and" in them.
	enPairs = phrase.Of(`mac(aroni)? and cheese|half and half|fish and chips|salt and vinegar|sweet and sour|cookies and cream|pork and beans`)
)

func (r reader) english() tool.Reading {
	text := enPolite.Trim(r.Text)
	said := text
	switch {
	case enToBuy.Is(text) && strings.Contains(strings.ToLower(text), "lists"):
		return showing("")
	case enToBuy.Is(text):
		return showing(shoppingKey)
	case enAdd.TakeStart(&text):
		if list, items := r.enParts(text, enInto); len(items) > 0 && (list != "" || r.justShown && !enInto.In(text)) {
			return adding(list, items)
		}
	case enEmpty.TakeStart(&text):
		if r.has(text) {
			return removing(removeArgs{List: text, All: true})
		}
	case enRemove.TakeStart(&text):
		if list, items := r.enParts(text, enFrom); len(items) > 0 && list != "" || r.listed(items) {
			return removing(removeArgs{List: list, Items: items})
		}
		if r.has(text) && nameOf(text).key != "" {
			return removing(removeArgs{List: text, Drop: true})
		}
	case enTick.TakeStart(&text), !r.Question && enGot.TakeStart(&text):
		enAsDone.TakeEnd(&text)
		if list, items := r.enParts(text, enFrom); len(items) > 0 && list != "" && strings.Contains(said, " off") || r.listed(items) {
			return removing(removeArgs{List: list, Items: items, Tick: true})
		}
	case enMake.TakeStart(&text):
		if enPrivate.TakeEnd(&text) && (r.has(text) || r.justShown && enIt.Is(text)) {
			return sharing(enIt.Trim(text), true)
		}
		if r.names(text) && nameOf(text).key != "" {
			return r.making(text)
		}
	case enShare.TakeStart(&text):
		if enWithFamily.TakeEnd(&text); r.has(text) || r.justShown && enIt.Is(text) {
			return sharing(enIt.Trim(text), false)
		}
	}
	text = said
	if !enWhatOn.TakeStart(&text) && enShow.TakeStart(&text) {
		enWhatOn.TakeStart(&text)
	}
	if r.has(text) && !fresh.Is(strings.Fields(text)[0]) {
		return showing(text)
	}
	return silent
}

var (
	enPrivate    = phrase.Of(`private|just for me`)
	enShare      = phrase.Of(`share`)
	enWithFamily = phrase.Of(`with (the|my) (family|household)|with everyone`)
	enIt         = phrase.Of(`it`)
)

// enParts finds the items, and after a preposition the list. It takes the first
// preposition that a name follows, so "to my to do list" stays whole.
func (r reader) enParts(text string, preposition *phrase.Set) (list string, items []string) {
	words := strings.Fields(text)
	for i := max(1, len(words)-2*maxNameWords-1); i < len(words); i++ {
		if list = strings.Join(words[i:], " "); preposition.TakeStart(&list) && r.names(list) && (!preposition.In(list) || nameOf(list).key == todoKey) {
			if strings.EqualFold(list, "do list") {
				list = "to " + list
			}
			return list, enItems(strings.Join(words[:i], " "), nameOf(list).key == todoKey)
		}
	}
	return "", enItems(text, false)
}

// enItems cuts "milk, eggs and some bread" into its items. Among things to do,
// "call Mom and Dad" is one unless commas say otherwise.
func enItems(text string, deeds bool) (items []string) {
	parts := splitCommas(text)
	for _, part := range parts {
		for i, piece := range strings.Split(strings.TrimPrefix(part, "and "), " and ") {
			if n := len(items); i > 0 && (enPairs.Is(items[n-1]+" and "+piece) || deeds && len(parts) == 1) {
				items[n-1] += " and " + piece
			} else {
				enSome.TakeStart(&piece)
				items = append(items, piece)
			}
		}
	}
	return plain(items)
}
