package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jipsa/internal/i18n"
)

// CheckWorkspace returns an error if commands and file tools must not be given
// dir: the root or a system folder, the user's home or a folder above it, and
// whatever holds Jipsa's home or lies in it, apart from workspaces/NAME.
// Links are followed, and dir need not exist yet.
func CheckWorkspace(dir, home string) error {
	if dir == "" {
		return i18n.T("작업 폴더가 정해져 있지 않아요.", "No workspace is set.").Err()
	}
	path, home := realPath(dir), realPath(home)
	userHome, err := os.UserHomeDir()
	isSystem := func(system string) bool { return contains(path, realPath(system)) }

	var why i18n.Text
	switch {
	case filepath.Dir(path) == path || slices.ContainsFunc([]string{"/usr", "/bin", "/etc", "/dev", "/proc", "/sys"}, isSystem):
		why = i18n.T("시스템 폴더예요", "it is a system folder")
	case err == nil && contains(path, realPath(userHome)):
		why = i18n.T("홈 폴더 전체가 드러나요", "it would expose your whole home folder")
	case contains(path, home), contains(home, path) && !contains(filepath.Join(home, "workspaces"), filepath.Dir(path)):
		why = i18n.T("집사의 설정과 기록이 드러나요", "it would expose Jipsa's own settings and records")
	default:
		return nil
	}
	return i18n.T("%s 폴더는 작업 폴더로 쓸 수 없어요. %s. --workspace로 다른 폴더를 골라 주세요.",
		"%s can't be a workspace: %s. Choose another folder with --workspace.").F(dir, why).Err()
}

// realPath makes path absolute and follows the links in as much of it as exists.
func realPath(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(realPath(parent), filepath.Base(path))
}

// contains reports whether the real path inner is outer or lies below it. It
// also compares the folders themselves, for file systems that ignore case.
func contains(outer, inner string) bool {
	outerInfo, outerErr := os.Stat(outer)
	for ; inner != outer; inner = filepath.Dir(inner) {
		if info, err := os.Stat(inner); err == nil && outerErr == nil && os.SameFile(info, outerInfo) {
			break
		}
		if inner == filepath.Dir(inner) {
			return false
		}
	}
	return true
}

// autorunNames are the files and folders whose contents git, a shell or an
// editor runs unasked, and outside any sandbox.
var autorunNames = []string{
	".git", ".githooks", ".gitconfig", ".husky", ".pre-commit-config.yaml", ".hg",
	".envrc", ".bashrc", ".bash_profile", ".zshrc", ".profile", ".vscode",
}

// RunsLater reports whether another program may later run what is written at
// path, as git does with .git/hooks and .git/config. It reads only the name,
// so the caller follows links first.
func RunsLater(path string) bool {
	for name := range strings.SplitSeq(filepath.ToSlash(path), "/") {
		// macOS and Windows ignore case, and Windows also trailing dots and spaces.
		name = strings.TrimRight(name, ". ")
		if slices.ContainsFunc(autorunNames, func(known string) bool { return strings.EqualFold(known, name) }) {
			return true
		}
	}
	return false
}
