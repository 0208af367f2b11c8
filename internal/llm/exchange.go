package llm

import (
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

var errSilent = errors.New("the server went silent")

// exchange sends one request and reads its answer.
func (c *Client) exchange(ctx context.Context, body chatRequest, req Request) (Reply, error) {
	data, err := encode(body)
	if err != nil {
		return Reply{}, c.fail(ErrRefused, err.Error())
	}
	watched, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(firstWordLimit, func() { cancel(errSilent) })
	defer silence.Stop()

	a := newAnswer(req)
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
	if err := c.take(a, data); err != nil {
		return err
	}
	if !a.begun && a.finish == "" {
		return c.refusal(http.StatusNotAcceptable, data)
	}
	return nil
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
		return errors.Join(errors.New("the stream ended without a finish_reason"), events.Err())
	}
	silence.Reset(closeLimit)
	for events.Next() {
		continue // Only usage figures and [DONE] are left.
	}
	return nil
}
