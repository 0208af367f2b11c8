// Package ollama speaks the parts of Ollama's own API that its OpenAI-compatible
// one lacks: which models are installed and loaded, pulling one, widening its
// context window and keeping it in memory.
//
// Calls have no time limit of their own, since a pull can take hours; give
// them one through their context.
package ollama

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
)

const (
	maxAnswerBytes = 16 << 20
	maxErrorBytes  = 4 << 10
)

// ErrUnreachable means that no HTTP answer came at all.
var ErrUnreachable = errors.New("cannot reach the server")

// Error is a refusal in the server's own words. Status is 200 for one that came
// in the middle of a stream.
type Error struct {
	Status int
	Reason string
}

func (e *Error) Error() string { return "ollama: " + e.Reason }

// Client talks to one server. It is safe for concurrent use.
type Client struct {
	root   string
	apiKey string
	http   *http.Client
}

// New returns a client for the server whose OpenAI-compatible API is at baseURL.
// apiKey is for a proxy in front of it and may be empty; client may be nil.
func New(baseURL, apiKey string, client *http.Client) *Client {
	root := strings.TrimSuffix(strings.TrimRight(baseURL, "/"), "/v1")
	return &Client{root: root, apiKey: apiKey, http: cmp.Or(client, http.DefaultClient)}
}

// Version returns the server's version. Any error but ErrUnreachable means that
// something other than Ollama answered.
func (c *Client) Version(ctx context.Context) (string, error) {
	var answer struct{ Version string }
	if err := c.call(ctx, http.MethodGet, "version", nil, &answer); err != nil {
		return "", err
	}
	if answer.Version == "" {
		return "", errors.New("the server is not Ollama")
	}
	return answer.Version, nil
}

func (c *Client) call(ctx context.Context, method, endpoint string, request, answer any) error {
	body, err := c.open(ctx, method, endpoint, request)
	if err != nil {
		return err
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, maxAnswerBytes))
	if err == nil && answer != nil {
		err = json.Unmarshal(data, answer)
	}
	if err != nil {
		return fmt.Errorf("ollama: reading /api/%s: %w", endpoint, err)
	}
	return nil
}

func (c *Client) open(ctx context.Context, method, endpoint string, request any) (io.ReadCloser, error) {
	var body bytes.Buffer
	if request != nil {
		if err := json.NewEncoder(&body).Encode(request); err != nil {
			return nil, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, c.root+"/api/"+endpoint, &body)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	if c.apiKey != "" {
		req.Header.Set("Authorization", "Bearer "+c.apiKey)
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	if resp.StatusCode != http.StatusOK {
		defer resp.Body.Close()
		return nil, c.refusal(resp)
	}
	return resp.Body, nil
}

func (c *Client) refusal(resp *http.Response) error {
	var answer struct{ Error string }
	_ = json.NewDecoder(io.LimitReader(resp.Body, maxErrorBytes)).Decode(&answer) // The status stands in.
	reason := cmp.Or(answer.Error, resp.Status)
	if c.apiKey != "" {
		reason = strings.ReplaceAll(reason, c.apiKey, "[key]")
	}
	return &Error{Status: resp.StatusCode, Reason: reason}
}
