package llmtest

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"jipsa/internal/llm"
)

// pieceRunes is about a token, and short enough to split any tag.
const pieceRunes = 4

func (s *Server) chat(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	req := Request{Header: r.Header.Clone(), Body: body}
	var reply Reply
	if err := req.parse(); err != nil {
		reply = Fail(http.StatusBadRequest, err.Error())
	} else {
		reply = s.admit(req)
	}
	req.Rejected = reply.Text
	s.mu.Lock()
	s.requests = append(s.requests, req)
	s.mu.Unlock()
	if req.Rejected == "" {
		reply = s.script(req)
	}

	if reply.Wait != nil {
		select {
		case <-reply.Wait:
		case <-r.Context().Done():
		}
	}
	switch {
	case !pause(r.Context(), reply.Delay):
	case reply.Status != 0:
		send(w, reply.Status, object{"error": object{"message": reply.Text, "type": "api_error"}})
	case req.Stream:
		stream(r.Context(), w, reply)
	default:
		sendWhole(w, reply)
	}
}

// pause reports whether the client is still there after d.
func pause(ctx context.Context, d time.Duration) bool {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}

func (r Reply) finishReason() string {
	switch {
	case r.Truncated:
		return "length"
	case len(r.Calls) > 0:
		return "tool_calls"
	}
	return "stop"
}

func wireCall(index int, call llm.Call, args string) object {
	return object{
		"index": index, "id": cmp.Or(call.ID, "call_"+rand.Text()), "type": "function",
		"function": object{"name": call.Name, "arguments": args},
	}
}

func sendWhole(w http.ResponseWriter, reply Reply) {
	if reply.CutOff {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"`) // The client may have hung up.
		return
	}
	var calls []object
	for i, call := range reply.Calls {
		calls = append(calls, wireCall(i, call, call.Args))
	}
	message := object{"role": "assistant", "content": reply.Text, "reasoning": reply.Thinking, "tool_calls": calls}
	send(w, http.StatusOK, object{"choices": []object{{"message": message, "finish_reason": reply.finishReason()}}})
}

func stream(ctx context.Context, w http.ResponseWriter, reply Reply) {
	w.Header().Set("Content-Type", "text/event-stream")
	event := func(delta object, finishReason any) {
		data, _ := json.Marshal(object{"choices": []object{{"delta": delta, "finish_reason": finishReason}}})
		_, _ = fmt.Fprintf(w, "data: %s\n\n", data) // The client may have hung up.
	}
	for _, delta := range deltas(reply) {
		event(delta, nil)
		if reply.Pace > 0 {
			_ = http.NewResponseController(w).Flush()
		}
		if !pause(ctx, reply.Pace) {
			return
		}
	}
	if reply.CutOff {
		event(object{}, nil) // This is all that Ollama says of a failure.
		return
	}
	event(object{}, reply.finishReason())
	_, _ = io.WriteString(w, "data: [DONE]\n\n")
}

func deltas(reply Reply) []object {
	var all []object
	for piece := range slices.Chunk([]rune(reply.Thinking), pieceRunes) {
		all = append(all, object{"reasoning": string(piece)})
	}
	for piece := range slices.Chunk([]rune(reply.Text), pieceRunes) {
		all = append(all, object{"content": string(piece)})
	}
	for i, call := range reply.Calls {
		all = append(all, object{"tool_calls": []object{wireCall(i, call, "")}})
		for piece := range slices.Chunk([]rune(call.Args), pieceRunes) {
			all = append(all, object{"tool_calls": []object{{"index": i, "function": object{"arguments": string(piece)}}}})
		}
	}
	return all
}
