package config

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"jipsa/internal/i18n"
)

// Save sets one setting in the home's config.env, creating both if need be, and
// keeps every other line. It refuses a value that Load would. A crash leaves the
// old file or the new one, which only its owner can read.
func Save(home, name, value string) error {
	assignment, err := assign(name, strings.TrimSpace(value))
	if err != nil {
		return err
	}
	path := filepath.Join(home, fileName)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // a link into someone's dotfiles stays a link
	}
	text, _, err := readFile(path)
	if err != nil {
		return err
	}
	if err := replaceFile(path, withLine(text, name, assignment)); err != nil {
		return i18n.T("설정을 저장하지 못했어요: %v", "The setting could not be saved: %v").F(err).Err()
	}
	return nil
}

// assign returns the plainest line that reads back as name and value.
func assign(name, value string) (string, error) {
	scratch := Config{userHome: "/"}
	s, _ := scratch.settings().find(name)
	if s.read == nil {
		return "", i18n.T("%s 설정은 없어요.", "%s is not a setting.").F(name).Err()
	}
	if value != "" {
		if advice := s.read(value); advice != accepted {
			return "", i18n.T("%s 값이 올바르지 않아요. %s", "%s has a bad value. %s").F(name, advice).Err()
		}
	}
	for _, written := range []string{value, "'" + value + "'", strconv.Quote(value)} {
		line := name + "=" + written
		if _, got, ok := parseLine(line); ok && got == value && !strings.ContainsAny(line, "\r\n") {
			return line, nil
		}
	}
	return "", i18n.T("%s 값은 설정 파일에 적을 수 없어요. 환경 변수로 정해 주세요.",
		"This value of %s can't be written in the settings file. Set it in the environment.").F(name).Err()
}

// withLine puts assignment in place of the lines that set name, or else at the end.
func withLine(text, name, assignment string) string {
	var out strings.Builder
	pending := assignment + "\n"
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		if sets, _, _ := parseLine(line); sets == name {
			out.WriteString(pending)
			pending = ""
		} else {
			out.WriteString(line + "\n")
		}
	}
	return out.String() + pending
}

func replaceFile(path, text string) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(dir, fileName+".*") // with mode 600
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	_, err = f.WriteString(text)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}
