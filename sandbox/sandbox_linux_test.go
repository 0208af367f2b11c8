package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// confined returns a working sandbox and the workspace of chat 1 in a new home.
func confined(t testing.TB, opts Options) (*Sandbox, string) {
	t.Helper()
	opts.Home = realPath(t.TempDir())
	workspace := filepath.Join(opts.Home, "workspaces", "1")
	must(t, os.MkdirAll(workspace, 0o700))
	s := New(opts)
	if problem := s.Probe(); problem != nil {
		t.Skipf("%v\n%s", problem, problem.Fix)
	}
	return s, workspace
}

func run(t testing.TB, s *Sandbox, c Command) Result {
	t.Helper()
	result, err := s.Run(t.Context(), c)
	must(t, err)
	return result
}

// bothWays runs test in the sandbox and on the host.
func bothWays(t *testing.T, opts Options, test func(t *testing.T, s *Sandbox, c Command)) {
	for name, host := range map[string]bool{"confined": false, "host": true} {
		t.Run(name, func(t *testing.T) {
			s, workspace := confined(t, opts)
			test(t, s, Command{Workspace: workspace, Host: host})
		})
	}
}

func TestRunsInTheWorkspace(t *testing.T) {
	bothWays(t, Options{TZ: "KST-9"}, func(t *testing.T, s *Sandbox, c Command) {
		c.Script = `pwd; a=집사; echo ${#a} >&2; date +%z; cat; echo kept | awk '{print}' > note; exit 3`
		got := run(t, s, c)
		if want := c.Workspace + "\n2\n+0900\n"; got.Output != want || got.Status != 3 || got.TimedOut {
			t.Errorf("got %+v, want %q and status 3", got, want)
		}
		if note, _ := os.ReadFile(c.Workspace + "/note"); string(note) != "kept\n" {
			t.Errorf("note holds %q", note)
		}
	})
}

func TestCannotSeePrivateFiles(t *testing.T) {
	s, workspace := confined(t, Options{})
	home := s.opts.Home
	t.Setenv("HOME", t.TempDir())
	must(t, os.Mkdir(home+"/workspaces/2", 0o700))
	for i, path := range []string{home + "/jipsa.db", home + "/config.env", home + "/workspaces/2/diary", os.Getenv("HOME") + "/letter"} {
		must(t, os.WriteFile(path, []byte("private"), 0o644))
		must(t, os.Symlink(path, fmt.Sprint(workspace, "/link", i)))
		relative, _ := filepath.Rel(workspace, path)
		script := fmt.Sprintf(`cat %[1]q %[2]q link%[3]d /proc/1/root%[1]q; ln %[1]q hard%[3]d; cat hard%[3]d; echo x > link%[3]d`, path, relative, i)
		if got := run(t, s, Command{Script: script, Workspace: workspace}); strings.Contains(got.Output, "private") {
			t.Errorf("%s was read: %s", path, got.Output)
		}
		if data, _ := os.ReadFile(path); string(data) != "private" {
			t.Errorf("%s now holds %q", path, data)
		}
	}
	if got := run(t, s, Command{Script: `ls -A .. /etc/shadow /etc/ssh /var /run 2>/dev/null`, Workspace: workspace}); got.Output != "..:\n1\n" {
		t.Errorf("it sees %q", got.Output)
	}
}

func TestHomeInsideASystemFolderIsHidden(t *testing.T) {
	_, workspace := confined(t, Options{})
	list := Command{Script: `ls -A /usr/share; touch /usr/share/a 2>/dev/null`, Workspace: workspace}
	if got := run(t, New(Options{Home: t.TempDir()}), list); got.Output == "" {
		t.Fatal("/usr/share is empty to begin with")
	}
	if got := run(t, New(Options{Home: "/usr/share"}), list); got.Output != "" || got.Status == 0 {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyTheWorkspaceAndTempAreWritable(t *testing.T) {
	s, workspace := confined(t, Options{})
	const script = `for p in "$PWD" /tmp / /usr /etc /etc/passwd /dev /proc/sys/kernel/core_pattern; do [ -w $p ] && echo $p; done
		ls /tmp/left 2>/dev/null; touch /tmp/left; grep CapEff /proc/self/status`
	const rest = "/tmp\nCapEff:\t0000000000000000\n"
	for readOnly, want := range map[bool]string{false: workspace + "\n" + rest, true: rest} {
		if got := run(t, s, Command{Script: script, Workspace: workspace, ReadOnly: readOnly}); got.Output != want {
			t.Errorf("read-only %v: got %q, want %q", readOnly, got.Output, want)
		}
	}
}

func TestTheOptionsForAnOldBubblewrapConfineToo(t *testing.T) {
	s, workspace := confined(t, Options{})
	s.jail = bubblewrap{path: s.jail.(bubblewrap).path}
	must(t, os.WriteFile(s.opts.Home+"/config.env", nil, 0o644))
	if got := run(t, s, Command{Script: "touch a && ls ../..", Workspace: workspace}); got.Output != "workspaces\n" {
		t.Errorf("got %+v", got)
	}
}

func TestRefusesAnUnfitWorkspace(t *testing.T) {
	s, _ := confined(t, Options{})
	if got, err := s.Run(t.Context(), Command{Script: "ls", Workspace: s.opts.Home}); err == nil {
		t.Errorf("ran in the home: %+v", got)
	}
}

func TestOnlyTheHostHasANetwork(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	bothWays(t, Options{}, func(t *testing.T, s *Sandbox, c Command) {
		c.Script = fmt.Sprintf(": < /dev/tcp/127.0.0.1/%d", listener.Addr().(*net.TCPAddr).Port)
		if got := run(t, s, c); (got.Status == 0) != c.Host {
			t.Errorf("got %+v", got)
		}
	})
}

func TestEnvironmentHoldsNoSecret(t *testing.T) {
	t.Setenv("JIPSA_TELEGRAM_TOKEN", "hunter2")
	t.Setenv("SOME_OTHER_NAME", "hunter2")
	bothWays(t, Options{}, func(t *testing.T, s *Sandbox, c Command) {
		c.Script = "env"
		if !c.Host {
			c.Script += "; cat /proc/[0-9]*/environ"
		}
		if got := run(t, s, c); strings.Contains(got.Output, "hunter2") || !strings.Contains(got.Output, "PATH=") {
			t.Errorf("got %q", got.Output)
		}
	})
}

func TestMemoryAndFileSizeAreLimited(t *testing.T) {
	bothWays(t, Options{MemoryMB: 32}, func(t *testing.T, s *Sandbox, c Command) {
		for script, allowed := range map[string]bool{
			"dd if=/dev/zero of=/dev/null count=1 bs=8M":        true,
			"dd if=/dev/zero of=/dev/null count=1 bs=64M":       false,
			"[ $(ulimit -H -d) = 32768 ]":                       true,
			fmt.Sprintf("truncate -s %d sparse", MaxFileSize):   true,
			fmt.Sprintf("truncate -s %d sparse", MaxFileSize+1): false,
		} {
			c.Script = script
			if got := run(t, s, c); (got.Status == 0) != allowed {
				t.Errorf("%s: got %+v", script, got)
			}
		}
	})
}

func TestTempIsBounded(t *testing.T) {
	s, workspace := confined(t, Options{})
	if !s.jail.(bubblewrap).full {
		t.Skip("this bubblewrap cannot size a tmpfs")
	}
	got := run(t, s, Command{Script: `for d in /tmp /dev/shm; do echo $(($(stat -f -c '%b*%S' $d))); done`, Workspace: workspace})
	if want := fmt.Sprintf("%d\n%[1]d\n", MaxTemp); got.Output != want {
		t.Errorf("got %q, want %q", got.Output, want)
	}
}

func TestProcessesAreLimitedButTheUsersOwnDoNotCount(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("the kernel exempts root")
	}
	const limit = 100
	for range limit + 20 {
		idle := exec.CommandContext(t.Context(), "sleep", "600")
		must(t, idle.Start())
		t.Cleanup(func() { _ = idle.Wait() })
	}
	bothWays(t, Options{Processes: limit}, func(t *testing.T, s *Sandbox, c Command) {
		for count, allowed := range map[int]bool{10: true, 4 * limit: false} {
			c.Script = fmt.Sprintf(`sh -c 'for i in $(seq %d); do sleep 600 & done'`, count)
			if got := run(t, s, c); (got.Status == 0) != allowed {
				t.Errorf("%d processes: got %+v", count, got)
			}
		}
	})
}

func TestLongOutputKeepsBothEnds(t *testing.T) {
	s, workspace := confined(t, Options{})
	got := run(t, s, Command{Script: `echo first; yes | head -c 5000000; echo last`, Workspace: workspace})
	note := fmt.Sprintf("\n[… %d bytes cut …]\n", 5000011-MaxOutput)
	head, tail, _ := strings.Cut(got.Output, note)
	if got.Size != 5000011 || len(head)+len(tail) != MaxOutput || !strings.HasPrefix(head, "first\n") || !strings.HasSuffix(tail, "last\n") {
		t.Errorf("size %d, %d bytes of head and %d of tail", got.Size, len(head), len(tail))
	}
}

// holdPipe leaves a process in the background that has the workspace's FIFO open.
const holdPipe = `exec 3> fifo; (sleep 600 &); echo started; `

// watchPipe makes that FIFO. Its first function waits for a command to open it,
// and its second for every process that has it open to be gone.
func watchPipe(t *testing.T, workspace string) (opened, allGone func()) {
	path := filepath.Join(workspace, "fifo")
	must(t, syscall.Mkfifo(path, 0o600))
	var fifo *os.File
	var err error
	ready := make(chan struct{})
	go func() {
		fifo, err = os.Open(path)
		close(ready)
	}()
	return func() { <-ready }, func() {
		t.Helper()
		<-ready
		must(t, err)
		defer fifo.Close()
		must(t, fifo.SetReadDeadline(time.Now().Add(time.Minute)))
		if _, err := io.ReadAll(fifo); err != nil {
			t.Errorf("a process is still running: %v", err)
		}
	}
}

func TestNothingOutlivesItsCommand(t *testing.T) {
	bothWays(t, Options{}, func(t *testing.T, s *Sandbox, c Command) {
		_, allGone := watchPipe(t, c.Workspace)
		c.Script = holdPipe + "set -m; sleep 600 &" // in a process group of its own
		if !c.Host {
			c.Script += " setsid sleep 600 &"
		}
		if got := run(t, s, c); got.Output != "started\n" || got.TimedOut {
			t.Errorf("got %+v", got)
		}
		allGone()
	})
}

func TestTimeoutKillsTheTree(t *testing.T) {
	bothWays(t, Options{Timeout: 2 * time.Second}, func(t *testing.T, s *Sandbox, c Command) {
		t.Parallel()
		_, allGone := watchPipe(t, c.Workspace)
		c.Script = holdPipe + "trap '' TERM; sleep 600"
		if got := run(t, s, c); got.Output != "started\n" || !got.TimedOut {
			t.Fatalf("got %+v", got)
		}
		allGone()
	})
}

func TestCancelKillsTheTree(t *testing.T) {
	bothWays(t, Options{}, func(t *testing.T, s *Sandbox, c Command) {
		opened, allGone := watchPipe(t, c.Workspace)
		ctx, cancel := context.WithCancel(t.Context())
		go func() { opened(); cancel() }()
		c.Script = holdPipe + "sleep 600"
		if _, err := s.Run(ctx, c); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		allGone()
	})
}

// The test binary runs itself again, as the process that is killed.
func TestTheTreeDiesWithThisProcess(t *testing.T) {
	if workspace := os.Getenv("VICTIM_WORKSPACE"); workspace != "" {
		s := New(Options{Home: filepath.Join(workspace, "..", "..")})
		run(t, s, Command{Script: holdPipe + "sleep 600", Workspace: workspace, Host: os.Getenv("VICTIM_HOST") == "true"})
		return
	}
	bothWays(t, Options{}, func(t *testing.T, _ *Sandbox, c Command) {
		opened, allGone := watchPipe(t, c.Workspace)
		victim := exec.Command(os.Args[0], "-test.run=^TestTheTreeDiesWithThisProcess$")
		victim.Env = append(os.Environ(), "VICTIM_WORKSPACE="+c.Workspace, fmt.Sprint("VICTIM_HOST=", c.Host))
		must(t, victim.Start())
		opened()
		must(t, victim.Process.Kill())
		_ = victim.Wait()
		allGone()
	})
}

func BenchmarkRun(b *testing.B) {
	s, workspace := confined(b, Options{})
	for b.Loop() {
		run(b, s, Command{Script: "true", Workspace: workspace})
	}
}
