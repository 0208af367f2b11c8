package when

import (
	"slices"
	"time"
)

const (
	// maxYears is the longest delay, and keeps the arithmetic in range.
	maxYears = 200
	// A bare hour with no day passes over the hours before wakingHour, unless
	// it comes within soon.
	wakingHour = 7
	soon       = 3 * time.Hour
)

// resolve holds s against the calendar and the clock.
func (s *spec) resolve(now time.Time, hint slot) (Time, error) {
	const yearDays, daySeconds = 366, 24 * 60 * 60
	if a := s.shift; max(a.months, -a.months) > maxYears*12 || max(a.days, -a.days) > maxYears*yearDays ||
		max(a.seconds, -a.seconds) > maxYears*yearDays*daySeconds {
		return Time{}, ErrImpossible
	}
	timeOfDay := s.clock.hour.set || s.part.set || s.half.set
	movesDays := s.shift.months != 0 || s.shift.days != 0
	if s.shift.seconds != 0 || !movesDays && (s.fromNow || s.shift.set) {
		if timeOfDay || s.hasDate() {
			return Time{}, ErrUnclear
		}
		return s.shift.after(now)
	}
	if !s.hasDate() && !movesDays {
		return s.nextOccurrence(now, hint)
	}
	days, err := s.days(now)
	if err != nil {
		return Time{}, err
	}
	if !timeOfDay {
		return wholeDay(days, now)
	}
	return s.onDay(days, now, hint)
}

// after returns the moment that is a's length after now.
func (a amount) after(now time.Time) (Time, error) {
	t := now
	if day := a.from(dateOf(now)); day != dateOf(now) {
		hour, minute, second := now.Clock()
		t = day.at(hour*3600+minute*60+second, now.Location(), now)
	}
	if t = t.Add(time.Duration(a.seconds) * time.Second); t.Before(now) {
		return Time{}, ErrPast
	}
	return Time{At: t}, nil
}

func wholeDay(days []date, now time.Time) (Time, error) {
	if days[0].Before(dateOf(now).Time) {
		return Time{}, ErrPast
	}
	t := Time{At: days[0].at(0, now.Location(), now), Grain: Day}
	for _, other := range days[1:] {
		if !other.Before(dateOf(now).Time) {
			t.Others = append(t.Others, other.at(0, now.Location(), now))
		}
	}
	return t, nil
}

// moment puts s's minutes and zone to an hour of a day.
func (s *spec) moment(d date, hour int, now time.Time) time.Time {
	c, loc := s.clock, now.Location()
	if c.offset.set {
		loc = time.FixedZone("", c.offset.n)
	}
	return d.at(hour*3600+(c.minute-c.early)*60+c.second, loc, now).In(now.Location())
}

func (s *spec) grain() Grain {
	if s.clock.hour.set {
		return Exact
	}
	return PartOfDay
}

// onDay resolves a time of day on the first of days.
func (s *spec) onDay(days []date, now time.Time, hint slot) (Time, error) {
	hours, byHint, err := s.hours(hint)
	if err != nil {
		return Time{}, err
	}
	day, today := days[0], dateOf(now)
	if s.daysAway.set && day == today {
		day = s.sameNight(today, hours[0], now)
	}
	var readings []time.Time
	for _, hour := range hours {
		readings = append(readings, s.moment(day, hour, now))
	}
	if day == today && len(hours) == 2 && hours[0] < 12 && !byHint && readings[0].Before(now) {
		readings = readings[1:] // this morning's has passed, so it is this evening's
	}
	if readings[0].Before(now) {
		if day == today && !s.clock.hour.set {
			return Time{}, ErrVague // "tonight", said late
		}
		return Time{}, ErrPast
	}
	for _, other := range days[1:] {
		readings = append(readings, s.moment(other, hours[0], now))
	}
	others := slices.DeleteFunc(readings[1:], func(t time.Time) bool { return t.Before(now) })
	return Time{At: readings[0], Grain: s.grain(), Others: others}, nil
}

// sameNight returns the day whose hour is meant by "today" or "tonight". A
// night belongs to the days on both sides of it: "tonight at 2" said at 1 a.m.
// is within the hour, and "오늘 새벽 3시" said in the evening is still to come.
func (s *spec) sameNight(today date, hour int, now time.Time) date {
	yesterday := today.plusDays(-1)
	switch {
	case hour > 24 && !s.moment(yesterday, hour, now).Before(now):
		return yesterday
	case s.part == slot{dawn, true} && now.Hour() >= parts[evening].usual:
		return today.plusDays(1)
	}
	return today
}

// nextOccurrence resolves a time of day that has no day.
func (s *spec) nextOccurrence(now time.Time, hint slot) (Time, error) {
	hours, byHint, err := s.hours(hint)
	if err != nil {
		return Time{}, err
	}
	var readings []time.Time
	for _, hour := range hours {
		day := dateOf(now).plusDays(-1)
		for s.moment(day, hour, now).Before(now) {
			day = day.plusDays(1)
		}
		readings = append(readings, s.moment(day, hour, now))
	}
	if !s.clock.hour.set && dateOf(readings[0]) != dateOf(now) && s.part.set && s.part.n >= evening {
		return Time{}, ErrVague // "밤에", said late, is not tomorrow night
	}
	if len(readings) == 2 && !byHint {
		slices.SortFunc(readings, time.Time.Compare)
		if first := readings[0]; first.Hour() < wakingHour && first.Sub(now) > soon {
			slices.Reverse(readings)
		}
	}
	return Time{At: readings[0], Grain: s.grain(), Others: readings[1:]}, nil
}
