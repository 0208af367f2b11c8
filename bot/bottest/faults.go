package bottest

import (
	"cmp"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

// AnyMethod stands for every method in Calls, Intercept and Fail.
const AnyMethod = "*"

// Call is one request from the bot.
type Call struct {
	Method string
	Params map[string]string // structured values are JSON
	Time   time.Time         // of arrival
	Status int               // 0 while it waits, and for good if it hung or was dropped
	Error  string            // the description, if it was refused
}

// Fault is what goes wrong with a call. The zero value is nothing.
type Fault struct {
	Status      int    // refuse the call with this status
	Description string // by default the name of the status
	RetryAfter  int    // refuse the call with a 429 that asks for this many seconds

	Hang      bool // do nothing and say nothing until the client gives up
	Drop      bool // do nothing and drop the connection
	LoseReply bool // carry out the call, then drop the connection
}

func (f Fault) refusal() error {
	switch {
	case f.RetryAfter > 0:
		return tooManyRequests(f.RetryAfter)
	case f.Status != 0:
		return refusal{status: f.Status, description: cmp.Or(f.Description, http.StatusText(f.Status))}
	}
	return nil
}

// Hook decides the fate of a call as it arrives. It may block and may use the
// server. Calls that overlap run it concurrently.
type Hook func(Call) Fault

// Intercept sets the hook of a method; nil removes it. The hook of AnyMethod
// serves the methods that have none.
func (s *Server) Intercept(method string, hook Hook) {
	defer s.lock()()
	s.hooks[strings.ToLower(method)] = hook
}

// Fail sets a hook that gives fault to the next few calls of method.
func (s *Server) Fail(method string, times int, fault Fault) {
	var seen atomic.Int64
	s.Intercept(method, func(Call) Fault {
		if seen.Add(1) > int64(times) {
			return Fault{}
		}
		return fault
	})
}

// Calls returns the calls of method so far, refused ones included, oldest first.
func (s *Server) Calls(method string) []Call {
	defer s.lock()()
	var calls []Call
	for _, call := range s.calls {
		if method == AnyMethod || strings.EqualFold(method, call.Method) {
			calls = append(calls, *call)
		}
	}
	return calls
}

// admit records the request and asks its hook what is to become of it.
func (s *Server) admit(req *request) (*Call, Fault) {
	call := &Call{Method: req.method, Params: req.params, Time: time.Now()}
	unlock := s.lock()
	s.calls = append(s.calls, call)
	hook := s.hooks[strings.ToLower(req.method)]
	if hook == nil {
		hook = s.hooks[AnyMethod]
	}
	unlock()
	if hook == nil {
		return call, Fault{}
	}
	return call, hook(*call)
}
