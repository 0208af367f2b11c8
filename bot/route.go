package bot

import (
	"cmp"
	"context"
	"strings"
	"time"

	telegram "github.com/go-telegram/bot"

	"jipsa/assistant"
	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

// route acts on an update within tx. A kind that it doesn't know does nothing.
func (b *Bot) route(ctx context.Context, tx *store.Tx, e entry) error {
	switch {
	case e.Message != nil && e.Message.Chat.ID != 0:
		return b.routeMessage(ctx, tx, e.botID, e.Message)
	case e.Edited != nil && e.Edited.private() && e.Edited.Text != "":
		return b.routeEdit(ctx, tx, e.botID, e.Edited)
	case e.Press != nil:
		return b.routePress(ctx, tx, e)
	case e.Stop != nil:
		return b.routeStop(ctx, tx, e)
	}
	return nil
}

func (b *Bot) routeMessage(ctx context.Context, tx *store.Tx, botID int64, m *message) error {
	tx.AfterCommit(func() { b.pace.heardFrom(m.Chat.ID) })
	if !m.private() {
		return b.greetGroup(ctx, tx, m)
	}
	who, isMember, err := b.identify(ctx, tx, m)
	if err != nil {
		return err
	}
	if !isMember {
		return b.greetStranger(ctx, tx, m)
	}
	if m.hasMedia() {
		if err := b.Outbox.Add(ctx, tx, m.chat(), outbox.Message{Text: assistant.CannotOpen(m.words() != "").In(who.Lang)}); err != nil {
			return err
		}
	}
	in, err := m.input(ctx, tx, botID, who)
	if err != nil {
		return err
	}
	return b.Assistant.Receive(ctx, tx, in)
}

func (b *Bot) routeEdit(ctx context.Context, tx *store.Tx, botID int64, m *message) error {
	who, isMember, err := b.Family.ByTelegramID(ctx, tx, m.From.ID)
	if !isMember {
		return err
	}
	in, err := m.input(ctx, tx, botID, who)
	if err != nil {
		return err
	}
	in.Edited = true
	return b.Assistant.Receive(ctx, tx, in)
}

// input is a member's message as the assistant takes it.
func (m *message) input(ctx context.Context, q store.Querier, botID int64, who family.Member) (in assistant.Input, err error) {
	in = assistant.Input{
		Who: who, Chat: m.chat(), SentAt: m.sentAt(), Origin: tool.Origin{Message: remoteName(botID, m.ID)},
		Text: withoutBotName(m.words()), Forwarded: m.secondHand(), Quote: m.quote(), File: m.file(),
	}
	if m.ReplyTo != nil {
		in.About, err = outbox.About(ctx, q, m.Chat.ID, remoteName(botID, m.ReplyTo.ID))
	}
	return in, err
}

// identify returns the member who sent m. A "/start CODE" with a live pairing
// code makes its sender one.
func (b *Bot) identify(ctx context.Context, tx *store.Tx, m *message) (family.Member, bool, error) {
	if code, ok := strings.CutPrefix(m.Text, "/start "); ok {
		paired, err := b.Family.Pair(ctx, tx, strings.TrimSpace(code), m.From.ID)
		if err != nil {
			return family.Member{}, false, err
		}
		if paired {
			tx.AfterCommit(func() { b.Log.Info("The admin's phone is paired.", "chat", m.Chat.ID) })
		}
	}
	if err := b.Family.Seen(tx, m.From.ID, m.From.name(), m.From.Lang); err != nil {
		return family.Member{}, false, err
	}
	return b.Family.ByTelegramID(ctx, tx, m.From.ID)
}

// sentAt is when the message was sent. Telegram's stamp drops the fraction of a
// second, so for a message that has only just been sent our own clock is nearer.
func (m *message) sentAt() time.Time {
	stamp := time.Unix(m.Date, 0)
	if m.Date == 0 || time.Since(stamp) < 2*time.Second {
		return time.Now()
	}
	return stamp
}

// withoutBotName turns "/help@some_bot" into "/help".
func withoutBotName(text string) string {
	word, rest, _ := strings.Cut(text, " ")
	command, name, _ := strings.Cut(word, "@")
	if !strings.HasPrefix(command, "/") || !strings.HasSuffix(strings.ToLower(name), "bot") {
		return text
	}
	return strings.TrimSpace(command + " " + rest)
}

// quote returns what m replies to: the part that the sender picked out, or else
// all of it.
func (m *message) quote() assistant.Quote {
	earlier := m.ReplyTo
	switch {
	case earlier == nil:
		return assistant.Quote{Text: m.Quote.Text, Outside: bool(m.ExternalReply)}
	case strings.HasPrefix(earlier.Text, strangerMark) && earlier.From.ID != m.From.ID:
		return assistant.Quote{} // It holds a stranger's name, which is theirs to choose.
	}
	return assistant.Quote{Text: cmp.Or(m.Quote.Text, earlier.words()), Outside: earlier.secondHand()}
}

func (b *Bot) routePress(ctx context.Context, tx *store.Tx, e entry) error {
	p := e.Press
	var toast string
	// Telegram shows a spinner until the press is answered, whoever made it.
	tx.AfterCommit(func() { b.tasks.Go(func() { b.answerPress(ctx, p.ID, toast) }) })

	who, isMember, err := b.Family.ByTelegramID(ctx, tx, p.From.ID)
	if !isMember {
		return err
	}
	// Its edits and answers go to the chat under the button, which must be the member's.
	if p.Message.Chat.ID != who.TelegramID {
		toast = i18n.T("다른 분의 버튼이에요.", "That button is someone else's.").In(who.Lang)
		return nil
	}
	toast, err = b.Assistant.Press(ctx, tx, tool.Press{
		Who: who, Chat: p.Message.chat(), At: e.receivedAt,
		Message: outbox.Ref{Remote: remoteName(e.botID, p.Message.ID)},
	}, p.Data)
	return err
}

func (b *Bot) answerPress(ctx context.Context, id, toast string) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if _, err := b.api.AnswerCallbackQuery(ctx, &telegram.AnswerCallbackQueryParams{CallbackQueryID: id, Text: toast}); err != nil {
		b.Log.Debug("Can't answer a button press.", "error", err)
	}
}

// routeStop takes the stop button of a draft that is still being written for /stop.
func (b *Bot) routeStop(ctx context.Context, tx *store.Tx, e entry) error {
	value, _ := b.drafts.Load(e.Stop.DraftID.String())
	chat, live := value.(family.Chat)
	if !live || chat.ID != e.Stop.Chat.ID {
		return nil
	}
	who, isMember, err := b.Family.ByTelegramID(ctx, tx, chat.ID)
	if !isMember {
		return err
	}
	return b.Assistant.Receive(ctx, tx, assistant.Input{Who: who, Chat: chat, SentAt: e.receivedAt, Text: "/stop"})
}
