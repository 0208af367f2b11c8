package assistant

import (
	"context"
	"slices"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/store"
)

const (
	// taskApproveTimeout is how long a scheduled task's question waits, since
	// nobody was expecting it.
	taskApproveTimeout = 4 * time.Hour
	// maxTaskDelay is the longest that a task gives way to people's messages.
	maxTaskDelay = 5 * time.Minute
)

// Task queues a turn for something that a member asked to have done at this
// time. It takes the same gate as a message of theirs. While the same task is
// still open from its last time, nothing is queued.
func (a *Assistant) Task(ctx context.Context, tx *store.Tx, who family.Member, chat family.Chat, text string) error {
	open, err := store.All(ctx, tx, store.Column[string], `SELECT work ->> '$.task' FROM turns INDEXED BY turns_open
		WHERE ended_at IS NULL AND task AND member_id = ?`, who.ID)
	if err != nil || slices.Contains(open, text) {
		return err
	}
	t := newTurn(Input{Who: who, Chat: chat, SentAt: time.Now(),
		Text: "It is time for this task, which I scheduled earlier. Do it now and tell me the result:\n" + text})
	t.Task, t.TaskText = true, text
	return a.queue(tx, t)
}
