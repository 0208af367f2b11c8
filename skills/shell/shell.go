// Package shell lets adults run bash commands: in the sandbox, or with the
// admin's yes on the server itself.
package shell

import (
	"context"
	"strings"
	"unicode/utf8"

	"jipsa/internal/i18n"
	"jipsa/internal/tool"
	"jipsa/sandbox"
)

// MaxCommand is the most characters in a command. A question shows all of
// them, and must still be one message that somebody can read.
const MaxCommand = 3000

// Shell is the skill.
type Shell struct {
	box *sandbox.Sandbox
}

// New returns the skill, which runs its commands in box.
func New(box *sandbox.Sandbox) *Shell { return &Shell{box: box} }

// Skill offers the bash tool.
func (s *Shell) Skill() tool.Skill {
	return tool.Skill{
		Tools: []tool.Tool{
			tool.New("bash", "Run a shell command in the workspace, sandboxed, with no network.", s.plan).ForAdults(),
		},
		Help: i18n.T("💻 명령 실행: “큰 파일 5개 찾아줘”, “사진 폴더 압축해줘”",
			"💻 Commands: “find the five largest files”, “zip the photos folder”"),
	}
}

type bashArgs struct {
	Command string `json:"command"`
	Host    bool   `json:"host,omitempty" jsonschema:"Only if it needs the real server"`
}

func (s *Shell) plan(_ context.Context, c tool.Call, a bashArgs) (tool.Plan, error) {
	switch {
	case strings.TrimSpace(a.Command) == "":
		return tool.Plan{}, tool.Invalid("the command is empty")
	case strings.ContainsRune(a.Command, 0):
		return tool.Plan{}, tool.Invalid("a command can't hold a NUL character")
	case utf8.RuneCountInString(a.Command) > MaxCommand:
		return tool.Plan{}, tool.Invalid("the command is over %d characters: save it with write_file and run that file", MaxCommand)
	}
	verdict := sandbox.Judge(a.Command)
	command := sandbox.Command{Script: a.Command, Workspace: c.Workspace, Host: a.Host || s.box.Probe() != nil}
	command.ReadOnly = !command.Host && verdict.Class == sandbox.ReadOnly

	return tool.Plan{
		Risk:     risk(verdict.Class, command.Host),
		Ask:      i18n.Join(" ", question(a.Host, command.Host), warning(verdict.Class, command.Host)),
		Subject:  a.Command,
		Doing:    i18n.T("명령을 실행하고 있어요…", "Running a command…"),
		Target:   strings.Join(verdict.Programs, " "),
		ReadOnly: command.ReadOnly,
		Act: func(ctx context.Context) (tool.Result, error) {
			result, err := s.box.Run(ctx, command)
			if err != nil {
				return tool.Result{}, err
			}
			return s.report(command, result, c.Who.Lang), nil
		},
	}, nil
}

func risk(class sandbox.Class, onHost bool) tool.Risk {
	switch {
	case onHost && class == sandbox.Power:
		return tool.Critical
	case onHost:
		return tool.Host
	case class == sandbox.ReadOnly:
		return tool.Light
	case class == sandbox.Changing:
		return tool.Change
	default: // Power can do nothing in the sandbox, but what stands beside it can.
		return tool.Destructive
	}
}

// question differs for each place, so that a yes for one never covers another.
func question(wantsHost, onHost bool) i18n.Text {
	switch {
	case wantsHost:
		return i18n.T("샌드박스 밖, 서버에서 직접 실행할까요?", "Run this on the server itself, outside the sandbox?")
	case onHost:
		return i18n.T("이 서버에서는 샌드박스를 쓸 수 없어요. 보호 없이 직접 실행할까요?",
			"This server has no working sandbox. Run this on it directly, unprotected?")
	default:
		return i18n.T("이 대화의 폴더에서 실행할까요?", "Run this in this chat's folder?")
	}
}

func warning(class sandbox.Class, onHost bool) i18n.Text {
	switch {
	case class == sandbox.Power && onHost:
		return i18n.T("서버가 꺼지거나 다시 시작되고, 그동안 저도 멈춰요.", "It switches the server off or restarts it, and I stop with it.")
	case class == sandbox.Unclear:
		return i18n.T("무엇을 하는 명령인지 미리 알 수 없어요.", "I can't tell beforehand what it will do.")
	case class >= sandbox.Destructive:
		return i18n.T("되돌릴 수 없어요.", "It can't be undone.")
	default:
		return i18n.Text{}
	}
}
