package terminal

import (
	"context"
	"io"
	"mime"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"jipsa/assistant"
	"jipsa/internal/console"
	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

// maxFileBytes is the largest file that /file sends: what Telegram lets a bot fetch.
const maxFileBytes = 20 << 20

// take acts on a line. It returns io.EOF for one that ends the chat.
func (t *Terminal) take(ctx context.Context, line string) error {
	who, err := t.Family.ByID(ctx, t.DB, t.owner)
	if err != nil {
		return err
	}
	if yes, ok := console.YesOrNo(line); len(t.question) > 0 && (ok || line == "") {
		asked := t.question[len(t.question)-1]
		buttons := asked.Buttons[0]
		if yes {
			return t.press(ctx, who, asked, buttons[0])
		}
		return t.press(ctx, who, asked, buttons[len(buttons)-1])
	}

	in := assistant.Input{Who: who, Chat: t.Chat, SentAt: time.Now(), Text: line}
	command, argument, _ := strings.Cut(line, " ")
	number, notNumber := strconv.Atoi(strings.TrimPrefix(line, "/"))
	switch {
	case line == "/exit" || line == "/quit":
		return io.EOF
	case strings.HasPrefix(line, "/") && notNumber == nil:
		buttons := slices.Concat(t.choices.Buttons...)
		if number < 1 || number > len(buttons) {
			t.screen.note(i18n.T("%d번 버튼은 없어요.", "There is no button %d.").F(number).In(who.Lang))
			return nil
		}
		return t.press(ctx, who, t.choices, buttons[number-1])
	case command == "/file":
		if in.File, err = attach(strings.Trim(argument, ` '"`)); err != nil {
			t.screen.note(i18n.Explain(err).In(who.Lang))
			return nil
		}
		in.Text = ""
	}
	return t.DB.Tx(ctx, func(tx *store.Tx) error { return t.Assistant.Receive(ctx, tx, in) })
}

func (t *Terminal) press(ctx context.Context, who family.Member, under outbox.Item, button outbox.Button) error {
	t.closeQuestion(under.ID)
	press := tool.Press{Who: who, Chat: t.Chat, Message: outbox.Ref{ID: under.ID}, At: time.Now()}
	var toast string
	err := t.DB.Tx(ctx, func(tx *store.Tx) (err error) {
		toast, err = t.Assistant.Press(ctx, tx, press, button.Data)
		return err
	})
	if toast != "" {
		t.screen.note(toast)
	}
	return err
}

func (t *Terminal) closeQuestion(id int64) {
	t.question = slices.DeleteFunc(t.question, func(q outbox.Item) bool { return q.ID == id })
}

func attach(path string) (*tool.File, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return nil, i18n.T("%q 파일을 찾지 못했어요. /file 뒤에 파일 경로를 써 주세요.", "I can't find the file %q. Write its path after /file.").F(path).Err()
	case info.Size() > maxFileBytes:
		return nil, i18n.T("파일이 너무 커요. %s까지 보낼 수 있어요.", "That file is too large. The limit is %s.").F(humanize.IBytes(maxFileBytes)).Err()
	}
	return &tool.File{Name: info.Name(), Type: mime.TypeByExtension(filepath.Ext(path)), Size: info.Size(), Handle: path}, nil
}
