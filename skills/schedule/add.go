package schedule

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/sched/when"
)

const (
	maxTitle   = 200 // characters
	maxPending = 500 // for each member
	maxYears   = 20  // how far ahead a reminder may be
	// allDayHour is when a reminder rings if it was given a day and no time.
	allDayHour = 9
)

type addArgs struct {
	Title string `json:"title" jsonschema:"What to remind of, in the user's words"`
	When  string `json:"when" jsonschema:"The time exactly as the user said it: 내일 9시, in 20 minutes"`
}

// draft is a reminder that has been understood and is not stored yet. Its times
// are those at which it would ring.
type draft struct {
	title string
	when.Time
}

func (s *Schedule) planAdd(_ context.Context, c tool.Call, args addArgs) (tool.Plan, error) {
	d, err := newDraft(args, c.Now.In(c.Who.Zone))
	if err != nil {
		return tool.Plan{}, err
	}
	return tool.Plan{Store: func(ctx context.Context, tx *store.Tx) (tool.Result, error) {
		return s.add(ctx, tx, c.Who, d)
	}}, nil
}

// newDraft reads args as of when they were said. Its errors are tool.Invalid.
func newDraft(args addArgs, said time.Time) (draft, error) {
	title := tidy(args.Title)
	if title == "" {
		return draft{}, tool.Invalid("%w", i18n.T("무엇을 알려 드릴지 말씀해 주세요.", "Please say what the reminder is for.").Err())
	}
	if utf8.RuneCountInString(title) > maxTitle {
		return draft{}, tool.Invalid("%w", i18n.T("알림 내용은 %d자까지 쓸 수 있어요.",
			"A reminder's title can have up to %d characters.").F(maxTitle).Err())
	}
	t, err := when.Parse(args.When, said, title)
	if err == nil && t.Grain == when.Day {
		if t = atAllDayHour(t, said); t.At.Before(said) {
			err = when.ErrVague
		}
	}
	if err != nil {
		return draft{}, unreadable(err)
	}
	if beyondHorizon(t.At, said) {
		return draft{}, tool.Invalid("%w", i18n.T("알림은 %d년 뒤까지만 맞출 수 있어요.",
			"A reminder can be at most %d years ahead.").F(maxYears).Err())
	}
	return draft{title, t}, nil
}

// tidy makes one line of text, in composed characters.
func tidy(text string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, ""), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	})
	return norm.NFC.String(strings.Join(words, " "))
}

func beyondHorizon(t, now time.Time) bool { return t.After(now.AddDate(maxYears, 0, 0)) }

func atAllDayHour(t when.Time, now time.Time) when.Time {
	on := func(day time.Time) time.Time {
		return time.Date(day.Year(), day.Month(), day.Day(), allDayHour, 0, 0, 0, day.Location())
	}
	timed := when.Time{At: on(t.At), Grain: t.Grain}
	for _, other := range t.Others {
		if on(other).After(now) {
			timed.Others = append(timed.Others, on(other))
		}
	}
	return timed
}

// unreadable words a refusal of package when for the person, and tells the
// model what to do about it.
func unreadable(err error) error {
	why := i18n.T("언제인지 알아듣지 못했어요. “내일 오전 9시”처럼 말씀해 주세요.",
		"I couldn't tell when. Try something like “tomorrow at 9 am”.")
	next := `Pass only the user's own words for one time as "when", or ask them when.`
	switch {
	case errors.Is(err, when.ErrRepeat):
		why = i18n.T("반복 알림은 아직 지원하지 않아요.", "I can't set repeating reminders yet.")
		next = "Tell the user so. Do not set a one-time reminder instead."
	case errors.Is(err, errors.ErrUnsupported):
		why = i18n.T("그런 표현은 아직 읽지 못해요. 날짜와 시각을 하나만 말씀해 주세요.",
			"I can't read that kind of time yet. Please give one date and time.")
		next = "Ask the user for it."
	case errors.Is(err, when.ErrPast):
		why, next = alreadyPast, "Ask the user which time they mean."
	case errors.Is(err, when.ErrImpossible):
		why, next = i18n.T("그런 날짜나 시각은 없어요.", "Please check the date and time."), "Ask the user what they mean."
	case errors.Is(err, when.ErrVague):
		why, next = i18n.T("며칠 몇 시에 알려 드릴까요?", "On which day, and at what time?"), "Ask the user."
	}
	return tool.Invalid("nothing was saved: %v. %w %s", err, why.Err(), next)
}

func (s *Schedule) add(ctx context.Context, tx *store.Tx, who family.Member, d draft) (tool.Result, error) {
	r := reminder{member: who.ID, title: d.title, due: d.At}
	twin, found, err := twinOf(ctx, tx, who, r)
	if err != nil {
		return tool.Result{}, err
	}
	if found {
		note := i18n.T("이미 같은 알림이 있어요.", "You have this reminder already.")
		return result("Already set", twin, message(who, receipt(twin, note))), nil
	}
	if err := checkRoom(ctx, tx, who); err != nil {
		return tool.Result{}, err
	}
	if err := prune(tx, who); err != nil {
		return tool.Result{}, err
	}
	if r, err = s.save(ctx, tx, r, pending); err != nil {
		return tool.Result{}, err
	}
	return result("Set", r, addedMessage(who, r, d.Grain, d.Others)), nil
}

var noRoom = i18n.T("알림은 %d개까지 둘 수 있어요. 안 쓰는 알림을 먼저 지워 주세요.",
	"You can have up to %d reminders. Please remove one first.")

func checkRoom(ctx context.Context, q store.Querier, who family.Member) error {
	n, err := countPending(ctx, q, who)
	if err == nil && n >= maxPending {
		return tool.Invalid("%w", noRoom.F(maxPending).Err())
	}
	return err
}

// result reports what became of r, to the model and to the person.
func result(outcome string, r reminder, receipt outbox.Message) tool.Result {
	return tool.Result{
		Text:     fmt.Sprintf("%s: %s. The user has been shown this.", outcome, r.line().En),
		Receipts: []outbox.Message{receipt},
	}
}
