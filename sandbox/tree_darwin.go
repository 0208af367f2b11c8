package sandbox

import (
	"os"

	"golang.org/x/sys/unix"
)

// userProcesses maps each process of this user to 1: macOS does not count threads.
func userProcesses() map[int]int {
	list, _ := unix.SysctlKinfoProcSlice("kern.proc.uid", os.Getuid()) // if refused, none are known
	processes := map[int]int{}
	for _, p := range list {
		processes[int(p.Proc.P_pid)] = 1
	}
	return processes
}
