package terminal

import (
	"fmt"
	"strings"
	"sync"

	"jipsa/internal/console"
)

// screen keeps messages, streamed text and the prompt from running into each
// other. A pipe gets whole messages alone.
type screen struct {
	console *console.Console

	mu       sync.Mutex
	prompted string // The prompt on the last line, if that is where the cursor is.
	streamed string // The answer so far, if that is.
}

func (s *screen) prompt(prompt string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.console.Interactive && s.prompted != prompt && s.streamed == "" {
		s.breakLine()
		fmt.Fprint(s.console.Err, prompt)
		s.prompted = prompt
	}
}

// entered notes that the person's Enter has ended the line.
func (s *screen) entered() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.prompted = ""
}

func (s *screen) stream(soFar string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.console.Interactive {
		s.extend(strings.TrimSpace(soFar))
	}
}

// message writes only the rest of an answer that has been streamed in part.
func (s *screen) message(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.extend(text)
	s.breakLine()
}

func (s *screen) note(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.breakLine()
	fmt.Fprintln(s.console.Err, console.Inert(text))
}

func (s *screen) endLine() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.breakLine()
}

func (s *screen) extend(text string) {
	if s.prompted != "" || !strings.HasPrefix(text, s.streamed) {
		s.breakLine()
	}
	fmt.Fprint(s.console.Out, console.Inert(text[len(s.streamed):]))
	s.streamed = text
}

func (s *screen) breakLine() {
	if s.prompted != "" || s.streamed != "" {
		fmt.Fprintln(s.console.Out)
	}
	s.prompted, s.streamed = "", ""
}
