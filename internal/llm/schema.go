package llm

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// schema is the little of JSON Schema that a model needs to be told.
type schema struct {
	Type        any // a name or a list of names
	Description string
	Enum        []json.RawMessage
	Items       *schema
	Properties  map[string]schema
	Required    []string
}

func readSchema(data json.RawMessage) schema {
	var s schema
	_ = json.Unmarshal(data, &s) // Whatever has another shape goes undescribed.
	return s
}

// kind is the type's name, or "" if any will do. Null is never worth naming.
func (s schema) kind() string {
	names, isList := s.Type.([]any)
	if !isList {
		names = []any{s.Type}
	}
	for _, name := range names {
		if name, ok := name.(string); ok && name != "null" {
			return name
		}
	}
	return ""
}

// signature lists an object's properties, the required ones first.
func (s schema) signature() string {
	var required, optional []string
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		property := s.Properties[name]
		about := property.shape()
		if property.Description != "" {
			about += " (" + property.Description + ")"
		}
		if slices.Contains(s.Required, name) {
			required = append(required, name+": "+about)
		} else {
			optional = append(optional, name+"?: "+about)
		}
	}
	return strings.Join(append(required, optional...), ", ")
}

func (s schema) shape() string {
	switch {
	case len(s.Enum) > 0:
		choices := make([]string, len(s.Enum))
		for i, choice := range s.Enum {
			choices[i] = string(choice)
		}
		return strings.Join(choices, "|")
	case s.Items != nil:
		return fmt.Sprintf("[%s]", s.Items.shape())
	case len(s.Properties) > 0:
		return fmt.Sprintf("{%s}", s.signature())
	case s.kind() == "":
		return "any"
	}
	return s.kind()
}
