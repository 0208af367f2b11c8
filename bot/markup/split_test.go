package markup_test

import (
	"strings"
	"testing"

	"jipsa/bot/markup"
)

func TestSplitPrefersNaturalBreaks(t *testing.T) {
	head, tail := strings.Repeat("가", 3000), strings.Repeat("나", 2000)
	for name, c := range map[string]struct{ middle, want string }{
		"paragraph": {"\n\na\nb. c d", "✂a\nb. c d"},
		"line":      {"\nb. c d", "✂b. c d"},
		"sentence":  {". c d", ".✂c d"},
		"word":      {" d", "✂d"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, markup.Plain(head+c.middle+tail), head+c.want+tail) })
	}
}

func TestSplitAtTheLimit(t *testing.T) {
	full := strings.Repeat("😀", 2048)
	expect(t, markup.Plain(full), full)
	expect(t, markup.Markdown("**"+full+"a**"), "‹bold:"+full+"›✂‹bold:a›")
	expect(t, markup.Plain("a"+strings.Repeat(" \n", 9000)+"\nb"), "a✂b")
}

func TestCharactersStayWhole(t *testing.T) {
	for _, character := range []string{"👨‍👩‍👧‍👦", "🇰🇷", "👍🏽", "1️⃣", "\u1112\u1161\u11ab", "한"} {
		text := "가" + strings.Repeat(character, 10_000)
		var whole strings.Builder
		for _, part := range split(t, markup.Markdown(text)) {
			if strings.ReplaceAll(strings.TrimPrefix(part.Text, "가"), character, "") != "" {
				t.Errorf("%s is cut in two", character)
			}
			whole.WriteString(part.Text)
		}
		if whole.String() != text {
			t.Errorf("the text of %s did not arrive whole", character)
		}
	}
}

func TestCodeBlockThatFitsStaysWhole(t *testing.T) {
	prose, body := strings.Repeat("a", 1000), strings.Repeat("x := 1\n\n", 300)+"end"
	fence, block := "\n```go\n"+body+"\n```\n", "‹pre go:"+body+"›"
	expect(t, markup.Markdown(prose+prose+fence), prose+prose+"✂"+block)
	expect(t, markup.Markdown(prose+fence+prose), prose+"\n"+block+"✂"+prose)
}

func TestLongCodeBlockContinues(t *testing.T) {
	line := "  print(1234567)\n"
	expect(t, markup.Markdown("```py\n"+strings.Repeat(line, 300)+"end"),
		"‹pre py:"+strings.Repeat(line, 240)+"›✂‹pre py:"+strings.Repeat(line, 60)+"end›")
}

func TestManyEntitiesTakeMoreMessages(t *testing.T) {
	items := func(n int) string { return strings.TrimSpace(strings.Repeat("• ‹bold:a›\n", n)) }
	expect(t, markup.Markdown(strings.Repeat("- **a**\n", 250)), items(100)+"✂"+items(100)+"✂"+items(50))
}
