// Package i18n keeps each sentence in Korean and English, side by side, next
// to the code that says it. A test checks every call of T in the module for a
// missing translation or mismatched format verbs.
package i18n

import (
	"errors"
	"fmt"
	"strings"
)

// Lang is a language that Jipsa's own sentences exist in.
type Lang string

// The languages. The zero Lang reads as Korean.
const (
	Korean  Lang = "ko"
	English Lang = "en"
)

// Parse reads a language as people name it: a tag such as "ko-KR", a locale
// such as "en_US.UTF-8", or the language's name in either language.
func Parse(name string) (Lang, bool) {
	name = strings.ToLower(strings.TrimSpace(name))
	if i := strings.IndexAny(name, "-_."); i >= 0 {
		name = name[:i]
	}
	switch name {
	case "ko", "kr", "kor", "korean", "한국어", "한글", "한국말":
		return Korean, true
	case "en", "eng", "english", "영어":
		return English, true
	}
	return "", false
}

// Text is one sentence in both languages. The zero Text is empty.
type Text struct {
	Ko string `json:"ko"`
	En string `json:"en"`
}

// T pairs a Korean sentence with its English one. Both must be constants.
func T(ko, en string) Text { return Text{Ko: ko, En: en} }

// Same is a Text that needs no translation, such as a command or a name.
func Same(s string) Text { return Text{Ko: s, En: s} }

// In returns the sentence in lang.
func (t Text) In(lang Lang) string {
	if lang == English {
		return t.En
	}
	return t.Ko
}

// F fills in the format verbs. An argument that is a Text goes in translated.
func (t Text) F(args ...any) Text {
	return Text{Ko: t.format(Korean, args), En: t.format(English, args)}
}

func (t Text) format(lang Lang, args []any) string {
	translated := make([]any, len(args))
	for i, arg := range args {
		if text, ok := arg.(Text); ok {
			arg = text.In(lang)
		}
		translated[i] = arg
	}
	return fmt.Sprintf(t.In(lang), translated...)
}

// IsZero reports whether the Text is empty.
func (t Text) IsZero() bool { return t == Text{} }

// Join puts sep between the texts, leaving out empty ones.
func Join(sep string, texts ...Text) Text {
	var ko, en []string
	for _, t := range texts {
		if !t.IsZero() {
			ko, en = append(ko, t.Ko), append(en, t.En)
		}
	}
	return Text{Ko: strings.Join(ko, sep), En: strings.Join(en, sep)}
}

// Err makes an error of the sentence. Logs show its English; Explain recovers
// both languages.
func (t Text) Err() error { return &textError{t} }

type textError struct{ text Text }

func (e *textError) Error() string { return e.text.En }

// Explain returns what to tell a person about err: the sentence that Err put
// in its chain, or else its own message.
func Explain(err error) Text {
	if e, ok := errors.AsType[*textError](err); ok {
		return e.text
	}
	return Same(err.Error())
}
