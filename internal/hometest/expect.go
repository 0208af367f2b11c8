package hometest

import (
	"slices"
	"strings"
	"time"

	"jipsa/bot/bottest"
	"jipsa/internal/store"
)

// OK ends the test on an error.
func (h *Home) OK(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

// Equal checks a comparable value.
func (h *Home) Equal(what string, got, want any) {
	h.Helper()
	if got != want {
		h.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// Holds checks that text has each of the parts, or lacks one that starts with "!".
func (h *Home) Holds(text string, parts ...string) {
	h.Helper()
	for _, part := range parts {
		if part, absent := strings.CutPrefix(part, "!"); strings.Contains(text, part) == absent {
			h.Errorf("holding %q should be %v of:\n%s", part, !absent, text)
		}
	}
}

// Shows checks all that the bot has said to someone, as it stands now.
func (h *Home) Shows(u *bottest.User, want ...string) {
	h.Helper()
	if !slices.EqualFunc(u.Messages(), want, func(m bottest.Message, part string) bool { return strings.Contains(m.Text, part) }) {
		h.Errorf("want messages with %q. The chat:\n%s", want, u.Transcript())
	}
}

// Ask sends text and checks the next new message, with its buttons in [brackets], as Holds does.
func (h *Home) Ask(u *bottest.User, text string, parts ...string) bottest.Message {
	h.Helper()
	u.Say(text)
	return h.Next(u, parts...)
}

// Next checks the next new message as Ask does.
func (h *Home) Next(u *bottest.User, parts ...string) bottest.Message {
	h.Helper()
	m := u.Next(h)
	h.Holds(Look(m), parts...)
	return m
}

// Tap presses a button and checks the next message or edit as Ask does.
func (h *Home) Tap(u *bottest.User, under bottest.Message, label string, parts ...string) bottest.Message {
	h.Helper()
	u.Press(under, label)
	m := u.Await(h, "")
	h.Holds(Look(m), parts...)
	return m
}

// Toast presses a button and returns what flashes in answer.
func (h *Home) Toast(u *bottest.User, under bottest.Message, label string) string {
	u.Press(under, label)
	Pass(time.Second)
	toasts := u.Toasts()
	return toasts[len(toasts)-1].Text
}

// Look is a message's text followed by its buttons.
func Look(m bottest.Message) string {
	if len(m.Buttons) == 0 {
		return m.Text
	}
	return m.Text + "\n[" + strings.Join(m.Labels(), "] [") + "]"
}

// Rows returns a query's one column, a line for each row.
func (h *Home) Rows(query string, args ...any) string {
	h.Helper()
	rows, err := store.All(h.Context(), h.DB, store.Column[string], query, args...)
	h.OK(err)
	return strings.Join(rows, "\n")
}
