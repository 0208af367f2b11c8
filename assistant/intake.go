package assistant

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

const (
	// MaxMessageChars is the longest message that is taken.
	MaxMessageChars = 100_000
	// maxOpenTurns is how many of one chat's messages may wait for the model.
	maxOpenTurns = 200
)

// Input is a message from a member.
type Input struct {
	Who    family.Member
	Chat   family.Chat
	SentAt time.Time
	Text   string
	// Forwarded says that Text is someone else's words.
	Forwarded bool
	// Quote is the earlier message that this one replies to, if any.
	Quote Quote
	// Origin names the message. For an edit, SentAt is when it was first sent.
	tool.Origin
	// File is a document that came with it.
	File *tool.File
}

// Quote is a message that was replied to.
type Quote struct {
	Text    string
	Outside bool // Neither the member nor the assistant wrote it.
}

// Receive takes a message. Once tx commits, the message will be answered
// whatever happens. A command is answered within tx; anything else becomes a turn.
func (a *Assistant) Receive(ctx context.Context, tx *store.Tx, in Input) error {
	if n := utf8.RuneCountInString(in.Text); n > MaxMessageChars {
		return a.say(ctx, tx, in.Who, in.Chat, i18n.T(
			"메시지가 너무 길어요(%d자). %d자 안으로 나눠서 보내 주세요.",
			"That message is too long (%d characters). Please send it in parts of up to %d.").F(n, MaxMessageChars))
	}
	in.Text = a.Secrets.Redact(strings.TrimSpace(norm.NFC.String(in.Text)))
	in.Quote.Text = a.Secrets.Redact(in.Quote.Text)
	if in.File != nil {
		if handled, err := a.receiveFile(ctx, tx, in); handled || err != nil {
			return err
		}
		in.File = nil
	}
	if in.Text == "" {
		return nil
	}
	if !in.Forwarded && !in.Edited {
		if handled, err := a.runCommand(ctx, tx, in); handled {
			return err
		}
	}
	return a.receiveText(ctx, tx, in)
}

// receiveFile hands a file to the skill that opens its kind, or says that none does.
func (a *Assistant) receiveFile(ctx context.Context, tx *store.Tx, in Input) (handled bool, err error) {
	for _, skill := range a.Skills {
		if skill.Opens == nil {
			continue
		}
		if request, ok := skill.Opens(*in.File); ok {
			in.Text, in.Forwarded = "(sent a file)", false // Its name and caption may be anyone's words.
			return true, a.queueReading(tx, in, tool.Reading{Requests: []tool.Request{request}})
		}
	}
	return false, a.say(ctx, tx, in.Who, in.Chat, CannotOpen(in.Text != ""))
}

// CannotOpen is the answer to an attachment that no skill takes.
func CannotOpen(hasWords bool) i18n.Text {
	if hasWords {
		return i18n.T("첨부하신 것은 아직 볼 수 없어서, 함께 적으신 글만 읽을게요.",
			"I can't open that attachment yet, so I'll go by the words you sent with it.")
	}
	return i18n.T("아직은 글과 캘린더 파일(.ics)만 읽을 수 있어요. 글로 적어 주시겠어요?",
		"I can only read text and calendar files (.ics) for now. Could you type it instead?")
}

func (a *Assistant) receiveText(ctx context.Context, tx *store.Tx, in Input) error {
	open, err := openTurnsIn(ctx, tx, in.Chat)
	if err != nil {
		return err
	}
	busy := slices.ContainsFunc(open, func(t openTurn) bool { return t.State != parked && !t.Task })
	t := newTurn(in)
	switch {
	case in.Forwarded, in.Quote.Text != "" && in.About == "":
		if in.Edited {
			return nil
		}
		// Someone else's words, or a reply that leans on them, are the model's to read.
	case busy && in.Edited:
		t.Unread = in.Text
	default:
		if wanted, err := a.sort(ctx, tx, t, in.Who, in.Text, !busy); !wanted || err != nil {
			return err
		}
		if busy && !t.Quick {
			t.Unread = in.Text
		}
	}
	if !t.Quick && len(open) >= maxOpenTurns {
		return a.say(ctx, tx, in.Who, in.Chat, i18n.T(
			"아직 답하지 못한 메시지가 %d개라 이번 것은 받지 못했어요. 조금 뒤에 다시 보내 주세요.",
			"I still have %d of your messages to answer, so I couldn't take this one. Please send it again in a while.").F(len(open)))
	}
	return a.queue(tx, t)
}

// sort gives t to the quick lane if that is sure of its text. inTurn says that
// the last thing said in the chat is what the text follows. It reports whether
// there is anything to do, which for an edit there seldom is.
func (a *Assistant) sort(ctx context.Context, q store.Querier, t *turn, who family.Member, text string, inTurn bool) (wanted bool, err error) {
	c := t.toolCall(who)
	var reading tool.Reading
	if !c.Edited && (inTurn || c.About != "") {
		if reading, err = a.followUp(ctx, q, c, text); err != nil {
			return false, err
		}
	}
	if !reading.Sure() {
		reading = a.Read(c, text)
	}
	if err := t.adopt(reading); err != nil || !c.Edited {
		return err == nil, err
	}
	if t.Quick {
		return a.toolbox.corrects(t.calls()), nil
	}
	earlier, err := store.All(ctx, q, (*turn).fields, `SELECT `+turnColumns+` FROM turns
		WHERE chat_id = ? AND message = ? AND message != '' AND ended_at IS NOT NULL`, t.Chat.ID, c.Message)
	return slices.ContainsFunc(earlier, func(e turn) bool { return e.saved() && a.toolbox.corrects(e.calls()) }), err
}

// queueReading stores a turn whose calls are already decided.
func (a *Assistant) queueReading(tx *store.Tx, in Input, reading tool.Reading) error {
	t := newTurn(in)
	if err := t.adopt(reading); err != nil {
		return err
	}
	return a.queue(tx, t)
}

func (a *Assistant) queue(tx *store.Tx, t *turn) error {
	tx.AfterCommit(a.engine.changed.Raise)
	return t.insert(tx)
}

// Press takes a tap on a button whose data is given, and returns a few words to
// flash in answer, if any. p.Payload is filled in here.
func (a *Assistant) Press(ctx context.Context, tx *store.Tx, p tool.Press, data string) (toast string, err error) {
	var kind string
	kind, p.Payload, _ = strings.Cut(data, ":")
	handle, ok := a.buttons[kind]
	if !ok {
		return staleButton.In(p.Who.Lang), nil
	}
	reaction, err := handle(ctx, tx, p)
	if err == nil && reaction.Edit != nil {
		reaction.Edit.Replaces = p.Message
		err = a.Outbox.Add(ctx, tx, p.Chat, *reaction.Edit)
	}
	return reaction.Toast.In(p.Who.Lang), err
}

var staleButton = i18n.T("이 버튼은 이제 쓸 수 없어요.", "This button no longer works.")

func button(label i18n.Text, lang i18n.Lang, kind, payload string) outbox.Button {
	return outbox.Button{Label: label.In(lang), Data: kind + ":" + payload}
}
