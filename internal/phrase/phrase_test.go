package phrase_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"jipsa/internal/phrase"
)

func TestTheLongestWordingIsTakenHoweverItIsSpaced(t *testing.T) {
	set := phrase.Of(`알려(줘|주세요)?|\b좀|set( up)?|settle`)
	for _, c := range []struct{ text, start, end string }{
		{"알려 주 세요 약", "약", "알려 주 세요 약"},
		{"약 알려주세요", "약 알려주세요", "약"},
		{"Set Up lunch, setup", "lunch, setup", "Set Up lunch"},
		{"settled upset", "settled upset", "settled upset"},
		{"좀 무좀", "무좀", "좀 무좀"},
	} {
		start, end := c.text, c.text
		set.TakeStart(&start)
		set.TakeEnd(&end)
		if start != c.start || end != c.end {
			t.Errorf("%q leaves %q and %q, want %q and %q", c.text, start, end, c.start, c.end)
		}
	}
	if text := "무좀 좀 약 set 줘"; !set.Take(&text) || text != "무좀 약 줘" {
		t.Errorf("Take left %q", text)
	}
}

func TestPrepare(t *testing.T) {
	for text, want := range map[string]phrase.Message{
		"집사야, 음 ３시에  알려줘~ ㅋㅋ🙏":                    {Text: "3시에 알려줘", Korean: true},
		"Hey Jipsa, could you remind me? Thanks!": {Text: "remind me", Question: true},
		"Gypsa remind me at 9":                    {Text: "remind me at 9"},
		"never remind me at 9":                    {Text: "never remind me at 9"},
		"add 김치 to the list":                      {Text: "add 김치 to the list"},
		"야채\r\n\n아이스크림":                           {Text: "야채\n아이스크림", Korean: true},
	} {
		if got := phrase.Prepare(text); got != want {
			t.Errorf("Prepare(%q) = %+v, want %+v", text, got, want)
		}
	}
}

func FuzzPrepare(f *testing.F) {
	f.Add("집사야 내일 9시 알려줘!")
	f.Add("ok please \xff thanks")
	f.Fuzz(func(t *testing.T, text string) {
		if got := phrase.Prepare(text).Text; !utf8.ValidString(got) || strings.Contains(got, "  ") {
			t.Errorf("Prepare(%q) = %q", text, got)
		}
	})
}
