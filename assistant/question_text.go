package assistant

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
)

// The kinds of a question's two buttons.
const (
	approveButton = "yes"
	denyButton    = "no"
)

const (
	// maxInlineChars is the most of a subject that a question shows in the chat.
	// It keeps the question one message; the whole subject then comes as a document.
	maxInlineChars = 1500
	// maxEchoChars is the most of a subject that a later notice repeats.
	maxEchoChars = 500
)

// IsQuestion reports whether m asks for a yes or no. If so, its first button
// approves and its last denies.
func IsQuestion(m outbox.Message) bool {
	return len(m.Buttons) == 1 && strings.HasPrefix(m.Buttons[0][0].Data, approveButton+":")
}

// message is the question as it is asked.
func (q *question) message(lang i18n.Lang, fromTerminal bool) outbox.Message {
	subject := visible(q.Shown.Subject)
	m := outbox.Message{
		Text: "🔐 " + visible(q.Shown.Ask.In(lang)),
		Code: i18n.Clip(subject, maxInlineChars),
		Buttons: outbox.Row(
			button(i18n.T("승인", "Approve"), lang, approveButton, q.Nonce),
			button(i18n.T("거절", "Deny"), lang, denyButton, q.Nonce)),
	}
	var notes []i18n.Text
	if m.Code != subject {
		m.File = &outbox.File{Name: "approval.txt", Data: []byte(subject)}
		notes = append(notes, i18n.T("⚠️ 길어서 앞부분만 보여요. 전체는 위 파일에 있어요.",
			"⚠️ This is only the beginning. All of it is in the file above."))
	}
	if fromTerminal {
		notes = append(notes, i18n.T("💻 서버의 터미널에서 온 요청이라, 그 터미널의 폴더에서 실행돼요.",
			"💻 This comes from a terminal on the server, and runs in that terminal's folder."))
	}
	notes = append(notes, i18n.T("%s 안에 답이 없으면 실행하지 않을게요.", "If you don't answer in %s, I won't run it.").
		F(i18n.Duration(q.Timeout)))
	m.Footer = i18n.Join("\n", notes...).In(lang)
	return m
}

// showOutcome edits a question to say what came of it. The outcome is empty
// until an approved call has ended.
func (a *Assistant) showOutcome(ctx context.Context, tx *store.Tx, q *question, came outcome) error {
	who, err := a.Family.ByID(ctx, tx, q.Member)
	if err != nil {
		return err
	}
	var text i18n.Text
	switch q.Verdict {
	case approved:
		text = approvedTexts[came].F(i18n.Clock(q.DecidedAt.In(who.Zone)))
	case denied:
		text = i18n.T("🚫 거절하셔서 실행하지 않았어요.", "🚫 Denied, so I didn't run it:")
	case expired:
		text = i18n.T("⌛ %s 동안 답이 없어서 실행하지 않았어요.", "⌛ No answer in %s, so I didn't run it:").F(i18n.Duration(q.Timeout))
	default:
		text = i18n.T("⏹ 멈추라고 하셔서 실행하지 않았어요.", "⏹ Stopped, so I didn't run it:")
	}
	return a.Outbox.Add(ctx, tx, q.Chat, outbox.Message{
		Text: text.In(who.Lang), Code: i18n.Clip(visible(q.Shown.Subject), maxInlineChars), Replaces: q.Message,
	})
}

var approvedTexts = map[outcome]i18n.Text{
	"":          i18n.T("▶️ %s에 승인하셔서 실행하고 있어요.", "▶️ Approved at %s and running:"),
	succeeded:   i18n.T("✅ %s에 승인하셔서 실행했어요.", "✅ Approved at %s and done:"),
	wentWrong:   approvedButFailed,
	invalid:     approvedButFailed,
	interrupted: i18n.T("⚠️ %s에 승인하셨지만 도중에 중단됐어요.", "⚠️ Approved at %s, but it was interrupted:"),
	notRun:      i18n.T("🚫 %s에 승인하셨지만, 그사이 사정이 달라져 실행하지 않았어요.", "🚫 Approved at %s, but things changed since, so I didn't run it:"),
}

var approvedButFailed = i18n.T("⚠️ %s에 승인하셨지만 실패했어요.", "⚠️ Approved at %s, but it failed:")

// visible spells out the characters that could hide or reorder part of text:
// controls, bidi marks, zero-width and blank-looking ones. Line breaks, tabs and
// plain spaces stay.
func visible(text string) string {
	var out strings.Builder
	for _, r := range text {
		hidden := !unicode.IsPrint(r) || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
		if hidden && r != '\n' && r != '\t' {
			fmt.Fprintf(&out, "⟨U+%04X⟩", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
