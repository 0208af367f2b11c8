package assistant

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/llm"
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
	if in.Text == "" {
		return nil
	}
	if in.Forwarded {
		return a.queueForModel(ctx, tx, in)
	}
	if handled, err := a.runCommand(ctx, tx, in); handled {
		return err
	}
	if request, ok := a.quickRequest(in); ok {
		return a.queueRequest(tx, in, request)
	}
	return a.queueForModel(ctx, tx, in)
}

// quickRequest offers the message to each skill's quick lane. A reply leans on
// another message, so the quick lane can't be sure of it.
func (a *Assistant) quickRequest(in Input) (tool.Request, bool) {
	if in.Quote.Text != "" {
		return tool.Request{}, false
	}
	call := tool.Call{Who: in.Who, Chat: in.Chat, Now: in.SentAt.In(in.Who.Zone)}
	for _, skill := range a.Skills {
		if skill.Quick == nil {
			continue
		}
		if reading := skill.Quick(call, in.Text); reading.Sure() {
			return reading.Requests[0], true
		}
	}
	return tool.Request{}, false
}

// queueRequest stores a turn whose one call is already decided.
func (a *Assistant) queueRequest(tx *store.Tx, in Input, request tool.Request) error {
	args, err := json.Marshal(request.Args)
	if err != nil {
		return err
	}
	t := newTurn(in)
	t.Quick = true
	t.Steps = []*step{{Calls: []*call{{Call: llm.Call{ID: "call_" + rand.Text(), Name: request.Tool, Args: string(args)}}}}}
	tx.AfterCommit(a.engine.changed.Raise)
	return t.insert(tx)
}

func (a *Assistant) queueForModel(ctx context.Context, tx *store.Tx, in Input) error {
	open, err := openTurnsIn(ctx, tx, in.Chat)
	if err != nil {
		return err
	}
	if len(open) >= maxOpenTurns {
		return a.say(ctx, tx, in.Who, in.Chat, i18n.T(
			"아직 답하지 못한 메시지가 %d개라 이번 것은 받지 못했어요. 조금 뒤에 다시 보내 주세요.",
			"I still have %d of your messages to answer, so I couldn't take this one. Please send it again in a while.").F(len(open)))
	}
	tx.AfterCommit(a.engine.changed.Raise)
	return newTurn(in).insert(tx)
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
