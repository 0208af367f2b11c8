package schedule

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/phrase"
	"jipsa/internal/tool"
	"jipsa/sched/calendar"
	"jipsa/sched/when"
	"jipsa/skills/schedule/request"
)

func (s *Schedule) planAdd(_ context.Context, c tool.Call, a request.Add) (plan tool.Plan, err error) {
	if a.Title, err = checkedTitle(a.Title); err != nil {
		return plan, err
	}
	return tool.Plan{
		Guarded: kindOf(a) == request.Task,
		Ask:     i18n.T("이 일을 예약할까요?", "Schedule this task?"), Subject: phrase.Join(a.When, a.Title),
		Store: s.storing(c, func(d *desk) (tool.Result, error) { return d.result(d.add(a)) }),
	}, nil
}

func (d *desk) add(a request.Add) (reply, error) {
	if a.When == "" && a.Alert != "" && d.has(a.Title) {
		return d.revise(request.Change{Target: request.Target{Title: a.Title}, Alert: a.Alert})
	}
	fromMessage, err := d.entries(`origin = ? ORDER BY id`, d.origin())
	if err != nil {
		return reply{}, err
	}
	t, err := d.timeOf(a, fromMessage)
	if err != nil {
		return d.askWhen(a, t, err)
	}
	dr, err := draftOf(a, t, d.prefs)
	if err != nil {
		return reply{}, err
	}
	if err := d.dropQuestionsAbout(a.Title); err != nil {
		return reply{}, err
	}

	mark, outdated := "✅", slices.DeleteFunc(fromMessage, func(e entry) bool { return e.Turn == d.Turn || !d.Edited })
	if len(outdated) > 0 {
		mark, dr.entries[0].ID = "✏️", outdated[0].ID
	} else if twin, found, err := d.twinOf(dr); found || err != nil {
		return reply{text: i18n.T("이미 있어서 그대로 두었어요.\n%s", "You have that already, so I left it as it is.\n%s").F(d.seriesLine(twin)),
			about: aboutEntries([]occurrence{twin})}, err
	}
	for _, e := range outdated[min(1, len(outdated)):] {
		if err := d.discard(e.ID); err != nil {
			return reply{}, err
		}
	}
	var added []occurrence
	for _, e := range dr.entries {
		e.Origin, e.Turn = d.origin(), d.Turn
		if err := d.save(&e); err != nil {
			return reply{}, err
		}
		added = append(added, e.upcoming(e.Start))
	}
	return d.receipt(mark, added, dr.others)
}

// origin names the message that is being answered.
func (d *desk) origin() string {
	switch {
	case d.Message != "":
		return fmt.Sprintf("%d:%s", d.Chat.ID, d.Message)
	case d.Turn != 0:
		return fmt.Sprintf("turn:%d", d.Turn)
	}
	return ""
}

// timeOf reads a request's time. In "내일 9시 미팅 잡고 2시에 치과 잡아줘" the second
// request is on the first one's day.
func (d *desk) timeOf(a request.Add, fromMessage []entry) (when.Time, error) {
	t, err := when.Parse(a.When, d.Now, a.Title)
	if n := len(fromMessage); err == nil && n > 0 && t.NoDay && t.Rule.IsZero() {
		if previous := fromMessage[n-1]; previous.Turn == d.Turn && !previous.repeats() {
			if onDay, err := when.Parse(calendar.DateOf(previous.Start).String()+" "+a.When, d.Now, a.Title); err == nil {
				return onDay, nil
			}
		}
	}
	return t, err
}

// twinOf finds an entry that is the same as the draft's only one.
func (d *desk) twinOf(dr draft) (occurrence, bool, error) {
	e := dr.entries[0]
	near, err := d.touching(filter{title: e.Title, kind: e.Kind}, e.Start, e.Start.Add(time.Millisecond), maxQuoted)
	for _, other := range near {
		if len(dr.entries) == 1 && other.Title == e.Title && !other.Done && other.occursAt(e.Start) && other.endOf(e.Start).Equal(e.endOf(e.Start)) &&
			reflect.DeepEqual(other.Rule, e.Rule) && slices.Equal(other.Leads, e.Leads) && other.UntilDone == e.UntilDone {
			return occurrence{other, e.Start}, true, err
		}
	}
	return occurrence{}, false, err
}

// askWhen answers a request whose time is missing or won't do.
func (d *desk) askWhen(a request.Add, t when.Time, cause error) (reply, error) {
	missing := a.When == ""
	if !d.Quick && !missing && !errors.Is(cause, when.ErrPast) && !errors.Is(cause, when.ErrVague) {
		return reply{}, tool.Invalid("%w Put only the user's words for the time in \"when\"", cause)
	}
	var options []option
	offer := func(label i18n.Text, said string) {
		completed := a
		completed.When = said
		options = append(options, option{Label: label, Add: &completed})
	}
	offerClock := func(date calendar.Date, clock time.Duration) {
		if at := atClock(date, clock, d.Who.Zone); at.After(d.Now) {
			offer(i18n.Same("%s %s").F(d.nearDate(at, d.Now), spokenClock(clock)), at.Format("2006-01-02 3:04 pm"))
		}
	}

	why, today := i18n.Explain(cause), calendar.DateOf(d.Now)
	period, periodErr := when.ParsePeriod(a.When, d.Now)
	switch {
	case errors.Is(cause, when.ErrPast) && t.Grain != when.Day:
		why = i18n.T("이미 지난 시간이라 넣지 않았어요: %s", "That has already passed, so I haven't saved it: %s").F(d.dateAndClock(t.At))
		offerClock(today, clockOf(t.At))
		offerClock(today.AddDays(1), clockOf(t.At))
		a.When = ""
	case errors.Is(cause, when.ErrVague) && periodErr == nil && period.To.Sub(period.From) <= 8*day && period.To.After(d.Now.Add(day)):
		for at := period.From; at.Before(period.To); at = at.AddDate(0, 0, 1) {
			if date := calendar.DateOf(at); date.Compare(today) >= 0 {
				offer(d.date(at), date.String())
			}
		}
	default:
		if missing {
			why = i18n.Text{}
		} else if !errors.Is(cause, when.ErrVague) {
			a.When = ""
		}
		if kindOf(a) == request.Event {
			offer(i18n.T("오늘", "Today"), "today")
			offer(i18n.T("내일", "Tomorrow"), "tomorrow")
			break
		}
		offer(i18n.T("10분 뒤", "In 10 min"), "in 10 minutes")
		offer(i18n.T("1시간 뒤", "In 1 hour"), "in 1 hour")
		offerClock(today, 19*time.Hour)
		offerClock(today.AddDays(1), d.prefs.AllDayTime)
	}
	ask := i18n.T("“%s” 언제로 할까요? 아래에서 고르거나 “금요일 3시”처럼 답해 주세요.",
		"When should I set “%s” for? Pick below, or answer like “Friday at 3”.").F(a.Title)
	return d.ask(i18n.Join("\n", why, ask), question{Asked: &a, Options: options}, 2)
}
