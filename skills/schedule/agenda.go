package schedule

import (
	"context"
	"strings"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/tool"
	"jipsa/sched/calendar"
	"jipsa/sched/when"
	"jipsa/skills/schedule/request"
)

const (
	// maxUpcoming is how many entries are shown when no period is named.
	maxUpcoming = 20
	// maxAgendaLines is the most occurrences shown as a message. More come as a file.
	maxAgendaLines = 300
)

func (s *Schedule) planList(_ context.Context, c tool.Call, l request.List) (tool.Plan, error) {
	return tool.Plan{Read: func(ctx context.Context) (tool.Result, error) {
		d := s.reading(ctx, s.DB, c)
		if l.When == "" {
			return d.result(d.upcoming(l))
		}
		return d.agenda(l)
	}}, nil
}

// orAnyKind runs a search, and again for any kind if that finds nothing, since
// people call one entry by either name.
func orAnyKind(l request.List, search func(filter) ([]occurrence, error)) ([]occurrence, error) {
	found, err := search(filter{l.Title, l.Kind})
	if len(found) == 0 && l.Kind != "" && err == nil {
		return search(filter{title: l.Title})
	}
	return found, err
}

// upcoming shows each entry's next time.
func (d *desk) upcoming(l request.List) (reply, error) {
	limit, heading := maxUpcoming, i18n.T("📅 다가오는 일정", "📅 Coming up")
	if l.Next {
		limit, heading = 1, i18n.T("📅 다음 일정", "📅 Next")
	}
	found, err := orAnyKind(l, func(f filter) ([]occurrence, error) { return d.ahead(f, d.Now, limit+1) })
	if len(found) == 0 && l.Title != "" && err == nil {
		heading = i18n.T("📅 앞으로는 없고, 마지막은 이랬어요.", "📅 None is coming up. The last one:")
		if found, err = d.latest(filter{title: l.Title}); len(found) == 0 {
			return notFound(request.Target{Title: l.Title}), err
		}
	}
	if len(found) == 0 {
		return reply{text: i18n.T("📅 다가오는 일정이 없어요.", "📅 Nothing is coming up.")}, err
	}
	lines, shown := []i18n.Text{heading}, found[:min(limit, len(found))]
	for i, o := range shown {
		lines = append(lines, i18n.Same("%d. %s").F(i+1, d.seriesLine(o)))
	}
	if len(found) > limit && !l.Next {
		lines = append(lines, i18n.T("더 있어요. “다음 달 일정”처럼 기간을 말씀해 주세요.", "There's more. Name a period, like “next month's schedule”."))
	}
	return reply{text: i18n.Join("\n", lines...), about: aboutAll(aboutAgenda, shown), outside: imported(shown)}, err
}

// agenda shows every occurrence in a period, day by day.
func (d *desk) agenda(l request.List) (tool.Result, error) {
	period, err := d.period(l.When)
	if err != nil {
		return tool.Result{}, err
	}
	found, err := orAnyKind(l, func(f filter) ([]occurrence, error) { return d.within(f, period) })
	if err != nil {
		return tool.Result{}, err
	}
	if period.NoDay && len(found) > 0 {
		date := d.dayOf(found[len(found)-1].at)
		period.From, period.To = date.In(d.Who.Zone), date.AddDays(1).In(d.Who.Zone)
	}
	heading, note := d.heading(period), i18n.Text{}
	if len(found) > maxOccurrences {
		found = found[:maxOccurrences]
		note = i18n.T("너무 많아서 처음 %d개만 담았어요. 기간을 줄여 주세요.", "That's too many, so these are the first %d. Please pick a shorter period.").F(maxOccurrences)
	}
	r := reply{
		text:  i18n.Join("\n", heading, d.days(found, period), note),
		about: aboutAll(aboutAgenda, found[:min(len(found), maxAgendaLines)]), outside: imported(found), buttons: d.otherPeriods(period),
	}
	switch {
	case len(found) == 0 && l.Title != "":
		r.text = i18n.Join("\n", heading, i18n.T("찾으시는 일정은 없어요.", "Nothing matches that."))
	case len(found) == 0 && len(period.Hours) > 0:
		r.text = i18n.Join("\n", heading, i18n.T("그 시간에는 일정이 없어요.", "Nothing is scheduled at that time."))
	case len(found) == 0:
		r.text = i18n.Join("\n", heading, i18n.T("일정이 없어요.", "Nothing is scheduled."))
	}
	result, _ := d.result(r, nil)
	if m := &result.Receipts[0]; len(found) > maxAgendaLines {
		m.File = &outbox.File{Name: "agenda.txt", Data: []byte(m.Text + "\n")}
		m.Text = i18n.Join("\n", heading, i18n.T("%d개라서 파일로 보내 드려요.", "That's %d entries, so here they are as a file.").F(len(found)), note).In(d.Who.Lang)
	}
	return result, nil
}

func (d *desk) lastDay(p when.Period) calendar.Date { return d.dayOf(p.To.Add(-time.Millisecond)) }

func (d *desk) heading(p when.Period) i18n.Text {
	if last := d.lastDay(p); last != d.dayOf(p.From) {
		return i18n.T("📅 %s~%s", "📅 %s – %s").F(d.date(p.From), d.date(last.In(d.Who.Zone)))
	}
	return i18n.Same("📅 %s").F(d.dayName(d.dayOf(p.From)))
}

// dayName is a date, with its holiday for someone in Korea.
func (d *desk) dayName(date calendar.Date) i18n.Text {
	name := d.date(date.In(d.Who.Zone))
	if holiday, ok := date.Holiday(); ok && d.Who.Zone.String() == "Asia/Seoul" {
		return i18n.Join(" · ", name, holiday.Name)
	}
	return name
}

// days numbers the occurrences, under their days if the period has several.
func (d *desk) days(found []occurrence, p when.Period) i18n.Text {
	var ko, en strings.Builder
	write := func(line i18n.Text) {
		ko.WriteString("\n" + line.Ko)
		en.WriteString("\n" + line.En)
	}
	first := d.dayOf(p.From)
	var current calendar.Date
	for i, o := range found {
		date, hours := d.dayOf(o.at), d.hours(o)
		if date.Compare(first) < 0 {
			date, hours = first, d.span(o)
		}
		if date != current && d.lastDay(p) != first {
			current = date
			write(i18n.Same("\n%s").F(d.dayName(date)))
		}
		mark := ""
		switch {
		case o.Done:
			mark = " ✓"
		case o.repeats():
			mark = " 🔁"
		}
		write(i18n.T("%d. %s %s%s", "%d. %s · %s%s").F(i+1, hours, o.name(), mark))
	}
	return i18n.Text{Ko: strings.TrimPrefix(ko.String(), "\n"), En: strings.TrimPrefix(en.String(), "\n")}
}

func (d *desk) otherPeriods(p when.Period) [][]outbox.Button {
	today, week := d.dayOf(d.Now), d.commandButton(i18n.T("앞으로 7일", "Next 7 days"), "week")
	switch {
	case d.lastDay(p) != d.dayOf(p.From):
		return nil
	case d.dayOf(p.From) == today:
		return outbox.Row(d.commandButton(i18n.T("내일", "Tomorrow"), "agenda tomorrow"), week)
	}
	return outbox.Row(d.commandButton(i18n.T("오늘", "Today"), "today"), week)
}
