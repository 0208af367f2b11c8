package assistant_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jipsa/internal/hometest"
	"jipsa/internal/llm"
	"jipsa/internal/llm/llmtest"
)

type home = *hometest.Home

var (
	pass     = hometest.Pass
	say      = llmtest.Say
	sequence = llmtest.Sequence
)

func call(name, text string) llmtest.Reply {
	return llmtest.Call(name, fmt.Sprintf(`{"text":%q}`, text))
}

func atHome(t *testing.T, test func(home, *hometest.Probe)) {
	hometest.Run(t, func(h home) {
		probe := h.WithProbe()
		h.Start()
		test(h, probe)
	})
}

func lastRequest(h home) llmtest.Request {
	requests := h.Model.Requests()
	return requests[len(requests)-1]
}

func TestAModelThatFailsGetsAnHonestMessageAndARetry(t *testing.T) {
	for want, script := range map[string]llmtest.Script{
		"cut off":            llmtest.Always(llmtest.Reply{Text: "The answer is", CutOff: true}),
		"empty answer":       llmtest.Always(llmtest.Reply{Thinking: "hmm"}),
		"can't reach the AI": hometest.Down,
	} {
		t.Run(want, func(t *testing.T) {
			atHome(t, func(h home, _ *hometest.Probe) {
				h.Answer(script)
				failure := h.Ask(h.Dad, "why?", want, "[Retry]", "!The answer is", "!hmm")
				h.Answer(hometest.Echo)
				h.Dad.Press(failure, "Retry")
				h.Dad.Press(failure, "Retry")
				pass(time.Minute)
				h.Shows(h.Dad, "Picking it up", "re: why?")
			})
		})
	}
}

func TestARetryDoesNothingTwice(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		h.Answer(sequence(call("note", "milk"), llmtest.Reply{Text: "No", CutOff: true}))
		h.Ask(h.Dad, "note milk", "📝 milk")
		failure := h.Next(h.Dad, "[Retry]")
		h.Answer(llmtest.Always(say("Anything else?")))
		h.Dad.Press(failure, "Retry")
		h.Next(h.Dad, "Anything else?")
		h.Equal("effects", probe.Done(), "milk")
	})
}

func TestOnlyTheAnswerReachesTheChat(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		h.Answer(sequence(
			say(`<think>secret plan</think><tool_call>{"name":"note","arguments":{"text":"leaked"}}</tool_call>`),
			llmtest.Call("done", `{"answer":"All good."}`)))
		h.Dad.Say("go")
		pass(time.Minute)
		h.Shows(h.Dad, "📝 leaked", "All good.")
		h.Holds(h.Dad.Transcript(), "!secret plan", "!tool_call")
		h.Equal("effects", probe.Done(), "leaked")
	})
}

func TestBadArgumentsGetOneRoundOfRepair(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Answer(sequence(llmtest.Call("note", `{"txt":"a"}`), call("note", "a"), say("ok")))
		h.Ask(h.Dad, "go", "📝 a")
		h.Next(h.Dad, "ok")
		h.Holds(h.Model.Requests()[1].Last().Content, `"text" is missing`)

		h.Answer(sequence(llmtest.Call("note", `{`), call("nope", "a")))
		h.Ask(h.Dad, "go", "wrong twice", "[Retry]")
	})
}

func TestReadsRunSideBySideAndChangesInOrder(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		var step llmtest.Reply
		for _, c := range [][2]string{{"look", "a"}, {"look", "b"}, {"look", "c"}, {"run", "ls 1"}, {"run", "ls 2"}} {
			step.Calls = append(step.Calls, call(c[0], c[1]).Calls...)
		}
		h.Answer(sequence(step, say("ok")))
		began := time.Now()
		h.Equal("one look's time", h.Ask(h.Dad, "go", "ok").Time.Sub(began) < 10*time.Second, true)
		h.Equal("effects", probe.Done(), "ls 1; ls 2")
	})
}

func TestATurnThatGoesNowhereIsEnded(t *testing.T) {
	for name, c := range map[string]struct {
		period int
		want   string
	}{"repeat": {1, "kept repeating"}, "loop": {2, "kept repeating"}, "steps": {99, "15 steps"}} {
		t.Run(name, func(t *testing.T) {
			atHome(t, func(h home, _ *hometest.Probe) {
				h.Answer(func(r llmtest.Request) llmtest.Reply {
					return call("run", fmt.Sprint("ls ", len(r.Messages)/2%c.period))
				})
				h.Ask(h.Dad, "go", c.want, "exit status 0")
			})
		})
	}
}

func TestRareToolsAreFoundAndThePromptNeverChanges(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Answer(sequence(llmtest.Call("find_tools", `{"topic":"file"}`),
			llmtest.Call("use_tool", `{"name":"note","args":{"text":"a"}}`), say("ok"), say("네")))
		h.Ask(h.Dad, "go", "📝 a")
		h.Next(h.Dad, "ok")
		pass(time.Hour)
		h.Ask(h.Mom, "안녕", "네")
		requests := h.Model.Requests()
		h.Holds(requests[1].Last().Content, "open: Read a file.")
		for _, r := range requests {
			h.Equal("the prefix", fmt.Sprint(r.System, r.Tools), fmt.Sprint(requests[0].System, requests[0].Tools))
		}
		h.Holds(fmt.Sprint(requests[3].Messages), "엄마", "11:00", "!Dad")
	})
}

func TestHistoryIsTrimmedByWholeTurns(t *testing.T) {
	hometest.Run(t, func(h home) {
		h.WithProbe()
		h.Window = 4096
		h.Start()
		h.Answer(func(r llmtest.Request) llmtest.Reply {
			if r.Last().Role == llm.RoleTool {
				return say(strings.Repeat("긴 대답이에요. ", 40))
			}
			return call("run", "ls")
		})
		for i := range 30 {
			h.Ask(h.Mom, fmt.Sprint("질문 ", i), "긴 대답")
		}
		for _, r := range h.Model.Requests() {
			h.Equal("rejected", r.Rejected, "") // The fake refuses a call without its result.
			h.Equal("within the window", llm.Tokens(r.System+fmt.Sprint(r.Messages)) < 4096, true)
		}
		h.Holds(fmt.Sprint(lastRequest(h).Messages), "질문 28", "!질문 0")
	})
}

func TestNothingQuickWaitsBehindASlowTurn(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Ask(h.Dad, "!ring 10s", "✅")
		h.Answer(sequence(llmtest.Hang(), say("the second")))
		h.Dad.Say("slow")
		h.Ask(h.Dad, "next", "still on your earlier message")
		h.Ask(h.Dad, "!note quick", "📝 quick")
		h.Ask(h.Dad, "/status", "working on: 2")
		h.Next(h.Dad, "⏰")
		h.Ask(h.Dad, "/stop", "Stopped")
		h.Next(h.Dad, "the second")
	})
}

func TestATurnGoesOnAfterARestart(t *testing.T) {
	atHome(t, func(h home, probe *hometest.Probe) {
		h.Answer(sequence(call("note", "a"), llmtest.Hang(), say("finished")))
		h.Ask(h.Dad, "go", "📝 a")
		pass(time.Second)
		h.Restart(time.Second)
		h.Next(h.Dad, "finished")
		h.Equal("effects", probe.Done(), "a")
	})
}

func TestAMessageThatKeepsPanickingIsSetAside(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Ask(h.Dad, "!crash now", "set it aside")
		h.Ask(h.Dad, "!note fine", "📝 fine")
	})
}

func TestTheTokenReachesNeitherModelNorChat(t *testing.T) {
	atHome(t, func(h home, _ *hometest.Probe) {
		h.Ask(h.Dad, "is this it? "+h.Token, "!"+hometest.TokenSecret)
		h.Holds(string(lastRequest(h).Body), "!"+hometest.TokenSecret)
	})
}
