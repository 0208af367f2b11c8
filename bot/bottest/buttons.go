package bottest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/go-telegram/bot/models"
)

const (
	maxCallbackBytes = 64
	maxButtons       = 100
	maxToast         = 200
	answerDeadline   = 15 * time.Second
)

// Toast is the bot's answer to a button press. Its text is often empty.
type Toast struct {
	Text  string
	Alert bool
}

// query is a button press.
type query struct {
	userID int64
	time   time.Time
	answer *Toast
}

// Press taps the button with this label. It goes by m as it stood, so it can
// tap a button that has since been removed. It panics if m has no such button.
func (u *User) Press(m Message, label string) Update {
	for _, button := range slices.Concat(m.Buttons...) {
		if button.Text == label && button.CallbackData != "" {
			return u.PressData(m, button.CallbackData)
		}
	}
	panic(fmt.Sprintf("bottest: no button %q among %q on %q", label, m.Labels(), m.Text))
}

// PressData sends any callback data from under m, as a modified client can.
func (u *User) PressData(m Message, data string) Update {
	defer u.server.change()()
	bot := u.server.bot
	c := bot.chats[m.ChatID]
	if c == nil || m.ID > len(c.messages) {
		panic(fmt.Sprintf("bottest: this bot did not send %q", m.Text))
	}
	bot.queries = append(bot.queries, query{userID: u.ID, time: time.Now()})
	return bot.queue.push("callback_query", map[string]any{
		"id":            strconv.Itoa(len(bot.queries)),
		"from":          u.profile,
		"message":       c.wire(c.messages[m.ID-1]),
		"chat_instance": strconv.FormatInt(m.ChatID, 10),
		"data":          data,
	})
}

// Toasts returns the answers to this person's presses, in the order of pressing.
func (u *User) Toasts() []Toast {
	defer u.server.lock()()
	var toasts []Toast
	for _, q := range u.server.bot.queries {
		if q.userID == u.ID && q.answer != nil {
			toasts = append(toasts, *q.answer)
		}
	}
	return toasts
}

func (s *Server) answerCallbackQuery(req *request) (any, error) {
	queries, i := s.bot.queries, req.number("callback_query_id")-1
	if i < 0 || i >= len(queries) || queries[i].answer != nil || time.Since(queries[i].time) > answerDeadline {
		return nil, errors.New("query is too old and response timeout expired or query ID is invalid")
	}
	text := req.params["text"]
	if !utf8.ValidString(text) {
		return nil, errNotUTF8
	}
	if utf8.RuneCountInString(text) > maxToast {
		return nil, errors.New("MESSAGE_TOO_LONG")
	}
	queries[i].answer = &Toast{Text: text, Alert: req.flag("show_alert")}
	return true, nil
}

// buttons reads the inline keyboard, without its empty rows.
func (req *request) buttons() ([][]models.InlineKeyboardButton, error) {
	var markup struct {
		Rows json.RawMessage `json:"inline_keyboard"`
	}
	if err := req.decode("reply_markup", &markup); err != nil || markup.Rows == nil {
		return nil, err
	}
	var rows, kept [][]models.InlineKeyboardButton
	if json.Unmarshal(markup.Rows, &rows) != nil || rows == nil {
		return nil, errors.New(`field "inline_keyboard" of the InlineKeyboardMarkup must be of type Array`)
	}
	if len(slices.Concat(rows...)) > maxButtons {
		return nil, errors.New("reply markup is too long")
	}
	for _, row := range rows {
		for _, button := range row {
			if err := checkButton(button); err != nil {
				return nil, err
			}
		}
		if len(row) > 0 {
			kept = append(kept, row)
		}
	}
	return kept, nil
}

func checkButton(b models.InlineKeyboardButton) error {
	switch {
	case b.Text == "":
		return errors.New("can't parse inline keyboard button: text is empty")
	case !slices.Contains([]string{"", "primary", "success", "danger"}, b.Style):
		return errors.New("can't parse inline keyboard button: invalid button style specified")
	case b.URL != "" && !isLink(b.URL):
		return fmt.Errorf("inline keyboard button URL '%s' is invalid: Wrong HTTP URL", b.URL)
	case b.URL == "" && b.CallbackData == "":
		return errors.New("can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard")
	case len(b.CallbackData) > maxCallbackBytes:
		return errors.New("BUTTON_DATA_INVALID")
	}
	return nil
}
