package when

import "cmp"

// maxStarts is the most points that a list may hold.
const maxStarts = 12

// clause reads one piece of a phrase, and consumes nothing if there is none.
// sofar is what the clauses just before it said.
func (p *parser) clause(sofar *plan) (plan, bool) {
	start, first := p.pos, p.peek(0)
	if first.isEdge() || first.is(plain) && !first.is(dayLetter) {
		return plan{}, false
	}
	for _, r := range clauseRules {
		if !r.opens.meets(first.kinds) {
			continue
		}
		p.spec = spec{}
		if c, ok := r.read(p, sofar); ok {
			return c, true
		}
		p.pos = start
	}
	return plan{}, false
}

// clauseRules are tried in order, each if the next token is of a kind that opens it.
var clauseRules = [...]struct {
	opens kindSet
	read  func(*parser, *plan) (plan, bool)
}{
	{amounts.and(everyWord, eachWord), (*parser).everyClause},
	{setOf(exceptWord, holidayWord, weekday, daySet), (*parser).exceptClause},
	{numerals.and(totalWord, forWord), (*parser).countClause},
	{setOf(allDayWord), (*parser).allDayClause},
	{amounts.and(lead, eveWord), (*parser).leadClause},
	{amounts.and(forWord), (*parser).lengthClause},
	{setOf(corrector), (*parser).correctionClause},
	{setOf(digits, betweenWord, sinceWord), (*parser).bareRangeClause},
	{setOf(untilWord, rangeLink, symbol), (*parser).endClause},
	{kindSet{^uint64(0), ^uint64(0)}, (*parser).startClause},
}

// point reads a day, a time of day or both.
func (p *parser) point() (spec, bool) {
	p.spec = spec{}
	ok := p.parts()
	return p.spec, ok
}

// sibling reads a point that stands beside another, where a bare number is of
// the other's kind: the 4 of "2pm to 4", the 28 of "Dec 26-28".
func (p *parser) sibling(other spec) (spec, bool) {
	p.spec = spec{sure: true}
	bare := func(p *parser) bool {
		read := other.clock.hour.set && p.looseClock() || !other.clock.hour.set && other.day.set && p.dayNumber()
		next := p.peek(0)
		tied := next.is(symbol) && !next.spaced && p.peek(1).is(digits) && !p.peek(1).spaced
		return read && !tied && !next.is(meridiem, hourMark, hourLetter, dayMark, monthName, joiner, cue) && p.countsNothing()
	}
	if p.try(bare) {
		return p.spec, true
	}
	defer func(was bool) { p.beside = was }(p.beside)
	p.beside = true
	return p.point()
}

// points reads "월요일이랑 수요일 3시" or "8 am, noon and 6".
func (p *parser) points() ([]spec, bool) {
	first, ok := p.point()
	list := []spec{first}
	for ok && len(list) < maxStarts {
		start, last := p.pos, list[len(list)-1]
		linked := p.symbol(',') || p.symbol('/') || p.symbol('·')
		linked = p.skip(and) || linked
		next, more := p.sibling(last)
		// "아침 8시 저녁 8시" needs no word between.
		if !more || !linked && !(last.clock.hour.set && next.clock.hour.set && (next.part.set || next.half.set) && !next.hasDate()) {
			p.pos = start
			break
		}
		list = append(list, next)
	}
	return list, ok
}

// startClause reads points with what may follow them: 부터, 까지, 마다 or 빼고.
func (p *parser) startClause(*plan) (plan, bool) {
	since := p.skip(sinceWord)
	list, ok := p.points()
	if !ok {
		return plan{}, false
	}
	last := list[len(list)-1]
	c := plan{starts: list, sure: last.sure || list[0].sure}
	switch single := len(list) == 1; {
	case p.skip(eachTail):
		c.every.said, c.sure = true, true
	case single && p.skip(untilTail):
		c = ending(last)
	case single && (since || p.skip(sinceTail)):
		if c.opened = true; !last.hasClock() && last.hasDate() {
			c.starts, c.since = nil, &last
		}
	}
	p.particles()
	return c, true
}

func ending(at spec) plan {
	if at.hasDate() || at.shift.set {
		return plan{until: &at, sure: true}
	}
	return plan{till: &at, sure: true}
}

// endClause reads "until Friday", or the "to 4" or "~4시" after a start.
func (p *parser) endClause(sofar *plan) (plan, bool) {
	start, hasStart := sofar.lastPoint()
	if !p.skip(untilWord) && !(hasStart && (p.skip(rangeLink) || p.skipIf(isDash(p.peek(0))))) {
		return plan{}, false
	}
	end, ok := p.sibling(start)
	return p.endOf(start, end), ok
}

// endOf closes a range. What trails its end may hold for all of it: the day of
// "9 to 11 tomorrow", the hour of "Monday to Friday at 7".
func (p *parser) endOf(start, end spec) plan {
	day, hour := spec{dateSpec: end.dateSpec}, spec{timeSpec: end.timeSpec}
	english, closed := !isHangul(p.peek(-1).first), p.skip(untilTail)
	p.particles()
	starts, _, _ := start.hours(slot{})
	ends, _, _ := end.hours(slot{})
	overnight := len(starts) == 1 && len(ends) == 1 && ends[0] < starts[0]
	switch both := end.hasDate() && end.hasClock(); {
	case both && !closed && start.hasDate() && !start.hasClock():
		return plan{starts: []spec{hour}, until: &day, eachDay: true, sure: true}
	case both && english && start.hasClock() && !start.hasDate() && !overnight:
		return plan{starts: []spec{day}, till: &hour, sure: true}
	}
	return ending(end)
}

// bareRangeClause reads a range that starts with a bare number, which is of its
// end's kind: "2-4pm", "26~28일", "from 9 to 5".
func (p *parser) bareRangeClause(sofar *plan) (plan, bool) {
	between := p.skip(betweenWord)
	led := between || p.skip(sinceWord)
	first := p.pos
	if between {
		if start, ok := p.point(); ok && p.skip(and) {
			end, ok := p.sibling(start)
			c, fits := plan{starts: []spec{start}}.with(p.endOf(start, end))
			return c, ok && fits
		}
		p.pos, p.spec = first, spec{}
	}
	inWords := !p.peek(0).is(digits)
	if inWords && !led || !p.looseClock() || !(p.skip(rangeLink, untilWord) || p.skipIf(isDash(p.peek(0))) || between && p.skip(and)) {
		return plan{}, false
	}
	start, afterLink := p.spec, p.pos
	end, ok := p.sibling(start)
	bare := !p.peek(-1).is(meridiem, hourMark, particle, namedClock) && p.pos == afterLink+1
	c := p.endOf(start, end)
	switch {
	case !ok || start.clock.hour.n > 12 && start.clock.hour.n%5 == 0 && p.tokens[afterLink-1].is(to) && !led && !end.day.set:
		return plan{}, false // "20 to 4" is a time.
	case end.clock.hour.set && c.till != nil:
		c, ok = plan{starts: []spec{start}}.with(c)
		return c, ok && (led || !bare || sofar.sure) && start.clock.hour.n <= 24
	case end.day.set && !end.hasClock() && start.clock.minute == 0:
		day := end
		day.day = start.clock.hour
		c.since = &day
		return c, true
	}
	return plan{}, false
}

// correctionClause reads the "아니 네 시" of "세 시, 아니 네 시".
func (p *parser) correctionClause(sofar *plan) (plan, bool) {
	if !p.skip(corrector) {
		return plan{}, false
	}
	for p.symbol(',') || p.skip(corrector) {
	}
	wrong, _ := sofar.lastPoint()
	right, ok := p.sibling(wrong)
	return plan{fix: &right, sure: right.sure}, ok && (p.alone || p.seenPoint)
}

// lengthClause reads "2시간 동안", "2박 3일", "for an hour", or the "2시간" of "3시부터 2시간".
func (p *parser) lengthClause(sofar *plan) (plan, bool) {
	if _, nights := p.numberWith(nightMark); nights {
		ok := p.amount()
		p.shift.stay = true
		p.skip(during)
		p.particles()
		return plan{length: p.shift, sure: true}, ok
	}
	led := p.skip(forWord)
	if !p.amount() || p.peek(0).is(delayTail, ago, before, past) && !p.peek(1).is(weekday, dayWord, monthName) || p.peek(0).is(to) && isNumber(p.peek(1)) {
		return plan{}, false
	}
	lasts, said := p.take(during)
	ok := said && lasts == 1 || led || sofar.opened && !p.peek(0).is(untilTail, sinceTail)
	p.particles()
	return plan{length: p.shift, sure: true}, ok
}

func (p *parser) allDayClause(*plan) (plan, bool) {
	ok := p.skip(allDayWord)
	p.particles()
	return plan{allDay: true, sure: true}, ok
}

// notice is a lead time: so long before, or at a time of day so many days before.
type notice struct {
	amount
	at timeSpec
}

// leadClause reads "30분 전에", "전날 저녁 8시" or "an hour before".
func (p *parser) leadClause(*plan) (plan, bool) {
	var n notice
	p.skip(lead)
	if part, ok := p.take(eveWord); ok {
		n.days, n.at.part = 1, slot{part, part != noPart}
	} else if !p.amount() {
		return plan{}, false
	} else if n.amount = p.shift; !p.skip(before, early) {
		return plan{}, false
	}
	english, end := isLatin(p.peek(-1).first), p.pos
	p.particles()
	// What follows may be its own time of day, or what it counts from: "3 days before May 1".
	anchors := english && p.peek(-1).is(before, eveWord) && !p.peek(0).is(cue, adverb)
	switch next, follows := p.point(); {
	case follows && anchors:
		return plan{}, false
	case follows && n.seconds == 0 && next.hasClock() && !next.hasDate() && (!english || p.seenPoint || p.alone):
		next.part = cmp.Or(next.part, n.at.part)
		n.at = next.timeSpec
	default:
		p.pos = end
		p.particles()
	}
	return plan{leads: []notice{n}, sure: true}, true
}

func (p *parser) particles() {
	for i := 0; i < maxLinks && p.skip(particle); i++ {
	}
}
