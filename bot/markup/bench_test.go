package markup_test

import (
	"fmt"
	"strings"
	"testing"

	"jipsa/bot/markup"
)

const answer = "## 오늘 일정\n\n**오후 2:00**에 [케이크](https://example.com/a_b)를 찾아요 🎂\n\n- 우유 `1L`\n- 계란 3~5개\n\n" +
	"| 품목 | 값 |\n|---|--:|\n| 사과 | 1,000 |\n\n```sh\nls -la\n```\n\n"

// BenchmarkMarkdown runs each shape at two sizes. Equal MB/s means linear cost.
func BenchmarkMarkdown(b *testing.B) {
	for _, shape := range []struct{ name, head, unit string }{
		{"answer", "", answer},
		{"hangul", "", "가😀"},
		{"quotes", "", ">"},
		{"lists", "", "- 1. "},
		{"items", "", "- a\n\n"},
		{"blank lines", strings.Repeat("- ", 20) + "a", "\n"},
		{"open links", "", "[a]("},
		{"open emphasis", "", "*a b_ "},
		{"backslashes", "", `a\*`},
		{"lines", "", " a\n"},
		{"rows", "|a|b|\n|-|-|\n", "|`1\\|`|2|3|\n"},
		{"combining marks", "a", "\u0301"},
	} {
		for _, size := range []int{4 << 10, 1 << 20} {
			src := shape.head + strings.Repeat(shape.unit, size/len(shape.unit))
			b.Run(fmt.Sprintf("%s/%dKiB", shape.name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(src)))
				for b.Loop() {
					markup.Markdown(src).Split()
				}
			})
		}
	}
}
