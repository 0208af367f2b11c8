package shell

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/tool"
	"jipsa/sandbox"
)

// maxShown is the most characters of output that the model reads, half from each end.
const maxShown = 2000

// report tells the model how a command ended. An output too long for it also
// goes to the person, as a document.
func (s *Shell) report(c sandbox.Command, r sandbox.Result, lang i18n.Lang) tool.Result {
	status := fmt.Sprintf("exit status %d", r.Status)
	if r.TimedOut {
		status = fmt.Sprintf("killed at the time limit of %v", s.box.Timeout())
	}
	output := plain(r.Output)
	if c.ReadOnly && strings.Contains(output, "Read-only file system") {
		status += " (it looked read-only, so it could not write; use > or write_file)"
	}
	result := tool.Result{Failed: r.TimedOut || r.Status != 0}

	if utf8.RuneCountInString(output) > maxShown {
		result.Receipts = []outbox.Message{document(output, r.Size, lang)}
		head, tail := bothEnds(output, maxShown/2)
		cut := int64(len(output)-len(head)-len(tail)) + max(0, r.Size-int64(len(r.Output)))
		output = fmt.Sprintf("%s\n[… %d bytes cut; the user gets the output as a file …]\n%s", head, cut, tail)
	}
	result.Text = status + "\n" + cmp.Or(strings.TrimRight(output, "\n"), "(no output)")
	return result
}

func document(output string, size int64, lang i18n.Lang) outbox.Message {
	caption := i18n.T("📄 출력이 길어서 파일로 보내 드려요.", "📄 The output is long, so here it is as a file.")
	if size > sandbox.MaxOutput {
		caption = i18n.T("📄 출력이 아주 길어서 처음과 끝만 파일에 담았어요.", "📄 The output is very long, so this file holds its start and its end.")
	}
	return outbox.Message{Text: caption.In(lang), File: &outbox.File{Name: "output.txt", Data: []byte(output)}}
}

// bothEnds returns the first and the last n characters of s, which has more than n.
func bothEnds(s string, n int) (head, tail string) {
	runes := []rune(s)
	return string(runes[:n]), string(runes[len(runes)-n:])
}

// escapes matches a terminal's control sequences: CSI, strings such as a title
// or a link, and the short ones.
var escapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\a\x1b\n]*(?:\a|\x1b\\)|[ -/]*[0-~])`)
})

// plain turns raw output into valid UTF-8 that can do nothing to a terminal.
func plain(raw string) string {
	text := escapes().ReplaceAllString(strings.ToValidUTF8(raw, "\uFFFD"), "")
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return '\n'
		case unicode.IsControl(r) && r != '\n' && r != '\t':
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}
