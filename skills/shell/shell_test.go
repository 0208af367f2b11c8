package shell

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"jipsa/internal/tool"
	"jipsa/sandbox"
)

type fixture struct {
	*testing.T
	bash      tool.Tool
	workspace string
}

func newFixture(t *testing.T, opts sandbox.Options) fixture {
	opts.Home = t.TempDir()
	return fixture{t, New(sandbox.New(opts)).Skill().Tools[0], t.TempDir()}
}

func needSandbox(t *testing.T) {
	if problem := sandbox.New(sandbox.Options{}).Probe(); problem != nil {
		t.Skip(problem)
	}
}

func (f fixture) plan(args bashArgs) (tool.Plan, error) {
	raw, err := json.Marshal(args)
	if err != nil {
		f.Fatal(err)
	}
	return f.bash.Plan(f.Context(), tool.Call{Workspace: f.workspace}, string(raw))
}

func (f fixture) run(command string) tool.Result {
	f.Helper()
	plan, err := f.plan(bashArgs{Command: command})
	if err != nil {
		f.Fatal(err)
	}
	result, err := plan.Act(f.Context())
	if err != nil {
		f.Fatal(err)
	}
	return result
}

func TestPlan(t *testing.T) {
	needSandbox(t)
	f := newFixture(t, sandbox.Options{})
	if !f.bash.AdultsOnly {
		t.Error("a child may use the shell")
	}
	for _, tt := range []struct {
		args        bashArgs
		risk        tool.Risk
		ask, target string
	}{
		{bashArgs{" ls -l | wc\n", false}, tool.Light, "Run this in this chat's folder?", "ls wc"},
		{bashArgs{"touch a", false}, tool.Change, "Run this in this chat's folder?", "touch"},
		{bashArgs{"rm -r old-logs", false}, tool.Destructive, "Run this in this chat's folder? It can't be undone.", "rm"},
		{bashArgs{"$x", false}, tool.Destructive, "can't tell", ""},
		{bashArgs{"rm -r a; reboot", false}, tool.Destructive, "can't be undone", "rm reboot"},
		{bashArgs{"ls", true}, tool.Host, "outside the sandbox", "ls"},
		{bashArgs{"sudo reboot", true}, tool.Critical, "restarts", "sudo reboot"},
	} {
		got, err := f.plan(tt.args)
		if err != nil || got.Risk != tt.risk || !strings.Contains(got.Ask.En, tt.ask) || got.Target != tt.target ||
			got.Subject != tt.args.Command || got.ReadOnly != (tt.risk == tool.Light) {
			t.Errorf("%+v: got %+v, %v", tt.args, got, err)
		}
	}
}

func TestWithNoSandboxEveryCommandIsOutsideIt(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("sandbox-exec is always there")
	}
	t.Setenv("PATH", t.TempDir())
	f := newFixture(t, sandbox.Options{})
	for command, want := range map[string]tool.Risk{"ls": tool.Host, "reboot": tool.Critical} {
		if got, err := f.plan(bashArgs{Command: command}); err != nil || got.Risk != want || !strings.Contains(got.Ask.En, "no working sandbox") {
			t.Errorf("%s: got %+v, %v", command, got, err)
		}
	}
}

func TestBadCommandsAreRefused(t *testing.T) {
	f := newFixture(t, sandbox.Options{})
	for _, command := range []string{" ", "ls\x00", strings.Repeat("가", MaxCommand+1)} {
		_, err := f.plan(bashArgs{Command: command})
		if _, ok := errors.AsType[*tool.InvalidError](err); !ok {
			t.Errorf("%.10q: got %v", command, err)
		}
	}
}

func TestTheModelReadsStatusAndPlainOutput(t *testing.T) {
	needSandbox(t)
	f := newFixture(t, sandbox.Options{})
	for command, want := range map[string]string{
		`echo 안녕 > a; cat a`: "exit status 0\n안녕",
		`exit 3`:             "exit status 3\n(no output)",
		`printf '\e[1;31mred\e[0m \e]0;title\a\e(B\xff\0!\r\n1\r2'`: "exit status 0\nred \uFFFD!\n1\n2",
	} {
		if got := f.run(command); got.Text != want || got.Failed != (command == "exit 3") || len(got.Receipts) > 0 {
			t.Errorf("%s: got %+v", command, got)
		}
	}
}

func TestACommandWronglyJudgedReadOnlyChangesNothing(t *testing.T) {
	needSandbox(t)
	f := newFixture(t, sandbox.Options{})
	got := f.run(`echo hi | sed 'w a'`)
	if _, err := os.Stat(filepath.Join(f.workspace, "a")); err == nil || !got.Failed {
		t.Errorf("got %+v", got)
	}
}

func TestTimeoutIsSaid(t *testing.T) {
	needSandbox(t)
	got := newFixture(t, sandbox.Options{Timeout: 300 * time.Millisecond}).run("sleep 600")
	if !got.Failed || !strings.HasPrefix(got.Text, "killed at the time limit of 300ms") {
		t.Errorf("got %+v", got)
	}
}

func TestLongOutputComesBackAsADocument(t *testing.T) {
	needSandbox(t)
	got := newFixture(t, sandbox.Options{}).run(`echo first; yes 가나다 | head -n 1000; echo last`)
	if !strings.HasPrefix(got.Text, "exit status 0\nfirst\n") || !strings.HasSuffix(got.Text, "\nlast") ||
		!strings.Contains(got.Text, "5027 bytes cut") || utf8.RuneCountInString(got.Text) > maxShown+100 {
		t.Errorf("got %q", got.Text)
	}
	if want := "first\n" + strings.Repeat("가나다\n", 1000) + "last\n"; len(got.Receipts) != 1 || string(got.Receipts[0].File.Data) != want {
		t.Errorf("got %+v", got.Receipts)
	}
}

func FuzzPlain(f *testing.F) {
	f.Add("\x1b[31m가\x1b]8;;x\x1b\\\xc2\x9b\xff\r\n")
	f.Fuzz(func(t *testing.T, raw string) {
		got := plain(raw)
		if !utf8.ValidString(got) || strings.ContainsFunc(got, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
			t.Errorf("plain(%q) = %q", raw, got)
		}
	})
}
