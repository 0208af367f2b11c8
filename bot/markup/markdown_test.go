package markup_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"jipsa/bot/bottest"
	"jipsa/bot/markup"
)

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// split splits d and checks that Telegram accepts every part.
func split(t failer, d markup.Doc) []markup.Part {
	t.Helper()
	parts := d.Split()
	for i, part := range parts {
		if err := bottest.CheckText(part.Text, part.Entities); err != nil {
			t.Fatalf("part %d is refused: %v\n%.200q", i, err, part.Text)
		}
		if n := len(utf16.Encode([]rune(part.Text))); n > 4096 {
			t.Fatalf("part %d has %d UTF-16 units", i, n)
		}
	}
	return parts
}

// show writes each entity into the text as ‹type detail:text›, and puts ✂ between parts.
func show(parts []markup.Part) string {
	var shown []string
	for _, part := range parts {
		text := utf16.Encode([]rune(part.Text))
		tags := make([]string, len(text)+1)
		for _, e := range part.Entities {
			tags[e.Offset] += "‹" + strings.TrimSpace(string(e.Type)+" "+e.URL+e.Language) + ":"
			tags[e.Offset+e.Length] = "›" + tags[e.Offset+e.Length]
		}
		for i, tag := range slices.Backward(tags) {
			text = slices.Insert(text, i, utf16.Encode([]rune(tag))...)
		}
		shown = append(shown, string(utf16.Decode(text)))
	}
	return strings.Join(shown, "✂")
}

func expect(t *testing.T, d markup.Doc, want string) {
	t.Helper()
	if got := show(split(t, d)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

var unchanged = []string{
	"<a@example.com>", "<https://example.com>", "3 < 5 && a_b", "a &amp; b &copy;",
	"<div>\nList<String> x\n</div>", "<!-- note -->", "one<br>two",
	"https://example.com/a_b_c/_d_/*e*/**f**/~g~/~~h~~?x=1&copy=2",
	"__init__.py and __main__", "_config_.yml", "snake_case_name", "_private and _other", "ㅠ_ㅠ ^_^ -_-",
	"2*3*4", "2 * 3 * 4", "가로*세로*높이", "(a+b)*(c+d)*e", "x**2 + y**2", "(a+b)**2 + (c+d)**2",
	"*.txt, *.md", "src/**/*.go and lib/**/*.go", "f(*args, **kwargs)", "count(*), sum(*)", "/* note */",
	"010-****-1234, 010-****-5678", "홍*동, 김*수", "홍**, 김**", "at 0 9 * * *",
	"3~5명, 7~9시", "~5분, 10분~", "좋아요~~ 고마워요~~", "~/a and ~/b",
	`C:\Users\me\_old\*.txt`, `C:\Program Files\.config`, `\\server\share`, `..\..\_a`, "C:\\temp\\\nnext", `D:\_백업`,
	`\d+\.\d+`, `\(x\)`, "make \\\nall",
	"See [the docs][1].\n\n[1]: https://example.com \"Docs\"", "[참고]: 내일", "a[0][1]", "handlers[i](x)", "[^1]: note",
	"one\ntwo\n\nthree", "Title\n===", "#hashtag", "#", ">", "**unfinished", "`unfinished", "[unfinished](https://exa",
	"2026. 12. 25. 금요일", "3. c\n4. d", "1. a\n1. b\n7. c", "1) a\n2) b", "007. Bond", "+ 3", "a | b",
}

func TestContentStaysAsWritten(t *testing.T) {
	for _, src := range unchanged {
		t.Run(src, func(t *testing.T) { expect(t, markup.Markdown(src), src) })
	}
}

var formatted = []struct{ src, want string }{
	{"", ""},
	{" \n\u200b\t", ""},
	{"**a** *b* _c_ ~~d~~ `e`", "‹bold:a› ‹italic:b› ‹italic:c› ‹strikethrough:d› ‹code:e›"},
	{"***a*** **b *c***", "‹italic:‹bold:a›› ‹bold:b ‹italic:c››"},
	{"😀 **굵게**는 *기울임*은 ~~취소~~를", "😀 ‹bold:굵게›는 ‹italic:기울임›은 ‹strikethrough:취소›를"},
	{`**"인용"**은 **50%**가 **사과(apple)**를`, `‹bold:"인용"›은 ‹bold:50%›가 ‹bold:사과(apple)›를`},
	{`이것은**"굵게"**이고**또**예요`, `이것은‹bold:"굵게"›이고‹bold:또›예요`},
	{"**Note:**text **A**/**B** **/start** **.env**", "‹bold:Note:›text ‹bold:A›/‹bold:B› ‹bold:/start› ‹bold:.env›"},
	{"**2*3*4** **`x`**", "‹bold:2*3*4› ‹bold:‹code:x››"},
	{"**https://example.com/a_b/**에서", "‹bold:https://example.com/a_b/›에서"},
	{`**C:\temp\**`, `‹bold:C:\temp\›`},
	{`1\. \*a\* b\_c \$5`, "1. *a* b_c $5"},
	{"`a\\*b | **c**`", `‹code:a\*b | **c**›`},
	{"# Title **x**\ntext\n\n## C#", "‹bold:Title x›\ntext\n\n‹bold:C#›"},
	{"a\n---\nb", "a\n──────────\nb"},
	{"> a\n> > b\n\nc", "‹blockquote:a\nb›\n\nc"},
	{"- a\n  more\n  - **b**\n    1. c\n- d", "• a\n   more\n   • ‹bold:b›\n      1. c\n• d"},
	{"1. a\n\n2. b\n\nend", "1. a\n\n2. b\n\nend"},
	{">\t12. a\n>\t*", "‹blockquote:12. a\n•›"},
	{"a\n```7", "a\n7"},
	{"- [ ] 우유\n- [x] 두부", "☐ 우유\n☑ 두부"},
	{"1. Run:\n   ```sh\n   ls\n   ```\n2. Done", "1. Run:\n‹pre sh:ls›\n2. Done"},
	{"```go\n\tx := `a|b` // \\* https://a.b/_c_\n```", "‹pre go:\tx := `a|b` // \\* https://a.b/_c_›"},
	{"So:\n```python\nprint(1)\n**x**", "So:\n‹pre python:print(1)\n**x**›"},
	{"```ls -la\n```", "ls -la"},
	{"a\n\n    indented", "a\n\n‹pre:indented›"},
	{"[a `b`](https://example.com/x_y_(z) \"T\")", `‹text_link https://example.com/x_y_(z):a b› "T"`},
	{"[서울](https://ko.wikipedia.org/wiki/서울)", "‹text_link https://ko.wikipedia.org/wiki/서울:서울›"},
	{"![cat](https://example.com/c.png) ![](https://example.com/d.png)", "‹text_link https://example.com/c.png:cat› https://example.com/d.png"},
	{"[mail](mailto:a@example.com) [me](tg://user?id=1)", "mail (mailto:a@example.com) me (tg://user?id=1)"},
	{"[app](http://localhost:3000) [http://nas](http://nas)", "app (http://localhost:3000) http://nas"},
	{"[bank](https://bank.example@other.example)", "bank (https://bank.example@other.example)"},
	{"a\xffb\x00c\x01", "a�b␀c␁"},
	{"\ufeff# a\r\nb  \r\nc", "‹bold:a›\nb\nc"},

	{"표:\n| 품목 | 값 |\n|---|--:|\n| **사과** | 1,000 |\n| egg | 50 |\n\n끝", "표:\n\n‹pre:품목     값\n----  -----\n사과  1,000\negg      50›\n\n끝"},
	{
		"| 이름 | 설명 |\n|-|-|\n| 김치 | 배추를 소금에 절여 양념한 음식 |\n| 밥 | *쌀* |",
		"‹bold:이름: 김치›\n설명: 배추를 소금에 절여 양념한 음식\n\n‹bold:이름: 밥›\n설명: ‹italic:쌀›",
	},
	{"| a | b |\n|-|-|\n| 1 | 2 | 3 | 4 |", "‹bold:a: 1›\nb: 2\n3 | 4"},
	{"| a | b |\n|-|-|\n| `x | y` | `p\\|q` \\| |", "‹pre:a      b\n-----  -----\nx | y  p|q |›"},
	{"| a | b |\n|-|-|\n| 1 | [x](https://example.com) |", "‹bold:a: 1›\nb: ‹text_link https://example.com:x›"},
	{"| | b |\n|-|-|\n| 1 | x<br>y |", "‹bold:1›\nb: x\ny"},
	{"| a header with no rows | that is too wide for a grid |\n|-|-|", "a header with no rows | that is too wide for a grid"},
}

func TestFormatting(t *testing.T) {
	for _, c := range formatted {
		t.Run(c.src, func(t *testing.T) { expect(t, markup.Markdown(c.src), c.want) })
	}
}

func TestJoin(t *testing.T) {
	d := markup.Join(markup.Plain("🔐 **Run?**"), markup.Doc{}, markup.Code("  rm `a`\n```"), markup.Code(" "), markup.Markdown("**Sure?**"))
	expect(t, d, "🔐 **Run?**\n‹pre:  rm `a`\n```›\n‹bold:Sure?›")
	expect(t, markup.Join(), "")
}

func TestMarksPastTheLimitsStayText(t *testing.T) {
	expect(t, markup.Markdown(strings.Repeat(">", 18)+" a"), "‹blockquote:>> a›")

	got := show(split(t, markup.Markdown(strings.Repeat("*a* ", 502)+"\n\n*b*")))
	if want := "‹italic:a› *a* *a*✂‹italic:b›"; !strings.HasSuffix(got, want) {
		t.Errorf("got …%s, want …%s", got[len(got)-len(want):], want)
	}

	sparse := strings.Repeat("|a", 50) + "\n" + strings.Repeat("|-", 50) + strings.Repeat("\nb", 50)
	expect(t, markup.Markdown(sparse), sparse)
}
