package main

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/terminal"
	"jipsa/sandbox"
)

// chat holds a conversation in the terminal.
func (p *process) chat(ctx context.Context) error {
	p.quieten()
	workspace, err := p.terminalWorkspace()
	if err != nil {
		return err
	}
	db, err := p.openDatabase(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	chat, lock, err := p.lockTerminal()
	if err != nil {
		return err
	}
	defer lock.Close()
	h := p.wire(db, p.sandbox(""), func(family.Chat) (string, error) { return realFolder(workspace) })

	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	interrupts := make(chan os.Signal, 1)
	if p.console.Interactive {
		signal.Notify(interrupts, os.Interrupt)
		p.console.Note(terminal.Greeting)
	}
	return terminal.New(terminal.Options{
		Console: p.console, DB: db, Family: h.Family, Outbox: h.Outbox, Assistant: h.Assistant, Timers: h.timers,
		Chat: chat, BotRuns: p.botRuns, Interrupts: interrupts, Downloads: filepath.Join(p.config.Home, "downloads"),
		ShowSteps: p.config.ShowSteps, ShowDetails: p.config.ShowDetails,
	}).Run(ctx)
}

// terminalWorkspace is the folder that was asked for, or else the current one.
// People start in their home, which is too much to hand over, so a current
// folder that won't do is replaced rather than refused.
func (p *process) terminalWorkspace() (string, error) {
	if chosen := p.config.Workspace; chosen != "" {
		return chosen, sandbox.CheckWorkspace(chosen, p.config.Home)
	}
	if current, err := os.Getwd(); err == nil && sandbox.CheckWorkspace(current, p.config.Home) == nil {
		return current, nil
	}
	own := filepath.Join(p.workspaces(), "terminal")
	if p.console.Interactive {
		p.console.Note(i18n.T("지금 폴더는 맡기기에 너무 넓어서, 파일과 명령은 %s 폴더에서 다룰게요.",
			"The current folder holds too much to hand over, so files and commands use %s.").F(own))
	}
	return own, nil
}
