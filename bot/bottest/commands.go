package bottest

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-telegram/bot/models"
)

const (
	maxCommands    = 100
	maxCommandName = 32
	maxDescription = 256

	lowercase = "abcdefghijklmnopqrstuvwxyz"
)

// Commands returns the menu set for a language code; "" is the default menu.
func (s *Server) Commands(language string) []models.BotCommand {
	defer s.lock()()
	return slices.Clone(s.bot.commands[language])
}

func (s *Server) setMyCommands(req *request) (any, error) {
	language := req.params["language_code"]
	if language != "" && (len(language) != 2 || !madeOf(language, lowercase)) {
		return nil, errors.New("invalid language code specified")
	}
	var commands []models.BotCommand
	if err := req.decode("commands", &commands); err != nil {
		return nil, err
	}
	if len(commands) > maxCommands {
		return nil, errors.New("BOT_COMMANDS_TOO_MUCH")
	}
	for _, c := range commands {
		if name := strings.TrimPrefix(c.Command, "/"); name == "" || len(name) > maxCommandName || !madeOf(name, lowercase+"0123456789_") {
			return nil, errors.New("BOT_COMMAND_INVALID")
		}
		if n := utf8.RuneCountInString(strings.TrimSpace(c.Description)); n == 0 || n > maxDescription {
			return nil, errors.New("BOT_COMMAND_DESCRIPTION_INVALID")
		}
	}
	s.bot.commands[language] = commands
	return true, nil
}

func madeOf(s, alphabet string) bool { return strings.Trim(s, alphabet) == "" }
