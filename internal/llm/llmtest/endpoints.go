package llmtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"jipsa/internal/ollama"
)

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
		if r.Method != http.MethodGet && (json.NewDecoder(r.Body).Decode(&req) != nil || req.Model == "") {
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
		models = append(models, object{"name": m.Name, "digest": m.Digest, "size": m.Size, "context_length": m.Window, "expires_at": m.Expires})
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
	o.loaded = ollama.Running{Name: m.Name, Digest: m.Digest, Size: m.Size, Window: min(window, cmp.Or(m.Trained, window)), Expires: time.Now().Add(ollama.KeptFor)}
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
	m.Digest = digest(fmt.Sprint(m.Digest, m.Window))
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
		status, layer := fmt.Sprint("pulling ", i), fmt.Sprint("sha256:", i)
		lines = append(lines,
			object{"status": status, "digest": layer, "total": size},
			object{"status": status, "digest": layer, "total": size, "completed": size / 2},
			object{"status": status, "digest": layer, "total": size, "completed": size})
	}
	o.install(m)
	return ok(append(lines, object{"status": "writing manifest"}, object{"status": "success"})...)
}

func (o *Ollama) delete(m ollama.Model) (int, []object) {
	o.remove(m.Name)
	return ok(nil)
}
