package lists

import (
	"cmp"
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/phrase"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

// changing is the Store of a plan that changes a list and shows it.
func (l *Lists) changing(c tool.Call, change func(*desk) (view, error)) func(context.Context, *store.Tx) (tool.Result, error) {
	return func(ctx context.Context, tx *store.Tx) (tool.Result, error) {
		d := &desk{Lists: l, ctx: ctx, q: tx, tx: tx, who: c.Who, chat: c.Chat, about: c.About}
		v, err := change(d)
		if err == nil && v.changed() {
			err = d.showOthers(v.list)
		}
		if err != nil {
			return tool.Result{}, err
		}
		return d.result(v)
	}
}

func (d *desk) result(v view) (tool.Result, error) {
	text, m, err := d.render(v, d.who)
	return tool.Result{Text: "The user was shown:\n" + clip(text.En, 1800), Receipts: []outbox.Message{m}, Saved: v.changed()}, err
}

func (l *Lists) planShow(_ context.Context, c tool.Call, a showArgs) (tool.Plan, error) {
	return tool.Plan{Read: func(ctx context.Context) (tool.Result, error) {
		d := &desk{Lists: l, ctx: ctx, q: l.db, who: c.Who, chat: c.Chat, about: c.About}
		found, ok, err := d.find(a.List)
		if !ok && err == nil {
			return d.result(view{news: noSuchList(a.List)})
		}
		if err != nil {
			return tool.Result{}, err
		}
		return d.result(view{list: found, offersOthers: nameOf(a.List).key == ""})
	}}, nil
}

func noSuchList(said string) i18n.Text {
	switch n := nameOf(said); n.key {
	case "":
		return i18n.Text{}
	case shoppingKey:
		return i18n.T("🛒 장보기는 비어 있어요.", "🛒 The shopping list is empty.")
	default:
		return i18n.T("“%s” 목록은 없어요.", "There is no “%s” list.").F(clip(n.text, maxNameChars))
	}
}

func tidied(said []string) (items []string, err error) {
	for _, text := range said {
		if text = phrase.Tidy(text); utf8.RuneCountInString(text) > maxItemChars {
			return nil, tool.Refuse(i18n.T("항목 하나는 %d자까지 쓸 수 있어요.", "An item can have up to %d characters.").F(maxItemChars))
		} else if text != "" {
			items = append(items, text)
		}
	}
	if len(items) > maxItems {
		return nil, errFull
	}
	return items, nil
}

var errFull = tool.Refuse(i18n.T("목록 하나에는 %d개까지 넣을 수 있어요.", "A list holds up to %d items.").F(maxItems))

func (l *Lists) planAdd(_ context.Context, c tool.Call, a addArgs) (plan tool.Plan, err error) {
	a.Items, err = tidied(a.Items)
	return tool.Plan{Store: l.changing(c, func(d *desk) (view, error) { return d.add(a) })}, err
}

func (d *desk) add(a addArgs) (v view, err error) {
	b := before{States: map[int64]string{}}
	if v.list, b.Made, err = d.findOrMake(a.List); err != nil {
		return v, err
	}
	items, err := d.items(v.list)
	if err != nil {
		return v, err
	}
	var added, there []string
	for _, text := range a.Items {
		switch i := indexOf(items, text); {
		case i >= 0 && items[i].state == open:
			if b.States[items[i].id] == "" {
				there = append(there, text)
			}
			continue
		case i >= 0:
			b.States[items[i].id], items[i].state = ticked, open
			err = d.setState(items[i].id, open)
		default:
			fresh := item{text: text, state: open}
			err = d.tx.QueryRowContext(d.ctx, `INSERT INTO list_items (list_id, text, added_by, state, changed_by, changed_at)
				VALUES (?1, ?2, ?3, 'open', ?3, ?4) RETURNING id`, v.list.id, text, d.who.ID, time.Now().UnixMilli()).Scan(&fresh.id)
			b.States[fresh.id], items = removed, append(items, fresh)
		}
		if added = append(added, text); err != nil {
			return v, err
		}
	}
	if len(inState(items, open)) > maxItems {
		return v, errFull
	}
	v.news = i18n.Join(" ",
		sentence(i18n.T("%s 넣었어요.", "Added %s."), added, "을", "를"),
		sentence(i18n.T("%s 이미 있어요.", "Already on it: %s."), there, "은", "는"))
	if v.offersSharing, v.page = b.Made, (len(items)-1)/pageSize; b.Made || len(added) > 0 {
		v.change, err = d.record(v.list, b)
	}
	return v, err
}

func (d *desk) findOrMake(said string) (l list, made bool, err error) {
	l, found, err := d.find(said)
	if found || err != nil {
		return l, false, err
	}
	n := nameOf(said)
	all, err := d.visible()
	switch {
	case err != nil:
		return l, false, err
	case len(all) >= maxLists:
		return l, false, tool.Refuse(i18n.T("목록은 %d개까지 만들 수 있어요. 안 쓰는 목록을 지워 주세요.", "There can be up to %d lists. Please delete one that isn't used.").F(maxLists))
	case utf8.RuneCountInString(n.text) > maxNameChars:
		return l, false, tool.Refuse(i18n.T("목록 이름은 %d자까지 쓸 수 있어요.", "A list's name can have up to %d characters.").F(maxNameChars))
	}
	if l = (list{key: cmp.Or(n.key, shoppingKey), name: n.text}); n.private {
		l.owner = d.who.ID
	}
	err = d.tx.QueryRowContext(d.ctx, `INSERT INTO lists (key, name, owner_id, used_at) VALUES (?, ?, nullif(?, 0), 0) RETURNING id`,
		l.key, l.name, l.owner).Scan(&l.id)
	return l, true, err
}

func (l *Lists) planRemove(_ context.Context, c tool.Call, a removeArgs) (plan tool.Plan, err error) {
	if a.Items, err = tidied(a.Items); err == nil && len(a.Items) == 0 && !a.All && !a.Drop {
		err = tool.Invalid(`give "items", or set "all"`)
	}
	return tool.Plan{
		Guarded: true, Ask: i18n.T("목록에서 이것을 뺄까요?", "Take this off the list?"),
		Subject: cmp.Or(a.List, "…") + ": " + cmp.Or(strings.Join(a.Items, ", "), "*"),
		Store:   l.changing(c, func(d *desk) (view, error) { return d.remove(a) }),
	}, err
}

func (d *desk) remove(a removeArgs) (v view, err error) {
	var found bool
	if nameOf(a.List).key == "" {
		v.list, found, err = d.holding(a.Items)
	}
	if !found && err == nil {
		v.list, found, err = d.find(a.List)
	}
	if !found {
		return view{news: noSuchList(a.List)}, err
	}
	items, err := d.items(v.list)
	if err != nil {
		return v, err
	}
	if left := len(inState(items, open)); len(a.Items) == 0 {
		if v.asks = emptyIt; a.Drop {
			v.asks = dropIt
		}
		if left > 1 {
			return v, nil
		}
		return d.empty(v.list, a.Drop)
	}
	b, state, news := before{States: map[int64]string{}}, removed, i18n.T("%s 뺐어요.", "Removed %s.")
	if a.Tick {
		state, news = ticked, i18n.T("%s 체크했어요.", "Ticked off %s.")
	}
	var gone, missing []string
	for _, text := range a.Items {
		i, ok := match(items, text)
		if !ok {
			missing = append(missing, text)
			continue
		}
		gone, b.States[i.id] = append(gone, i.text), i.state
		if err := d.setState(i.id, state); err != nil {
			return v, err
		}
	}
	v.news = i18n.Join(" ", sentence(news, gone, "을", "를"), sentence(i18n.T("%s 목록에서 찾지 못했어요.", "I didn't find %s on it."), missing, "은", "는"))
	if len(gone) > 0 {
		v.change, err = d.record(v.list, b)
	}
	return v, err
}

// empty removes every item, or with drop the list itself.
func (d *desk) empty(l list, drop bool) (v view, err error) {
	v, b := view{list: l}, before{States: map[int64]string{}, Dropped: drop}
	items, err := d.items(l)
	if drop && err == nil {
		items, err = nil, d.drop(l)
	}
	for _, i := range items {
		if b.States[i.id] = i.state; err == nil {
			err = d.setState(i.id, removed)
		}
	}
	if err == nil {
		v.change, err = d.record(l, b)
	}
	return v, err
}

func (l *Lists) planShare(_ context.Context, c tool.Call, a shareArgs) (tool.Plan, error) {
	return tool.Plan{
		Guarded: true, Ask: i18n.T("이 목록을 누가 보는지 바꿀까요?", "Change who sees this list?"), Subject: a.List,
		Store: l.changing(c, func(d *desk) (view, error) {
			found, ok, err := d.find(a.List)
			if !ok {
				return view{news: noSuchList(a.List)}, err
			}
			return d.share(found, a.Private)
		}),
	}, nil
}
