package bottest_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"jipsa/bot/bottest"
	"jipsa/internal/testnet"
)

const token = "42:secret"

// world is the fake, a real client of it, and a person whom the bot may write to.
type world struct {
	*testing.T
	tg     *bottest.Server
	mom    *bottest.User
	api    *bot.Bot
	client *http.Client
}

func inWorld(t *testing.T, test func(w world)) {
	synctest.Test(t, func(t *testing.T) {
		tg, network := bottest.New(token), testnet.New(t)
		network.Serve("telegram", tg)
		w := world{T: t, tg: tg, mom: tg.User(100, "엄마", "ko"), client: network.Client()}
		w.mom.Open()
		var err error
		w.api, err = bot.New(token, bot.WithServerURL("http://telegram"), bot.WithHTTPClient(0, w.client))
		w.ok(err)
		test(w)
	})
}

func (w world) ok(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

type reply struct {
	Result      json.RawMessage
	Description string
	Parameters  struct {
		RetryAfter int `json:"retry_after"`
	}
}

// call posts JSON. A failure of the connection is described as "no reply".
func (w world) call(method, body string) (r reply) {
	req, err := http.NewRequestWithContext(w.Context(), http.MethodPost, "http://telegram/bot"+token+"/"+method, strings.NewReader(body))
	w.ok(err)
	req.Header.Set("Content-Type", "application/json")
	resp, err := w.client.Do(req)
	if err != nil {
		return reply{Description: "no reply"}
	}
	defer resp.Body.Close()
	w.ok(json.NewDecoder(resp.Body).Decode(&r))
	return r
}

// expect makes a call that is refused with these words, or accepted if there are none.
func (w world) expect(method, body, refusal string) {
	w.Helper()
	if got := w.call(method, body).Description; !strings.Contains(got, refusal) || refusal == "" && got != "" {
		w.Errorf("%s %.80s: got %q, want %q", method, body, got, refusal)
	}
}

func (w world) poll(body string) (updates []models.Update) {
	w.Helper()
	w.ok(json.Unmarshal(w.call("getUpdates", body).Result, &updates))
	return updates
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestConversation(t *testing.T) {
	inWorld(t, func(w world) {
		w.mom.Say("/start now")
		equal(w, "command length", w.poll(`{}`)[0].Message.Entities[0].Length, len("/start"))

		keyboard := models.InlineKeyboardMarkup{InlineKeyboard: [][]models.InlineKeyboardButton{{
			{Text: "Approve", CallbackData: "yes"}, {Text: "Deny", CallbackData: "no"},
		}}}
		_, err := w.api.SendMessage(w.Context(), &bot.SendMessageParams{ChatID: 100, Text: "Run it?\n", ReplyMarkup: keyboard})
		w.ok(err)
		question := w.mom.Next(w)
		w.mom.Press(question, "Approve")
		press := w.poll(`{"offset":1001}`)[0].CallbackQuery
		equal(w, "data", press.Data, "yes")

		_, err = w.api.AnswerCallbackQuery(w.Context(), &bot.AnswerCallbackQueryParams{CallbackQueryID: press.ID, Text: "OK"})
		w.ok(err)
		equal(w, "toast", w.mom.Toasts()[0].Text, "OK")
		_, err = w.api.EditMessageText(w.Context(), &bot.EditMessageTextParams{ChatID: 100, MessageID: press.Message.Message.ID, Text: "Done"})
		w.ok(err)
		equal(w, "edited message", w.mom.Await(w, "Done").ID, question.ID)

		file := &models.InputFileUpload{Filename: "out.txt", Data: strings.NewReader("output")}
		_, err = w.api.SendDocument(w.Context(), &bot.SendDocumentParams{ChatID: 100, Document: file, Caption: "All of it"})
		w.ok(err)
		equal(w, "document", string(w.mom.Next(w).Document.Data), "output")
		w.mom.Send(map[string]any{"sticker": map[string]any{"emoji": "👍"}})

		equal(w, "messages", len(w.mom.Messages()), 2)
		equal(w, "transcript", w.mom.Transcript(), "» /start now\nRun it?\n[Approve] [Deny]\n→ Done\n📎 out.txt\nAll of it\n» (sticker)\n")
	})
}
