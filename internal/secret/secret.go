// Package secret keeps tokens, keys and passwords out of logs, errors, chats
// and model requests.
package secret

import (
	"cmp"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"jipsa/internal/i18n"
)

// Mask stands where a secret was.
const Mask = "[redacted]"

const (
	// minSecretLen is the shortest value that is hidden at all.
	minSecretLen = 6
	// minWordLen is the shortest value hidden although it reads as a word.
	minWordLen = 12
)

// Set is the secrets that a process knows. It is safe for concurrent use. The
// zero Set and a nil *Set know none, and still hide what looks like a bot token.
type Set struct {
	mu        sync.RWMutex
	spellings []string
}

// Add makes the values secret, in every spelling that a URL or a log gives
// them. It passes over the placeholders that local model servers take as a key
// ("ollama", "none", "lm-studio"), since hiding those would blank ordinary words.
func (s *Set) Add(values ...string) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, value := range values {
		for _, spelling := range spellings(strings.TrimSpace(value)) {
			if !isPlaceholder(spelling) && !slices.Contains(s.spellings, spelling) {
				s.spellings = append(s.spellings, spelling)
			}
		}
	}
}

func spellings(value string) []string {
	quoted := strconv.Quote(value)
	return []string{
		value,
		url.QueryEscape(value),
		url.PathEscape(value),
		url.User(value).String(),
		quoted[1 : len(quoted)-1],
		secretHalf(value),
	}
}

func isPlaceholder(value string) bool {
	isWord := !strings.ContainsFunc(value, func(r rune) bool { return !isLetter(r) && r != '-' })
	return len(value) < minSecretLen || isWord && len(value) < minWordLen
}

// span is the bytes of a text from start up to end.
type span struct{ start, end int }

// Redact returns text with Mask in place of each known secret and of anything
// shaped like a Telegram bot token. It allocates nothing when there is neither.
func (s *Set) Redact(text string) string {
	spans := append(s.knownSpans(text), tokenSpans(text)...)
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, hidden := range spans {
		if hidden.start >= done { // else it overlaps the last, and shares its Mask
			out.WriteString(text[done:hidden.start])
			out.WriteString(Mask)
		}
		done = max(done, hidden.end)
	}
	out.WriteString(text[done:])
	return out.String()
}

func (s *Set) knownSpans(text string) []span {
	if s == nil {
		return nil
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	var spans []span
	for _, spelling := range s.spellings {
		for at := index(text, spelling, 0); at >= 0; at = index(text, spelling, at+1) {
			spans = append(spans, span{at, at + len(spelling)})
		}
	}
	return spans
}

// index is the first place at or after from where text holds part, or -1.
func index(text, part string, from int) int {
	if at := strings.Index(text[from:], part); at >= 0 {
		return from + at
	}
	return -1
}

// Error returns err with its message, and what i18n.Explain says of it,
// redacted. errors.Is and errors.As still reach the original, so what they
// return is not redacted. An error that shows no secret comes back as it is.
func (s *Set) Error(err error) error {
	if err == nil {
		return nil
	}
	message := s.Redact(err.Error())
	if message == err.Error() {
		return err
	}
	said := i18n.Explain(err)
	said = i18n.Text{Ko: s.Redact(said.Ko), En: s.Redact(said.En)}
	return &redactedError{message: message, causes: []error{said.Err(), err}}
}

type redactedError struct {
	message string
	causes  []error
}

func (e *redactedError) Error() string   { return e.message }
func (e *redactedError) Unwrap() []error { return e.causes }

// Writer returns a writer that redacts on the way to w, secrets added later
// included. Each Write is redacted alone, which suits slog's handlers: they
// write a record at a time.
func (s *Set) Writer(w io.Writer) io.Writer { return &writer{secrets: s, to: w} }

type writer struct {
	secrets *Set
	to      io.Writer
}

func (w *writer) Write(p []byte) (int, error) {
	if _, err := io.WriteString(w.to, w.secrets.Redact(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}
