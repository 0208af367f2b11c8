// Package markup turns a model's Markdown into Telegram's text and entities,
// and splits it into messages.
//
// Where a mark may be formatting or content, as in 2*3*4 or __init__.py, it is
// content: a stray asterisk is a blemish, but a missing one changes the answer.
// Any input is accepted, and the work grows in proportion to its length.
package markup

import (
	"strings"
	"unicode"

	"github.com/go-telegram/bot/models"
)

const (
	bold     = models.MessageEntityTypeBold
	italic   = models.MessageEntityTypeItalic
	struck   = models.MessageEntityTypeStrikethrough
	code     = models.MessageEntityTypeCode
	pre      = models.MessageEntityTypePre
	quote    = models.MessageEntityTypeBlockquote
	textLink = models.MessageEntityTypeTextLink
)

// Doc is formatted text of any length. The zero value is empty.
type Doc struct {
	text  string
	spans []span // in order of start; spans of one kind never overlap
}

// style is an entity without a position.
type style struct {
	kind     models.MessageEntityType
	url      string
	language string
}

// span is a style over the bytes from start up to end.
type span struct {
	style
	start, end int
}

// Plain returns text with nothing in it interpreted.
func Plain(text string) Doc { return Doc{text: clean(text)} }

// Code returns text as one block of code.
func Code(text string) Doc {
	text = clean(text)
	return Doc{text: text, spans: []span{{style: style{kind: pre}, end: len(text)}}}
}

// Join puts each doc on a line of its own, and skips those with nothing to show.
func Join(docs ...Doc) Doc {
	var w writer
	for _, d := range docs {
		if !isBlank(d.text) {
			w.breakLines(1)
			w.embed(d)
		}
	}
	return w.doc()
}

// clean makes text fit to send. Bytes that are not UTF-8 become �, and control
// characters, which Telegram would hide, become their pictures, such as ␀.
func clean(text string) string {
	const controlPictures = '␀'
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' {
			return controlPictures + r
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// isBlank reports whether Telegram would call text empty.
func isBlank(text string) bool {
	const invisible = "\u180e\u200b\u200c\u200d\u200e\u200f\u202e\u2800\ufeff\ufffc"
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsSpace(r) && !strings.ContainsRune(invisible, r)
	})
}
