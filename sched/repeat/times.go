package repeat

import (
	"slices"
	"sort"
	"time"
)

// on yields the instants of a day that fits, from the Unix time from on, and
// reports whether to go on.
func (p *plan) on(d day, offsets []int, from int64, yield func(int64) bool) bool {
	unit := p.Freq.seconds()
	if step := int64(unit * p.Interval); step > 0 && step <= 3600 && len(p.Hours)+len(p.Minutes)+len(p.Seconds)+len(p.Positions) == 0 {
		return p.elapsed(d, step, from, yield)
	}
	walls := func(earliest int64, yield func(int64) bool) bool {
		if unit > 0 {
			return p.steps(d, earliest, yield)
		}
		skip := sort.Search(len(offsets), func(i int) bool { return int64(offsets[i]) >= earliest })
		for _, offset := range offsets[skip:] {
			if !yield(int64(offset)) {
				return false
			}
		}
		return true
	}
	if zone := p.zoneAt(d.wall() - daySeconds); zone == p.zoneAt(d.wall()+2*daySeconds) {
		midnight := d.wall() - zone
		return walls(from-midnight, func(second int64) bool { return yield(midnight + second) })
	}

	// The clocks change about now, so times may swap places or coincide.
	var instants []int64
	walls(0, func(second int64) bool {
		instant := d.date().At(0, 0, int(second), p.start.Location()).Unix()
		if d.wall()+second == p.startWall() {
			instant = p.start.Unix() // which may be the second of a doubled time
		}
		instants = append(instants, instant)
		return true
	})
	slices.Sort(instants)
	for _, instant := range instants {
		if instant >= from && !yield(instant) {
			return false
		}
	}
	return true
}

// elapsed yields the instants of d that are whole steps after the start.
func (p *plan) elapsed(d day, step, from int64, yield func(int64) bool) bool {
	loc, start := p.start.Location(), p.start.Unix()
	from, end := max(from, d.date().In(loc).Unix()), (d + 1).date().In(loc).Unix()
	for instant := start + ceilDiv(from-start, step)*step; instant < end; instant += step {
		if !yield(instant) {
			return false
		}
	}
	return true
}

// steps yields the times of d, in seconds of the wall clock from earliest on,
// for a rule of hours, minutes or seconds.
func (p *plan) steps(d day, earliest int64, yield func(int64) bool) bool {
	unit := int64(p.Freq.seconds())
	step, anchor := unit*int64(p.Interval), floorDiv(p.startWall(), unit)*unit-d.wall()
	for at := max(earliest-unit+1, 0); p.effort > 0; p.effort-- {
		if at = anchor + ceilDiv(at-anchor, step)*step; at >= daySeconds {
			return true
		}
		switch {
		case !allows(p.Hours, int(at/3600)):
			at += 3600 - at%3600
		case unit <= 60 && !allows(p.Minutes, int(at/60%60)):
			at += 60 - at%60
		case unit == 1 && !allows(p.Seconds, int(at%60)):
			at++
		default:
			for _, offset := range p.offsets {
				if second := at + int64(offset); second >= earliest && !yield(second) {
					return false
				}
			}
			at++
		}
	}
	return true
}

// zoneAt returns the series' offset from UTC at a Unix time.
func (p *plan) zoneAt(unix int64) int64 {
	_, offset := time.Unix(unix, 0).In(p.start.Location()).Zone()
	return int64(offset)
}

func (p *plan) startWall() int64 { return p.start.Unix() + p.zoneAt(p.start.Unix()) }
