package bottest_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-telegram/bot"

	"jipsa/bot/bottest"
)

func TestOffsetConfirmsForGood(t *testing.T) {
	inWorld(t, func(w world) {
		first := w.mom.Say("one")
		w.mom.Forward("two")
		w.mom.InTopic(7).Reply(first, "three")
		batch := w.poll(`{"limit":2}`)
		equal(w, "batch", len(batch), 2)
		equal(w, "forwarded", batch[1].Message.ForwardOrigin != nil, true)
		equal(w, "unconfirmed", w.tg.Unconfirmed(), 3)

		w.poll(`{"offset":1002}`)
		last := w.poll(`{}`)[0].Message
		equal(w, "answered", last.ReplyToMessage.Text, "one")
		equal(w, "topic", last.MessageThreadID, 7)

		w.tg.Redeliver(first.Update)
		equal(w, "delivered again", w.poll(`{"offset":1003}`)[0].Message.Text, "one")
		equal(w, "left", len(w.poll(`{"offset":1001}`)), 0)

		w.tg.RestartUpdateIDs(5)
		w.mom.Say("low")
		equal(w, "restarted id", w.poll(`{}`)[0].ID, 5)
		equal(w, "left by a stale offset", len(w.poll(`{"offset":1003}`)), 0)
	})
}

func TestLongPoll(t *testing.T) {
	inWorld(t, func(w world) {
		start := time.Now()
		w.poll(`{"timeout":600}`)
		equal(w, "longest wait", time.Since(start), 50*time.Second)

		go w.expect("getUpdates", `{"timeout":30}`, "terminated by other getUpdates")
		synctest.Wait()
		time.AfterFunc(time.Second, func() { w.mom.Say("hello") })
		equal(w, "updates", len(w.poll(`{"timeout":30}`)), 1)
		equal(w, "wait", time.Since(start), 51*time.Second)
	})
}

func TestWebhookStopsPolling(t *testing.T) {
	inWorld(t, func(w world) {
		w.mom.Say("hello")
		w.tg.SetWebhook("https://example.com/hook")
		w.expect("getUpdates", `{}`, "webhook is active")
		info, err := w.api.GetWebhookInfo(w.Context())
		w.ok(err)
		equal(w, "webhook", info.URL, "https://example.com/hook")
		w.expect("deleteWebhook", `{}`, "")
		equal(w, "updates kept", len(w.poll(`{}`)), 1)
		w.expect("deleteWebhook", `{"drop_pending_updates":true}`, "")
		equal(w, "updates dropped", len(w.poll(`{}`)), 0)
	})
}

func TestAllowedUpdatesLast(t *testing.T) {
	inWorld(t, func(w world) {
		w.poll(`{"allowed_updates":["message"]}`)
		w.poll(`{}`)
		w.tg.Push(`{"poll":{"id":"1"}}`)
		equal(w, "unwanted", w.tg.Unconfirmed(), 0)
		w.poll(`{"allowed_updates":[]}`)
		w.tg.Push(`{"poll":{"id":"2"}}`)
		equal(w, "poll", w.poll(`{}`)[0].Poll.ID, "2")
	})
}

func TestUpdatesExpire(t *testing.T) {
	inWorld(t, func(w world) {
		w.mom.PressData(w.mom.Say("hello"), "data")
		time.Sleep(16 * time.Second)
		w.expect("answerCallbackQuery", `{"callback_query_id":"`+w.poll(`{}`)[1].CallbackQuery.ID+`"}`, "query is too old")
		time.Sleep(135 * time.Second)
		equal(w, "after 151 seconds", w.tg.Unconfirmed(), 1)
		time.Sleep(24 * time.Hour)
		equal(w, "after a day", w.tg.Unconfirmed(), 0)
	})
}

func TestSetToken(t *testing.T) {
	inWorld(t, func(w world) {
		w.mom.Say("hello")
		w.tg.SetToken("42:renewed")
		w.expect("getMe", ``, "Unauthorized")
		equal(w, "updates of the same bot", w.tg.Unconfirmed(), 1)

		w.tg.SetToken("43:other")
		equal(w, "updates of a new bot", w.tg.Unconfirmed(), 0)
		w.api.SetToken("43:other")
		_, err := w.api.SendMessage(w.Context(), &bot.SendMessageParams{ChatID: 100, Text: "hi"})
		equal(w, "refused", err != nil && strings.Contains(err.Error(), "can't initiate"), true)
		equal(w, "first update id", w.mom.Say("again").Update.ID, 1000)
	})
}

func TestFormOverLoopback(t *testing.T) {
	tg := bottest.New(token)
	mom := tg.User(100, "Mom", "en")
	mom.Open()
	server := httptest.NewServer(tg)
	defer server.Close()
	form := url.Values{"chat_id": {"100"}, "text": {"a & b"}}
	resp, err := server.Client().PostForm(server.URL+"/bot"+token+"/sendMessage", form)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	equal(t, "status", resp.StatusCode, http.StatusOK)
	equal(t, "text", mom.Next(t).Text, "a & b")
}
