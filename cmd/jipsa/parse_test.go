package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jipsa/assistant"
	"jipsa/internal/phrase"
	"jipsa/internal/tool"
	"jipsa/sched/zone"
)

func quickLane() (*assistant.Assistant, time.Time) {
	seoul, _ := zone.Load("Asia/Seoul")
	p := &process{}
	p.config.Zone = seoul
	return p.wire(nil, p.sandbox(""), nil).Assistant, time.Date(2026, time.December, 25, 10, 0, 0, 0, seoul)
}

// messages returns the rows of testdata, as sent on Friday 2026-12-25 at 10:00.
//
//	text | title | times   is a new entry: "12-26 09:00, 12-27 09:00", "12-26", or "?" if it must be asked
//	text | intent          is another request
//	text                   must be left to the model
//
// A row that starts with "~" may be left to the model, but must not be misread.
func messages(t testing.TB) (rows [][]string) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				rows = append(rows, strings.Split(line, " | "))
			}
		}
	}
	return rows
}

func TestMessages(t *testing.T) {
	lane, now := quickLane()
	for _, row := range messages(t) {
		text, optional := strings.CutPrefix(row[0], "~")
		p := read(lane, text, now)
		var got []string
		switch {
		case p.Intent == "other" && optional:
			continue
		case p.Intent == "schedule_set" && len(p.Calls) == 1:
			times := []string{"?"}
			for i, at := range p.Next {
				if len(row) < 3 || i <= strings.Count(row[2], ",") {
					times = append(times[:i], strings.Replace(at[len("2026-"):], "T", " ", 1))
				}
			}
			got = []string{p.Title, strings.Join(times, ", ")}
		case p.Intent != "other":
			got = []string{p.Intent + strings.Repeat("+", len(p.Calls)-1)}
		}
		if phrase.Key(strings.Join(got, "|")) != phrase.Key(strings.Join(row[1:], "|")) {
			t.Errorf("%s: got %q, want %q", text, got, row[1:])
		}
	}
}

func FuzzQuickLane(f *testing.F) {
	for i, row := range messages(f) {
		if i%10 == 0 {
			f.Add(row[0])
		}
	}
	lane, now := quickLane()
	f.Fuzz(func(t *testing.T, text string) {
		if p := read(lane, text, now); p.Intent == "schedule_set" && p.Title == "" || p.Intent == "" {
			t.Errorf("%q: %+v", text, p)
		}
	})
}

func BenchmarkQuickLane(b *testing.B) {
	lane, now := quickLane()
	rows := messages(b)
	b.Run("message", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			lane.Read(tool.Call{Now: now}, rows[i%len(rows)][0])
		}
	})
	for name, times := range map[string]int{"400B": 10, "4000B": 100} {
		text := strings.Repeat("내일 9시에 엄마랑 가고 그 ", times) + "알려줘"
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				lane.Read(tool.Call{Now: now}, text)
			}
		})
	}
}
