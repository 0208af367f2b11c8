package schedule_test

import (
	"strings"
	"testing"
	"time"

	"jipsa/internal/hometest"
)

func calendarOf(events string) string {
	return "BEGIN:VCALENDAR\nVERSION:2.0\nX-WR-CALNAME:School\n" + events + "END:VCALENDAR\n"
}

const (
	swimming = `BEGIN:VEVENT
UID:swim
SUMMARY:Swimming
LOCATION:Pool
DTSTART;TZID=Korea Standard Time:20261207T160000
DTEND;TZID=Korea Standard Time:20261207T170000
RRULE:FREQ=WEEKLY;COUNT=6
EXDATE;TZID=Korea Standard Time:20261214T160000
END:VEVENT
`
	swimmingMoved = `BEGIN:VEVENT
UID:swim
RECURRENCE-ID:20261228T070000Z
SUMMARY:Swimming gala
DTSTART:20261229T010000Z
END:VEVENT
`
	sportsDay = "BEGIN:VEVENT\nUID:sports\nSUMMARY:Sports day\nDTSTART;VALUE=DATE:20261010\nEND:VEVENT\n"
)

func (h *home) upload(text string, parts ...string) {
	h.Helper()
	h.Dad.Upload("calendar.ics", "application/octet-stream", []byte(text))
	h.Next(h.Dad, parts...)
}

func TestImport(t *testing.T) {
	run(t, func(h *home) {
		h.upload(calendarOf(swimming+"BEGIN:VEVENT\nDTSTART:20261301\nEND:VEVENT\n"), "imported nothing", "Line 14", "20261301")
		h.Equal("entries", h.Rows(`SELECT count(*) FROM entries`), "0")

		file := calendarOf(swimmingMoved + swimming + sportsDay)
		h.upload(file, "3 new", "Past events (1)", "Swimming gala")
		imported := h.Dad.Messages()[1]
		h.upload(file, "3 already here", "![Undo]")
		h.Ask(h.Dad, "/agenda 2026-10-01 2027-02-01", "1. all day · Sports day", "2. 4:00 PM–5:00 PM · Swimming @ Pool", "4. 10:00 AM · Swimming gala", "6. ", "!7. ", "!Dec 14", "!Dec 28")
		h.rings(h.Dad, "2026-12-29 09:55", "⏰ Event: Swimming gala")

		h.Tap(h.Dad, imported, "Undo", "Undone")
		h.quiet(h.Dad, 30*day)
	})
}

func TestAnInvitationMovesOneOccurrence(t *testing.T) {
	run(t, func(h *home) {
		h.upload(calendarOf(swimming), "1 new")
		h.upload(calendarOf(swimmingMoved), "1 new")
		h.Ask(h.Dad, "/week", "gala", "!Dec 28")
		h.upload(calendarOf("METHOD:CANCEL\n"+swimming), "1 cancelled")
		h.Equal("entries", h.Rows(`SELECT count(*) FROM entries`), "0")
	})
}

func TestARuleWithoutEndIsBoundedAndSilent(t *testing.T) {
	run(t, func(h *home) {
		h.upload(calendarOf("BEGIN:VEVENT\nSUMMARY:tick\nDTSTART:19700101T000000Z\nRRULE:FREQ=SECONDLY\nEND:VEVENT\n"), "1 new")
		h.Ask(h.Dad, "/week")
		h.Next(h.Dad, "the first 10000")
		h.quiet(h.Dad, day)
	})
}

func TestAnExportReadsBackTheSame(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Dad, "/export", "nothing to export")
		h.upload(calendarOf(swimming + swimmingMoved))
		for _, request := range []string{
			"remind me to buy milk, eggs tomorrow at 9", "음력 1월 20일 할머니 생신 등록해줘", "공휴일 빼고 평일 7시에 깨워줘",
			"schedule a ski trip from January 8 to January 10", "add rent review meeting on the last day of every month at 5pm",
		} {
			h.Ask(h.Dad, request, "✅")
		}
		const period = "/agenda 2026-12-01 2027-03-31"
		lines := func(text string) string { return strings.ReplaceAll(text, " 🔁", "") }
		want := h.Ask(h.Dad, period).Text
		file := string(h.Ask(h.Dad, "/export").Document.Data)
		h.Next(h.Dad, "Google")
		h.upload(file, "! new")

		h.Ask(h.Mom, "/lang en")
		h.Mom.Upload("jipsa.ics", "text/calendar", []byte(file))
		h.Next(h.Mom, " new")
		h.Equal("the agenda", lines(h.Ask(h.Mom, period).Text), lines(want))
	})
}

func TestSubscription(t *testing.T) {
	run(t, func(h *home) {
		const address = "https://school.test/private-sesame/basic.ics"
		h.Go(h.schedule.KeepFresh)
		h.Ask(h.Dad, "/subscribe "+address, "couldn't subscribe")
		h.published.Store(address, calendarOf(swimming+sportsDay))
		h.Ask(h.Dad, "/subscribe "+strings.Replace(address, "https", "webcal", 1), "Subscribed", "School", "2 new")

		h.published.Store(address, calendarOf(swimming+swimmingMoved))
		hometest.Pass(62 * time.Minute)
		h.Ask(h.Dad, "/agenda 2026-10-01 2026-12-31", "gala", "!Sports day", "!Dec 28")

		h.published.Store(address, "<html>Sign in</html>")
		hometest.Pass(62 * time.Minute)
		m := h.Ask(h.Dad, "/subscribe", "School", "can't be read")
		h.Ask(h.Dad, "/week", "gala")

		h.published.Store(address, calendarOf(swimming))
		m = h.Tap(h.Dad, m, "Stop: School", "stopped following")
		h.Equal("entries", h.Rows(`SELECT count(*) FROM entries`), "0")
		h.Tap(h.Dad, m, "Follow again")
		hometest.Pass(time.Second)
		h.Ask(h.Dad, "/week", "Swimming")
		h.Holds(h.Logged.String()+h.Rows(`SELECT prompt || work FROM turns WHERE NOT forgotten`)+h.Rows(`SELECT target FROM audit`), "!sesame")
	})
}

func TestOnlyTheAdminReachesTheHomeNetwork(t *testing.T) {
	run(t, func(h *home) {
		const address = "http://nas.lan/school.ics"
		h.published.Store(address, calendarOf(swimming))
		h.Ask(h.Dad, "/subscribe "+address, "couldn't subscribe")
		h.Ask(h.Mom, "/subscribe "+address, "구독했어요")
		h.Ask(h.Mom, "되돌려줘", "구독을 끊고", "일정 1개를 지웠어요")
	})
}
