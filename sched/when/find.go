package when

// phrase is a spec and the tokens that it was read from.
type phrase struct {
	spec
	first, last int
}

// readWhole reads tokens as one phrase, give or take punctuation and a polite ending.
func readWhole(tokens []token) (phrase, bool) {
	p := &parser{tokens: tokens, alone: true}
	for isQuote(p.peek(0)) {
		p.pos++
	}
	first := p.pos
	if !p.phrase() {
		return phrase{}, false
	}
	found := phrase{p.spec, first, p.pos - 1}
	for _, t := range tokens[p.pos:] {
		closes := isQuote(t) || t.isSymbol('.') || t.isSymbol('!') || t.isSymbol('?') || t.isSymbol(',')
		if !closes && !t.is(ending) {
			return phrase{}, false
		}
	}
	return found, true
}

func isQuote(t token) bool { return t.isSymbol('"') || t.isSymbol('\'') }

// readWithin reads the only phrase among tokens.
func readWithin(tokens []token) (phrase, error) {
	for _, t := range tokens {
		if topic, ok := t.value(refusal); ok && topic == repeats {
			return phrase{}, ErrRepeat // the most useful reason, wherever it stands
		}
	}
	var found []phrase
	p := &parser{tokens: tokens}
	for first := 0; first < len(tokens); first++ {
		if topic, ok := tokens[first].value(refusal); ok {
			return phrase{}, refusals[topic]
		}
		p.pos, p.spec = first, spec{}
		switch t, next := p.peek(0), p.peek(1); {
		case t.is(plain, symbol), t.midWord && t.is(lead), endsVerb(t, next):
		case p.phrase() && p.sure:
			found = append(found, phrase{p.spec, first, p.pos - 1})
			first = p.pos - 1
		case t.is(cue) && isNumber(next), t.is(lead) && next.is(lead) && isOrdinal(tokens[first+2:]):
			return phrase{}, ErrUnclear // perhaps more of the time: "at 5 call mom", "on the 2nd pay Sam"
		}
	}
	for _, f := range found {
		if err := f.checkNeighbours(p); err != nil {
			return phrase{}, err
		}
	}
	switch len(found) {
	case 0:
		return phrase{}, ErrNoTime
	case 1:
		return found[0], nil
	}
	return phrase{}, ErrSeveral
}

// checkNeighbours refuses a phrase whose meaning the words beside it would change.
func (f phrase) checkNeighbours(p *parser) error {
	p.pos = f.first
	if err := checkBefore(p.peek(0), p.peek(-1), p.peek(-2)); err != nil {
		return err
	}
	p.pos = f.last
	if err := checkAfter(p.peek(0), p.peek(1), p.peek(2)); err != nil {
		return err
	}
	for ahead := 1; f.clock.hour.set && ahead <= 3 && !p.peek(ahead).is(to, follower); ahead++ {
		if t := p.peek(ahead); t.is(zoneNoun) && isLatin(t.first) {
			return ErrZone // "9 am New York time"
		}
	}
	return nil
}

// checkBefore looks at the two tokens before a phrase's first. English puts
// its qualifiers there, and Korean its zones.
func checkBefore(first, prev, earlier token) error {
	english := isLatin(prev.first)
	switch {
	case first.midWord:
		return ErrUnclear
	case english && prev.is(bound), isDash(prev) && !first.spaced, (isDash(prev) || prev.is(to, and)) && isNumber(earlier):
		return ErrRange
	case !english && prev.is(zoneNoun):
		return ErrZone
	case english && prev.is(either, whichDay, ordinal, ordinalOf, half, quarter) && !first.is(lead, delayLead),
		isNumber(prev) && !first.is(lead, delayLead),
		prev.is(symbol) && !first.spaced && !prev.spaced && isNumber(earlier),
		prev.is(joiner) && english && earlier.is(length, weekday, ordinal, ordinalOf):
		return ErrUnclear
	}
	return nil
}

// checkAfter looks at the two tokens after a phrase's last.
func checkAfter(last, next, later token) error {
	korean := isHangul(next.first)
	switch {
	case next.is(bound) && (korean || !later.is(plain)),
		(isDash(next) || next.is(to, and)) && isNumber(later), next.isSymbol('~') && !later.isEdge():
		return ErrRange
	case next.is(either, during, half, meridiem, hourMark, length, delayTail) && !(korean && next.spaced && !last.is(hourMark)),
		next.is(either) && later.is(digits, ones, tens),
		isNumber(next) && (later.spaced || !later.is(plain, length)),
		next.is(symbol, timeMark) && !next.spaced && isNumber(later) && !later.spaced,
		next.isSymbol('\'') && later.isSymbol('s'):
		return ErrUnclear
	}
	return nil
}

func isDash(t token) bool { return t.isSymbol('-') || t.isSymbol('~') || t.isSymbol('–') }

// isNumber leaves out Korean numerals, which are syllables of many other words.
func isNumber(t token) bool { return t.is(digits, ones, teens, tens) && !isHangul(t.first) }

func isOrdinal(tokens []token) bool {
	_, ok := (&parser{tokens: tokens}).ordinalNumber()
	return ok
}

// endsVerb reports whether t belongs to the verb before it, since the time that
// follows would not take it: "log in tomorrow", "turn the heater on at 6".
func endsVerb(t, next token) bool {
	isIn := t.is(delayLead)
	return t.is(adverb) && (next.is(cue, adverb, delayLead, dayWord, tonight) || isIn && next.is(weekday, whichDay))
}
