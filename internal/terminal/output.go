package terminal

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"jipsa/assistant"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
)

// deliver shows the chat's waiting messages.
func (t *Terminal) deliver(ctx context.Context) error {
	items, err := outbox.Pending(ctx, t.DB, t.Chat)
	if err != nil {
		return err
	}
	for _, item := range items {
		if err := t.show(item); err != nil {
			return err
		}
		if err := t.DB.Tx(ctx, func(tx *store.Tx) error { return outbox.Sent(tx, item.ID, strconv.FormatInt(item.ID, 10)) }); err != nil {
			return err
		}
	}
	return nil
}

func (t *Terminal) show(item outbox.Item) error {
	lines := []string{item.Text, indent(item.Code), item.Footer}
	if item.File != nil {
		path, err := t.save(item)
		if err != nil {
			return err
		}
		lines = slices.Insert(lines, 0, "📎 "+path)
	}
	t.closeQuestion(item.Replaces.ID)
	switch {
	case assistant.IsQuestion(item.Message):
		t.question = append(t.question, item)
	case len(item.Buttons) > 0:
		t.choices = item
		lines = append(lines, numbered(item.Buttons))
	case item.Replaces.ID == t.choices.ID:
		t.choices = outbox.Item{}
	}
	text := strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
	if item.Replaces != (outbox.Ref{}) {
		text = "→ " + text
	}
	t.screen.message(text)
	return nil
}

// save writes a message's file under a name that no other message's has.
func (t *Terminal) save(item outbox.Item) (string, error) {
	if err := os.MkdirAll(t.Downloads, 0o700); err != nil {
		return "", err
	}
	path := filepath.Join(t.Downloads, fmt.Sprintf("%d-%s", item.ID, filepath.Base(item.File.Name)))
	return path, os.WriteFile(path, item.File.Data, 0o600)
}

func indent(code string) string {
	if code == "" {
		return ""
	}
	return "    " + strings.ReplaceAll(strings.TrimRight(code, "\n"), "\n", "\n    ")
}

// numbered labels each button with what to type for it.
func numbered(rows [][]outbox.Button) string {
	var lines []string
	n := 0
	for _, row := range rows {
		var labels []string
		for _, button := range row {
			n++
			labels = append(labels, fmt.Sprintf("[/%d %s]", n, button.Label))
		}
		lines = append(lines, strings.Join(labels, " "))
	}
	return strings.Join(lines, "\n")
}

// activity shows a turn at work.
type activity struct{ *Terminal }

func (a activity) Text(soFar string) { a.screen.stream(soFar) }

func (a activity) Step(doing, subject string) {
	if a.ShowDetails && subject != "" {
		doing += "\n" + indent(subject)
	}
	if a.ShowSteps {
		a.screen.note(doing)
	}
}

func (activity) End() {}
