package ollama

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// DefaultWindow is the context that Ollama gives a model on a home computer.
const DefaultWindow = 4096

const widenedMark = "-jipsa-ctx"

// Widen creates, or brings up to date, the model called WidenedName(model, window):
// the same weights with another context window. It is the only way to set one for
// the OpenAI-compatible API, and takes no disk space.
func (c *Client) Widen(ctx context.Context, model string, window int) error {
	return c.follow(ctx, "create", map[string]any{
		"model":      WidenedName(model, window),
		"from":       model,
		"parameters": map[string]any{"num_ctx": window},
	}, func(status) {})
}

// WidenedName is the name of the copy that Widen makes of an installed model.
func WidenedName(model string, window int) string {
	return model + widenedMark + strconv.Itoa(window)
}

// Original undoes WidenedName, and leaves any other name as it is.
func Original(name string) string {
	original, window, _ := strings.Cut(name, widenedMark)
	if _, err := strconv.Atoi(window); err != nil {
		return name
	}
	return original
}

// Prune deletes the widened copies of models that have been removed, which would
// otherwise keep their gigabytes on the disk.
func (c *Client) Prune(ctx context.Context) error {
	models, err := c.Tags(ctx)
	if err != nil {
		return err
	}
	for _, widened := range models {
		if slices.ContainsFunc(models, func(m Model) bool { return m.Is(Original(widened.Name)) }) {
			continue
		}
		if err := c.call(ctx, http.MethodDelete, "delete", map[string]any{"model": widened.Name}, nil); err != nil {
			return err
		}
	}
	return nil
}
