package when

import "math"

// The units of length, shortest first.
const (
	seconds = iota
	minutes
	hours
	days
	weeks
	fortnights
	months
	years
	businessDays
	units
)

// amount is a length of time. Months and days move along the calendar and keep
// the time of day; seconds are time that really passes.
type amount struct {
	months, days, seconds int64
	workdays              int64
	unit                  int // the last that was added
	set                   bool
	anchored              bool // it counts from a day that the phrase names
	stay                  bool // its days are those of one stay, the first and last included: "2박 3일"
}

// add adds count units, and fails for a fraction that has no exact meaning.
func (a *amount) add(count float64, unit int) bool {
	a.set, a.unit = true, unit
	switch unit {
	case businessDays:
		a.workdays += int64(count)
		return count == math.Trunc(count) && count <= maxYears
	case months, years:
		if unit == years {
			count *= 12
		}
		a.months += int64(count)
		return count == math.Trunc(count)
	case weeks, fortnights:
		count *= 7 * float64(unit-days)
		a.days += int64(count)
		return count == math.Trunc(count)
	case days:
		whole, fraction := math.Modf(count)
		a.days += int64(whole)
		count, unit = fraction*24, hours
	}
	a.seconds += int64(math.Round(count * math.Pow(60, float64(unit))))
	return true
}

func (a *amount) reverse() {
	a.months, a.days, a.workdays, a.seconds = -a.months, -a.days, -a.workdays, -a.seconds
}

// delay reads a distance from now or from a day: "in 20 minutes", "한 시간 반
// 후", "3 days after May 1", "내일부터 사흘 뒤".
func (p *parser) delay() bool {
	if p.shift.set {
		return false
	}
	p.sure = true
	if p.skip(delayLead) {
		return !p.peek(-1).is(from) && p.try((*parser).countedMinutes) || p.amount() && p.afterLeadingDelay()
	}
	if p.hasDate() || p.fromNow {
		p.shift.anchored = p.skip(from) || p.named.set || p.day.set || p.weekday.set
	}
	inBusinessDays := p.peek(0).is(length) && p.peek(0).width > 2 && isHangul(p.peek(0).first) && p.skip(length) // "영업일 기준 3일 뒤"
	p.skip(zoneNoun)
	if !p.amount() {
		return false
	}
	if inBusinessDays {
		p.shift.workdays, p.shift.days = p.shift.days, 0
	}
	p.skip(particle, onlyWord) // "10분쯤 뒤", "3분만 있다가"
	switch {
	case p.month.set && p.peek(0).first == '내': // "5월 16일 내 생일"
		return false
	case p.skip(delayTail):
	case p.skip(ago):
		p.shift.reverse()
	case isHangul(p.peek(0).first) && p.skip(before):
		p.shift.reverse()
		return p.shift.anchored && p.shift.seconds == 0 && !p.hasClock() // Otherwise it is a lead time.
	case p.skip(before):
		p.shift.reverse()
		return p.anchor()
	default:
		return isLatin(p.peek(0).first) && p.skip(from) && p.anchor()
	}
	return true
}

// dayBeside reads the "전날" of "추석 전날", or "the eve of Easter".
func (p *parser) dayBeside() bool {
	english := isLatin(p.peek(0).first)
	n, ok := p.take(besideWord)
	if !ok || p.shift.set || p.hasClock() && !english {
		return false
	}
	p.shift.add(float64(n), days)
	if english {
		return !p.hasDate() && p.anchor()
	}
	p.shift.anchored = true
	return p.hasDay()
}

// afterLeadingDelay reads what may close "in 2 weeks" or "in 1h": "time", "from
// now" or the minutes of "1h30".
func (p *parser) afterLeadingDelay() bool {
	if p.peek(-1).is(hourLetter) && !p.peek(0).spaced {
		if n, ok := p.digitsOf(2, 2); ok {
			return p.shift.add(float64(n), minutes)
		}
	}
	if !p.skip(delayTail) {
		p.try(func(p *parser) bool { return p.skip(from) && p.anchor() })
	}
	return true
}

// anchor reads the first part of the day that a delay counts from.
func (p *parser) anchor() bool {
	p.shift.anchored = true
	return p.linkedPart(lead) && (p.hasDate() || p.fromNow)
}

// countedMinutes reads the "15" of "in 15".
func (p *parser) countedMinutes() bool {
	n, ok := p.number()
	ends := p.peek(0).isEdge() || p.peek(0).is(to)
	return ok && ends && n >= 5 && n <= 90 && n%5 == 0 && p.shift.add(float64(n), minutes)
}

// bareDelay reads "10분" or "20 minutes" when nothing else is said.
func (p *parser) bareDelay() bool {
	return p.alone && p.spec == spec{} && !p.peek(-1).is(cue) && p.amount() && !p.peek(0).is(before, early)
}

// amount reads a length in ever smaller units: "2 hours and 10 minutes".
func (p *parser) amount() bool {
	limit := units
	term := func(p *parser) bool {
		count, unit, ok := p.term()
		if !ok || unit >= limit || !p.shift.add(count, unit) {
			return false
		}
		limit = unit
		return true
	}
	if !p.try(term) {
		return false
	}
	for p.try(func(p *parser) bool { p.skip(and); return term(p) }) {
	}
	return true
}

// term reads a count and its unit: "사흘", "1.5 hours", "an hour and a half".
func (p *parser) term() (count float64, unit int, ok bool) {
	if n, ok := p.take(dayCount); ok {
		return float64(n) + p.andAHalf(), days, true
	}
	if unit, ok := p.peek(0).value(length); ok && p.peek(-1).is(theWord) && p.peek(1).is(before, from) && !p.peek(1).is(sinceWord) {
		p.pos++
		return 1, unit, true // "the day before"
	}
	if count, ok = p.count(); !ok {
		return 0, 0, false
	}
	count += p.andAHalf()
	if unit, ok = p.take(length); !ok {
		return 0, 0, false
	}
	return count + p.andAHalf(), unit, true
}

// andAHalf reads "반" or "and a half", and returns what that adds.
func (p *parser) andAHalf() float64 {
	if p.try(func(p *parser) bool {
		return (isHangul(p.peek(0).first) || p.skip(and) && p.skip(article)) && p.skip(half)
	}) {
		return 0.5
	}
	return 0
}

// count reads "3", "2.5", "3/4", "a", "a couple of", "half an" or "three quarters of an".
func (p *parser) count() (float64, bool) {
	whole, ok := p.number()
	if !ok && p.skip(article) {
		whole, ok = 1, true
	}
	if n, ok := p.take(couple); ok {
		return float64(n), whole <= 1
	}
	if !ok && p.peek(0).is(half, quarter) {
		whole, ok = 1, true
	}
	count := float64(whole)
	if p.peek(1).is(quarter) {
		p.tight('-')
	}
	switch {
	case p.skip(half):
		count /= 2
		ok = whole == 1
	case p.skip(quarter):
		count /= 4
	case p.tight('/'):
		divisor, _ := p.take(digits)
		count, ok = count/float64(max(divisor, 1)), ok && divisor > whole
	case p.tight('.'):
		width := p.peek(0).width
		fraction, hasDigits := p.take(digits)
		return count + float64(fraction)/math.Pow10(width), ok && hasDigits
	default:
		return count, ok
	}
	p.skip(joiner)
	p.skip(article)
	return count, ok
}
