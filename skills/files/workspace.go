package files

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"jipsa/internal/i18n"
)

const (
	maxPath    = 1024   // bytes
	maxLinks   = 16     // followed in one path
	maxEntries = 50_000 // read from one folder
)

// A workspace is an open folder that no path or link can lead out of.
type workspace struct{ *os.Root }

// within opens the workspace at dir and calls use with the path that given resolves to.
func within(dir, given string, use func(w workspace, path string) error) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return explain(".", err)
	}
	defer root.Close()
	w := workspace{root}
	path, err := w.resolve(given)
	if err == nil {
		err = use(w, path)
	}
	if err != nil {
		return explain(cmp.Or(given, "."), err)
	}
	return nil
}

func checkPath(given string) error {
	switch {
	case len(given) > maxPath:
		return i18n.T("경로가 %d바이트보다 길어요.", "The path is over %d bytes.").F(maxPath).Err()
	case strings.ContainsFunc(given, unicode.IsControl):
		return i18n.T("경로에 줄바꿈이나 제어 문자가 있어요.", "The path holds a line break or a control character.").Err()
	}
	return nil
}

func errOutside() error {
	return i18n.T("작업 폴더 밖이에요. notes.txt처럼 작업 폴더 안의 경로를 써 주세요.",
		"It is outside the workspace. Use a path within it, such as notes.txt.").Err()
}

// resolve returns the relative path, free of links and spelled as on the disk,
// that given leads to. It need not exist. os.Root does the confining; this
// finds out which file a call is really about.
func (w workspace) resolve(given string) (string, error) {
	path, todo := ".", w.split(given)
	if todo[0] == "~" {
		return "", errOutside()
	}
	for links := 0; len(todo) > 0; {
		next := filepath.Join(path, todo[0])
		if !filepath.IsLocal(next) {
			return "", errOutside()
		}
		next, todo = w.spelling(next), todo[1:]
		target, err := w.Readlink(next)
		if err != nil { // It is not a link.
			path = next
			continue
		}
		if links++; links > maxLinks {
			return "", i18n.T("링크가 끝없이 이어져요.", "Its links go round in circles.").Err()
		}
		if filepath.IsAbs(target) {
			path = "."
		}
		todo = append(w.split(target), todo...)
	}
	return path, nil
}

// split returns the names in path. Those of an absolute one start from the workspace.
func (w workspace) split(path string) []string {
	if filepath.IsAbs(path) {
		relative, err := filepath.Rel(w.Name(), path)
		if err != nil { // It is on another drive.
			relative = ".."
		}
		path = relative
	}
	return strings.Split(filepath.ToSlash(path), "/")
}

// spelling finds the entry whose name reads the same as path's last one. A Mac
// stores 한 as three letters, and nobody types it so.
func (w workspace) spelling(path string) string {
	dir, name := filepath.Dir(path), norm.NFC.String(filepath.Base(path))
	if _, err := w.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return path
	}
	entries, _ := w.entries(dir) // Whoever uses the path meets the same error.
	for _, entry := range entries {
		if norm.NFC.String(entry.Name()) == name {
			return filepath.Join(dir, entry.Name())
		}
	}
	return path
}

// open opens a file or a folder. It never waits, as opening a FIFO would.
func (w workspace) open(path string, folder bool) (*os.File, error) {
	info, err := w.Stat(path)
	if err == nil {
		err = checkKind(info, folder)
	}
	if err != nil {
		return nil, err
	}
	f, err := w.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if opened, err := f.Stat(); err != nil || opened.Mode().Type() != info.Mode().Type() {
		_ = f.Close()
		return nil, errChanged()
	}
	return f, nil
}

func checkKind(info fs.FileInfo, folder bool) error {
	switch {
	case folder && !info.IsDir():
		return i18n.T("폴더가 아니에요.", "It is not a folder.").Err()
	case !folder && info.IsDir():
		return i18n.T("파일이 아니라 폴더예요.", "It is a folder, not a file.").Err()
	case !folder && !info.Mode().IsRegular():
		return i18n.T("보통 파일이 아니라 파이프나 장치예요.", "It is a pipe, a socket or a device, not a file.").Err()
	}
	return nil
}

func errChanged() error {
	return i18n.T("그사이 바뀌어서 그대로 두었어요.", "It changed meanwhile, so it was left alone.").Err()
}

// entries returns what a folder holds, in no order.
func (w workspace) entries(path string) ([]fs.DirEntry, error) {
	f, err := w.open(path, true)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	entries, err := f.ReadDir(maxEntries + 1)
	switch {
	case errors.Is(err, io.EOF):
		return nil, nil
	case len(entries) > maxEntries:
		return nil, i18n.T("항목이 %d개보다 많아요.", "It holds over %d entries.").F(maxEntries).Err()
	}
	return entries, err
}

// shown is a path as the model and the person read it: valid, composed and on one line.
func shown(path string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, norm.NFC.String(filepath.ToSlash(path)))
}
