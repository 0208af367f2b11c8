package setup

import (
	"context"
	"fmt"
	"time"

	"github.com/skip2/go-qrcode"

	"jipsa/bot"
	"jipsa/internal/console"
	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/store"
)

// retryLinkEvery is how often a link is tried for while Telegram is out of reach.
const retryLinkEvery = 10 * time.Second

// Pairing makes the first person who opens a link the admin.
type Pairing struct {
	Console *console.Console
	Account bot.Account
	DB      *store.DB
	Family  family.Family
}

// ShowLink prints a new link, as text and as a QR code.
func (p Pairing) ShowLink(ctx context.Context) error {
	name, err := p.Account.Username(ctx)
	if err != nil {
		return err
	}
	var code string
	err = p.DB.Tx(ctx, func(tx *store.Tx) (err error) {
		code, err = p.Family.NewPairingCode(tx)
		return err
	})
	if err != nil {
		return err
	}
	link := fmt.Sprintf("https://t.me/%s?start=%s", name, code)
	qr, err := qrcode.New(link, qrcode.Low)
	if err != nil {
		return err
	}
	p.Console.Say(i18n.T(
		"\n휴대폰으로 이 QR 코드를 찍거나 링크를 연 다음 [시작]을 눌러 주세요. 처음 연 한 사람이 관리자가 돼요.\n",
		"\nScan this QR code with your phone, or open the link, and tap Start. The first person to do so becomes the admin.\n"))
	p.Console.Say(i18n.Same(qr.ToSmallString(false) + "\n" + link + "\n"))
	return nil
}

// Await keeps a live link on show until the household has an admin with a phone,
// or ctx ends. It is for a process that runs the bot, which logs why Telegram
// can't be reached.
func (p Pairing) Await(ctx context.Context) {
	var nextLink time.Time
	for pause := time.Duration(0); store.Sleep(ctx, pause); pause = store.Recheck {
		switch admin, _, _ := p.Family.Admin(ctx, p.DB); {
		case admin.TelegramID != 0 && nextLink.IsZero():
			return
		case admin.TelegramID != 0:
			p.Console.Say(i18n.T("✓ %s 님이 관리자가 됐어요. 이제 텔레그램에서 말을 걸어 보세요.",
				"✓ %s is now the admin. Go ahead and chat on Telegram.").F(admin.Name))
			return
		case time.Now().Before(nextLink):
		case p.ShowLink(ctx) == nil:
			nextLink = time.Now().Add(family.PairingCodeLife)
		default:
			nextLink = time.Now().Add(retryLinkEvery)
		}
	}
}
