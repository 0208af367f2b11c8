package llm

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"golang.org/x/sync/singleflight"

	"jipsa/internal/homenet"
	"jipsa/internal/ollama"
)

// maxParallel is how many requests a server other than Ollama is given at once.
const maxParallel = 16

// Client asks one model on one server. It is safe for concurrent use.
type Client struct {
	options Options
	local   bool
	chat    openai.ChatCompletionService
	ollama  *ollama.Client

	discovering singleflight.Group
	found       atomic.Pointer[model] // nil until discovered, and again once forgotten
}

// model is the model in use, with what its server has turned out to refuse.
type model struct {
	info   Info
	id     string // its name in requests
	digest string // of the model that Ollama runs itself; "" for any other

	// unsure is set when the server was failing as it was looked at. Such a model
	// is remembered only once it has answered.
	unsure bool

	noTools, noReasoning, noTuning atomic.Bool

	// startsInThought is set for a model whose prompt opens a thought for it, so
	// that only the closing tag tells its thinking from its answer.
	startsInThought atomic.Bool
}

// New returns a Client without touching the network.
func New(o Options) *Client {
	o.BaseURL = strings.TrimRight(o.BaseURL, "/")
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	if o.HTTP == nil {
		transport := http.DefaultTransport.(*http.Transport).Clone()
		transport.MaxIdleConnsPerHost = maxParallel
		o.HTTP = &http.Client{Transport: transport}
	}
	c := &Client{options: o, local: homenet.Serves(o.BaseURL), ollama: ollama.New(o.BaseURL, o.APIKey, o.HTTP)}
	c.chat = openai.NewChatCompletionService(
		option.WithBaseURL(o.BaseURL),
		option.WithAPIKey(o.APIKey),
		option.WithHTTPClient(o.HTTP),
		option.WithMaxRetries(0),
		option.WithMiddleware(c.checkStatus),
	)
	return c
}

// Complete asks the model for its next message. It repeats a request only after
// a refusal that it can cure, so the model never answers twice.
func (c *Client) Complete(ctx context.Context, req Request) (Reply, error) {
	m, err := c.model(ctx)
	if err != nil {
		return Reply{}, err
	}
	reply, err := c.ask(ctx, m, req)
	if err == nil && m.unsure {
		c.found.CompareAndSwap(nil, m)
	}
	if errors.Is(err, ErrNoModel) {
		// It was there before. Another may do, or a widened copy can be made again.
		if next, again := c.model(ctx); again == nil && (next.info.Ollama || next.id != m.id) {
			return c.ask(ctx, next, req)
		}
	}
	return reply, err
}

// ask leaves out, now and from then on, whatever the server refuses to take.
func (c *Client) ask(ctx context.Context, m *model, req Request) (Reply, error) {
	for {
		body := c.compose(m, req)
		reply, err := c.exchange(ctx, body, &answer{model: m, tools: toolbox{req.Tools, req.Known}, onText: req.OnText})
		f, failed := errors.AsType[*failure](err)
		switch {
		case !failed:
			return reply, err
		case errors.Is(f, ErrRefused) && m.giveUp(body, f.reason):
			c.options.Log.Info("asking again without what the model server refused", "reason", f.reason)
			continue
		case errors.Is(f, ErrDown), errors.Is(f, ErrNoModel), errors.Is(f, ErrTooLong):
			c.forget(m)
		}
		return Reply{}, err
	}
}

// giveUp reports whether a refusal was of something in body that m can do without.
func (m *model) giveUp(body chatRequest, reason string) bool {
	switch {
	case body.ReasoningEffort != "" && refusesReasoning(reason):
		m.noReasoning.Store(true)
	case len(body.Tools) > 0 && refusesTools(reason):
		m.noTools.Store(true)
	case body.MaxTokens > 0 && mentions(reason, "max_tokens", "temperature"): // OpenAI's reasoning models
		m.noTuning.Store(true)
	default:
		return false
	}
	return true
}
