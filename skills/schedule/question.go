package schedule

import (
	"errors"
	"slices"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/skills/schedule/request"
)

const answerButton = "ask"

// question is a request that waits for a choice.
type question struct {
	Asked   *request.Add `json:"asked,omitempty"` // What a typed time completes.
	Options []option     `json:"options"`
	Origin  tool.Origin  `json:"origin"`
	Turn    int64        `json:"turn"`
}

func (q question) asked() request.Add {
	if q.Asked == nil {
		return request.Add{}
	}
	return *q.Asked
}

// option is a button's label, and the one request that it makes. With none, it cancels.
type option struct {
	Label  i18n.Text       `json:"label"`
	Add    *request.Add    `json:"add,omitempty"`
	Change *request.Change `json:"change,omitempty"`
	Remove *request.Remove `json:"remove,omitempty"`
	Picks  []pick          `json:"picks,omitempty"` // What is changed or removed.
	Agreed bool            `json:"agreed,omitempty"`
}

// ask stores a question, and returns it with its options in rows of perRow.
func (d *desk) ask(text i18n.Text, q question, perRow int) (reply, error) {
	q.Options = append(q.Options, option{Label: i18n.T("취소", "Cancel")})
	q.Origin, q.Turn = d.Origin, d.Turn
	now := time.Now()
	if err := d.tx.Exec(`DELETE FROM schedule_questions WHERE asked_at < ?`, now.Add(-buttonLife).UnixMilli()); err != nil {
		return reply{}, err
	}
	var id int64
	err := d.tx.QueryRowContext(d.ctx, `INSERT INTO schedule_questions (member_id, asked_at, body) VALUES (?, ?, ?) RETURNING id`,
		d.Who.ID, now.UnixMilli(), store.JSON(q)).Scan(&id)
	var buttons []outbox.Button
	for i, o := range q.Options {
		buttons = append(buttons, d.button(o.Label, answerButton, id, int64(i)))
	}
	return reply{text: text, about: aboutRow(aboutQuestion, id), buttons: slices.Collect(slices.Chunk(buttons, perRow))}, err
}

func (d *desk) question(id int64) (question, bool, error) {
	return store.One(d.ctx, d.q, func(q *question) []any { return []any{store.JSON(q)} },
		`SELECT body FROM schedule_questions WHERE id = ? AND member_id = ?`, id, d.Who.ID)
}

// dropQuestionsAbout closes the questions that a typed answer has made needless.
func (d *desk) dropQuestionsAbout(title string) error {
	return d.tx.Exec(`DELETE FROM schedule_questions WHERE member_id = ? AND body ->> '$.asked.title' = ?`, d.Who.ID, title)
}

func (d *desk) pressAnswer(p payload) (tool.Reaction, error) {
	q, found, err := d.question(p[0])
	if !found || p[1] < 0 || p[1] >= int64(len(q.Options)) {
		return stale, err
	}
	if err := d.tx.Exec(`DELETE FROM schedule_questions WHERE id = ?`, p[0]); err != nil {
		return stale, err
	}
	d.Origin, d.Turn = q.Origin, q.Turn
	r, err := d.choose(q.Options[p[1]])
	if _, refused := errors.AsType[*tool.InvalidError](err); refused {
		r, err = reply{text: i18n.Explain(err)}, nil // A request is checked before anything is written.
	}
	return d.edit(r, err)
}

func (d *desk) choose(o option) (reply, error) {
	picked, err := d.picked(o.Picks...)
	switch {
	case err != nil:
		return reply{}, err
	case o.Add != nil:
		return d.add(*o.Add)
	case o.Change == nil && o.Remove == nil:
		return reply{text: i18n.T("알겠어요. 아무것도 바꾸지 않았어요.", "All right. Nothing was changed.")}, nil
	case len(picked) == 0:
		return reply{text: gone}, nil
	case o.Change != nil:
		return d.reviseOne(picked[0], *o.Change)
	case o.Agreed:
		return d.removeAll(picked, o.Remove.Series == request.WholeSeries)
	}
	return d.removeOne(picked[0], *o.Remove)
}

var gone = i18n.T("그 일정은 이제 없어요.", "That entry is no longer there.")
