// Jipsa is a family's assistant, on Telegram and in the terminal. This package
// reads the command line and wires the parts together; docs/architecture.md is
// the tour of them.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"jipsa/internal/config"
	"jipsa/internal/console"
	"jipsa/internal/i18n"
)

// version is set by the Makefile.
var version = "dev"

// errSaid ends a command that has already said what is wrong.
var errSaid = errors.New("failed")

func main() {
	p := &process{console: console.New(os.Stdin, os.Stdout, os.Stderr)}
	// Help is worded before the flags are read, and none of them is about language.
	early, _, _ := config.Load(nil, os.Environ())
	p.console.Lang = early.TerminalLang()

	if err := p.commands().ExecuteContext(context.Background()); err != nil {
		if !errors.Is(err, errSaid) {
			p.console.Note(i18n.Explain(p.secrets.Error(err)))
		}
		os.Exit(1)
	}
}

func (p *process) commands() *cobra.Command {
	in := func(text i18n.Text) string { return text.In(p.console.Lang) }
	// command makes one that needs sound settings.
	command := func(use string, help i18n.Text, run func(context.Context) error) *cobra.Command {
		return &cobra.Command{Use: use, Short: in(help), Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
			if err := p.configure(); err != nil {
				return err
			}
			return run(cmd.Context())
		}}
	}

	root := command("jipsa", i18n.T(
		"우리 집 집사. 처음에는 설정을 돕고, 봇 토큰이 있으면 텔레그램 봇을, 없으면 터미널 대화를 시작해요.",
		"Your family's butler. Helps with the first set-up, then runs the Telegram bot, or with no token a chat in the terminal."), p.start)
	root.Args = nil // So that a mistyped command gets a suggestion.
	root.Version = version
	root.SilenceUsage, root.SilenceErrors = true, true
	root.CompletionOptions.HiddenDefaultCmd = true

	flags := root.PersistentFlags()
	flags.BoolVar(&p.verbose, "verbose", false, in(i18n.T("자세한 로그 보기", "show debug logs")))
	flags.BoolVar(&p.auto, "auto", false, in(i18n.T("되돌릴 수 없는 작업만 묻기", "ask only before what can't be undone")))
	flags.BoolVar(&p.yes, "yes", false, in(i18n.T("샌드박스 안의 작업은 묻지 않기", "ask nothing about what stays in the sandbox")))
	flags.StringVar(&p.workspace, "workspace", "", in(i18n.T("명령과 파일 도구가 쓸 폴더", "the folder for commands and file tools")))
	root.MarkFlagsMutuallyExclusive("auto", "yes")

	var jsonl bool
	parse := &cobra.Command{
		Use:   "parse [TEXT]",
		Short: in(i18n.T("문장을 AI 없이 어떻게 읽는지 보기(저장하지 않아요)", "Show how a sentence is read without the model, storing nothing")),
		RunE:  func(_ *cobra.Command, words []string) error { return p.parse(words, jsonl) },
	}
	parse.Flags().BoolVar(&jsonl, "jsonl", false, in(i18n.T(`{"text", "now"} 줄을 표준 입력에서 읽기`, `read lines of {"text", "now"} from standard input`)))

	root.AddCommand(
		command("bot", i18n.T("아무것도 묻지 않고 텔레그램 봇 실행하기", "Run the Telegram bot, asking nothing"), p.bot),
		command("run", i18n.T("터미널에서 대화하기", "Chat in the terminal"), p.chat),
		command("setup", i18n.T("봇 토큰, 모델, 관리자 정하기", "Set the bot token, get a model and pair the admin"), p.setup),
		parse,
		&cobra.Command{
			Use: "doctor", Short: in(i18n.T("각 부분을 점검하고 고치는 법 보기", "Check each part, and show how to fix it")), Args: cobra.NoArgs,
			RunE: func(cmd *cobra.Command, _ []string) error { return p.doctor(cmd.Context()) },
		},
		&cobra.Command{
			Use: "version", Short: in(i18n.T("버전 보기", "Show the version")), Args: cobra.NoArgs,
			Run: func(*cobra.Command, []string) { fmt.Fprintln(p.console.Out, "jipsa", version) },
		},
	)
	return root
}
