package bottest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// Messages returns the bot's messages in this chat as they stand now, oldest first.
func (u *User) Messages() []Message {
	defer u.server.lock()()
	return slices.DeleteFunc(slices.Clone(u.chat().messages), func(m Message) bool { return !m.from.IsBot })
}

// Drafts returns every draft that this chat has been shown, oldest first.
func (u *User) Drafts() []Draft {
	defer u.server.lock()()
	return slices.Clone(u.chat().drafts)
}

// Actions returns every status that this chat has been shown, oldest first.
func (u *User) Actions() []Action {
	defer u.server.lock()()
	return slices.Clone(u.chat().actions)
}

// Await reads on in the chat until the bot sends or edits a message so that it
// contains text. Reading only moves forward: what Await, AwaitFunc or Next has
// returned or passed over is not seen again. After Server.Patience it fails the
// test with the transcript.
func (u *User) Await(t testing.TB, text string) Message {
	t.Helper()
	return u.await(t, fmt.Sprintf("message with %q", text), func(m Message) bool { return strings.Contains(m.Text, text) })
}

// AwaitFunc is Await for any condition. match must not use the server.
func (u *User) AwaitFunc(t testing.TB, match func(Message) bool) Message {
	t.Helper()
	return u.await(t, "matching message", match)
}

// Next is Await for the next new message, whatever it says. It passes over edits.
func (u *User) Next(t testing.TB) Message {
	t.Helper()
	return u.await(t, "new message", func(m Message) bool { return m.Edited.IsZero() })
}

func (u *User) await(t testing.TB, what string, match func(Message) bool) (found Message) {
	t.Helper()
	s := u.server
	defer s.lock()()
	arrived := s.waitUntil(nil, s.Patience, func() bool {
		for c := u.chat(); c.read < len(c.history); {
			found = c.history[c.read]
			c.read++
			if found.from.IsBot && match(found) {
				return true
			}
		}
		return false
	})
	if !arrived {
		t.Fatalf("%s got no %s in %v. The chat:\n%s%s", u.profile.FirstName, what, s.Patience, u.chat().transcript(), s.lastRefusal())
	}
	return found
}

// lastRefusal explains a silence that Telegram's strictness may have caused.
func (s *Server) lastRefusal() string {
	for _, call := range slices.Backward(s.calls) {
		if call.Error != "" {
			return fmt.Sprintf("The last refused call was %s: %s", call.Method, call.Error)
		}
	}
	return ""
}

// Transcript returns the chat so far, each line ending in a newline. » marks a
// person, → an edit, 📎 a document, and [brackets] a button.
func (u *User) Transcript() string {
	defer u.server.lock()()
	return u.chat().transcript()
}

func (c *chat) transcript() string {
	var b strings.Builder
	for _, m := range c.history {
		switch {
		case !m.from.IsBot && c.isGroup():
			b.WriteString("» " + m.from.FirstName + ": ")
		case !m.from.IsBot:
			b.WriteString("» ")
		case !m.Edited.IsZero():
			b.WriteString("→ ")
		}
		b.WriteString(strings.Join(m.lines(), "\n") + "\n")
	}
	return b.String()
}

func (m Message) lines() []string {
	var lines []string
	if m.Document != nil {
		lines = append(lines, "📎 "+m.Document.Name)
	}
	if m.Text != "" {
		lines = append(lines, m.Text)
	} else if len(m.extra) > 0 {
		lines = append(lines, "("+strings.Join(slices.Sorted(maps.Keys(m.extra)), ", ")+")")
	}
	if labels := m.Labels(); len(labels) > 0 {
		lines = append(lines, "["+strings.Join(labels, "] [")+"]")
	}
	return lines
}
