package when

// clock is a time of day as it was said.
type clock struct {
	hour           slot
	minute, second int
	early          int  // minutes before all that: "ten to five"
	military       bool // the hour is on the 24-hour clock whatever its size
	offset         slot // seconds east of UTC
}

// partOfDay reads "오후", "저녁" or "evening".
func (p *parser) partOfDay() bool {
	// Korean puts these before the hour. After it, "7시 저녁 약속" is a dinner.
	if p.afterHour() && isHangul(p.peek(0).first) {
		return false
	}
	inThe := p.peek(-1).is(cue) || p.peek(-1).is(lead) && p.peek(-2).is(delayLead)
	if !p.takeInto(halfOfDay, &p.half) && !p.takeInto(dayPart, &p.part) {
		return false
	}
	p.sure = p.sure || inThe && !p.peek(0).is(plain) || p.peek(0).is(particle) || p.peek(-1).is(habitual)
	p.habit = p.habit || p.peek(-1).is(habitual)
	return true
}

// clockTime reads a time of day that cannot be taken for another number.
func (p *parser) clockTime() bool {
	p.sure = true
	return (p.alone || p.shift.seconds == 0) && p.try((*parser).minutesAndHour, (*parser).evidentClock)
}

func (p *parser) evidentClock() bool {
	return p.try(
		(*parser).clockByName, (*parser).digitalClock, (*parser).letteredClock, (*parser).markedHour,
		func(p *parser) bool { return p.looseClock() && p.meridiem() },
	)
}

// bareHour reads the "9" of "at 9", which only its place makes an hour.
func (p *parser) bareHour() bool {
	start, prev := p.pos, p.peek(-1)
	placed := prev.is(cue) || p.alone || prev.is(forWord) && p.peek(-2).is(timed) || prev.is(dayWord, tonight, dayPart) && isLatin(prev.first)
	dated := prev.is(cue) && (p.hasDate() || p.hasClock() || start > 1 && p.clauseEnd == start-1) && !p.peek(1).is(length, timesMark)
	if !p.looseClock() || p.clock.hour.n > 24 && !p.alone {
		return false
	}
	p.sure = true
	partFollows := p.peek(0).is(tonight) || p.peek(0).is(dayWord) && p.peek(1).is(dayPart) || p.peek(0).is(delayLead) && p.peek(2).is(dayPart)
	withMinutes := prev.is(forWord) && p.pos > start+1
	return (placed || partFollows || withMinutes) && (p.countsNothing() || dated)
}

// meridiem reads "pm", or the "a" that is joined to "9a".
func (p *parser) meridiem() bool {
	half, ok := p.take(meridiem)
	if next := p.peek(0); !ok && next.isSymbol('a') && !next.spaced {
		half, ok = am, p.skip(article)
	}
	return ok && (p.half.fill(half) || p.half.n == half)
}

// clockByName reads "정오", "midnight" or "12 noon".
func (p *parser) clockByName() bool {
	if n, ok := p.number(); ok && n != 12 {
		return false
	}
	p.clock.military = true
	return p.takeInto(namedClock, &p.clock.hour)
}

// digitalClock reads "9:30", "9:30 pm" or the time of ISO 8601.
func (p *parser) digitalClock() bool {
	// Only a full timestamp has an offset to the west: "2026-12-26 09:00-11:00" is a range.
	timestamp := p.day.set && p.skip(timeMark)
	hour := p.peek(0)
	n, ok := p.digitsOf(1, 2)
	if !ok || !p.symbol(':') || !p.clock.hour.fill(n) {
		return false
	}
	if p.clock.minute, ok = p.digitsOf(2, 2); !ok {
		return false
	}
	if p.tight(':') {
		timestamp = p.iso
		if p.clock.second, ok = p.digitsOf(2, 2); !ok {
			return false
		}
		if p.tight('.') && !p.skip(digits) {
			return false
		}
	}
	if p.try((*parser).meridiem) {
		return true
	}
	p.clock.military = !p.half.set && !p.part.set && (hour.first == '0' || p.iso && hour.width == 2)
	if timestamp || p.iso && !p.peek(0).isSymbol('-') {
		p.try((*parser).utcOffset)
	}
	return true
}

// utcOffset reads "Z", "+09:00", "-0500" or "+09".
func (p *parser) utcOffset() bool {
	if p.skip(utcMark) {
		return p.clock.offset.fill(0)
	}
	sign := 1
	if p.tight('-') {
		sign = -1
	} else if !p.symbol('+') {
		return false
	}
	hhmm, ok := p.digitsOf(4, 4)
	if !ok {
		if hhmm, ok = p.digitsOf(2, 2); !ok {
			return false
		}
		hhmm *= 100
		if p.tight(':') {
			var mm int
			mm, ok = p.digitsOf(2, 2)
			hhmm += mm
		}
	}
	// Zones run from -12:00 to +14:00.
	inRange := hhmm%100 < 60 && sign*hhmm >= -1200 && hhmm <= 1400
	return ok && inRange && p.clock.offset.fill(sign*(hhmm/100*3600+hhmm%100*60))
}

// letteredClock reads "15h30". Without "at", "2h" and "1h30" are likelier lengths.
func (p *parser) letteredClock() bool {
	cued := p.peek(-1).is(cue)
	hour, ok := p.digitsOf(1, 2)
	if !ok || !p.skip(hourLetter) {
		return false
	}
	var hasMinutes bool
	if !p.peek(0).spaced {
		p.clock.minute, hasMinutes = p.digitsOf(2, 2)
	}
	p.clock.military = true
	likely := cued || hour > 12 || hasMinutes && (hour > 6 || p.alone && !p.peek(-4).is(delayLead))
	return likely && hour < 24 && !p.peek(0).is(length) && p.clock.hour.fill(hour)
}

// markedHour reads "3 o'clock", or "세 시" with any minutes: "반", "10분", "10분 전".
func (p *parser) markedHour() bool {
	first := p.peek(0)
	hour, ok := p.numberWith(hourMark)
	if !ok || !p.clock.hour.fill(hour) {
		return false
	}
	if !isHangul(p.peek(-1).first) {
		p.try((*parser).meridiem)
		return true
	}
	if first.is(sino) && p.peek(0).midWord && p.peek(0).is(plain, closer) {
		return false // 오시면, 사시는
	}
	p.clock.military = first.first == '0' && !p.half.set && !p.part.set
	if p.skip(half) {
		p.clock.minute = 30
	} else {
		p.try((*parser).markedMinutes, (*parser).unmarkedMinutes)
	}
	return true
}

func (p *parser) markedMinutes() bool {
	n, ok := p.numberWith(minuteMark)
	if !ok || p.peek(0).is(during) {
		return false
	}
	if p.skip(before) {
		p.clock.early = n
		return n < 30 // "3시 30분 전" is a lead time.
	}
	p.clock.minute = n
	p.clock.second, _ = p.numberWith(secondMark)
	return true
}

func (p *parser) unmarkedMinutes() bool {
	var ok bool
	p.clock.minute, ok = p.digitsOf(2, 2)
	return ok && (p.peek(0).isEdge() || p.peek(0).is(particle))
}

// looseClock reads "9", "930", "9.30", "nine thirty", "nine oh five" or "half nine".
func (p *parser) looseClock() bool {
	first := p.peek(0)
	if isHangul(first.first) {
		return false
	}
	if n, ok := p.digitsOf(3, 4); ok {
		p.clock.minute, p.clock.military = n%100, first.first == '0'
		return n < 2400 && n%100 < 60 && p.clock.hour.fill(n/100)
	}
	halfPast := p.skip(half)
	hour, ok := p.number()
	if !ok || !p.clock.hour.fill(hour) {
		return false
	}
	if halfPast {
		p.clock.minute = 30
	} else {
		p.try((*parser).looseMinutes)
	}
	if p.peek(1).is(meridiem) {
		p.tight('.')
	}
	return true
}

func (p *parser) looseMinutes() bool {
	var ok bool
	switch {
	case p.skip(hundred): // As dictation writes 3:30: "three hundred and thirty".
		if ok = true; p.peek(0).is(and) && p.peek(1).is(tens, teens, ones) || p.peek(0).is(tens, teens) {
			p.skip(and)
			p.clock.minute, ok = p.number()
		}
	case p.tight('.'), p.peek(0).is(digits) && !p.peek(1).is(monthName, ordinalOf) && !p.peek(1).isSymbol('/'):
		p.clock.minute, ok = p.digitsOf(2, 2)
	case p.skip(zero):
		p.clock.minute, ok = p.take(ones)
	default:
		p.tight('-')
		if p.peek(0).is(tens, teens) {
			p.clock.minute, ok = p.number()
			unit, _ := p.peek(0).value(length)
			p.skipIf(unit == minutes && p.peek(1).isEdge())
		}
	}
	return ok
}

// minutesAndHour reads "a quarter past five" or "20 minutes to 2 pm".
func (p *parser) minutesAndHour() bool {
	p.skip(article)
	n, evident, ok := p.minuteCount()
	if !ok || n > 59 {
		return false
	}
	// "2 to 4" is a range, but "ten to four" is not.
	forward := p.skip(past)
	if !forward && !(evident && p.skip(to)) {
		return false
	}
	if !p.evidentClock() && !(p.looseClock() && p.countsNothing()) {
		return false
	}
	if forward {
		n = -n
	}
	p.clock.early = n
	return true
}

// minuteCount reads the minutes that come before their hour. They are evident
// when they could not be an hour themselves.
func (p *parser) minuteCount() (n int, evident, ok bool) {
	if p.skip(quarter) {
		return 15, true, true
	}
	if p.skip(half) {
		return 30, false, true
	}
	inWords := !p.peek(0).is(digits)
	n, ok = p.number()
	if unit, named := p.take(length); named {
		return n, true, ok && unit == minutes
	}
	return n, n%5 == 0 && (inWords || n > 12), ok
}
