package schedule

import (
	_ "embed"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"jipsa/internal/tool"
)

//go:embed testdata/quick.txt
var labelled string

// examples returns each labelled message with its reading.
func examples() map[string]string {
	all := map[string]string{}
	for line := range strings.Lines(labelled) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			text, want, _ := strings.Cut(line, " | ")
			all[text] = want
		}
	}
	return all
}

// reading writes what the quick lane makes of text, as the labels do.
func reading(t *testing.T, text string) string {
	request, ok := quick(tool.Call{Now: friday}, text)
	switch {
	case !ok:
		return ""
	case request.Tool == listTool:
		return "list"
	}
	d, err := newDraft(request.Args.(addArgs), friday)
	if err != nil || !d.At.After(friday) {
		t.Fatalf("%q was taken as %+v, which gives %v, %v", text, request.Args, d.At, err)
	}
	return d.title + " | " + d.At.Format("01-02 15:04")
}

func TestQuick(t *testing.T) {
	for text, want := range examples() {
		if got := reading(t, text); got != want {
			t.Errorf("%q = %q; want %q", text, got, want)
		} else if got := reading(t, " "+norm.NFD.String(text)+"\n"); got != want {
			t.Errorf("%q, decomposed = %q; want %q", text, got, want)
		}
	}
}

func TestQuickLeavesLongMessages(t *testing.T) {
	for _, text := range []string{
		"remind me at 5 to call mom\nbuy milk",
		"remind me at 5 to buy " + strings.Repeat("milk ", maxQuickBytes/5),
	} {
		if got := reading(t, text); got != "" {
			t.Errorf("%q = %q", text, got)
		}
	}
}

func TestHelpExamplesWorkWithoutTheModel(t *testing.T) {
	help := new(Schedule).Skill().Help
	for _, quote := range strings.Split(help.Ko+help.En, "“")[1:] {
		if example, _, _ := strings.Cut(quote, "”"); reading(t, example) == "" {
			t.Errorf("%q is not taken", example)
		}
	}
}

// FuzzQuick checks that whatever is taken can be stored, and that no repeat is.
func FuzzQuick(f *testing.F) {
	for text := range examples() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		reading(t, text)
		for _, repeat := range []string{"매일 " + text, text + " every day"} {
			if got := reading(t, repeat); got != "" {
				t.Fatalf("%q = %q", repeat, got)
			}
		}
	})
}

func BenchmarkQuick(b *testing.B) {
	for name, text := range map[string]string{
		"Korean":  "10분 뒤에 라면 불 끄라고 알려줘",
		"English": "remind me to take out the bins tomorrow at 9",
		"other":   "남은 두부로 뭐 해 먹지?",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				quick(tool.Call{Now: friday}, text)
			}
		})
	}
}
