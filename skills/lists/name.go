package lists

import (
	"strings"
	"unicode/utf8"

	"jipsa/internal/i18n"
	"jipsa/internal/phrase"
)

// The keys of the lists that have a name in each language.
const (
	shoppingKey = "shopping"
	todoKey     = "todo"
)

var (
	shoppingName = phrase.Of(`장보기|장바구니|장볼(것|거)|쇼핑|식료품|마트|살(것|거)|사야할(것|거)|구매|shopping|grocery|groceries`)
	todoName     = phrase.Of(`(해야)?할일|투두|(things)?to-?dos?|tasks?`)
	listNoun     = phrase.Of(`목록|리스트|(check)?list`)
	privateWord  = phrase.Of(`(개인|비밀|비공개|나만의|나만보는)\b|private|personal|secret|own`)
	sharedWord   = phrase.Of(`(가족|공유|우리집?)\b|family|shared|household`)
	article      = phrase.Of(`(내|나의|제|그|이|새|새로운)\b|my|our|the|a|an|this|that|new`)
)

// name is what someone called a list.
type name struct {
	key, text       string // Both are empty for "the list".
	private, shared bool   // What they said of it, if anything.
}

func nameOf(said string) (n name) {
	text := phrase.Tidy(said)
	for {
		switch rest := text; {
		case article.TakeStart(&text), listNoun.TakeEnd(&text):
		case privateWord.TakeStart(&text):
			n.private = true
		case sharedWord.TakeStart(&rest) && (shoppingName.Starts(rest) || todoName.Starts(rest)):
			n.shared, text = true, rest // "가족 여행" is a name of its own.
		case shoppingName.Is(text):
			n.key, n.text = shoppingKey, text
			return n
		case todoName.Is(text):
			n.key, n.text = todoKey, text
			return n
		default:
			n.key, n.text = phrase.Key(text), text
			return n
		}
	}
}

// title is "🛒 가족 장보기" or "🔒 내 선물 목록".
func (l list) title() i18n.Text {
	mark := "📝"
	if l.key == shoppingKey {
		mark = "🛒"
	}
	if l.private() {
		mark = "🔒"
	}
	return i18n.Same(mark + " %s").F(l.label())
}

func (l list) label() i18n.Text {
	called := i18n.T("%s 목록", "%s list").F(l.name)
	switch l.key {
	case shoppingKey:
		called = i18n.T("장보기", "shopping list")
	case todoKey:
		called = i18n.T("할 일", "to-do list")
	}
	if l.private() {
		return i18n.T("내 %s", "Your private %s").F(called)
	}
	return i18n.T("가족 %s", "Family %s").F(called)
}

func clip(text string, chars int) string {
	if utf8.RuneCountInString(text) > chars {
		return strings.TrimSpace(string([]rune(text)[:chars-1])) + "…"
	}
	return text
}
