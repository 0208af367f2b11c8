package family

import (
	"jipsa/internal/i18n"
	"jipsa/internal/store"
)

// SeenInTerminal records a terminal's language for an admin who has no phone
// whose app would tell.
func (Family) SeenInTerminal(tx *store.Tx, lang i18n.Lang) error {
	return tx.Exec(`UPDATE members SET app_lang = ? WHERE role = ? AND telegram_id IS NULL`, lang, Admin)
}
