package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
)

// The windows assumed of a server that names none.
const (
	localWindow  = 8192
	remoteWindow = 32768
)

// listing is one entry of /v1/models.
type listing struct {
	ID            string
	MaxModelLen   int      `json:"max_model_len"`        // vLLM
	ContextLength int      `json:"context_length"`       // OpenRouter
	Parameters    []string `json:"supported_parameters"` // OpenRouter
	Meta          struct { // llama.cpp
		Window  int `json:"n_ctx"`
		Trained int `json:"n_ctx_train"`
	}
}

func (l listing) tools() bool { return l.Parameters == nil || slices.Contains(l.Parameters, "tools") }

// discoverListed finds the model on a server other than Ollama. A model that was
// asked for by name is tried whatever the list says, since many lists are partial.
func (c *Client) discoverListed(ctx context.Context) (*model, error) {
	ctx, cancel := context.WithTimeout(ctx, lookLimit)
	defer cancel()
	var list struct{ Data []listing }
	err := c.get(ctx, c.options.BaseURL+"/models", &list)

	id := c.options.Model
	if id == "" {
		if id, err = c.pickListed(list.Data, err); err != nil {
			return nil, err
		}
	}
	var about listing
	for _, l := range list.Data {
		if l.ID == id || len(list.Data) == 1 && l.Meta.Trained > 0 { // llama.cpp answers to any name.
			about = l
		}
	}
	m := &model{id: id, info: Info{Model: id, Window: c.listedWindow(ctx, about), Parallel: maxParallel, Tools: about.tools()}}
	m.startsInThought.Store(mentions(id, "deepseek-r1", "qwq", "thinking"))
	return m, nil
}

// pickListed takes the first chat model, by preference one with tools.
func (c *Client) pickListed(list []listing, listErr error) (string, error) {
	if errors.Is(listErr, ErrRefused) {
		return "", c.fail(ErrNoModel, "none is named in the settings, and the server does not list its own")
	} else if listErr != nil {
		return "", listErr
	}
	list = slices.DeleteFunc(slices.Clone(list), func(l listing) bool {
		return l.ID == "" || mentions(l.ID, "embed", "bge-", "minilm", "rerank", "whisper", "tts", "dall-e", "moderation")
	})
	if len(list) == 0 {
		return "", c.fail(ErrNoModel, "the server lists none")
	}
	return list[max(slices.IndexFunc(list, listing.tools), 0)].ID, nil
}

func (c *Client) listedWindow(ctx context.Context, l listing) int {
	if window := cmp.Or(l.MaxModelLen, l.ContextLength, l.Meta.Window); window > 0 {
		return window
	}
	assumed := remoteWindow
	if c.local {
		assumed = localWindow
	}
	assumed = cmp.Or(c.options.ContextTokens, assumed)
	if l.Meta.Trained <= 0 {
		return assumed
	}
	// Older versions of llama.cpp list only the trained length.
	var props struct {
		Slot struct {
			Window int `json:"n_ctx"`
		} `json:"default_generation_settings"`
	}
	if c.get(ctx, strings.TrimSuffix(c.options.BaseURL, "/v1")+"/props", &props) == nil && props.Slot.Window > 0 {
		return props.Slot.Window
	}
	return min(assumed, l.Meta.Trained)
}

func (c *Client) get(ctx context.Context, url string, answer any) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return c.fail(ErrDown, err.Error())
	}
	if key := c.options.APIKey; key != "" {
		req.Header.Set("Authorization", "Bearer "+key)
	}
	resp, err := c.checkStatus(req, c.options.HTTP.Do)
	if _, explained := errors.AsType[*failure](err); explained {
		return err
	} else if err != nil {
		return c.fail(ErrDown, err.Error())
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	if err != nil {
		return c.fail(ErrDown, err.Error())
	}
	if err := json.Unmarshal(data, answer); err != nil {
		return c.fail(ErrRefused, err.Error())
	}
	return nil
}
