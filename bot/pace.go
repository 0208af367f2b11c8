package bot

import (
	"context"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"jipsa/internal/store"
)

// Telegram takes about 30 messages a second, and about one a second in a chat,
// where it lets a few through together.
const (
	messagesPerSecond = 30
	chatBurst         = 3
	// paddedSecond leaves room for requests that arrive closer than they left.
	paddedSecond = 1050 * time.Millisecond
	// hintsPerSecond bounds drafts and typing indicators, over all chats.
	hintsPerSecond = 10
)

// pace keeps sending within Telegram's rates.
type pace struct {
	// recent holds a token for each message of the last second. Unlike a token
	// bucket, it allows a full burst and yet never more than the rate in any second.
	recent chan struct{}
	hints  *rate.Limiter

	mu    sync.Mutex
	chats map[int64]*chatPace
}

// chatPace is one chat's share.
type chatPace struct {
	limiter *rate.Limiter
	heard   store.Signal // Raised when the person writes, which shows that the chat works.

	// These are guarded by pace.mu.
	sending   bool      // A goroutine is delivering the chat's messages.
	notBefore time.Time // From a retry_after.
}

func newPace() *pace {
	return &pace{
		recent: make(chan struct{}, messagesPerSecond),
		hints:  rate.NewLimiter(hintsPerSecond, hintsPerSecond),
		chats:  map[int64]*chatPace{},
	}
}

// chat needs p.mu.
func (p *pace) chat(id int64) *chatPace {
	if p.chats[id] == nil {
		p.chats[id] = &chatPace{limiter: rate.NewLimiter(rate.Every(paddedSecond), chatBurst), heard: store.NewSignal()}
	}
	return p.chats[id]
}

// claim makes the caller a chat's one sender until release, or returns nil if it has one.
func (p *pace) claim(chatID int64) *chatPace {
	p.mu.Lock()
	defer p.mu.Unlock()
	c := p.chat(chatID)
	if c.sending {
		return nil
	}
	c.sending = true
	return c
}

// release ends a claim, and forgets the chats that have nothing to remember.
func (p *pace) release(c *chatPace) {
	p.mu.Lock()
	defer p.mu.Unlock()
	c.sending = false
	maps.DeleteFunc(p.chats, func(_ int64, c *chatPace) bool {
		return !c.sending && c.limiter.Tokens() >= chatBurst && time.Until(c.notBefore) <= 0
	})
}

func (p *pace) heardFrom(chatID int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c := p.chats[chatID]; c != nil && c.sending {
		c.heard.Raise()
	}
}

// holdUntil keeps everything from a chat until a time.
func (p *pace) holdUntil(chatID int64, until time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c := p.chat(chatID); until.After(c.notBefore) {
		c.notBefore = until
	}
}

// admit waits until a message may go to the chat, and returns false if ctx ends first.
func (p *pace) admit(ctx context.Context, c *chatPace) bool {
	p.mu.Lock()
	held := time.Until(c.notBefore)
	p.mu.Unlock()
	// The chat's token is spent last, so that it is spent when the message leaves.
	short := time.Duration((1 - c.limiter.Tokens()) * float64(paddedSecond))
	if wait := max(held, short); wait > 0 && !store.Sleep(ctx, wait) {
		return false
	}
	select {
	case p.recent <- struct{}{}:
		time.AfterFunc(paddedSecond, func() { <-p.recent })
		c.limiter.Reserve()
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// admitHint reports whether a draft or typing indicator may go to a chat now.
// Those give way to messages.
func (p *pace) admitHint(chatID int64) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c := p.chats[chatID]; c != nil && time.Until(c.notBefore) > 0 {
		return false
	}
	return len(p.recent) < messagesPerSecond-hintsPerSecond && p.hints.Allow()
}
