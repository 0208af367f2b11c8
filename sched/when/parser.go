package when

// slot is a number that a phrase may give once.
type slot struct {
	n   int
	set bool
}

// fill sets the slot, and fails if it was set already.
func (s *slot) fill(n int) bool {
	if s.set {
		return false
	}
	*s = slot{n, true}
	return true
}

// spec is what a phrase says, before it is held against a calendar.
type spec struct {
	year, month, day slot // day is final for the month's last
	weekday, which   slot
	nth              slot // the weekday's place in its month, or final

	daysAway, weeksAway, monthsAway, yearsAway slot

	part, half slot
	clock      clock
	shift      amount // from the day named, or else from now
	fromNow    bool

	iso  bool // the date has dashes, so its hour is on the 24-hour clock
	sure bool // some part of it can be nothing but a time
}

// final is the last day of a month, or its last such weekday.
const final = -1

func (s *spec) hasDate() bool {
	return s.year.set || s.month.set || s.day.set || s.weekday.set ||
		s.daysAway.set || s.weeksAway.set || s.monthsAway.set || s.yearsAway.set
}

func (s *spec) hasMonth() bool { return s.month.set || s.monthsAway.set }

// parser reads one phrase into its spec. A rule is a method that reports
// whether it matched; one that fails may leave anything behind, so rules are
// called through try.
type parser struct {
	spec
	tokens []token
	pos    int
	alone  bool // the text holds only the phrase, so no word has its everyday meaning
}

type rule func(*parser) bool

// try applies the first rule that matches, and changes nothing if none does.
func (p *parser) try(rules ...rule) bool {
	pos, before := p.pos, p.spec
	for _, r := range rules {
		if r(p) {
			return true
		}
		p.pos, p.spec = pos, before
	}
	return false
}

// peek returns the token that is n places ahead of the next one.
func (p *parser) peek(n int) token {
	if i := p.pos + n; i >= 0 && i < len(p.tokens) {
		return p.tokens[i]
	}
	return token{}
}

// take consumes the next token if it is of kind k.
func (p *parser) take(k kind) (int, bool) {
	value, ok := p.peek(0).value(k)
	if ok {
		p.pos++
	}
	return value, ok
}

// skip consumes the next token if it is of any of the kinds.
func (p *parser) skip(kinds ...kind) bool { return p.skipIf(p.peek(0).is(kinds...)) }

// symbol consumes the next token if it is the character r.
func (p *parser) symbol(r rune) bool { return p.skipIf(p.peek(0).isSymbol(r)) }

// tight consumes the character r if it has no space on either side.
func (p *parser) tight(r rune) bool {
	return !p.peek(0).spaced && !p.peek(1).spaced && !p.peek(1).isEdge() && p.symbol(r)
}

func (p *parser) skipIf(ok bool) bool {
	if ok {
		p.pos++
	}
	return ok
}

func (t token) isSymbol(r rune) bool { return t.width == 1 && t.first == r }

// countsNothing reports whether the number just read stands by itself, unlike
// those of "at 3 houses" and "the 2nd floor".
func (p *parser) countsNothing() bool {
	next := p.peek(0)
	return !next.is(plain, length, ordinalOf, digits, monthMark) && !next.isSymbol('%')
}

// maxLinks is the most small words in a row that open a phrase or join its parts.
const maxLinks = 3

// phrase reads as many parts as fit together.
func (p *parser) phrase() bool {
	if !p.try(func(p *parser) bool { return p.linkedPart(lead) }) {
		return false
	}
	for p.try(func(p *parser) bool { return p.linkedPart(lead, joiner) }) {
	}
	return true
}

// linkedPart reads one part, with the small words before it and its particles.
// Every part fills a slot, which bounds the length of a phrase.
func (p *parser) linkedPart(links ...kind) bool {
	for range maxLinks + 1 {
		if p.try(
			(*parser).delay, (*parser).numericDate, (*parser).nthWeekday, (*parser).namedWeekday,
			(*parser).namedYear, (*parser).namedMonth, (*parser).clockTime, (*parser).dayOfMonth,
			(*parser).relativeDate, (*parser).partOfDay, (*parser).bareHour, (*parser).bareDelay,
		) {
			for i := 0; i < maxLinks && p.skip(particle); i++ {
			}
			return true
		}
		if !p.skip(links...) {
			break
		}
	}
	return false
}
