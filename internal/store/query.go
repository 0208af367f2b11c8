package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// Querier is a *DB or a *Tx.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// All returns a T for each row. fields says where in a T the columns go.
func All[T any](ctx context.Context, q Querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // rows.Err reports what matters.
	var all []T
	for rows.Next() {
		var one T
		if err := rows.Scan(fields(&one)...); err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

// One returns the first row as a T, and whether there was one.
func One[T any](ctx context.Context, q Querier, fields func(*T) []any, query string, args ...any) (T, bool, error) {
	var one T
	err := q.QueryRowContext(ctx, query, args...).Scan(fields(&one)...)
	if errors.Is(err, sql.ErrNoRows) {
		return one, false, nil
	}
	return one, err == nil, err
}

// Column is the fields function of a query with a single column.
func Column[T any](v *T) []any { return []any{v} }

// Time scans a column of Unix milliseconds into t. NULL is the zero time.
func Time(t *time.Time) sql.Scanner { return timeColumn{t} }

type timeColumn struct{ t *time.Time }

func (c timeColumn) Scan(src any) error {
	var millis sql.NullInt64
	if err := millis.Scan(src); err != nil {
		return err
	}
	*c.t = time.Time{}
	if millis.Valid {
		*c.t = time.UnixMilli(millis.Int64)
	}
	return nil
}

// JSONColumn is a value kept as JSON text.
type JSONColumn struct{ v any }

// JSON stores v as an argument of a statement, or scans into the pointer v.
// Scanning NULL leaves v as it is.
func JSON(v any) JSONColumn { return JSONColumn{v} }

// Value implements driver.Valuer.
func (c JSONColumn) Value() (driver.Value, error) {
	data, err := json.Marshal(c.v)
	return string(data), err
}

// Scan implements sql.Scanner.
func (c JSONColumn) Scan(src any) error {
	switch src := src.(type) {
	case nil:
		return nil
	case string:
		return json.Unmarshal([]byte(src), c.v)
	}
	return fmt.Errorf("a JSON column holds a %T", src)
}
