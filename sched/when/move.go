package when

import (
	"slices"
	"time"
)

// nearby is how close a bare hour must be to an entry's old time to stay in its half of the day.
const nearby = 3 * time.Hour

// Move reads a phrase as the new time of an entry that is at old. What the
// phrase leaves out stays as it was: "3시" keeps the day, "금요일" the time of day,
// and "1시간 뒤로" or "30 minutes earlier" counts from old.
func Move(phrase string, old Time, now time.Time, about string) (t Time, err error) {
	if by, ok := readShift(phrase); ok {
		t = Time{At: by.after(old.At), Grain: old.Grain, AllDay: old.AllDay}
		if by.seconds != 0 && old.Grain == Day {
			return Time{}, ErrVague
		}
		if t.At.Before(now) && (t.Grain != Day || dateOf(t.At) != dateOf(now)) {
			err = ErrPast
		}
	} else {
		var pl plan
		if pl, err = read(phrase); err != nil {
			return Time{}, err
		}
		if len(pl.starts) == 1 && pl.starts[0].shift.seconds == 0 {
			pl.starts = []spec{pl.starts[0].keeping(old, now, &pl)}
		}
		t, err = pl.resolve(now, hintIn(about))
	}
	if t.End.IsZero() && !old.End.IsZero() && (t.Grain == Day) == (old.Grain == Day) {
		if t.End = t.At.Add(old.End.Sub(old.At)); t.Grain == Day {
			t.End = dateOf(t.At).plusDays(dateOf(old.End).minus(dateOf(old.At))).at(0, now.Location(), now)
		}
	}
	return t, err
}

// keeping fills in from old what s leaves open.
func (s spec) keeping(old Time, now time.Time, pl *plan) spec {
	at := laterOf(old.At, dateOf(now).at(0, now.Location(), now))
	switch {
	case pl.repeats() || pl.since != nil:
	case !s.hasDate() && !s.shift.set && !s.fromNow:
		s.daysAway = slot{dateOf(at).minus(dateOf(now)), true}
	case s.weeksAway.set && !s.hasDay():
		s.weekday = slot{int(at.Weekday()), true}
	case s.hasMonth() && !s.hasDay():
		s.day = slot{at.Day(), true}
	}
	if old.Grain == Day || pl.allDay {
		return s
	}
	hours, _, _ := s.hours(slot{})
	oldHour := old.At.Hour()
	near := slices.IndexFunc(hours, func(hour int) bool {
		gap := time.Duration(max(hour-oldHour, oldHour-hour)) * time.Hour
		return gap < nearby || gap == nearby && hour >= wakingHour
	})
	switch {
	case !s.hasClock() && pl.every.step == 0 && pl.every.cron == "":
		s.clock = clock{hour: slot{oldHour, true}, minute: old.At.Minute(), military: true}
	case !s.clock.hour.set && s.half.set: // "오후로"
		s.clock = clock{hour: slot{(oldHour+11)%12 + 1, true}, minute: old.At.Minute()}
	case len(hours) == 2 && near >= 0:
		s.clock.hour.n, s.clock.military = hours[near], true
	}
	return s
}

// readShift reads "1시간 뒤로", "30분 앞으로", "by a day" or "an hour earlier".
func readShift(phrase string) (amount, bool) {
	p := newParser(phrase)
	p.skip(untilWord) // "by"
	isDate := p.peek(1).is(dayMark) && !p.peek(2).is(delayTail, before, early)
	if isDate || !p.amount() {
		return amount{}, false
	}
	if p.skip(before, early) {
		p.shift.reverse()
	} else {
		p.skip(delayTail)
	}
	fromNow := p.peek(0).first == '에'
	p.particles()
	return p.shift, !fromNow && p.atEnd()
}

// ParseLeads reads lead times alone, for an entry that starts at a time: "30분
// 전", "1 day and 10 minutes before". A bare length counts as one.
func ParseLeads(phrase string, of time.Time) ([]time.Duration, error) {
	pl, err := read(phrase)
	for _, s := range pl.starts {
		if pl.leads = append(pl.leads, notice{amount: s.shift}); !s.shift.set || s.hasDate() || s.hasClock() {
			return nil, ErrUnclear
		}
	}
	if err == nil && len(pl.leads) == 0 {
		err = ErrUnclear
	}
	return leadsOf(pl.leads, of), err
}

// ParseClock reads a time of day alone, as the time since midnight.
func ParseClock(phrase, about string) (time.Duration, error) {
	pl, err := read(phrase)
	if err != nil {
		return 0, err
	}
	s, _ := pl.lastPoint()
	if !s.hasClock() || s.hasDate() {
		return 0, ErrUnclear
	}
	hours, _, err := s.hours(hintIn(about))
	if err != nil {
		return 0, err
	}
	return time.Duration(hours[0]%24)*time.Hour + time.Duration(s.clock.minute-s.clock.early)*time.Minute, nil
}
