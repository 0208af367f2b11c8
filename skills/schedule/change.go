package schedule

import (
	"context"
	"errors"
	"slices"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/phrase"
	"jipsa/internal/tool"
	"jipsa/sched/repeat"
	"jipsa/sched/when"
	"jipsa/skills/schedule/request"
)

func (s *Schedule) planChange(ctx context.Context, c tool.Call, ch request.Change) (plan tool.Plan, err error) {
	if ch.NewWhen == "" && ch.NewTitle == "" && ch.Alert == "" {
		return plan, tool.Invalid(`give "new_when", "new_title" or "alert"`)
	}
	if ch.NewTitle != "" {
		if ch.NewTitle, err = checkedTitle(ch.NewTitle); err != nil {
			return plan, err
		}
	}
	// A new title for a task is a new order, so this is guarded as adding one is.
	plan = tool.Plan{Guarded: true, Ask: i18n.T("이 일정을 바꿀까요?", "Change this in your schedule?"),
		Store: s.storing(c, func(d *desk) (tool.Result, error) { return d.result(d.revise(ch)) })}
	if !c.Quick {
		plan.Subject, err = s.reading(ctx, s.DB, c).subjectOf(ch.Target, false)
		plan.Subject += "\n→ " + phrase.Join(ch.NewWhen, ch.NewTitle, ch.Alert)
	}
	return plan, err
}

func (d *desk) revise(ch request.Change) (reply, error) {
	found, err := d.find(ch.Target, false)
	if len(found) == 0 || err != nil {
		return notFound(ch.Target), err
	}
	if ch.Series = d.scopeOf(ch.Target); ch.Series != request.OneOccurrence {
		found = distinct(found)
	}
	if len(found) > 1 {
		return d.askWhich(i18n.T("어느 것을 바꿀까요?", "Which one should I change?"), found, option{Change: &ch})
	}
	return d.reviseOne(found[0], ch)
}

func (d *desk) reviseOne(o occurrence, ch request.Change) (reply, error) {
	e := o.entry
	var to when.Time
	var err error
	if ch.NewWhen != "" {
		if to, err = d.destination(o, ch.NewWhen); err != nil {
			return reply{}, err
		}
	}
	if ch.NewTitle != "" {
		e.Title = ch.NewTitle
	}
	if ch.Alert != "" {
		if e.Leads, err = leadsOf(ch.Alert, o.at); err != nil {
			return reply{}, err
		}
		if len(e.Leads) == 0 && e.Kind == request.Event {
			e.Leads = []time.Duration{0}
		}
	}
	newRule := !to.Rule.IsZero()
	switch {
	case o.repeats() && ch.Series == "" && ch.NewWhen != "" && !newRule:
		return d.askScope(i18n.T("반복하는 일정이에요. 어디까지 바꿀까요?", "This one repeats. How much should I change?"), o, func(scope string) option {
			scoped := ch
			scoped.Series = scope
			return option{Change: &scoped}
		})
	case o.repeats() && ch.Series == request.OneOccurrence && !newRule:
		series := o.entry
		series.timing = series.without(o.at)
		if err := d.save(&series); err != nil {
			return reply{}, err
		}
		e.ID, e.Parent, e.UID, e.Origin, e.timing = 0, o.ID, "", "", timingOf(o.alone(d.Who.Zone))
		o = occurrence{e, e.Start}
	}
	if ch.NewWhen == "" {
		if err := d.save(&e); err != nil {
			return reply{}, err
		}
		return d.receipt("✏️", []occurrence{{e, o.at}}, nil)
	}
	return d.move(occurrence{e, o.at}, to)
}

// destination reads where an occurrence is to go.
func (d *desk) destination(o occurrence, said string) (when.Time, error) {
	to, err := when.Move(said, o.alone(d.Who.Zone), d.Now, o.Title)
	if rule := to.Rule; request.IsBarePeriod(said) {
		to = o.alone(d.Who.Zone)
		to.Rule = repeat.Rule{Freq: rule.Freq, Interval: rule.Interval, Clamp: rule.Freq == repeat.Monthly || rule.Freq == repeat.Yearly}
	}
	switch {
	case errors.Is(err, when.ErrPast):
		return to, tool.Refuse(i18n.T("이미 지난 시간이라 바꾸지 않았어요: %s", "That has already passed, so I changed nothing: %s").F(d.span(occurrence{entry{timing: timingOf(to)}, to.At})))
	case err != nil:
		return to, tool.Invalid("%w", err)
	case len(to.Also) > 0:
		return to, tool.Invalid("%w", when.ErrSeveral)
	}
	return to, entry{timing: timingOf(to)}.check()
}

// move stores o's entry with o at a new time, and its later occurrences with it.
func (d *desk) move(o occurrence, to when.Time) (reply, error) {
	e := o.entry
	var err error
	if e.timing, err = d.moved(o, to); err != nil {
		return reply{}, tool.Invalid("%w", err)
	}
	var others []timing
	for _, guess := range to.Guesses {
		if other, err := d.moved(o, guess.Instead); err == nil {
			others = append(others, other)
		}
	}
	if o.repeats() && o.Start.Before(o.at) {
		// What came before stays where it was.
		past := o.entry
		past.ID, past.Parent, past.UID, past.Origin = 0, o.ID, "", ""
		past.Rule.Until, past.Rule.Count = slices.MinFunc([]time.Time{o.at, to.At}, time.Time.Compare).Add(-time.Second), 0
		if past.Rule.Check(past.Start) == nil {
			if err := d.save(&past); err != nil {
				return reply{}, err
			}
		}
	}
	e.Done = false
	if err := d.save(&e); err != nil {
		return reply{}, err
	}
	return d.receipt("✏️", []occurrence{e.upcoming(d.Now)}, others)
}

// moved returns the timing of o's entry once o is at another time.
func (d *desk) moved(o occurrence, to when.Time) (t timing, err error) {
	t = timingOf(to)
	t.Open = o.Open && t.AllDay && !to.AllDay
	if t.repeats() || !o.repeats() {
		return t, nil
	}
	if t.Rule, err = o.Rule.Moved(o.at, to.At.In(o.at.Location())); err != nil {
		return t, err
	}
	t.Zone = o.Zone
	t = t.located()
	t.Rule.Count = remaining(o.Rule, o.Start, o.at)
	// Days that were left out stay out, unless the series has left those days.
	for _, at := range o.skippedStarts() {
		if at.After(o.at) {
			t = t.without(time.Date(at.Year(), at.Month(), at.Day(), t.Start.Hour(), t.Start.Minute(), t.Start.Second(), 0, at.Location()))
		}
	}
	return t, t.Rule.Check(t.Start)
}

// remaining returns how many of a counted series' occurrences are at or after from.
func remaining(rule repeat.Rule, start, from time.Time) (n int) {
	if rule.Count > 0 {
		for range rule.From(start, from) {
			n++
		}
	}
	return n
}
