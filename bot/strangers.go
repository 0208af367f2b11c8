package bot

import (
	"context"
	"fmt"
	"strings"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
)

const (
	// In any hour, so many new strangers are answered, and so many reported.
	maxStrangerReplies = 100
	maxStrangerNotices = 5

	// strangerMark starts the admin's notice about a stranger.
	strangerMark = "👤"
)

// greetStranger answers someone outside the household, once, and tells the
// admin. What they wrote goes nowhere.
func (b *Bot) greetStranger(ctx context.Context, tx *store.Tx, m *message) error {
	nth, err := b.turnAway(ctx, tx, m, i18n.T(
		"안녕하세요. 저는 한 가족만 쓰는 비서라 도와 드릴 수 없어요. 가족이시라면 관리자에게 이 채팅 ID를 알려 주세요.",
		"Hello. I'm one family's private assistant, so I can't help you. If you're part of the family, give the admin this chat id:"))
	if nth == 0 || nth > maxStrangerNotices || err != nil {
		return err
	}
	admin, _, err := b.Family.Admin(ctx, tx)
	if admin.TelegramID == 0 {
		return err
	}
	name := strings.Join(strings.Fields(m.From.name()), " ")
	if m.From.Username != "" {
		name += " @" + m.From.Username
	}
	notice := outbox.Message{
		Text: strangerMark + " " + i18n.T(
			"가족이 아닌 분이 말을 걸었어요: %s (ID %d)\n가족이라면 서버의 config.env에 아래 줄을 넣고 저를 다시 시작해 주세요.",
			"Someone outside the family wrote to me: %s (id %d)\nTo let them in, put this line in config.env on the server and restart me:",
		).F(name, m.Chat.ID).In(admin.Lang),
		Code: fmt.Sprintf("JIPSA_CHATS=%d,%d", admin.TelegramID, m.Chat.ID),
	}
	if nth == maxStrangerNotices {
		notice.Footer = i18n.T("이런 분이 많아서, 잦아들 때까지는 더 알리지 않을게요.",
			"There have been many of these, so I won't report more until it quietens down.").In(admin.Lang)
	}
	return b.Outbox.Add(ctx, tx, admin.Phone(), notice)
}

// greetGroup says once in a group that Jipsa doesn't work there.
func (b *Bot) greetGroup(ctx context.Context, tx *store.Tx, m *message) error {
	_, err := b.turnAway(ctx, tx, m, i18n.T(
		"저는 가족과의 1:1 대화에서만 답해요. 이 채팅의 ID는 아래와 같아요.",
		"I only answer family members, in private chats. This chat's id is:"))
	return err
}

// turnAway sends a chat its one reply, which ends with its id. It returns zero
// for a chat met before, and otherwise its rank among the last hour's new ones.
func (b *Bot) turnAway(ctx context.Context, tx *store.Tx, m *message, text i18n.Text) (int, error) {
	nth, err := b.Family.MeetStranger(ctx, tx, m.Chat.ID)
	if nth == 0 || nth > maxStrangerReplies || err != nil {
		return nth, err
	}
	tx.AfterCommit(func() { b.Log.Info("Turned away a chat that is not the family's.", "chat", m.Chat.ID) })
	return nth, b.Outbox.Add(ctx, tx, m.chat(), outbox.Message{
		Text: text.In(b.Family.LangFor(m.From.Lang)), Code: fmt.Sprint(m.Chat.ID),
	})
}
