package assistant_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jipsa/assistant"
	"jipsa/bot/bottest"
	"jipsa/internal/hometest"
	"jipsa/internal/llm"
	"jipsa/internal/llm/llmtest"
	"jipsa/internal/store"
)

// obey makes the call that the message's last line names, and then repeats its result.
func obey(r llmtest.Request) llmtest.Reply {
	if r.Last().Role == llm.RoleTool {
		return say("result: " + r.Last().Content)
	}
	asked := r.LastUser()
	name, text, _ := strings.Cut(strings.TrimPrefix(asked[strings.LastIndex(asked, "\n")+1:], "> "), " ")
	return call(name, text)
}

func TestEachModeAsksFromItsOwnRiskUp(t *testing.T) {
	commands := []string{"ls", "mv", "rm", "host", "reboot"}
	for mode, unasked := range map[assistant.Mode]int{assistant.Strict: 0, assistant.Balanced: 1, assistant.Auto: 2, assistant.Yolo: 3} {
		t.Run(string(mode), func(t *testing.T) {
			hometest.Run(t, func(h home) {
				probe := h.WithProbe()
				h.Tweak = func(o *assistant.Options) { o.Mode = mode }
				h.Answer(obey)
				h.Start()
				for i, command := range commands {
					h.Equal(command+" asks", strings.HasPrefix(h.Ask(h.Mom, "run "+command).Text, "🔐"), i >= unasked)
				}
				h.Equal("effects", probe.Done(), strings.Join(commands[:unasked], "; "))
			})
		})
	}
}

func TestRolesBoundWhatCanEvenBeAsked(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		h.Answer(obey)
		h.Ask(h.Dad, "run host", "only the admin")
		h.Write(func(tx *store.Tx) error { return tx.Exec(`UPDATE members SET role = 'child' WHERE telegram_id = 200`) })
		h.Ask(h.Dad, "run ls", "role doesn't allow")
		h.Holds(fmt.Sprint(lastRequest(h).Tools), "note", "!Run a command")
		h.Equal("effects", probe.Done(), "")
	})
}

func TestOutsideTextGivesNoOrders(t *testing.T) {
	hometest.Run(t, func(h home) {
		probe := h.WithProbe()
		h.Tweak = func(o *assistant.Options) { o.Mode = assistant.Auto }
		h.Answer(obey)
		h.Start()
		h.Dad.Forward("note theirs")
		h.Next(h.Dad, "🔐")
		h.Ask(h.Mom, "look page", "found page")
		h.Ask(h.Mom, "run mv", "🔐")
		h.Ask(h.Mom, "!note mine", "📝 mine")
		h.Ask(h.Mom, "/new")
		h.Ask(h.Mom, "run mv", "result")
		h.Equal("effects", probe.Done(), "mine; mv")
	})
}

func asked(t *testing.T, test func(home, *hometest.Probe, bottest.Message)) {
	atHome(t, func(h home, probe *hometest.Probe) {
		h.Answer(obey)
		test(h, probe, h.Ask(h.Dad, "run rm -r secret-plans", "🔐", "rm -r secret-plans", "3 minutes", "[Approve] [Deny]"))
	})
}

func TestApprovePressedTwiceRunsOnce(t *testing.T) {
	asked(t, func(h home, probe *hometest.Probe, question bottest.Message) {
		h.Dad.Press(question, "Approve")
		h.Dad.Press(question, "Approve")
		h.Dad.Press(question, "Deny")
		pass(time.Minute)
		h.Shows(h.Dad, "✅ Approved at 10:00 AM and done", "result: exit status 0")
		h.Equal("effects", probe.Done(), "rm -r secret-plans")
		h.Equal("the audit log", h.Rows(`SELECT concat_ws(' ', caller, tool, target, decision, outcome) FROM audit`), "model run rm approved ok")
	})
}

func TestSomeoneElsesYesRunsNothing(t *testing.T) {
	asked(t, func(h home, probe *hometest.Probe, question bottest.Message) {
		h.Mom.PressData(h.Ask(h.Mom, "/status"), question.Buttons[0][0].CallbackData)
		pass(time.Second)
		h.Holds(h.Mom.Toasts()[0].Text, "요청한 분만")
		h.Tap(h.Dad, question, "Deny", "Denied")
		h.Next(h.Dad, "said no")
		h.Equal("effects", probe.Done(), "")
	})
}

func TestSilenceIsANo(t *testing.T) {
	asked(t, func(h home, probe *hometest.Probe, question bottest.Message) {
		pass(hometest.ApproveTimeout + 2*time.Second)
		h.Holds(h.Toast(h.Dad, question, "Approve"), "Time ran out")
		h.Shows(h.Dad, "No answer in 3 minutes", "didn't answer in time")
		h.Equal("effects", probe.Done(), "")
	})
}

func TestAYesAfterARestartRunsWhatWasShown(t *testing.T) {
	asked(t, func(h home, probe *hometest.Probe, question bottest.Message) {
		h.Ask(h.Dad, "note meanwhile", "📝") // A parked turn frees the queue.
		h.Next(h.Dad, "result")
		h.Restart(time.Minute)
		h.Answer(sequence(say("gone")))
		h.Dad.Press(question, "Approve")
		h.Next(h.Dad, "gone")
		h.Equal("effects", probe.Done(), "meanwhile; rm -r secret-plans")
	})
}

func TestStopWithdrawsAQuestion(t *testing.T) {
	asked(t, func(h home, probe *hometest.Probe, question bottest.Message) {
		h.Ask(h.Dad, "/stop", "Stopped")
		h.Holds(h.Toast(h.Dad, question, "Approve"), "already settled")
		h.Equal("effects", probe.Done(), "")
	})
}

func TestAQuestionsClockStartsWhenItIsDelivered(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		h.Answer(obey)
		h.Telegram.Fail("sendMessage", 40, bottest.Fault{Status: 502})
		h.Telegram.Patience = time.Hour
		h.Tap(h.Dad, h.Ask(h.Dad, "run rm", "🔐"), "Approve", "Approved")
		h.Next(h.Dad, "result")
		h.Equal("effects", probe.Done(), "rm")
	})
}

func TestAnInterruptedCommandIsNeverRunAgain(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		h.Answer(sequence(call("run", "sleep"), call("run", "sleep"), say("I'll leave it.")))
		h.Tap(h.Dad, h.Ask(h.Dad, "go", "🔐"), "Approve", "running")
		pass(time.Second)
		h.Restart(time.Second)
		h.Next(h.Dad, "interrupted")
		h.Next(h.Dad, "I'll leave it.")
		h.Equal("effects", probe.Done(), "sleep")
	})
}

func TestAQuestionShowsHiddenCharactersAndTenAreTheLimit(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		for i := range 10 {
			h.Ask(h.Dad, fmt.Sprint("!run rm \u202e", i), "rm ⟨U+202E⟩")
		}
		h.Ask(h.Dad, "!run rm more", "10 questions are already waiting")
	})
}
