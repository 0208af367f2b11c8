package schedule

import (
	"context"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

const (
	refreshEvery = time.Hour
	// tellAfter is how many failed readings in a row the person hears of.
	tellAfter = 24
)

// KeepFresh reads each followed calendar when it is due, until ctx ends.
func (s *Schedule) KeepFresh(ctx context.Context) {
	for wait := time.Second; s.resumed.Wait(ctx, wait); wait = time.Minute {
		due, err := subscriptions(ctx, s.DB, `due_at <= ? ORDER BY due_at`, time.Now().UnixMilli())
		for _, sub := range due {
			if failed := s.refresh(ctx, sub); failed != nil {
				err = failed
			}
		}
		if err != nil && ctx.Err() == nil {
			s.Log.Error("Can't refresh the calendars.", "error", err)
		}
	}
}

// refresh reads a calendar again. One that can't be read keeps its events.
func (s *Schedule) refresh(ctx context.Context, sub subscription) error {
	who, err := s.Family.ByID(ctx, s.DB, sub.member)
	if err != nil {
		return err
	}
	calendar, trouble := s.read(ctx, sub, who.Zone)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		// It may have been dropped or read anew meanwhile.
		current, err := tx.Changed(`UPDATE calendars SET due_at = ?, failures = iif(?, failures + 1, 0) WHERE id = ? AND due_at = ?`,
			time.Now().Add(refreshEvery).UnixMilli(), trouble != nil, sub.id, sub.due.UnixMilli())
		if !current {
			return err
		}
		d, err := s.writing(ctx, tx, tool.Call{Who: who, Now: time.Now()})
		switch {
		case err != nil:
			return err
		case trouble == nil:
			t, err := d.merge(calendar, sub.digests)
			if err != nil || t.same == len(sub.digests) && t.same == len(t.digests) {
				return err
			}
			return tx.Exec(`UPDATE calendars SET digests = ? WHERE id = ?`, store.JSON(t.digests), sub.id)
		case sub.failures+1 != tellAfter || who.TelegramID == 0:
			return nil
		}
		return s.Outbox.Add(ctx, tx, who.Phone(), d.message(reply{text: i18n.T(
			"⚠️ %s 캘린더를 하루째 읽지 못하고 있어요. %s\n일정은 마지막으로 읽은 그대로예요. 주소가 바뀌었다면 /subscribe 로 다시 넣어 주세요.",
			"⚠️ I haven't been able to read the calendar %s for a day. %s\nIts events stay as last read. If its address has changed, send it with /subscribe.").
			F(sub.name, i18n.Explain(trouble))}))
	})
}
