package schedule

import (
	"context"
	"strconv"
	"strings"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/sched"
)

// desk is one person's schedule, open for one request, press or firing. Every
// query is a method of it, and so is bound to that person.
type desk struct {
	*Schedule
	tool.Call
	ctx context.Context
	q   store.Querier

	// These are set only on a desk that writes.
	tx     *store.Tx
	prefs  prefs
	change int64 // What its writes are recorded under, once there are any.
}

func (s *Schedule) reading(ctx context.Context, q store.Querier, c tool.Call) *desk {
	c.Now = c.Now.In(c.Who.Zone)
	return &desk{Schedule: s, Call: c, ctx: ctx, q: q}
}

func (s *Schedule) writing(ctx context.Context, tx *store.Tx, c tool.Call) (d *desk, err error) {
	d = s.reading(ctx, tx, c)
	d.tx = tx
	d.prefs, err = d.storedPrefs()
	return d, err
}

// storing is the Store of a plan.
func (s *Schedule) storing(c tool.Call, do func(*desk) (tool.Result, error)) func(context.Context, *store.Tx) (tool.Result, error) {
	return func(ctx context.Context, tx *store.Tx) (tool.Result, error) {
		d, err := s.writing(ctx, tx, c)
		if err != nil {
			return tool.Result{}, err
		}
		return do(d)
	}
}

func (s *Schedule) firing(do func(*desk, sched.Firing) error) sched.Handler {
	return func(ctx context.Context, tx *store.Tx, f sched.Firing) error {
		d, err := s.writing(ctx, tx, tool.Call{Who: f.Who, Chat: f.Chat, Now: time.Now()})
		if err != nil {
			return err
		}
		return do(d, f)
	}
}

// payload is the numbers in a button's data. Those that it lacks are zero.
type payload [4]int64

func (s *Schedule) pressing(do func(*desk, payload) (tool.Reaction, error)) tool.ButtonHandler {
	return func(ctx context.Context, tx *store.Tx, p tool.Press) (tool.Reaction, error) {
		d, err := s.writing(ctx, tx, tool.Call{Who: p.Who, Chat: p.Chat, Now: p.At, Quick: true})
		if err != nil {
			return tool.Reaction{}, err
		}
		var numbers payload
		for i, field := range strings.SplitN(p.Payload, ":", len(numbers)) {
			if numbers[i], err = strconv.ParseInt(field, 10, 64); err != nil {
				return stale, nil //nolint:nilerr // Not a button of ours.
			}
		}
		return do(d, numbers)
	}
}

var stale = tool.Reaction{Toast: i18n.T("이미 처리했거나 오래된 버튼이에요.", "That's been dealt with, or is too old.")}

func buttonData(kind string, numbers ...int64) string {
	for _, n := range numbers {
		kind += ":" + strconv.FormatInt(n, 10)
	}
	return kind
}

func (d *desk) button(label i18n.Text, kind string, numbers ...int64) outbox.Button {
	return outbox.Button{Label: label.In(d.Who.Lang), Data: buttonData(kind, numbers...)}
}

func (d *desk) commandButton(label i18n.Text, command string) outbox.Button {
	return d.button(label, tool.CommandButton+":"+command)
}

// reply is something to say, before it is put into a language.
type reply struct {
	text    i18n.Text
	about   string
	buttons [][]outbox.Button
	outside bool // It quotes an imported calendar.
}

func (d *desk) message(r reply) outbox.Message {
	return outbox.Message{Text: r.text.In(d.Who.Lang), About: r.about, Buttons: r.buttons}
}

// maxModelChars is how much of a reply the model reads.
const maxModelChars = 1800

// result shows r to the person, and tells the model what they were shown.
func (d *desk) result(r reply, err error) (tool.Result, error) {
	return tool.Result{
		Text:     "The user was shown:\n" + i18n.Clip(r.text.En, maxModelChars),
		Receipts: []outbox.Message{d.message(r)}, Saved: d.change != 0, Outside: r.outside,
	}, err
}

// edit puts r in the place of the pressed message.
func (d *desk) edit(r reply, err error) (tool.Reaction, error) {
	return tool.Reaction{Edit: new(d.message(r))}, err
}
