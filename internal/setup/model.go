package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"

	"jipsa/internal/console"
	"jipsa/internal/i18n"
	"jipsa/internal/ollama"
)

// lookLimit is how long a start waits to hear which models there are.
const lookLimit = 5 * time.Second

var carriesOn = i18n.T("일정, 알림, 목록은 AI 없이도 돼요.", "Schedules, reminders and lists work without it.")

// Model sees whether Ollama has the named model, or with no name one that can
// use tools, and offers a person to pull it if not. Whatever comes of that,
// Jipsa can carry on. Any other kind of server is left to `jipsa doctor`.
func Model(ctx context.Context, c *console.Console, server *ollama.Client, named string) {
	look, cancel := context.WithTimeout(ctx, lookLimit)
	defer cancel()
	installed, err := server.Installed(look)
	if errors.Is(err, ollama.ErrUnreachable) {
		c.Note(i18n.Join(" ", i18n.T(
			"AI 모델 서버에 연결할 수 없어요. https://ollama.com/download 에서 Ollama를 설치하고 ollama serve 로 켠 다음, jipsa setup 을 실행해 주세요.",
			"No model server answers. Install Ollama from https://ollama.com/download, start it with `ollama serve`, then run `jipsa setup`."), carriesOn))
	}
	if err != nil {
		return
	}
	lack, lacking := whatLacks(installed, named)
	if !lacking {
		return
	}
	wanted := cmp.Or(named, ollama.Recommended)
	offer := i18n.T("%s 모델을 지금 받을까요?", "Download %s now?").F(wanted)
	if wanted == ollama.Recommended {
		offer = i18n.T("%s 모델(약 %s)을 지금 받을까요?", "Download %s (about %s) now?").F(wanted, humanize.Bytes(ollama.RecommendedSize))
	}
	c.Note(lack)
	if c.Interactive && c.Confirm(offer) {
		if err = pull(ctx, c, server, wanted); err == nil {
			c.Note(i18n.T("✓ %s 모델을 받았어요.", "✓ %s is installed.").F(wanted))
			return
		}
		c.Note(i18n.T("✗ 모델을 받지 못했어요(%v). 다시 하면 받은 데부터 이어져요.", "✗ The download failed (%v). Another try goes on from where it stopped.").F(err))
	}
	c.Note(i18n.Join(" ", i18n.T("나중에 받으려면 ollama pull %s 를 실행해 주세요.", "To get it later, run `ollama pull %s`.").F(wanted), carriesOn))
}

func whatLacks(installed []ollama.Model, named string) (lack i18n.Text, lacking bool) {
	best, found := ollama.Pick(installed)
	switch {
	case named != "":
		return i18n.T("설정에 적힌 %s 모델이 Ollama에 없어요.", "Ollama doesn't have %s, the model named in the settings.").F(named),
			!slices.ContainsFunc(installed, func(m ollama.Model) bool { return m.Is(named) })
	case !found:
		return i18n.T("Ollama에 대화할 수 있는 모델이 아직 없어요.", "Ollama has no model to chat with yet."), true
	}
	return i18n.T("설치된 %s 모델은 도구를 쓰도록 배우지 않아서 부탁을 자주 놓쳐요.",
		"The installed model, %s, wasn't trained to use tools, so it will fumble many requests.").F(best.Name), !best.Can("tools")
}

func pull(ctx context.Context, c *console.Console, server *ollama.Client, model string) error {
	var bar *progressbar.ProgressBar
	defer fmt.Fprintln(c.Err)
	return server.Pull(ctx, model, func(p ollama.Progress) {
		if p.Total == 0 {
			return
		}
		if bar == nil || bar.IsFinished() && p.Total > bar.GetMax64() {
			bar = progressbar.NewOptions64(p.Total, progressbar.OptionSetWriter(c.Err), progressbar.OptionSetDescription(model),
				progressbar.OptionShowBytes(true), progressbar.OptionShowCount(), progressbar.OptionThrottle(time.Second/10))
		}
		bar.ChangeMax64(p.Total)
		_ = bar.Set64(p.Completed) // A bar that can't be drawn is no reason to stop.
	})
}
