package schedule

import (
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

const (
	undoButton = "undo"
	// buttonLife is how long the buttons of receipts, rings and questions work.
	buttonLife = 30 * day
)

// begin opens the change under which the desk's writes are recorded.
func (d *desk) begin() error {
	if d.change != 0 {
		return nil
	}
	now := time.Now()
	if err := d.tx.Exec(`DELETE FROM changes WHERE made_at < ?`, now.Add(-buttonLife).UnixMilli()); err != nil {
		return err
	}
	return d.tx.QueryRowContext(d.ctx, `INSERT INTO changes (member_id, made_at) VALUES (?, ?) RETURNING id`,
		d.Who.ID, now.UnixMilli()).Scan(&d.change)
}

// remember records how an entry stood before the change.
func (d *desk) remember(id int64) error {
	if err := d.begin(); err != nil {
		return err
	}
	return d.tx.Exec(`INSERT OR IGNORE INTO entry_history SELECT ?, id, body FROM entries WHERE id = ?`, d.change, id)
}

// save writes e so that it can be undone.
func (d *desk) save(e *entry) error {
	if e.ID != 0 {
		if err := d.remember(e.ID); err != nil {
			return err
		}
		return d.write(e)
	}
	if err := d.begin(); err != nil {
		return err
	}
	if err := d.write(e); err != nil {
		return err
	}
	return d.tx.Exec(`INSERT INTO entry_history VALUES (?, ?, NULL)`, d.change, e.ID)
}

// discard erases an entry so that it can be undone.
func (d *desk) discard(id int64) error {
	if err := d.remember(id); err != nil {
		return err
	}
	return d.erase(id)
}

func (d *desk) undoButton() outbox.Button {
	return outbox.UndoButton(d.Who.Lang, buttonData(undoButton, d.change))
}

// earlier is an entry as it stood before a change, or nil if the change made it.
type earlier struct {
	id    int64
	entry *entry
}

// pressUndo puts back what a change touched. Later changes to the same entries
// go with it, so their own Undo buttons stop working.
func (d *desk) pressUndo(p payload) (tool.Reaction, error) {
	oldPrefs, found, err := store.One(d.ctx, d.q, func(p **prefs) []any { return []any{store.JSON(p)} },
		`SELECT prefs FROM changes WHERE id = ? AND member_id = ?`, p[0], d.Who.ID)
	if !found {
		return stale, err
	}
	history, err := store.All(d.ctx, d.q, func(h *earlier) []any { return []any{&h.id, store.JSON(&h.entry)} },
		`SELECT entry_id, before FROM entry_history WHERE change_id = ? ORDER BY before IS NOT NULL`, p[0])
	if err != nil || len(history) == 0 && oldPrefs == nil {
		return stale, err
	}
	err = d.tx.Exec(`DELETE FROM entry_history WHERE change_id > ?1 AND entry_id IN (SELECT entry_id FROM entry_history WHERE change_id = ?1)`, p[0])
	if err != nil {
		return stale, err
	}
	if err := d.tx.Exec(`DELETE FROM changes WHERE id = ?`, p[0]); err != nil {
		return stale, err
	}
	if oldPrefs != nil {
		if err := d.usePrefs(*oldPrefs); err != nil {
			return stale, err
		}
	}
	back, gone, err := d.restore(history)
	if oldPrefs != nil {
		return d.edit(d.prefsReply(i18n.T("↩️ 되돌렸어요.", "↩️ Undone.")), err)
	}
	return d.edit(d.undone(back, gone), err)
}

func (d *desk) restore(history []earlier) (back, gone []occurrence, err error) {
	for _, h := range history {
		if h.entry == nil {
			erased, err := d.entries(`(id = ?2 OR parent = ?2)`, h.id)
			if err != nil {
				return nil, nil, err
			}
			for _, e := range erased {
				if gone = append(gone, e.upcoming(d.Now)); err == nil {
					err = d.erase(e.ID)
				}
			}
			if err != nil {
				return nil, nil, err
			}
			continue
		}
		e := *h.entry
		e.ID, e.timing = h.id, e.located()
		if e.UID != "" {
			// A later import may have brought it back already.
			twins, err := d.entries(`uid = ? AND id != ?`, e.UID, e.ID)
			if err != nil {
				return nil, nil, err
			}
			if len(twins) > 0 {
				continue
			}
		}
		if err := d.write(&e); err != nil {
			return nil, nil, err
		}
		back = append(back, e.upcoming(d.Now))
	}
	return back, gone, nil
}

func (d *desk) undone(back, gone []occurrence) reply {
	switch {
	case len(back) > 0:
		return reply{text: i18n.T("↩️ 되돌렸어요.\n%s", "↩️ Undone. Back as before:\n%s").F(d.someLines(back)), about: aboutEntries(back)}
	case len(gone) > 0:
		return reply{text: i18n.T("↩️ 취소했어요.\n%s", "↩️ Undone. No longer in your schedule:\n%s").F(d.someLines(gone))}
	}
	return reply{text: i18n.T("↩️ 되돌렸어요.", "↩️ Undone.")}
}
