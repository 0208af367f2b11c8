// Package outbox queues messages for people. A message is added in the same
// transaction as the change that it reports, so both happen or neither does,
// and a front end delivers each chat's messages in order.
package outbox

import "jipsa/internal/i18n"

// Message is what a person is shown, in a form that any front end can render.
// Text, Code and Footer appear in that order, each on its own line.
type Message struct {
	Text     string `json:"text,omitempty"`
	Markdown bool   `json:"markdown,omitempty"` // Text is Markdown. Otherwise it appears exactly as it is.
	Code     string `json:"code,omitempty"`     // It appears exactly as it is, in a fixed-width block.
	Footer   string `json:"footer,omitempty"`

	File    *File      `json:"file,omitempty"`    // It is sent before the text.
	Buttons [][]Button `json:"buttons,omitempty"` // Rows of buttons under the text.

	// Replaces makes this an edit of an earlier message, buttons included. If
	// that one can't be edited, this is sent as a new message.
	Replaces Ref `json:"replaces,omitzero"`
	// Aside marks an edit that the person didn't ask for. It is never sent as a
	// new message, and is Passing.
	Aside bool `json:"aside,omitempty"`
	// Passing marks a message that doesn't change the subject, as "I can't do
	// that" doesn't: "그거" still means what was said before it.
	Passing bool `json:"-"`

	// About names what the message is about, as "kind:payload". A reply to the
	// message brings it back to the skill, in tool.Origin.
	About string `json:"-"`

	// Key, when set, drops the message if one with that key was queued within
	// the outbox's retention.
	Key string `json:"-"`
}

// File is a document to hand over.
type File struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// Button is a choice under a message.
type Button struct {
	Label string `json:"label"`
	// Data is "kind:payload", at most MaxButtonData bytes. The kind picks the
	// handler. It comes back from the person's app, so a handler checks that
	// what it names is the presser's own.
	Data string `json:"data"`

	undoes bool
}

// UndoButton takes back what its message reports. Saying so next presses it too.
func UndoButton(lang i18n.Lang, data string) Button {
	return Button{Label: i18n.T("되돌리기", "Undo").In(lang), Data: data, undoes: true}
}

// MaxButtonData is the most bytes that a Button's Data may have.
const MaxButtonData = 64

// Row lays buttons out side by side, as a message's only row.
func Row(buttons ...Button) [][]Button { return [][]Button{buttons} }

// Ref names an earlier message: by its place in the outbox, or by what the
// front end called it when a person pressed one of its buttons.
type Ref struct {
	ID     int64  `json:"id,omitempty"`
	Remote string `json:"remote,omitempty"`
}
