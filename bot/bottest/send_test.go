package bottest_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"jipsa/bot/bottest"
)

const hello = `{"chat_id":100,"text":"hello"}`

func TestRefusals(t *testing.T) {
	text := func(s string) string { return `{"chat_id":100,"text":"` + s + `"}` }
	entities := func(s string) string { return `{"chat_id":100,"text":"😀a","entities":[` + s + `]}` }
	button := func(s string) string {
		return `{"chat_id":100,"text":"a","reply_markup":{"inline_keyboard":[[{"text":"b"` + s + `}]]}}`
	}
	const bold = `{"type":"bold","offset":2,"length":1}`
	for _, c := range []struct{ method, body, refusal string }{
		{"sendMessage", text(strings.Repeat("가", 4096)), ""},
		{"sendMessage", text(strings.Repeat("가", 4097)), "too long"},
		{"sendMessage", text(` \n\u200b`), "text is empty"},
		{"sendMessage", text("\xff"), "UTF-8"},
		{"sendMessage", entities(strings.Repeat(bold+",", 99) + bold), ""},
		{"sendMessage", entities(strings.Repeat(bold+",", 100) + bold), "ENTITIES_TOO_LONG"},
		{"sendMessage", entities(`{"type":"bold","offset":1,"length":2}`), "middle of a UTF-16 symbol"},
		{"sendMessage", entities(`{"type":"bold","offset":2,"length":2}`), "after the end"},
		{"sendMessage", entities(`{"type":"loud","offset":2,"length":1}`), "Unsupported type"},
		{"sendMessage", entities(`{"type":"text_link","offset":2,"length":1,"url":"http://localhost"}`), "Wrong HTTP URL"},
		{"sendMessage", button(`,"callback_data":"` + strings.Repeat("a", 64) + `"`), ""},
		{"sendMessage", button(`,"callback_data":"` + strings.Repeat("가", 22) + `"`), "BUTTON_DATA_INVALID"},
		{"sendMessage", button(`,"url":"nmap://place"`), "Wrong HTTP URL"},
		{"sendMessage", button(``), "Text buttons"},
		{"sendMessage", `{"chat_id":100,"text":"a","reply_markup":{"inline_keyboard":null}}`, "must be of type Array"},
		{"sendMessage", `{"chat_id":100,"text":"a","reply_parameters":{"message_id":9}}`, "replied not found"},
		{"sendMessage", `{"chat_id":7,"text":"a"}`, "chat not found"},
		{"editMessageText", `{"chat_id":100,"message_id":1,"text":"a"}`, "can't be edited"},
		{"editMessageText", `{"chat_id":100,"message_id":2,"text":"hello\n"}`, "not modified"},
		{"editMessageText", `{"chat_id":100,"message_id":9,"text":"a"}`, "to edit not found"},
		{"editMessageReplyMarkup", `{"chat_id":100,"message_id":2,"reply_markup":{"inline_keyboard":[]}}`, "not modified"},
		{"sendDocument", `{"chat_id":100}`, "no document"},
		{"sendChatAction", `{"chat_id":100,"action":"thinking"}`, "wrong parameter action"},
		{"sendMessageDraft", hello, "RANDOM_ID_INVALID"},
		{"answerCallbackQuery", `{"callback_query_id":"9"}`, "query ID is invalid"},
		{"setMyCommands", `{"commands":[{"command":"도움말","description":"a"}]}`, "BOT_COMMAND_INVALID"},
		{"setMyCommands", `{"commands":[{"command":"help","description":""}]}`, "DESCRIPTION_INVALID"},
		{"setMyCommands", `{"commands":[],"language_code":"ko-KR"}`, "language code"},
		{"sendTelegraph", hello, "Not Found"},
	} {
		inWorld(t, func(w world) {
			w.mom.Say("hi")
			w.expect("sendMessage", hello, "")
			w.expect(c.method, c.body, c.refusal)
		})
	}
}

func TestCaptionLimit(t *testing.T) {
	inWorld(t, func(w world) {
		file := &models.InputFileUpload{Filename: "a.txt", Data: strings.NewReader("a")}
		_, err := w.api.SendDocument(w.Context(), &bot.SendDocumentParams{ChatID: 100, Document: file, Caption: strings.Repeat("a", 1025)})
		equal(w, "refused", errors.Is(err, bot.ErrorBadRequest), true)
		equal(w, "reason", w.tg.Calls("sendDocument")[0].Error, "Bad Request: message caption is too long")
	})
}

func TestDraftsActionsAndMenus(t *testing.T) {
	inWorld(t, func(w world) {
		w.expect("sendMessageDraft", `{"chat_id":100,"draft_id":3,"text":"he"}`, "")
		equal(w, "draft", w.mom.Drafts()[0].Text, "he")
		w.mom.In(-5, "Family").Say("hi")
		w.expect("sendMessageDraft", `{"chat_id":-5,"draft_id":3}`, "TEXTDRAFT_PEER_INVALID")
		w.expect("sendChatAction", `{"chat_id":100,"action":"typing"}`, "")
		equal(w, "action", w.mom.Actions()[0].Name, "typing")
		w.expect("setMyCommands", `{"commands":[{"command":"help","description":"도움말"}],"language_code":"ko"}`, "")
		equal(w, "Korean menu", len(w.tg.Commands("ko")), 1)
		equal(w, "default menu", len(w.tg.Commands("")), 0)
	})
}

func TestBlock(t *testing.T) {
	inWorld(t, func(w world) {
		w.mom.Block()
		w.expect("sendMessage", hello, "blocked by the user")
		equal(w, "status", w.poll(`{}`)[0].MyChatMember.NewChatMember.Type, models.ChatMemberTypeBanned)
		w.mom.Unblock()
		w.expect("sendMessage", hello, "")
	})
}

func TestChatRate(t *testing.T) {
	inWorld(t, func(w world) {
		w.expect("sendMessage", hello, "")
		w.expect("sendMessage", hello, "")
		w.expect("editMessageText", `{"chat_id":100,"message_id":1,"text":"edited"}`, "")
		for range 5 {
			equal(w, "retry_after", w.call("sendMessage", hello).Parameters.RetryAfter, 1)
			time.Sleep(time.Second)
			w.expect("sendMessage", hello, "")
		}
		equal(w, "throttled", w.tg.Throttled(), 5)
	})
}

func TestGroupRate(t *testing.T) {
	inWorld(t, func(w world) {
		w.mom.In(-5, "Family").Open()
		for range 20 {
			w.expect("sendMessage", `{"chat_id":-5,"text":"a"}`, "")
			time.Sleep(time.Second)
		}
		w.expect("sendMessage", `{"chat_id":-5,"text":"a"}`, "retry after 40")
	})
}

func TestOverallRate(t *testing.T) {
	inWorld(t, func(w world) {
		for id := range int64(30) {
			w.tg.User(id+1, "Cousin", "en").Open()
			w.expect("sendMessage", fmt.Sprintf(`{"chat_id":%d,"text":"a"}`, id+1), "")
		}
		time.Sleep(time.Second - time.Millisecond)
		w.expect("sendMessage", hello, "Too Many Requests")
		time.Sleep(time.Millisecond)
		w.expect("sendMessage", hello, "")
	})
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		fault     bottest.Fault
		refusal   string
		delivered int
	}{
		{bottest.Fault{Status: 502}, "Bad Gateway", 0},
		{bottest.Fault{RetryAfter: 7}, "retry after 7", 0},
		{bottest.Fault{Drop: true}, "no reply", 0},
		{bottest.Fault{LoseReply: true}, "no reply", 1},
	} {
		inWorld(t, func(w world) {
			w.tg.Fail("sendMessage", 1, c.fault)
			w.expect("sendMessage", hello, c.refusal)
			equal(w, "delivered", len(w.mom.Messages()), c.delivered)
			w.expect("sendMessage", hello, "")
			equal(w, "throttled", w.tg.Throttled(), 0)
		})
	}
}

func TestHangLastsUntilTheClientGivesUp(t *testing.T) {
	inWorld(t, func(w world) {
		w.tg.Fail(bottest.AnyMethod, 1, bottest.Fault{Hang: true})
		ctx, cancel := context.WithTimeout(w.Context(), time.Hour)
		defer cancel()
		_, err := w.api.SendMessage(ctx, &bot.SendMessageParams{ChatID: 100, Text: "a"})
		equal(w, "timed out", errors.Is(err, context.DeadlineExceeded), true)
		equal(w, "delivered", len(w.mom.Messages()), 0)
	})
}

// witness keeps a failure instead of failing.
type witness struct {
	testing.TB
	failure string
}

func (w *witness) Fatalf(format string, args ...any) { w.failure = fmt.Sprintf(format, args...) }

func TestAwaitExplainsASilence(t *testing.T) {
	inWorld(t, func(w world) {
		w.mom.Say("hi")
		w.expect("sendMessage", `{"chat_id":100}`, "empty")
		seen := &witness{TB: w}
		w.mom.Await(seen, "hi")
		equal(w, "failure", seen.failure, "엄마 got no message with \"hi\" in 30s. The chat:\n» hi\n"+
			"The last refused call was sendMessage: Bad Request: message text is empty")
	})
}
