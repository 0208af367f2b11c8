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
	movesDays := s.shift.months != 0 || s.shift.days != 0 || s.shift.workdays != 0 || s.seek.weekday.set
	if s.shift.seconds != 0 || !movesDays && (s.fromNow || s.shift.set) || s.rightNow && !s.hasClock() {
		if s.hasClock() || s.hasDate() && !(s.daysAway == slot{0, true}) {
			return Time{}, ErrUnclear
		}
		t := Time{At: s.shift.after(now)}
		return t, pastIf(t.At.Before(now))
	}
	if !s.hasDate() && !movesDays {
		return s.nextOccurrence(now, hint)
	}
	days, err := s.days(now)
	if err != nil {
		return Time{}, err
	}
	t, err := wholeDay(days, now)
	if s.hasClock() {
		t, err = s.onDay(days, now, hint)
		// "금요일 7시", said on a Friday before then, is today: a week early is noticed, a week late is not.
		if today := dateOf(now); s.weekday.set && len(days) == 2 && days[1] == today && !s.which.set &&
			slices.ContainsFunc(t.Guesses, func(g Guess) bool { return g.Doubt == WhichDay }) {
			t, err = s.onDay([]date{today, days[0]}, now, hint)
		}
	}
	if s.lunar && !s.shift.set {
		t.Lunar, _ = days[0].calendar().Lunar() // It came from the same table.
		if s.month.set && s.day.n > 0 {
			t.Lunar.Day, t.Lunar.Leap = s.day.n, s.leap
		}
	}
	return t, err
}

func pastIf(past bool) error {
	if past {
		return ErrPast
	}
	return nil
}

// after returns the moment that is a's length after t.
func (a amount) after(t time.Time) time.Time {
	if day := a.from(dateOf(t)); day != dateOf(t) {
		hour, minute, second := t.Clock()
		t = day.at(hour*3600+minute*60+second, t.Location(), t)
	}
	return t.Add(time.Duration(a.seconds) * time.Second)
}

func wholeDay(days []date, now time.Time) (Time, error) {
	t := Time{At: days[0].at(0, now.Location(), now), Grain: Day}
	for _, other := range days[1:] {
		if !other.Before(dateOf(now).Time) {
			t.Guesses = append(t.Guesses, Guess{WhichDay, Time{At: other.at(0, now.Location(), now), Grain: Day}})
		}
	}
	return t, pastIf(days[0].Before(dateOf(now).Time))
}

// guess adds another reading, if it is still ahead.
func (t *Time) guess(doubt Doubt, at, now time.Time) {
	if !at.Before(now) {
		t.Guesses = append(t.Guesses, Guess{doubt, Time{At: at, Grain: t.Grain}})
	}
}

// moment puts s's minutes and zone to an hour of a day.
func (s *timeSpec) moment(d date, hour int, now time.Time) time.Time {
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
	t := Time{At: readings[0], Grain: s.grain()}
	if t.At.Before(now) && day == today && !s.clock.hour.set && now.Hour() <= s.lastHour() {
		return Time{}, ErrVague // "tonight", said late
	}
	for _, other := range readings[1:] {
		t.guess(WhichHalf, other, now)
	}
	for _, other := range days[1:] {
		t.guess(WhichDay, s.moment(other, hours[0], now), now)
	}
	return t, pastIf(t.At.Before(now))
}

// lastHour is the last hour of s's part of the day.
func (s *timeSpec) lastHour() int {
	if s.part.set {
		return parts[s.part.n].last
	}
	return s.half.n + 11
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
	t := Time{At: readings[0], Grain: s.grain()}
	for _, other := range readings[1:] {
		t.guess(WhichHalf, other, now)
	}
	return t, nil
}
