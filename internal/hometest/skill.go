package hometest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/sched"
)

// Probe is a skill that uses each thing that a skill can ask for, and records
// what it does across restarts. Its quick lane is sure of "!TOOL TEXT", guesses
// at "?TOOL TEXT", and takes "that" after one of its notes.
type Probe struct {
	mu   sync.Mutex
	done []string
}

// WithProbe gives the Home a Probe as its only skill.
func (h *Home) WithProbe() *Probe {
	p := &Probe{}
	h.Skills = func() []tool.Skill { return []tool.Skill{p.skill(h)} }
	return p
}

// Done returns the effects so far, joined by "; ".
func (p *Probe) Done() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.done, "; ")
}

func (p *Probe) record(effect string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done = append(p.done, effect)
}

type words struct {
	Text string `json:"text"`
}

// risks are those of the run tool, by the first word of its text. Any other is Destructive.
var risks = map[string]tool.Risk{"ls": tool.Light, "mv": tool.Change, "host": tool.Host, "reboot": tool.Critical}

func (p *Probe) skill(h *Home) tool.Skill {
	box, timers := h.Outbox, h.Timers
	timers.Handle("ring", func(ctx context.Context, tx *store.Tx, f sched.Firing) error {
		return box.Add(ctx, tx, f.Chat, outbox.Message{Text: fmt.Sprint("⏰ ", f.Ref)})
	})
	ring := func(_ context.Context, c tool.Call, a words) (tool.Plan, error) {
		delay, err := time.ParseDuration(a.Text)
		return tool.Plan{Store: func(_ context.Context, tx *store.Tx) (tool.Result, error) {
			return receipt("✅ set", ""), timers.Set(tx, sched.Timer{Kind: "ring", Ref: c.Turn, Member: c.Who.ID, At: c.Now.Add(delay)})
		}}, err
	}
	return tool.Skill{
		Tools: []tool.Tool{
			tool.New("note", "Take a note.", p.note).TakingEdits(),
			tool.New("run", "Run a command.", p.run).ForAdults(),
			tool.New("look", "Look something up.", look),
			tool.New("ring", "Ring after a delay.", ring).Scheduling(),
			tool.New("open", "Read a file.", open).Unlisted(),
			tool.New("crash", "Panic.", func(context.Context, tool.Call, words) (tool.Plan, error) { panic("a bug") }).Unlisted(),
		},
		Quick: quick,
		FollowUp: func(_ context.Context, _ store.Querier, _ tool.Call, about, text string) (tool.Reading, error) {
			if subject, ours := strings.CutPrefix(about, "note:"); ours && text == "that" {
				return tool.Read("", "note", words{"again " + subject}), nil
			}
			return tool.Reading{}, nil
		},
		Opens: func(f tool.File) (tool.Request, bool) {
			return tool.Request{Tool: "open", Args: words{}}, strings.HasSuffix(f.Name, ".ics")
		},
		Topics: []i18n.Text{i18n.T("메모", "notes")},
	}
}

func quick(_ tool.Call, text string) (reading tool.Reading) {
	name, rest, _ := strings.Cut(text, " ")
	if len(name) < 2 || !slices.Contains([]byte("!?"), name[0]) || strings.Contains(rest, "!") {
		return reading
	}
	if reading = tool.Read("", name[1:], words{rest}); name[0] == '?' {
		reading.Guess = i18n.Same("Guess")
	}
	return reading
}

func receipt(text, about string) tool.Result {
	return tool.Result{Text: text, Receipts: []outbox.Message{{Text: text, About: about}}, Saved: true}
}

func (p *Probe) note(_ context.Context, c tool.Call, a words) (tool.Plan, error) {
	if c.Edited {
		a.Text += " (edited)"
	}
	return tool.Plan{Guarded: true, Store: func(context.Context, *store.Tx) (tool.Result, error) {
		p.record(a.Text)
		return receipt("📝 "+a.Text, "note:"+a.Text), nil
	}}, nil
}

// run takes a minute if its text is "sleep".
func (p *Probe) run(_ context.Context, _ tool.Call, a words) (tool.Plan, error) {
	program, _, _ := strings.Cut(a.Text, " ")
	risk, known := risks[program]
	if !known {
		risk = tool.Destructive
	}
	return tool.Plan{Risk: risk, Ask: i18n.Same("Run this?"), Subject: a.Text, Target: program,
		Act: func(ctx context.Context) (tool.Result, error) {
			if p.record(a.Text); a.Text == "sleep" {
				store.Sleep(ctx, time.Minute)
			}
			return tool.Textf("exit status 0"), ctx.Err()
		}}, nil
}

// look takes five seconds, and finds outside text.
func look(_ context.Context, _ tool.Call, a words) (tool.Plan, error) {
	return tool.Plan{Doing: i18n.Same("Looking…"), Read: func(ctx context.Context) (tool.Result, error) {
		store.Sleep(ctx, 5*time.Second)
		return tool.Result{Text: "found " + a.Text, Outside: true}, nil
	}}, nil
}

func open(ctx context.Context, c tool.Call, _ words) (tool.Plan, error) {
	data, err := c.File.Read(ctx)
	return tool.Plan{Read: func(context.Context) (tool.Result, error) { return tool.Textf("📂 %s: %s", c.File.Name, data), nil }}, err
}
