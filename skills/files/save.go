package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"jipsa/internal/i18n"
)

// create makes a file and its folders. It never replaces one that has appeared meanwhile.
func (w workspace) create(path string, data []byte) error {
	if err := w.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	err := w.stage(path, data, 0o666, func(temp string) error {
		if err := w.Link(temp, path); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		// A disk with no hard links, such as exFAT: claim the name, then fill it.
		claim, err := w.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		return errors.Join(claim.Close(), w.Rename(temp, path))
	})
	if errors.Is(err, fs.ErrExist) {
		return errChanged()
	}
	return err
}

// overwrite replaces a file's content in one step, and keeps its mode.
func (w workspace) overwrite(path string, data []byte) error {
	mode, err := w.writableMode(path)
	if err != nil {
		return err
	}
	return w.stage(path, data, mode, func(temp string) error {
		_ = w.Chmod(temp, mode) // It undoes the umask, on a disk that has modes.
		return w.Rename(temp, path)
	})
}

// writableMode returns the mode of a file that may be replaced. A rename would
// replace a read-only file too, so that is checked here.
func (w workspace) writableMode(path string) (fs.FileMode, error) {
	info, err := w.Lstat(path)
	if err != nil {
		return 0, err
	}
	if info.Mode()&0o200 == 0 {
		return 0, i18n.T("읽기 전용이에요.", "It is read-only.").Err()
	}
	return info.Mode().Perm(), checkKind(info, false)
}

// stage puts data on the disk in a temporary file beside path, for publish to
// give its name. Whatever fails, path holds all of the old or all of the new.
func (w workspace) stage(path string, data []byte, mode fs.FileMode, publish func(temp string) error) error {
	temp := filepath.Join(filepath.Dir(path), ".jipsa-"+rand.Text())
	f, err := w.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() { _ = w.Remove(temp) }() // After a rename it is gone already.
	_, err = f.Write(data)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	return publish(temp)
}
