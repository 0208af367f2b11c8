// Package sandbox runs shell commands within limits, confined to one folder
// where the system allows it, and judges beforehand what a command would do.
//
// The confinement is the boundary: bubblewrap on Linux, sandbox-exec on macOS.
// The judgement only decides whether somebody is asked first.
package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"

	"jipsa/internal/i18n"
)

// The limits that apply where Options leaves one at zero.
const (
	DefaultTimeout   = 30 * time.Second
	DefaultMemoryMB  = 4096
	DefaultProcesses = 128
)

// The limits that are not settings.
const (
	MaxFileSize = 1 << 30 // bytes in one file that a command writes
	MaxOutput   = 1 << 20 // bytes of output kept, half from each end
)

// Options are the settings that every command runs under.
type Options struct {
	Home       string // Jipsa's home; no confined command sees it
	Workspaces string // the folder of all workspaces, if not in Home; hidden likewise
	TZ         string // the zone's IANA name; empty for the system's

	Timeout   time.Duration
	MemoryMB  int // for each process
	Processes int // threads count too; the kernel exempts root
}

// A Sandbox runs commands. It is safe for concurrent use.
type Sandbox struct {
	opts Options

	mu   sync.Mutex
	jail jail // nil until a probe has succeeded
}

// A jail is the system's way of confining a program.
type jail interface {
	// wrap returns the arguments that run argv confined to c.Workspace, with
	// the hidden folders out of sight. All paths are real ones.
	wrap(argv []string, c Command, hidden []string) []string
	// countsAlone reports whether the limit on processes counts only those inside.
	countsAlone() bool
	// env is the whole environment, apart from the locale and the zone.
	env(workspace string) []string
}

// New returns a Sandbox. It starts nothing until it is first used.
func New(opts Options) *Sandbox {
	opts.Timeout = cmp.Or(opts.Timeout, DefaultTimeout)
	opts.MemoryMB = cmp.Or(opts.MemoryMB, DefaultMemoryMB)
	opts.Processes = cmp.Or(opts.Processes, DefaultProcesses)
	return &Sandbox{opts: opts}
}

// Timeout is how long a command may run.
func (s *Sandbox) Timeout() time.Duration { return s.opts.Timeout }

// A Command is a bash script and the place where it runs.
type Command struct {
	Script    string
	Workspace string // the current folder, and the only one that a confined script can change
	ReadOnly  bool   // a confined script cannot change the workspace either
	Host      bool   // run unconfined, with the limits and a clean environment alone
}

// A Result is how a command ended.
type Result struct {
	Output   string // raw stdout and stderr together; past MaxOutput, a line in the middle says what was cut
	Size     int64  // bytes of output before any cut
	Status   int    // the exit status; 128 plus the number of a fatal signal
	TimedOut bool
}

// Run runs c to its end, then kills whatever it left running. The same happens
// at the timeout, when ctx ends and when this process dies. Only a host command
// can get away, by starting a session of its own as daemons do.
//
// A script that fails or times out is a Result, not an error. Run never falls
// back to the host: where no sandbox can start, the error is *Unavailable.
func (s *Sandbox) Run(ctx context.Context, c Command) (Result, error) {
	if c.Host {
		return s.runOnHost(ctx, c)
	}
	if err := CheckWorkspace(c.Workspace, s.opts.Home); err != nil {
		return Result{}, err
	}
	j, err := s.findJail()
	if err != nil {
		return Result{}, err
	}
	return s.runIn(ctx, j, c, s.opts.Timeout)
}

func (s *Sandbox) runOnHost(ctx context.Context, c Command) (Result, error) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		return Result{}, i18n.T("이 컴퓨터에는 bash가 없어서 명령을 실행할 수 없어요.",
			"I can't run commands, because this computer has no bash.").Err()
	}
	argv := s.limited(bash, c.Script, userTasks())
	return execute(ctx, argv, c.Workspace, s.localized(hostEnv()), s.opts.Timeout)
}

func (s *Sandbox) runIn(ctx context.Context, j jail, c Command, timeout time.Duration) (Result, error) {
	c.Workspace = realPath(c.Workspace)
	others := 0
	if !j.countsAlone() {
		others = userTasks()
	}
	argv := j.wrap(s.limited("bash", c.Script, others), c, s.hidden())
	return execute(ctx, argv, c.Workspace, s.localized(j.env(c.Workspace)), timeout)
}

// limited returns the arguments that run script under the limits, leaving room
// for the tasks that the kernel counts against it although they are not its own.
// A ulimit fails only where a lower limit already holds or the system has none.
func (s *Sandbox) limited(bash, script string, others int) []string {
	const limit = `{ ulimit -c 0; ulimit -d %d; ulimit -f %d; ulimit -u %d; } 2>/dev/null; exec "$0" -c -- "$1" bash`
	return []string{bash, "-c", fmt.Sprintf(limit, s.opts.MemoryMB<<10, MaxFileSize>>10, s.opts.Processes+others), bash, script}
}

// hidden lists the private folders, which may lie inside a system folder.
func (s *Sandbox) hidden() []string {
	userHome, _ := os.UserHomeDir() // empty if there is none
	var dirs []string
	for _, dir := range []string{s.opts.Workspaces, s.opts.Home, userHome} {
		if _, err := os.Stat(dir); err == nil {
			dirs = append(dirs, realPath(dir))
		}
	}
	return dirs
}
