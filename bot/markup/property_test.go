package markup_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jipsa/bot/markup"
)

// forTexts checks seeded texts made of pieces, some of them repeated many times.
func forTexts(t *testing.T, pieces []string, check func(t *testing.T, text string)) {
	run := rapid.Custom(func(t *rapid.T) string {
		times := rapid.SampledFrom([]int{1, 1, 1, 1, 1, 1, 2, 3, 700}).Draw(t, "times")
		return strings.Repeat(rapid.SampledFrom(pieces).Draw(t, "piece"), times)
	})
	for seed := range 150 {
		text := strings.Join(rapid.SliceOfN(run, 1, 40).Example(seed), "")
		if check(t, text); t.Failed() {
			t.Fatalf("seed %d: %.500q", seed, text)
		}
	}
}

var markdownPieces = []string{
	"가", "나다", "👍🏽", "a", " ", "\t", "\n", "\n\n", "*", "**", "_", "~~", "`", "```", "\\", "# ", "> ", "- ", "12. ", "    ",
	"[", "](", ")", "![", "[라](https://example.com/마)", "|", "\n|바|사|\n|-|-|\n", "<", ">", "**아** ", "\xff", "\x00",
}

// checkMarkdown holds for any source: every part is valid, the result is the
// same each time, and no Hangul or emoji goes missing.
func checkMarkdown(t *testing.T, src string) {
	parts := split(t, markup.Markdown(src))
	if !reflect.DeepEqual(parts, markup.Markdown(src).Split()) {
		t.Errorf("two runs differ")
	}
	missing := map[rune]int{}
	count := func(text string, step int) {
		for _, r := range text {
			if '가' <= r && r <= '힣' || r == '👍' {
				missing[r] += step
			}
		}
	}
	count(src, 1)
	for _, part := range parts {
		count(part.Text, -1)
		for _, e := range part.Entities {
			count(e.URL, -1)
		}
		if strings.ContainsFunc(part.Text, func(r rune) bool { return r < '\t' }) {
			t.Errorf("a control character is left in %.200q", part.Text)
		}
	}
	for r, n := range missing {
		if n > 0 {
			t.Errorf("%c is lost %d times", r, n)
		}
	}
}

func TestMarkdownLosesNothing(t *testing.T) { forTexts(t, markdownPieces, checkMarkdown) }

func FuzzMarkdown(f *testing.F) {
	for _, src := range slices.Concat(unchanged, markdownPieces) {
		f.Add(src)
	}
	for _, c := range formatted {
		f.Add(c.src)
	}
	f.Fuzz(checkMarkdown)
}

func TestPlainAndCodeArriveWhole(t *testing.T) {
	joined := func(d markup.Doc) string {
		var whole strings.Builder
		for _, part := range split(t, d) {
			whole.WriteString(part.Text)
		}
		return whole.String()
	}
	withoutSpace := func(text string) string { return strings.Join(strings.Fields(text), "") }
	forTexts(t, []string{"가", "😀", "a. ", "b\n", "c\n\n", "  d", "**e**", "```"}, func(t *testing.T, text string) {
		if withoutSpace(joined(markup.Plain(text))) != withoutSpace(text) {
			t.Errorf("plain text changed")
		}
		if joined(markup.Code(text+"end")) != text+"end" {
			t.Errorf("code changed")
		}
	})
}
