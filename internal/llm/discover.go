package llm

import (
	"context"
	"errors"
	"net/http"
	"time"

	"jipsa/internal/ollama"
)

// lookLimit bounds a question to the server that needs no model loaded.
const lookLimit = 15 * time.Second

// Info reports which model is in use. The first call asks the server, and with
// Ollama waits for the model to load; later ones cost nothing, until the server
// has been down or the model has gone.
func (c *Client) Info(ctx context.Context) (Info, error) {
	m, err := c.model(ctx)
	if err != nil {
		return Info{}, err
	}
	info := m.info
	info.Tools = !m.noTools.Load()
	return info, nil
}

// model returns the model in use. Callers share one discovery, which outlives any
// that give up on it.
func (c *Client) model(ctx context.Context) (*model, error) {
	if m := c.found.Load(); m != nil {
		return m, nil
	}
	shared := c.discovering.DoChan("", func() (any, error) {
		if m := c.found.Load(); m != nil {
			return m, nil
		}
		m, err := c.discover(context.WithoutCancel(ctx))
		if err == nil && !m.unsure {
			c.found.Store(m)
		}
		return m, err
	})
	select {
	case result := <-shared:
		return result.Val.(*model), result.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *Client) forget(m *model) { c.found.CompareAndSwap(m, nil) }

func (c *Client) discover(ctx context.Context) (*model, error) {
	look, cancel := context.WithTimeout(ctx, lookLimit)
	defer cancel()
	discover := c.discoverOllama
	_, notOllama := c.ollama.Version(look)
	if errors.Is(notOllama, ollama.ErrUnreachable) {
		return nil, c.fail(ErrDown, notOllama.Error())
	} else if notOllama != nil {
		discover = c.discoverListed
	}
	m, err := discover(ctx)
	if err != nil {
		return nil, err
	}
	// A proxy fails like this while the Ollama behind it starts.
	refusal, refused := errors.AsType[*ollama.Error](notOllama)
	m.unsure = refused && refusal.Status >= http.StatusInternalServerError
	if limit := c.options.ContextTokens; limit > 0 {
		m.info.Window = min(m.info.Window, limit)
	}
	m.noTools.Store(!m.info.Tools || !c.options.NativeTools)
	c.options.Log.Debug("found a model", "model", m.info.Model, "window", m.info.Window, "native_tools", !m.noTools.Load())
	return m, nil
}
