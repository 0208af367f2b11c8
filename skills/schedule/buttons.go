package schedule

import (
	"context"
	"errors"
	"fmt"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/sched/when"
)

// action is what a button does.
type action string

const (
	undoAdd    action = "undo"
	switchTime action = "move" // Its argument is the other time, in Unix seconds.
	undoRemove action = "back"
	finish     action = "done"
	snooze     action = "later" // Its argument is in minutes.
	tomorrow   action = "day"
)

// actions holds the state that each action starts from, and what it does.
var actions = map[action]struct {
	from state
	do   func(tap, context.Context) (outbox.Message, error)
}{
	undoAdd:    {pending, tap.undoAdd},
	switchTime: {pending, tap.switchTime},
	undoRemove: {removed, tap.undoRemove},
	finish:     {rung, tap.finish},
	snooze:     {rung, tap.snooze},
	tomorrow:   {rung, tap.tomorrow},
}

const (
	payloadFormat = "%s %d %d %d" // action, id, version, argument
	maxSnooze     = 60            // minutes
)

// button is a button in both languages.
type button struct {
	label i18n.Text
	data  string
}

// button makes a button that works until r next changes, and so at most once.
func (r reminder) button(label i18n.Text, a action, argument int64) button {
	return button{label, kind + ":" + fmt.Sprintf(payloadFormat, a, r.id, r.version, argument)}
}

// tap is a press of a button that still applies to its reminder.
type tap struct {
	*Schedule
	tx       *store.Tx
	who      family.Member
	at       time.Time
	r        reminder
	argument int64
}

func (s *Schedule) press(ctx context.Context, tx *store.Tx, p tool.Press) (tool.Reaction, error) {
	t := tap{Schedule: s, tx: tx, who: p.Who, at: p.At.In(p.Who.Zone)}
	var name action
	var id, version int64
	fields, _ := fmt.Sscanf(p.Payload, payloadFormat, &name, &id, &version, &t.argument)
	var err error
	if t.r, _, err = byID(ctx, tx, p.Who, id); err != nil {
		return tool.Reaction{}, err
	}
	a, known := actions[name]
	if fields < 4 || !known || t.r.version != version || t.r.state != a.from {
		return tool.Reaction{Toast: t.r.standing()}, nil
	}
	edit, err := a.do(t, ctx)
	if _, refused := errors.AsType[*tool.InvalidError](err); refused {
		return tool.Reaction{Toast: i18n.Explain(err)}, nil
	}
	return tool.Reaction{Edit: &edit}, err
}

func (t tap) undoAdd(ctx context.Context) (outbox.Message, error) {
	r, err := t.save(ctx, t.tx, t.r, removed)
	return message(t.who, i18n.T("↩️ 취소했어요: %s", "↩️ Cancelled: %s").F(r.line())), err
}

func (t tap) switchTime(ctx context.Context) (outbox.Message, error) {
	r, err := t.moveTo(ctx, time.Unix(t.argument, 0))
	return addedMessage(t.who, r, when.Exact, []time.Time{t.r.due}), err
}

func (t tap) undoRemove(ctx context.Context) (outbox.Message, error) {
	if err := checkRoom(ctx, t.tx, t.who); err != nil {
		return outbox.Message{}, err
	}
	r, err := t.moveTo(ctx, t.r.due)
	return message(t.who, receipt(r, i18n.T("알림을 되살렸어요.", "The reminder is back."))), err
}

func (t tap) finish(ctx context.Context) (outbox.Message, error) {
	r, err := t.save(ctx, t.tx, t.r, done)
	return message(t.who, i18n.Same("✅ "+r.title)), err
}

func (t tap) snooze(ctx context.Context) (outbox.Message, error) {
	r, err := t.moveTo(ctx, t.at.Add(time.Duration(min(max(t.argument, 1), maxSnooze))*time.Minute))
	return snoozedMessage(t.who, r), err
}

// tomorrow keeps the reminder's time of day.
func (t tap) tomorrow(ctx context.Context) (outbox.Message, error) {
	year, month, day := t.at.Date()
	r, err := t.moveTo(ctx, time.Date(year, month, day+1, t.r.due.Hour(), t.r.due.Minute(), 0, 0, t.who.Zone))
	return snoozedMessage(t.who, r), err
}

func (t tap) moveTo(ctx context.Context, due time.Time) (reminder, error) {
	if due.Before(t.at) || beyondHorizon(due, t.at) {
		return t.r, tool.Invalid("%w", alreadyPast.Err())
	}
	return t.reschedule(ctx, t.tx, t.who, t.r, due)
}
