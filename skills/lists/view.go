package lists

import (
	"fmt"
	"slices"
	"strings"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
)

const (
	// pageSize is how many items have buttons at a time.
	pageSize      = 30
	maxLabelChars = 24
	// maxTextChars keeps a list in one message, which can then be edited.
	maxTextChars = 1500
	// maxCredits is for how many items it says who ticked them off.
	maxCredits = 5
)

// view is how a list is to be shown. Without a list, it offers those that there are.
type view struct {
	list   list
	page   int
	news   i18n.Text // What was just done.
	change int64     // What Undo takes back.
	asks   int64     // The action that waits for a yes.

	offersSharing, offersOthers bool
}

// changed reports whether the list was just written to.
func (v view) changed() bool { return v.change != 0 || v.offersSharing }

// sentence puts items into a format, with the particle that Korean needs after them.
func sentence(format i18n.Text, items []string, afterConsonant, afterVowel string) i18n.Text {
	const most = 5
	if len(items) == 0 {
		return i18n.Text{}
	}
	var texts []i18n.Text
	for _, item := range items {
		texts = append(texts, i18n.Same(clip(item, 2*maxLabelChars)))
	}
	all := i18n.List(texts...)
	if len(items) > most {
		all = i18n.T("%d개", "%d items").F(len(items))
	}
	all.Ko = i18n.Particle(all.Ko, afterConsonant, afterVowel)
	return format.F(all)
}

func inState(items []item, state string) []item {
	return slices.DeleteFunc(slices.Clone(items), func(i item) bool { return i.state != state })
}

func button(label string, l list, action, value int64, page int) outbox.Button {
	return outbox.Button{Label: label, Data: buttonData(l, action, value, page)}
}

func buttonData(l list, action, value int64, page int) string {
	return fmt.Sprintf("%s:%d:%d:%d:%d", listButton, l.id, action, value, page)
}

// render returns a view's words, and its message for a member.
func (d *desk) render(v view, to family.Member) (text i18n.Text, m outbox.Message, err error) {
	l := v.list
	if l.id == 0 {
		return d.renderChoice(v.news)
	}
	_, alive, err := d.byID(l.id, true)
	if err != nil {
		return text, m, err
	}
	items, err := d.items(l)
	var last []outbox.Button
	offer := func(label i18n.Text, action, value int64) {
		last = append(last, button(label.In(to.Lang), l, action, value, v.page))
	}
	switch left := inState(items, open); {
	case !alive:
		text = i18n.Join("\n", i18n.T("🗑 %s · 지웠어요.", "🗑 %s · deleted").F(l.label()), v.news)
	case v.asks != 0:
		text = i18n.T("%s에 %d개가 남아 있어요. 모두 지울까요?", "%s still has %d items. Delete them all?").F(l.title(), len(left))
		offer(i18n.T("모두 지우기", "Delete all"), v.asks, items[len(items)-1].id)
		offer(i18n.T("취소", "Cancel"), show, 0)
	default:
		v.page = max(0, min(v.page, (len(items)-1)/pageSize))
		text, m.Buttons = describe(v, items), itemButtons(l, items, v.page)
		m.About = fmt.Sprintf("%s%d:%d", aboutList, l.id, v.page)
		if len(left) < len(items) {
			offer(i18n.T("✓ 치우기", "Clear ✓"), sweep, 0)
		}
		if v.offersSharing && l.private() {
			offer(i18n.T("가족과 공유", "Share with family"), setPrivate, 0)
		} else if v.offersSharing {
			offer(i18n.T("나만 보기", "Make private"), setPrivate, 1)
		}
		if v.offersOthers {
			if all, _ := d.visible(); len(all) > 1 {
				offer(i18n.T("다른 목록", "Other lists"), choose, 0)
			}
		}
	}
	if v.change != 0 {
		last = append(last, outbox.UndoButton(to.Lang, buttonData(l, undo, v.change, v.page)))
	}
	if m.Text = text.In(to.Lang); len(last) > 0 {
		m.Buttons = append(m.Buttons, last)
	}
	return text, m, err
}

func describe(v view, items []item) i18n.Text {
	left, done := inState(items, open), inState(items, ticked)
	status := i18n.T("%d개 남았어요.", "%d left").F(len(left))
	switch {
	case len(items) == 0:
		status = i18n.T("비어 있어요.", "empty")
	case len(left) == 0:
		status = i18n.T("다 됐어요!", "all done!")
	}
	var names []string
	for _, i := range left {
		names = append(names, "· "+i.text)
	}
	slices.SortStableFunc(done, func(a, b item) int { return a.changedAt.Compare(b.changedAt) })
	lines := []i18n.Text{i18n.Join(" · ", v.list.title(), status), v.news, i18n.Same(clip(strings.Join(names, "\n"), maxTextChars))}
	for _, i := range done[max(0, len(done)-maxCredits):] {
		if !v.list.private() {
			lines = append(lines, i18n.Join(" · ", i18n.Same("✓ "+clip(i.text, maxLabelChars)), i18n.Same(i.changedBy)))
		}
	}
	return i18n.Join("\n", lines...)
}

// itemButtons say what a tap makes of each item, so two taps at once agree.
func itemButtons(l list, items []item, page int) [][]outbox.Button {
	var buttons []outbox.Button
	perRow := 3
	for _, i := range items[page*pageSize : min(len(items), (page+1)*pageSize)] {
		label, action := clip(i.text, maxLabelChars), int64(tick)
		if i.state == ticked {
			label, action = "✓ "+label, untick
		}
		if buttons = append(buttons, button(label, l, action, i.id, page)); len(i.text) > 15 {
			perRow = 2
		}
	}
	rows := slices.Collect(slices.Chunk(buttons, perRow))
	if pages := (len(items) + pageSize - 1) / pageSize; pages > 1 {
		rows = append(rows, []outbox.Button{
			button("◀", l, show, 0, (page+pages-1)%pages), button(fmt.Sprintf("%d/%d ▶", page+1, pages), l, show, 0, (page+1)%pages),
		})
	}
	return rows
}

func (d *desk) renderChoice(news i18n.Text) (text i18n.Text, m outbox.Message, err error) {
	all, err := d.visible()
	text = i18n.T("어느 목록을 볼까요?", "Which list would you like to see?")
	if len(all) == 0 {
		text = i18n.T("“장보기에 우유 추가해줘”처럼 말씀하시면 목록을 만들어 드려요.", "To start a list, say something like “add milk to the shopping list”.")
	}
	var buttons []outbox.Button
	for _, l := range all {
		buttons = append(buttons, button(l.title().In(d.who.Lang), l, show, 0, 0))
	}
	text = i18n.Join("\n", news, text)
	m = outbox.Message{Text: text.In(d.who.Lang), Buttons: slices.Collect(slices.Chunk(buttons, 2))}
	for _, l := range all {
		text.En += "\n" + l.label().En
	}
	return text, m, err
}

// showOthers brings the list's last message in each other member's chat up to date.
func (d *desk) showOthers(l list) error {
	members, err := d.family.WithPhones(d.ctx, d.q)
	if l.id == 0 || err != nil {
		return err
	}
	for _, member := range members {
		if member.Phone() == d.chat || l.private() && l.owner != member.ID {
			continue
		}
		prefix := fmt.Sprintf("%s%d:", aboutList, l.id)
		shown, err := outbox.LastMention(d.ctx, d.q, member.Phone(), prefix)
		if err != nil {
			return err
		}
		if shown.ID == 0 {
			continue
		}
		_, m, err := d.render(view{list: l, page: int(numbersIn(strings.TrimPrefix(shown.About, prefix))[0])}, member)
		if err != nil {
			return err
		}
		m.Replaces, m.Aside = shown.Ref, true
		if err := d.outbox.Add(d.ctx, d.tx, member.Phone(), m); err != nil {
			return err
		}
	}
	return nil
}
