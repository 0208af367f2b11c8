package bottest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

const (
	firstUpdateID = 1000
	maxBatch      = 100
	maxPoll       = 50 * time.Second
	updateLife    = 24 * time.Hour
	pressLife     = 150 * time.Second
)

// Update is something that Telegram tells the bot.
type Update struct {
	ID int

	body    json.RawMessage
	expires time.Time
	owed    bool // delivered again, so no offset confirms it before it is fetched
}

// queue holds the updates that the bot has not confirmed.
type queue struct {
	updates []Update
	nextID  int
	allowed []string
	polls   int // how many have begun; only the latest may go on waiting
}

// Push queues an update of any kind, given as a JSON object without its
// update_id, such as {"poll": {…}}. A kind that the bot did not ask for is lost.
func (s *Server) Push(update string) Update {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(update), &fields); err == nil && len(fields) == 1 {
		defer s.change()()
		for kind, payload := range fields {
			return s.bot.queue.push(kind, payload)
		}
	}
	panic("bottest: an update is a JSON object with one field, not " + update)
}

// Redeliver hands the bot an update once more under the same id, even if the
// bot has confirmed it.
func (s *Server) Redeliver(u Update) {
	defer s.change()()
	u.owed, u.expires = true, time.Now().Add(updateLife)
	s.bot.queue.updates = slices.Insert(s.bot.queue.updates, 0, u)
}

// RestartUpdateIDs gives the next update this id, as Telegram may after an idle
// week. A poll that then arrives with a higher offset confirms it unseen.
func (s *Server) RestartUpdateIDs(id int) {
	defer s.lock()()
	s.bot.queue.nextID = id
}

// Unconfirmed counts the updates that a poll without an offset would still get.
func (s *Server) Unconfirmed() int {
	defer s.lock()()
	return len(s.bot.queue.pending())
}

// SetWebhook makes every poll fail with 409 until the bot deletes the webhook.
func (s *Server) SetWebhook(url string) {
	defer s.change()()
	s.bot.webhook = url
}

func (s *Server) deleteWebhook(req *request) (any, error) {
	s.bot.webhook = ""
	if req.flag("drop_pending_updates") {
		s.bot.queue.updates = nil
	}
	return true, nil
}

func (s *Server) getUpdates(req *request) (any, error) {
	if s.bot.webhook != "" {
		return nil, errWebhook
	}
	q := &s.bot.queue
	var allowed []string
	if req.decode("allowed_updates", &allowed) == nil && allowed != nil {
		q.allowed = allowed
	}
	q.confirm(req.number("offset"))
	q.polls++
	poll := q.polls
	s.wake()

	interruption := func() error {
		switch {
		case s.bot.token != req.token:
			return errUnauthorized
		case s.bot.webhook != "":
			return errWebhook
		case q.polls != poll:
			return errSecondPoller
		}
		return nil
	}
	timeout := min(time.Duration(req.number("timeout"))*time.Second, maxPoll)
	s.waitUntil(req.gone, timeout, func() bool { return interruption() != nil || len(q.pending()) > 0 })
	if err := interruption(); err != nil {
		return nil, err
	}
	return q.fetch(min(max(cmp.Or(req.number("limit"), maxBatch), 1), maxBatch)), nil
}

func (q *queue) push(kind string, payload any) Update {
	life := updateLife
	if kind == "callback_query" {
		life = pressLife
	}
	body, err := json.Marshal(map[string]any{"update_id": q.nextID, kind: payload})
	if err != nil {
		panic(fmt.Sprintf("bottest: encode a %s: %v", kind, err))
	}
	u := Update{ID: q.nextID, body: body, expires: time.Now().Add(life)}
	if q.wants(kind) {
		q.nextID++
		q.updates = append(q.updates, u)
	}
	return u
}

func (q *queue) wants(kind string) bool {
	if len(q.allowed) == 0 {
		return !slices.Contains([]string{"chat_member", "message_reaction", "message_reaction_count"}, kind)
	}
	return slices.Contains(q.allowed, kind)
}

// confirm forgets the updates below offset. A negative offset counts from the end.
func (q *queue) confirm(offset int) {
	if offset < 0 {
		q.updates = q.updates[max(len(q.updates)+offset, 0):]
		return
	}
	q.updates = slices.DeleteFunc(q.updates, func(u Update) bool { return u.ID < offset && !u.owed })
}

func (q *queue) pending() []Update {
	now := time.Now()
	q.updates = slices.DeleteFunc(q.updates, func(u Update) bool { return now.After(u.expires) })
	return q.updates
}

func (q *queue) fetch(limit int) []json.RawMessage {
	batch := make([]json.RawMessage, min(limit, len(q.pending())))
	for i := range batch {
		q.updates[i].owed = false
		batch[i] = q.updates[i].body
	}
	return batch
}
