package ical

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	ics "github.com/arran4/golang-ical"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"jipsa/internal/i18n"
)

// property is a content line, and where in the file it starts.
type property struct {
	ics.BaseProperty
	line int
}

func (p property) parameter(name string) string {
	for key, values := range p.ICalParameters {
		if strings.EqualFold(key, name) {
			return strings.Join(values, ",")
		}
	}
	return ""
}

// component is what lies between a BEGIN and its END.
type component struct {
	name       string
	line       int
	properties map[string][]property
	parts      []*component
}

// get returns the first property with a name, or else the zero property.
func (c *component) get(name string) property {
	if all := c.properties[name]; len(all) > 0 {
		return all[0]
	}
	return property{}
}

// wanted are the properties that are read. Others are only checked for a colon,
// so a slip in an attendee's line spoils nothing.
var wanted = map[string]bool{
	"UID": true, "SUMMARY": true, "LOCATION": true, "STATUS": true, "SEQUENCE": true, "METHOD": true, "X-WR-CALNAME": true,
	"DTSTART": true, "DTEND": true, "DURATION": true, "RRULE": true, "RDATE": true, "EXDATE": true, "RECURRENCE-ID": true,
	"TRIGGER": true, "ACTION": true, "TZID": true, "TZOFFSETFROM": true, "TZOFFSETTO": true, "X-LIC-LOCATION": true,
	"X-MICROSOFT-CDO-ALLDAYEVENT": true, reminderProperty: true,
}

// contentLine is a line with its continuations.
type contentLine struct {
	text   string
	number int
}

func unfold(text string) (lines []contentLine) {
	var current strings.Builder
	number, start := 0, 0
	flush := func() {
		if current.Len() > 0 {
			lines = append(lines, contentLine{current.String(), start})
		}
		current.Reset()
	}
	for line := range strings.SplitSeq(strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		number++
		switch {
		case line == "":
		case line[0] == ' ' || line[0] == '\t':
			if current.Len() > 0 {
				current.WriteString(line[1:])
			}
		default:
			flush()
			start = number
			current.WriteString(line)
		}
	}
	flush()
	return lines
}

var errNotCalendar = i18n.T("캘린더(.ics) 형식이 아니에요. BEGIN:VCALENDAR 로 시작해야 해요.", "This isn't an iCalendar (.ics) file, which starts with BEGIN:VCALENDAR.")

// parse returns a file's VCALENDAR components.
func parse(data []byte) ([]*component, error) {
	// Lines may be folded in the middle of a character, so UTF-8 is checked afterwards.
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, errorAt(1, errNotCalendar)
	}
	file := &component{}
	open := []*component{file}
	for _, line := range unfold(string(data)) {
		inner := open[len(open)-1]
		name := strings.ToUpper(line.text[:max(0, strings.IndexAny(line.text, ":;"))])
		value := func() string {
			_, after, _ := strings.Cut(line.text, ":")
			return strings.ToUpper(strings.TrimSpace(after))
		}
		switch {
		case inner == file && (name != "BEGIN" || value() != "VCALENDAR"):
			return nil, errorAt(line.number, errNotCalendar)
		case name == "":
			return nil, errorAt(line.number, i18n.T("“이름:값” 형식이 아니에요.", "It isn't of the form NAME:value."))
		case name == "BEGIN" && (len(open) > maxDepth || value() == inner.name):
			return nil, errorAt(inner.line, unclosed(inner))
		case name == "BEGIN":
			part := &component{name: value(), line: line.number, properties: map[string][]property{}}
			inner.parts, open = append(inner.parts, part), append(open, part)
		case name == "END" && value() != inner.name:
			return nil, errorAt(line.number, i18n.T("END:%s 가 와야 할 자리예요.", "END:%s should come here.").F(quote(inner.name)))
		case name == "END":
			open = open[:len(open)-1]
		case wanted[name]:
			p, err := parseProperty(name, line)
			if err != nil {
				return nil, err
			}
			inner.properties[name] = append(inner.properties[name], p)
		}
	}
	switch inner := open[len(open)-1]; {
	case inner != file:
		return nil, errorAt(inner.line, unclosed(inner))
	case len(file.parts) == 0:
		return nil, i18n.T("파일이 비어 있어요.", "The file is empty.").Err()
	}
	return file.parts, nil
}

func unclosed(c *component) i18n.Text {
	return i18n.T("여기서 시작한 %s 의 END가 없어요. 파일이 잘렸을 수 있어요.", "The %s that starts here has no END. The file may be cut short.").F(quote(c.name))
}

// looseZone matches what Outlook writes against the standard: a zone's name with
// an unquoted colon or comma, or a closing quote after the value.
var looseZone = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([^;:]+(?:;VALUE=[A-Z-]+)?);TZID="?([^";]+)"?:([0-9TZ,]+)"?$`)
})

func parseProperty(name string, line contentLine) (property, error) {
	if !utf8.ValidString(line.text) {
		return property{}, errorAt(line.number, i18n.T("UTF-8이 아닌 글자가 있어요. UTF-8로 다시 저장해 주세요.", "This isn't UTF-8 text. Please save the file again as UTF-8."))
	}
	text := strings.TrimSpace(name + line.text[strings.IndexAny(line.text, ":;"):])
	if strings.Contains(text, ";TZID=") {
		text = looseZone().ReplaceAllString(text, `$1;TZID="$2":$3`)
	}
	p, err := ics.ParseProperty(ics.ContentLine(text))
	if err != nil || p == nil {
		return property{}, errorAt(line.number, i18n.T("%s 줄을 읽을 수 없어요.", "This %s can't be read.").F(name))
	}
	p.Value = strings.TrimSpace(p.Value)
	return property{*p, line.number}, nil
}

// quote shortens something from the file for an error.
func quote(text string) string {
	const most = 40
	runes := []rune(strings.ToValidUTF8(text, "?"))
	return string(runes[:min(len(runes), most)])
}
