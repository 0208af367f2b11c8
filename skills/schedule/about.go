package schedule

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/skills/schedule/request"
)

// What the schedule's messages are about. After the prefix come the occurrences
// shown, or a row's id.
const (
	aboutSchedule = "schedule:"
	aboutReceipt  = aboutSchedule + "entry:"
	aboutAgenda   = aboutSchedule + "list:"
	aboutRing     = aboutSchedule + "ring:"
	aboutQuestion = aboutSchedule + "ask:"
)

// pick names an occurrence in something that is stored.
type pick struct {
	ID int64 `json:"id"`
	At int64 `json:"at"`
}

func (o occurrence) pick() pick { return pick{o.ID, o.at.UnixMilli()} }

func aboutAll(prefix string, shown []occurrence) string {
	var picks []string
	for _, o := range shown {
		picks = append(picks, fmt.Sprintf("%d@%d", o.ID, o.at.UnixMilli()))
	}
	return prefix + strings.Join(picks, ",")
}

func aboutEntries(shown []occurrence) string {
	return aboutAll(aboutReceipt, shown[:min(len(shown), maxQuoted)])
}

func aboutRow(prefix string, id int64) string { return prefix + strconv.FormatInt(id, 10) }

func rowIn(about, prefix string) (int64, bool) {
	number, ok := strings.CutPrefix(about, prefix)
	id, err := strconv.ParseInt(number, 10, 64)
	return id, ok && err == nil
}

func picksIn(about string) (picks []pick) {
	for field := range strings.SplitSeq(about[strings.LastIndexByte(about, ':')+1:], ",") {
		var p pick
		if _, err := fmt.Sscanf(field, "%d@%d", &p.ID, &p.At); err == nil {
			picks = append(picks, p)
		}
	}
	return picks
}

// picked returns the picks as they stand now, without those that are gone. An
// entry that has moved since is found at its new time.
func (d *desk) picked(picks ...pick) (found []occurrence, err error) {
	for _, p := range picks {
		e, ok, err := d.entry(p.ID)
		if err != nil {
			return nil, err
		}
		switch at := time.UnixMilli(p.At).In(e.Start.Location()); {
		case !ok, e.skipped(at):
		case e.repeats() && e.occursAt(at):
			found = append(found, occurrence{e, at})
		default:
			found = append(found, e.upcoming(d.Now))
		}
	}
	return found, nil
}

// lastAbout returns the About of the message replied to, or else of the latest
// one, if it starts with prefix.
func (d *desk) lastAbout(prefix string) (string, error) {
	if strings.HasPrefix(d.About, prefix) {
		return d.About, nil
	}
	mention, err := outbox.LastMention(d.ctx, d.q, d.Chat, prefix)
	return mention.About, err
}

// followUp reads a message in the light of what the schedule said before it, and
// of the person's entries.
func followUp(ctx context.Context, q store.Querier, c tool.Call, about, text string) (tool.Reading, error) {
	d := &desk{Call: c, ctx: ctx, q: q}
	after := request.Context{Now: c.Now}
	if about == "" || strings.HasPrefix(about, aboutSchedule) {
		after.Has = d.has // After another skill's message, a bare name is likelier to be its own.
	}
	open, err := d.openRings()
	if len(open) > 0 {
		after.Rang = open[0].Title
	}
	if err == nil {
		after.After, after.Asked, err = d.subject(about)
	}
	return request.Read(text, after), err
}

func (d *desk) subject(about string) (request.Subject, request.Add, error) {
	if id, ok := rowIn(about, aboutQuestion); ok {
		if q, found, err := d.question(id); found && q.Asked != nil || err != nil {
			return request.Question, q.asked(), err
		}
	}
	switch picks := picksIn(about); {
	case strings.HasPrefix(about, aboutRing):
		return request.Ringing, request.Add{}, nil
	case strings.HasPrefix(about, aboutAgenda):
		return request.Agenda, request.Add{}, nil
	case strings.HasPrefix(about, aboutReceipt) && len(picks) > 0:
		if e, _, err := d.entry(picks[0].ID); e.Open || err != nil {
			return request.OpenReceipt, request.Add{}, err
		}
		return request.Receipt, request.Add{}, nil
	}
	return request.Nothing, request.Add{}, nil
}
