package assistant

import (
	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/tool"
)

// Mode says how much runs without a person's yes.
type Mode string

// The modes, from the most careful.
const (
	Strict   Mode = "strict"
	Balanced Mode = "balanced"
	Auto     Mode = "auto"
	Yolo     Mode = "yolo"
)

// unasked is the highest risk that each mode runs without asking. A mode that
// is not here is as careful as Strict.
var unasked = map[Mode]tool.Risk{
	Strict:   tool.Everyday,
	Balanced: tool.Light,
	Auto:     tool.Change,
	Yolo:     tool.Destructive,
}

// decision is what the gate, or the person it asked, made of a call.
type decision string

const (
	allowed decision = "allowed"
	refused decision = "refused"
	mustAsk decision = "asked"

	// The verdicts on a question.
	approved  decision = "approved"
	denied    decision = "denied"
	expired   decision = "expired"
	cancelled decision = "cancelled"
)

// decide is the gate. tainted says that the caller is a model with outside text
// before it.
func (m Mode) decide(role family.Role, plan tool.Plan, tainted bool) decision {
	if tainted && m == Auto {
		m = Balanced
	}
	switch {
	case role == family.Child && plan.Risk > tool.Everyday,
		role != family.Admin && plan.Risk >= tool.Host:
		return refused
	case plan.Risk > unasked[m],
		tainted && plan.Guarded && m != Yolo:
		return mustAsk
	}
	return allowed
}

// status is the mode's line in /status.
func (m Mode) status() i18n.Text {
	switch m {
	case Balanced:
		return i18n.T("🔐 서버에서 무언가 바꾸기 전에는 먼저 여쭤봐요.", "🔐 I ask before changing anything on the server.")
	case Auto:
		return i18n.T("🔐 되돌릴 수 없는 작업만 먼저 여쭤봐요.", "🔐 I ask only before what can't be undone.")
	case Yolo:
		return i18n.T("🔓 작업 폴더 안의 일은 묻지 않고 해요.", "🔓 Inside the workspace I act without asking.")
	}
	return i18n.T("🔐 명령을 실행하거나 파일을 쓰기 전에는 늘 여쭤봐요.", "🔐 I ask before every command and every file I write.")
}
