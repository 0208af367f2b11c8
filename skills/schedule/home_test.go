package schedule_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"jipsa/bot/bottest"
	"jipsa/internal/family"
	"jipsa/internal/hometest"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/skills/schedule"
)

const day = 24 * time.Hour

// home is a household whose model is down. It starts on Friday 2026-12-25 at 10:00.
type home struct {
	*hometest.Home
	schedule  *schedule.Schedule
	published sync.Map // Calendars by address.
}

func run(t *testing.T, test func(*home)) {
	hometest.Run(t, func(base *hometest.Home) {
		h := &home{Home: base}
		h.Answer(hometest.Down)
		h.Skills = func() []tool.Skill {
			h.schedule = schedule.New(schedule.Options{
				DB: h.DB, Family: h.Family, Timers: h.Timers, Outbox: h.Outbox, Log: h.Logger,
				RunTask: func(ctx context.Context, tx *store.Tx, who family.Member, chat family.Chat, text string) error {
					return h.Assistant.Task(ctx, tx, who, chat, text)
				},
				Fetch: func(_ context.Context, url string, atHome bool) ([]byte, error) {
					if text, ok := h.published.Load(url); ok && atHome == strings.Contains(url, ".lan/") {
						return []byte(text.(string)), nil
					}
					return nil, errors.New("unreachable")
				},
			})
			return []tool.Skill{h.schedule.Skill()}
		}
		h.Start()
		// Tests skip time with the bot off, and don't want to hear of each outage.
		h.Write(func(tx *store.Tx) error {
			return tx.Exec(`DELETE FROM poll_health; CREATE TRIGGER unwatched BEFORE INSERT ON poll_health BEGIN SELECT raise(IGNORE); END`)
		})
		test(h)
	})
}

// sleepUntil keeps the bot off up to a reading of Seoul's clocks.
func (h *home) sleepUntil(wall string) {
	at, err := time.ParseInLocation("2006-01-02 15:04", wall, h.Family.Zone)
	h.OK(err)
	h.Restart(time.Until(at))
}

// rings checks that the next message leaves at a time, and not before.
func (h *home) rings(u *bottest.User, wall string, parts ...string) bottest.Message {
	h.Helper()
	at, err := time.ParseInLocation("2006-01-02 15:04", wall, h.Family.Zone)
	h.OK(err)
	if wait := time.Until(at); wait > 5*time.Second {
		h.Restart(wait - 5*time.Second)
	}
	m := h.Next(u, append(parts, "⏰", "!늦은", "!late")...)
	if off := time.Since(at); off < 0 || off > 10*time.Second {
		h.Errorf("%q rang at %v, want %v", m.Text, time.Now().In(h.Family.Zone), at)
	}
	return m
}

// quiet checks that nothing comes in so long.
func (h *home) quiet(u *bottest.User, d time.Duration) {
	h.Helper()
	before := len(u.Messages())
	h.Restart(d)
	hometest.Pass(5 * time.Second)
	h.Equal("new messages", len(u.Messages())-before, 0)
}
