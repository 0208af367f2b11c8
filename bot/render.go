package bot

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	telegram "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"jipsa/bot/markup"
	"jipsa/internal/family"
	"jipsa/internal/outbox"
)

// stopGrace is how long a send in flight may still take once the bot is
// stopping. Cutting it off would mean sending it again at the next start.
const stopGrace = 3 * time.Second

// part is one call to Telegram: a document, or a piece of text.
type part struct {
	markup.Part
	chat     family.Chat
	file     *outbox.File
	keyboard models.ReplyMarkup
	edits    int  // The id of the message that it replaces, or zero.
	aside    bool // It is an edit or nothing.
}

// render returns the calls that deliver a message. They are the same every time,
// so a restart can skip those that went out.
func (b *Bot) render(item outbox.Item) []part {
	var parts []part
	if item.File != nil {
		parts = append(parts, part{chat: item.Chat, file: item.File})
	}
	text := markup.Plain(item.Text)
	if item.Markdown {
		text = markup.Markdown(item.Text)
	}
	pieces := markup.Join(text, markup.Code(item.Code), markup.Plain(item.Footer)).Split()
	for i, piece := range pieces {
		p := part{Part: piece, chat: item.Chat}
		if i == 0 {
			p.edits, p.aside = messageIn(item.Replaces.Remote, b.Account.id()), item.Aside
		}
		if item.Aside && p.edits == 0 {
			break
		}
		if i == len(pieces)-1 {
			p.keyboard = keyboard(item.Buttons)
		}
		parts = append(parts, p)
	}
	return parts
}

func keyboard(rows [][]outbox.Button) models.ReplyMarkup {
	if len(rows) == 0 {
		return nil
	}
	keys := make([][]models.InlineKeyboardButton, len(rows))
	for i, row := range rows {
		for _, button := range row {
			keys[i] = append(keys[i], models.InlineKeyboardButton{Text: button.Label, CallbackData: button.Data})
		}
	}
	return models.InlineKeyboardMarkup{InlineKeyboard: keys}
}

// simplify takes away something that Telegram may have objected to, and reports
// whether there was anything left to take.
func (p *part) simplify() bool {
	switch {
	case p.aside:
		return false
	case p.edits != 0:
		p.edits = 0 // The message may have been deleted.
	case p.Entities != nil:
		p.Entities = nil
	case p.chat.Thread != "":
		p.chat.Thread = "" // So may the topic.
	default:
		return false
	}
	return true
}

// transmit makes a part's call, and returns the id of its message.
func (b *Bot) transmit(stopping context.Context, p part) (int, error) {
	timeout := callTimeout
	if p.file != nil {
		timeout = transferTimeout(int64(len(p.file.Data)))
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(stopping), timeout)
	defer cancel()
	defer context.AfterFunc(stopping, func() { time.AfterFunc(stopGrace, cancel) })()

	// A preview has Telegram fetch any address that the model wrote, which
	// outside text could use to carry private words away.
	noPreview := &models.LinkPreviewOptions{IsDisabled: new(true)}
	var sent *models.Message
	var err error
	switch {
	case p.file != nil:
		sent, err = b.api.SendDocument(ctx, &telegram.SendDocumentParams{
			ChatID: p.chat.ID, MessageThreadID: threadID(p.chat),
			Document: &models.InputFileUpload{Filename: p.file.Name, Data: bytes.NewReader(p.file.Data)},
		})
	case p.edits != 0:
		_, err = b.api.EditMessageText(ctx, &telegram.EditMessageTextParams{
			ChatID: p.chat.ID, MessageID: p.edits,
			Text: p.Text, Entities: p.Entities, ReplyMarkup: p.keyboard, LinkPreviewOptions: noPreview,
		})
		if err == nil || blames(err, "message is not modified") {
			return p.edits, nil
		}
	default:
		sent, err = b.api.SendMessage(ctx, &telegram.SendMessageParams{
			ChatID: p.chat.ID, MessageThreadID: threadID(p.chat),
			Text: p.Text, Entities: p.Entities, ReplyMarkup: p.keyboard, LinkPreviewOptions: noPreview,
		})
	}
	if err != nil {
		return 0, err
	}
	return sent.ID, nil
}

// remoteName names a sent message. Message ids are per bot, so it names the bot too.
func remoteName(botID int64, messageID int) string { return fmt.Sprintf("%d:%d", botID, messageID) }

// messageIn returns the id in a remoteName, or zero if it is not that bot's.
func messageIn(remote string, botID int64) int {
	id, _ := strconv.Atoi(strings.TrimPrefix(remote, fmt.Sprintf("%d:", botID)))
	return id
}
