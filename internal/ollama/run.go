package ollama

import (
	"context"
	"net/http"
	"time"
)

// KeptFor is how long KeepAlive lasts. It is also the server's own default.
const KeptFor = 5 * time.Minute

// Running is a model in memory.
type Running struct {
	Name     string
	Digest   string
	Size     int64     // bytes in use
	SizeVRAM int64     `json:"size_vram"`      // how many of them are on a GPU
	Window   int       `json:"context_length"` // the context it really has
	Expires  time.Time `json:"expires_at"`
}

// Loaded lists the models in memory.
func (c *Client) Loaded(ctx context.Context) ([]Running, error) {
	var answer struct{ Models []Running }
	err := c.call(ctx, http.MethodGet, "ps", nil, &answer)
	return answer.Models, err
}

// KeepAlive loads a model without asking it anything, and returns once it is in
// memory. It stays there for KeptFor after its last use.
func (c *Client) KeepAlive(ctx context.Context, model string) error {
	return c.call(ctx, http.MethodPost, "generate", map[string]any{"model": model, "keep_alive": KeptFor.String(), "stream": false}, nil)
}
