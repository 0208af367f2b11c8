package main

import (
	"context"
	"errors"
	"os"
	"slices"

	"jipsa/assistant"
	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
	"jipsa/sandbox"
	"jipsa/sandbox/web"
	"jipsa/sched"
	"jipsa/skills/files"
	"jipsa/skills/lists"
	"jipsa/skills/schedule"
	"jipsa/skills/shell"
	"jipsa/skills/system"
)

// household is the assistant with all its skills, ready for a front end.
type household struct {
	*assistant.Assistant
	timers   *sched.Timers
	schedule *schedule.Schedule
}

// wire builds a household. It reads nothing and starts nothing.
func (p *process) wire(db *store.DB, box *sandbox.Sandbox, workspace func(family.Chat) (string, error)) *household {
	c, members, out := p.config, p.family(), outbox.New()
	h := &household{timers: sched.New(db, members, p.log)}
	h.schedule = schedule.New(schedule.Options{
		DB: db, Family: members, Timers: h.timers, Outbox: out, Log: p.log, Fetch: web.Client{}.Get,
		RunTask: func(ctx context.Context, tx *store.Tx, who family.Member, chat family.Chat, text string) error {
			return h.Task(ctx, tx, who, chat, text)
		},
	})
	h.Assistant = assistant.New(assistant.Options{
		DB: db, Family: members, Outbox: out, Model: p.model(), Secrets: &p.secrets, Log: p.log,
		Mode: assistant.Mode(c.Perms), ApproveTimeout: c.ApproveTimeout, Workspace: workspace,
		Limits: assistant.Limits{Steps: c.MaxSteps, Repeats: c.RepeatLimit, Loops: c.LoopLimit},
		Skills: []tool.Skill{
			h.schedule.Skill(),
			lists.New(db, members, out).Skill(),
			shell.New(box).Skill(),
			files.New().Skill(),
			system.New().Skill(),
		},
	})
	return h
}

func (p *process) family() family.Family {
	return family.Family{Lang: p.config.Lang, Zone: p.config.Zone}
}

func (p *process) makeHome() error {
	if err := os.MkdirAll(p.config.Home, 0o700); err != nil {
		return i18n.T("집사의 폴더를 만들 수 없어요(%v). JIPSA_HOME으로 다른 곳을 정할 수 있어요.",
			"Can't make Jipsa's folder (%v). JIPSA_HOME can name another place.").F(err).Err()
	}
	return nil
}

// openDatabase also admits the people whom the settings list.
func (p *process) openDatabase(ctx context.Context) (*store.DB, error) {
	if err := p.makeHome(); err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, p.config.DatabasePath())
	if err != nil {
		return nil, i18n.T("데이터베이스를 열 수 없어요: %s\njipsa doctor 가 고치는 방법을 알려 줘요.",
			"Can't open the database: %s\n`jipsa doctor` says how to fix it.").F(i18n.Explain(err)).Err()
	}
	people := slices.DeleteFunc(slices.Clone(p.config.Chats), func(id int64) bool { return id < 0 }) // A group's id is negative.
	if err := db.Tx(ctx, func(tx *store.Tx) error { return p.family().Admit(ctx, tx, people) }); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}
