package bottest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strconv"
	"unicode/utf8"
)

const maxRequestBytes = 50 << 20 // Telegram's limit on an upload

var errNotUTF8 = errors.New("strings must be encoded in UTF-8")

// request is a call to the API, whichever way it was encoded.
type request struct {
	token, method string
	params        map[string]string // structured values are JSON
	document      *Document
	gone          <-chan struct{} // closed when the client gives up
}

func readRequest(r *http.Request, token, method string) (*request, error) {
	// net/http notices a client leaving only once the whole body has been read.
	body, err := io.ReadAll(io.LimitReader(r.Body, maxRequestBytes+1))
	if err != nil {
		return nil, err
	}
	if len(body) > maxRequestBytes {
		return nil, refusal{status: http.StatusRequestEntityTooLarge, description: "Request Entity Too Large"}
	}
	r.Body = io.NopCloser(bytes.NewReader(body))

	req := &request{token: token, method: method, params: map[string]string{}, gone: r.Context().Done()}
	switch kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind {
	case "multipart/form-data":
		err = req.readMultipart(r)
	case "application/json":
		err = errors.Join(r.ParseForm(), req.readJSON(body))
	default:
		err = r.ParseForm()
	}
	for key := range r.Form {
		req.params[key] = r.Form.Get(key)
	}
	return req, err
}

func (req *request) readMultipart(r *http.Request) error {
	if err := r.ParseMultipartForm(maxRequestBytes); err != nil {
		return err
	}
	file, header, err := r.FormFile("document")
	if errors.Is(err, http.ErrMissingFile) {
		return nil
	} else if err != nil {
		return err
	}
	req.document = &Document{Name: header.Filename}
	req.document.Data, err = io.ReadAll(file)
	return errors.Join(err, file.Close())
}

func (req *request) readJSON(body []byte) error {
	if len(body) == 0 {
		return nil
	}
	if !utf8.Valid(body) {
		return errNotUTF8
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(body, &fields); err != nil {
		return fmt.Errorf("can't parse JSON object: %w", err)
	}
	for key, raw := range fields {
		var text string
		if json.Unmarshal(raw, &text) != nil {
			text = string(raw)
		}
		req.params[key] = text
	}
	return nil
}

// number reads a parameter that is 0 when absent or malformed, as in Telegram.
func (req *request) number(key string) int {
	n, _ := strconv.Atoi(req.params[key])
	return n
}

func (req *request) flag(key string) bool {
	on, _ := strconv.ParseBool(req.params[key])
	return on
}

// decode reads a structured parameter, and leaves into alone when it is absent.
func (req *request) decode(key string, into any) error {
	if raw := req.params[key]; raw != "" && json.Unmarshal([]byte(raw), into) != nil {
		return fmt.Errorf("can't parse %s JSON object", key)
	}
	return nil
}
