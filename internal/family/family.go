// Package family knows who belongs to the household, in which role, and how
// each of them is addressed.
package family

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/store"
)

// Role decides which tools a member may use.
type Role string

// The roles.
const (
	Admin Role = "admin"
	Adult Role = "adult"
	Child Role = "child"
)

// Member is one person of the household.
type Member struct {
	ID         int64 // What their things are stored under; it never changes.
	TelegramID int64 // Zero for an admin who has only used the terminal.
	Name       string
	Role       Role
	Lang       i18n.Lang
	Zone       *time.Location
}

// Chat is a place where a conversation happens.
type Chat struct {
	ID     int64  // Telegram's chat id, or zero for a terminal.
	Thread string // A topic within the chat, or which terminal.
}

// IsTerminal reports whether the chat is a terminal on this machine.
func (c Chat) IsTerminal() bool { return c.ID == 0 }

// Phone is the member's private Telegram chat. It needs a TelegramID.
func (m Member) Phone() Chat { return Chat{ID: m.TelegramID} }

// Family reads and changes the members.
type Family struct {
	// Lang is the language of members who have chosen none. When it is empty
	// they get their Telegram app's, or else Korean.
	Lang i18n.Lang
	// Zone is the time zone of members who have chosen none.
	Zone *time.Location
}

// ByID returns the member with that ID, who must exist.
func (f Family) ByID(ctx context.Context, q store.Querier, id int64) (Member, error) {
	m, ok, err := f.find(ctx, q, `id = ?`, id)
	if err == nil && !ok {
		err = fmt.Errorf("there is no member %d", id)
	}
	return m, err
}

// ByTelegramID returns the member with that Telegram account, if there is one.
func (f Family) ByTelegramID(ctx context.Context, q store.Querier, id int64) (Member, bool, error) {
	return f.find(ctx, q, `telegram_id = ?`, id)
}

// Admin returns the first admin, if there is one.
func (f Family) Admin(ctx context.Context, q store.Querier) (Member, bool, error) {
	return f.find(ctx, q, `role = ?`, Admin)
}

// WithPhones returns the members who can be reached on Telegram.
func (f Family) WithPhones(ctx context.Context, q store.Querier) ([]Member, error) {
	return f.all(ctx, q, `telegram_id IS NOT NULL`)
}

func (f Family) find(ctx context.Context, q store.Querier, where string, arg any) (Member, bool, error) {
	found, err := f.all(ctx, q, where, arg)
	if len(found) == 0 {
		return Member{}, false, err
	}
	return found[0], true, nil
}

func (f Family) all(ctx context.Context, q store.Querier, where string, args ...any) ([]Member, error) {
	type row struct {
		Member
		appLang, zone string
	}
	rows, err := store.All(ctx, q,
		func(r *row) []any { return []any{&r.ID, &r.TelegramID, &r.Name, &r.Role, &r.Lang, &r.appLang, &r.zone} },
		`SELECT id, coalesce(telegram_id, 0), name, role, lang, app_lang, zone FROM members WHERE `+where+` ORDER BY id`, args...)
	members := make([]Member, len(rows))
	for i, r := range rows {
		r.Lang, r.Zone = cmp.Or(r.Lang, f.LangFor(r.appLang)), f.zoneNamed(r.zone)
		members[i] = r.Member
	}
	return members, err
}

// LangFor returns the language for someone who has chosen none and whose app
// reports appLang. Whoever's app is not in Korean is likelier to read English.
func (f Family) LangFor(appLang string) i18n.Lang {
	if f.Lang != "" {
		return f.Lang
	}
	if lang, _ := i18n.Parse(appLang); lang == i18n.Korean || appLang == "" {
		return i18n.Korean
	}
	return i18n.English
}

// SetLang records the language that a member chose.
func (Family) SetLang(tx *store.Tx, id int64, lang i18n.Lang) error {
	return tx.Exec(`UPDATE members SET lang = ? WHERE id = ?`, lang, id)
}

// Seen records the name and app language that came with a message, if its
// sender is a member. Telegram doesn't always send the language.
func (Family) Seen(tx *store.Tx, telegramID int64, name, appLang string) error {
	return tx.Exec(`UPDATE members SET name = ?, app_lang = coalesce(nullif(?, ''), app_lang) WHERE telegram_id = ?`,
		name, appLang, telegramID)
}

// Owner returns the admin for whom a terminal acts, creating one if nobody has
// paired yet. Pairing later gives this same member a phone.
func (f Family) Owner(ctx context.Context, tx *store.Tx) (Member, error) {
	err := tx.Exec(`INSERT INTO members (role) SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM members WHERE role = ?1)`, Admin)
	if err != nil {
		return Member{}, err
	}
	admin, _, err := f.Admin(ctx, tx)
	return admin, err
}
