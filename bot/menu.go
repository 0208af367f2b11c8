package bot

import (
	"cmp"
	"context"

	telegram "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"jipsa/internal/i18n"
)

// setMenu gives Telegram the commands for apps in Korean, in English, and in
// any other language.
func (b *Bot) setMenu(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	for code, lang := range map[string]i18n.Lang{"ko": i18n.Korean, "en": i18n.English, "": cmp.Or(b.Family.Lang, i18n.English)} {
		var menu []models.BotCommand
		for _, c := range b.Assistant.Commands() {
			menu = append(menu, models.BotCommand{Command: c.Name, Description: c.Help.In(lang)})
		}
		if _, err := b.api.SetMyCommands(ctx, &telegram.SetMyCommandsParams{Commands: menu, LanguageCode: code}); err != nil {
			return err
		}
	}
	return nil
}
