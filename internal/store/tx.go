package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Tx is a write transaction. It holds the only write lock, so it must never
// wait for the network or a command. A stop of the program doesn't interrupt it.
type Tx struct {
	tx    *sql.Tx
	after []func()
}

// ErrPanic marks the error that Tx returns when its function panicked.
var ErrPanic = errors.New("panic")

// Tx runs write in a transaction and commits it, unless write fails or panics.
func (db *DB) Tx(ctx context.Context, write func(*Tx) error) (err error) {
	inner, err := db.writer.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return err
	}
	defer func() {
		_ = inner.Rollback() // It fails, harmlessly, after a commit.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", ErrPanic, cause, debug.Stack())
		}
	}()
	tx := &Tx{tx: inner}
	if err := write(tx); err != nil {
		return err
	}
	if err := inner.Commit(); err != nil {
		return err
	}
	for _, f := range tx.after {
		f()
	}
	return nil
}

// Insist is Tx for work that must not be dropped: while storage is unavailable
// it runs write again, until that passes or ctx ends. It tries at least once.
func (db *DB) Insist(ctx context.Context, log *slog.Logger, write func(*Tx) error) error {
	for pause := time.Second; ; pause = min(2*pause, 15*time.Second) {
		err := db.Tx(ctx, write)
		if !Unavailable(err) {
			return err
		}
		if pause == time.Second {
			log.Error("Can't write to the database, so work is paused. If the disk is full, free some space; nothing is lost.",
				"error", err)
		}
		if !Sleep(ctx, pause) {
			return errors.Join(ctx.Err(), err)
		}
	}
}

// Unavailable reports whether err is the storage's fault and may pass, as a
// full disk or another process's lock does.
func Unavailable(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return false
	}
	switch failure.Code() & 0xff {
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED,
		sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY:
		return true
	}
	return false
}

// AfterCommit runs f once the transaction has committed, and never otherwise.
func (t *Tx) AfterCommit(f func()) { t.after = append(t.after, f) }

// Exec runs a statement.
func (t *Tx) Exec(query string, args ...any) error {
	_, err := t.tx.ExecContext(context.Background(), query, args...)
	return err
}

// Changed runs a statement and reports whether it touched any row.
func (t *Tx) Changed(query string, args ...any) (bool, error) {
	result, err := t.tx.ExecContext(context.Background(), query, args...)
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// QueryContext reads rows, the transaction's own changes included.
func (t *Tx) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return t.tx.QueryContext(context.WithoutCancel(ctx), query, args...)
}

// QueryRowContext reads one row, the transaction's own changes included.
func (t *Tx) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	return t.tx.QueryRowContext(context.WithoutCancel(ctx), query, args...)
}
