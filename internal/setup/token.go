// Package setup is the first run: a bot token, a model, and the link that makes
// someone the admin. Each step can be skipped, and taken later with `jipsa setup`.
package setup

import (
	"context"
	"errors"
	"io"
	"regexp"

	"jipsa/bot"
	"jipsa/internal/console"
	"jipsa/internal/i18n"
)

// Token asks for a bot token until Telegram accepts one, and returns it. It
// returns "" if the person would rather not give one. account has no use for its
// own token here, except that having one changes the question.
func Token(ctx context.Context, c *console.Console, account bot.Account) (string, error) {
	skip := i18n.T("그냥 Enter를 누르면 지금 토큰을 그대로 써요.", "Press Enter alone to keep the token that you have.")
	if account.Token == "" {
		skip = i18n.T("그냥 Enter를 누르면 텔레그램 없이 터미널에서 대화해요.", "Press Enter alone to do without Telegram, and chat in the terminal.")
	}
	c.Note(i18n.Join("\n", i18n.T(
		"텔레그램에서 집사와 대화하려면 봇 토큰이 필요해요.\n  1. 텔레그램에서 https://t.me/BotFather 를 열고 /newbot 을 보내세요.\n  2. 봇 이름을 정하면 123456789:AAE… 모양의 토큰을 줘요.",
		"To talk to Jipsa on Telegram, you need a bot token.\n  1. Open https://t.me/BotFather in Telegram and send /newbot\n  2. Name your bot, and you get a token like 123456789:AAE…"), skip))

	// People copy BotFather's whole sentence, or the quotes of a settings file.
	shape := regexp.MustCompile(`\d+:[\w-]+`)
	for {
		pasted, err := c.AskSecret(i18n.T("토큰을 붙여 넣고 Enter (화면에는 안 보여요):", "Paste the token and press Enter (it won't show):"))
		if errors.Is(err, io.EOF) || err == nil && pasted == "" {
			return "", nil
		}
		if err != nil {
			return "", err
		}
		if account.Token = shape.FindString(pasted); account.Token == "" {
			c.Note(i18n.T("✗ 토큰이 아닌 것 같아요. 숫자, 콜론(:), 글자 순서로 된 부분을 통째로 붙여 넣어 주세요.",
				"✗ That doesn't look like a token. Paste all of it: the digits, the colon and the letters after it."))
			continue
		}
		switch name, err := account.Username(ctx); {
		case err == nil:
			c.Note(i18n.T("✓ @%s 봇을 찾았어요.", "✓ Found your bot, @%s.").F(name))
			return account.Token, nil
		case errors.Is(err, bot.ErrBadToken):
			c.Note(i18n.T("✗ 텔레그램이 이 토큰을 받아 주지 않아요. 빠진 글자가 없는지 확인해 주세요.",
				"✗ Telegram rejects that token. Please check that none of it is missing."))
		default:
			c.Note(i18n.Join(" ", i18n.Same("✗"), i18n.Explain(err)))
		}
	}
}
