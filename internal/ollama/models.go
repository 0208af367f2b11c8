package ollama

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// Recommended is the model to offer when none is installed, and RecommendedSize
// roughly its download in bytes.
const (
	Recommended     = "qwen3.5:4b"
	RecommendedSize = 3_400_000_000
)

// Model is an installed model.
type Model struct {
	Name         string
	Digest       string
	Size         int64    // bytes on disk
	Capabilities []string // "completion", "tools", "vision", "thinking", "embedding", …
	Trained      int      // the longest context it was trained for; 0 if unknown
	Window       int      // the num_ctx of its Modelfile; 0 if it takes the server's
	Cloud        bool     // it runs on another's server, which Ollama forwards to
}

// Can reports whether the model has a capability.
func (m Model) Can(capability string) bool { return slices.Contains(m.Capabilities, capability) }

// Is reports whether name means this model, as "Llama3" means "llama3:latest".
func (m Model) Is(name string) bool {
	return strings.EqualFold(m.Name, name) || strings.EqualFold(m.Name, name+":latest")
}

// Installed lists the models that people installed, leaving out the copies that
// Widen makes. One too damaged for the server to describe has no capabilities.
func (c *Client) Installed(ctx context.Context) ([]Model, error) {
	models, err := c.Tags(ctx)
	if err != nil {
		return nil, err
	}
	models = slices.DeleteFunc(models, func(m Model) bool { return Original(m.Name) != m.Name })
	for i := range models {
		err := c.describe(ctx, &models[i])
		if _, refused := errors.AsType[*Error](err); err != nil && !refused {
			return nil, err
		}
	}
	return models, nil
}

// Tags is the quick form of Installed: every model, with only its name, digest,
// size and whether it is in the cloud.
func (c *Client) Tags(ctx context.Context) ([]Model, error) {
	var answer struct {
		Models []struct {
			Name, Digest string
			Size         int64
			RemoteHost   string `json:"remote_host"`
		}
	}
	if err := c.call(ctx, http.MethodGet, "tags", nil, &answer); err != nil {
		return nil, err
	}
	models := make([]Model, len(answer.Models))
	for i, m := range answer.Models {
		models[i] = Model{Name: m.Name, Digest: m.Digest, Size: m.Size, Cloud: m.RemoteHost != ""}
	}
	return models, nil
}

func (c *Client) describe(ctx context.Context, m *Model) error {
	var answer struct {
		Capabilities []string
		Parameters   string
		ModelInfo    map[string]any `json:"model_info"`
	}
	if err := c.call(ctx, http.MethodPost, "show", map[string]any{"model": m.Name}, &answer); err != nil {
		return err
	}
	m.Capabilities = answer.Capabilities
	architecture, _ := answer.ModelInfo["general.architecture"].(string)
	trained, _ := answer.ModelInfo[architecture+".context_length"].(float64)
	m.Trained = int(trained)
	for line := range strings.Lines(answer.Parameters) {
		if value, ok := strings.CutPrefix(line, "num_ctx "); ok {
			window, _ := strconv.ParseFloat(strings.TrimSpace(value), 64) // Unreadable counts as unset.
			m.Window = int(window)
		}
	}
	return nil
}

// Pick chooses the model to chat with: one with tools if there is one, then the
// recommended one, then the nearest to it in size, since tiny models talk
// nonsense and huge ones crawl on a home computer. It never chooses a cloud
// model: that would send a family's words away unasked.
func Pick(models []Model) (Model, bool) {
	models = slices.DeleteFunc(slices.Clone(models), func(m Model) bool {
		return m.Cloud || !m.Can("completion") || m.Can("embedding")
	})
	if len(models) == 0 {
		return Model{}, false
	}
	distance := func(m Model) float64 { return math.Abs(math.Log(float64(m.Size) / RecommendedSize)) }
	return slices.MinFunc(models, func(a, b Model) int {
		return cmp.Or(
			trueFirst(a.Can("tools"), b.Can("tools")),
			trueFirst(a.Is(Recommended), b.Is(Recommended)),
			cmp.Compare(distance(a), distance(b)),
			cmp.Compare(a.Name, b.Name),
		)
	}), true
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
