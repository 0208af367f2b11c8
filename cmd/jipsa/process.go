package main

import (
	"log/slog"
	"net/http"
	"os"
	"time"

	"jipsa/bot"
	"jipsa/internal/config"
	"jipsa/internal/console"
	"jipsa/internal/i18n"
	"jipsa/internal/llm"
	"jipsa/internal/secret"
	"jipsa/sandbox"
	"jipsa/sched/calendar"
)

// process is what every command has: the flags, the settings, and the parts that
// need no database.
type process struct {
	verbose, auto, yes bool
	workspace          string

	console *console.Console
	config  config.Config
	secrets secret.Set
	level   slog.LevelVar
	log     *slog.Logger
	http    *http.Client
}

// configure reads the settings, and passes on the warnings about them.
func (p *process) configure() error {
	warnings, err := p.load()
	for _, warning := range warnings {
		p.console.Note(i18n.Join(" ", i18n.Same("!"), warning))
	}
	return err
}

func (p *process) load() (warnings []i18n.Text, err error) {
	flags := map[string]string{"JIPSA_WORKSPACE": p.workspace}
	switch {
	case p.auto:
		flags["JIPSA_PERMS"] = "auto"
	case p.yes:
		flags["JIPSA_PERMS"] = "yolo"
	}
	p.config, warnings, err = config.Load(flags, os.Environ())
	p.secrets.Add(p.config.Secrets()...)

	holidays, wrong := calendar.ParseHolidays(p.config.Holidays)
	if calendar.Declare(holidays...); wrong != nil && err == nil {
		err = i18n.Same("JIPSA_HOLIDAYS: %s").F(i18n.Explain(wrong)).Err()
	}

	if p.verbose {
		p.level.Set(slog.LevelDebug)
	}
	p.log = slog.New(slog.NewTextHandler(p.secrets.Writer(p.console.Err), &slog.HandlerOptions{Level: &p.level}))
	slog.SetDefault(p.log) // What libraries log is redacted too.

	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 32
	// All calls to Telegram share one HTTP/2 connection, so a dead one must be noticed.
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: 30 * time.Second, PingTimeout: 10 * time.Second}
	p.http = &http.Client{Transport: transport}
	return warnings, err
}

// quieten keeps all but errors out of a log that shares the screen with a person.
func (p *process) quieten() {
	if !p.verbose {
		p.level.Set(slog.LevelError)
	}
}

func (p *process) account() bot.Account {
	return bot.Account{Server: p.config.TelegramAPI, Token: p.config.Token, HTTP: p.http}
}

func (p *process) model() *llm.Client {
	c := p.config
	return llm.New(llm.Options{
		BaseURL: c.BaseURL, APIKey: c.APIKey, Model: c.Model,
		MaxTokens: c.MaxTokens, ContextTokens: c.ContextTokens, ReasoningEffort: c.ReasoningEffort,
		Stream: c.Stream, NativeTools: c.NativeTools, HTTP: p.http, Log: p.log,
	})
}

// sandbox hides workspaces, the folder of all chats' folders, from every command.
func (p *process) sandbox(workspaces string) *sandbox.Sandbox {
	c := p.config
	return sandbox.New(sandbox.Options{
		Home: c.Home, Workspaces: workspaces, TZ: c.Zone.String(),
		Timeout: c.BashTimeout, MemoryMB: c.MemoryMB, Processes: c.Processes,
	})
}
