package family

import (
	"sync"
	"time"

	"jipsa/internal/store"
)

// zones holds the members' zones by name, since loading one reads a file.
var zones sync.Map

// SetZone records the time zone that a member chose.
func (Family) SetZone(tx *store.Tx, id int64, zone *time.Location) error {
	return tx.Exec(`UPDATE members SET zone = ? WHERE id = ?`, zone.String(), id)
}

// zoneNamed returns a stored zone, or the household's if there is none.
func (f Family) zoneNamed(name string) *time.Location {
	if cached, ok := zones.Load(name); ok {
		return cached.(*time.Location)
	}
	zone, err := time.LoadLocation(name)
	if name == "" || err != nil {
		return f.Zone
	}
	zones.Store(name, zone)
	return zone
}
