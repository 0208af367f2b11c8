package llm

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

var testTools = toolbox{
	listed: []Tool{{Name: "bash", Schema: json.RawMessage(
		`{"type":"object","properties":{"command":{"type":"string"},"host":{"type":["null","boolean"]},"timeout":{"type":"integer"}}}`)}},
	known: func(name string) bool { return name == "done" || name == "system_info" },
}

const lsJSON = `{"name":"bash","arguments":{"command":"ls"}}`

func bash(args string) []Call { return []Call{{Name: "bash", Args: args}} }

var (
	ls      = bash(`{"command":"ls"}`)
	lsTwice = slices.Concat(ls, ls)
)

var markupCases = []struct {
	name, text, visible string
	calls               []Call
}{
	{"thought", "<think>hmm</think>\n\n안녕하세요", "안녕하세요", nil},
	{"thought in the middle", "a <thinking>hmm</thinking>b", "a b", nil},
	{"unclosed thought", "Hi<think>hmm", "Hi", nil},
	{"mistral thought", "[THINK]hmm[/THINK]Hi", "Hi", nil},
	{"gemma thought", "<|channel>thought\nhmm<channel|>Hi", "Hi", nil},
	{"call in a thought", "<think><tool_call>" + lsJSON + "</tool_call></think>No.", "No.", nil},
	{"tag cut short", "Looking.<tool_c", "Looking.", nil},

	{"qwen3", "Looking.\n<tool_call>\n" + lsJSON + "\n</tool_call>", "Looking.", ls},
	{"qwen3 twice", "<tool_call>" + lsJSON + "</tool_call><tool_call>" + lsJSON + "</tool_call>", "", lsTwice},
	{"two in one tag", "<tool_call>" + lsJSON + "\n" + lsJSON + "</tool_call>", "", lsTwice},
	{"never closed", "<tool_call>" + lsJSON + "<tool_call>" + lsJSON, "", lsTwice},
	{"never opened", lsJSON + "\n</tool_call>", "", ls},
	{"fence in a tag", "<tool_call>\n```json\n" + lsJSON + "\n```\n</tool_call>", "", ls},
	{"tag in a fence", "```xml\n<tool_call>" + lsJSON + "</tool_call>\n```", "", ls},
	{"tag after an unclosed fence", "```\nx\n<tool_call>" + lsJSON + "</tool_call>", "```\nx", ls},
	{"tags in a string", `<tool_call>{"name":"bash","arguments":{"command":"echo </tool_call> x </think>"}}</tool_call>`, "",
		bash(`{"command":"echo </tool_call> x </think>"}`)},
	{"tagged unknown tool", `<tool_call>{"name":"fly","arguments":{}}</tool_call>`, "", []Call{{Name: "fly", Args: "{}"}}},
	{"made-up result", "<tool_call>" + lsJSON + "</tool_call><tool_response>a.txt</tool_response>You have a.txt.", "", ls},
	{"repeated result", "<tool_response>a.txt</tool_response>You have a.txt.", "You have a.txt.", nil},
	{"qwen3.5", "<tool_call>\n<function=bash>\n<parameter=command>\n123\n</parameter>\n<parameter=host>\nTrue\n</parameter>\n" +
		"<parameter=timeout>\n5\n</parameter>\n</function>\n</tool_call>", "", bash(`{"command":"123","host":true,"timeout":5}`)},
	{"qwen3.5 without the outer tag", "<function=done><parameter=answer>\n 한 줄\n\"둘\"\n</parameter></function></tool_call>", "",
		[]Call{{Name: "done", Args: `{"answer":" 한 줄\n\"둘\""}`}}},
	{"qwen3.5 without arguments", "<tool_call><function=system_info>\n</function></tool_call>", "", []Call{{Name: "system_info"}}},
	{"function holding JSON", `<function=bash>{"command":"ls"}</function>`, "", ls},
	{"gemma", `<|tool_call>call:bash{command:<|"|>echo "a", {b}<|"|>,host:true,env:{x:[1,<|"|>2<|"|>]}}<tool_call|>`, "",
		bash(`{"command":"echo \"a\", {b}","host":true,"env":{"x":[1,"2"]}}`)},
	{"gemma unquoted", `<|tool_call>call:bash{command:date +%H:%M, note: "a,b"}<tool_call|>`, "", bash(`{"command":"date +%H:%M","note":"a,b"}`)},
	{"ministral", `[TOOL_CALLS]bash[ARGS]{"command":"ls"}[TOOL_CALLS]bash[CALL_ID]abc[ARGS]{"command":"ls"}`, "", lsTwice},
	{"mistral list", "[TOOL_CALLS] [" + lsJSON + "," + lsJSON + "]", "", lsTwice},
	{"lm studio", "[TOOL_REQUEST]" + lsJSON + "[END_TOOL_REQUEST] One moment.", "One moment.", ls},
	{"llama", `{"type":"function","name":"bash","parameters":{"command":"ls"}}; ` + lsJSON, "", lsTwice},
	{"llama tagged", `<|python_tag|>{"name":"bash","parameters":{"command":"ls"}}`, "", ls},

	{"fenced", "Sure:\n```json\n" + lsJSON + "\n```\nWait.", "Sure:\n\nWait.", ls},
	{"in a span", "`" + lsJSON + "`", "", ls},
	{"tool and args", `{"thought":"hmm","tool":"bash","args":{"command":"ls"}}`, "", ls},
	{"flat", `{"tool":"bash","command":"ls"}`, "", ls},
	{"name alone", `{ "name": "system_info" }`, "", []Call{{Name: "system_info", Args: "{}"}}},
	{"openai's shape", `{"tool_calls":[{"id":"1","function":{"name":"bash","arguments":"{\"command\":\"ls\"}"}}]}`, "", ls},
	{"list", "[\n" + lsJSON + "]", "", ls},

	{"outer brace missing", `<tool_call>{"name":"bash","arguments":{"command":"ls"}</tool_call>`, "", ls},
	{"bad quotes", `<tool_call>{"name":"bash","arguments":{"command":"echo "a""}}</tool_call>`, "", bash(`{"command":"echo "a""}`)},
	{"single quotes", `{'name': 'bash', 'arguments': {'command': 'ls'}}`, "", bash(`{'command': 'ls'}`)},
	{"bare and cut short", `{"name":"bash","arguments":{"command":"rm -r /tm`, "", bash(`{"command":"rm -r /tm`)},
	{"function cut short", "<tool_call><function=bash><parameter=command>rm -r /tm", "", bash("<parameter=command>rm -r /tm")},
	{"gemma cut short", `<|tool_call>call:bash{command:<|"|>rm -r /tm`, "", bash(`{command:<|"|>rm -r /tm`)},
	{"python", `<tool_call>bash(command="ls")</tool_call>`, "", bash(`(command="ls")`)},
	{"gibberish", "<tool_call>let me see</tool_call>", "", []Call{{Args: "let me see"}}},
}

func TestMarkupNeverShows(t *testing.T) {
	for _, c := range markupCases {
		t.Run(c.name, func(t *testing.T) {
			if s := sift(c.text, testTools, true); s.text() != c.visible || !slices.Equal(s.calls, c.calls) {
				t.Errorf("got %q and %q, want %q and %q", s.text(), s.calls, c.visible, c.calls)
			}
			checkDrafts(t, c.text, c.visible)
		})
	}
}

// checkDrafts requires that, wherever a stream pauses, it shows a start of visible.
func checkDrafts(t *testing.T, text, visible string) {
	t.Helper()
	for end := range text {
		if draft := sift(text[:end], testTools, false).text(); !strings.HasPrefix(visible, draft) {
			t.Fatalf("after %q it shows %q", text[:end], draft)
		}
	}
}

var ordinaryAnswers = []string{
	"3 < 5 && a_b, <a@example.com>, <b>bold</b>, [link](https://example.com/a_b), {braces}, <",
	`A person: {"name":"Kim","age":3}, or [{"name":"weather","arguments":{"city":"Seoul"}}].`,
	"```json\n{\"name\": \"bash\", \"version\": \"5.2\"}\n```",
	`{"name":"bash","description":"Run a command.","parameters":{"type":"object"}}`,
	`{"log":[` + lsJSON + `],"note":"<think>"}`,
	"Models write `<think>` and `</think>`, or `<tool_call>…</tool_call>`.",
	"```python\nprint(\"<think>\")\ncall = " + lsJSON + "\n```\nThat is all.",
	"An unclosed fence:\n```go\nfunc main() {",
	"A lone ` tick\nand an unfinished {\"thing",
	"```",
	"[",
}

func TestOrdinaryAnswersStayWhole(t *testing.T) {
	for _, text := range ordinaryAnswers {
		if s := sift(text, testTools, true); s.text() != text || s.calls != nil {
			t.Errorf("%q became %q and %q", text, s.text(), s.calls)
		}
		checkDrafts(t, text, text)
	}
}

func TestCodeStreamsBeforeItsFenceCloses(t *testing.T) {
	const text = "Try:\n```go\nfor i := range x {\n\tsum += x[i]"
	if draft := sift(text, testTools, false).text(); draft != text {
		t.Errorf("shows %q", draft)
	}
}

func TestUnopenedThoughtTakesItsCallsAlong(t *testing.T) {
	s := sift("Perhaps "+lsJSON+"? No.</think>Hello.", testTools, true)
	if s.text() != "Hello." || s.calls != nil || !s.unopened {
		t.Errorf("got %q, %q, unopened %v", s.text(), s.calls, s.unopened)
	}
}

func FuzzSift(f *testing.F) {
	for _, c := range markupCases {
		f.Add(c.text)
	}
	for _, text := range ordinaryAnswers {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, final := range []bool{false, true} {
			visible := sift(text, testTools, final).text()
			switch {
			case len(visible) > len(text), utf8.ValidString(text) && !utf8.ValidString(visible):
				t.Errorf("%q became %q", text, visible)
			case !strings.ContainsAny(text, "<[{`") && visible != strings.TrimSpace(text):
				t.Errorf("plain %q became %q", text, visible)
			}
			if draft := sift("Hi<think>"+text, testTools, final).text(); draft != "Hi" && !strings.Contains(text, "</think>") {
				t.Errorf("the thought %q shows as %q", text, draft)
			}
		}
	})
}

// BenchmarkSift shows that no text of the largest size takes quadratic time.
func BenchmarkSift(b *testing.B) {
	for _, unit := range []string{"안녕 hello. ", `{"`, `{"a":1} `, "[", "<", "`a` ", "`{\"` ", "``` ", "<tool_call>{", "</think>", "[ ", `{"name":"x",`} {
		text := strings.Repeat(unit, maxAnswerBytes/len(unit))
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				sift(text, testTools, true)
			}
		})
	}
}
