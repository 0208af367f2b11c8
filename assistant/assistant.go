// Package assistant turns a person's message into an answer. A message becomes
// a stored turn; the quick lane or the model turns that into tool calls; the
// gate lets each call run, asks a person, or refuses; and whatever is to be
// said goes to the outbox.
//
// A front end hands over messages and button presses with Receive and Press,
// inside its own transaction, and keeps Run going. Every step of a turn is
// committed before the next begins, so Run carries on where a killed process
// left off. The package knows no front end and no particular skill.
package assistant

import (
	"context"
	"log/slog"
	"maps"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/llm"
	"jipsa/internal/outbox"
	"jipsa/internal/secret"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

// Options are an Assistant's parts and settings.
type Options struct {
	DB      *store.DB
	Family  family.Family
	Outbox  *outbox.Box
	Model   *llm.Client
	Skills  []tool.Skill
	Secrets *secret.Set
	Log     *slog.Logger

	Mode           Mode
	ApproveTimeout time.Duration
	Limits         Limits

	// Workspace returns the real path of a chat's folder, creating it if need be.
	Workspace func(family.Chat) (string, error)
}

// FrontEnd is where a process's conversations happen.
type FrontEnd interface {
	// Owns reports whether this process runs the chat's turns. No two running
	// processes own the same chat.
	Owns(family.Chat) bool
	// AskIn says where to ask for a yes on behalf of a turn, or that nobody can be asked.
	AskIn(who family.Member, from family.Chat) (family.Chat, bool)
	// Begin starts showing that a turn is at work.
	Begin(family.Chat) Activity
	// Fetch returns the content of a file that came with a message.
	Fetch(context.Context, tool.File) ([]byte, error)
}

// Activity shows a turn at work. Nothing shown through it is kept or retried.
// Its methods don't wait, except that End returns only once nothing more of it
// can appear.
type Activity interface {
	// Text shows the model's answer so far, in Markdown.
	Text(soFar string)
	// Step shows the tool in use: a short line, and the command or content.
	Step(doing, subject string)
	End()
}

// Assistant is the household's assistant.
type Assistant struct {
	Options
	toolbox *toolbox
	buttons map[string]tool.ButtonHandler
	brain   *brain
	engine  engine
}

// New returns an Assistant. It works on no turn until Run.
func New(o Options) *Assistant {
	a := &Assistant{Options: o, brain: newBrain(o.Model), engine: newEngine()}
	a.Skills = append([]tool.Skill{a.undoSkill()}, o.Skills...)
	a.toolbox = newToolbox(a.Skills)
	a.buttons = map[string]tool.ButtonHandler{
		approveButton: a.verdictButton(approved),
		denyButton:    a.verdictButton(denied),
		retryButton:   a.pressRetry,
		guessButton:   a.pressGuess,
		langButton:    a.pressLang,
		commandButton: a.pressCommand,
	}
	for _, skill := range o.Skills {
		maps.Copy(a.buttons, skill.Buttons)
	}
	return a
}

// say queues a plain sentence for someone.
func (a *Assistant) say(ctx context.Context, tx *store.Tx, who family.Member, chat family.Chat, text i18n.Text) error {
	return a.Outbox.Add(ctx, tx, chat, outbox.Message{Text: text.In(who.Lang)})
}

// How long records are kept.
const (
	forgottenRetention = 30 * 24 * time.Hour  // Turns that the model no longer sees.
	auditRetention     = 365 * 24 * time.Hour // The audit log.
)

// Prune deletes the records that are past their retention.
func Prune(tx *store.Tx) error {
	now := time.Now()
	if err := tx.Exec(`DELETE FROM turns WHERE forgotten AND ended_at < ?`, now.Add(-forgottenRetention).UnixMilli()); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM audit WHERE at < ?`, now.Add(-auditRetention).UnixMilli())
}
