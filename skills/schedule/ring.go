package schedule

import (
	"context"
	"time"

	"jipsa/internal/store"
	"jipsa/sched"
)

// lateAfter is how far behind its time a reminder may ring without saying so.
const lateAfter = time.Minute

func (s *Schedule) ring(ctx context.Context, tx *store.Tx, f sched.Firing) error {
	r, _, err := byID(ctx, tx, f.Who, f.Ref)
	if err != nil || r.state != pending {
		return err
	}
	if r, err = s.save(ctx, tx, r, rung); err != nil {
		return err
	}
	return s.box.Add(ctx, tx, f.Chat, ringMessage(f.Who, r))
}
