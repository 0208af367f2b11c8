package lists

import (
	"errors"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/store"
)

// undoLife is how long an Undo button works.
const undoLife = 30 * 24 * time.Hour

// before is what a change replaced.
type before struct {
	States  map[int64]string `json:"states"`            // By item.
	Made    bool             `json:"made,omitempty"`    // The change made the list,
	Dropped bool             `json:"dropped,omitempty"` // or deleted it.
}

// record stores a change for its Undo, and forgets what no Undo can bring back.
func (d *desk) record(l list, b before) (id int64, err error) {
	now := time.Now().UnixMilli()
	old := now - undoLife.Milliseconds()
	err = errors.Join(
		d.tx.Exec(`UPDATE lists SET used_at = ? WHERE id = ?`, now, l.id),
		d.tx.Exec(`DELETE FROM list_changes WHERE list_id = ? AND made_at < ?`, l.id, old),
		d.tx.Exec(`DELETE FROM list_items WHERE list_id = ? AND state != 'open' AND changed_at < ?`, l.id, old),
		d.tx.Exec(`DELETE FROM lists WHERE removed_at < ?`, old))
	if err != nil {
		return 0, err
	}
	err = d.tx.QueryRowContext(d.ctx, `INSERT INTO list_changes (list_id, member_id, made_at, before) VALUES (?, ?, ?, ?) RETURNING id`,
		l.id, d.who.ID, now, store.JSON(b)).Scan(&id)
	return id, err
}

func (d *desk) drop(l list) error {
	return d.tx.Exec(`UPDATE lists SET removed_at = ? WHERE id = ?`, time.Now().UnixMilli(), l.id)
}

// undo takes back a change of the person's own, once.
func (d *desk) undo(l list, change int64) (v view, ok bool, err error) {
	b, found, err := store.One(d.ctx, d.tx, func(b *before) []any { return []any{store.JSON(b)} },
		`DELETE FROM list_changes WHERE id = ? AND list_id = ? AND member_id = ? RETURNING before`, change, l.id, d.who.ID)
	if !found {
		return v, false, err
	}
	for id, state := range b.States {
		if err := d.setState(id, state); err != nil {
			return v, false, err
		}
	}
	v = view{list: l, news: i18n.T("↩️ 되돌렸어요.", "↩️ Undone.")}
	if b.Dropped {
		if back, err := d.tx.Changed(`UPDATE OR IGNORE lists SET removed_at = NULL WHERE id = ?`, l.id); !back {
			v.news = i18n.T("같은 이름의 목록이 새로 생겨서 되돌릴 수 없어요.", "There is a new list of that name, so I can't bring this one back.")
			return v, true, err
		}
	}
	items, err := d.items(l)
	if b.Made && len(items) == 0 && err == nil {
		err = d.drop(l)
	}
	return v, true, err
}

// share makes a list private or the household's, and otherwise says why not.
func (d *desk) share(l list, private bool) (view, error) {
	items, err := d.items(l)
	if err != nil {
		return view{}, err
	}
	owner, news := int64(0), i18n.T("이제 가족 모두가 보고 고칠 수 있어요.", "The whole family can now see and change it.")
	if private {
		owner, news = d.who.ID, i18n.T("이제 가족에게는 안 보여요.", "It's now hidden from the rest of the family.")
	}
	for _, i := range items {
		if private && i.state == open && i.addedBy != d.who.ID {
			return view{list: l, news: i18n.T("다른 가족이 넣은 항목이 있어서 그대로 두었어요. “개인 장보기에 우유 추가”처럼 내 목록을 따로 만들 수 있어요.",
				"Others have items on it, so it stays shared. You can start your own, like “add milk to my private shopping list”.")}, nil
		}
	}
	changed, err := d.tx.Changed(`UPDATE OR IGNORE lists SET owner_id = nullif(?, 0) WHERE id = ?`, owner, l.id)
	if !changed {
		return view{list: l, news: i18n.T("같은 이름의 목록이 이미 있어서 그대로 두었어요.", "There is already such a list of that name, so I left this one as it is.")}, err
	}
	l.owner = owner
	return view{list: l, news: news, offersSharing: true}, err
}
