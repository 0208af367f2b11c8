package tool

import (
	"context"
	"fmt"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
)

// Risk is what a call could cost. The gate turns it into run, ask or refuse.
type Risk int

// The risks, from least to most. A child may make only Everyday calls, and only
// an admin Host and Critical ones.
const (
	Everyday    Risk = iota // Everyday skills; reading the workspace.
	Light                   // A read-only command in the sandbox; a new file.
	Change                  // Any other command in the sandbox; changing a file.
	Destructive             // What can't be undone, or can't be judged.
	Host                    // A command outside the sandbox.
	Critical                // Power.
)

// Plan is what one call would do. Exactly one of Read, Store and Act is set.
type Plan struct {
	Risk Risk
	// Guarded marks a call that outside text could abuse, such as deleting. It
	// needs a yes while the model's context holds such text.
	Guarded bool

	// Ask is the question, if the gate asks one: "Run this in this chat's
	// folder?". Subject is shown under it, verbatim, and holds all that decides
	// what will happen. The gate makes hidden characters visible. A yes covers
	// a later plan only if its Ask and Subject are the same.
	Ask     i18n.Text
	Subject string

	// Doing is the short line shown while it runs: "Running a command…".
	Doing i18n.Text
	// Target goes in the audit log: a path or program names, never contents.
	Target string

	// Read changes nothing. It may run beside other reads, and again after a crash.
	Read func(context.Context) (Result, error)
	// Store changes the database alone, through tx, which also records the
	// result: the change happens exactly once. On an error it is rolled back.
	Store func(ctx context.Context, tx *store.Tx) (Result, error)
	// Act reaches outside the database. It is started at most once: after a
	// crash the person is told that it was interrupted.
	Act func(context.Context) (Result, error)
	// ReadOnly lets an Act that changes nothing run beside reads.
	ReadOnly bool
}

// Result is what came of a call.
type Result struct {
	// Text is for the model, in English. A small model's window is small, so
	// it should stay under about 2,000 characters.
	Text string
	// Receipts are for the person, in their language, and are sent as they are.
	// They are the whole answer to a quick-lane call.
	Receipts []outbox.Message
	// Failed says that the call ran and went wrong, as a command that exits with 1 does.
	Failed bool
	// Outside says that Text holds words from outside the household.
	Outside bool
	// Saved says that something was stored, changed or deleted. Without it, a
	// model that claims so is contradicted. An Act that is not ReadOnly and
	// doesn't fail counts as such by itself.
	Saved bool
}

// Textf returns a Result that has only Text.
func Textf(format string, args ...any) Result { return Result{Text: fmt.Sprintf(format, args...)} }
