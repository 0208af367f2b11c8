package assistant

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"jipsa/internal/llm"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

const (
	// maxQuickBytes is the longest message that the quick lane looks at.
	maxQuickBytes = 4096
	// maxSeams is how many places in a message are tried as the end of a request.
	maxSeams = 16
)

// seam is where one request may end and the next begin. A Korean connective
// stays with its verb: "미팅 잡고".
var seam = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:[\n.!?,;]\s*|\s)(?:그리고|글고|또|and then|and also|and|then|also),?\s+|\n\s*|[.!?,;]\s+|(고|줘|줘요|세요)\s+`)
})

// Read returns what the quick lane makes of a message by itself, with nothing
// said before it. It stores nothing.
func (a *Assistant) Read(c tool.Call, text string) tool.Reading {
	if len(text) > maxQuickBytes {
		return tool.Reading{}
	}
	text = strings.TrimSpace(norm.NFC.String(text))
	whole := a.readOne(c, text)
	if whole.Sure() {
		return whole
	}
	// From the last seam back, rests[i] is the reading of all that follows seam i.
	seams := seam().FindAllStringSubmatchIndex(text, maxSeams)
	rests := make([]tool.Reading, len(seams))
	inParts := func(start, firstSeam int) tool.Reading {
		for i := firstSeam; i < len(seams); i++ {
			if !rests[i].Sure() {
				continue
			}
			if part := a.readOne(c, text[start:max(seams[i][0], seams[i][3])]); part.Sure() {
				return part.And(rests[i])
			}
		}
		return tool.Reading{}
	}
	for i, at := range slices.Backward(seams) {
		if rests[i] = a.readOne(c, text[at[1]:]); !rests[i].Sure() {
			rests[i] = inParts(at[1], i+1)
		}
	}
	if parts := inParts(0, 0); parts.Sure() {
		return parts
	}
	return whole
}

// readOne returns the first sure reading of text, or else the first guess.
func (a *Assistant) readOne(c tool.Call, text string) tool.Reading {
	var guess tool.Reading
	for _, skill := range a.Skills {
		if skill.Quick == nil {
			continue
		}
		switch reading := skill.Quick(c, text); {
		case reading.Sure():
			return reading
		case guess.Guess.IsZero():
			guess = reading
		}
	}
	return guess
}

// followUp reads a message as an answer to the one that it replies to, or else
// to the last one in the chat.
func (a *Assistant) followUp(ctx context.Context, q store.Querier, c tool.Call, text string) (reading tool.Reading, err error) {
	if len(text) > maxQuickBytes {
		return reading, nil
	}
	about := c.About
	if about == "" {
		last, err := outbox.Last(ctx, q, c.Chat)
		if err != nil {
			return reading, err
		}
		about = last.About
	}
	for _, skill := range a.Skills {
		if skill.FollowUp == nil {
			continue
		}
		if reading, err = skill.FollowUp(ctx, q, c, about, text); reading.Sure() || err != nil {
			return reading, err
		}
	}
	return tool.Reading{}, nil
}

// adopt makes t a quick turn if the reading is sure, and otherwise keeps its guess.
func (t *turn) adopt(reading tool.Reading) error {
	var calls []*call
	for _, request := range reading.Requests {
		args, err := json.Marshal(request.Args)
		if err != nil {
			return err
		}
		calls = append(calls, &call{Call: llm.Call{ID: "call_" + rand.Text(), Name: request.Tool, Args: string(args)}})
	}
	switch {
	case reading.Sure():
		t.Quick, t.Private, t.Steps, t.Guess = true, reading.Private, []*step{{Calls: calls}}, nil
	case len(calls) > 0:
		t.Guess = &guess{Label: reading.Guess, Calls: calls}
	}
	return nil
}

// readAgain offers the quick lane a message that came while earlier ones were
// unanswered, since it may be about their answers: "그거 지워줘". If it is not, the
// turn goes back in line for the model.
func (r *run) readAgain(ctx context.Context) error {
	t, text := r.turn, r.turn.Unread
	t.Unread = ""
	// Once a later message has been answered, the last thing said is not what this one meant.
	_, overtaken, err := store.One(ctx, r.DB, store.Column[int64],
		`SELECT id FROM turns WHERE id > ? AND chat_id = ? AND thread = ? AND ended_at IS NOT NULL`, t.ID, t.Chat.ID, t.Chat.Thread)
	if err != nil {
		return err
	}
	wanted, err := r.sort(ctx, r.DB, t, r.who, text, !overtaken)
	switch {
	case err != nil:
		return err
	case !wanted:
		return r.end(ctx, stopped, "")
	}
	return r.commit(ctx, nil)
}

// corrects reports whether each of the calls can be made again for an edit.
func (b *toolbox) corrects(calls []*call) bool {
	return len(calls) > 0 && !slices.ContainsFunc(calls, func(c *call) bool {
		name, _ := unwrap(c.Call)
		t, _ := b.lookup(name)
		return !t.Correctable
	})
}
