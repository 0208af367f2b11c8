package when

import (
	"cmp"
	"slices"
	"time"
)

// Role is what a span of a sentence says about the time.
type Role int

// The roles.
const (
	Moment Role = iota // a day, a time of day, a range or a repeat, or a piece of one
	Length             // "2시간 동안", "for an hour"
	Lead               // "30분 전에", "the day before"
)

// Span is a run of words about the time. Start and End are byte offsets into
// the text as given, and take in the words' own prepositions and particles.
type Span struct {
	Start, End int
	Role       Role
}

// Spans finds the words about the time in a sentence, in order. A time that only
// describes something, as in "내일 9시에 금요일 회의 준비", is left out. It fails
// if they don't fit together, or if the words beside one would change its meaning.
func Spans(text string) ([]Span, error) {
	s, err := newSentence(text)
	if err != nil {
		return nil, err
	}
	spans, _, err := s.find()
	return spans, err
}

// Find reads the time that a sentence holds, whatever it asks for. With ErrPast
// it also returns the time that has passed.
func Find(text string, now time.Time) (Time, error) {
	s, err := newSentence(text)
	if err != nil {
		return Time{}, err
	}
	pl, whole := s.readWhole()
	if !whole {
		if _, pl, err = s.find(); err != nil {
			return Time{}, err
		}
	}
	return pl.resolve(now, hintAmong(s.tokens))
}

// sentence is a text as tokens, but for a cron expression in it.
type sentence struct {
	tokens []token
	cron   piece
}

func newSentence(text string) (sentence, error) {
	if len(text) > MaxText {
		return sentence{}, ErrTooLong
	}
	text, cron := withoutCron(text)
	return sentence{lex(text), cron}, nil
}

// read reads text as one phrase, or says why it is not one.
func read(text string) (plan, error) {
	s, err := newSentence(text)
	if err != nil {
		return plan{}, err
	}
	if pl, whole := s.readWhole(); whole {
		return pl, nil
	}
	_, _, err = s.find()
	return plan{}, cmp.Or(err, ErrUnclear)
}

// readWhole reads all of s as one phrase, give or take punctuation and a polite ending.
func (s sentence) readWhole() (plan, bool) {
	p := &parser{tokens: s.tokens, alone: true}
	for isQuote(p.peek(0)) {
		p.pos++
	}
	pl, found := s.cron.plan, s.cron.End > 0
	for !p.atEnd() {
		c, ok := p.linkedClause(&pl)
		if ok {
			pl, ok = pl.with(c)
		}
		if found = true; !ok {
			return plan{}, false
		}
	}
	return pl, found
}

func (p *parser) atEnd() bool {
	return !slices.ContainsFunc(p.tokens[p.pos:], func(t token) bool {
		return !isQuote(&t) && !t.is(closer) && !t.isSymbol('.') && !t.isSymbol('!') && !t.isSymbol('?') && !t.isSymbol(',')
	})
}

func isQuote(t *token) bool { return t.isSymbol('"') || t.isSymbol('\'') }

// linkedClause reads a clause with the small words that tie it to the one before.
func (p *parser) linkedClause(sofar *plan) (plan, bool) {
	start := p.pos
	for range maxLinks + 1 {
		if c, ok := p.clause(sofar); ok {
			return c, true
		}
		if !p.skip(joiner, and, filler) && !p.skipIf(p.peek(0).is(closer) && !p.peek(0).spaced) {
			break
		}
	}
	p.pos = start
	return plan{}, false
}
