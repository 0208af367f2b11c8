package when

// The ways of picking one of the days that have a weekday's name.
const (
	thisOne = iota
	comingOne
	nextOne
	previousOne
)

// century completes a year that is given in two digits.
const century = 2000

// relativeDate reads a word that counts from today: "내일", "next week", "tonight".
func (p *parser) relativeDate() bool {
	t := p.peek(0)
	if t.is(homonym) && !p.alone && !p.peek(1).is(weekday, digits) || p.afterHour() {
		return false
	}
	p.sure = true
	if part, ok := p.take(tonight); ok {
		return (p.daysAway.fill(0) || p.daysAway.n == 0) && p.part.fill(part)
	}
	if exact, ok := p.take(present); ok {
		said := p.fromNow
		p.fromNow, p.rightNow = true, exact == 1
		return !said
	}
	if n, ok := p.take(weekendWord); ok {
		p.once = true
		return !p.hasDate() && p.daySet.fill(int(weekendDays)) && p.weeksAway.fill(n)
	}
	return p.takeInto(dayWord, &p.daysAway) || p.takeInto(weekWord, &p.weeksAway) ||
		p.takeInto(monthWord, &p.monthsAway) || p.takeInto(yearWord, &p.yearsAway)
}

// afterHour reports whether a Korean date would come after its time of day. It
// then opens what is to be done: "3시에 금요일 회의 준비".
func (p *parser) afterHour() bool {
	return !p.alone && (isHangul(p.peek(-1).first) || isHangul(p.peek(0).first)) && (p.clock.hour.set || p.shift.seconds != 0)
}

// takeInto consumes a token of kind k into s, if s is still empty.
func (p *parser) takeInto(k kind, s *slot) bool {
	n, ok := p.peek(0).value(k)
	return p.skipIf(ok && s.fill(n))
}

// namedYear reads "2027년", or four digits next to a date.
func (p *parser) namedYear() bool {
	if n, ok := p.numberWith(yearMark); ok {
		if n < 100 && p.peek(1).is(monthMark) {
			n += century
		}
		return n >= 1000 && p.year.fill(n)
	}
	if !p.month.set && !p.named.set {
		return false
	}
	p.dateSeparator()
	if p.peek(0).spaced && p.symbol('\'') { // "March 3, '27"
		n, ok := p.digitsOf(2, 2)
		return ok && p.year.fill(century+n)
	}
	n, ok := p.digitsOf(4, 4)
	if !ok && p.peek(0).is(millennium) {
		n, ok = p.take(millennium)
		p.skip(and)
		rest, _ := p.number()
		n += rest
	}
	return ok && n >= 1900 && !p.peek(-2).is(cue) && !p.peek(0).is(meridiem) && p.year.fill(n)
}

func (p *parser) dateSeparator() bool { return p.tight('-') || p.tight('/') }

// namedMonth reads "12월", or a month's name with any day beside it: "Dec 26",
// "26 December".
func (p *parser) namedMonth() bool {
	if p.afterHour() {
		return false
	}
	if n, ok := p.numberWith(monthMark); ok {
		p.sure = p.sure || p.peek(-2).is(digits) || !p.peek(0).midWord
		p.tight('-')
		return p.month.fill(n)
	}
	if !p.day.set && !p.nth.set && p.try((*parser).dayThenMonth, (*parser).monthThenDay) {
		p.sure = true
		return true
	}
	if p.peek(0).is(homonym) && !p.day.set && !p.nth.set && !p.introduced() && !p.peek(2).is(dayMark, sino, power) {
		return false
	}
	p.sure = true
	return p.takeInto(monthName, &p.month)
}

func (p *parser) dayThenMonth() bool {
	cued := p.peek(-1).is(cue)
	if !p.dayNumber() {
		return false
	}
	if !p.dateSeparator() && !p.peek(0).isSymbol(',') {
		p.skip(joiner)
	}
	if isHangul(p.peek(0).first) || !p.takeInto(monthName, &p.month) {
		return false
	}
	// In "at 5 Dec 26" the first number is an hour.
	return !cued || !p.peek(0).is(digits) || p.peek(0).width > 2
}

func (p *parser) monthThenDay() bool {
	if isHangul(p.peek(0).first) || !p.takeInto(monthName, &p.month) {
		return false
	}
	if !p.dateSeparator() && p.peek(0).is(lead, joiner) && p.peek(2).is(ordinalOf) {
		p.pos++
	}
	if p.peek(0).is(lead) && p.peek(1).is(ordinal, tens) && !p.peek(0).is(cue) || p.peek(0).isSymbol('.') && p.peek(1).is(digits) {
		p.pos++
	}
	return p.dayNumber() && !p.peek(0).is(meridiem, hourMark) && !p.peek(0).isSymbol(':')
}

func (p *parser) dayNumber() bool {
	n, ok := p.ordinalNumber()
	if !ok {
		n, ok = p.number()
	}
	return ok && n < 100 && p.day.fill(n)
}

// dayOfMonth reads "26일", "the 26th" or "말일".
func (p *parser) dayOfMonth() bool {
	if (p.lunar || p.month.set) && p.takeInto(lunarDay, &p.day) {
		p.lunar, p.sure = true, true
		return true
	}
	return !p.nth.set && !p.named.set && !p.afterHour() && p.try((*parser).finalDay, (*parser).markedDay, (*parser).ordinalDay, (*parser).dayOfNamedMonth, (*parser).dayAfterWeekday)
}

// dayAfterWeekday reads the number of "Monday 21" or "Friday 8 at noon", which is no hour.
func (p *parser) dayAfterWeekday() bool {
	placed := p.peek(-1).is(weekday) && isLatin(p.peek(-1).first) && !p.habit
	n, ok := p.digitsOf(1, 2)
	next := p.peek(0)
	ends := next.isEdge() || next.isSymbol('!') || next.isSymbol('?') || (next.isSymbol('.') || next.isSymbol(',')) && !p.peek(1).is(digits)
	return placed && ok && (next.is(cue) && !p.hasClock() && !p.peek(1).is(dayPart) && !p.peek(1).is(plain, theWord) || n > 12 && ends) && p.day.fill(n)
}

func (p *parser) finalDay() bool {
	n, _ := p.ordinalNumber() // "the 2nd last day"
	if n > 0 {
		p.skip(to)
	}
	if !p.skip(lastDay) && !((p.hasMonth() || p.peek(-1).is(everyWord)) && p.skip(monthEnd)) {
		return false
	}
	monthFollows := p.peek(0).is(monthName, monthWord, eachWord) || p.peek(1).is(monthName, monthWord, eachWord) || p.peek(2).is(monthWord)
	p.sure = true
	return (monthFollows || isHangul(p.peek(-1).first)) && n < 28 && p.day.fill(-max(n, 1))
}

func (p *parser) markedDay() bool {
	inWords := !p.peek(0).is(digits)
	n, ok := p.numberWith(dayMark)
	if !ok || p.peek(0).is(during) || p.daysAway.set && n > 0 && p.peek(0).is(plain) && !p.alone {
		return false
	}
	if !p.hasMonth() && !p.alone && !p.lunar && !p.peek(-3).is(everyWord) {
		// Without a month, 오일 is oil and 100일 an anniversary.
		if n > 31 || inWords && n < 10 && !p.peek(0).is(particle, weekday, halfOfDay) {
			return false
		}
	}
	p.sure = true
	return p.day.fill(n)
}

func (p *parser) ordinalDay() bool {
	prefaced := p.peek(-1).is(lead) || p.hasDate() || p.alone || p.beside
	n, ok := p.ordinalNumber()
	if !ok || n > 31 || !prefaced {
		return false
	}
	if unit, ok := p.peek(0).value(length); ok && unit == days {
		p.pos++
	} else if isHangul(p.peek(-1).first) || p.peek(0).is(ones) && !p.peek(1).is(meridiem) {
		return false
	}
	p.sure = true
	return !p.peek(0).is(plain, length, lastDay, whichDay, bound) && p.day.fill(n)
}

// dayOfNamedMonth reads the "20" of "20 of next month".
func (p *parser) dayOfNamedMonth() bool {
	n, ok := p.digitsOf(1, 2)
	return ok && p.peek(0).is(joiner) && !p.peek(0).isSymbol(',') && p.peek(1).is(monthWord) && p.day.fill(n)
}

// numericDate reads "12/26", "12/26/2026", "2026-12-26" or "2026. 12. 26.".
// The month comes before the day, unless it cannot.
func (p *parser) numericDate() bool {
	return !p.afterHour() && p.try((*parser).yearFirst, (*parser).yearLast, (*parser).namedMonthFields)
}

// namedMonthFields reads "2027-Sep-23" in any order, since each field shows what it is.
func (p *parser) namedMonthFields() bool {
	for i := range 3 {
		if i > 0 && !p.dateSeparator() {
			return false
		}
		if width := p.peek(0).width; !p.takeInto(monthName, &p.month) && !(width == 4 && p.takeInto(digits, &p.year)) && !(width <= 2 && p.takeInto(digits, &p.day)) {
			return false
		}
	}
	p.sure = true
	return true
}

func (p *parser) yearFirst() bool {
	year, ok := p.digitsOf(4, 4)
	separator := p.peek(0).first
	if !ok || !(p.symbol('-') || p.symbol('/') || p.symbol('.')) {
		return false
	}
	month, ok := p.digitsOf(1, 2)
	if !ok {
		month, ok = p.take(monthName)
	}
	if !ok || !p.symbol(separator) {
		return false
	}
	day, ok := p.digitsOf(1, 2)
	if separator == '.' {
		p.symbol('.')
	}
	p.sure, p.iso = true, separator == '-'
	return ok && p.year.fill(year) && p.month.fill(month) && p.day.fill(day)
}

func (p *parser) yearLast() bool {
	introduced := p.introduced() || p.alone || p.sure
	month, ok := p.digitsOf(1, 2)
	separator := p.peek(0).first
	if !ok || !(p.symbol('/') || p.tight('-') || p.tight('.')) {
		return false
	}
	day, ok := p.digitsOf(1, 2)
	if !ok || separator == '.' && day <= 12 && month <= 12 && !p.lunar {
		return false // "3.4.2027" is 3 April where it is written so
	}
	if p.tight(separator) {
		year, ok := p.digitsOf(2, 4)
		if year < 100 {
			year += century
		}
		if !ok || !p.year.fill(year) {
			return false
		}
	} else if next := p.peek(0); separator != '/' && !p.lunar && !next.is(weekday) || isLatin(next.first) && !introduced && !p.countsNothing() {
		return false // "2-4", "1/2 cup"
	}
	if month > 12 && day <= 12 {
		month, day = day, month
	}
	p.sure = true
	return p.month.fill(month) && p.day.fill(day)
}
