package store

import (
	"context"
	"time"
)

// Recheck is the longest that a loop waits before it reads its table again.
// That is how it learns of rows from another process, and of a changed clock.
const Recheck = time.Second

// Signal wakes the one loop that works through a table.
type Signal chan struct{}

// NewSignal returns a Signal that is not raised.
func NewSignal() Signal { return make(Signal, 1) }

// Raise ends the current Wait, or else the next one.
func (s Signal) Raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Wait returns true when the Signal is raised or d has passed, and false when
// ctx has ended.
func (s Signal) Wait(ctx context.Context, d time.Duration) bool {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-s:
	case <-timer.C:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// Sleep returns true after d, or false as soon as ctx ends.
func Sleep(ctx context.Context, d time.Duration) bool { return Signal(nil).Wait(ctx, d) }
