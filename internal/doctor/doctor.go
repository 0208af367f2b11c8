// Package doctor checks each part of an installation, and names the command
// that fixes what is wrong.
package doctor

import (
	"context"
	"os"
	"slices"

	"jipsa/bot"
	"jipsa/internal/config"
	"jipsa/internal/console"
	"jipsa/internal/i18n"
	"jipsa/internal/llm"
	"jipsa/internal/secret"
	"jipsa/sandbox"
)

// Doctor is the parts to check.
type Doctor struct {
	Console *console.Console
	Secrets *secret.Set

	// Config, Warnings and Fault are what config.Load returned.
	Config   config.Config
	Warnings []i18n.Text
	Fault    error

	Account bot.Account
	BotRuns bool
	Model   *llm.Client
	Sandbox *sandbox.Sandbox
}

// grade is how a part is doing, as it is marked.
type grade string

const (
	fine   grade = "✓"
	poor   grade = "!" // Jipsa works, but not all of it or not as well.
	broken grade = "✗"
)

type finding struct {
	grade grade
	text  i18n.Text
	fix   string // A command.
}

// Run reports on each part as it is checked, and returns whether all that is
// needed works.
func (d Doctor) Run(ctx context.Context) bool {
	healthy := d.report(i18n.T("설정", "Settings"), d.settings()...)
	if !healthy {
		return false // The other parts would be checked with the wrong settings.
	}
	db, findings := d.database(ctx)
	if db != nil {
		defer db.Close()
	}
	return !slices.Contains([]bool{
		d.report(i18n.T("데이터베이스", "Database"), findings...),
		d.report(i18n.T("텔레그램", "Telegram"), d.telegram(ctx, db)...),
		d.report(i18n.T("샌드박스", "Sandbox"), d.confinement()...),
		d.report(i18n.T("AI 모델", "Model"), d.model(ctx)...),
	}, false)
}

func (d Doctor) report(part i18n.Text, findings ...finding) (healthy bool) {
	for _, f := range findings {
		line := i18n.Same("%s %s: %s").F(f.grade, part, f.text)
		if f.fix != "" {
			line = i18n.T("%s\n    고치려면: %s", "%s\n    To fix it: %s").F(line, f.fix)
		}
		d.Console.Say(i18n.Same(d.Secrets.Redact(line.In(d.Console.Lang))))
	}
	return !slices.ContainsFunc(findings, func(f finding) bool { return f.grade == broken })
}

func (d Doctor) settings() []finding {
	var findings []finding
	for _, warning := range d.Warnings {
		findings = append(findings, finding{grade: poor, text: warning})
	}
	if d.Fault != nil {
		return append(findings, finding{grade: broken, text: i18n.Explain(d.Fault)})
	}
	return append(findings, finding{grade: fine,
		text: i18n.T("폴더 %s · 시간대 %s · 권한 %s", "home %s · zone %s · permissions %s").F(d.Config.Home, d.Config.Zone, d.Config.Perms)})
}

func (d Doctor) confinement() []finding {
	if lack := d.Sandbox.Probe(); lack != nil {
		return []finding{{grade: poor, fix: lack.Fix, text: i18n.Join(" ", lack.Why,
			i18n.T("그동안은 명령마다 관리자의 승인이 필요해요.", "Until then, every command needs the admin's approval."))}}
	}
	findings := []finding{{grade: fine, text: i18n.T("명령이 대화별 폴더 안에 격리돼요.", "Commands are confined to their chat's folder.")}}
	if os.Geteuid() == 0 {
		findings = append(findings, finding{grade: poor, fix: "useradd --create-home jipsa && su - jipsa", text: i18n.T(
			"root로 실행 중이라 프로세스 수 제한이 듣지 않아요. 일반 사용자로 실행해 주세요.",
			"The limit on processes doesn't bind root. Run Jipsa as an ordinary user.")})
	}
	return findings
}
