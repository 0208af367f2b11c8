package doctor

import (
	"cmp"
	"context"
	"errors"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/llm"
	"jipsa/internal/ollama"
)

const (
	// modelLimit is how long the model has to load and to begin an answer.
	modelLimit = 3 * time.Minute
	// roomyWindow is the context, in tokens, that holds a fair conversation.
	roomyWindow = 8192
)

// model asks the model something, since only that shows that it works.
func (d Doctor) model(ctx context.Context) []finding {
	ctx, cancel := context.WithTimeout(ctx, modelLimit)
	defer cancel()
	info, err := d.Model.Info(ctx)
	if err == nil {
		err = d.hearFromModel(ctx)
	}
	if err != nil {
		return []finding{d.modelTrouble(err)}
	}
	findings := []finding{{grade: fine, text: i18n.T("%s 모델이 답해요(문맥 %d토큰).", "%s answers, with a window of %d tokens.").F(info.Model, info.Window)}}
	if !info.Tools && d.Config.NativeTools {
		findings = append(findings, finding{grade: poor, fix: d.pullCommand(info.Ollama), text: i18n.T(
			"이 모델은 도구를 쓰도록 배우지 않아서 부탁을 자주 놓쳐요.", "This model wasn't trained to use tools, so it will fumble many requests.")})
	}
	if info.Window < roomyWindow {
		findings = append(findings, finding{grade: poor, text: i18n.T(
			"문맥이 %d토큰보다 작아서 앞의 대화를 금방 잊어요.", "With a window under %d tokens, it soon forgets what was said.").F(roomyWindow)})
	}
	return findings
}

// hearFromModel waits for the first words of an answer, and no longer.
func (d Doctor) hearFromModel(ctx context.Context) error {
	ctx, heard := context.WithCancel(ctx)
	defer heard()
	_, err := d.Model.Complete(ctx, llm.Request{
		System:   "Answer in one word.",
		Messages: []llm.Message{{Role: llm.RoleUser, Content: "Say hello."}},
		OnText:   func(string) { heard() },
	})
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

func (d Doctor) pullCommand(isOllama bool) string {
	if !isOllama || d.Config.Model != "" {
		return ""
	}
	return "ollama pull " + ollama.Recommended
}

func (d Doctor) modelTrouble(err error) finding {
	server := d.Config.BaseURL
	switch {
	case errors.Is(err, llm.ErrDown):
		return finding{grade: broken, fix: "ollama serve", text: i18n.T(
			"%s 서버에 연결할 수 없어요(%v). Ollama가 없으면 https://ollama.com/download 에서 설치하고, 다른 서버를 쓰려면 JIPSA_BASE_URL을 정해 주세요.",
			"Can't reach %s (%v). Ollama is at https://ollama.com/download; for another server, set JIPSA_BASE_URL.").F(server, err)}
	case errors.Is(err, llm.ErrNoModel):
		return finding{grade: broken, fix: "ollama pull " + quote(cmp.Or(d.Config.Model, ollama.Recommended)),
			text: i18n.T("%s 서버에 쓸 모델이 없어요(%v).", "%s has no model to use (%v).").F(server, err)}
	case errors.Is(err, llm.ErrAuth):
		return finding{grade: broken, fix: "${EDITOR:-nano} " + quote(d.Config.SettingsPath()),
			text: i18n.T("%s 서버가 키를 받아 주지 않아요. JIPSA_API_KEY를 고쳐 주세요.", "%s rejects the key. Please correct JIPSA_API_KEY.").F(server)}
	case errors.Is(err, context.DeadlineExceeded):
		return finding{grade: broken, fix: "ollama pull " + ollama.Recommended, text: i18n.T(
			"%s 안에 답이 없어요. 이 컴퓨터에는 모델이 너무 클 수 있어요.", "No answer in %s. The model may be too large for this computer.").F(i18n.Duration(modelLimit))}
	}
	return finding{grade: broken, text: i18n.T("%s 서버가 제대로 답하지 않아요(%v).", "%s doesn't answer properly (%v).").F(server, err)}
}
