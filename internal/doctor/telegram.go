package doctor

import (
	"context"

	"jipsa/bot"
	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/store"
)

// telegram checks the token, polling and pairing. db may be nil.
func (d Doctor) telegram(ctx context.Context, db *store.DB) []finding {
	if d.Account.Token == "" {
		return []finding{{grade: poor, fix: "jipsa setup",
			text: i18n.T("봇 토큰이 없어서 터미널에서만 대화할 수 있어요.", "There is no bot token, so Jipsa chats only in the terminal.")}}
	}
	name, err := d.Account.Username(ctx)
	if err != nil {
		return []finding{{grade: broken, text: i18n.Explain(err)}}
	}
	findings := []finding{d.polling(ctx, db, name)}
	if !d.hasAdmin(ctx, db) {
		findings = append(findings, finding{grade: poor, fix: "jipsa setup",
			text: i18n.T("관리자가 아직 없어서 아무에게도 답하지 않아요.", "There is no admin yet, so the bot serves nobody.")})
	}
	return findings
}

// polling leaves a running bot's poll alone, since a second one would end it.
func (d Doctor) polling(ctx context.Context, db *store.DB, name string) finding {
	if !d.BotRuns || db == nil {
		if err := d.Account.Probe(ctx); err != nil {
			return finding{grade: broken, text: i18n.Explain(err)}
		}
		return finding{grade: poor, fix: "jipsa bot",
			text: i18n.T("@%s 토큰은 맞지만 봇이 꺼져 있어요.", "The token of @%s works, but the bot isn't running.").F(name)}
	}
	health, err := bot.ReadHealth(ctx, db)
	switch {
	case err != nil:
		return finding{grade: broken, text: i18n.Explain(err)}
	case !health.Trouble.IsZero():
		return finding{grade: broken, text: i18n.Join(" ", health.Trouble,
			i18n.T("봇이 켜진 뒤에 토큰을 바꿨다면 봇을 다시 시작해 주세요.", "If the token has changed since the bot started, restart the bot."))}
	}
	return finding{grade: fine, text: i18n.T("@%s 봇이 켜져서 메시지를 받고 있어요.", "@%s is running and receiving messages.").F(name)}
}

func (d Doctor) hasAdmin(ctx context.Context, db *store.DB) bool {
	if db == nil || len(d.Config.Chats) > 0 {
		return len(d.Config.Chats) > 0
	}
	paired, _ := family.Family{}.Paired(ctx, db) // The database has passed its own check.
	return paired
}
