//go:build !linux && !darwin

package sandbox

import (
	"os"
	"os/exec"
	"runtime"

	"jipsa/internal/i18n"
)

func (s *Sandbox) probe() (jail, error) {
	return nil, &Unavailable{Why: i18n.T("%s에서는 샌드박스를 쓸 수 없어요.", "There is no sandbox for %s.").F(runtime.GOOS)}
}

// startTree starts cmd. On this system only the shell itself can be killed.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	return func() { _ = cmd.Process.Kill() }, cmd.Start()
}

// userTasks is zero, since this system does not say how many there are.
func userTasks() int { return 0 }

func exitStatus(state *os.ProcessState) int { return state.ExitCode() }
