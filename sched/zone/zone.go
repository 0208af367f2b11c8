// Package zone finds time zones by the names that people and calendars give them.
package zone

import (
	"errors"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Containers and Windows have no zone files.

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"jipsa/internal/phrase"
)

var loaded sync.Map

// Load is time.LoadLocation, reading each zone once. It refuses the names that
// stand for the host's zone.
func Load(name string) (*time.Location, error) {
	if loc, ok := loaded.Load(name); ok {
		return loc.(*time.Location), nil
	}
	if name == "" || name == "Local" || name == "localtime" {
		return nil, errors.New("not a zone's name")
	}
	loc, err := time.LoadLocation(name)
	if err == nil {
		loaded.Store(name, loc)
	}
	return loc, err
}

var (
	regions = []string{"Asia/", "America/", "Europe/", "Australia/", "Africa/", "Pacific/", "Atlantic/", "Indian/", "America/Argentina/"}
	padding = phrase.Of(`시간대?|기준|(standard|daylight)?time(zone)?`)
)

// Find returns the zone with an IANA name, or that of a city or of a country
// that has only one.
func Find(name string) (*time.Location, bool) {
	name = padding.Trim(phrase.Tidy(name))
	spelled := strings.ReplaceAll(cases.Title(language.English).String(strings.ReplaceAll(name, "_", " ")), " ", "_")
	candidates := []string{places()[phrase.Key(name)]}
	for _, region := range regions {
		candidates = append(candidates, region+spelled)
	}
	for _, candidate := range append(candidates, name, spelled) {
		if loc, err := Load(candidate); err == nil {
			return loc, true
		}
	}
	return nil, false
}

// Common returns the zones in which most people live, the likeliest first.
func Common() (zones []*time.Location) {
	for line := range strings.Lines(table) {
		if loc, err := Load(strings.Fields(line)[0]); err == nil {
			zones = append(zones, loc)
		}
	}
	return zones
}

var places = sync.OnceValue(func() map[string]string {
	zones := map[string]string{}
	for line := range strings.Lines(table) {
		names := strings.Fields(line)
		for _, place := range names[1:] {
			zones[place] = names[0]
		}
	}
	return zones
})
