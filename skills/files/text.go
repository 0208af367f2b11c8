package files

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"jipsa/internal/i18n"
)

// MaxFileSize is the most bytes in a file that is read, searched or edited.
const MaxFileSize = 16 << 20

// A textFile is a file's bytes, and the text that they spell.
type textFile struct {
	raw  []byte
	text string // with the file's own line endings
}

func (w workspace) readText(path string) (textFile, error) {
	f, err := w.open(path, false)
	if err != nil {
		return textFile{}, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.Size() > MaxFileSize {
		return textFile{}, errTooBig()
	}
	raw, err := io.ReadAll(io.LimitReader(f, MaxFileSize+1))
	if err != nil {
		return textFile{}, err
	}
	return decode(raw)
}

func errTooBig() error {
	return i18n.T("%s보다 커요. head, tail, grep 명령으로 일부를 볼 수 있어요.",
		"It is over %s. A command such as head, tail or grep can show a part.").F(humanize.IBytes(MaxFileSize)).Err()
}

func decode(raw []byte) (textFile, error) {
	if len(raw) > MaxFileSize {
		return textFile{}, errTooBig()
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	switch {
	case bytes.IndexByte(text, 0) >= 0:
		return textFile{}, i18n.T("바이너리 파일이에요. 글이라면 UTF-8로 다시 저장해 주세요.",
			"It is a binary file. If it is meant to be text, save it again as UTF-8.").Err()
	case err != nil || !utf8.Valid(text):
		return textFile{}, i18n.T("UTF-8 글이 아니에요. CP949 같은 옛 인코딩이라면 UTF-8로 다시 저장하거나 iconv로 바꿔 주세요.",
			"It is not UTF-8 text. If it is in an older encoding such as CP949, save it again as UTF-8 or convert it with iconv.").Err()
	}
	return textFile{raw: raw, text: string(text)}, nil
}

// clean is text as the model reads and writes it: composed, with LF line endings.
func clean(text string) string {
	return norm.NFC.String(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"))
}

// replace returns the file's bytes with its one passage that reads like old
// replaced, and every other byte as it was.
func (f textFile) replace(old, replacement string) ([]byte, error) {
	text, old := clean(f.text), clean(old)
	at := strings.Index(text, old)
	if at >= 0 && strings.Contains(text[at+1:], old) {
		return nil, i18n.T("바꿀 부분이 여러 군데 있어요. 앞뒤 내용을 더 넣어 주세요.",
			"The old text occurs more than once. Include more of what is around it.").Err()
	}
	start, end := offset(f.text, at), offset(f.text, at+len(old))
	if at < 0 || clean(f.text[start:end]) != old {
		return nil, i18n.T("바꿀 부분을 찾지 못했어요. 파일에 있는 그대로 적어 주세요.",
			"The old text is not in it. Read the file and copy the passage exactly.").Err()
	}
	replacement = strings.ReplaceAll(clean(replacement), "\n", lineEnding(f.text))
	return f.encode(f.text[:start] + replacement + f.text[end:])
}

// offset returns the place in text that matches byte n of clean(text).
func offset(text string, n int) int {
	var segments norm.Iter
	segments.InitString(norm.NFC, text)
	for n > 0 && !segments.Done() {
		if strings.HasPrefix(text[segments.Pos():], "\r\n") {
			segments.Next()
		}
		n -= len(segments.Next())
	}
	return segments.Pos()
}

// lineEnding returns the first one in text, or LF.
func lineEnding(text string) string {
	switch i := strings.IndexAny(text, "\r\n"); {
	case i < 0:
		return "\n"
	case strings.HasPrefix(text[i:], "\r\n"):
		return "\r\n"
	default:
		return text[i : i+1]
	}
}

// encode writes text in the encoding that gives back the file's own bytes, so
// that nothing is lost on the way.
func (f textFile) encode(text string) ([]byte, error) {
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if again, err := e.NewEncoder().Bytes([]byte(f.text)); err == nil && bytes.Equal(again, f.raw) {
			return e.NewEncoder().Bytes([]byte(text))
		}
	}
	return nil, i18n.T("깨진 글자가 있어서, 고치면 다른 부분까지 바뀌어요.",
		"It holds damaged characters, which an edit would not keep.").Err()
}

// firstChars returns the first n characters of text.
func firstChars(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i]
		}
	}
	return text
}
