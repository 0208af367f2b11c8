package when

import "math/bits"

// every is how a phrase repeats.
type every struct {
	// said is set when it repeats. With no period, its points tell how often.
	said         bool
	period       slot // a unit of a day or longer
	interval     int
	step         int  // seconds, for a repeat within the day
	minute       slot // of each hour
	count        int
	except       weekdaySet
	skipHolidays bool
	cron         string
}

// weekdaySet has a bit for each time.Weekday.
type weekdaySet int

const (
	weekendDays weekdaySet = 1<<0 | 1<<6
	allDays     weekdaySet = 1<<7 - 1
	workDays               = allDays &^ weekendDays
)

// list returns the days, Monday first.
func (s weekdaySet) list() []int {
	list := make([]int, 0, bits.OnesCount(uint(s)))
	for i := 1; i <= 7; i++ {
		if s&(1<<(i%7)) != 0 {
			list = append(list, i%7)
		}
	}
	return list
}

// weekdayRun returns the days from one to another, both included.
func weekdayRun(first, last int) weekdaySet {
	set := weekdaySet(1 << last)
	for d := first; d != last; d = (d + 1) % 7 {
		set |= 1 << d
	}
	return set
}

// everyValue packs a unit and how many of it for the lexicon.
func everyValue(count, unit int) int { return count*units + unit }

// every returns the repeat of one such length, which must be in a single unit.
func (a amount) every() (e every, ok bool) {
	e.said = true
	switch {
	case a.workdays == 1:
		e.period, e.except, e.skipHolidays = slot{days, true}, weekendDays, true
	case a.seconds > 0:
		e.step = int(a.seconds)
	case a.unit == weeks || a.unit == fortnights:
		e.period, e.interval = slot{weeks, true}, int(a.days/7)
	case a.unit == years:
		e.period, e.interval = slot{years, true}, int(a.months/12)
	case a.days > 0 || a.months > 0:
		e.period, e.interval = slot{a.unit, true}, int(a.days+a.months)
	}
	return e, (e.step > 0 || e.period.set) && (a.months == 0 || a.days == 0) && (a.seconds == 0 || a.days+a.months == 0)
}

// everyClause reads "매주", "3일마다", "이틀에 한 번", "every other week" or "every Monday and Friday".
func (p *parser) everyClause(*plan) (c plan, ok bool) {
	if n, named := p.take(everyWord); named {
		p.shift.add(float64(n/units), n%units)
	} else if p.skip(eachWord) {
		if c, ok := p.afterEach(); ok || !p.shift.set {
			return c, ok
		}
	} else if unit, bare := p.peek(0).value(length); bare && p.peek(1).is(eachTail) && !p.peek(0).midWord && unit != days {
		p.pos++
		p.shift.add(1, unit)
	} else if !p.amount() || !p.skip(eachTail, onceEach) {
		return c, false
	}
	c.sure = true
	if c.every, ok = p.shift.every(); c.every.step > 0 && c.every.step%3600 == 0 {
		c.every.minute = p.minuteOfHour()
	}
	p.skip(eachTail)
	p.particles()
	return c, ok
}

// afterEach reads what follows "every". It leaves a length in p.shift, and
// returns anything else as a plan.
func (p *parser) afterEach() (c plan, ok bool) {
	interval := 1
	ofMonth := p.peek(2).is(joiner, adverb) || p.peek(3).is(joiner, adverb) && p.peek(0).is(digits) || p.peek(1).is(and) || p.peek(2).is(and)
	if p.skip(other) {
		interval = 2
	} else if start := p.pos; !p.try((*parser).amount) {
		if n, ok := p.ordinalNumber(); ok && (p.peek(0).is(length) || p.peek(0).is(weekday) && n == 2 && !ofMonth) {
			interval = n
		} else {
			p.pos = start
		}
	}
	if unit, bare := p.peek(0).value(length); bare && !p.shift.set && (unit != seconds || !p.peek(1).is(weekday)) {
		p.pos++
		p.shift.add(float64(interval), unit)
	}
	if p.shift.set {
		return c, false
	}
	defer func(was bool) { p.beside = was }(p.beside)
	p.beside = true
	c.starts, ok = p.points()
	p.shift = amount{}
	c.every, c.sure = every{said: true, interval: interval}, true
	return c, ok
}

// minuteOfHour reads the "30분" of "매시 30분", or "on the hour".
func (p *parser) minuteOfHour() slot {
	if p.skip(onTheHour) {
		return slot{0, true}
	}
	start := p.pos
	if n, ok := p.numberWith(minuteMark); ok && n < 60 && !p.peek(0).is(before, during) {
		return slot{n, true}
	}
	p.pos = start
	return slot{}
}

// exceptClause reads "공휴일 빼고", "주말이랑 공휴일 제외" or "except Sundays and holidays".
func (p *parser) exceptClause(*plan) (c plan, ok bool) {
	led := p.skip(exceptWord)
	for more := true; more; more = p.try(func(p *parser) bool {
		return (p.skip(and) || p.symbol(',') || !led) && p.peek(0).is(holidayWord, weekday, daySet)
	}) {
		p.skip(lead)
		if day, isDay := p.take(weekday); isDay {
			c.every.except |= 1 << day
		} else if set, isSet := p.take(daySet); isSet {
			c.every.except |= weekdaySet(set)
		} else if p.skip(holidayWord) {
			c.every.skipHolidays = true
		} else {
			return c, false
		}
		p.particles()
		p.skip(closer)
	}
	// "월요일 말고 화요일" corrects, and excepts nothing.
	corrects := p.peek(0).is(corrector) && !c.every.skipHolidays
	c.sure = true
	return c, led || !corrects && p.skip(exceptTail)
}

// countClause reads the "5번만" or "5 times" of a repeat.
func (p *parser) countClause(sofar *plan) (c plan, ok bool) {
	total := p.skip(totalWord)
	p.skip(forWord)
	n, ok := p.numberWith(timesMark)
	firm := p.skip(onlyWord) || total
	next := p.peek(0)
	c.every.count, c.sure = n, true
	return c, ok && n > 0 && (sofar.repeats() && (firm || next.isEdge() || next.is(follower, symbol, to) || p.alone) || firm && p.seenRepeat)
}
