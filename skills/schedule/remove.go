package schedule

import (
	"context"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/tool"
	"jipsa/skills/schedule/request"
)

func (s *Schedule) planRemove(ctx context.Context, c tool.Call, r request.Remove) (plan tool.Plan, err error) {
	plan = tool.Plan{Guarded: true, Ask: i18n.T("이 일정을 지울까요?", "Delete this from your schedule?"),
		Store: s.storing(c, func(d *desk) (tool.Result, error) { return d.result(d.remove(r)) })}
	if !c.Quick {
		plan.Subject, err = s.reading(ctx, s.DB, c).subjectOf(r.Target, r.Every)
	}
	return plan, err
}

// subjectOf spells out what a target means, for the gate's question.
func (d *desk) subjectOf(t request.Target, every bool) (string, error) {
	found, err := d.find(t, every)
	if len(found) == 0 {
		return describe(t), err
	}
	return d.someLines(found).In(d.Who.Lang), err
}

func (d *desk) remove(r request.Remove) (reply, error) {
	found, err := d.find(r.Target, r.Every)
	if len(found) == 0 || err != nil {
		return notFound(r.Target), err
	}
	if r.Series = d.scopeOf(r.Target); r.Every && r.Series == "" {
		r.Series = request.WholeSeries
	}
	if r.Series != request.OneOccurrence {
		found = distinct(found)
	}
	if len(found) == 1 {
		return d.removeOne(found[0], r)
	}
	all := option{Label: i18n.T("%d개 모두 지우기", "Delete all %d").F(len(found)), Remove: &r, Agreed: true}
	for _, o := range found {
		all.Picks = append(all.Picks, o.pick())
	}
	if r.Every {
		return d.ask(i18n.T("%d개를 모두 지울까요?\n%s", "Delete all %d of these?\n%s").F(len(found), d.someLines(found)), question{Options: []option{all}}, 2)
	}
	which := i18n.T("어느 것을 지울까요?", "Which one should I delete?")
	if len(found) > maxChoices {
		return d.askWhich(which, found, option{Remove: &r})
	}
	whole := r
	if whole.Series == "" {
		whole.Series = request.WholeSeries
	}
	all.Remove = &whole
	return d.askWhich(which, found, option{Remove: &r}, all)
}

func (d *desk) removeOne(o occurrence, r request.Remove) (reply, error) {
	if o.repeats() && r.Series == "" {
		return d.askScope(i18n.T("반복하는 일정이에요. 어디까지 지울까요?", "This one repeats. How much should I delete?"), o, func(scope string) option {
			return option{Remove: &request.Remove{Target: request.Target{Series: scope}}}
		})
	}
	return d.removeAll([]occurrence{o}, r.Series == request.WholeSeries)
}

// removeAll deletes occurrences, or with whole their series.
func (d *desk) removeAll(all []occurrence, whole bool) (reply, error) {
	starts := map[int64][]time.Time{}
	for _, o := range all {
		starts[o.ID] = append(starts[o.ID], o.at)
	}
	kept := false
	for _, o := range distinct(all) {
		var err error
		if e := o.entry; e.repeats() && !whole {
			e.timing, kept = e.without(starts[e.ID]...), true
			err = d.save(&e)
		} else {
			err = d.discardSeries(e)
		}
		if err != nil {
			return reply{}, err
		}
	}
	r := reply{buttons: outbox.Row(d.undoButton()), about: aboutEntries(all), outside: imported(all)}
	switch {
	case len(all) > 1:
		r.text = i18n.T("🗑 %d개를 지웠어요.\n%s", "🗑 Deleted %d:\n%s").F(len(all), d.someLines(all))
	case kept:
		r.text = i18n.T("🗑 이번만 뺐어요: %s", "🗑 Skipped this once: %s").F(d.line(all[0]))
	default:
		r.text = i18n.T("🗑 지웠어요: %s", "🗑 Deleted: %s").F(d.seriesLine(all[0]))
	}
	if kept {
		r.text = i18n.Join("\n", r.text, i18n.T("나머지 반복은 그대로예요.", "The rest of the series stays."))
	}
	return r, nil
}

// discardSeries deletes an entry, with the occurrences that were taken out of it.
func (d *desk) discardSeries(e entry) error {
	all, err := d.entries(`(id = ?2 OR parent = ?2)`, e.ID)
	for _, e := range all {
		if err == nil {
			err = d.discard(e.ID)
		}
	}
	return err
}
