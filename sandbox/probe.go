package sandbox

import (
	"errors"

	"jipsa/internal/i18n"
)

// Unavailable is the error that says why no sandbox can start here.
type Unavailable struct {
	Why i18n.Text
	Fix string // the command that puts it right; empty if none does
}

func (u *Unavailable) Error() string { return u.Why.En }

// Unwrap lets i18n.Explain find the reason in both languages.
func (u *Unavailable) Unwrap() error { return u.Why.Err() }

// Probe returns nil if a sandbox can start, and otherwise why not. It finds
// out by starting one. Only success is remembered, so a fix needs no restart.
func (s *Sandbox) Probe() *Unavailable {
	_, err := s.findJail()
	problem, _ := errors.AsType[*Unavailable](err)
	return problem
}

// findJail fails only with *Unavailable.
func (s *Sandbox) findJail() (jail, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var err error
	if s.jail == nil {
		s.jail, err = s.probe()
	}
	return s.jail, err
}
