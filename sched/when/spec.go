package when

import "cmp"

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

// spec is a point as it was said, before it is held against a calendar.
type spec struct {
	dateSpec
	timeSpec
	iso  bool // the date has dashes, so its hour is on the 24-hour clock
	sure bool // some part of it can be nothing but a time
}

type dateSpec struct {
	year, month, day slot // a negative day counts from the month's end
	weekday, which   slot
	nth, nth2        slot // the weekday's places in its month, or final
	workday          slot // a business day's place in its month, or final
	daySet           slot // a weekdaySet
	named            slot // an index into namedDays
	seek             seek

	daysAway, weeksAway, monthsAway, yearsAway slot

	shift       amount // from the day named, or else from now
	fromNow     bool
	rightNow    bool // even whole days count from this minute
	lunar, leap bool
	habit, once bool // its days mean each such day, or only the coming one
}

type timeSpec struct {
	part, half slot
	clock      clock
}

// seek is a weekday counted from another day: "the third Tuesday after", "the closest Monday to".
type seek struct {
	weekday slot
	n       int // negative for before
	closest bool
}

// final is the last day of a month, or its last such weekday.
const final = -1

func (s *dateSpec) hasDate() bool {
	return s.hasDay() || s.year.set || s.hasMonth() || s.weeksAway.set || s.yearsAway.set
}

// hasDay reports whether it says more than a week, a month or a year.
func (s *dateSpec) hasDay() bool {
	return s.day.set || s.weekday.set || s.daysAway.set || s.named.set || s.daySet.set || s.workday.set
}

func (s *dateSpec) hasMonth() bool { return s.month.set || s.monthsAway.set }

func (s *dateSpec) isRelative() bool {
	return s.daysAway.set || s.weeksAway.set || s.monthsAway.set || s.yearsAway.set || s.which.set || s.shift.set
}

func (s *dateSpec) isWeekday() bool { return s.weekday.set && *s == dateSpec{weekday: s.weekday} }

func (s *timeSpec) hasClock() bool { return s.clock.hour.set || s.part.set || s.half.set }

func (s *spec) isEmpty() bool { return !s.hasDate() && !s.hasClock() && !s.shift.set && !s.fromNow }

// with joins two points that stand apart in a sentence, and reports whether each
// says what the other leaves open.
func (s spec) with(t spec) (spec, bool) {
	moves := func(s spec) bool { return s.shift.set || s.fromNow }
	ok := !(s.hasDay() && t.hasDay()) && !(s.clock.hour.set && t.clock.hour.set) &&
		!(moves(s) && (t.hasDate() || moves(t))) && !(moves(t) && s.hasDate()) &&
		!(s.shift.seconds != 0 && t.hasClock()) && !(t.shift.seconds != 0 && s.hasClock())
	if t.hasDay() || moves(t) {
		s.dateSpec, t.dateSpec = t.dateSpec, s.dateSpec
	}
	for _, pair := range [...][2]*slot{
		{&s.year, &t.year}, {&s.month, &t.month}, {&s.weeksAway, &t.weeksAway}, {&s.monthsAway, &t.monthsAway},
		{&s.yearsAway, &t.yearsAway}, {&s.part, &t.part}, {&s.half, &t.half},
	} {
		ok = ok && (!pair[1].set || pair[0].fill(pair[1].n) || *pair[0] == *pair[1])
	}
	s.clock = cmp.Or(s.clock, t.clock)
	s.lunar, s.sure = s.lunar || t.lunar, s.sure || t.sure
	return s, ok
}

// correct replaces what right says anew, and keeps the rest.
func (s *spec) correct(right spec) {
	switch {
	case right.shift.seconds != 0:
		*s = right
	case right.hasDate() || right.shift.set:
		s.dateSpec = right.within(*s)
	}
	if right.hasClock() {
		if s.shift.seconds != 0 {
			s.shift = amount{}
		}
		if right.part.set || right.half.set || right.clock.military || right.clock.hour.n > 12 {
			s.part, s.half = right.part, right.half
		}
		s.clock = cmp.Or(right.clock, s.clock)
	}
}

// within returns s's date in the week or the month of another, if it names none itself.
func (s spec) within(other spec) dateSpec {
	d := s.dateSpec
	switch {
	case s.isWeekday():
		d.weeksAway, d.which, d.habit = other.weeksAway, other.which, other.habit
	case (s.day.set || s.nth.set) && !s.hasMonth():
		d.year, d.month, d.monthsAway, d.yearsAway, d.lunar = other.year, other.month, other.monthsAway, other.yearsAway, other.lunar
	}
	return d
}

// shareAmong lets the points of a list lend each other what is said only once:
// the day comes before its times, and the time after its days.
func shareAmong(list []spec) {
	for i := 1; i < len(list); i++ {
		prev, s := list[i-1], &list[i]
		if s.hasDate() || s.shift.set {
			s.dateSpec = s.within(prev)
			continue
		}
		if s.dateSpec = prev.dateSpec; !s.part.set && !s.half.set && s.clock.hour.n%12 > prev.clock.hour.n%12 && s.clock.hour.n < 12 && prev.isLate() {
			s.half = slot{pm, true}
		}
	}
	for i := len(list) - 2; i >= 0; i-- {
		s, next := &list[i], list[i+1]
		if !s.hasClock() && s.shift.seconds == 0 {
			s.timeSpec = next.timeSpec
		}
		if !s.hasDate() && !s.shift.set {
			s.dateSpec = next.dateSpec
		}
	}
}

func (s *timeSpec) isLate() bool {
	return s.half == slot{pm, true} || s.part.set && s.part.n >= afternoon
}

// leanOn settles a bare hour by the end of its range: "11-1pm" starts in the morning.
func (s *spec) leanOn(end spec) {
	starts, _, startErr := s.hours(slot{})
	ends, _, endErr := end.hours(slot{})
	if startErr != nil || endErr != nil || len(starts) != 2 || len(ends) != 1 {
		return
	}
	gap := func(hour int) int {
		return ((ends[0]-hour)*60 + end.clock.minute - s.clock.minute + 48*60 - 1) % (24 * 60)
	}
	s.clock.hour.n, s.clock.military = starts[0], true
	if gap(starts[1]) < gap(starts[0]) {
		s.clock.hour.n = starts[1]
	}
}
