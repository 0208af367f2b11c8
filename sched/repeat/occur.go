package repeat

import (
	"iter"
	"math"
	"time"

	"jipsa/sched/calendar"
)

const (
	// maxEffort is how many days or steps are tried before a series counts as
	// over. The rarest real date, 29 February on a given weekday, needs 15,000.
	maxEffort = 50_000
	// countEffort is the effort granted for each occurrence that is only counted
	// on the way to a later one.
	countEffort = 400
)

// First returns the first occurrence, which is the start itself if that fits.
func (r Rule) First(start time.Time) (time.Time, bool) {
	return r.Next(start, start.Add(-time.Second))
}

// Next returns the first occurrence after an instant, in the start's zone, or
// false when there are no more. Unless r has a Count, its cost does not depend on
// how long ago the series began.
func (r Rule) Next(start, after time.Time) (time.Time, bool) {
	for t := range r.From(start, after.Add(time.Nanosecond)) {
		return t, true
	}
	return time.Time{}, false
}

// Between returns the occurrences in [from, to). If there are more than
// MaxBetween it returns that many, with ErrTooMany.
func (r Rule) Between(start, from, to time.Time) ([]time.Time, error) {
	if last := to.Add(-time.Nanosecond); r.Until.IsZero() || last.Before(r.Until) {
		r.Until = last
	}
	var list []time.Time
	for t := range r.From(start, from) {
		if len(list) == MaxBetween {
			return list, ErrTooMany
		}
		list = append(list, t)
	}
	return list, nil
}

// From yields the occurrences at or after from, in order and in the start's zone.
// The caller must stop it: most series have no end.
func (r Rule) From(start, from time.Time) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		p, err := newPlan(r, start)
		if err != nil {
			return
		}
		wanted := max(from.Add(time.Second-1).Unix(), p.start.Unix())
		walkFrom, until := wanted, int64(math.MaxInt64)
		if p.Count > 0 {
			walkFrom = p.start.Unix()
		}
		if !p.Until.IsZero() {
			until = p.Until.Unix()
		}
		previous, seen := int64(math.MinInt64), 0
		p.walk(walkFrom, func(instant int64) bool {
			switch {
			case instant <= previous:
				return true
			case instant > until:
				return false
			case instant < wanted:
				p.effort += countEffort
			default:
				p.effort = maxEffort
				if !yield(time.Unix(instant, 0).In(start.Location())) {
					return false
				}
			}
			previous = instant
			seen++
			return seen != p.Count
		})
	}
}

// walk yields instants from a Unix time on, period by period, until yield
// declines or the effort is spent. It may pass Until by a day or two.
func (p *plan) walk(from int64, yield func(int64) bool) {
	loc := p.start.Location()
	// A skipped time late on the day before may have moved into from's day.
	firstDay, finalDay := max(dayOf(calendar.DateOf(time.Unix(from, 0).In(loc)))-1, p.first), lastDay
	if !p.Until.IsZero() {
		finalDay = min(finalDay, dayOf(calendar.DateOf(p.Until.In(loc)))+1)
	}
	positioned := len(p.Positions) > 0 && p.Freq.seconds() == 0
	var days []day
	p.effort = maxEffort
	for n := p.periodOf(firstDay); p.effort > 0; n++ {
		begin, end := p.period(n)
		if begin > finalDay {
			return
		}
		if !positioned {
			days = p.appendDays(days[:0], max(begin, firstDay), min(end, finalDay+1))
			for _, d := range days {
				if !p.on(d, p.offsets, from, yield) {
					return
				}
			}
			continue
		}
		days = p.appendDays(days[:0], begin, end)
		p.effort -= len(p.Positions) / 8
		perDay := len(p.offsets)
		for picks := p.picks(len(days) * perDay); len(picks) > 0; {
			i := picks[0] / perDay
			var offsets []int
			for ; len(picks) > 0 && picks[0]/perDay == i; picks = picks[1:] {
				offsets = append(offsets, p.offsets[picks[0]%perDay])
			}
			if !p.on(days[i], offsets, from, yield) {
				return
			}
		}
	}
}
