package main

import (
	"context"

	"jipsa/internal/config"
	"jipsa/internal/doctor"
	"jipsa/internal/i18n"
	"jipsa/internal/ollama"
	"jipsa/internal/setup"
)

// start is `jipsa` alone: it asks a person for what is missing, then runs.
func (p *process) start(ctx context.Context) error {
	if p.config.Token == "" && p.console.Interactive {
		if err := p.askToken(ctx); err != nil {
			return err
		}
	}
	p.seeToModel(ctx)
	if p.config.Token == "" {
		return p.chat(ctx)
	}
	return p.bot(ctx)
}

// setup takes the steps of a first run again, and starts nothing.
func (p *process) setup(ctx context.Context) error {
	if err := p.askToken(ctx); err != nil {
		return err
	}
	p.seeToModel(ctx)
	if p.config.Token != "" {
		if err := p.offerPairing(ctx); err != nil {
			return err
		}
	}
	if !p.botRuns() {
		p.console.Note(i18n.T("이제 jipsa 를 실행하면 시작해요.", "Now run `jipsa` to start."))
	}
	return nil
}

// askToken saves and uses the token that the person gives, if any.
func (p *process) askToken(ctx context.Context) error {
	token, err := setup.Token(ctx, p.console, p.account())
	if token == "" {
		return err
	}
	p.secrets.Add(token)
	if err := config.Save(p.config.Home, "JIPSA_TELEGRAM_TOKEN", token); err != nil {
		return err
	}
	p.console.Note(i18n.T("토큰은 %s 파일에 저장했어요.", "The token is saved in %s.").F(p.config.SettingsPath()))
	if _, err := p.load(); err != nil {
		return err
	}
	switch {
	case p.config.Token != token:
		return i18n.T("환경 변수에 있는 다른 토큰이 먼저 쓰여요. JIPSA_TELEGRAM_TOKEN이나 AGENTUPBOT_TOKEN을 지워 주세요.",
			"Another token in the environment overrules it. Please unset JIPSA_TELEGRAM_TOKEN or AGENTUPBOT_TOKEN.").Err()
	case p.botRuns():
		p.console.Note(i18n.T("실행 중인 봇은 다시 시작해야 새 토큰을 써요.", "Restart the running bot to make it use this token."))
	}
	return nil
}

func (p *process) seeToModel(ctx context.Context) {
	setup.Model(ctx, p.console, ollama.New(p.config.BaseURL, p.config.APIKey, p.http), p.config.Model)
}

func (p *process) offerPairing(ctx context.Context) error {
	db, err := p.openDatabase(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	if paired, err := p.family().Paired(ctx, db); paired || err != nil {
		return err
	}
	return setup.Pairing{Console: p.console, Account: p.account(), DB: db, Family: p.family()}.ShowLink(ctx)
}

// doctor runs with faulty settings too, in order to report them.
func (p *process) doctor(ctx context.Context) error {
	p.quieten()
	warnings, fault := p.load()
	d := doctor.Doctor{
		Console: p.console, Secrets: &p.secrets, Config: p.config, Warnings: warnings, Fault: fault,
		Account: p.account(), BotRuns: p.botRuns(), Model: p.model(), Sandbox: p.sandbox(p.config.Workspace),
	}
	if !d.Run(ctx) {
		return errSaid
	}
	return nil
}
