package bottest

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/go-telegram/bot/models"
)

// Message is a message as it stood at one moment.
type Message struct {
	ID       int
	ChatID   int64
	ThreadID int
	ReplyTo  int    // the id of the message that it answers, or 0
	Text     string // or the caption
	Entities []models.MessageEntity
	Buttons  [][]models.InlineKeyboardButton
	Document *Document
	Time     time.Time // when it was sent
	Edited   time.Time // when it was last edited, or zero
	Update   Update    // what told the bot of it, if a person sent it

	from  models.User
	extra map[string]any // the fields given to User.Send
}

// Document is an uploaded file.
type Document struct {
	Name string
	Data []byte
}

// Draft is a preview of an answer that is still being written.
type Draft struct {
	ID       int
	ThreadID int
	Text     string
	Entities []models.MessageEntity
	CanStop  bool
	Time     time.Time
}

// Action is a status such as "typing".
type Action struct {
	Name     string
	ThreadID int
	Time     time.Time
}

// chat is a conversation between the bot and a person or a group.
type chat struct {
	info     models.Chat
	open     bool // whether the bot may write here
	blocked  bool
	messages []Message // as they stand now; a message's id is its index plus one
	history  []Message // every version of every message, in order
	read     int       // how much of history Await has gone through
	drafts   []Draft
	actions  []Action

	rested time.Time // when the whole burst is available again
	sends  window
}

func (c *chat) isGroup() bool { return c.info.ID < 0 }

func (c *chat) message(id int) (Message, bool) {
	if id < 1 || id > len(c.messages) {
		return Message{}, false
	}
	return c.messages[id-1], true
}

func (c *chat) add(m Message) Message {
	m.ID, m.ChatID, m.Time = len(c.messages)+1, c.info.ID, time.Now()
	c.messages = append(c.messages, m)
	c.history = append(c.history, m)
	return m
}

// wire returns m as the Bot API encodes it, with the message that it answers.
func (c *chat) wire(m Message) map[string]any {
	fields := c.wireAlone(m)
	if earlier, ok := c.message(m.ReplyTo); ok {
		fields["reply_to_message"] = c.wireAlone(earlier)
	}
	return fields
}

func (c *chat) wireAlone(m Message) map[string]any {
	fields := map[string]any{"message_id": m.ID, "date": m.Time.Unix(), "chat": c.info, "from": m.from}
	textKey, entitiesKey := "text", "entities"
	if m.Document != nil {
		textKey, entitiesKey = "caption", "caption_entities"
		id := "file" + strconv.Itoa(m.ID)
		fields["document"] = models.Document{FileID: id, FileUniqueID: id, FileName: m.Document.Name, FileSize: int64(len(m.Document.Data))}
	}
	if m.Text != "" {
		fields[textKey] = m.Text
	}
	if len(m.Entities) > 0 {
		fields[entitiesKey] = m.Entities
	}
	if len(m.Buttons) > 0 {
		fields["reply_markup"] = models.InlineKeyboardMarkup{InlineKeyboard: m.Buttons}
	}
	if m.ThreadID != 0 {
		fields["message_thread_id"], fields["is_topic_message"] = m.ThreadID, true
	}
	if !m.Edited.IsZero() {
		fields["edit_date"] = m.Edited.Unix()
	}
	maps.Copy(fields, m.extra)
	return fields
}

// target returns the chat that req is addressed to, if the bot may write there.
func (s *Server) target(req *request) (*chat, error) {
	if req.params["chat_id"] == "" {
		return nil, errors.New("chat_id is empty")
	}
	id, _ := strconv.ParseInt(req.params["chat_id"], 10, 64) // No chat has the id 0.
	c := s.bot.chats[id]
	switch {
	case c != nil && c.blocked:
		return nil, errBlocked
	case c != nil && c.open:
		return c, nil
	case s.people[id]:
		return nil, errNeverWrote
	}
	return nil, errors.New("chat not found")
}

// Labels returns the labels of the buttons, row after row.
func (m Message) Labels() []string {
	var labels []string
	for _, button := range slices.Concat(m.Buttons...) {
		labels = append(labels, button.Text)
	}
	return labels
}
