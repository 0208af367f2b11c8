package schedule

import (
	"time"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/sched/when"
)

var (
	alreadyPast = i18n.T("이미 지난 시간이에요.", "That time is in the past.")
	undoLabel   = i18n.T("되돌리기", "Undo")
)

// message puts text and a row of buttons into a member's language.
func message(to family.Member, text i18n.Text, buttons ...button) outbox.Message {
	m := outbox.Message{Text: text.In(to.Lang)}
	var row []outbox.Button
	for _, b := range buttons {
		row = append(row, outbox.Button{Label: b.label.In(to.Lang), Data: b.data})
	}
	if len(row) > 0 {
		m.Buttons = outbox.Row(row...)
	}
	return m
}

// line is "12월 26일(토) 오전 9:00 미팅".
func (r reminder) line() i18n.Text {
	return i18n.T("%s %s", "%s · %s").F(dateAndClock(r.due), r.title)
}

func dateAndClock(t time.Time) i18n.Text {
	return i18n.T("%s %s", "%s, %s").F(i18n.Date(t, time.Now()), i18n.Clock(t))
}

// moment writes t without its date if that is today's.
func moment(t time.Time) i18n.Text {
	if t.Format(time.DateOnly) == time.Now().In(t.Location()).Format(time.DateOnly) {
		return i18n.Clock(t)
	}
	return dateAndClock(t)
}

func receipt(r reminder, note i18n.Text) i18n.Text {
	return i18n.Same("✅ %s\n%s").F(r.line(), note)
}

// addedMessage is the receipt of a new reminder, with a switch to each of the
// other times that may have been meant.
func addedMessage(to family.Member, r reminder, grain when.Grain, others []time.Time) outbox.Message {
	wait := time.Until(r.due)
	if wait <= 0 {
		return message(to, receipt(r, i18n.T("시간이 이미 되어서 바로 알려 드릴게요.", "It's due already, so here it comes.")))
	}
	var buttons []button
	for _, other := range others {
		if other.After(time.Now()) {
			buttons = append(buttons, r.button(switchLabel(r.due, other), switchTime, other.Unix()))
		}
	}
	return message(to, receipt(r, promise(r.due, wait, grain)), append(buttons, r.button(undoLabel, undoAdd, 0))...)
}

func promise(due time.Time, wait time.Duration, grain when.Grain) i18n.Text {
	switch {
	case grain != when.Exact:
		return i18n.T("몇 시인지 말씀이 없어서 %s에 알려 드릴게요.", "You named no hour, so I'll remind you at %s.").F(i18n.Clock(due))
	case wait >= 12*time.Hour:
		return i18n.T("그때 알려 드릴게요.", "I'll remind you then.")
	case wait >= 5*time.Minute:
		wait = wait.Round(time.Minute)
	}
	// A message's time is in whole seconds, so rounding up gives back the delay that was asked for.
	wait = (wait + time.Second - 1).Truncate(time.Second)
	return i18n.T("%s 뒤에 알려 드릴게요.", "I'll remind you in %s.").F(i18n.Duration(wait))
}

// switchLabel names what differs about the other time: "오후 10시로", "12월 25일(금)로".
func switchLabel(due, other time.Time) i18n.Text {
	if other.Hour() == due.Hour() {
		return i18n.T("%s로", "Make it %s").F(i18n.Date(other, time.Now()))
	}
	spoken := other.Format("3시로")
	if other.Minute() > 0 {
		spoken = other.Format("3시 4분으로")
	}
	half := "오전 "
	if other.Hour() >= 12 {
		half = "오후 "
	}
	return i18n.Text{Ko: half + spoken, En: "Make it " + i18n.Clock(other).En}
}

func removedMessage(to family.Member, r reminder) outbox.Message {
	return message(to, i18n.T("🗑 지웠어요: %s", "🗑 Removed: %s").F(r.line()), r.button(undoLabel, undoRemove, 0))
}

func ringMessage(to family.Member, r reminder) outbox.Message {
	text := i18n.Same("⏰ %s\n%s").F(r.title, i18n.Clock(r.due))
	if late := time.Since(r.due); late > lateAfter {
		text = i18n.T("⏰ %s (늦은 알림)\n%s 알림인데, 제가 꺼져 있어서 %s 늦었어요. 죄송해요.",
			"⏰ %s (late)\nThis was for %s, but I was offline, so it's %s late. Sorry.").
			F(r.title, moment(r.due), i18n.Duration(late.Round(time.Minute)))
	}
	return message(to, text,
		r.button(i18n.T("했어요", "Done"), finish, 0),
		r.button(i18n.T("10분 뒤", "10 min"), snooze, 10),
		r.button(i18n.T("1시간 뒤", "1 hour"), snooze, 60),
		r.button(i18n.T("내일", "Tomorrow"), tomorrow, 0))
}

func snoozedMessage(to family.Member, r reminder) outbox.Message {
	return message(to, i18n.T("💤 %s\n%s에 다시 알려 드릴게요.", "💤 %s\nI'll remind you again: %s.").F(r.title, moment(r.due)))
}

// standing answers a button that no longer applies. The zero reminder is one
// that is forgotten, or someone else's.
func (r reminder) standing() i18n.Text {
	switch r.state {
	case pending:
		return i18n.T("이 알림은 %s에 울려요.", "This reminder is set for %s.").F(moment(r.due))
	case rung:
		return i18n.T("이미 울린 알림이에요.", "This reminder has rung already.")
	case done:
		return i18n.T("이미 끝낸 알림이에요.", "This reminder is done already.")
	}
	return i18n.T("이제 없는 알림이에요.", "This reminder is gone.")
}
