package schedule

import (
	"slices"
	"time"

	"jipsa/internal/i18n"
	"jipsa/sched/calendar"
)

// maxQuoted is how many entries a receipt or a question spells out.
const maxQuoted = 5

func (d *desk) local(t time.Time) time.Time { return t.In(d.Who.Zone) }

func (d *desk) date(t time.Time) i18n.Text { return i18n.Date(d.local(t), time.Now()) }

// dateBeside leaves out the year if another date on the same message gives it.
func (d *desk) dateBeside(t, other time.Time) i18n.Text { return i18n.Date(d.local(t), other) }

func (d *desk) clock(t time.Time) i18n.Text { return i18n.Clock(d.local(t)) }

func (d *desk) dateAndClock(t time.Time) i18n.Text {
	return i18n.T("%s %s", "%s, %s").F(d.date(t), d.clock(t))
}

func (d *desk) dayOf(t time.Time) calendar.Date { return calendar.DateOf(d.local(t)) }

// nearDate is "오늘" or "내일" if t is, and otherwise its date.
func (d *desk) nearDate(t, beside time.Time) i18n.Text {
	switch d.dayOf(t).Sub(d.dayOf(time.Now())) {
	case 0:
		return i18n.T("오늘", "today")
	case 1:
		return i18n.T("내일", "tomorrow")
	}
	return d.dateBeside(t, beside)
}

// moment is "내일 오전 9:00", and fits after "I'll remind you".
func (d *desk) moment(t, beside time.Time) i18n.Text {
	return i18n.T("%s %s", "%s at %s").F(d.nearDate(t, beside), d.clock(t))
}

// hours is an occurrence's time within the day that it starts on: "오후 2:00~오후 4:00".
func (d *desk) hours(o occurrence) i18n.Text {
	end := o.end()
	last := end.Add(-time.Millisecond)
	oneDay := !end.After(o.at) || d.dayOf(last) == d.dayOf(o.at)
	switch {
	case o.AllDay && oneDay:
		return i18n.T("종일", "all day")
	case o.AllDay:
		return i18n.T("%s까지", "until %s").F(d.date(last))
	case !end.After(o.at):
		return d.clock(o.at)
	case oneDay:
		return i18n.T("%s~%s", "%s–%s").F(d.clock(o.at), d.clock(end))
	}
	return i18n.T("%s~%s", "%s – %s").F(d.clock(o.at), d.dateAndClock(end))
}

// span is an occurrence's day and time.
func (d *desk) span(o occurrence) i18n.Text {
	switch last := o.end().Add(-time.Millisecond); {
	case o.Open:
		return d.date(o.at)
	case o.AllDay && d.dayOf(last) != d.dayOf(o.at):
		return i18n.T("%s~%s", "%s – %s").F(d.date(o.at), d.dateBeside(last, o.at))
	}
	return i18n.T("%s %s", "%s, %s").F(d.date(o.at), d.hours(o))
}

// name is an entry's title, with its place.
func (e entry) name() i18n.Text { return i18n.Join(" @ ", i18n.Same(e.Title), i18n.Same(e.Place)) }

// line is "12월 26일(토) 오전 9:00 미팅".
func (d *desk) line(o occurrence) i18n.Text {
	return i18n.T("%s %s", "%s · %s").F(d.span(o), o.name())
}

// seriesLine is line, with how the entry repeats.
func (d *desk) seriesLine(o occurrence) i18n.Text {
	return i18n.Join(" · 🔁 ", d.line(o), o.Rule.Describe(o.Start))
}

// someLines spells out the first few occurrences, and counts the rest.
func (d *desk) someLines(all []occurrence) i18n.Text {
	var lines []i18n.Text
	for _, o := range slices.SortedFunc(slices.Values(all), byTime)[:min(len(all), maxQuoted)] {
		lines = append(lines, d.seriesLine(o))
	}
	if rest := len(all) - len(lines); rest > 0 {
		lines = append(lines, i18n.T("외 %d개", "and %d more").F(rest))
	}
	return i18n.Join("\n", lines...)
}

// spokenClock is a time of day for a button: "오후 3시", "3 PM".
func spokenClock(clock time.Duration) i18n.Text {
	t := time.Time{}.Add(clock)
	half := "오전 "
	switch {
	case t.Hour() == 0:
		half = "밤 "
	case t.Hour() == 12:
		half = "낮 "
	case t.Hour() > 12:
		half = "오후 "
	}
	if t.Minute() > 0 {
		return i18n.Text{Ko: half + t.Format("3시 4분"), En: t.Format("3:04 PM")}
	}
	return i18n.Text{Ko: half + t.Format("3시"), En: t.Format("3 PM")}
}

func clockOf(t time.Time) time.Duration {
	return time.Duration(t.Hour())*time.Hour + time.Duration(t.Minute())*time.Minute
}

func imported(all []occurrence) bool {
	return slices.ContainsFunc(all, func(o occurrence) bool { return o.Outside })
}
