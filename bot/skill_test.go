package bot_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/sched"
)

// skill uses each thing that a skill can ask of a front end. The quick lane
// takes "!TOOL TEXT". What it remembers outlives a restart.
type skill struct {
	mu     sync.Mutex
	notes  []tool.Call // The calls of note.
	ran    []string    // What run has run.
	files  []string    // The contents that open has read.
	ticked map[int]bool
	lists  map[family.Chat]outbox.Ref
}

type words struct {
	Text string `json:"text"`
}

const listLength = 100

func (s *skill) wire(box *outbox.Box, timers *sched.Timers) tool.Skill {
	timers.Handle("ring", func(ctx context.Context, tx *store.Tx, f sched.Firing) error {
		return box.Add(ctx, tx, f.Chat, outbox.Message{Text: fmt.Sprint("⏰ ", f.Ref)})
	})
	return tool.Skill{
		Tools: []tool.Tool{
			tool.New("note", "Take a note.", s.note).TakingEdits(),
			tool.New("run", "Run a command.", s.run),
			tool.New("open", "Read a file.", s.open),
			tool.New("look", "Look something up.", look),
			tool.New("ring", "Ring after a delay.", func(_ context.Context, c tool.Call, a words) (tool.Plan, error) {
				delay, err := time.ParseDuration(a.Text)
				return tool.Plan{Store: func(_ context.Context, tx *store.Tx) (tool.Result, error) {
					return receipt("✅ set"), timers.Set(tx, sched.Timer{Kind: "ring", Ref: 1, Member: c.Who.ID, At: c.Now.Add(delay)})
				}}, err
			}),
		},
		Quick: func(_ tool.Call, text string) tool.Reading {
			request, ok := strings.CutPrefix(text, "!")
			if !ok {
				return tool.Reading{}
			}
			name, rest, _ := strings.Cut(request, " ")
			return tool.Reading{Requests: []tool.Request{{Tool: name, Args: words{rest}}}}
		},
		FollowUp: func(_ context.Context, _ store.Querier, c tool.Call, text string) (tool.Reading, error) {
			if c.About == "" {
				return tool.Reading{}, nil
			}
			return tool.Reading{Requests: []tool.Request{{Tool: "note", Args: words{text}}}}, nil
		},
		Opens: func(f tool.File) (tool.Request, bool) {
			return tool.Request{Tool: "open", Args: words{}}, strings.HasSuffix(f.Name, ".ics")
		},
		Buttons: map[string]tool.ButtonHandler{"tick": func(ctx context.Context, tx *store.Tx, p tool.Press) (tool.Reaction, error) {
			return s.tick(ctx, tx, box, p)
		}},
	}
}

func receipt(text string) tool.Result {
	return tool.Result{Text: text, Receipts: []outbox.Message{{Text: text}}}
}

func (s *skill) lock() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

func (s *skill) note(_ context.Context, c tool.Call, a words) (tool.Plan, error) {
	return tool.Plan{Store: func(context.Context, *store.Tx) (tool.Result, error) {
		defer s.lock()()
		s.notes = append(s.notes, c)
		return tool.Result{Receipts: []outbox.Message{{Text: "📝 " + a.Text, About: "note:" + a.Text}}}, nil
	}}, nil
}

func (s *skill) run(_ context.Context, _ tool.Call, a words) (tool.Plan, error) {
	return tool.Plan{
		Risk: tool.Destructive, Ask: i18n.Same("Run this?"), Subject: a.Text,
		Act: func(context.Context) (tool.Result, error) {
			defer s.lock()()
			s.ran = append(s.ran, a.Text)
			output := &outbox.File{Name: "output.txt", Data: []byte(longOutput())}
			return tool.Result{Text: "exit status 0", Receipts: []outbox.Message{{Text: "📄 output", File: output}}}, nil
		},
	}, nil
}

func longOutput() string { return strings.Repeat("한 줄의 출력\n", 20_000) }

func (s *skill) open(ctx context.Context, c tool.Call, _ words) (tool.Plan, error) {
	data, err := c.File.Read(ctx)
	return tool.Plan{Read: func(context.Context) (tool.Result, error) {
		defer s.lock()()
		s.files = append(s.files, string(data))
		return receipt(fmt.Sprintf("📂 %s, %s, %d bytes", c.File.Name, c.File.Type, c.File.Size)), nil
	}}, err
}

// look takes five seconds.
func look(_ context.Context, _ tool.Call, a words) (tool.Plan, error) {
	return tool.Plan{Doing: i18n.Same("Looking…"), Ask: i18n.Same("Look?"), Subject: a.Text,
		Read: func(ctx context.Context) (tool.Result, error) {
			store.Sleep(ctx, 5*time.Second)
			return tool.Textf("found"), nil
		}}, nil
}

// tick toggles an item of the one shared list, and updates everyone's copy.
func (s *skill) tick(ctx context.Context, tx *store.Tx, box *outbox.Box, p tool.Press) (tool.Reaction, error) {
	defer s.lock()()
	item, err := strconv.Atoi(p.Payload)
	if err != nil {
		panic(err)
	}
	s.ticked[item] = !s.ticked[item]
	for chat, ref := range s.lists {
		if copied := list(s.ticked); chat != p.Chat {
			copied.Replaces = ref
			if err := box.Add(ctx, tx, chat, copied); err != nil {
				return tool.Reaction{}, err
			}
		}
	}
	return tool.Reaction{Edit: new(list(s.ticked)), Toast: i18n.Same("ticked")}, nil
}

func list(ticked map[int]bool) outbox.Message {
	buttons := make([]outbox.Button, listLength)
	for i := range buttons {
		buttons[i] = outbox.Button{Label: strconv.Itoa(i), Data: fmt.Sprint("tick:", i)}
		if ticked[i] {
			buttons[i].Label += " ✓"
		}
	}
	return outbox.Message{Text: "🛒 list", Buttons: slices.Collect(slices.Chunk(buttons, 4))}
}

func (s *skill) noted() []tool.Call {
	defer s.lock()()
	return slices.Clone(s.notes)
}

func (s *skill) commands() string {
	defer s.lock()()
	return strings.Join(s.ran, "; ")
}

func (s *skill) opened() string {
	defer s.lock()()
	return strings.Join(s.files, "; ")
}
