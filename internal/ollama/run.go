package ollama

import (
	"context"
	"strconv"
	"time"
)

// DefaultWindow is the context that Ollama gives a model on a home computer.
const DefaultWindow = 4096

const widenedMark = "-jipsa-ctx"

// Running is a model in memory.
type Running struct {
	Name     string
	Size     int64     // bytes in use
	SizeVRAM int64     `json:"size_vram"`      // how many of them are on a GPU
	Window   int       `json:"context_length"` // the context it really has
	Expires  time.Time `json:"expires_at"`
}

// Loaded lists the models in memory.
func (c *Client) Loaded(ctx context.Context) ([]Running, error) {
	var answer struct{ Models []Running }
	err := c.call(ctx, "ps", nil, &answer)
	return answer.Models, err
}

// KeepAlive loads a model without asking it anything, and returns once it is in
// memory. It stays there for as long as the server is set to keep an idle model,
// five minutes by default, so a server set to keep it for good is not overruled.
func (c *Client) KeepAlive(ctx context.Context, model string) error {
	return c.call(ctx, "generate", map[string]any{"model": model, "stream": false}, &struct{}{})
}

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
