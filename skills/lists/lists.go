// Package lists keeps shopping lists, to-do lists and any other that people name.
// A list is the household's unless it is made private, and shows as one message
// whose buttons tick its items off.
package lists

import (
	"context"
	"strings"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

// The limits.
const (
	maxLists     = 100 // that one person sees
	maxItems     = 500 // on one list
	maxItemChars = 200
	maxNameChars = 40
)

const (
	addTool    = "list_add"
	showTool   = "list_show"
	removeTool = "list_remove"
	shareTool  = "list_share"
)

type addArgs struct {
	List  string   `json:"list,omitempty"`
	Items []string `json:"items,omitempty"`
}

type showArgs struct {
	List string `json:"list,omitempty"`
}

type removeArgs struct {
	List  string   `json:"list,omitempty"`
	Items []string `json:"items,omitempty"`
	Tick  bool     `json:"tick,omitempty"` // They are bought or done, and stay in sight.
	All   bool     `json:"all,omitempty"`  // Every item.
	Drop  bool     `json:"delete_list,omitempty"`
}

type shareArgs struct {
	List    string `json:"list,omitempty"`
	Private bool   `json:"private,omitempty" jsonschema:"true for the user alone, false for the household"`
}

// Lists is the skill.
type Lists struct {
	db     *store.DB
	family family.Family
	outbox *outbox.Box
}

// New returns the skill.
func New(db *store.DB, members family.Family, out *outbox.Box) *Lists {
	return &Lists{db: db, family: members, outbox: out}
}

// Skill returns what lists add to the assistant.
func (l *Lists) Skill() tool.Skill {
	return tool.Skill{
		Tools: []tool.Tool{
			tool.New(addTool, "Add to a shopping, to-do or other list.", l.planAdd),
			tool.New(showTool, "Show a list.", l.planShow),
			tool.New(removeTool, "Remove or tick off list items.", l.planRemove),
			tool.New(shareTool, "Make a list private, or share it with the household.", l.planShare).Unlisted(),
		},
		Quick:    func(_ tool.Call, text string) tool.Reading { return read(text, known{}) },
		FollowUp: l.followUp,
		Commands: []tool.Command{{
			Name: "list", Help: i18n.T("장보기와 다른 목록 보기", "Show the shopping list and others"), Button: i18n.T("장보기", "Lists"),
			Request: func(name string) tool.Request { return tool.Request{Tool: showTool, Args: showArgs{name}} },
		}},
		Buttons: map[string]tool.ButtonHandler{listButton: l.press},
		Help: i18n.T(
			"🛒 가족이 함께 쓰는 목록: “장보기에 우유랑 계란 추가해줘”, “우유 샀어”, “캠핑 목록에 텐트 넣어줘”, “할 일 목록 나만 보게 해줘”",
			"🛒 Lists for the whole family: “add milk and eggs to the shopping list”, “got the milk”, “put a tent on the camping list”, “make the to-do list private”"),
		Topics: []i18n.Text{i18n.T("장보기", "lists")},
	}
}

// followUp reads a message in the light of the person's lists, and of the one shown just before it.
func (l *Lists) followUp(ctx context.Context, q store.Querier, c tool.Call, about, text string) (tool.Reading, error) {
	d := &desk{Lists: l, ctx: ctx, q: q, who: c.Who, chat: c.Chat, about: about}
	return read(text, known{
		justShown: strings.HasPrefix(about, aboutList),
		isList: func(name string) bool {
			_, found, err := d.find(name)
			return found && err == nil
		},
		isItem: func(text string) bool {
			_, found, err := d.holding([]string{text})
			return found && err == nil
		},
	}), nil
}
