package tool

import (
	"context"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
)

// Skill is all that one subject adds to the assistant. Any field may be empty.
type Skill struct {
	Tools []Tool

	// Quick reads a message without the model. It is sure or silent: it returns
	// a request only when that accounts for the whole text. It must be fast and
	// touch no storage; its Call has no Workspace.
	Quick func(c Call, text string) (Request, bool)

	// Commands join the menu.
	Commands []Command

	// Buttons are the handlers of the skill's buttons, by the kind in their data.
	Buttons map[string]ButtonHandler

	// Status returns the skill's line in /status, or nothing.
	Status func(ctx context.Context, q store.Querier, who family.Member) (i18n.Text, error)

	// Help is the skill's lines in /help: an emoji, what it does, and examples.
	// It is shown to those who may use one of its tools.
	Help i18n.Text
}

// Request is a tool call made by code. It takes the same path as the model's.
type Request struct {
	Tool string
	Args any // The tool's argument struct.
}

// Command is a slash command that stands for a request.
type Command struct {
	Name    string // Lower-case ASCII, without the slash.
	Help    i18n.Text
	Request Request
}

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
