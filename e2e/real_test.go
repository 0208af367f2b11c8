//go:build real && unix

package e2e

import (
	"os"
	"strings"
	"testing"
	"time"

	"jipsa/bot/bottest"
)

// TestReal talks to the model that JIPSA_BASE_URL and JIPSA_MODEL name. What a
// small model says is its own affair, so only the parts that code owns are checked.
func TestReal(t *testing.T) {
	h := newHouse(t, nil)
	if h.env["JIPSA_BASE_URL"], h.env["JIPSA_MODEL"] = os.Getenv("JIPSA_BASE_URL"), os.Getenv("JIPSA_MODEL"); h.env["JIPSA_BASE_URL"] == "" {
		t.Fatal("JIPSA_BASE_URL is not set; run `make test-real`")
	}
	h.env["JIPSA_CHATS"], h.env["JIPSA_MAX_TOKENS"] = "200", "200"
	h.Telegram.Patience = 5 * time.Minute
	defer func() { t.Log("\n" + h.Dad.Transcript()) }()
	h.bot()

	h.Ask(h.Dad, "What is the capital of France?", "![Retry]")
	h.Ask(h.Dad, "remind me in 3 seconds to drink water", "✅")
	h.Tap(h.Dad, h.Next(h.Dad, "⏰ drink water"), "Done", "✅")
	h.Ask(h.Dad, "/status", h.env["JIPSA_MODEL"])
	h.Ask(h.Dad, "/new")

	m := h.Ask(h.Dad, "Use the bash tool to run exactly this command: mkdir photos")
	if !strings.HasPrefix(m.Text, "🔐") {
		if strings.Contains(h.log.String(), "native_tools=true") {
			t.Fatal("the model has tools, and asked to run nothing")
		}
		t.Log("This model has no tools, and made no call in the text protocol.")
		return
	}
	h.Dad.Press(m, "Approve")
	h.Dad.AwaitFunc(t, func(m bottest.Message) bool { return strings.Contains(m.Text, "Approved") })
	_, err := os.Stat(h.path("workspaces", "200", "photos"))
	h.OK(err)
}
