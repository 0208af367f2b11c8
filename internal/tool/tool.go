// Package tool is the contract between the assistant and its skills: typed
// tools, the plan that a call turns into, and the rest of what a skill offers.
package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
)

// Call says who is calling, and from where. It comes from the front end, never
// from a tool's arguments.
type Call struct {
	Who       family.Member
	Chat      family.Chat
	Workspace string    // The real path of the only folder that the call may touch. It exists.
	Now       time.Time // When the person sent the message, in their zone.

	Turn  int64 // The same for all the calls that one message, or one edit of it, leads to. Later messages have higher ones.
	Quick bool  // The arguments are the person's own words, and no model will speak after the call.
	Origin
	File *File // What came with the message, if anything.
}

// Origin is the message that a call comes from.
type Origin struct {
	// Message is the front end's name for it, unique within its chat. It is
	// empty where messages can't be edited.
	Message string `json:"message,omitempty"`
	// Edited says that this is a new wording of Message. A Correctable tool then
	// corrects what it made of that message in an earlier Turn, if anything.
	Edited bool `json:"edited,omitempty"`
	// About is the outbox.Message.About of the message that it replies to.
	About string `json:"about,omitempty"`
}

// File is a file that a person sent in.
type File struct {
	Name   string `json:"name"`
	Type   string `json:"type"`   // The media type that the sender's app gave it.
	Size   int64  `json:"size"`   // In bytes; zero if not known.
	Handle string `json:"handle"` // What the front end fetches it by.

	// Read fetches it, and is set only in a Call. It may use the network, so it
	// belongs in a tool's plan function. i18n.Explain words its errors.
	Read func(context.Context) ([]byte, error) `json:"-"`
}

// Tool is something that the model or the quick lane can call.
type Tool struct {
	Name        string
	Description string
	Schema      json.RawMessage
	Rare        bool // It is left out of the prompt, and found through find_tools.
	AdultsOnly  bool // A child can neither see nor call it.
	// Correctable says that editing a message may call it again, with Origin.Edited set.
	Correctable bool
	// Schedules says that it makes timed entries. A scheduled task can't call it,
	// and so can't multiply.
	Schedules bool

	plan func(context.Context, Call, string) (Plan, error)
}

// New defines a tool whose arguments are the struct A. A's fields give the
// schema: a `json` tag names one, omitempty makes it optional, and a
// `jsonschema` tag describes it. Descriptions ride in every prompt, so they
// should be short.
//
// plan checks the arguments and says what the call would do. It changes
// nothing, and may run more than once for one call.
func New[A any](name, description string, plan func(context.Context, Call, A) (Plan, error)) Tool {
	schema, err := jsonschema.For[A](nil)
	if err != nil {
		panic(fmt.Sprintf("tool %s: %v", name, err))
	}
	schema.AdditionalProperties = nil // Small models invent arguments; those are ignored.
	if schema.Properties == nil {
		schema.Properties = map[string]*jsonschema.Schema{} // Some servers insist on the key.
	}
	encoded, err := json.Marshal(schema)
	if err != nil {
		panic(fmt.Sprintf("tool %s: %v", name, err))
	}
	return Tool{
		Name: name, Description: description, Schema: encoded,
		plan: func(ctx context.Context, c Call, raw string) (Plan, error) {
			var args A
			if err := decode(raw, schema, &args); err != nil {
				return Plan{}, Invalid("%v. The arguments of %s are %s", err, name, encoded)
			}
			return plan(ctx, c, args)
		},
	}
}

// Unlisted returns the tool marked Rare.
func (t Tool) Unlisted() Tool {
	t.Rare = true
	return t
}

// ForAdults returns the tool marked AdultsOnly.
func (t Tool) ForAdults() Tool {
	t.AdultsOnly = true
	return t
}

// TakingEdits returns the tool marked Correctable.
func (t Tool) TakingEdits() Tool {
	t.Correctable = true
	return t
}

// Scheduling returns the tool marked Schedules.
func (t Tool) Scheduling() Tool {
	t.Schedules = true
	return t
}

// Plan decodes a call's JSON arguments and says what the call would do.
func (t Tool) Plan(ctx context.Context, c Call, args string) (Plan, error) {
	return t.plan(ctx, c, args)
}

// InvalidError says that a call's arguments are wrong.
type InvalidError struct{ err error }

// Invalid returns an InvalidError. The model reads it and has one round to
// correct the call, so it should say how. Wrap an i18n error with %w to give the
// person a sentence too, in case the model can't.
func Invalid(format string, args ...any) error { return &InvalidError{fmt.Errorf(format, args...)} }

// Refuse is the InvalidError for a request that can't be met as it stands, with
// one sentence for the model and the person alike.
func Refuse(why i18n.Text) error { return &InvalidError{why.Err()} }

func (e *InvalidError) Error() string { return e.err.Error() }
func (e *InvalidError) Unwrap() error { return e.err }
