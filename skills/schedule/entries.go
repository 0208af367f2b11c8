package schedule

import (
	"slices"
	"strings"
	"time"

	"jipsa/internal/store"
	"jipsa/skills/schedule/request"
)

// shortSpan is the longest that an entry lasts and is still found by its start alone.
const shortSpan = 25 * time.Hour

// entries returns the person's entries that meet a condition.
func (d *desk) entries(where string, args ...any) ([]entry, error) {
	found, err := store.All(d.ctx, d.q, func(e *entry) []any { return []any{&e.ID, store.JSON(e)} },
		`SELECT id, body FROM entries WHERE member_id = ? AND `+where, append([]any{d.Who.ID}, args...)...)
	for i := range found {
		found[i].timing = found[i].located()
	}
	return found, err
}

func (d *desk) entry(id int64) (entry, bool, error) {
	found, err := d.entries(`id = ?`, id)
	if len(found) == 0 {
		return entry{}, false, err
	}
	return found[0], true, err
}

// write stores e, giving it an ID if it has none, and sets its timer.
func (d *desk) write(e *entry) error {
	isNew, over := e.ID == 0, e.over()
	var rung time.Time
	err := d.tx.QueryRowContext(d.ctx, `INSERT INTO entries (id, member_id, start_at, last_at, long, kind, words, uid, parent, origin, body)
		VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, nullif(?8, ''), nullif(?9, 0), nullif(?10, ''), ?11)
		ON CONFLICT (id) DO UPDATE SET start_at = ?3, last_at = ?4, long = ?5, kind = ?6, words = ?7,
			uid = nullif(?8, ''), parent = nullif(?9, 0), origin = nullif(?10, ''), body = ?11
		RETURNING id, rung_at`,
		e.ID, d.Who.ID, e.Start.UnixMilli(), over.UnixMilli(), e.repeats() || over.Sub(e.Start) > shortSpan,
		e.Kind, searchWords(e.Title+" "+e.Place), e.UID, e.Parent, e.Origin, store.JSON(e)).Scan(&e.ID, store.Time(&rung))
	if err != nil {
		return err
	}
	if !isNew {
		// A timer that is due sorts out for itself what is still to ring.
		if overdue, err := d.Timers.Overdue(d.ctx, d.tx, alertTimer, e.ID); overdue || err != nil {
			return err
		}
	}
	after := d.ringsAfter()
	if rung.After(after) {
		after = rung
	}
	if next := e.planned(d.prefs, after, rung); len(next) > 0 || !isNew {
		return d.arm(e.ID, next)
	}
	return nil
}

func (d *desk) erase(id int64) error {
	if err := d.tx.Exec(`DELETE FROM entries WHERE id = ? AND member_id = ?`, id, d.Who.ID); err != nil {
		return err
	}
	return d.Timers.Cancel(d.tx, alertTimer, id)
}

// filter narrows a search. The zero filter passes every entry.
type filter struct {
	title string
	kind  request.Kind
}

// sql returns the conditions to put after another, with their arguments.
func (f filter) sql() (where string, args []any) {
	switch f.kind {
	case request.Reminder:
		where = ` AND kind != 'event'`
	case request.Event, request.Task:
		where, args = ` AND kind = ?`, []any{f.kind}
	}
	for _, term := range searchTerms(f.title) {
		where, args = where+` AND instr(words, ?)`, append(args, term)
	}
	return where, args
}

// touching returns the entries that may occur in [from, to). Of those that are
// short, it returns only the earliest limit.
func (d *desk) touching(f filter, from, to time.Time, limit int) ([]entry, error) {
	where, args := f.sql()
	window := []any{from.UnixMilli(), to.UnixMilli()}
	long, err := d.entries(`long AND last_at >= ? AND start_at < ?`+where, slices.Concat(window, args)...)
	if err != nil {
		return nil, err
	}
	short, err := d.entries(`NOT long AND last_at >= ? AND start_at < ? AND start_at >= ?`+where+` ORDER BY start_at LIMIT ?`,
		slices.Concat(window, []any{from.Add(-shortSpan).UnixMilli()}, args, []any{limit})...)
	return append(long, short...), err
}

// maxOccurrences is the most that one period yields.
const maxOccurrences = 10_000

// between returns what occurs in [from, to), in order. If there is more than
// maxOccurrences, it returns the earliest that many and one more.
func (d *desk) between(f filter, from, to time.Time) ([]occurrence, error) {
	entries, err := d.touching(f, from, to, 2*maxOccurrences)
	var found []occurrence
	trim := func() {
		slices.SortFunc(found, byTime)
		if len(found) > maxOccurrences {
			found, to = found[:maxOccurrences+1], found[maxOccurrences].at
		}
	}
	for _, e := range entries {
		n := 0
		for at := range e.during(from) {
			if n++; !at.Before(to) || n > maxOccurrences+1 {
				break
			}
			found = append(found, occurrence{e, at})
		}
		if len(found) > 2*maxOccurrences {
			trim()
		}
	}
	trim()
	return found, err
}

// ahead returns the next occurrence of the first entries that are not over at from.
func (d *desk) ahead(f filter, from time.Time, limit int) ([]occurrence, error) {
	const spare = 50 // Some may turn out to be done, or just over.
	entries, err := d.touching(f, from, forever, limit+spare)
	var found []occurrence
	for _, e := range entries {
		for at := range e.during(from) {
			if !e.Done {
				found = append(found, occurrence{e, at})
			}
			break
		}
	}
	slices.SortFunc(found, byTime)
	return found[:min(limit, len(found))], err
}

// latest returns the entry that was over most recently, if any.
func (d *desk) latest(f filter) ([]occurrence, error) {
	where, args := f.sql()
	entries, err := d.entries(`true`+where+` ORDER BY last_at DESC LIMIT 1`, args...)
	if len(entries) == 0 {
		return nil, err
	}
	return []occurrence{{entries[0], entries[0].Start}}, err
}

// has reports whether an entry that is not long over has these words in its title.
func (d *desk) has(title string) bool {
	found, err := d.touching(filter{title: title}, d.Now.Add(-day), forever, 1)
	return err == nil && len(found) > 0 && strings.TrimSpace(title) != ""
}
