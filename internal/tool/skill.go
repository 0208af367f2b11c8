package tool

import (
	"cmp"
	"context"
	"slices"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
)

// Skill is all that one subject adds to the assistant. Any field may be empty.
type Skill struct {
	Tools []Tool

	// Quick reads a message without the model, and returns the zero Reading if
	// it is not this skill's. It must be fast and touch no storage; its Call has
	// no Workspace and no Turn. If several skills are sure, the first one wins.
	//
	// A message that no skill is sure of is offered in parts too, so Quick should
	// take a request that ends in a connective, such as "미팅 잡고".
	Quick func(c Call, text string) Reading

	// FollowUp is tried before any Quick. It reads what makes sense only after
	// one of the skill's own messages, such as "그거 지워줘" or the answer to its
	// question. about is the About of the message that text replies to, or else
	// of the last one in the chat.
	FollowUp func(ctx context.Context, q store.Querier, c Call, about, text string) (Reading, error)

	// Opens returns the request for a file that was sent in, if it is of a kind
	// that the skill takes. The tool finds the file in Call.File.
	Opens func(File) (Request, bool)

	// Commands join the menu.
	Commands []Command

	// Buttons are the handlers of the skill's buttons, by the kind in their data.
	Buttons map[string]ButtonHandler

	// Status returns the skill's line in /status, or nothing.
	Status func(ctx context.Context, q store.Querier, who family.Member) (i18n.Text, error)

	// Help is the skill's lines in /help: an emoji, what it does, and examples.
	// It is shown to those who may use one of its tools.
	Help i18n.Text

	// Topics name what works without the model, to fill "일정, 알림은 그대로 쓸 수
	// 있어요" and "You can still use your schedule and reminders".
	Topics []i18n.Text
	// Example is a request that Quick is sure of. The welcome quotes the first skill's.
	Example i18n.Text
}

// Request is a tool call made by code. It takes the same path as the model's.
type Request struct {
	Tool string
	Args any // The tool's argument struct.
}

// Reading is what the quick lane makes of a message.
type Reading struct {
	// Requests account for the whole text, and are made in order.
	Requests []Request
	// Intent names the first request for `jipsa parse`, such as "schedule_set".
	Intent string
	// Guess, if set, says that this is only a near miss. The message goes to the
	// model, and a button with this label offers the Requests.
	Guess i18n.Text
	// Private keeps the message out of the model's history, since it holds
	// something like a password.
	Private bool
}

// Sure reports whether the quick lane takes the message.
func (r Reading) Sure() bool { return len(r.Requests) > 0 && r.Guess.IsZero() }

// And returns the sure reading of two requests in a row.
func (r Reading) And(next Reading) Reading {
	return Reading{Requests: slices.Concat(r.Requests, next.Requests), Intent: cmp.Or(r.Intent, next.Intent), Private: r.Private || next.Private}
}

// Read is the sure reading of one request.
func Read(intent, tool string, args any) Reading {
	return Reading{Intent: intent, Requests: []Request{{tool, args}}}
}

// Command is a slash command that stands for a request.
type Command struct {
	Name string // Lower-case ASCII, without the slash.
	Help i18n.Text
	// Request is given what follows the name, which may be nothing.
	Request func(argument string) Request
	Private bool // As in a Reading.
	// Button, if set, labels a button that runs the command with no argument. It
	// is offered under the welcome, and when the model is down.
	Button i18n.Text
}

// CommandButton is the kind of a button whose payload is a command without its
// slash. A press is as good as typing it: "cmd:today".
const CommandButton = "cmd"

// Press is a tap on a button.
type Press struct {
	Who     family.Member
	Chat    family.Chat
	Message outbox.Ref // The message under which the button was.
	Payload string     // The button's data after "kind:".
	At      time.Time  // When it reached us.
}

// ButtonHandler acts on a press, writing only through tx. The same button may be
// pressed again, or weeks later, or with a made-up payload.
type ButtonHandler func(ctx context.Context, tx *store.Tx, p Press) (Reaction, error)

// Reaction is what a press is answered with. Either part may be empty.
type Reaction struct {
	Edit  *outbox.Message // It replaces the pressed message.
	Toast i18n.Text       // It shows briefly, and may be lost.
}
