package tool

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// MaxArgsBytes is the most JSON that one call may carry.
const MaxArgsBytes = 1 << 20

// decode reads a call's arguments into the struct that schema describes. It
// forgives the slips that leave no doubt: no arguments at all, null for one that
// is left out, and a value with too many or too few quotes around it.
func decode(raw string, schema *jsonschema.Schema, into any) error {
	if len(raw) > MaxArgsBytes {
		return fmt.Errorf("the arguments are over %d bytes", MaxArgsBytes)
	}
	var given map[string]json.RawMessage
	if raw = unquoted(strings.TrimSpace(raw)); raw != "" {
		if err := json.Unmarshal([]byte(raw), &given); err != nil {
			return errors.New("the arguments are not a valid JSON object")
		}
	}
	known := map[string]json.RawMessage{}
	for name, property := range schema.Properties {
		if value := retyped(given[name], property.Type); value != nil {
			known[name] = value
		}
	}
	for _, name := range schema.Required {
		if known[name] == nil {
			return fmt.Errorf("%q is missing", name)
		}
	}
	tidy, err := json.Marshal(known)
	if err != nil {
		return err
	}
	err = json.Unmarshal(tidy, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q can't be a %s", wrong.Field, wrong.Value)
	}
	return err
}

// retyped adds or removes the quotes around value so that it may be of the
// schema's type. It returns nil for a value that amounts to none.
func retyped(value json.RawMessage, schemaType string) json.RawMessage {
	text := string(value)
	switch {
	case text == "" || text == "null":
		return nil
	case schemaType == "string" && !strings.ContainsAny(text[:1], `"{[`):
		return json.RawMessage(`"` + text + `"`)
	case schemaType == "string":
		return value
	case text == `""`:
		return nil
	case schemaType == "boolean":
		text = strings.ToLower(text)
	}
	if inner := json.RawMessage(unquoted(text)); json.Valid(inner) {
		return inner
	}
	return value
}

// unquoted returns what a JSON string holds, and anything else as it is.
func unquoted(text string) string {
	var inner string
	if json.Unmarshal([]byte(text), &inner) != nil {
		return text
	}
	return inner
}
