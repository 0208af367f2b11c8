//go:build linux || darwin

package sandbox

import (
	"context"
	"fmt"
	"strings"
	"time"

	"jipsa/internal/i18n"
)

// trialTimeout is generous: a busy machine must not pass for one with no sandbox.
const trialTimeout = 20 * time.Second

// try runs an empty script in j, and returns its complaint if that fails.
// The workspace is a folder that every system has and shows anyway.
func (s *Sandbox) try(j jail) error {
	result, err := s.runIn(context.Background(), j, Command{Script: ":", Workspace: "/usr/bin", ReadOnly: true}, trialTimeout)
	if err == nil && result.Status != 0 {
		return fmt.Errorf("%s (exit status %d)", strings.TrimSpace(result.Output), result.Status)
	}
	return err
}

func cannotStart(err error) *Unavailable {
	return &Unavailable{Why: i18n.T("샌드박스를 시작하지 못했어요: %v", "The sandbox could not start: %v").F(err)}
}
