package bottest

import (
	"maps"
	"regexp"
	"time"

	"github.com/go-telegram/bot/models"
)

// User is a person in one chat: their private chat with the bot, unless the
// value comes from In.
type User struct {
	ID int64

	server   *Server
	profile  models.User
	place    models.Chat
	threadID int
}

// User returns a person whose app is set to language, such as "ko". The bot
// cannot write to them until they have written to it.
func (s *Server) User(id int64, name, language string) *User {
	defer s.lock()()
	s.people[id] = true
	return &User{
		ID:      id,
		server:  s,
		profile: models.User{ID: id, FirstName: name, LanguageCode: language},
		place:   models.Chat{ID: id, Type: models.ChatTypePrivate, FirstName: name},
	}
}

// In returns the same person in a group, whose id is negative. The bot hears
// everything there, as with privacy mode off.
func (u User) In(groupID int64, title string) *User {
	u.place = models.Chat{ID: groupID, Type: models.ChatTypeSupergroup, Title: title}
	return &u
}

// InTopic returns the same person writing in a topic. They still see the whole chat.
func (u User) InTopic(threadID int) *User {
	u.threadID = threadID
	return &u
}

// Say sends text. A leading /command is marked as Telegram marks it.
func (u *User) Say(text string) Message { return u.send(Message{Text: text}) }

// Reply sends text as an answer to an earlier message.
func (u *User) Reply(to Message, text string) Message {
	return u.send(Message{Text: text, ReplyTo: to.ID})
}

// Edit gives one of the person's own messages a new text.
func (u *User) Edit(m Message, text string) {
	defer u.server.change()()
	c := u.chat()
	m.Text, m.Edited = text, time.Now()
	c.messages[m.ID-1] = m
	c.history = append(c.history, m)
	u.server.bot.queue.push("edited_message", c.wire(m))
}

// Forward passes on text that somebody else wrote.
func (u *User) Forward(text string) Message {
	origin := map[string]any{"type": "hidden_user", "sender_user_name": "Somebody", "date": time.Now().Unix()}
	return u.send(Message{Text: text, extra: map[string]any{"forward_origin": origin}})
}

// Send sends a message made of these Bot API fields, such as "sticker", or
// "photo" and "media_group_id". The id, date, sender and chat are filled in.
func (u *User) Send(fields map[string]any) Message {
	text, _ := fields["text"].(string)
	return u.send(Message{Text: text, extra: maps.Clone(fields)})
}

var leadingCommand = regexp.MustCompile(`^/\w+(@\w+)?`)

func (u *User) send(m Message) Message {
	defer u.server.change()()
	if command := leadingCommand.FindString(m.Text); command != "" {
		m.Entities = []models.MessageEntity{{Type: models.MessageEntityTypeBotCommand, Length: len(command)}}
	}
	m.from, m.ThreadID = u.profile, u.threadID
	c := u.chat()
	c.open = true
	m = c.add(m)
	m.Update = u.server.bot.queue.push("message", c.wire(m))
	return m
}

// Open lets the bot write to this chat, as if the person had written long ago.
func (u *User) Open() {
	defer u.server.lock()()
	u.chat().open = true
}

// Block makes everything that the bot sends to this chat fail with 403.
func (u *User) Block() { u.setBlocked(true, "member", "kicked") }

// Unblock undoes Block.
func (u *User) Unblock() { u.setBlocked(false, "kicked", "member") }

func (u *User) setBlocked(blocked bool, oldStatus, newStatus string) {
	defer u.server.change()()
	u.chat().blocked = blocked
	bot := u.server.bot
	bot.queue.push("my_chat_member", map[string]any{
		"chat":            u.place,
		"from":            u.profile,
		"date":            time.Now().Unix(),
		"old_chat_member": map[string]any{"user": bot.me, "status": oldStatus},
		"new_chat_member": map[string]any{"user": bot.me, "status": newStatus},
	})
}

// chat returns this person's chat with the current bot. The caller holds the lock.
func (u *User) chat() *chat {
	chats := u.server.bot.chats
	if chats[u.place.ID] == nil {
		chats[u.place.ID] = &chat{info: u.place}
	}
	return chats[u.place.ID]
}
