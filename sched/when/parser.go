package when

// parser reads a point at a time into its spec. A rule is a method that reports
// whether it matched; one that fails may leave anything behind, so rules are
// called through try.
type parser struct {
	spec
	tokens []token
	pos    int
	alone  bool // the text holds only the phrase, so no word has its everyday meaning
	beside bool // the point stands beside another, or after "every", so the same holds for its first word

	seenPoint, seenRepeat bool // earlier in the sentence
	clauseEnd             int  // the token after the last clause
}

func newParser(text string) *parser { return &parser{tokens: lex(text)} }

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
func (p *parser) peek(n int) *token {
	if i := p.pos + n; i >= 0 && i < len(p.tokens) {
		return &p.tokens[i]
	}
	return edge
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

func (t *token) isSymbol(r rune) bool { return t.width == 1 && t.first == r }

// countsNothing reports whether the number just read stands by itself, unlike
// those of "at 3 houses" and "the 2nd floor".
func (p *parser) countsNothing() bool {
	next := p.peek(0)
	return !next.is(plain, length, ordinalOf, digits, monthMark, timesMark) && !next.isSymbol('%')
}

// maxLinks is the most small words in a row that open a phrase or join its parts.
const maxLinks = 3

// parts reads as many parts of a point as fit together.
func (p *parser) parts() bool {
	if !p.try(func(p *parser) bool { return p.linkedPart(lead) }) {
		return false
	}
	for p.try(func(p *parser) bool { return p.linkedPart(lead, joiner, filler) }) {
	}
	return true
}

// linkedPart reads one part, with the small words before it and its particles.
// Every part fills a slot, which bounds the length of a phrase.
func (p *parser) linkedPart(links ...kind) bool {
	for range maxLinks + 1 {
		if p.onePart() {
			p.particles()
			return true
		}
		if !p.skip(links...) && !p.skipIf(p.peek(0).is(whichDay) && !p.hasDate() && p.peek(1).is(monthName, digits, ordinal) && !p.peek(0).is(lastOne) && !p.peek(2).is(length)) &&
			!p.skipIf(p.peek(0).is(whichDay) && p.peek(1).is(digits) && p.peek(2).is(dayMark)) {
			break
		}
	}
	return false
}

// The kinds that a number, and a length of time, can start with.
var (
	numerals = setOf(digits, ones, teens, tens, sino, power)
	amounts  = numerals.and(dayCount, article, couple, half, quarter, length)
)

// partRule reads a part that starts with a token of one of the kinds.
type partRule struct {
	opens kindSet
	read  rule
}

// partRules are tried in order. They are set in init, since some call linkedPart.
var partRules []partRule

func init() {
	partRules = []partRule{
		{numerals.and(ordinal, closestWord, weekday), (*parser).soughtWeekday},
		{amounts.and(delayLead, from), (*parser).delay},
		{setOf(digits, monthName), (*parser).numericDate},
		{numerals.and(ordinal, lastOne), (*parser).nthWeekday},
		{numerals.and(ordinal, lastOne, whichDay), (*parser).businessDay},
		{setOf(daySet, dayLetter), (*parser).weekdaySet},
		{setOf(whichDay, weekday, dayLetter), (*parser).namedWeekday},
		{setOf(whichDay, namedDay), (*parser).namedDay},
		{setOf(calendarWord), (*parser).calendarName},
		{numerals.and(symbol, millennium), (*parser).namedYear},
		{numerals.and(ordinal, monthName), (*parser).namedMonth},
		{numerals.and(article, half, quarter, namedClock, timeMark), (*parser).clockTime},
		{numerals.and(ordinal, lastDay, monthEnd, lunarDay), (*parser).dayOfMonth},
		{setOf(tonight, present, weekendWord, dayWord, weekWord, monthWord, yearWord), (*parser).relativeDate},
		{setOf(besideWord), (*parser).dayBeside},
		{setOf(halfOfDay, dayPart), (*parser).partOfDay},
		{numerals.and(half), (*parser).bareHour},
		{amounts, (*parser).bareDelay},
	}
}

func (p *parser) onePart() bool {
	kinds := p.peek(0).kinds
	for _, r := range partRules {
		if r.opens.meets(kinds) && p.try(r.read) {
			return true
		}
	}
	return false
}
