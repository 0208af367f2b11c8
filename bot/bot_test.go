package bot_test

import (
	"strings"
	"testing"
	"time"

	"jipsa/bot/bottest"
	"jipsa/internal/hometest"
	"jipsa/internal/llm/llmtest"
)

type home = *hometest.Home

var pass = hometest.Pass

func atHome(t *testing.T, test func(home, *hometest.Probe)) {
	hometest.Run(t, func(h home) {
		probe := h.WithProbe()
		h.Start()
		test(h, probe)
	})
}

func TestAnAnswerAReminderAndAnApprovedCommand(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		h.Ask(h.Dad, "/start", "Hello", "[Help]")
		h.Ask(h.Dad, "hello", "re: hello")
		h.Ask(h.Dad, "!ring 20s", "✅")
		h.Next(h.Dad, "⏰")

		h.Answer(llmtest.Sequence(llmtest.Call("run", `{"text":"rm -r logs"}`), llmtest.Say("They are **gone**.")))
		h.Dad.Press(h.Ask(h.Dad, "delete the logs", "🔐", "rm -r logs"), "Approve")
		pass(time.Minute)
		h.Shows(h.Dad, "Hello", "re: hello", "✅ set", "⏰", "✅ Approved", "They are gone.")
		h.Equal("commands", probe.Done(), "rm -r logs")
		h.Equal("unconfirmed updates", h.Telegram.Unconfirmed(), 0)
		h.Equal("calls over the rates", h.Telegram.Throttled(), 0)
	})
}

func TestTheMenuIsInBothLanguages(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		pass(time.Second)
		for lang, want := range map[string]string{"ko": "도움말", "en": "What I can do", "": "What I can do"} {
			var menu strings.Builder
			for _, c := range h.Telegram.Commands(lang) {
				menu.WriteString("/" + c.Command + " " + c.Description + "\n")
			}
			h.Holds(menu.String(), "/start", "/help "+want, "/status", "/stop", "/new", "/lang")
		}
		h.Ask(h.Mom, "/help@"+bottest.Username, "/status")
		h.Tap(h.Mom, h.Ask(h.Mom, "/lang", "어떤 언어"), "English", "I'll speak English")
		h.Ask(h.Mom, "/status", "I'm up")
	})
}

func TestASlowAnswerShowsTypingAStepAndADraft(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Answer(llmtest.Sequence(llmtest.Call("look", `{"text":"x"}`),
			llmtest.Reply{Text: "It is a long and **slow** answer, written piece by piece.", Pace: time.Second}))
		h.Telegram.Patience = 5 * time.Minute
		answer := h.Ask(h.Dad, "look it up", "It is a long and slow answer")
		pass(time.Minute)
		drafts := h.Dad.Drafts()
		if len(drafts) < 3 || len(h.Dad.Actions()) < 2 {
			h.Fatalf("got %d drafts and %d typing indicators", len(drafts), len(h.Dad.Actions()))
		}
		h.Equal("the first draft", drafts[0].Text, "Looking…")
		h.Equal("a draft after the answer", drafts[len(drafts)-1].Time.After(answer.Time), false)
		h.Equal("bold spans", len(answer.Entities), 1)
	})
}

func TestAwkwardAnswersArriveWhole(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		for _, text := range []string{"<a@example.com>", "3 < 5 && a_b", "https://example.com/a_b_c/d__e_f"} {
			h.Answer(llmtest.Always(llmtest.Say("See " + text + " now")))
			h.Ask(h.Dad, "go", text)
		}
		h.Answer(llmtest.Always(llmtest.Say("Here:\n```go\nx := a * b * c")))
		h.Ask(h.Dad, "go", "x := a * b * c")

		long := strings.Repeat("한글과 👨‍👩‍👧 이모지가 이어져요. ", 600)
		h.Answer(llmtest.Always(llmtest.Say(long)))
		h.Mom.Say("길게")
		pass(time.Minute)
		var got strings.Builder
		for _, m := range h.Mom.Messages() {
			got.WriteString(m.Text + " ")
		}
		h.Equal("the long answer", got.String(), long)
	})
}

func TestAReplyCarriesTheEarlierMessage(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		earlier := h.Ask(h.Dad, "the blue one", "re: the blue one")
		h.Ask(h.Dad, "/new")
		h.Dad.Reply(earlier, "why?")
		h.Next(h.Dad, "re: why?")
		h.Holds(h.Model.Requests()[1].LastUser(), "> re: the blue one")
		h.Equal("messages after /new", len(h.Model.Requests()[1].Messages), 1)
	})
}

func TestASplitPasteIsOneMessage(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Dad.Say(strings.Repeat("a", 4096))
		pass(time.Second / 2)
		h.Dad.Say("b\nthe end")
		pass(time.Minute)
		h.Shows(h.Dad, "re: the end")
		h.Holds(h.Model.Requests()[0].LastUser(), "aaab")
	})
}

func TestStrangersGetOneReplyAndReachNoModel(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		h.Mom.Open()
		stranger := h.Telegram.User(999, "Eve", "en")
		stranger.Edit(stranger.Say("!note hi"), "!note hello")
		stranger.Say("hello?")
		h.Dad.In(-5, "Cousins").Say("hello group")
		pass(time.Minute)
		h.Shows(stranger, "999")
		h.Shows(h.Mom, "Eve")
		h.Equal("model requests", len(h.Model.Requests()), 0)
		h.Equal("effects", probe.Done(), "")
	})
}

func TestAnEmptyAllowListAdmitsNobody(t *testing.T) {
	hometest.Run(t, func(h home) {
		h.Members = nil
		h.Start()
		h.Ask(h.Dad, "/start guess", "private assistant", "200")
		h.Equal("members", h.Rows(`SELECT id FROM members`), "")
	})
}

func TestOddUpdatesDoNoHarm(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Dad.Send(map[string]any{"sticker": map[string]any{"file_id": "s"}})
		h.Dad.Send(map[string]any{"poll": map[string]any{"question": "?"}})
		h.Dad.Send(map[string]any{"hologram": 3, "entities": "of a new type"})
		h.Telegram.Push(`{"message": {"chat": 7}}`)
		h.Telegram.Push(`{"callback_query": {"id": "9", "data": "yes:x"}}`)
		h.Dad.Send(map[string]any{"voice": map[string]any{"file_id": "v"}})
		h.Dad.Upload("report.pdf", "application/pdf", []byte("%PDF"))
		h.Dad.Say("still there?")
		pass(time.Minute)
		h.Shows(h.Dad, "only read text", "only read text", "re: still there?")
		h.Equal("unconfirmed updates", h.Telegram.Unconfirmed(), 0)
	})
}

func TestAFileIsFetchedForItsSkill(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Dad.Upload("a.ics", "text/calendar", []byte("BEGIN"))
		h.Next(h.Dad, "📂 a.ics: BEGIN")
		h.Dad.Upload("big.ics", "text/calendar", make([]byte, 21<<20))
		h.Next(h.Dad, "over 20 MB")

		h.Telegram.Patience = 5 * time.Minute
		h.Telegram.Fail("getFile", 100, bottest.Fault{Drop: true})
		h.Dad.Upload("a.ics", "text/calendar", []byte("BEGIN"))
		h.Next(h.Dad, "couldn't get that file", "!"+hometest.TokenSecret)
	})
}
