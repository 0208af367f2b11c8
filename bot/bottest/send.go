package bottest

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/go-telegram/bot/models"
)

func (s *Server) sendMessage(req *request) (any, error) {
	text, entities, err := req.formatted("text", "entities", CheckText)
	if err != nil {
		return nil, err
	}
	return s.send(req, Message{Text: text, Entities: entities})
}

func (s *Server) sendDocument(req *request) (any, error) {
	if req.document == nil {
		return nil, errors.New("there is no document in the request")
	}
	if len(req.document.Data) == 0 {
		return nil, errors.New("file must be non-empty")
	}
	text, entities, err := req.formatted("caption", "caption_entities", checkCaption)
	if err != nil {
		return nil, err
	}
	return s.send(req, Message{Text: text, Entities: entities, Document: req.document})
}

// send completes m with the parameters that all kinds of message share, and delivers it.
func (s *Server) send(req *request, m Message) (any, error) {
	c, err := s.target(req)
	if err != nil {
		return nil, err
	}
	if m.Buttons, err = req.buttons(); err != nil {
		return nil, err
	}
	if m.ReplyTo, err = req.replyTo(c); err != nil {
		return nil, err
	}
	if err := s.spend(c); err != nil {
		return nil, err
	}
	m.from, m.ThreadID = s.bot.me, req.number("message_thread_id")
	return c.wire(c.add(m)), nil
}

func (req *request) replyTo(c *chat) (int, error) {
	var reply models.ReplyParameters
	if err := req.decode("reply_parameters", &reply); err != nil {
		return 0, err
	}
	earlier, found := c.message(reply.MessageID)
	if reply.MessageID != 0 && !found && !reply.AllowSendingWithoutReply {
		return 0, errors.New("message to be replied not found")
	}
	return earlier.ID, nil
}

func (s *Server) editMessageText(req *request) (any, error) {
	text, entities, err := req.formatted("text", "entities", CheckText)
	if err != nil {
		return nil, err
	}
	return s.edit(req, func(m *Message) error {
		if m.Document != nil {
			return errors.New("there is no text in the message to edit")
		}
		m.Text, m.Entities = text, entities
		return nil
	})
}

func (s *Server) editMessageReplyMarkup(req *request) (any, error) {
	return s.edit(req, func(*Message) error { return nil })
}

// edit applies change to the message that req names and replaces its buttons:
// an edit that names none removes them.
func (s *Server) edit(req *request, change func(*Message) error) (any, error) {
	c, err := s.target(req)
	if err != nil {
		return nil, err
	}
	before, found := c.message(req.number("message_id"))
	if !found {
		return nil, errors.New("message to edit not found")
	}
	if !before.from.IsBot {
		return nil, errors.New("message can't be edited")
	}
	m := before
	m.Buttons, err = req.buttons()
	if err := cmp.Or(err, change(&m)); err != nil {
		return nil, err
	}
	if reflect.DeepEqual(m, before) {
		return nil, errors.New("message is not modified: specified new message content and reply markup " +
			"are exactly the same as a current content and reply markup of the message")
	}
	if err := s.spend(c); err != nil {
		return nil, err
	}
	m.Edited = time.Now()
	c.messages[m.ID-1] = m
	c.history = append(c.history, m)
	return c.wire(m), nil
}

func (s *Server) sendChatAction(req *request) (any, error) {
	c, err := s.target(req)
	if err != nil {
		return nil, err
	}
	known := []string{
		"typing", "upload_photo", "record_video", "upload_video", "record_voice", "upload_voice",
		"upload_document", "choose_sticker", "find_location", "record_video_note", "upload_video_note",
	}
	name := req.params["action"]
	if !slices.Contains(known, name) {
		return nil, errors.New("wrong parameter action in request")
	}
	c.actions = append(c.actions, Action{Name: name, ThreadID: req.number("message_thread_id"), Time: time.Now()})
	return true, nil
}

func (s *Server) sendMessageDraft(req *request) (any, error) {
	c, err := s.target(req)
	if err != nil {
		return nil, err
	}
	if c.isGroup() {
		return nil, errors.New("TEXTDRAFT_PEER_INVALID")
	}
	draft := Draft{ID: req.number("draft_id"), ThreadID: req.number("message_thread_id"), CanStop: req.flag("can_stop"), Time: time.Now()}
	if draft.ID == 0 {
		return nil, errors.New("RANDOM_ID_INVALID")
	}
	if draft.Text, draft.Entities, err = req.formatted("text", "entities", checkDraft); err != nil {
		return nil, err
	}
	c.drafts = append(c.drafts, draft)
	return true, nil
}
