package bot_test

import (
	"testing"
	"time"

	"jipsa/internal/llm/llmtest"
)

func TestAnAnswerAReminderAndAnApprovedCommand(t *testing.T) {
	atHome(t, func(h *home) {
		h.dad.Say("/start")
		h.dad.Await(h, "Hello")
		h.dad.Say("hello")
		h.dad.Await(h, "re: hello")

		h.dad.Say("!ring 20s")
		h.dad.Await(h, "✅")
		h.dad.Await(h, "⏰")

		h.answer(llmtest.Sequence(llmtest.Call("run", `{"text":"rm -r logs"}`), llmtest.Say("They are **gone**.")))
		h.dad.Say("delete the logs")
		h.dad.Press(h.dad.Await(h, "🔐"), "Approve")
		h.dad.Await(h, "They are gone.")

		pass(time.Minute)
		h.shows(h.dad, "Hello", "re: hello", "✅ set", "⏰", "✅ Approved", "", "📄 output", "They are gone.")
		equal(h, "commands", h.skill.commands(), "rm -r logs")
		equal(h, "unconfirmed updates", h.tg.Unconfirmed(), 0)
		equal(h, "calls over the rates", h.tg.Throttled(), 0)
	})
}
