package when

import (
	"errors"
	"slices"
)

// piece is a run of clauses that stand together in a sentence.
type piece struct {
	Span
	plan
	first, last int  // its tokens
	describes   bool // it may only describe the word after it: "금요일 회의"
}

// maxPieces is the most separate pieces of time that a sentence may hold.
const maxPieces = 8

func (s sentence) find() ([]Span, plan, error) {
	pieces, err := (&parser{tokens: s.tokens}).pieces()
	if s.cron.End > 0 {
		pieces = append(pieces, s.cron)
		slices.SortFunc(pieces, func(a, b piece) int { return a.Start - b.Start })
	}
	if err != nil {
		return nil, plan{}, err
	}
	if len(pieces) == 0 {
		return nil, plan{}, ErrNoTime
	}
	spans, pl, err := merge(pieces)
	if !errors.Is(err, ErrSeveral) {
		return spans, pl, err
	}
	// Of times that don't fit together, those that describe something give way,
	// unless their day may be the only one that was meant.
	kept := slices.DeleteFunc(slices.Clone(pieces), func(p piece) bool { return p.describes })
	if len(kept) == 0 && pieces[0].isWhole() {
		kept = pieces[:1]
	}
	if slices.ContainsFunc(kept, piece.isDated) || !slices.ContainsFunc(pieces, piece.isDated) || pieces[0].isClockOnly() && !pieces[0].describes {
		if spans, pl, err := merge(kept); err == nil && (len(pl.starts) > 0 || pl.repeats()) {
			return spans, pl, nil
		}
	}
	return nil, plan{}, ErrSeveral
}

func (p piece) isDated() bool {
	s, _ := p.lastPoint()
	return s.hasDate() || s.shift.set || p.repeats()
}

func (p piece) isWhole() bool {
	s, _ := p.lastPoint()
	return p.isDated() && (s.clock.hour.set || s.shift.seconds != 0)
}

func (p piece) hasHour() bool {
	s, _ := p.lastPoint()
	return s.hasClock()
}

func (p piece) isClockOnly() bool { return p.hasHour() && !p.isDated() }

func merge(pieces []piece) (spans []Span, pl plan, err error) {
	for i, p := range pieces {
		// Korean says the day first, so one that describes something after the hour is not the day meant.
		s, _ := p.lastPoint()
		if i > 0 && pieces[i-1].hasHour() && !pieces[i-1].describes && p.describes && p.korean && s.hasDate() {
			return nil, pl, ErrSeveral
		}
		var fits bool
		if pl, fits = pl.with(p.plan); !fits {
			return nil, pl, ErrSeveral
		}
		spans = append(spans, p.Span)
	}
	return spans, pl, nil
}

// pieces reads every run of clauses that can be nothing but a time.
func (p *parser) pieces() (found []piece, err error) {
	for p.pos < len(p.tokens) {
		first := p.pos
		t, next := p.peek(0), p.peek(1)
		// Beside Korean, two letters are likelier a title than a zone: "7시 PT".
		if topic, ok := t.value(refusal); ok && !(topic == zones && t.width == 2 && isLatin(t.first) && (isHangul(p.peek(-1).first) || isHangul(next.first))) {
			return nil, refusals[topic]
		}
		if !(t.is(plain, symbol) && !t.is(dayLetter, cue) || t.midWord && t.is(lead) || endsVerb(t, next)) {
			if run := p.run(); len(run) > 0 {
				if err := p.checkNeighbours(run[0].first, run[len(run)-1]); err != nil {
					return nil, err
				}
				if found = append(found, run...); len(found) > maxPieces {
					return nil, ErrSeveral
				}
				p.pos = run[len(run)-1].last + 1
				continue
			}
			p.pos = first
			if t.is(cue) && isNumber(next) || t.is(adverb) && next.is(lead) && isOrdinal(p.tokens[first+2:]) || t.is(eachTail) && !p.peek(-1).is(plain) {
				return nil, ErrUnclear // perhaps more of the time: "at 5 call mom", "on the 2nd pay Sam"
			}
		}
		p.pos = first + 1
	}
	return found, nil
}

// run reads clauses for as long as they fit together, and returns a piece for
// each stretch that has one role.
func (p *parser) run() (run []piece) {
	var sofar plan
	for read := (*parser).clause; ; read = (*parser).linkedClause {
		first := p.pos
		c, ok := read(p, &sofar)
		before, _ := sofar.lastPoint()
		s, _ := c.lastPoint()
		last, next := p.peek(-1), p.peek(0)
		describes := len(c.starts) > 0 && !c.repeats() && !last.is(particle, sinceTail) && !p.tokens[first].is(lead, delayLead, sinceWord, betweenWord) &&
			s.shift.seconds == 0 && (next.is(plain) || next.isSymbol('\'') || isHangul(next.first) && !next.is(follower))
		insideWord := p.tokens[min(first, len(p.tokens)-1)].midWord && len(run) == 0 && next.midWord && p.pos == first+1
		merged, fits := sofar.with(c)
		if !ok || insideWord || !c.sure && (!sofar.sure || before.hasClock()) || len(run) > 0 && (!fits || before.hasClock() && describes && s.hasDate() && isHangul(last.first)) {
			p.pos = first
			return run
		}
		sofar, p.clauseEnd = merged, p.pos
		p.seenPoint, p.seenRepeat = p.seenPoint || len(c.starts) > 0, p.seenRepeat || sofar.repeats()

		one := piece{Span{p.tokens[first].start, last.end, c.role()}, c, first, p.pos - 1, describes}
		one.korean = isHangul(last.first)
		if n := len(run) - 1; n >= 0 && run[n].Role == one.Role {
			one.Start, one.first = run[n].Start, run[n].first
			one.plan, _ = run[n].plan.with(c)
			one.korean, one.describes, run = isHangul(last.first), describes && !sofar.repeats(), run[:n]
		}
		run = append(run, one)
	}
}

func (pl *plan) role() Role {
	switch {
	case len(pl.leads) > 0:
		return Lead
	case pl.length.set:
		return Length
	}
	return Moment
}
