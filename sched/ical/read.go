package ical

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/phrase"
	"jipsa/sched/calendar"
	"jipsa/sched/repeat"
)

// ErrTooLarge is the error for a file of more than MaxBytes.
var ErrTooLarge = i18n.T("파일이 너무 커요. 20MB까지 읽을 수 있어요.", "The file is too large. I can read up to 20 MB.").Err()

// Read reads a whole file, or else says what is wrong on which line. Dates, and
// times that have no zone, are read in home.
func Read(data []byte, home *time.Location) (Calendar, error) {
	if len(data) > MaxBytes {
		return Calendar{}, ErrTooLarge
	}
	calendars, err := parse(data)
	if err != nil {
		return Calendar{}, err
	}
	var c Calendar
	var records []record
	for _, whole := range calendars {
		c.Name = cmp.Or(c.Name, phrase.Tidy(whole.get("X-WR-CALNAME").Value))
		z := &zones{home: home, defined: map[string]*component{}, known: map[string]*time.Location{}}
		for _, part := range whole.parts {
			if part.name == "VTIMEZONE" {
				z.defined[part.get("TZID").Value] = part
			}
		}
		for _, part := range whole.parts {
			switch part.name {
			case "VTODO", "VJOURNAL":
				c.Others++
			case "VEVENT":
				r, err := z.record(part)
				if err != nil {
					return Calendar{}, err
				}
				r.cancelled = r.cancelled || strings.EqualFold(whole.get("METHOD").Value, "CANCEL")
				records = append(records, r)
			}
		}
	}
	if c.Events, c.Cancelled = assemble(records); len(c.Events) > MaxEvents {
		return Calendar{}, i18n.T("일정이 너무 많아요. 파일 하나에 %d개까지 읽을 수 있어요.", "That's too many events. I can read up to %d in one file.").F(MaxEvents).Err()
	}
	return c, nil
}

// stamp is a date or a time from the file.
type stamp struct {
	time.Time
	dateOnly bool
}

// record is a VEVENT as it stands in the file.
type record struct {
	Event
	sequence       int
	cancelled      bool
	replaces       stamp // The occurrence of its series that it stands for.
	except, extras []stamp
}

func (z *zones) stamps(properties ...property) (all []stamp, err error) {
	for _, p := range properties {
		for value := range strings.SplitSeq(p.Value, ",") {
			value, _, _ = strings.Cut(strings.TrimSpace(value), "/") // A period counts by its start.
			if value == "" {
				continue
			}
			layout, loc := utcLayout, time.UTC
			switch {
			case len(value) == len(dateLayout):
				layout, loc = dateLayout, z.home
			case !strings.HasSuffix(value, "Z"):
				layout = clockLayout
				if loc, err = z.find(p); err != nil {
					return nil, err
				}
			}
			t, err := time.Parse(layout, value)
			if err != nil || t.Year() < 1000 || t.Year() > 9000 && p.IANAToken == "DTSTART" {
				return nil, errorAt(p.line, i18n.T("“%s”은(는) 올바른 날짜나 시각이 아니에요.", "“%s” isn't a valid date or time.").F(quote(value)))
			}
			if t.Year() > 9000 {
				t = t.AddDate(9000-t.Year(), 0, 0)
			}
			all = append(all, stamp{calendar.DateOf(t).At(t.Hour(), t.Minute(), t.Second(), loc), layout == dateLayout})
		}
	}
	return all, nil
}

func (z *zones) stamp(p property) (stamp, error) {
	all, err := z.stamps(p)
	if len(all) == 0 {
		return stamp{}, err
	}
	return all[0], nil
}

func (z *zones) record(c *component) (r record, err error) {
	r.Key, r.Title, r.Place = c.get("UID").Value, phrase.Tidy(c.get("SUMMARY").Value), phrase.Tidy(c.get("LOCATION").Value)
	r.Reminder, r.cancelled = c.get(reminderProperty).Value != "", strings.EqualFold(c.get("STATUS").Value, "CANCELLED")
	r.sequence, _ = strconv.Atoi(c.get("SEQUENCE").Value)
	if p := c.get("RECURRENCE-ID"); p.parameter("RANGE") != "" {
		return r, errorAt(p.line, i18n.T("여러 회차를 한꺼번에 바꾸는 RANGE는 읽지 못해요.", "I can't read RANGE, which changes many occurrences at once."))
	}
	r.Leads = leadsOf(c)
	if r.replaces, err = z.stamp(c.get("RECURRENCE-ID")); err != nil {
		return r, err
	}
	if r.except, err = z.stamps(c.properties["EXDATE"]...); err != nil {
		return r, err
	}
	if r.extras, err = z.stamps(c.properties["RDATE"]...); err != nil {
		return r, err
	}
	if err := z.readTimes(c, &r); err != nil {
		return r, err
	}
	if r.Key == "" {
		sum := sha256.Sum256([]byte(r.Title + "\n" + c.get("DTSTART").Value + "\n" + r.Place))
		r.Key = hex.EncodeToString(sum[:16])
	}
	return r, r.readRule(c.get("RRULE"))
}

func (z *zones) readTimes(c *component, r *record) error {
	start, err := z.stamp(c.get("DTSTART"))
	if err != nil {
		return err
	}
	if start.IsZero() {
		if start = r.replaces; start.IsZero() && !r.cancelled {
			return errorAt(c.line, i18n.T("이 일정에 시작 시간(DTSTART)이 없어요.", "This event has no start (DTSTART)."))
		}
	}
	end, err := z.stamp(c.get("DTEND"))
	if err != nil {
		return err
	}
	if p := c.get("DURATION"); end.IsZero() && p.Value != "" {
		days, rest, ok := readDuration(p.Value)
		if !ok {
			return errorAt(p.line, i18n.T("“%s”은(는) 올바른 길이가 아니에요.", "“%s” isn't a valid duration.").F(quote(p.Value)))
		}
		end.Time = start.AddDate(0, 0, days).Add(rest)
	}
	r.Start, r.AllDay = start.Time, start.dateOnly || strings.EqualFold(c.get("X-MICROSOFT-CDO-ALLDAYEVENT").Value, "TRUE") && start.Hour() == 0
	if end.After(r.Start) {
		r.End = end.In(start.Location())
	}
	if r.AllDay {
		if r.Start = calendar.DateOf(r.Start).In(z.home); !r.End.IsZero() {
			r.End = calendar.DateOf(r.End).In(z.home)
		}
	}
	return nil
}

func (r *record) readRule(p property) (err error) {
	if p.Value == "" || r.Start.IsZero() {
		return nil
	}
	if r.Rule, err = repeat.ParseRRULE(p.Value, r.Start.Location()); err == nil {
		err = r.Rule.Check(r.Start)
	}
	switch {
	case errors.Is(err, repeat.ErrEnded), errors.Is(err, repeat.ErrNever):
		r.Rule = repeat.Rule{} // Its start still counts.
	case err != nil:
		return errorAt(p.line, i18n.Explain(err))
	default:
		if first, _ := r.Rule.First(r.Start); !first.Equal(r.Start) {
			r.extras = append(r.extras, stamp{Time: r.Start})
			if r.Rule.Count > 1 {
				r.Rule.Count--
			}
		}
	}
	return nil
}

// leadsOf returns how long before an event's start its alarms go off.
func leadsOf(event *component) (leads []time.Duration) {
	for _, alarm := range event.parts {
		trigger := alarm.get("TRIGGER")
		days, rest, ok := readDuration(trigger.Value)
		silent := strings.EqualFold(alarm.get("ACTION").Value, "NONE") || strings.EqualFold(trigger.parameter("RELATED"), "END")
		if lead := -time.Duration(days)*24*time.Hour - rest; ok && !silent && lead >= 0 && days > -366 && !slices.Contains(leads, lead) {
			leads = append(leads, lead)
		}
	}
	return leads
}

var duration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([+-]?)P(?:(\d{1,4})W)?(?:(\d{1,5})D)?(?:T(?:(\d{1,6})H)?(?:(\d{1,7})M)?(?:(\d{1,9})S)?)?$`)
})

func readDuration(text string) (days int, rest time.Duration, ok bool) {
	m := duration().FindStringSubmatch(text)
	if m == nil {
		return 0, 0, false
	}
	n := func(i int) int { v, _ := strconv.Atoi(m[1] + m[i]); return v }
	return 7*n(2) + n(3), time.Duration(n(4))*time.Hour + time.Duration(n(5))*time.Minute + time.Duration(n(6))*time.Second, true
}
