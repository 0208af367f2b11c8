// Package storetest opens real, empty databases for tests.
package storetest

import (
	"path/filepath"
	"testing"

	"jipsa/internal/store"
)

// Open returns a new database that is closed when the test ends.
func Open(t testing.TB) *store.DB {
	t.Helper()
	return OpenAt(t, filepath.Join(t.TempDir(), "jipsa.db"))
}

// OpenAt is Open for a given file, as a restarted or second process would open it.
func OpenAt(t testing.TB, path string) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return db
}
