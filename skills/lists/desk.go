package lists

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/outbox"
	"jipsa/internal/phrase"
	"jipsa/internal/store"
)

// desk is the lists that one person sees, open for one request or press.
type desk struct {
	*Lists
	ctx   context.Context
	q     store.Querier
	tx    *store.Tx // It is nil on a desk that only reads.
	who   family.Member
	chat  family.Chat
	about string // That of the message being answered.
}

type list struct {
	id, owner int64
	key, name string
}

func (l list) private() bool { return l.owner != 0 }

// The states of an item.
const (
	open    = "open"
	ticked  = "ticked"
	removed = "removed"
)

type item struct {
	id, addedBy int64
	text, state string
	changedBy   string // A member's name.
	changedAt   time.Time
}

// tickedStays is how long an item that is ticked off stays in sight.
const tickedStays = 12 * time.Hour

// lists returns those that the person may see and that meet a condition, the last used first.
func (d *desk) lists(where string, args ...any) ([]list, error) {
	return store.All(d.ctx, d.q, func(l *list) []any { return []any{&l.id, &l.owner, &l.key, &l.name} },
		`SELECT id, coalesce(owner_id, 0), key, name FROM lists WHERE coalesce(owner_id, ?1) = ?1 AND `+where+` ORDER BY used_at DESC, id DESC`,
		append([]any{d.who.ID}, args...)...)
}

func (d *desk) visible() ([]list, error) { return d.lists(`removed_at IS NULL`) }

// find returns the list with a name. Of a private and a shared one, it is the
// private one. "The list" is the one last shown, or else the shopping list.
func (d *desk) find(said string) (list, bool, error) {
	n := nameOf(said)
	all, err := d.visible()
	all = slices.DeleteFunc(all, func(l list) bool { return n.private && !l.private() || n.shared && l.private() })
	if n.key == "" && err == nil {
		var shown int64
		if shown, err = d.lastShown(); len(all) == 1 {
			return all[0], true, err
		}
		if i := slices.IndexFunc(all, func(l list) bool { return l.id == shown }); i >= 0 {
			return all[i], true, err
		}
		n.key = shoppingKey
	}
	var found list
	for _, l := range all {
		if l.key == n.key && !found.private() {
			found = l
		}
	}
	return found, found.id != 0, err
}

// aboutList starts the About of a list's message, which goes on "ID:PAGE".
const aboutList = "list:"

// recently is how long "the list" means the one last shown.
const recently = time.Hour

func (d *desk) lastShown() (int64, error) {
	about := d.about
	if !strings.HasPrefix(about, aboutList) {
		mention, err := outbox.LastMention(d.ctx, d.q, d.chat, aboutList)
		if time.Since(mention.At) > recently {
			return 0, err
		}
		about = mention.About
	}
	return numbersIn(strings.TrimPrefix(about, aboutList))[0], nil
}

// numbersIn reads numbers with colons between them. Any that is missing or malformed is zero.
func numbersIn(text string) (numbers [4]int64) {
	for i, field := range strings.SplitN(text, ":", len(numbers)) {
		numbers[i], _ = strconv.ParseInt(field, 10, 64)
	}
	return numbers
}

// items returns what is in sight on a list, in the order that it was added.
func (d *desk) items(l list) ([]item, error) {
	return store.All(d.ctx, d.q, func(i *item) []any {
		return []any{&i.id, &i.addedBy, &i.text, &i.state, &i.changedBy, store.Time(&i.changedAt)}
	}, `SELECT list_items.id, added_by, text, state, coalesce(name, ''), changed_at FROM list_items LEFT JOIN members ON members.id = changed_by
		WHERE list_id = ? AND (state = 'open' OR state = 'ticked' AND changed_at > ?) ORDER BY list_items.id`, l.id, time.Now().Add(-tickedStays).UnixMilli())
}

// indexOf returns the place of the item with these words, whatever their spacing and case, or -1.
func indexOf(items []item, said string) int {
	key := phrase.Key(said)
	return slices.IndexFunc(items, func(i item) bool { return phrase.Key(i.text) == key })
}

// match returns the item that some words mean: the same words, or else the only
// item that has them, as "우유" means "우유 2개".
func match(items []item, said string) (item, bool) {
	if i := indexOf(items, said); i >= 0 {
		return items[i], true
	}
	words := func(text string) string {
		return strings.ReplaceAll(" "+strings.ToLower(text)+" ", "s ", " ") // "egg" means "eggs".
	}
	having := slices.DeleteFunc(slices.Clone(items), func(i item) bool { return !strings.Contains(words(i.text), words(said)) })
	if len(having) != 1 {
		return item{}, false
	}
	return having[0], true
}

// holding returns the likeliest list that has one of the items.
func (d *desk) holding(said []string) (list, bool, error) {
	all, err := d.visible()
	if usual, found, _ := d.find(""); found {
		all = append([]list{usual}, all...)
	}
	for _, l := range all {
		items, err := d.items(l)
		if slices.ContainsFunc(said, func(text string) bool { _, ok := match(items, text); return ok }) || err != nil {
			return l, err == nil, err
		}
	}
	return list{}, false, err
}

func (d *desk) setState(id int64, state string) error {
	return d.tx.Exec(`UPDATE list_items SET state = ?1, changed_by = ?2, changed_at = ?3 WHERE id = ?4 AND state != ?1`,
		state, d.who.ID, time.Now().UnixMilli(), id)
}
