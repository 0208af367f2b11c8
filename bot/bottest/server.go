// Package bottest is a fake of Telegram's Bot API that refuses what Telegram
// refuses, together with the people on the other side of it.
//
//	tg := bottest.New(token) // an http.Handler
//	mom := tg.User(100, "엄마", "ko")
//	mom.Say("10분 뒤에 알려 줘")
//	receipt := mom.Await(t, "✅")
//	mom.Press(receipt, "되돌리기")
//
// It waits only on channels and timers, so it runs on the real clock and on
// that of testing/synctest. Everything here is safe for concurrent use.
package bottest

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-telegram/bot/models"
)

// Username is the bot's name, as in /help@Username and t.me/Username.
const Username = "jipsa_test_bot"

// Server is Telegram as one bot sees it.
type Server struct {
	// Patience is how long Await and its kin wait: 30 seconds unless changed
	// before they are called.
	Patience time.Duration

	mu        sync.Mutex
	changed   chan struct{} // closed and replaced whenever the state changes
	bot       *account
	people    map[int64]bool // every id given to User
	calls     []*Call
	hooks     map[string]Hook
	throttled int
}

// account is everything that belongs to one bot id.
type account struct {
	token    string
	me       models.User
	queue    queue
	webhook  string
	commands map[string][]models.BotCommand // by language code
	chats    map[int64]*chat
	files    map[string][]byte // what people have sent in, by file id
	queries  []query           // a query's id is its index plus one
	sends    window
}

// New returns a server that accepts token, which has the form "123:secret".
func New(token string) *Server {
	s := &Server{
		Patience: 30 * time.Second,
		changed:  make(chan struct{}),
		people:   map[int64]bool{},
		hooks:    map[string]Hook{},
	}
	s.SetToken(token)
	return s
}

// SetToken makes token the only valid one. With the same number before the
// colon it is the same bot. With another it is a new bot, which nobody has
// written to and whose update ids start over.
func (s *Server) SetToken(token string) {
	number, _, _ := strings.Cut(token, ":")
	id, err := strconv.ParseInt(number, 10, 64)
	if err != nil {
		panic(`bottest: a token has the form "123:secret"`)
	}
	defer s.change()()
	if s.bot == nil || s.bot.me.ID != id {
		s.bot = &account{
			me:       models.User{ID: id, IsBot: true, FirstName: "Jipsa", Username: Username},
			queue:    queue{nextID: firstUpdateID},
			commands: map[string][]models.BotCommand{},
			chats:    map[int64]*chat{},
			files:    map[string][]byte{},
		}
	}
	s.bot.token = token
}

// ServeHTTP answers /bot<token>/<method>.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path, isAPI := strings.CutPrefix(r.URL.Path, "/bot")
	token, method, _ := strings.Cut(path, "/")
	if !isAPI {
		s.download(w, r)
		return
	}
	req, err := readRequest(r, token, method)
	if err != nil {
		respond(w, nil, err)
		return
	}
	call, fault := s.admit(req)
	switch {
	case fault.Hang:
		<-r.Context().Done()
		panic(http.ErrAbortHandler)
	case fault.Drop:
		panic(http.ErrAbortHandler)
	}
	result, err := s.perform(req, call, fault)
	if fault.LoseReply {
		panic(http.ErrAbortHandler)
	}
	respond(w, result, err)
}

// perform carries out the request, unless fault refuses it, and records the outcome.
func (s *Server) perform(req *request, call *Call, fault Fault) (result any, err error) {
	defer s.change()()
	if err = fault.refusal(); err == nil {
		result, err = s.dispatch(req)
	}
	call.Status = http.StatusOK
	if err != nil {
		refusal := asRefusal(err)
		call.Status, call.Error = refusal.status, refusal.description
	}
	return result, err
}

func (s *Server) dispatch(req *request) (any, error) {
	if req.token != s.bot.token {
		return nil, errUnauthorized
	}
	switch strings.ToLower(req.method) {
	case "getme":
		return s.bot.me, nil
	case "getupdates":
		return s.getUpdates(req)
	case "deletewebhook":
		return s.deleteWebhook(req)
	case "getwebhookinfo":
		return models.WebhookInfo{URL: s.bot.webhook, PendingUpdateCount: len(s.bot.queue.pending())}, nil
	case "setmycommands":
		return s.setMyCommands(req)
	case "sendmessage":
		return s.sendMessage(req)
	case "senddocument":
		return s.sendDocument(req)
	case "editmessagetext":
		return s.editMessageText(req)
	case "editmessagereplymarkup":
		return s.editMessageReplyMarkup(req)
	case "answercallbackquery":
		return s.answerCallbackQuery(req)
	case "getfile":
		return s.getFile(req)
	case "sendchataction":
		return s.sendChatAction(req)
	case "sendmessagedraft":
		return s.sendMessageDraft(req)
	}
	return nil, errNotFound
}

func respond(w http.ResponseWriter, result any, err error) {
	status, body := http.StatusOK, map[string]any{"ok": true, "result": result}
	if err != nil {
		refusal := asRefusal(err)
		status = refusal.status
		body = map[string]any{"ok": false, "error_code": status, "description": refusal.description}
		if refusal.retryAfter > 0 {
			body["parameters"] = map[string]int{"retry_after": refusal.retryAfter}
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // It fails only when the client has left.
}

// lock takes the lock in order to read. Use it as defer s.lock()().
func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

// change is lock for writers: unlocking wakes everyone who waits.
func (s *Server) change() (unlock func()) {
	s.mu.Lock()
	return func() {
		s.wake()
		s.mu.Unlock()
	}
}

func (s *Server) wake() {
	close(s.changed)
	s.changed = make(chan struct{})
}

// waitUntil reports whether ready came true before the timeout and before
// cancel closed. The caller holds the lock, which is released while waiting.
func (s *Server) waitUntil(cancel <-chan struct{}, timeout time.Duration, ready func() bool) bool {
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	for over := false; !ready(); {
		if over {
			return false
		}
		changed := s.changed
		s.mu.Unlock()
		select {
		case <-changed:
		case <-timer.C:
			over = true
		case <-cancel:
			over = true
		}
		s.mu.Lock()
	}
	return true
}
