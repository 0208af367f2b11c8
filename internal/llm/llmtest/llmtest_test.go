package llmtest_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"jipsa/internal/llm/llmtest"
)

func TestRejectsWhatRealServersReject(t *testing.T) {
	const (
		user   = `{"role":"user","content":"hi"}`
		call   = `{"role":"assistant","tool_calls":[{"id":"1","function":{"name":"bash","arguments":"{}"}}]}`
		result = `{"role":"tool","tool_call_id":"1","content":"ok"}`
	)
	for name, c := range map[string]struct {
		messages []string
		status   int
	}{
		"a whole exchange":       {[]string{user, call, result}, http.StatusOK},
		"no messages":            {nil, http.StatusBadRequest},
		"result without call":    {[]string{user, result}, http.StatusBadRequest},
		"result twice":           {[]string{user, call, result, result}, http.StatusBadRequest},
		"call without result":    {[]string{user, call}, http.StatusBadRequest},
		"result comes too late":  {[]string{user, call, user, result}, http.StatusBadRequest},
		"empty arguments":        {[]string{user, strings.Replace(call, `"{}"`, `""`, 1), result}, http.StatusBadRequest},
		"system text in between": {[]string{user, `{"role":"system","content":"x"}`}, http.StatusBadRequest},
	} {
		server := llmtest.New(func(r llmtest.Request) llmtest.Reply { return llmtest.Say(r.LastUser() + " " + r.Last().Name) })
		body := `{"model":"m","messages":[` + strings.Join(c.messages, ",") + `]}`
		w := httptest.NewRecorder()
		server.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/v1/chat/completions", strings.NewReader(body)))

		accepted, recorded := c.status == http.StatusOK, server.Requests()[0]
		if w.Code != c.status || strings.Contains(w.Body.String(), "hi bash") != accepted ||
			(recorded.Rejected == "") != accepted || string(recorded.Body) != body {
			t.Errorf("%s: %d %s", name, w.Code, w.Body)
		}
	}
}
