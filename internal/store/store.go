// Package store opens Jipsa's one SQLite file and runs its transactions. Each
// package keeps its own SQL; this one keeps the guarantees: a commit is on the
// disk before it returns, and several processes can share the file.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // The driver.

	"jipsa/internal/i18n"
	"jipsa/migrations"
)

// maxReaders bounds the read connections, each of which has its own page cache.
const maxReaders = 2

// DB is the open database. Its query methods read; only Tx writes.
type DB struct {
	writer  *sql.DB
	readers *sql.DB
}

// Open opens the database at path, creating it for its owner alone if it is
// missing, and brings its schema up to date.
func Open(ctx context.Context, path string) (*DB, error) {
	db, err := open(ctx, path)
	if err != nil {
		return nil, i18n.T("데이터베이스(%s)를 열 수 없어요: %s", "Can't open the database %s: %s").
			F(path, i18n.Explain(err)).Err()
	}
	return db, nil
}

func open(ctx context.Context, path string) (*DB, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	// Two processes that start together must not both migrate.
	lock := flock.New(path + ".migrate")
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer func() { _ = lock.Close() }() // The process's end releases it too.

	if err := createPrivate(path); err != nil {
		return nil, err
	}
	dsn := "file:" + url.PathEscape(path) + "?_pragma=busy_timeout(10000)&_pragma=foreign_keys(1)"
	writer, err := sql.Open("sqlite", dsn+
		"&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=secure_delete(FAST)&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	writer.SetMaxOpenConns(1)
	if err := migrate(ctx, writer); err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	readers, err := sql.Open("sqlite", dsn+"&_pragma=query_only(1)")
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	readers.SetMaxOpenConns(maxReaders)
	return &DB{writer: writer, readers: readers}, nil
}

// createPrivate makes the file before SQLite does, which would let others read
// it. An existing file is left unopened: closing it would drop this process's
// SQLite locks.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func migrate(ctx context.Context, db *sql.DB) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrations.Files)
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case stored > known:
		return i18n.T("더 새로운 Jipsa가 만든 파일이에요(형식 %d, 이 버전은 %d까지). Jipsa를 업데이트해 주세요.",
			"a newer Jipsa wrote it (format %d; this one reads up to %d). Please update Jipsa.").F(stored, known).Err()
	case stored < known:
		if _, err := provider.Up(ctx); err != nil {
			return fmt.Errorf("migrate: %w", err)
		}
	}
	return nil
}

// Close closes the database. Everything committed is already on the disk.
func (db *DB) Close() error { return errors.Join(db.readers.Close(), db.writer.Close()) }

// QueryContext reads committed rows.
func (db *DB) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return db.readers.QueryContext(context.WithoutCancel(ctx), query, args...)
}

// QueryRowContext reads one committed row.
func (db *DB) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	return db.readers.QueryRowContext(context.WithoutCancel(ctx), query, args...)
}
