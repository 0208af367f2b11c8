package llmtest

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"jipsa/internal/ollama"
)

// Model describes a chat model for an Ollama, with capabilities such as "tools"
// and "thinking".
func Model(name string, capabilities ...string) ollama.Model {
	return ollama.Model{
		Name:         tagged(name),
		Digest:       digest(name),
		Size:         ollama.RecommendedSize,
		Capabilities: append([]string{"completion"}, capabilities...),
		Trained:      32768,
	}
}

// Ollama is a Server that also has Ollama's own API, and refuses what the model
// asked for cannot do. Set its fields before it serves.
type Ollama struct {
	*Server
	Window   int            // the server's default context; 0 for ollama.DefaultWindow
	Registry []ollama.Model // what can be pulled
	ReadOnly bool           // refuse to create models

	mu        sync.Mutex
	installed []ollama.Model
	loaded    ollama.Running // it has room for one
}

// NewOllama returns an Ollama with some models installed.
func NewOllama(script Script, installed ...ollama.Model) *Ollama {
	o := &Ollama{Server: New(script), installed: slices.Clone(installed)}
	o.admit = o.admitChat
	o.handle("GET /api/version", func(nativeRequest) (int, []object) { return ok(object{"version": "0.33.0"}) })
	o.handle("GET /api/tags", o.tags)
	o.handle("GET /api/ps", o.ps)
	o.handle("POST /api/show", o.withModel(show))
	o.handle("POST /api/generate", o.withModel(o.load))
	o.handle("POST /api/create", o.create)
	o.handle("POST /api/pull", o.pull)
	o.handle("DELETE /api/delete", o.withModel(o.delete))
	return o
}

// Install adds a model, or replaces the one of that name.
func (o *Ollama) Install(m ollama.Model) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.install(m)
}

// Remove deletes a model, as "ollama rm" does.
func (o *Ollama) Remove(name string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.remove(name)
}

// Restart unloads the model, and sets the server's default context to window.
func (o *Ollama) Restart(window int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.Window, o.loaded = window, ollama.Running{}
}

// Installed returns the models, with those made through the API.
func (o *Ollama) Installed() []ollama.Model {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Clone(o.installed)
}

func (o *Ollama) install(m ollama.Model) {
	o.remove(m.Name)
	o.installed = append(o.installed, m)
}

func (o *Ollama) remove(name string) {
	o.installed = slices.DeleteFunc(o.installed, func(m ollama.Model) bool { return m.Is(name) })
}

func (o *Ollama) admitChat(req Request) Reply {
	o.mu.Lock()
	defer o.mu.Unlock()
	m, found := find(o.installed, req.Model)
	switch {
	case !found:
		return Fail(http.StatusNotFound, fmt.Sprintf("model '%s' not found", req.Model))
	case !m.Can("completion"):
		return Fail(http.StatusBadRequest, fmt.Sprintf("%q does not support chat", req.Model))
	case req.ReasoningEffort != "" && req.ReasoningEffort != "none" && !m.Can("thinking"):
		return Fail(http.StatusBadRequest, fmt.Sprintf("%q does not support thinking", req.Model))
	case len(req.Tools) > 0 && !m.Can("tools"):
		return Fail(http.StatusBadRequest, "registry.ollama.ai/library/"+m.Name+" does not support tools")
	}
	o.load(m)
	return Reply{}
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func find(models []ollama.Model, name string) (ollama.Model, bool) {
	if i := slices.IndexFunc(models, func(m ollama.Model) bool { return m.Is(name) }); i >= 0 {
		return models[i], true
	}
	return ollama.Model{}, false
}

func tagged(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return name + ":latest"
}
