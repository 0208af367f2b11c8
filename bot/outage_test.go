package bot_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"jipsa/bot"
	"jipsa/bot/bottest"
	"jipsa/internal/family"
	"jipsa/internal/hometest"
	"jipsa/internal/i18n"
	"jipsa/internal/llm/llmtest"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
)

func always(fault bottest.Fault) bottest.Hook {
	return func(bottest.Call) bottest.Fault { return fault }
}

func trouble(h home) string {
	health, err := bot.ReadHealth(h.Context(), h.DB)
	h.OK(err)
	return health.Trouble.En
}

func TestAnUpdateDeliveredTwiceActsOnce(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		sent := h.Dad.Say("!note once")
		pass(time.Second)
		h.Telegram.Redeliver(sent.Update)
		h.Restart(time.Second)
		h.Telegram.Redeliver(sent.Update)
		pass(time.Minute)
		h.Shows(h.Dad, "📝 once")
		h.Equal("effects", probe.Done(), "once")
	})
}

func TestAReplyOutlastsAnOutageAndARestart(t *testing.T) {
	for name, fault := range map[string]bottest.Fault{"502": {Status: 502}, "dropped": {Drop: true}, "hung": {Hang: true}} {
		t.Run(name, func(t *testing.T) {
			atHome(t, func(h home, _ *hometest.Probe) {
				h.Telegram.Intercept("sendMessage", always(fault))
				h.Dad.Say("one")
				h.Dad.Say("two")
				pass(3 * time.Minute)
				h.Restart(time.Minute)
				pass(3 * time.Minute)
				h.Telegram.Intercept("sendMessage", nil)
				pass(time.Minute)
				h.Shows(h.Dad, "re: one", "re: two")
				h.Equal("model requests", len(h.Model.Requests()), 2)
			})
		})
	}
}

func TestALongAnswerGoesOnFromThePartThatFailed(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Answer(llmtest.Always(llmtest.Say(strings.Repeat("a ", 1500) + "\n\n" + strings.Repeat("b ", 1500))))
		h.Telegram.Intercept("sendMessage", func(c bottest.Call) bottest.Fault {
			return bottest.Fault{Drop: strings.HasPrefix(c.Params["text"], "b")}
		})
		h.Dad.Say("go")
		pass(time.Minute)
		h.Stop()
		h.Telegram.Intercept("sendMessage", nil)
		h.Start()
		pass(time.Minute)
		h.Shows(h.Dad, "a a", "b b")
	})
}

func TestSomeoneWhoBlockedTheBotHoldsUpNobody(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Ask(h.Dad, "!ring 5s", "✅")
		h.Dad.Block()
		pass(6 * time.Second)
		h.Ask(h.Mom, "안녕", "re: 안녕")
		h.Dad.Unblock()
		h.Ask(h.Dad, "back", "re: back")
	})
}

func TestRetryAfterIsObeyedAcrossARestart(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Telegram.Fail("sendMessage", 1, bottest.Fault{RetryAfter: 20})
		h.Dad.Say("hi")
		pass(time.Second)
		h.Restart(0)
		h.Next(h.Dad, "re: hi")
		calls := h.Telegram.Calls("sendMessage")
		h.Equal("calls", len(calls), 2)
		h.Equal("waited", calls[1].Time.Sub(calls[0].Time) >= 20*time.Second, true)
	})
}

func TestACrowdIsAnsweredWithinTelegramsRates(t *testing.T) {
	hometest.Run(t, func(h home) {
		var crowd []*bottest.User
		for id := range int64(100) {
			crowd, h.Members = append(crowd, h.Telegram.User(1000+id, "Cousin", "en")), append(h.Members, 1000+id)
		}
		h.Start()
		for _, u := range crowd {
			u.Say("hi")
		}
		h.Dad.Open()
		h.Write(func(tx *store.Tx) error {
			return h.Outbox.Add(h.Context(), tx, family.Chat{ID: h.Dad.ID}, slices.Repeat([]outbox.Message{{Text: "x"}}, 20)...)
		})
		pass(time.Minute)
		for _, u := range crowd {
			h.Shows(u, "re: hi")
		}
		h.Equal("Dad's messages", len(h.Dad.Messages()), 20)
		h.Equal("calls over the rates", h.Telegram.Throttled(), 0)
	})
}

func TestAHungPollIsReplaced(t *testing.T) {
	hometest.Run(t, func(h home) {
		h.Telegram.Fail("getUpdates", 1, bottest.Fault{Hang: true})
		h.Telegram.Patience = time.Minute
		h.Start()
		h.Ask(h.Dad, "hi", "re: hi")
	})
}

func TestPollingTroubleIsNamedAndOutlived(t *testing.T) {
	for status, want := range map[int]string{http.StatusConflict: "Another program is polling", http.StatusUnauthorized: "rejects the bot token"} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			hometest.Run(t, func(h home) {
				h.Telegram.Intercept("getUpdates", always(bottest.Fault{Status: status}))
				h.Start()
				h.Dad.Say("hi")
				pass(2 * time.Minute)
				h.Holds(trouble(h), want)
				h.Holds(i18n.Explain(h.Account().Probe(h.Context())).En, want)
				h.Equal("log lines about it", strings.Count(h.Logged.String(), "until it works. "), 1)
				h.Equal("it backs off", len(h.Telegram.Calls("getUpdates")) < 15, true)

				h.Telegram.Intercept("getUpdates", nil)
				h.Next(h.Dad, "re: hi")
				pass(time.Second)
				h.Equal("trouble", trouble(h), "")
			})
		})
	}
}

func TestAWebhookIsRemovedWithoutLosingUpdates(t *testing.T) {
	hometest.Run(t, func(h home) {
		h.Telegram.SetWebhook("https://example.com/hook")
		h.Start()
		h.Ask(h.Dad, "hi", "re: hi")
	})
}

func TestUpdateIDsMayStartOver(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		first := h.Dad.Say("one")
		h.Next(h.Dad, "re: one")
		pass(time.Minute)
		h.Telegram.RestartUpdateIDs(first.Update.ID - 1)
		h.Ask(h.Dad, "two", "re: two")
		h.Ask(h.Dad, "three", "re: three") // Under the id that "one" had.
	})
}

func TestANewBotTokenLosesNothing(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Ask(h.Dad, "!ring 1m", "✅")
		h.Stop()
		h.Token = "43:" + hometest.TokenSecret
		h.Telegram.SetToken(h.Token)
		h.Start()
		pass(10 * time.Minute)
		h.Dad.Say("hi") // The new bot may write only now.
		pass(time.Minute)
		h.Shows(h.Dad, "⏰", "re: hi")
	})
}

func TestAFullDiskConfirmsNothing(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		limit := func(pages int) {
			h.Write(func(tx *store.Tx) error { return tx.Exec(fmt.Sprint("PRAGMA max_page_count = ", pages)) })
		}
		pass(time.Second)
		limit(1) // SQLite takes it for the present size, and then reports a full disk.
		h.Dad.Say(strings.Repeat("한", 3000) + "\nend")
		pass(2 * time.Minute)
		h.Equal("unconfirmed updates", h.Telegram.Unconfirmed(), 1)
		h.Holds(h.Logged.String(), "disk is full")
		limit(1 << 30)
		h.Next(h.Dad, "re: end")
	})
}

func TestALongOutageIsOwnedUpTo(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Ask(h.Dad, "hi")
		h.Restart(25 * time.Hour)
		h.Next(h.Dad, "please resend")
	})
}
