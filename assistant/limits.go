package assistant

import (
	"slices"
	"strings"

	"jipsa/internal/i18n"
)

// Limits end a turn that is going nowhere. A zero Repeats or Loops is off.
type Limits struct {
	Steps   int // Replies with tool calls in one turn.
	Repeats int // Times in a row that the very same calls are made.
	Loops   int // Times that a cycle of different steps comes round.
}

// maxCycle is the longest cycle of steps that is looked for.
const maxCycle = 4

// reached returns why the model should not be asked for another step.
func (l Limits) reached(t *turn) (setback, bool) {
	steps := t.Steps[t.Resumed:]
	prints := make([]string, len(steps))
	for i, s := range steps {
		prints[i] = s.fingerprint()
	}
	n := len(steps)
	switch {
	case n >= 2 && steps[n-1].hasInvalidCall() && steps[n-2].hasInvalidCall():
		return setback{retry: tryAgain, text: i18n.T(
			"AI가 요청을 어떻게 처리할지 두 번 연달아 잘못 짚어서 멈췄어요. 조금 더 구체적으로 말씀해 주시겠어요?",
			"The AI got the details of this wrong twice, so I stopped. Could you say it a little more precisely?")}, true
	case cycles(prints, 1, l.Repeats), l.loops(prints):
		return setback{retry: tryAgain, showLast: true, text: i18n.T(
			"같은 작업만 되풀이하게 돼서 멈췄어요. 요청을 나누거나 다르게 말씀해 보세요.",
			"I kept repeating the same steps, so I stopped. Try splitting the request, or putting it another way.")}, true
	case n >= l.Steps:
		return setback{retry: goOn, showLast: true, text: i18n.T(
			"%d단계까지 했는데 아직 끝나지 않아서 잠시 멈췄어요. 계속할까요?",
			"I've taken %d steps and I'm not finished yet, so I paused. Shall I go on?").F(n)}, true
	}
	return setback{}, false
}

func (l Limits) loops(prints []string) bool {
	for length := 2; length <= maxCycle; length++ {
		// One step over and over is Repeats' to judge.
		if cycles(prints, length, l.Loops) && !cycles(prints, 1, length) {
			return true
		}
	}
	return false
}

// cycles reports whether prints ends with the same run of that length, so many
// times over. It takes two to repeat anything.
func cycles(prints []string, length, times int) bool {
	span := length * max(times, 2)
	if times == 0 || len(prints) < span {
		return false
	}
	tail := prints[len(prints)-span:]
	return slices.Equal(tail[:span-length], tail[length:])
}

func (s *step) fingerprint() string {
	prints := make([]string, len(s.Calls))
	for i, c := range s.Calls {
		prints[i] = fingerprint(c.Call)
	}
	return strings.Join(prints, "\n")
}

func (s *step) hasInvalidCall() bool {
	return slices.ContainsFunc(s.Calls, func(c *call) bool { return c.Outcome == invalid })
}
