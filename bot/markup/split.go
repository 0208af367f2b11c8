package markup

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-telegram/bot/models"
	"github.com/rivo/uniseg"
)

// What one message holds.
const (
	maxUnits    = 4096 // UTF-16 code units
	maxEntities = 100
)

// Part is the text and entities of one message.
type Part struct {
	Text     string
	Entities []models.MessageEntity
}

// Split returns d as messages that Telegram accepts: the same ones every time,
// and none if d has nothing to show. Only white space at their edges is dropped.
// A code block that fits in one message is not divided.
func (d Doc) Split() []Part {
	var parts []Part
	for s := (splitter{text: d.text, waiting: d.spans}); s.from < len(d.text); {
		to := s.cut(s.fill())
		if part := s.part(to); !isBlank(part.Text) {
			parts = append(parts, part)
		}
		s.advance(to)
	}
	return parts
}

// splitter walks through a Doc one message at a time. Positions are in bytes.
type splitter struct {
	text    string
	from    int    // where the next message starts
	spans   []span // those that may reach into it, in order of start
	waiting []span // all later ones
}

// fill takes up as many spans as a message holds, and returns how far it can reach.
func (s *splitter) fill() (limit int) {
	n := min(maxEntities-len(s.spans), len(s.waiting))
	s.spans, s.waiting = append(s.spans, s.waiting[:n]...), s.waiting[n:]
	limit = len(s.text)
	if len(s.waiting) > 0 {
		limit = s.waiting[0].start
	}
	return s.from + len(fitting(s.text[s.from:limit]))
}

func (s *splitter) advance(to int) {
	s.from = to
	s.spans = slices.DeleteFunc(s.spans, func(sp span) bool { return sp.end <= to })
}

// cut returns the best place, up to limit, to end the message.
func (s *splitter) cut(limit int) int {
	if limit == len(s.text) {
		return limit
	}
	if block, ok := s.smallBlockAround(limit); ok && block.start > s.from {
		return block.start
	}
	at := s.from + naturalBreak(s.text[s.from:], limit-s.from)
	if block, ok := s.smallBlockAround(at); ok && block.end <= limit {
		return block.end
	}
	return at
}

// smallBlockAround finds a code block that fits in a message and that a cut at
// this place would divide.
func (s *splitter) smallBlockAround(at int) (span, bool) {
	for _, sp := range s.spans {
		if sp.kind == pre && sp.start < at && at < sp.end {
			block := s.text[sp.start:sp.end]
			return sp, len(fitting(block)) == len(block)
		}
	}
	return span{}, false
}

// naturalBreak returns the end of the last paragraph, or else line, sentence,
// word or character, that lies in the second half of text[:limit].
func naturalBreak(text string, limit int) int {
	half := limit / 2
	for _, endings := range [][]string{{"\n\n"}, {"\n"}, {". ", "? ", "! ", "。", "？", "！"}, {" ", "\t"}} {
		at := 0
		for _, ending := range endings {
			if i := strings.LastIndex(text[half:limit], ending); i >= 0 {
				at = max(at, half+i+len(ending))
			}
		}
		if at > 0 {
			return at
		}
	}
	return characterBreak(text, limit)
}

// characterBreak returns the end of the last whole grapheme in text[:limit], or
// limit if the first is longer than that.
func characterBreak(text string, limit int) int {
	at := 0
	for rest, state := text[:min(len(text), limit+utf8.UTFMax)], -1; rest != ""; {
		var grapheme string
		grapheme, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if at+len(grapheme) > limit {
			break
		}
		at += len(grapheme)
	}
	return cmp.Or(at, limit)
}

// part returns the message that ends at to.
func (s *splitter) part(to int) Part {
	start, end := s.trimmed(to)
	part := Part{Text: s.text[start:end]}
	previous, offset := start, 0
	for _, sp := range s.spans {
		first, last := max(sp.start, start), min(sp.end, end)
		if first >= last {
			continue
		}
		previous, offset = first, offset+units(s.text[previous:first])
		part.Entities = append(part.Entities, models.MessageEntity{
			Type: sp.kind, Offset: offset, Length: units(s.text[first:last]), URL: sp.url, Language: sp.language,
		})
	}
	return part
}

// trimmed returns the bounds of the message without the white space around it,
// except for the first line's indent and what belongs to a code block.
func (s *splitter) trimmed(to int) (start, end int) {
	const space = " \t\n"
	margin := s.text[s.from : to-len(strings.TrimLeft(s.text[s.from:to], space))]
	start = s.from + strings.LastIndex(margin, "\n") + 1
	end = start + len(strings.TrimRight(s.text[start:to], space))
	for _, sp := range s.spans {
		if sp.kind == pre && sp.start < to {
			start, end = min(start, max(sp.start, s.from)), max(end, min(sp.end, to))
		}
	}
	return start, end
}

// fitting returns as much of text as one message holds.
func fitting(text string) string {
	size := 0
	for i, r := range text {
		if size += utf16.RuneLen(r); size > maxUnits {
			return text[:i]
		}
	}
	return text
}

func units(text string) int {
	size := 0
	for _, r := range text {
		size += utf16.RuneLen(r)
	}
	return size
}
