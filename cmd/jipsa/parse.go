package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"jipsa/assistant"
	"jipsa/internal/i18n"
	"jipsa/internal/tool"
	"jipsa/sched/when"
	"jipsa/skills/schedule"
	"jipsa/skills/schedule/request"
)

// maxParseLine is the longest line that `parse --jsonl` reads, in bytes.
const maxParseLine = 1 << 20

// parsed is how the quick lane reads one sentence.
type parsed struct {
	Intent string   `json:"intent"`
	Title  string   `json:"title,omitempty"`
	At     string   `json:"at,omitempty"`
	Next   []string `json:"next,omitempty"`
	Calls  []call   `json:"calls,omitempty"`
	Error  string   `json:"error,omitempty"` // What is wrong with the input line.
}

type call struct {
	Tool string `json:"tool"`
	Args any    `json:"args"`
}

// parse shows how sentences are read. It opens no database.
func (p *process) parse(words []string, jsonl bool) error {
	if err := p.configure(); err != nil {
		return err
	}
	if jsonl == (len(words) > 0) {
		return i18n.T("문장 하나를 주거나 --jsonl 만 써 주세요: jipsa parse \"내일 9시 미팅 잡아줘\"",
			"Give one sentence, or --jsonl alone: jipsa parse \"remind me to call Mom at 6\"").Err()
	}
	lane := p.wire(nil, p.sandbox(""), nil).Assistant
	out := json.NewEncoder(p.console.Out)
	out.SetEscapeHTML(false)
	if !jsonl {
		return out.Encode(read(lane, strings.Join(words, " "), time.Now().In(p.config.Zone)))
	}

	lines := bufio.NewScanner(transform.NewReader(os.Stdin, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	lines.Buffer(nil, maxParseLine)
	var failed error
	number := 1
	for ; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		text, now, ok := p.sentenceIn(lines.Bytes())
		answer := read(lane, text, now)
		if !ok {
			why := i18n.T(`%d번째 줄: {"text": "…", "now": "2026-12-25T10:00:00"} 형식이어야 해요.`,
				`Line %d: it should be like {"text": "…", "now": "2026-12-25T10:00:00"}.`).F(number)
			answer, failed = parsed{Intent: "other", Error: why.In(p.console.Lang)}, cmp.Or(failed, why.Err())
		}
		if err := out.Encode(answer); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return i18n.T("%d번째 줄이 1MB를 넘어요.", "Line %d is over 1 MB.").F(number).Err()
	}
	return cmp.Or(lines.Err(), failed)
}

func (p *process) sentenceIn(line []byte) (text string, now time.Time, ok bool) {
	var in struct {
		Text *string
		Now  string
	}
	if now = time.Now().In(p.config.Zone); json.Unmarshal(line, &in) != nil || in.Text == nil {
		return "", now, false
	}
	for _, layout := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04", time.RFC3339, time.DateTime} {
		if t, err := time.ParseInLocation(layout, in.Now, p.config.Zone); err == nil {
			return *in.Text, t.In(p.config.Zone), true
		}
	}
	return *in.Text, now, in.Now == ""
}

func read(lane *assistant.Assistant, text string, now time.Time) parsed {
	out := parsed{Intent: "other"}
	if reading := lane.Read(tool.Call{Now: now}, text); reading.Sure() {
		out.Intent = reading.Intent
		for _, r := range reading.Requests {
			out.Calls = append(out.Calls, call(r))
		}
		if add, ok := reading.Requests[0].Args.(request.Add); ok {
			out.Title = add.Title
			out.At, out.Next = schedule.Preview(add, now)
		}
	}
	if out.At == "" {
		if t, err := when.Find(text, now); err == nil {
			out.At = t.Stamp()
		}
	}
	return out
}
