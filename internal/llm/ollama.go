package llm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"jipsa/internal/ollama"
)

const (
	// wantedWindow holds the prompt, a few turns and a tool's result.
	wantedWindow = 8192
	// loadLimit is how long Ollama itself waits for a model to load.
	loadLimit = 5 * time.Minute

	warmInterval = ollama.KeptFor / 2
)

func (c *Client) discoverOllama(ctx context.Context) (*model, error) {
	base, err := c.pickInstalled(ctx)
	if err != nil {
		return nil, err
	}
	m := &model{id: base.Name, info: Info{Model: base.Name, Parallel: 1, Ollama: true, Tools: base.Can("tools")}}
	if base.Cloud {
		m.info.Window = cmp.Or(base.Trained, remoteWindow)
		return m, nil
	}
	m.digest = base.Digest
	m.id, m.info.Window = c.widen(ctx, base)
	return m, nil
}

func (c *Client) pickInstalled(ctx context.Context) (ollama.Model, error) {
	ctx, cancel := context.WithTimeout(ctx, lookLimit)
	defer cancel()
	if err := c.ollama.Prune(ctx); err != nil {
		c.options.Log.Debug("cannot delete the widened copy of a removed model", "error", err)
	}
	models, err := c.ollama.Installed(ctx)
	if err != nil {
		return ollama.Model{}, c.fail(ErrDown, err.Error())
	}
	name := ollama.Original(c.options.Model)
	if name == "" {
		picked, ok := ollama.Pick(models)
		if !ok {
			return picked, c.fail(ErrNoModel, "Ollama has no chat model installed")
		}
		return picked, nil
	}
	i := slices.IndexFunc(models, func(m ollama.Model) bool { return m.Is(name) })
	if i < 0 {
		return ollama.Model{}, c.fail(ErrNoModel, fmt.Sprintf("%q is not installed in Ollama", name))
	}
	if models[i].Can("embedding") && !models[i].Can("completion") {
		return ollama.Model{}, c.fail(ErrNoModel, fmt.Sprintf("%q is an embedding model", name))
	}
	return models[i], nil
}

// widen returns the name under which base has a large enough window, and that
// window: base's own name if it has one already or cannot be given one.
func (c *Client) widen(ctx context.Context, base ollama.Model) (id string, window int) {
	ctx, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	withinTraining := func(tokens int) int { return min(tokens, cmp.Or(base.Trained, tokens)) }
	want := withinTraining(cmp.Or(c.options.ContextTokens, wantedWindow))
	widened := ollama.WidenedName(base.Name, want)

	// The server shows its default window only on a loaded model. A widened copy
	// still in memory means that the default was found too small before.
	has := base.Window
	if has == 0 && c.loadedWindow(ctx, ollama.Model{Name: widened}) == 0 && c.ollama.KeepAlive(ctx, base.Name) == nil {
		has = c.loadedWindow(ctx, base)
	}
	has = withinTraining(cmp.Or(has, ollama.DefaultWindow))
	if has >= want {
		return base.Name, has
	}
	if err := c.ollama.Widen(ctx, base.Name, want); err != nil {
		c.options.Log.Warn("cannot widen the model's window; set OLLAMA_CONTEXT_LENGTH for Ollama instead",
			"window", has, "wanted", want, "error", err)
		return base.Name, has
	}
	return widened, want
}

// loadedWindow is 0 for a model that is not known to be in memory. A model with
// two names is listed under whichever loaded it first.
func (c *Client) loadedWindow(ctx context.Context, model ollama.Model) int {
	loaded, _ := c.ollama.Loaded(ctx)
	for _, m := range loaded {
		if m.Name == model.Name || m.Digest == model.Digest {
			return m.Window
		}
	}
	return 0
}

// KeepWarm keeps a local Ollama's model in memory until ctx ends, without asking
// it anything. It also notices when that model is updated or removed. With any
// other server it only waits.
func (c *Client) KeepWarm(ctx context.Context) {
	if !c.local {
		<-ctx.Done()
		return
	}
	for {
		if err := c.warm(ctx); err != nil && ctx.Err() == nil {
			c.options.Log.Debug("cannot keep the model loaded", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(warmInterval):
		}
	}
}

func (c *Client) warm(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	if m := c.found.Load(); m != nil && m.digest != "" && c.changed(ctx, m) {
		c.forget(m)
	}
	m, err := c.model(ctx)
	if err != nil || m.digest == "" {
		return err
	}
	if err := c.ollama.KeepAlive(ctx, m.id); err != nil {
		c.forget(m)
		return err
	}
	return nil
}

// changed reports whether m was updated or removed, or its server restarted,
// perhaps with another default window.
func (c *Client) changed(ctx context.Context, m *model) bool {
	loaded, _ := c.ollama.Loaded(ctx) // A server that cannot say has changed too.
	models, _ := c.ollama.Tags(ctx)
	return len(loaded) == 0 || !slices.ContainsFunc(models, func(installed ollama.Model) bool {
		return installed.Name == m.info.Model && installed.Digest == m.digest
	})
}
