package when

// from returns the weekday that is sought from d.
func (s seek) from(d date) date {
	switch {
	case !s.weekday.set:
		return d
	case s.closest:
		before, after := d.plusDays(-6).onOrAfter(s.weekday.n), d.plusDays(1).onOrAfter(s.weekday.n)
		if (d.minus(before) <= 3) == (s.n%2 == 1) {
			return before.plusDays(-7 * ((s.n - 1) / 2))
		}
		return after.plusDays(7 * ((s.n - 1) / 2))
	case s.n < 0:
		return d.plusDays(7 * s.n).onOrAfter(s.weekday.n)
	}
	return d.plusDays(7*s.n - 6).onOrAfter(s.weekday.n)
}

// soughtWeekday reads "3 Fridays from now", "the Monday after Easter", "Friday
// after next" or "the closest Monday to May 5".
func (p *parser) soughtWeekday() bool {
	n, counted := p.ordinalNumber()
	if !counted && p.peek(1).is(habitual) {
		n, counted = p.number()
	}
	closest := p.skip(closestWord)
	day, ok := p.take(weekday)
	if !ok || p.seek.weekday.set || p.hasDate() || isHangul(p.peek(-1).first) {
		return false
	}
	p.seek, p.sure = seek{slot{day, true}, max(n, 1), closest}, true
	switch {
	case !counted && p.peek(0).is(from) && p.peek(1).is(whichDay) && !p.peek(2).is(weekday, namedDay):
		p.pos += 2
		p.seek, p.weekday = seek{}, slot{day, true}
		return p.weeksAway.fill(2)
	case p.skip(before):
		p.seek.n = -p.seek.n
	case closest && p.skip(to), !closest && (counted || p.peek(0).is(delayLead)) && p.skip(from):
	default:
		return false
	}
	return n < 100 && p.linkedPart(lead) && (p.hasDay() || p.fromNow)
}

// namedWeekday reads "금요일" or "next Friday".
func (p *parser) namedWeekday() bool {
	picked := p.takeInto(whichDay, &p.which)
	t := p.peek(0)
	if t.is(homonym) && !picked && !p.alone && !p.beside && !p.introduced() && !p.peek(1).is(cue, monthName, digits, joiner) || p.afterHour() {
		return false
	}
	p.sure, p.habit = true, p.habit || t.is(habitual)
	// One syllable will do where nothing else could be meant: "매주 월", "다음 주 화", "12/26 토".
	if placed := p.peek(-1).is(everyWord, weekWord) || p.day.set && t.spaced || p.nth.set; placed && !(p.peek(1).midWord && !p.peek(1).is(particle)) &&
		!p.daySet.set && t.first != '일' || placed && t.is(dayLetter) && p.peek(1).is(digits, halfOfDay, dayPart) && !p.day.set {
		if p.takeInto(dayLetter, &p.weekday) {
			return true
		}
	}
	return !p.daySet.set && p.takeInto(weekday, &p.weekday)
}

// weekdaySet reads "평일", "weekends", "월수금", "월, 수, 금" or "월~금".
func (p *parser) weekdaySet() bool {
	if p.hasDay() || p.afterHour() {
		return false
	}
	p.sure, p.habit = true, true
	if t := p.peek(0); p.takeInto(daySet, &p.daySet) {
		p.habit, p.once = t.is(habitual), p.peek(0).is(particle) && p.peek(0).width == 1 || p.peek(-2).is(theWord)
		return !t.is(homonym) || p.alone || p.beside || p.introduced() || p.peek(0).is(cue, dayPart, digits)
	}
	startsWord := !p.peek(0).midWord
	last, ok := p.take(dayLetter)
	set := weekdaySet(1 << last)
	another := func(p *parser) bool {
		run := isDash(p.peek(0))
		_ = p.skipIf(run) || p.symbol(',') || p.symbol('/') || p.symbol('·') || p.symbol('.')
		day, ok := p.take(dayLetter)
		if !ok && isHangul(p.peek(0).first) {
			day, ok = p.take(weekday)
		}
		inOrder := last != 0 && (day == 0 || day > last)
		if !ok || !inOrder || p.peek(0).midWord && !p.peek(0).is(particle, eachTail) {
			return false
		}
		if set |= 1 << day; run {
			set |= weekdayRun(last, day)
		}
		last = day
		return true
	}
	for ok && startsWord && p.try(another) {
	}
	return set&(set-1) != 0 && p.daySet.fill(int(set))
}

// businessDay reads "다음 영업일", "마지막 영업일" or "the first business day of".
func (p *parser) businessDay() bool {
	which, picked := p.take(whichDay)
	n, ok := p.ordinalNumber()
	if p.skip(lastOne) || picked && which == previousOne {
		n, ok = final, true
	}
	if unit, _ := p.take(length); unit != businessDays || p.hasDay() || p.shift.set {
		return false
	}
	p.sure = true
	if ok {
		return n <= 20 && p.workday.fill(n)
	}
	return picked && p.shift.add(1, businessDays)
}

// introduced reports whether a preposition such as "on" comes just before the
// next token. "The" does not count.
func (p *parser) introduced() bool {
	return p.peek(-1).is(lead) && !p.peek(-1).is(theWord)
}

// nthWeekday reads "둘째 주 화요일" or "last Friday of", which need a month.
func (p *parser) nthWeekday() bool {
	n, ok := p.ordinalNumber()
	if !ok {
		monthFollows := p.peek(2).is(joiner, lead) && p.peek(3).is(monthName, monthWord, eachWord) || p.peek(-1).is(eachWord)
		if p.peek(0).is(whichDay) && !monthFollows || !p.skip(lastOne) {
			return false
		}
		n = final
	}
	p.try(func(p *parser) bool { // "둘째, 넷째 주", "1st and 3rd"
		_ = p.skip(length)
		_ = p.skip(and) || p.symbol(',')
		second, ok := p.ordinalNumber()
		return ok && second <= 5 && p.nth2.fill(second)
	})
	if unit, ok := p.take(length); ok && unit != weeks {
		return false
	}
	p.sure = true
	return n <= 5 && !p.day.set && p.nth.fill(n) && p.namedWeekday()
}
