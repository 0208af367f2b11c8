package markup

import (
	"slices"
	"strings"

	"github.com/go-telegram/bot/models"
)

// writer builds a Doc. It holds line breaks back until text follows, so a Doc
// neither starts nor ends with one.
type writer struct {
	text   strings.Builder
	spans  []span
	open   []models.MessageEntityType
	breaks int    // newlines owed before the next text
	indent string // written after them
}

func (w *writer) doc() Doc {
	empty := func(s span) bool { return s.start == s.end }
	spans := slices.DeleteFunc(w.spans, empty)
	slices.SortStableFunc(spans, func(a, b span) int { return a.start - b.start })
	return Doc{text: w.text.String(), spans: spans}
}

// breakLines asks for at least n newlines before the next text.
func (w *writer) breakLines(n int) { w.breaks = max(w.breaks, n) }

func (w *writer) flush() {
	if w.breaks > 0 && w.text.Len() > 0 {
		w.text.WriteString(strings.Repeat("\n", w.breaks) + w.indent)
	}
	w.breaks = 0
}

func (w *writer) write(text string) {
	if text != "" {
		w.flush()
		w.text.WriteString(text)
	}
}

func (w *writer) inside(kind models.MessageEntityType) bool { return slices.Contains(w.open, kind) }

// styled gives s to whatever content writes. Telegram does not nest a kind in
// itself, so the outer one wins.
func (w *writer) styled(s style, content func()) {
	if w.inside(s.kind) {
		content()
		return
	}
	i, before := len(w.spans), w.text.Len()
	w.spans = append(w.spans, span{style: s})
	w.open = append(w.open, s.kind)
	content()
	w.open = w.open[:len(w.open)-1]

	// The line breaks that were owed, and the indent before a word, stay outside.
	margin := "\n "
	if s.kind == pre || s.kind == code || s.kind == quote {
		margin = "\n"
	}
	end := w.text.Len()
	w.spans[i].start, w.spans[i].end = end-len(strings.TrimLeft(w.text.String()[before:], margin)), end
}

// embed writes a finished Doc.
func (w *writer) embed(d Doc) {
	w.write(d.text)
	at := w.text.Len() - len(d.text)
	for _, s := range d.spans {
		if !w.inside(s.kind) {
			w.spans = append(w.spans, span{s.style, at + s.start, at + s.end})
		}
	}
}

// block writes code on lines of its own, at the left edge even inside a list.
func (w *writer) block(text, language string) {
	indent := w.indent
	w.indent = ""
	w.breakLines(1)
	w.embed(Doc{text: text, spans: []span{{style: style{kind: pre, language: language}, end: len(text)}}})
	w.indent = indent
}
