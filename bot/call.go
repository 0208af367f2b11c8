package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"jipsa/internal/secret"
)

const (
	// callTimeout is how long Telegram has to answer, beyond any long poll.
	callTimeout = 15 * time.Second
	// slowestLink is the fewest bytes a second at which a file is still waited for.
	slowestLink = 50_000
	// maxAnswerBytes bounds an answer; the longest is a batch of 100 updates.
	maxAnswerBytes = 32 << 20
)

// transferTimeout is how long a call that carries a file may take.
func transferTimeout(size int64) time.Duration {
	return callTimeout + time.Duration(size/slowestLink)*time.Second
}

// refusal is an answer of Telegram's that is not "ok". Any other error, such as
// a proxy's error page, says nothing about the request and is worth another try.
type refusal struct {
	status      int
	description string
	retryAfter  time.Duration
}

func (r *refusal) Error() string { return fmt.Sprintf("%d %s", r.status, r.description) }

// refusedWith reports whether err is a refusal with one of the statuses.
func refusedWith(err error, statuses ...int) bool {
	refused, ok := errors.AsType[*refusal](err)
	return ok && slices.Contains(statuses, refused.status)
}

// blames reports whether err is a refusal that has one of the lower-case
// phrases in it. Telegram tells its reasons apart in no other way.
func blames(err error, phrases ...string) bool {
	refused, ok := errors.AsType[*refusal](err)
	return ok && slices.ContainsFunc(phrases, func(phrase string) bool {
		return strings.Contains(strings.ToLower(refused.description), phrase)
	})
}

// retryAfter is how long Telegram wants to be left alone after err, or zero.
func retryAfter(err error) time.Duration {
	if refused, ok := errors.AsType[*refusal](err); ok && refused.status == http.StatusTooManyRequests {
		return max(refused.retryAfter, time.Second)
	}
	return 0
}

// call makes a request that the library has no fit method for. Telegram may
// hold it for wait.
func (a Account) call(ctx context.Context, method string, wait time.Duration, params, result any) error {
	ctx, cancel := context.WithTimeout(ctx, wait+callTimeout)
	defer cancel()
	body, err := json.Marshal(params)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.Server+"/bot"+a.Token+"/"+method, bytes.NewReader(body))
	if err != nil {
		return a.withoutToken(err)
	}
	request.Header.Set("Content-Type", "application/json")
	if body, err = a.exchange(request); err != nil {
		return err
	}
	return json.Unmarshal(body, &struct{ Result any }{result})
}

// exchange returns the body of an answer that says "ok". Every call to the API
// passes through here, so all fail alike, and none with the token.
func (a Account) exchange(request *http.Request) (body []byte, err error) {
	defer func() { err = a.withoutToken(err) }()
	response, err := a.HTTP.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusRequestEntityTooLarge { // It comes as a web page.
		return nil, &refusal{status: response.StatusCode, description: http.StatusText(response.StatusCode)}
	}
	if body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes)); err != nil {
		return nil, err
	}
	var answer struct {
		OK          bool
		Status      int `json:"error_code"`
		Description string
		Parameters  struct {
			RetryAfter int `json:"retry_after"`
		}
	}
	switch err := json.Unmarshal(body, &answer); {
	case err != nil, !answer.OK && answer.Status == 0:
		return nil, fmt.Errorf("HTTP %d, and not from the Bot API", response.StatusCode)
	case !answer.OK:
		return nil, &refusal{answer.Status, answer.Description, time.Duration(answer.Parameters.RetryAfter) * time.Second}
	}
	return body, nil
}

// withoutToken drops the request's address from err, and hides the token
// wherever else a server has repeated it.
func (a Account) withoutToken(err error) error {
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	var secrets secret.Set
	secrets.Add(a.Token)
	return secrets.Error(err)
}

// libraryClient leads the library's requests through exchange. Left alone, the
// library copies whole error pages into its errors, and they can hold the token.
type libraryClient struct{ Account }

func (c libraryClient) Do(request *http.Request) (*http.Response, error) {
	body, err := c.exchange(request)
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, nil
}
