package bot

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"jipsa/internal/family"
	"jipsa/internal/tool"
)

// updateKinds are the updates that Telegram is asked for.
var updateKinds = []string{"message", "edited_message", "callback_query", "stopped_message_generation"}

// update is the part of a Telegram update that Jipsa reads. The library's types
// fail on a variant that they don't know, anywhere in the update, which would
// lose the message around it.
type update struct {
	Message *message
	Edited  *message   `json:"edited_message"`
	Press   *press     `json:"callback_query"`
	Stop    *draftStop `json:"stopped_message_generation"`
}

type message struct {
	ID       int `json:"message_id"`
	Date     int64
	Chat     chat
	From     user
	ThreadID int  `json:"message_thread_id"`
	InTopic  bool `json:"is_topic_message"`

	Text     string
	Caption  string
	Entities []struct{ URL string }
	Album    string `json:"media_group_id"`

	Forwarded present  `json:"forward_origin"`
	ViaBot    present  `json:"via_bot"`
	ReplyTo   *message `json:"reply_to_message"`
	// Quote is the part of the replied-to message that the sender picked out.
	Quote         struct{ Text string }
	ExternalReply present `json:"external_reply"`

	Document *document

	Photo, Voice, Audio, Video, Location, Contact present
	VideoNote                                     present `json:"video_note"`
	Animation                                     present
}

type document struct {
	ID   string `json:"file_id"`
	Name string `json:"file_name"`
	Type string `json:"mime_type"`
	Size int64  `json:"file_size"`
}

type chat struct {
	ID   int64
	Type string
}

type user struct {
	ID        int64
	FirstName string `json:"first_name"`
	LastName  string `json:"last_name"`
	Username  string
	Lang      string `json:"language_code"`
}

type press struct {
	ID      string
	From    user
	Message message
	Data    string
}

type draftStop struct {
	Chat    chat
	DraftID json.Number `json:"draft_id"`
}

// present is a field of which only its being there matters.
type present bool

func (p *present) UnmarshalJSON(value []byte) error {
	*p = string(value) != "null"
	return nil
}

func (u user) name() string { return strings.TrimSpace(u.FirstName + " " + u.LastName) }

func (m *message) private() bool { return m.Chat.Type == "private" }

func (m *message) chat() family.Chat {
	if m.InTopic {
		return family.Chat{ID: m.Chat.ID, Thread: strconv.Itoa(m.ThreadID)}
	}
	return family.Chat{ID: m.Chat.ID}
}

// threadID is Telegram's number for a chat's topic, or zero.
func threadID(c family.Chat) int {
	id, _ := strconv.Atoi(c.Thread) // No topic is "".
	return id
}

// words returns the text or caption, followed by the addresses that hide behind its links.
func (m *message) words() string {
	lines := []string{cmp.Or(m.Text, m.Caption)}
	for _, entity := range m.Entities {
		if entity.URL != "" {
			lines = append(lines, entity.URL)
		}
	}
	return strings.Join(lines, "\n")
}

// secondHand reports whether someone other than the sender wrote the message.
func (m *message) secondHand() bool { return bool(m.Forwarded || m.ViaBot) }

// hasMedia reports whether something other than a file came along that the
// sender expects to be looked at. A sticker or a GIF is only a gesture.
func (m *message) hasMedia() bool {
	return bool(m.Photo || m.Voice || m.Audio || m.Video || m.VideoNote || m.Location || m.Contact)
}

// file returns the document that came along, if any. A GIF comes as one too.
func (m *message) file() *tool.File {
	if d := m.Document; d != nil && !m.Animation {
		return &tool.File{Name: d.Name, Type: d.Type, Size: d.Size, Handle: d.ID}
	}
	return nil
}
