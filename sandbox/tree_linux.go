package sandbox

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// userProcesses maps each process of this user to its number of threads.
func userProcesses() map[int]int {
	entries, _ := os.ReadDir("/proc") // without /proc, none are known
	uid := os.Getuid()
	threads := map[int]int{}
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		var task unix.Stat_t
		if err == nil && unix.Stat("/proc/"+entry.Name()+"/task", &task) == nil && int(task.Uid) == uid {
			threads[pid] = int(task.Nlink) - 2 // one link for each thread, "." and ".."
		}
	}
	return threads
}
