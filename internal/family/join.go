package family

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"time"

	"jipsa/internal/store"
)

// PairingCodeLife is how long a pairing code works if nobody uses it.
const PairingCodeLife = 24 * time.Hour

// Admit adds the Telegram accounts that are not members yet: the first of the
// list as an admin, the others as adults. Known members keep their roles.
func (f Family) Admit(ctx context.Context, tx *store.Tx, telegramIDs []int64) error {
	if len(telegramIDs) == 0 {
		return nil
	}
	if err := f.admitAdmin(ctx, tx, telegramIDs[0]); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO members (telegram_id, role)
		SELECT DISTINCT value, ? FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM members WHERE telegram_id = value)`,
		Adult, store.JSON(telegramIDs))
}

// admitAdmin makes an unknown account an admin. It takes the place of an admin
// without a phone, and so keeps what was stored in the terminal.
func (f Family) admitAdmin(ctx context.Context, tx *store.Tx, telegramID int64) error {
	if _, known, err := f.ByTelegramID(ctx, tx, telegramID); known || err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM pairing_codes`); err != nil {
		return err
	}
	bound, err := tx.Changed(`UPDATE members SET telegram_id = ? WHERE role = ? AND telegram_id IS NULL`, telegramID, Admin)
	if bound || err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO members (telegram_id, role) VALUES (?, ?)`, telegramID, Admin)
}

// Paired reports whether an admin has a phone.
func (f Family) Paired(ctx context.Context, q store.Querier) (bool, error) {
	admin, _, err := f.Admin(ctx, q)
	return admin.TelegramID != 0, err
}

// NewPairingCode returns a code that makes its first user the admin. Only its
// hash is stored. Earlier codes keep working, so a restart spoils no link.
func (Family) NewPairingCode(tx *store.Tx) (string, error) {
	code := rand.Text()
	return code, tx.Exec(`INSERT INTO pairing_codes (hash, expires_at) VALUES (?, ?)`,
		hashCode(code), time.Now().Add(PairingCodeLife).UnixMilli())
}

// Pair makes an unknown account the admin if code is a live pairing code, and
// reports whether it was. Every code stops working then.
func (f Family) Pair(ctx context.Context, tx *store.Tx, code string, telegramID int64) (bool, error) {
	live, err := tx.Changed(`DELETE FROM pairing_codes WHERE hash = ? AND expires_at > ?`,
		hashCode(code), time.Now().UnixMilli())
	if !live || err != nil {
		return false, err
	}
	return true, f.admitAdmin(ctx, tx, telegramID)
}

func hashCode(code string) []byte {
	sum := sha256.Sum256([]byte(code))
	return sum[:]
}

// MeetStranger records a chat that is not the household's. It returns zero if
// the chat was met before, and otherwise how many strangers, this one included,
// were new in the last hour.
func (Family) MeetStranger(ctx context.Context, tx *store.Tx, chatID int64) (int, error) {
	now := time.Now()
	isNew, err := tx.Changed(`INSERT OR IGNORE INTO strangers (telegram_id, seen_at) VALUES (?, ?)`, chatID, now.UnixMilli())
	if !isNew || err != nil {
		return 0, err
	}
	n, _, err := store.One(ctx, tx, store.Column[int],
		`SELECT count(*) FROM strangers WHERE seen_at > ?`, now.Add(-time.Hour).UnixMilli())
	return n, err
}
