//go:build linux || darwin

package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// watchScript reads the id of a process group, and kills the group when its
// input closes. The kernel closes that input however this process ends.
const watchScript = `read -r group && { read -r _; kill -s KILL -- "-$group"; }`

// startTree starts cmd in a session of its own, away from our terminal, and
// returns the function that kills all of it. Should this process die first, a
// watcher kills the command's process group.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	watcher := exec.Command("/bin/sh", "-c", watchScript)
	watcher.Env = []string{}
	watcher.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	lifeline, err := watcher.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := watcher.Start(); err != nil {
		return nil, err
	}
	dismiss := func() {
		_ = lifeline.Close()
		_ = watcher.Wait() // fails when nothing was left to kill
	}

	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		dismiss()
		return nil, err
	}
	_, _ = fmt.Fprintln(lifeline, cmd.Process.Pid) // killSession does not depend on it
	return func() {
		dismiss()
		killSession(cmd.Process.Pid)
	}, nil
}

// killSession also reaches the processes that left the command's group, as
// those under timeout(1) do.
func killSession(id int) {
	for pid := range userProcesses() {
		if session, err := unix.Getsid(pid); err == nil && session == id {
			_ = unix.Kill(pid, unix.SIGKILL) // it may have ended meanwhile
		}
	}
}

// userTasks is what the kernel already counts against this user's limit on processes.
func userTasks() int {
	total := 0
	for _, tasks := range userProcesses() {
		total += tasks
	}
	return total
}

func exitStatus(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}
