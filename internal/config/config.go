// Package config reads Jipsa's settings: from flags, then the environment, then
// config.env in the home folder. settings.go lists them all, and
// docs/settings.md is their reference.
package config

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jipsa/internal/i18n"
)

// Config is the settings, checked and with defaults filled in.
type Config struct {
	Home      string // absolute; may not exist yet
	Workspace string // absolute, or "" to leave it to the front end

	Token       string
	TelegramAPI string  // no trailing slash
	Chats       []int64 // the first is the admin

	BaseURL         string // of an OpenAI-compatible server; no trailing slash
	APIKey          string
	Model           string // "" picks an installed one
	MaxTokens       int
	ContextTokens   int    // 0 means what the server has
	ReasoningEffort string // "" leaves it to the server
	Stream          bool
	NativeTools     bool
	KeepWarm        bool

	Zone        *time.Location
	Holidays    string    // as calendar.ParseHolidays reads them
	Lang        i18n.Lang // "" follows each person
	ShowSteps   bool
	ShowDetails bool

	Perms          string // strict, balanced, auto or yolo
	ApproveTimeout time.Duration
	MaxSteps       int
	RepeatLimit    int // 0 is off
	LoopLimit      int // 0 is off
	BashTimeout    time.Duration
	MemoryMB       int
	Processes      int

	userHome string // what "~" stands for
	locale   string
	secrets  []string
}

// DatabasePath is where the SQLite file is.
func (c Config) DatabasePath() string { return filepath.Join(c.Home, "jipsa.db") }

// SettingsPath is where config.env is.
func (c Config) SettingsPath() string { return filepath.Join(c.Home, fileName) }

// LockPath is the file that a running bot holds, to keep a second one off its home.
func (c Config) LockPath() string { return filepath.Join(c.Home, "bot.lock") }

// Secrets lists every token, key and URL password among the settings, those
// that are overridden or unused included.
func (c Config) Secrets() []string {
	secrets := append([]string{c.Token, c.APIKey}, c.secrets...)
	slices.Sort(secrets)
	return slices.DeleteFunc(slices.Compact(secrets), func(s string) bool { return s == "" })
}

// TerminalLang is the language to speak in the terminal: JIPSA_LANG, or else
// the locale's. A locale that names no language gets Korean, and one that names
// any other than Korean gets English.
func (c Config) TerminalLang() i18n.Lang {
	if c.Lang != "" {
		return c.Lang
	}
	name, _, _ := strings.Cut(c.locale, ".")
	if lang, _ := i18n.Parse(name); lang == i18n.Korean || name == "" || name == "C" || name == "POSIX" {
		return i18n.Korean
	}
	return i18n.English
}
