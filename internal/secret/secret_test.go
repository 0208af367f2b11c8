package secret_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"

	"jipsa/internal/i18n"
	"jipsa/internal/secret"
)

const (
	half     = "AAFakeFakeFakeFake_FakeFake-Fake123"
	token    = "1234567890:" + half
	stranger = "987654321:AAOtherOtherOtherOtherOtherOther456"
	key      = `k3y/with "odd"+chars@\`
)

func setOf(values ...string) *secret.Set {
	var s secret.Set
	s.Add(values...)
	return &s
}

func TestRedact(t *testing.T) {
	s := setOf(token, key, "first-0verlap", "0verlap-second", " padded-k3y\n", "42:short-h4lf")
	for text, want := range map[string]string{
		`Post "https://host/bot` + token + `/getUpdates": EOF`: `Post "https://host/bot[redacted]/getUpdates": EOF`,
		"토큰은 " + token + "이에요":                                 "토큰은 [redacted]이에요",
		token + " " + token:                                    "[redacted] [redacted]",
		"half " + half:                                         "half [redacted]",
		"half short-h4lf":                                      "half [redacted]",
		"?t=" + url.QueryEscape(token) + "&a=1":                "?t=[redacted]&a=1",
		"unknown " + stranger + ".":                            "unknown [redacted].",
		"unknown " + url.QueryEscape(stranger):                 "unknown [redacted]",
		"?k=" + url.QueryEscape(key):                           "?k=[redacted]",
		"/" + url.PathEscape(key):                              "/[redacted]",
		url.UserPassword("me", key).String():                   "me:[redacted]",
		fmt.Sprintf("%q", key):                                 `"[redacted]"`,
		"(first-0verlap-second)":                               "([redacted])",
		"Bearer padded-k3y":                                    "Bearer [redacted]",
	} {
		if got := s.Redact(text); got != want {
			t.Errorf("Redact(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestRedactLeavesOrdinaryText(t *testing.T) {
	s := setOf(token, "", "ollama", "none", "EMPTY", "lm-studio", "not-needed", "1234")
	for _, text := range []string{
		"",
		"none of ollama, lm-studio or EMPTY is not-needed",
		"bot 1234567890: started at 12:34:56",
		"sha256:" + strings.Repeat("ab12", 16),
		"main.go:120:a_very_long_identifier_that_goes_on_and_on",
	} {
		if got := s.Redact(text); got != text {
			t.Errorf("Redact(%q) = %q", text, got)
		}
	}
}

func TestNilSetStillHidesTokens(t *testing.T) {
	var s *secret.Set
	s.Add(key)
	if got, want := s.Redact(token+" "+key), secret.Mask+" "+key; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestErrorKeepsItsCauses(t *testing.T) {
	s := setOf(token)
	err := s.Error(&url.Error{Op: "Get", URL: "/bot" + token, Err: io.EOF})
	if got, want := fmt.Sprintf("%+v", err), `Get "/bot[redacted]": EOF`; got != want {
		t.Errorf("message = %q, want %q", got, want)
	}
	if _, ok := errors.AsType[*url.Error](err); !ok || !errors.Is(err, io.EOF) {
		t.Error("the causes are out of reach")
	}
	if s.Error(nil) != nil {
		t.Error("nil became an error")
	}
}

func TestErrorRedactsBothLanguages(t *testing.T) {
	err := setOf(key).Error(i18n.T("%s 키가 틀려요.", "The key %s is wrong.").F(key).Err())
	want := i18n.T("[redacted] 키가 틀려요.", "The key [redacted] is wrong.")
	if got := i18n.Explain(err); got != want {
		t.Errorf("Explain = %v, want %v", got, want)
	}
}

func TestWriterUnderSlog(t *testing.T) {
	var s secret.Set
	var out bytes.Buffer
	w := s.Writer(&out)
	s.Add(key)
	for _, handler := range []slog.Handler{slog.NewTextHandler(w, nil), slog.NewJSONHandler(w, nil)} {
		out.Reset()
		slog.New(handler).Info("using "+token, "err", errors.New("bad key "+key))
		if got := out.String(); strings.Count(got, secret.Mask) != 2 || strings.Contains(got, "k3y") {
			t.Errorf("%T wrote %s", handler, got)
		}
	}
	if n, err := io.WriteString(w, token); n != len(token) || err != nil {
		t.Errorf("Write = %d, %v; want %d, nil", n, err, len(token))
	}
}

func TestWriterReportsFailure(t *testing.T) {
	_, closed := io.Pipe()
	closed.Close()
	if _, err := io.WriteString(setOf().Writer(closed), "line"); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("err = %v", err)
	}
}

func TestConcurrentUse(t *testing.T) {
	var s secret.Set
	var wg sync.WaitGroup
	for i := range 8 {
		wg.Go(func() {
			value := fmt.Sprintf("secret-number-%d", i)
			s.Add(value)
			if got := s.Redact(value); got != secret.Mask {
				t.Errorf("Redact(%q) = %q", value, got)
			}
		})
	}
	wg.Wait()
}

func FuzzRedact(f *testing.F) {
	f.Add("see /bot", "/getMe")
	f.Add(stranger, "123456%3a"+half)
	s := setOf(token, key)
	shape := regexp.MustCompile(`[0-9]{6}(:|%3[Aa])[\w-]{30}`)
	f.Fuzz(func(t *testing.T, before, after string) {
		for _, middle := range []string{"", half, key} {
			got := s.Redact(before + middle + after)
			if strings.Contains(got, half) || strings.Contains(got, key) || shape.MatchString(got) {
				t.Errorf("a secret is left in %q", got)
			}
		}
	})
}

func BenchmarkRedactCleanLine(b *testing.B) {
	s := setOf(token, "sk-or-v1-0123456789abcdef")
	line := `time=2026-12-25T10:00:00.000+09:00 level=INFO msg="turn finished" chat=123456789 steps=2 took=1.2s`
	b.ReportAllocs()
	b.SetBytes(int64(len(line)))
	for b.Loop() {
		s.Redact(line)
	}
}
