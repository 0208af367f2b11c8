package lists

import (
	"context"

	"jipsa/internal/i18n"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

// listButton's payload is a list, an action, the action's value and a page.
const listButton = "list"

// The actions.
const (
	show = iota
	choose
	tick   // The value is an item.
	untick // The same.
	sweep  // It removes what is ticked off.
	undo   // The value is a change.
	setPrivate
	emptyIt // The value is the last item that the person was asked about.
	dropIt  // The same.
)

var stale = tool.Reaction{Toast: i18n.T("이미 처리했거나 이제 없는 목록이에요.", "That's been dealt with, or the list is gone.")}

func (d *desk) byID(id int64, alive bool) (list, bool, error) {
	found, err := d.lists(`id = ?2 AND (removed_at IS NULL OR NOT ?3)`, id, alive)
	if len(found) == 0 {
		return list{}, false, err
	}
	return found[0], true, err
}

func (l *Lists) press(ctx context.Context, tx *store.Tx, p tool.Press) (tool.Reaction, error) {
	d := &desk{Lists: l, ctx: ctx, q: tx, tx: tx, who: p.Who, chat: p.Chat}
	numbers := numbersIn(p.Payload)
	action, value := numbers[1], numbers[2]
	pressed, ok, err := d.byID(numbers[0], action != undo)
	if !ok {
		return stale, err
	}
	v := view{list: pressed, offersOthers: action == show}
	switch action {
	case choose:
		v = view{}
	case tick, untick:
		err = d.toggle(pressed, value, action == tick)
	case sweep:
		err = tx.Exec(`UPDATE list_items SET state = 'removed' WHERE list_id = ? AND state = 'ticked'`, pressed.id)
	case undo:
		v, ok, err = d.undo(pressed, value)
	case setPrivate:
		v, err = d.share(pressed, value == 1)
	case emptyIt, dropIt:
		v, err = d.emptyAsAsked(pressed, action, value)
	}
	if !ok || err != nil {
		return stale, err
	}
	if action != show && action != choose {
		if err := d.showOthers(v.list); err != nil {
			return stale, err
		}
	}
	v.page = int(numbers[3])
	_, m, err := d.render(v, d.who)
	return tool.Reaction{Edit: &m}, err
}

func (d *desk) toggle(l list, id int64, off bool) error {
	items, err := d.items(l)
	for _, i := range items {
		switch {
		case i.id == id && off:
			return d.setState(id, ticked)
		case i.id == id:
			return d.setState(id, open)
		}
	}
	return err
}

// emptyAsAsked asks again if someone has added to the list since the question.
func (d *desk) emptyAsAsked(l list, action, lastAsked int64) (view, error) {
	items, err := d.items(l)
	if err != nil || len(items) > 0 && items[len(items)-1].id > lastAsked {
		return view{list: l, asks: action}, err
	}
	return d.empty(l, action == dropIt)
}
