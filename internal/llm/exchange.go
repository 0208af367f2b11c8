package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/ssestream"
)

const (
	// firstWordLimit lets a CPU load a model and read a full window. An answer
	// that is not streamed must arrive whole within it.
	firstWordLimit = 10 * time.Minute
	// stallLimit is the longest pause within an answer. Ollama is silent while
	// the model writes a tool call. Keep-alive comments don't count as progress.
	stallLimit = 5 * time.Minute
	// closeLimit is the wait for a finished stream to end, which frees its
	// connection for the next request.
	closeLimit = 250 * time.Millisecond

	maxResponseBytes = 32 << 20 // A streamed token takes about 250 bytes.
	maxErrorBytes    = 64 << 10
)

// exchange sends one request and reads its answer.
func (c *Client) exchange(ctx context.Context, body chatRequest, a *answer) (Reply, error) {
	data, err := encode(body)
	if err != nil {
		return Reply{}, c.fail(ErrRefused, err.Error())
	}
	watched, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(firstWordLimit, cancel)
	defer silence.Stop()

	var resp *http.Response
	_, err = c.chat.New(watched, openai.ChatCompletionNewParams{},
		option.WithRequestBody("application/json", data), option.WithResponseBodyInto(&resp))
	if err == nil {
		defer resp.Body.Close()
		err = c.read(resp, a, silence)
	}

	_, explained := errors.AsType[*failure](err)
	switch {
	case err == nil:
		return a.reply()
	case ctx.Err() != nil:
		return Reply{}, ctx.Err()
	case explained:
		return Reply{}, err
	case watched.Err() != nil && a.begun:
		return Reply{}, c.fail(ErrCutOff, fmt.Sprintf("nothing more came for %v", stallLimit))
	case watched.Err() != nil:
		return Reply{}, c.fail(ErrDown, fmt.Sprintf("nothing came for %v", firstWordLimit))
	case resp == nil:
		return Reply{}, c.fail(ErrDown, err.Error())
	}
	return Reply{}, c.fail(ErrCutOff, err.Error())
}

// checkStatus reads refusals in place of the SDK, which knows only OpenAI's shape.
func (c *Client) checkStatus(req *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	resp, err := next(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode != http.StatusOK {
		defer resp.Body.Close()
		body, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBytes)) // The status stands in.
		return nil, c.refusal(resp.StatusCode, body)
	}
	resp.Body = http.MaxBytesReader(nil, resp.Body, maxResponseBytes)
	return resp, nil
}

// read goes by what came, not by what was asked for: servers answer a request for
// a stream with plain JSON when they cannot stream or have an error to report.
func (c *Client) read(resp *http.Response, a *answer, silence *time.Timer) error {
	if strings.HasPrefix(resp.Header.Get("Content-Type"), "text/event-stream") {
		return c.readStream(ssestream.NewDecoder(resp), a, silence)
	}
	data, err := io.ReadAll(resp.Body)
	if err != nil {
		return err
	}
	if len(data) > 0 && !strings.HasPrefix(trimLeft(string(data)), "{") {
		return c.fail(ErrRefused, "what answered is no model server; check its address")
	}
	if err := c.take(a, data); err != nil || a.begun {
		return err
	}
	return c.refusal(http.StatusOK, data)
}

func (c *Client) readStream(events ssestream.Decoder, a *answer, silence *time.Timer) error {
	for a.finish == "" && events.Next() {
		data := events.Event().Data
		if strings.TrimSpace(string(data)) == "[DONE]" {
			break
		}
		if err := c.take(a, data); err != nil {
			return err
		}
		if a.begun {
			silence.Reset(stallLimit)
		}
	}
	if a.finish == "" {
		return cmp.Or(events.Err(), errors.New("the stream ended without a finish_reason"))
	}
	silence.Reset(closeLimit)
	for events.Next() {
		continue // Only usage figures and [DONE] are left.
	}
	return nil
}
