package schedule

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

type removeArgs struct {
	Title string `json:"title" jsonschema:"Its title, or its number in the list"`
}

func (s *Schedule) planRemove(ctx context.Context, c tool.Call, args removeArgs) (tool.Plan, error) {
	all, err := pendingOf(ctx, s.db, c.Who)
	if err != nil {
		return tool.Plan{}, err
	}
	found := matching(all, args.Title)
	switch len(found) {
	case 0:
		return tool.Plan{}, noSuchReminder()
	case 1:
		return tool.Plan{
			Guarded: true,
			Ask:     i18n.T("이 알림을 지울까요?", "Remove this reminder?"),
			Subject: found[0].line().In(c.Who.Lang),
			Store: func(ctx context.Context, tx *store.Tx) (tool.Result, error) {
				return s.remove(ctx, tx, c.Who, found[0].id)
			},
		}, nil
	}
	return tool.Plan{Store: func(ctx context.Context, tx *store.Tx) (tool.Result, error) {
		all, err := renumber(ctx, tx, c.Who)
		return tool.Result{Failed: true, Text: "Nothing was removed, because several match. " +
			"Ask the user which, then pass its number:\n" + numbered(matching(all, args.Title), maxToldToModel).En}, err
	}}, nil
}

func noSuchReminder() error {
	return tool.Invalid("%w Call %s to see the titles and numbers.",
		i18n.T("그런 알림은 없어요.", "There is no such reminder.").Err(), listTool)
}

// matching returns the reminders that name means: the one with that number, or
// those with that title, or else those whose titles contain it. Case and spaces
// don't count.
func matching(all []reminder, name string) []reminder {
	fold := func(s string) string { return strings.ToLower(strings.ReplaceAll(s, " ", "")) }
	keep := func(match func(reminder) bool) []reminder {
		return slices.DeleteFunc(slices.Clone(all), func(r reminder) bool { return !match(r) })
	}
	name = fold(tidy(name))
	n, err := strconv.Atoi(strings.Trim(name, "#.번"))
	isNumber := err == nil && n > 0
	if listed := keep(func(r reminder) bool { return isNumber && r.number == n }); len(listed) > 0 {
		return listed
	}
	if same := keep(func(r reminder) bool { return fold(r.title) == name }); len(same) > 0 || isNumber || name == "" {
		return same
	}
	return keep(func(r reminder) bool { return strings.Contains(fold(r.title), name) })
}

func (s *Schedule) remove(ctx context.Context, tx *store.Tx, who family.Member, id int64) (tool.Result, error) {
	r, _, err := byID(ctx, tx, who, id)
	if err != nil {
		return tool.Result{}, err
	}
	if r.state != pending { // It rang after the plan was made.
		return tool.Result{}, noSuchReminder()
	}
	if r, err = s.save(ctx, tx, r, removed); err != nil {
		return tool.Result{}, err
	}
	return result("Removed", r, removedMessage(who, r)), nil
}
