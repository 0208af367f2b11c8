package assistant_test

import (
	"fmt"
	"testing"
	"time"

	"jipsa/internal/hometest"
	"jipsa/internal/llm/llmtest"
	"jipsa/internal/store"
)

func TestSeveralRequestsInOneMessage(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		h.Dad.Say("!note salt and pepper, and then !note b\n!note c")
		pass(time.Minute)
		h.Shows(h.Dad, "📝 salt and pepper", "📝 b", "📝 c")
		h.Equal("model requests", len(h.Model.Requests()), 0)
		h.Equal("effects", probe.Done(), "salt and pepper; b; c")

		h.Ask(h.Mom, "!note d. what a day!", "re: ") // Half of it is not enough.
	})
}

func TestAForwardedRequestIsNeverQuick(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		h.Dad.Forward("!note theirs")
		h.Next(h.Dad, "re: ")
		h.Equal("effects", probe.Done(), "")
	})
}

func TestThatMeansTheLastThingSaidOrTheMessageRepliedTo(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		first := h.Ask(h.Dad, "!note a", "📝 a")
		h.Ask(h.Dad, "!note b", "📝 b")
		h.Ask(h.Dad, "that", "📝 again b")
		h.Ask(h.Dad, "hello", "re: hello")
		h.Ask(h.Dad, "that", "re: that")
		h.Dad.Reply(first, "that")
		h.Next(h.Dad, "📝 again a")
	})
}

func TestThatWaitsForWhatItRefersTo(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		slow := call("note", "slow")
		slow.Delay = 10 * time.Second
		h.Answer(sequence(slow, say("ok")))
		h.Dad.Say("please note it")
		h.Dad.Say("that")
		pass(time.Minute)
		h.Equal("effects", probe.Done(), "slow; again slow")

		h.Stop()
		for _, text := range []string{"!note a", "that", "!note b", "that"} {
			h.Mom.Say(text)
		}
		h.Start()
		pass(time.Minute)
		h.Shows(h.Mom, "📝 a", "📝 again a", "📝 b", "📝 again b")
	})
}

func TestANearMissIsOfferedAsAButton(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		h.Answer(hometest.Down)
		offer := h.Ask(h.Mom, "?note a", "연결되지 않아", "메모는 그대로 쓸 수 있어요", "[Guess] [다시 시도]")
		h.Tap(h.Mom, offer, "Guess", "📝 a")
		h.Holds(h.Toast(h.Mom, offer, "Guess"), "쓸 수 없어요")
		h.Holds(h.Toast(h.Mom, offer, "다시 시도"), "쓸 수 없어요")

		h.Answer(sequence(call("note", "b"), say("ok")))
		h.Ask(h.Mom, "?note b", "📝 b")
		h.Next(h.Mom, "ok", "![Guess]")
		h.Equal("effects", probe.Done(), "a; b")
	})
}

func TestOnlyAnEditOfSomethingSavedIsActedOn(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		chat, command, note := h.Dad.Say("hello"), h.Dad.Say("!run ls"), h.Dad.Say("!note a")
		pass(time.Minute)
		h.Dad.Edit(chat, "hello there")
		h.Dad.Edit(command, "!run ls -l")
		h.Dad.Edit(note, "!note b")
		pass(time.Minute)
		h.Equal("model requests", len(h.Model.Requests()), 1)

		h.Answer(sequence(call("note", "c"), say("ok")))
		h.Dad.Edit(note, "on second thoughts, c")
		pass(time.Minute)
		h.Equal("effects", probe.Done(), "ls; a; b (edited); c (edited)")
	})
}

func TestAClaimThatNoToolBacksIsContradicted(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		for _, claim := range []string{
			"내일 9시에 미팅 일정을 등록했어요!", "알림 설정 완료!", "네, 치과 예약 잡아 두었어요.", "네! 10분 뒤에 알려 드릴게요.", "장보기 목록에 넣었어요 😊",
			"I've set a reminder for 9.", "Sure! I'll remind you at noon.", "Your meeting has been moved to Friday.", "Done. Alarm set for 7am",
		} {
			h.Answer(llmtest.Always(say(claim)))
			h.Ask(h.Dad, "please", "Nothing was saved")
		}
		for _, innocent := range []string{
			"일정을 등록할까요?", "시간을 말씀해 주시면 알림을 설정할게요.", "만드는 법을 알려 드릴게요.", "치과 일정은 저장되어 있어요.", "저장하지 못했어요.",
			"Shall I set a reminder?", "I haven't saved it.", "If you like, I'll remind you.", "The sun has set.", "I added salt to the story.",
		} {
			h.Answer(llmtest.Always(say(innocent)))
			h.Ask(h.Dad, "please", "!⚠️")
		}
		h.Answer(sequence(call("note", "a"), say("I've saved the note.")))
		h.Ask(h.Dad, "please", "📝 a")
		h.Next(h.Dad, "saved the note", "!⚠️")
	})
}

func TestATaskTakesTheGateAndGivesWayToPeople(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		task := func(text string) {
			h.Write(func(tx *store.Tx) error {
				dad, _, err := h.Family.ByTelegramID(h.Context(), tx, h.Dad.ID)
				h.OK(err)
				return h.Assistant.Task(h.Context(), tx, dad, dad.Phone(), text)
			})
		}
		h.Ask(h.Dad, "/status")
		h.Answer(sequence(llmtest.Reply{Text: "for Mom", Delay: 20 * time.Second}, call("ring", "1s"), call("run", "rm"), say("cleaned")))
		h.Mom.Say("먼저")
		pass(time.Second)
		task("clean up")
		pass(10 * time.Second)
		h.Equal("requests while Mom waits", len(h.Model.Requests()), 1)

		question := h.Next(h.Dad, "🔐", "4 hours")
		h.Holds(fmt.Sprint(lastRequest(h).Messages), "clean up", "can't schedule more")
		task("clean up") // It is still open, so this adds nothing.
		pass(10 * time.Minute)
		h.Dad.Press(question, "Approve")
		pass(time.Minute)
		h.Shows(h.Dad, "I'm up", "Approved", "cleaned")
		h.Equal("effects", probe.Done(), "rm")
	})
}
