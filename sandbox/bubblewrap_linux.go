package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"
)

// MaxTemp is the size in bytes of a confined command's /tmp, and of its /dev/shm.
const MaxTemp = 256 << 20

// systemFolders hold programs and libraries. /opt, /srv and /var are left out,
// because services keep their data and passwords there.
var systemFolders = []string{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"}

// etcPatterns name the parts of /etc without which common programs fail.
var etcPatterns = []string{
	"alternatives", "ld.so.cache", "ld-musl-*", "passwd", "group", "localtime", "os-release",
	"fonts", "mime.types", "ImageMagick-*", "java-*",
}

type bubblewrap struct {
	path string
	// full is set where sized tmpfs mounts and a ban on further user namespaces
	// work: from version 0.8, unless it is installed setuid.
	full bool
}

func (b bubblewrap) wrap(argv []string, c Command, hidden []string) []string {
	// Run by root, bubblewrap would keep every capability. It needs no
	// --new-session: startTree has made one.
	args := []string{b.path, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"}
	if b.full {
		args = append(args, "--unshare-user", "--disable-userns")
	}
	args = append(args, systemMounts()...)
	args = append(args, "--proc", "/proc", "--dev", "/dev")
	for _, dir := range []string{"/tmp", "/dev/shm"} {
		if b.full {
			args = append(args, "--size", strconv.Itoa(MaxTemp))
		}
		args = append(args, "--tmpfs", dir)
	}
	covers := toCover(hidden, c.Workspace)
	for _, dir := range covers {
		args = append(args, "--tmpfs", dir)
	}
	bind := "--bind"
	if c.ReadOnly {
		bind = "--ro-bind"
	}
	args = append(args, bind, c.Workspace, c.Workspace)
	// Left writable, these would be unbounded memory, and /proc/sys would let
	// root change the kernel's settings.
	for _, dir := range append(covers, "/proc", "/dev", "/") {
		args = append(args, "--remount-ro", dir)
	}
	return append(append(args, "--chdir", c.Workspace, "--"), argv...)
}

func systemMounts() []string {
	var args []string
	for _, dir := range systemFolders {
		if target, err := os.Readlink(dir); err == nil {
			args = append(args, "--symlink", target, dir)
		} else {
			args = append(args, "--ro-bind-try", dir, dir)
		}
	}
	for _, pattern := range etcPatterns {
		paths, _ := filepath.Glob("/etc/" + pattern) // the patterns are valid
		for _, path := range paths {
			args = append(args, "--ro-bind-try", path, path)
		}
	}
	return args
}

// toCover picks the hidden folders that a system folder would bring into view,
// leaving out those inside another of them or inside the workspace.
func toCover(hidden []string, workspace string) []string {
	var covers []string
	for _, dir := range slices.Sorted(slices.Values(hidden)) {
		holdsDir := func(outer string) bool { return contains(outer, dir) }
		if slices.ContainsFunc(systemFolders, holdsDir) && !slices.ContainsFunc(covers, holdsDir) && !holdsDir(workspace) {
			covers = append(covers, dir)
		}
	}
	return covers
}

// countsAlone holds from Linux 5.14, which counts each user namespace apart.
func (b bubblewrap) countsAlone() bool {
	var name unix.Utsname
	var major, minor int
	if !b.full || unix.Uname(&name) != nil {
		return false
	}
	_, _ = fmt.Sscanf(unix.ByteSliceToString(name.Release[:]), "%d.%d", &major, &minor) // unreadable counts as old
	return major > 5 || major == 5 && minor >= 14
}

// env is given to bubblewrap itself. With --clearenv alone, the command could
// still read ours in /proc/1/environ.
func (bubblewrap) env(string) []string {
	return []string{"PATH=/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin", "HOME=/tmp"}
}
