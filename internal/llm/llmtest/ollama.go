package llmtest

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"jipsa/internal/ollama"
)

// keepAlive is how long Ollama keeps an idle model in memory.
const keepAlive = 5 * time.Minute

// Model describes a chat model for an Ollama, with capabilities such as "tools"
// and "thinking".
func Model(name string, capabilities ...string) ollama.Model {
	return ollama.Model{
		Name:         tagged(name),
		Digest:       fmt.Sprintf("%x", sha256.Sum256([]byte(name))),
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

type nativeRequest struct {
	Model, From string
	Parameters  struct {
		Window int `json:"num_ctx"`
	}
}

// An endpoint returns a status and lines of JSON. It runs with the lock held.
type endpoint func(nativeRequest) (int, []object)

func (o *Ollama) handle(pattern string, answer endpoint) {
	o.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		var req nativeRequest
		if r.Method == http.MethodPost && (json.NewDecoder(r.Body).Decode(&req) != nil || req.Model == "") {
			send(w, http.StatusBadRequest, object{"error": "model is required"})
			return
		}
		o.mu.Lock()
		status, lines := answer(req)
		o.mu.Unlock()
		send(w, status, lines[0])
		for _, line := range lines[1:] {
			_ = json.NewEncoder(w).Encode(line) // The client may have hung up.
		}
	})
}

func ok(lines ...object) (int, []object) { return http.StatusOK, lines }

func (o *Ollama) withModel(answer func(ollama.Model) (int, []object)) endpoint {
	return func(req nativeRequest) (int, []object) {
		if m, found := find(o.installed, req.Model); found {
			return answer(m)
		}
		return http.StatusNotFound, []object{{"error": fmt.Sprintf("model '%s' not found", req.Model)}}
	}
}

func (o *Ollama) tags(nativeRequest) (int, []object) {
	models := []object{}
	for _, m := range o.installed {
		entry := object{"name": m.Name, "model": m.Name, "digest": m.Digest, "size": m.Size}
		if m.Cloud {
			entry["remote_host"] = "https://ollama.com:443"
		}
		models = append(models, entry)
	}
	return ok(object{"models": models})
}

func (o *Ollama) ps(nativeRequest) (int, []object) {
	models := []object{}
	if m := o.loaded; time.Now().Before(m.Expires) {
		models = append(models, object{"name": m.Name, "size": m.Size, "size_vram": 0, "context_length": m.Window, "expires_at": m.Expires})
	}
	return ok(object{"models": models})
}

func show(m ollama.Model) (int, []object) {
	answer := object{
		"capabilities": m.Capabilities,
		"model_info":   object{"general.architecture": "llama", "llama.context_length": m.Trained},
	}
	if m.Window > 0 {
		answer["parameters"] = fmt.Sprintf("%-30s %d", "num_ctx", m.Window)
	}
	return ok(answer)
}

func (o *Ollama) load(m ollama.Model) (int, []object) {
	window := cmp.Or(m.Window, o.Window, ollama.DefaultWindow)
	o.loaded = ollama.Running{Name: m.Name, Size: m.Size, Window: min(window, cmp.Or(m.Trained, window)), Expires: time.Now().Add(keepAlive)}
	return ok(object{"model": m.Name, "done": true, "done_reason": "load"})
}

func (o *Ollama) create(req nativeRequest) (int, []object) {
	m, found := find(o.installed, req.From)
	switch {
	case o.ReadOnly:
		return ok(object{"status": "writing manifest"}, object{"error": "read-only file system"})
	case !found:
		return ok(object{"error": "pull model manifest: file does not exist"})
	}
	m.Name, m.Window = tagged(req.Model), cmp.Or(req.Parameters.Window, m.Window)
	o.install(m)
	return ok(object{"status": "writing manifest"}, object{"status": "success"})
}

func (o *Ollama) pull(req nativeRequest) (int, []object) {
	lines := []object{{"status": "pulling manifest"}}
	m, found := find(o.Registry, req.Model)
	if !found {
		return ok(append(lines, object{"error": "pull model manifest: file does not exist"})...)
	}
	const templateBytes = 100
	for i, size := range []int64{m.Size - templateBytes, templateBytes} {
		status, digest := fmt.Sprint("pulling ", i), fmt.Sprint("sha256:", i)
		lines = append(lines,
			object{"status": status, "digest": digest, "total": size},
			object{"status": status, "digest": digest, "total": size, "completed": size / 2},
			object{"status": status, "digest": digest, "total": size, "completed": size})
	}
	o.install(m)
	return ok(append(lines, object{"status": "writing manifest"}, object{"status": "success"})...)
}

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
