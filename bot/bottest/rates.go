package bottest

import (
	"math"
	"time"
)

// Telegram's rates. Messages, documents and edits count; drafts, chat actions
// and toasts do not.
const (
	chatInterval   = time.Second
	chatBurst      = 3
	chatJitter     = 50 * time.Millisecond // Evenly paced requests arrive unevenly.
	groupPerMinute = 20
	totalPerSecond = 30
)

// Throttled counts the calls refused for going over a rate. Faults do not count.
func (s *Server) Throttled() int {
	defer s.lock()()
	return s.throttled
}

// spend takes one message in c out of every allowance, or else out of none.
func (s *Server) spend(c *chat) error {
	now := time.Now()
	if c.rested.Before(now) {
		c.rested = now
	}
	wait := max(
		c.rested.Sub(now)-(chatBurst-1)*chatInterval-chatJitter,
		s.bot.sends.wait(now, totalPerSecond, time.Second),
	)
	if c.isGroup() {
		wait = max(wait, c.sends.wait(now, groupPerMinute, time.Minute))
	}
	if wait > 0 {
		s.throttled++
		return tooManyRequests(int(math.Ceil(wait.Seconds())))
	}
	c.rested = c.rested.Add(chatInterval)
	c.sends = append(c.sends, now)
	s.bot.sends = append(s.bot.sends, now)
	return nil
}

// window holds the times of accepted messages, oldest first.
type window []time.Time

// wait says how long it is until one more fits in a sliding span.
func (w window) wait(now time.Time, limit int, span time.Duration) time.Duration {
	if len(w) < limit {
		return 0
	}
	return w[len(w)-limit].Add(span).Sub(now)
}
