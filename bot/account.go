package bot

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	telegram "github.com/go-telegram/bot"

	"jipsa/internal/i18n"
)

// Account is a bot on a Bot API server. Its errors never hold the token.
type Account struct {
	Server string // Such as https://api.telegram.org.
	Token  string
	HTTP   *http.Client // It should have no Timeout of its own.
}

// id is the bot's own user id, which a revoked token's successor shares.
func (a Account) id() int64 {
	digits, _, _ := strings.Cut(a.Token, ":")
	id, _ := strconv.ParseInt(digits, 10, 64) // Telegram refuses a token without one.
	return id
}

func (a Account) client() (*telegram.Bot, error) {
	return telegram.New(a.Token,
		telegram.WithServerURL(a.Server), telegram.WithHTTPClient(callTimeout, libraryClient{a}),
		telegram.WithSkipGetMe(), telegram.WithUpdatesChannelCap(0), telegram.WithErrorsHandler(func(error) {}))
}

// Username checks the token, and returns the bot's name without its "@".
// i18n.Explain says of an error what is wrong and how to fix it.
func (a Account) Username(ctx context.Context) (string, error) {
	var me struct{ Username string }
	err := a.call(ctx, "getMe", 0, struct{}{}, &me)
	return me.Username, explained(err)
}

// Probe polls briefly, confirming nothing, to see whether polling would work.
// It would disturb a running Bot, for which there is Health.
func (a Account) Probe(ctx context.Context) error {
	_, err := a.getUpdates(ctx, 0, 2*time.Second)
	return explained(err)
}

// getUpdates returns updates as Telegram wrote them. The library's own polling
// is no use here: it confirms updates before they are stored.
func (a Account) getUpdates(ctx context.Context, offset int64, wait time.Duration) ([]json.RawMessage, error) {
	var updates []json.RawMessage
	err := a.call(ctx, "getUpdates", wait, struct {
		Offset  int64    `json:"offset,omitempty"`
		Timeout int      `json:"timeout"`
		Allowed []string `json:"allowed_updates"`
	}{offset, int(wait.Seconds()), updateKinds}, &updates)
	return updates, err
}

// ErrBadToken is in the chain of an error that says Telegram rejects the token.
var ErrBadToken = i18n.T(
	"텔레그램이 봇 토큰을 받아 주지 않아요(401). 잘못 적었거나 폐기된 토큰이에요. @BotFather에서 토큰을 확인하고 jipsa setup 으로 다시 넣어 주세요.",
	"Telegram rejects the bot token (401): it is mistyped or was revoked. Get it from @BotFather and enter it with: jipsa setup",
).Err()

var errWebhook = i18n.T(
	"이 봇에 웹훅이 걸려 있어서 메시지를 받을 수 없어요(409). jipsa bot 을 실행하면 웹훅을 지워요.",
	"This bot has a webhook, so it can't be polled (409 conflict). To remove the webhook, run: jipsa bot",
).Err()

// explained turns a failed call into a sentence that says what to do.
func explained(err error) error {
	_, refused := errors.AsType[*refusal](err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		return i18n.T("텔레그램이 제때 답하지 않아요. 인터넷 연결을 확인해 주세요.",
			"Telegram didn't answer in time. Please check the internet connection.").Err()
	case !refused:
		return i18n.T("텔레그램에 연결할 수 없어요(%v). 인터넷 연결과 JIPSA_TELEGRAM_API 설정을 확인해 주세요.",
			"Can't reach Telegram (%v). Please check the internet connection and JIPSA_TELEGRAM_API.").F(err).Err()
	case refusedWith(err, http.StatusUnauthorized, http.StatusNotFound):
		return ErrBadToken // A token of the wrong shape gets 404.
	case refusedWith(err, http.StatusConflict) && blames(err, "webhook"):
		return errWebhook
	case refusedWith(err, http.StatusConflict):
		return i18n.T(
			"다른 프로그램이 같은 봇 토큰으로 메시지를 가져가고 있어요(409). 그 프로그램을 끄거나, @BotFather에서 /revoke 로 새 토큰을 받아 jipsa setup 으로 넣어 주세요.",
			"Another program is polling with this bot token (409 conflict). Stop that program, or get a new token with /revoke at @BotFather and enter it with: jipsa setup",
		).Err()
	}
	return i18n.T("텔레그램 쪽에 문제가 있어요(%v). 보통은 곧 풀려요.", "Telegram is having trouble (%v). That usually passes soon.").F(err).Err()
}
