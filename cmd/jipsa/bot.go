package main

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"

	"jipsa/bot"
	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/setup"
	"jipsa/sandbox"
)

// bot serves the household on Telegram until it is told to stop.
func (p *process) bot(ctx context.Context) error {
	if p.config.Token == "" {
		return i18n.T("봇 토큰이 없어요. jipsa setup 으로 넣거나 JIPSA_TELEGRAM_TOKEN을 정해 주세요.",
			"There is no bot token. Enter one with `jipsa setup`, or set JIPSA_TELEGRAM_TOKEN.").Err()
	}
	workspaces := p.workspaces()
	if err := sandbox.CheckWorkspace(filepath.Join(workspaces, "chat"), p.config.Home); err != nil {
		return err
	}
	lock, err := p.lockBot(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	db, err := p.openDatabase(ctx)
	if err != nil {
		return err
	}
	defer db.Close()

	h := p.wire(db, p.sandbox(workspaces), func(chat family.Chat) (string, error) {
		return realFolder(filepath.Join(workspaces, strconv.FormatInt(chat.ID, 10)))
	})
	telegram, err := bot.New(bot.Options{
		Account: p.account(), DB: db, Family: h.Family, Outbox: h.Outbox, Assistant: h.Assistant, Timers: h.timers,
		Log: p.log, ShowSteps: p.config.ShowSteps, ShowDetails: p.config.ShowDetails,
	})
	if err != nil {
		return err
	}

	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second Ctrl+C doesn't wait.
	var tasks sync.WaitGroup
	defer tasks.Wait()
	tasks.Go(func() { setup.Pairing{Console: p.console, Account: p.account(), DB: db, Family: h.Family}.Await(ctx) })
	tasks.Go(func() { h.schedule.KeepFresh(ctx) })
	if p.config.KeepWarm {
		tasks.Go(func() { h.Model.KeepWarm(ctx) })
	}
	p.log.Info("The bot is running.", "version", version, "home", p.config.Home)
	telegram.Run(ctx)
	return nil
}

// workspaces is the folder that holds one for each chat.
func (p *process) workspaces() string {
	return cmp.Or(p.config.Workspace, filepath.Join(p.config.Home, "workspaces"))
}

// realFolder makes a folder if it is missing, and returns its path without links.
func realFolder(path string) (string, error) {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
