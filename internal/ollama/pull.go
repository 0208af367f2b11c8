package ollama

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

// Progress is how far a pull has come. Total grows as the server reaches each
// of the model's layers, and is 0 before the first.
type Progress struct {
	Status           string // the server's own words, such as "pulling manifest"
	Completed, Total int64  // bytes
}

// Pull downloads a model, calling report as it goes. Pulling again after a
// failure goes on from what has arrived.
func (c *Client) Pull(ctx context.Context, model string, report func(Progress)) error {
	var sum Progress
	layers := map[string]status{}
	return c.follow(ctx, "pull", map[string]any{"model": model}, func(s status) {
		sum.Status = s.Status
		if s.Digest != "" {
			before := layers[s.Digest]
			s.Completed = max(s.Completed, before.Completed) // Some lines leave it out.
			sum.Completed += s.Completed - before.Completed
			sum.Total += s.Total - before.Total
			layers[s.Digest] = s
		}
		report(sum)
	})
}

// status is one line of a long job's stream.
type status struct {
	Status, Digest, Error string
	Completed, Total      int64
}

// follow runs a long job. HTTP 200 only means that it began, so it has worked
// only when the stream says "success".
func (c *Client) follow(ctx context.Context, endpoint string, request any, each func(status)) error {
	body, err := c.open(ctx, http.MethodPost, endpoint, request)
	if err != nil {
		return err
	}
	defer body.Close()
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		var s status
		if err := json.Unmarshal(lines.Bytes(), &s); err != nil {
			return fmt.Errorf("ollama: reading /api/%s: %w", endpoint, cmp.Or(lines.Err(), err))
		}
		if s.Error != "" {
			return &Error{Status: http.StatusOK, Reason: s.Error}
		}
		each(s)
		if s.Status == "success" {
			return nil
		}
	}
	return fmt.Errorf("ollama: the %s stopped before it was done: %w", endpoint, cmp.Or(lines.Err(), io.ErrUnexpectedEOF))
}
