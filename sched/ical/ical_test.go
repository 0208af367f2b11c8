package ical

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"jipsa/sched/repeat"
	"jipsa/sched/zone"
)

var seoul, _ = zone.Load("Asia/Seoul")

func file(parts ...string) string {
	return "BEGIN:VCALENDAR\n" + strings.Join(parts, "") + "END:VCALENDAR\n"
}

func event(lines string) string { return "BEGIN:VEVENT\n" + lines + "\nEND:VEVENT\n" }

// starts lists a file's first occurrences in UTC, or as dates.
func starts(t *testing.T, text string) string {
	t.Helper()
	c, err := Read([]byte(text), seoul)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, e := range c.Events {
		times := []time.Time{e.Start}
		if !e.Rule.IsZero() {
			times, _ = e.Rule.Between(e.Start, e.Start, e.Start.AddDate(1, 0, 0))
		}
		for _, at := range times {
			switch {
			case slices.ContainsFunc(e.Skips, at.Equal):
			case e.AllDay:
				all = append(all, at.Format("01-02"))
			default:
				all = append(all, at.UTC().Format("01-02T15:04"))
			}
		}
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

const customZone = `BEGIN:VTIMEZONE
TZID:Customized Time Zone
BEGIN:STANDARD
DTSTART:16010101T030000
TZOFFSETFROM:+0200
TZOFFSETTO:+0100
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETFROM:+0100
TZOFFSETTO:+0200
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3
END:DAYLIGHT
END:VTIMEZONE
`

func TestZones(t *testing.T) {
	const central, eastern, sydney = "03-21T08:00 03-28T07:00", "03-21T13:00 03-28T13:00", "03-20T22:00 03-27T22:00"
	for parameter, want := range map[string]string{
		`;TZID=Europe/Berlin`: central, `;TZID=W. Europe Standard Time`: central, `;TZID=/example.org/2005_1/Europe/Paris`: central,
		`;TZID=Customized Time Zone`: central, `;TZID="(UTC-05:00) Eastern Time (US & Canada)"`: eastern, `;TZID=US/Eastern`: eastern,
		`;TZID=(GMT+10:00) Canberra, Melbourne, Sydney`: sydney, `;TZID="(UTC+09:00) 서울"`: "03-21T00:00 03-28T00:00",
		`;TZID=GMT+0300`: "03-21T06:00 03-28T06:00", ``: "03-21T00:00 03-28T00:00",
	} {
		if got := starts(t, file(event("DTSTART"+parameter+":20270321T090000\nRRULE:FREQ=WEEKLY;COUNT=2"), customZone)); got != want {
			t.Errorf("%s: got %s, want %s", parameter, got, want)
		}
	}
}

func TestSeries(t *testing.T) {
	daily := "UID:a\nDTSTART:20270104T010000Z\nRRULE:FREQ=DAILY;COUNT=3"
	allDay := "UID:a\nDTSTART;VALUE=DATE:20270104\nRRULE:FREQ=DAILY;UNTIL=20270106"
	for name, tt := range map[string][2]string{
		"left out by date":    {event(daily + "\nEXDATE;VALUE=DATE:20270105,20270106"), "01-04T01:00"},
		"added to":            {event(daily + "\nRDATE:20270105T010000Z,20270201T050000Z"), "01-04T01:00 01-05T01:00 01-06T01:00 02-01T05:00"},
		"one cancelled":       {event(daily) + event("UID:a\nRECURRENCE-ID:20270104T010000Z\nSTATUS:CANCELLED"), "01-05T01:00 01-06T01:00"},
		"all cancelled":       {event(daily + "\nSTATUS:CANCELLED"), ""},
		"revised":             {event("UID:a\nSEQUENCE:2\nDTSTART:20270301T010000Z") + event(daily), "03-01T01:00"},
		"start off its rule":  {event("DTSTART:20270104T010000Z\nRRULE:FREQ=WEEKLY;BYDAY=WE;COUNT=2"), "01-04T01:00 01-06T01:00"},
		"rule never occurs":   {event("DTSTART:20270104T010000Z\nRRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30"), "01-04T01:00"},
		"only a moved one":    {event("UID:a\nRECURRENCE-ID:20270104T010000Z\nDTSTART:20270109T010000Z"), "01-09T01:00"},
		"all-day, moved":      {event(allDay) + event("UID:a\nRECURRENCE-ID;TZID=Pacific Standard Time:20270105T000000\nDTSTART;VALUE=DATE:20270109"), "01-04 01-06 01-09"},
		"all-day, UTC EXDATE": {event(allDay + "\nEXDATE:20270104T230000Z"), "01-04 01-06"},
	} {
		if got := starts(t, file(tt[0])); got != tt[1] {
			t.Errorf("%s: got %q, want %q", name, got, tt[1])
		}
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := file(event("UID:a\nSUMMARY:김장\\, 준비\nDTSTART:20270104T010000Z\nDURATION:PT90M\nBEGIN:VALARM\nTRIGGER:-P1DT10M\nEND:VALARM"))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean": clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"), "BOM": "\uFEFF" + clean, "UTF-16": wide,
		"blank lines": strings.ReplaceAll(clean, "\n", "\n\n"), "no final newline": strings.TrimSpace(clean), "trailing spaces": strings.ReplaceAll(clean, "\n", " \n"),
		"folded in a character": strings.Replace(clean, "김", "\xea\n \xb9\x80", 1), "lower case": strings.Replace(clean, "DTSTART", "dtstart", 1),
	} {
		c, err := Read([]byte(text), seoul)
		if err != nil || len(c.Events) != 1 {
			t.Fatalf("%s: %v, %v", name, c, err)
		}
		e := c.Events[0]
		if got := fmt.Sprintln(e.Title, e.End.Sub(e.Start), e.Leads); got != "김장, 준비 1h30m0s [24h10m0s]\n" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestABrokenFileNamesItsLine(t *testing.T) {
	folded := "DESCRIPTION:one\n two\n"
	for text, want := range map[string]string{
		"":                                       "empty",
		"a,b\n1,2\n":                             "Line 1: This isn't an iCalendar",
		"BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:a\n": "Line 2: The VEVENT that starts here has no END",
		file(event(folded + "nonsense")):         "Line 5: It isn't of the form",
		file(event(folded + "DTSTART:2027-01-04")):               "Line 5: “2027-01-04” isn't a valid date",
		file(event("SUMMARY:x")):                                 "Line 2: This event has no start",
		file(event("DTSTART;TZID=Mars:20270104T010000")):         "Line 3: I don't know the time zone",
		file(event("DTSTART:20270104\nRRULE:FREQ=SOMETIMES")):    "Line 4",
		file(event("DTSTART:20270104\nSUMMARY:\xb1\xe8")):        "Line 4: This isn't UTF-8",
		file("BEGIN:VEVENT\nEND:VTODO\n"):                        "Line 3: END:VEVENT",
		file(strings.Repeat("BEGIN:A\nBEGIN:B\n", 100)):          "has no END",
		file(strings.Repeat("X:0123456789012345678\n", 1000000)): "20 MB",
	} {
		if c, err := Read([]byte(text), seoul); err == nil || !strings.Contains(err.Error(), want) || len(c.Events) > 0 {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestAWrittenZoneIsUnderstoodWithoutItsName(t *testing.T) {
	for _, name := range []string{"America/New_York", "Europe/London", "Australia/Sydney", "Asia/Seoul"} {
		loc, _ := zone.Load(name)
		now := time.Now()
		text := string(Write("", []Event{{Key: "a", Start: time.Date(now.Year(), 1, 5, 9, 0, 0, 0, loc), Rule: repeat.Rule{Freq: repeat.Weekly}}}, now))
		if got, want := starts(t, strings.ReplaceAll(text, name, "Somewhere")), starts(t, text); got != want || !strings.HasSuffix(text, "\r\n") {
			t.Errorf("%s: got %s, want %s from\n%s", name, got, want, text)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(file(customZone, event("UID:a\nDTSTART;TZID=Customized Time Zone:20270104T010000\nRRULE:FREQ=DAILY\nEXDATE:20270105\nRDATE:20270301"),
		event("UID:a\nRECURRENCE-ID:20270106T000000Z\nDTSTART:20270109\nDURATION:P2D\nBEGIN:VALARM\nTRIGGER:-PT5M\nEND:VALARM")))
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Read([]byte(text), seoul)
		if err != nil {
			return
		}
		written := Write(c.Name, c.Events, time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC))
		if _, err := Read(written, seoul); err != nil {
			t.Errorf("%v in\n%s", err, written)
		}
	})
}
