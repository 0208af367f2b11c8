package bot

import (
	"slices"
	"strings"
	"time"
	"unicode/utf16"
)

// Telegram delivers an album, or a paste that the app had to split, as separate
// messages with no mark on the last. Only those wait for a next part.
const (
	// nextPartWait is how long a next part is waited for.
	nextPartWait = time.Second
	// maxPartGap is the most seconds between the sending of two parts of a paste.
	maxPartGap = 5
	// An app splits a paste at messageLimit, or at a break a little before it.
	messageLimit = 4096
	nearLimit    = 3600
	// idleWait is how long the inbox is left alone when nothing in it waits.
	idleWait = time.Hour
)

// gather groups entries into whole updates, keeping each chat's messages in
// order. It leaves out a message that may get another part, and says how soon
// that is settled.
func gather(entries []entry, now time.Time) (ready [][]entry, wait time.Duration) {
	latest := map[int64]int{} // Where in ready each chat's newest message is.
	for _, e := range entries {
		if e.Message == nil {
			ready = append(ready, []entry{e})
			continue
		}
		if i, ok := latest[e.Message.Chat.ID]; ok && e.Message.continues(last(ready[i]).Message) {
			ready[i] = append(ready[i], e)
			continue
		}
		latest[e.Message.Chat.ID] = len(ready)
		ready = append(ready, []entry{e})
	}
	wait = idleWait
	for _, i := range latest {
		part := last(ready[i])
		if left := nextPartWait - now.Sub(part.receivedAt).Abs(); part.Message.mayGoOn() && left > 0 {
			ready[i], wait = nil, min(wait, left)
		}
	}
	return slices.DeleteFunc(ready, func(parts []entry) bool { return parts == nil }), wait
}

func last(parts []entry) entry { return parts[len(parts)-1] }

func (m *message) length() int { return len(utf16.Encode([]rune(m.Text))) }

func (m *message) mayGoOn() bool { return m.Album != "" || m.length() >= nearLimit }

func (m *message) continues(previous *message) bool {
	if previous.Album != "" {
		return m.Album == previous.Album
	}
	isCommand := strings.HasPrefix(m.Text, "/") && !strings.ContainsAny(m.Text, " \n")
	return previous.mayGoOn() && m.Text != "" && !isCommand && m.Date-previous.Date <= maxPartGap &&
		m.From.ID == previous.From.ID && m.chat() == previous.chat() && m.secondHand() == previous.secondHand()
}

// joined returns the parts as the one update that the sender meant.
func joined(parts []entry) entry {
	whole := parts[0]
	if len(parts) == 1 {
		return whole
	}
	m := *whole.Message
	for i, part := range parts[1:] {
		if m.Text != "" && parts[i].Message.length() < messageLimit {
			m.Text += "\n" // The app dropped the break at which it split.
		}
		m.Text += part.Message.Text
		m.Caption = strings.TrimSpace(m.Caption + "\n" + part.Message.Caption)
		m.Entities = slices.Concat(m.Entities, part.Message.Entities)
	}
	whole.Message = &m
	return whole
}
