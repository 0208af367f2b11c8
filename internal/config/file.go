package config

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"mvdan.cc/sh/v3/syntax"

	"jipsa/internal/i18n"
)

const (
	fileName = "config.env"
	// maxFileSize is many times a file that sets and explains every setting.
	maxFileSize = 64 << 10
	// maxBrokenLines is how many of them an error lists.
	maxBrokenLines = 5
)

// readFile returns a settings file's text, with "\n" ending its lines. A
// missing file is an empty one.
func readFile(path string) (string, fs.FileMode, error) {
	data, mode, err := readStart(path, maxFileSize+1)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", 0, nil
	case err != nil:
		return "", 0, i18n.T("설정 파일을 읽을 수 없어요: %v", "The settings file can't be read: %v").F(err).Err()
	case len(data) > maxFileSize:
		return "", 0, i18n.T("%s 파일이 너무 커요. 설정 파일은 %d KiB까지 읽어요.",
			"%s is too large. A settings file may have up to %d KiB.").F(path, maxFileSize>>10).Err()
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), mode, nil
}

func readStart(path string, size int64) ([]byte, fs.FileMode, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, 0, err
	}
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)), size))
	return data, info.Mode(), err
}

// parseFile reads a line at a time, so that each entry and fault has its line's
// number. Of two lines with one name, the later wins.
func parseFile(path, text string) (source, []i18n.Text) {
	src := source{}
	var faults []i18n.Text
	for i, line := range strings.Split(text, "\n") {
		where := i18n.T("%s %d번째 줄", "%s, line %d").F(path, i+1)
		name, value, ok := parseLine(line)
		switch {
		case !ok && len(faults) < maxBrokenLines:
			faults = append(faults, i18n.T("%s을 읽을 수 없어요. 한 줄에 NAME=value 하나씩 쓰고, 따옴표는 닫아 주세요.",
				"%s can't be read. Write one NAME=value on each line, and close any quotes.").F(where))
		case name != "":
			src[name] = entry{name, value, where}
		}
	}
	return src, faults
}

// dollar stands in for "$" while godotenv reads a line. It would take the rest
// of a key such as "ab$CD" for a variable, and drop it without a word.
const dollar = "\uFDD0" // a noncharacter, kept by Unicode for such uses

// parseLine returns the one setting on a line, or no name for a blank line or a
// comment. godotenv's errors quote the line, so they go no further.
func parseLine(line string) (name, value string, ok bool) {
	if before, after, _ := strings.Cut(line, "="); after != strings.TrimLeft(after, " \t") && strings.HasPrefix(strings.TrimSpace(after), "#") {
		line = before + "=" // godotenv would take the comment for the value
	}
	pairs, err := godotenv.Unmarshal(strings.ReplaceAll(line, "$", dollar))
	if err != nil || len(pairs) > 1 {
		return "", "", false
	}
	for name, value := range pairs {
		if !syntax.ValidName(name) {
			return "", "", false
		}
		return name, strings.TrimSpace(strings.ReplaceAll(value, dollar, "$")), true
	}
	return "", "", true
}

// othersCanRead is false on Windows, where a file's mode says nothing of that.
func othersCanRead(mode fs.FileMode) bool {
	return runtime.GOOS != "windows" && mode&0o044 != 0
}

// exposed is the fault of a file whose secrets others can read.
func exposed(path string) i18n.Text {
	if quoted, err := syntax.Quote(path, syntax.LangBash); err == nil {
		path = quoted
	}
	return i18n.T("설정 파일에 토큰이나 키가 있는데, 이 컴퓨터의 다른 사용자도 읽을 수 있어요. 이렇게 막아 주세요: chmod 600 %s",
		"The settings file holds a token or key, and other users of this computer can read it. Run: chmod 600 %s").F(path)
}
