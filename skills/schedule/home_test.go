package schedule

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/store/storetest"
	"jipsa/internal/tool"
	"jipsa/sched"
)

var (
	seoul = time.FixedZone("KST", 9*60*60)
	// friday is when every test starts.
	friday = time.Date(2026, 12, 25, 10, 0, 0, 0, seoul)
)

// home is the skill on a real database and real timers, with a Korean and an
// English speaker.
type home struct {
	*testing.T
	db       *store.DB
	timers   *sched.Timers
	skill    tool.Skill
	mom, dad family.Member
}

func inHome(t *testing.T, test func(*home)) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(friday))
		h := &home{T: t, db: storetest.Open(t)}
		members := family.Family{Zone: seoul}
		h.timers = sched.New(h.db, members, slog.New(slog.DiscardHandler))
		h.skill = New(h.db, h.timers, outbox.New()).Skill()
		storetest.Write(t, h.db, func(tx *store.Tx) error { return members.Admit(t.Context(), tx, []int64{101, 102}) })
		h.mom = family.Member{ID: 1, TelegramID: 101, Lang: i18n.Korean, Zone: seoul}
		h.dad = family.Member{ID: 2, TelegramID: 102, Zone: seoul}
		h.speak(&h.dad, i18n.English)
		test(h)
	})
}

func (h *home) speak(who *family.Member, lang i18n.Lang) {
	who.Lang = lang
	storetest.Write(h, h.db, func(tx *store.Tx) error { return family.Family{}.SetLang(tx, who.ID, lang) })
}

func (h *home) plan(who family.Member, sent time.Time, request tool.Request) (tool.Plan, error) {
	args, err := json.Marshal(request.Args)
	if err != nil {
		h.Fatal(err)
	}
	i := slices.IndexFunc(h.skill.Tools, func(t tool.Tool) bool { return t.Name == request.Tool })
	return h.skill.Tools[i].Plan(h.Context(), tool.Call{Who: who, Chat: who.Phone(), Now: sent.In(who.Zone)}, string(args))
}

func (h *home) store(plan tool.Plan) (result tool.Result, err error) {
	err = h.db.Tx(h.Context(), func(tx *store.Tx) (err error) {
		result, err = plan.Store(h.Context(), tx)
		return err
	})
	return result, err
}

func (h *home) call(who family.Member, name string, args any) (tool.Result, error) {
	plan, err := h.plan(who, time.Now(), tool.Request{Tool: name, Args: args})
	if err != nil {
		return tool.Result{}, err
	}
	return h.store(plan)
}

func (h *home) receipt(result tool.Result, err error) outbox.Message {
	h.Helper()
	if err != nil || len(result.Receipts) != 1 {
		h.Fatalf("got %+v, %v; want one receipt", result, err)
	}
	return result.Receipts[0]
}

// say sends text through the quick lane and returns the receipt.
func (h *home) say(who family.Member, text string) outbox.Message {
	h.Helper()
	request, ok := quick(tool.Call{Who: who, Now: time.Now().In(who.Zone)}, text)
	if !ok {
		h.Fatalf("%q was not taken", text)
	}
	return h.receipt(h.call(who, request.Tool, request.Args))
}

func (h *home) press(who family.Member, m outbox.Message, label string) tool.Reaction {
	h.Helper()
	i := slices.IndexFunc(m.Buttons[0], func(b outbox.Button) bool { return b.Label == label })
	if i < 0 {
		h.Fatalf("no %q in %s", label, shown(m))
	}
	return h.pressData(who, m.Buttons[0][i].Data)
}

func (h *home) pressData(who family.Member, data string) (reaction tool.Reaction) {
	kind, payload, _ := strings.Cut(data, ":")
	storetest.Write(h, h.db, func(tx *store.Tx) (err error) {
		reaction, err = h.skill.Buttons[kind](h.Context(), tx, tool.Press{Who: who, Payload: payload, At: time.Now()})
		return err
	})
	return reaction
}

// after lets d pass with the bot off, starts it, and returns what it sends to who.
func (h *home) after(d time.Duration, who family.Member) []outbox.Message {
	time.Sleep(d)
	ctx, stop := context.WithCancel(h.Context())
	go h.timers.Run(ctx)
	synctest.Wait()
	stop()
	synctest.Wait()

	items, err := outbox.Pending(h.Context(), h.db, who.Phone())
	if err != nil {
		h.Fatal(err)
	}
	var messages []outbox.Message
	for _, item := range items {
		messages = append(messages, item.Message)
		storetest.Write(h, h.db, func(tx *store.Tx) error { return outbox.Sent(tx, item.ID, "") })
	}
	return messages
}

// rings checks that, d from now, exactly one message arrives, and that it starts with want.
func (h *home) rings(d time.Duration, who family.Member, want string) outbox.Message {
	h.Helper()
	messages := h.after(d, who)
	if len(messages) != 1 || !strings.HasPrefix(shown(messages[0]), want) {
		h.Fatalf("got %+v; want one message that starts with %q", messages, want)
	}
	return messages[0]
}

func (h *home) silence(d time.Duration, who family.Member) {
	h.Helper()
	if messages := h.after(d, who); len(messages) > 0 {
		h.Fatalf("got %+v; want silence", messages)
	}
}

func shown(m outbox.Message) string {
	lines := []string{m.Text}
	for _, row := range m.Buttons {
		var labels []string
		for _, b := range row {
			labels = append(labels, "["+b.Label+"]")
		}
		lines = append(lines, strings.Join(labels, " "))
	}
	return strings.Join(lines, "\n")
}

func (h *home) shows(m outbox.Message, want string) outbox.Message {
	h.Helper()
	if shown(m) != want {
		h.Fatalf("got:\n%s\nwant:\n%s", shown(m), want)
	}
	return m
}

func (h *home) edits(r tool.Reaction, want string) outbox.Message {
	h.Helper()
	if r.Edit == nil {
		h.Fatalf("got the toast %q; want an edit", r.Toast.En)
	}
	return h.shows(*r.Edit, want)
}

func (h *home) toasts(r tool.Reaction, want string) {
	h.Helper()
	if r.Edit != nil || r.Toast.En != want {
		h.Fatalf("got %+v; want only the toast %q", r, want)
	}
}
