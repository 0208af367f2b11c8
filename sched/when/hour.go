package when

// The halves of a day, each as the hour that it starts at.
const (
	am = 0
	pm = 12
)

// The parts of a day.
const (
	dawn = iota
	morning
	midday
	afternoon
	evening
	night
	noPart
)

// window is a run of hours. Those from 24 on are after the midnight that ends
// the day.
type window struct{ first, last int }

// pick returns the hour in w that differs from hour by a multiple of step.
func (w window) pick(hour, step int) (int, bool) {
	for h := hour % step; h <= w.last; h += step {
		if h >= w.first {
			return h, true
		}
	}
	return 0, false
}

// parts holds the hours that each part of the day can be said with, and the
// one that it means by itself.
var parts = [...]struct {
	window
	usual int
}{
	dawn:      {window{0, 9}, 6},
	morning:   {window{0, 11}, 9},
	midday:    {window{10, 18}, 12},
	afternoon: {window{12, 23}, 15},
	evening:   {window{16, 24}, 18},
	night:     {window{17, 28}, 21},
}

// hinted holds the hours that a hint can decide. "Wake me at 2" may be a nap.
var hinted = [...]window{morning: {4, 11}, midday: {11, 14}, evening: {16, 23}}

// hintIn returns the part of the day that the words suggest, if they agree on one.
func hintIn(text string) slot { return hintAmong(lex(text[:min(len(text), MaxText)])) }

func hintAmong(tokens []token) slot {
	var found slot
	for _, t := range tokens {
		if part, ok := t.value(hint); ok && !found.fill(part) && found.n != part {
			return slot{}
		}
	}
	return found
}

// hours returns the hour that s means. For a bare hour it returns two, the
// likelier first; byHint tells whether the hint chose between them.
func (s *timeSpec) hours(hint slot) (hours []int, byHint bool, err error) {
	c := s.clock
	if !c.hour.set {
		return []int{s.usualHour()}, false, nil
	}
	hour := c.hour.n
	if hour > 24 || c.minute > 59 || c.second > 59 {
		return nil, false, ErrImpossible
	}
	step := 12
	if c.military || hour == 0 || hour > 12 {
		step = 24
	}
	ok := true
	if s.half.set {
		hour, ok = window{s.half.n, s.half.n + 11}.pick(hour, step)
		step = 24
	}
	if ok && s.part.set {
		hour, ok = parts[s.part.n].pick(hour, step)
		step = 24
	}
	if !ok {
		return nil, false, ErrImpossible
	}
	if step == 24 {
		return []int{hour}, false, nil
	}
	likely, byHint := hinted[hint.n].pick(hour, 12)
	if byHint = byHint && hint.set; !byHint {
		likely, _ = window{7, 18}.pick(hour, 12)
	}
	if likely > 12 {
		return []int{likely, likely - 12}, byHint, nil
	}
	return []int{likely, likely + 12}, byHint, nil
}

func (s *timeSpec) usualHour() int {
	switch {
	case s.part.set:
		return parts[s.part.n].usual
	case s.half.n == pm:
		return parts[afternoon].usual
	}
	return parts[morning].usual
}
