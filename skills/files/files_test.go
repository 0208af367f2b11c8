package files

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"jipsa/internal/tool"
)

// folder is a workspace under test.
type folder struct {
	*testing.T
	dir string
}

func newFolder(t *testing.T, files map[string]string) folder {
	top, err := filepath.EvalSymlinks(t.TempDir())
	f := folder{t, filepath.Join(top, "workspace")}
	f.must(err)
	f.must(os.Mkdir(f.dir, 0o700))
	for name, content := range files {
		f.put(name, content)
	}
	return f
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) put(name, content string) {
	f.Helper()
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o700))
	f.must(os.WriteFile(f.path(name), []byte(content), 0o600))
}

func (f folder) holds(name, want string) {
	f.Helper()
	if got, err := os.ReadFile(f.path(name)); err != nil || string(got) != want {
		f.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

func (f folder) plan(name string, args any) (tool.Plan, error) {
	tools := New().Skill().Tools
	raw, err := json.Marshal(args)
	f.must(err)
	i := slices.IndexFunc(tools, func(t tool.Tool) bool { return t.Name == name })
	return tools[i].Plan(f.Context(), tool.Call{Workspace: f.dir, Now: time.Unix(0, 0).UTC()}, string(raw))
}

// call plans and runs a call. Wrong arguments come back as a failed result.
func (f folder) call(name string, args any) tool.Result {
	f.Helper()
	plan, err := f.plan(name, args)
	if _, ok := errors.AsType[*tool.InvalidError](err); ok {
		return tool.Result{Text: err.Error(), Failed: true}
	}
	f.must(err)
	run := plan.Read
	if run == nil {
		run = plan.Act
	}
	result, err := run(f.Context())
	f.must(err)
	return result
}

func (f folder) gives(name string, args any, want string) {
	f.Helper()
	if got := f.call(name, args); got.Failed || got.Text != want {
		f.Errorf("%s %+v = %q, want %q", name, args, got.Text, want)
	}
}

func (f folder) refuses(name string, args any, why string) {
	f.Helper()
	if got := f.call(name, args); !got.Failed || !strings.Contains(got.Text, why) {
		f.Errorf("%s %.80s = %.200q, want a refusal with %q", name, fmt.Sprint(args), got.Text, why)
	}
}

func encoded(e encoding.Encoding, text string) string {
	out, err := e.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return out
}

func TestOnlyAdultsWriteAndRareToolsAreUnlisted(t *testing.T) {
	var got []string
	for _, t := range New().Skill().Tools {
		got = append(got, fmt.Sprintln(t.Name, t.AdultsOnly, t.Rare))
	}
	const want = "read_file false false\nlist_dir false false\nwrite_file true false\nedit_file true true\ngrep false true\n"
	if got := strings.Join(got, ""); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const name, text = "장보기.txt", "우유 2\n계란 🥚\n두부 café\n"
	crlf := func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }
	for form, save := range map[string]func(string) string{
		"clean":     func(s string) string { return s },
		"BOM":       func(s string) string { return "\uFEFF" + s },
		"CRLF":      crlf,
		"CR":        func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"UTF-16 LE": func(s string) string { return encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), crlf(s)) },
		"UTF-16 BE": func(s string) string { return encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), s) },
		"NFD":       norm.NFD.String,
	} {
		t.Run(form, func(t *testing.T) {
			f := newFolder(t, map[string]string{norm.NFD.String("집/" + name): save(text)})
			f.gives("read_file", readArgs{Path: "집/" + name}, text)
			f.gives("grep", grepArgs{Pattern: "^우유 2$|CAFÉ"}, "집/장보기.txt:1: 우유 2\n집/장보기.txt:3: 두부 café")
			f.call("edit_file", editArgs{"집/" + name, "2\n계란", "3\njam\neggs"})
			f.holds(norm.NFD.String("집/"+name), save("우유 3\njam\neggs 🥚\n두부 café\n"))
		})
	}
}

func TestRefusesWhatIsNotText(t *testing.T) {
	f := newFolder(t, map[string]string{"a.png": "\x89PNG\x00\x00", "old.txt": encoded(korean.EUCKR, "우유"), "big": "", "sub/a": ""})
	f.must(os.Truncate(f.path("big"), MaxFileSize+1))
	for path, why := range map[string]string{
		"a.png": "binary", "old.txt": "not UTF-8", "big": "over 16 MiB", "sub": "a folder", "none": "none: There is no such file",
		"a\nb": "line break", strings.Repeat("a/", maxPath): "over 1024 bytes",
	} {
		f.refuses("read_file", readArgs{Path: path}, why)
		f.refuses("edit_file", editArgs{path, "a", "b"}, why)
	}
	f.refuses("grep", grepArgs{"a", "old.txt"}, "not UTF-8")
	f.gives("grep", grepArgs{Pattern: "a"}, "no matches\n[not searched: 3 that are binary, not UTF-8, too big or unreadable]")
}

func TestPagesAddUpToTheFile(t *testing.T) {
	text := strings.Repeat("가나다 라마바\n", 700) + strings.Repeat("긴", 5000)
	f := newFolder(t, map[string]string{"a": text, "empty": ""})
	var read strings.Builder
	for n := 1; n <= 6; n++ {
		body, _, _ := strings.Cut(f.call("read_file", readArgs{"a", n}).Text, fmt.Sprintf("\n[page %d", n))
		if len([]rune(body)) > pageSize {
			t.Errorf("page %d is too long", n)
		}
		read.WriteString(body)
	}
	if read.String() != text {
		t.Errorf("read %d bytes of %d", read.Len(), len(text))
	}
	f.refuses("read_file", readArgs{"a", 7}, "last page is 6")
	f.gives("read_file", readArgs{Path: "empty"}, "(empty)")
}

func TestListDir(t *testing.T) {
	f := newFolder(t, map[string]string{norm.NFD.String("메모.txt"): "hello", "photos/a": ""})
	day := time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)
	f.must(os.Chtimes(f.path(norm.NFD.String("메모.txt")), day, day))
	for _, path := range []string{"", ".", f.dir, "photos/.."} {
		f.gives("list_dir", listArgs{Path: path}, "photos/\n메모.txt (5 B, 2026-12-25)")
	}
	f.refuses("list_dir", listArgs{Path: "메모.txt"}, "not a folder")
}

func TestGrep(t *testing.T) {
	f := newFolder(t, map[string]string{
		"a": "I like C++ (a lot\n", ".git/a": "C++", "many": strings.Repeat("row\n", 1000),
		"long": strings.Repeat("가", 9000) + "needle" + strings.Repeat("나", 9000),
	})
	f.gives("grep", grepArgs{Pattern: "c++"}, "a:1: I like C++ (a lot")
	f.gives("grep", grepArgs{Pattern: "(a lot"}, "a:1: I like C++ (a lot")
	f.gives("grep", grepArgs{Pattern: "needle"}, "long:1: …"+strings.Repeat("가", 33)+"needle"+strings.Repeat("나", 161)+"…")
	if got := f.call("grep", grepArgs{Pattern: "row"}).Text; len(got) > pageSize+100 || !strings.Contains(got, "more matches") {
		t.Errorf("got %q", got)
	}
	f.refuses("grep", grepArgs{}, "pattern")
}

func TestWriteAsksByWhatItWouldDo(t *testing.T) {
	f := newFolder(t, map[string]string{"old.txt": "one\ntwo\n", ".git/config": "[core]"})
	for _, tt := range []struct {
		tool    string
		args    any
		risk    tool.Risk
		subject string
	}{
		{"write_file", writeArgs{"a/new.txt", "hi"}, tool.Light, "a/new.txt\n\nhi"},
		{"write_file", writeArgs{f.path("old.txt"), "hi"}, tool.Change, "old.txt\n\nhi"},
		{"edit_file", editArgs{"old.txt", "one\ntwo", "1"}, tool.Change, "old.txt\n\n- one\n- two\n+ 1"},
		{"write_file", writeArgs{".git/hooks/pre-commit", "hi"}, tool.Destructive, ".git/hooks/pre-commit\n\nhi"},
		{"write_file", writeArgs{"a/.GIT/config", "hi"}, tool.Destructive, "a/.GIT/config\n\nhi"},
		{"edit_file", editArgs{".git/config", "core", "x"}, tool.Destructive, ".git/config\n\n- core\n+ x"},
	} {
		if plan, err := f.plan(tt.tool, tt.args); err != nil || plan.Risk != tt.risk || plan.Subject != tt.subject {
			t.Errorf("%+v: risk %v, subject %q, %v", tt.args, plan.Risk, plan.Subject, err)
		}
	}
	if entries, _ := os.ReadDir(f.dir); len(entries) != 2 {
		t.Errorf("planning left %v", entries)
	}
}

func TestAQuestionCoversAllOfALongContent(t *testing.T) {
	f, long := newFolder(t, nil), strings.Repeat("가", 3*maxPreview)
	a, _ := f.plan("write_file", writeArgs{"a", long + "1"})
	b, _ := f.plan("write_file", writeArgs{"a", long + "2"})
	if a.Subject == b.Subject || len([]rune(a.Subject)) > maxPreview+100 {
		t.Errorf("the subject ends in %q", a.Subject[3*maxPreview:])
	}
	f.refuses("write_file", writeArgs{".git/config", long}, "shown whole")
}

func TestWriteCreatesAndGivesAReceipt(t *testing.T) {
	f := newFolder(t, nil)
	got := f.call("write_file", writeArgs{"notes/메모.txt", "hello"})
	if len(got.Receipts) != 1 || got.Receipts[0].Text != "📝 notes/메모.txt 파일을 만들었어요 (5 B)." {
		t.Errorf("got %+v", got)
	}
	f.holds("notes/메모.txt", "hello")
	if entries, _ := os.ReadDir(f.path("notes")); len(entries) != 1 {
		t.Errorf("it left %v", entries)
	}
	f.refuses("write_file", writeArgs{"notes", ""}, "a folder")
	f.refuses("write_file", writeArgs{"other/", ""}, "no such")
}

func TestANewFileNeverReplacesOneThatAppeared(t *testing.T) {
	f := newFolder(t, nil)
	plan, err := f.plan("write_file", writeArgs{"a", "mine"})
	f.must(err)
	f.put("a", "theirs")
	if got, err := plan.Act(t.Context()); err != nil || !got.Failed || len(got.Receipts) > 0 {
		t.Errorf("got %+v, %v", got, err)
	}
	f.holds("a", "theirs")
}

func TestEditNeedsOnePassageAndLosesNothing(t *testing.T) {
	f := newFolder(t, map[string]string{"a": "aaa b\r\nc\nd\r\n", "damaged": "\xff\xfea\x00\x00\xd8b\x00"})
	f.refuses("edit_file", editArgs{"a", "aa", "x"}, "more than once")
	f.refuses("edit_file", editArgs{"a", "z", "x"}, "not in it")
	f.refuses("edit_file", editArgs{"a", "", "x"}, "old must")
	f.refuses("edit_file", editArgs{"damaged", "a", "x"}, "damaged")
	f.call("edit_file", editArgs{"a", "d\n", ""})
	f.holds("a", "aaa b\r\nc\n")
}

func FuzzReplace(f *testing.F) {
	f.Add([]byte("\uFEFFa\r\nb\rc\n"), "\nb")
	f.Add([]byte(norm.NFD.String("한글 café")), "글")
	f.Add([]byte("\xff\xfea\x00\r\x00\n\x00"), "a\n")
	f.Fuzz(func(t *testing.T, raw []byte, old string) {
		before, err := decode(raw)
		if err != nil || old == "" {
			return
		}
		edited, err := before.replace(old, "#")
		if err != nil {
			return
		}
		after, err := decode(edited)
		for i := range after.text {
			if after.text[i] != '#' {
				continue
			}
			rest, sameStart := strings.CutPrefix(before.text, after.text[:i])
			gone, sameEnd := strings.CutSuffix(rest, after.text[i+1:])
			if sameStart && sameEnd && clean(gone) == clean(old) {
				return
			}
		}
		t.Errorf("replacing %q in %q gave %q, %v", old, raw, edited, err)
	})
}
