package when

// checkNeighbours refuses a run of pieces whose meaning the words beside it would change.
func (p *parser) checkNeighbours(first int, last piece) error {
	p.pos = first
	if err := checkBefore(p.peek(0), p.peek(-1), p.peek(-2)); err != nil {
		return err
	}
	p.pos = last.last
	if err := checkAfter(p.peek(0), p.peek(1), p.peek(2)); err != nil {
		return err
	}
	s, _ := last.lastPoint()
	for ahead := 1; s.clock.hour.set && ahead <= 3 && !p.peek(ahead).is(to, follower, lead); ahead++ {
		if t := p.peek(ahead); t.is(zoneNoun) && isLatin(t.first) {
			return ErrZone // "9 am New York time"
		}
	}
	return nil
}

// checkBefore looks at the two tokens before a phrase's first. English puts
// its qualifiers there, and Korean its zones.
func checkBefore(first, prev, earlier *token) error {
	english, led := isLatin(prev.first), first.is(lead, delayLead, eachWord, sinceWord, untilWord)
	switch {
	case first.midWord && first.width == 1:
		return ErrUnclear
	case !english && prev.is(zoneNoun) && !earlier.is(digits, ones):
		return ErrZone
	case english && prev.is(bound) && !led,
		(isDash(prev) || prev.is(to, and, either) && english) && isNumber(earlier),
		english && prev.is(either, whichDay, ordinal, ordinalOf, half, quarter) && !led,
		isNumber(prev) && !led && !first.is(dayWord, everyWord),
		prev.is(symbol) && !first.spaced && !prev.spaced && isNumber(earlier),
		prev.is(joiner) && english && earlier.is(length, weekday, ordinal, ordinalOf):
		return ErrUnclear
	}
	return nil
}

// checkAfter looks at the two tokens after a phrase's last.
func checkAfter(last, next, later *token) error {
	korean, closed := isHangul(next.first), last.is(particle, eachTail, untilTail) && next.spaced
	switch {
	case closed:
	case next.is(bound) && (korean || !later.is(plain) && !later.isEdge()),
		isDash(next) && isNumber(later), next.isSymbol('~') && isNumber(later),
		next.is(either, during, half, meridiem, hourMark, length, delayTail) && !(korean && next.spaced && !last.is(hourMark)),
		next.is(either) && later.is(digits, ones, tens, dayWord, weekday),
		isNumber(next) && (later.spaced && !later.is(plain) || !later.spaced && !later.is(plain, length, timesMark, ordinalOf)),
		next.is(symbol, timeMark) && !next.spaced && isNumber(later) && !later.spaced:
		return ErrUnclear
	}
	return nil
}

func isDash(t *token) bool {
	return t.isSymbol('-') || t.isSymbol('~') || t.isSymbol('–') || t.isSymbol('〜')
}

// isNumber leaves out Korean numerals, which are syllables of many other words.
func isNumber(t *token) bool { return t.is(digits, ones, teens, tens) && !isHangul(t.first) }

func isOrdinal(tokens []token) bool {
	_, ok := (&parser{tokens: tokens}).ordinalNumber()
	return ok
}

// endsVerb reports whether t belongs to the verb before it, since the time that
// follows would not take it: "log in tomorrow", "turn the heater on at 6".
func endsVerb(t, next *token) bool {
	isIn := t.is(delayLead)
	return t.is(adverb) && (next.is(cue, adverb, delayLead, dayWord, tonight, eachWord, everyWord) || isIn && next.is(weekday, whichDay))
}
