package ical

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	ics "github.com/arran4/golang-ical"

	"jipsa/internal/i18n"
	"jipsa/sched/repeat"
	"jipsa/sched/zone"
)

// zones finds the named zone that each of a calendar's TZIDs stands for.
type zones struct {
	home    *time.Location // For dates, and times that have no zone.
	defined map[string]*component
	known   map[string]*time.Location
}

func (z *zones) find(p property) (*time.Location, error) {
	id := p.parameter("TZID")
	if id == "" {
		return z.home, nil
	}
	if z.known[id] == nil {
		z.known[id] = resolve(id, z.defined[id])
	}
	if z.known[id] == nil {
		return nil, errorAt(p.line, i18n.T("“%s” 시간대를 모르겠어요.", "I don't know the time zone “%s”.").F(quote(id)))
	}
	return z.known[id], nil
}

// displayName matches "(UTC+10:00) Canberra, Melbourne, Sydney".
var displayName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\(?(?:UTC|GMT) ?(?:([+-]\d\d?)(?:[:.]?(\d\d))?)?\)? ?(.*)$`)
})

func resolve(id string, definition *component) *time.Location {
	if loc := ics.WindowsTimezoneToIANA(strings.TrimRight(id, " 0123456789")); loc != nil && !strings.HasPrefix(id, "UTC") {
		return loc
	}
	// Some apps put a path of their own in front: "/example.org/2005/Europe/Berlin".
	for name, more := id, len(id) < 100; more; _, name, more = strings.Cut(name, "/") {
		if loc, err := zone.Load(name); err == nil {
			return loc
		}
	}
	candidates, offset := zone.Common(), (*time.Location)(nil)
	var named []*time.Location
	if m := displayName().FindStringSubmatch(id); m != nil && len(id) < 100 {
		for _, place := range strings.FieldsFunc(m[3], func(r rune) bool { return strings.ContainsRune(",(/;", r) }) {
			if loc, found := zone.Find(place); found {
				named = append(named, loc)
			}
		}
		if hours, _ := strconv.Atoi(m[1]); m[2] == "" || m[2] == "00" {
			offset = wholeHours(hours)
		}
	}
	if definition != nil {
		if loc, err := zone.Load(definition.get("X-LIC-LOCATION").Value); err == nil {
			return loc
		}
		if loc := behavingAs(definition, slices.Concat(named, candidates)); loc != nil {
			return loc
		}
	}
	if len(named) > 0 {
		return named[0]
	}
	return offset
}

func wholeHours(east int) *time.Location {
	loc, _ := zone.Load(fmt.Sprintf("Etc/GMT%+d", -east))
	return loc
}

// behavingAs returns the first candidate whose clocks agree with a VTIMEZONE's in
// every week of this year, or else of an earlier one, since rules get outdated.
func behavingAs(definition *component, candidates []*time.Location) *time.Location {
	const yearsBack, maxObservances = 24, 200
	observances := observancesOf(definition.parts[:min(len(definition.parts), maxObservances)])
	for year := time.Now().Year(); len(observances) > 0 && year > time.Now().Year()-yearsBack; year -= 4 {
		left := slices.Clone(candidates)
		for at := time.Date(year, time.January, 3, 12, 0, 0, 0, time.UTC); at.Year() == year && len(left) > 0; at = at.AddDate(0, 0, 7) {
			if at.Weekday() != time.Wednesday { // Far from any change of the clocks.
				at = at.AddDate(0, 0, int(time.Wednesday-at.Weekday()+7)%7)
			}
			want := offsetAt(observances, at)
			left = slices.DeleteFunc(left, func(loc *time.Location) bool { _, got := at.In(loc).Zone(); return got != want })
		}
		if len(left) > 0 {
			return left[0]
		}
	}
	if len(observances) > 0 && !slices.ContainsFunc(observances, func(o observance) bool { return o.offset != observances[0].offset || o.offset%3600 != 0 }) {
		return wholeHours(observances[0].offset / 3600)
	}
	return nil
}

// observance is a STANDARD or DAYLIGHT: from each of its onsets the clocks have its offset.
type observance struct {
	start  time.Time
	rule   repeat.Rule
	offset int
}

func observancesOf(parts []*component) (all []observance) {
	for _, part := range parts {
		start, startErr := time.Parse(clockLayout, part.get("DTSTART").Value)
		offset, offsetErr := time.Parse("-0700", part.get("TZOFFSETTO").Value)
		if startErr != nil || offsetErr != nil {
			continue
		}
		o := observance{start: start}
		if start.Year() < 1970 { // Outlook starts in 1601.
			o.start = start.AddDate(1970-start.Year(), 0, 0)
		}
		_, o.offset = offset.Zone()
		if rule, err := repeat.ParseRRULE(part.get("RRULE").Value, time.UTC); err == nil && rule.Freq == repeat.Yearly {
			o.rule = rule
		}
		all = append(all, o)
	}
	return all
}

func offsetAt(observances []observance, at time.Time) int {
	offset, latest := observances[0].offset, time.Time{}
	for _, o := range observances {
		onset := o.start
		if next, ok := o.rule.Next(o.start, at.AddDate(-1, 0, -7)); ok && !next.After(at) {
			if onset = next; at.Sub(next) > 300*24*time.Hour {
				if again, ok := o.rule.Next(o.start, next); ok && !again.After(at) {
					onset = again
				}
			}
		}
		if !onset.After(at) && onset.After(latest) {
			offset, latest = o.offset, onset
		}
	}
	return offset
}
