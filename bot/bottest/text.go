package bottest

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-telegram/bot/models"
)

// Lengths are in code points.
const (
	maxText     = 4096
	maxCaption  = 1024
	maxEntities = 100
)

var errTooLong = errors.New("message is too long")

// CheckText returns the reason why sendMessage would refuse this text, if any.
// It also refuses entities past the hundredth, which Telegram drops silently.
func CheckText(text string, entities []models.MessageEntity) error {
	if strings.TrimFunc(text, isBlank) == "" {
		return errors.New("message text is empty")
	}
	return checkFormatted(text, entities, maxText)
}

// isBlank reports whether Telegram counts r as nothing when it looks for text.
func isBlank(r rune) bool {
	return r <= ' ' || unicode.IsSpace(r) || '\u200b' <= r && r <= '\u200f' ||
		strings.ContainsRune("\u180e\u202e\u2800\ufeff\ufffc", r)
}

func checkFormatted(text string, entities []models.MessageEntity, limit int) error {
	switch {
	case !utf8.ValidString(text):
		return errNotUTF8
	case utf8.RuneCountInString(text) > limit:
		return errTooLong
	case len(entities) > maxEntities:
		return errors.New("ENTITIES_TOO_LONG")
	}
	units := utf16.Encode([]rune(text))
	for _, e := range entities {
		if err := checkBounds(e, units); err != nil {
			return err
		}
		if err := checkKind(e); err != nil {
			return err
		}
	}
	return nil
}

func checkBounds(e models.MessageEntity, units []uint16) error {
	if e.Offset < 0 || e.Length <= 0 {
		return fmt.Errorf("receive an entity with incorrect offset %d or length %d", e.Offset, e.Length)
	}
	for _, edge := range []int{e.Offset, e.Offset + e.Length} {
		if edge < 0 || edge > len(units) {
			return fmt.Errorf("entity beginning at UTF-16 offset %d ends after the end of the text", e.Offset)
		}
		if isLowSurrogate := edge < len(units) && units[edge]&0xfc00 == 0xdc00; isLowSurrogate {
			return fmt.Errorf("entity has an edge in a middle of a UTF-16 symbol at UTF-16 offset %d", edge)
		}
	}
	return nil
}

func checkKind(e models.MessageEntity) error {
	known := []models.MessageEntityType{
		"mention", "hashtag", "cashtag", "bot_command", "url", "email", "phone_number", "bank_card_number",
		"bold", "italic", "underline", "strikethrough", "spoiler", "blockquote", "expandable_blockquote",
		"code", "pre", "text_link", "text_mention", "custom_emoji", "date_time",
	}
	if !slices.Contains(known, e.Type) {
		return errors.New("can't parse MessageEntity: Unsupported type specified")
	}
	if e.Type == models.MessageEntityTypeTextLink && !isLink(e.URL) {
		return fmt.Errorf("entity URL '%s' is invalid: Wrong HTTP URL", e.URL)
	}
	return nil
}

// isLink reports whether Telegram links to address. A web host needs a dot, so
// localhost is refused.
func isLink(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	return u.Scheme == "tg" || (u.Scheme == "http" || u.Scheme == "https") && strings.Contains(u.Hostname(), ".")
}

// trim removes the blank edges that Telegram removes: all at the end, and those
// at the start that come before every entity.
func trim(text string, entities []models.MessageEntity) (string, []models.MessageEntity) {
	text = strings.TrimRight(text, " \n")
	lead := len(text) - len(strings.TrimLeft(text, " \n"))
	for _, e := range entities {
		lead = min(lead, e.Offset)
	}
	text = text[lead:]
	size := len(utf16.Encode([]rune(text)))
	var kept []models.MessageEntity
	for _, e := range entities {
		e.Offset -= lead
		if e.Length = min(e.Length, size-e.Offset); e.Length > 0 {
			kept = append(kept, e)
		}
	}
	return text, kept
}

// formatted reads a text and its entities and passes them through check.
func (req *request) formatted(textKey, entitiesKey string, check func(string, []models.MessageEntity) error) (string, []models.MessageEntity, error) {
	if req.params["parse_mode"] != "" {
		return "", nil, errors.New("unsupported parse_mode: bottest reads entities only")
	}
	var entities []models.MessageEntity
	if err := req.decode(entitiesKey, &entities); err != nil {
		return "", nil, err
	}
	if err := check(req.params[textKey], entities); err != nil {
		return "", nil, err
	}
	text, entities := trim(req.params[textKey], entities)
	return text, entities, nil
}

func checkCaption(text string, entities []models.MessageEntity) error {
	err := checkFormatted(text, entities, maxCaption)
	if errors.Is(err, errTooLong) {
		return errors.New("message caption is too long")
	}
	return err
}

// checkDraft allows an empty text, which shows as "thinking".
func checkDraft(text string, entities []models.MessageEntity) error {
	return checkFormatted(text, entities, maxText)
}
