package when

// number reads a whole number in digits or in words. Like the other readers in
// this file, it consumes nothing when it fails.
func (p *parser) number() (int, bool) {
	if n, ok := p.take(digits); ok {
		return n, true
	}
	if n, ok := p.take(tens); ok {
		return n + p.afterTens(ones), true
	}
	if n, ok := p.take(teens); ok {
		return n, true
	}
	if n, ok := p.take(ones); ok {
		return n, true
	}
	return p.sinoNumber()
}

// afterTens reads the second word of "twenty-one" or "열두", if there is one.
func (p *parser) afterTens(k kind) int {
	start := p.pos
	p.tight('-')
	if n, ok := p.take(k); ok && n < 10 {
		return n
	}
	p.pos = start
	return 0
}

// sinoNumber reads a Sino-Korean numeral, such as 이천이십칠.
func (p *parser) sinoNumber() (int, bool) {
	start, total := p.pos, 0
	for limit := 10000; ; {
		mark := p.pos
		digit, ok := p.take(sino)
		if !ok {
			digit = 1
		}
		size, ok := p.take(power)
		if !ok || size >= limit {
			p.pos = mark
			break
		}
		total, limit = total+digit*size, size
	}
	// 일 is both "one" and "day": 이십일 is the 20th, and 이십일일 the 21st.
	if !p.peek(0).is(dayMark) || p.peek(1).is(length, monthMark, hourMark) {
		digit, _ := p.take(sino)
		total += digit
	}
	return total, p.pos > start
}

// numberWith reads a number and the mark that follows it, as in "12월".
func (p *parser) numberWith(mark kind) (int, bool) {
	start := p.pos
	if n, ok := p.number(); ok && p.skip(mark) {
		return n, true
	}
	p.pos = start
	return 0, false
}

// ordinalNumber reads "third", "twenty-first", "26th" or "세 번째".
func (p *parser) ordinalNumber() (int, bool) {
	if n, ok := p.take(ordinal); ok {
		return n, true
	}
	start := p.pos
	if n, ok := p.take(tens); ok {
		if last := p.afterTens(ordinal); last > 0 {
			return n + last, true
		}
	}
	p.pos = start
	return p.numberWith(ordinalOf)
}

// digitsOf reads a number that is written with least to most digits.
func (p *parser) digitsOf(least, most int) (int, bool) {
	if w := p.peek(0).width; w < least || w > most {
		return 0, false
	}
	return p.take(digits)
}
