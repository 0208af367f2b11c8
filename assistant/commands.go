package assistant

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

// The kinds of the buttons that commands show.
const (
	langButton    = "lang"
	commandButton = tool.CommandButton
)

// Command is a slash command, which every front end offers.
type Command struct {
	Name string
	Help i18n.Text
	run  func(ctx context.Context, tx *store.Tx, in Input, argument string) error
}

// Commands returns the commands in the order of a menu.
func (a *Assistant) Commands() []Command {
	var commands []Command
	for _, skill := range a.Skills {
		for _, c := range skill.Commands {
			commands = append(commands, Command{c.Name, c.Help, func(_ context.Context, tx *store.Tx, in Input, argument string) error {
				return a.queueReading(tx, in, tool.Reading{Requests: []tool.Request{c.Request(argument)}, Private: c.Private})
			}})
		}
	}
	return append(commands,
		Command{"status", i18n.T("지금 상태 보기", "How things stand"), a.statusCommand},
		Command{"stop", i18n.T("하던 일 멈추기", "Stop what I'm doing"), a.stopCommand},
		Command{"new", i18n.T("새 대화 시작하기", "Start a new conversation"), a.newCommand},
		Command{"lang", i18n.T("언어 바꾸기", "Change the language"), a.langCommand},
		Command{"help", i18n.T("도움말", "What I can do"), a.helpCommand},
		Command{"start", i18n.T("처음 인사 보기", "Say hello"), a.startCommand},
	)
}

// runCommand runs the message if it is a command. Text that merely starts with
// a slash, such as "/tmp is full", is not one.
func (a *Assistant) runCommand(ctx context.Context, tx *store.Tx, in Input) (handled bool, err error) {
	word := strings.Fields(in.Text)[0]
	name, slashed := strings.CutPrefix(strings.ToLower(word), "/")
	if !slashed {
		return false, nil
	}
	argument := strings.TrimSpace(in.Text[len(word):])
	commands := a.Commands()
	if i := slices.IndexFunc(commands, func(c Command) bool { return c.Name == name }); i >= 0 {
		return true, commands[i].run(ctx, tx, in, argument)
	}
	if argument != "" || strings.ContainsFunc(name, unicode.IsPunct) {
		return false, nil
	}
	return true, a.say(ctx, tx, in.Who, in.Chat,
		i18n.T("모르는 명령이에요. 쓸 수 있는 명령은 /help 에 있어요.", "I don't know that command. /help lists the ones I do."))
}

func (a *Assistant) pressCommand(ctx context.Context, tx *store.Tx, p tool.Press) (tool.Reaction, error) {
	_, err := a.runCommand(ctx, tx, Input{Who: p.Who, Chat: p.Chat, SentAt: p.At, Text: "/" + p.Payload})
	return tool.Reaction{}, err
}

func (a *Assistant) startCommand(ctx context.Context, tx *store.Tx, in Input, _ string) error {
	lang := in.Who.Lang
	invitation := i18n.T("궁금한 것이나 부탁할 일을 편하게 말씀하세요.", "Ask me anything, in your own words.")
	if i := slices.IndexFunc(a.Skills, func(s tool.Skill) bool { return !s.Example.IsZero() }); i >= 0 {
		invitation = i18n.T("“%s”처럼 편하게 말씀하세요.", "Just say what you need, like “%s”.").F(a.Skills[i].Example)
	}
	text := i18n.Join("\n", i18n.T("안녕하세요, 우리 집 집사예요 👋", "Hello, I'm Jipsa, your family's butler 👋"), invitation)
	otherLang := button(i18n.Same("English"), lang, langButton, string(i18n.English))
	if lang == i18n.English {
		otherLang = button(i18n.Same("한국어"), lang, langButton, string(i18n.Korean))
	}
	return a.Outbox.Add(ctx, tx, in.Chat, outbox.Message{
		Text:    text.In(lang),
		Buttons: outbox.Row(append(a.shortcuts(lang), button(i18n.T("도움말", "Help"), lang, commandButton, "help"), otherLang)...),
	})
}

// shortcuts are the buttons for the skills' most used commands.
func (a *Assistant) shortcuts(lang i18n.Lang) []outbox.Button {
	var buttons []outbox.Button
	for _, skill := range a.Skills {
		for _, c := range skill.Commands {
			if !c.Button.IsZero() {
				buttons = append(buttons, button(c.Button, lang, commandButton, c.Name))
			}
		}
	}
	return buttons
}

func (a *Assistant) helpCommand(ctx context.Context, tx *store.Tx, in Input, _ string) error {
	var menu []i18n.Text
	for _, c := range a.Commands() {
		menu = append(menu, i18n.Join(" ", i18n.Same("/"+c.Name), c.Help))
	}
	abilities := i18n.Join("\n",
		i18n.T("💬 무엇이든 편하게 물어보세요.", "💬 Ask me anything, in your own words."),
		a.skillHelp(in.Who.Role))
	return a.say(ctx, tx, in.Who, in.Chat, i18n.Join("\n\n", abilities, i18n.Join("\n", menu...)))
}

func (a *Assistant) skillHelp(role family.Role) i18n.Text {
	var lines []i18n.Text
	for _, skill := range a.Skills {
		if slices.ContainsFunc(skill.Tools, func(t tool.Tool) bool { return mayUse(role, t) }) {
			lines = append(lines, skill.Help)
		}
	}
	return i18n.Join("\n", lines...)
}

func (a *Assistant) statusCommand(ctx context.Context, tx *store.Tx, in Input, _ string) error {
	open, err := openTurnsIn(ctx, tx, in.Chat)
	if err != nil {
		return err
	}
	lines := []i18n.Text{workStatus(open), a.brain.status()}
	for _, skill := range a.Skills {
		if skill.Status == nil {
			continue
		}
		line, err := skill.Status(ctx, tx, in.Who)
		if err != nil {
			return err
		}
		lines = append(lines, line)
	}
	if in.Who.Role != family.Child {
		lines = append(lines, a.Mode.status())
	}
	return a.say(ctx, tx, in.Who, in.Chat, i18n.Join("\n", lines...))
}

func workStatus(open []openTurn) i18n.Text {
	if len(open) == 0 {
		return i18n.T("🟢 잘 돌아가고 있어요. 밀린 일은 없어요.", "🟢 I'm up, with nothing waiting.")
	}
	busy := len(slices.DeleteFunc(slices.Clone(open), func(t openTurn) bool { return t.State == parked }))
	var lines []i18n.Text
	if busy > 0 {
		lines = append(lines, i18n.T("⏳ 답하고 있는 메시지: %d개", "⏳ Messages I'm working on: %d").F(busy))
	}
	if asking := len(open) - busy; asking > 0 {
		lines = append(lines, i18n.T("✋ 승인을 기다리는 작업: %d개", "✋ Waiting for your approval: %d").F(asking))
	}
	return i18n.Join("\n", lines...)
}

func (a *Assistant) newCommand(ctx context.Context, tx *store.Tx, in Input, _ string) error {
	if err := forgetAll(tx, in.Chat); err != nil {
		return err
	}
	return a.say(ctx, tx, in.Who, in.Chat, i18n.T(
		"🆕 새 대화를 시작해요. 저장해 둔 알림과 파일은 그대로 있어요.",
		"🆕 This is a new conversation. Your reminders and files are still there."))
}

var langChosen = i18n.T("🌐 이제 한국어로 말할게요.", "🌐 I'll speak English from now on.")

func (a *Assistant) langCommand(ctx context.Context, tx *store.Tx, in Input, argument string) error {
	if lang, ok := i18n.Parse(argument); ok {
		if err := a.Family.SetLang(tx, in.Who.ID, lang); err != nil {
			return err
		}
		return a.Outbox.Add(ctx, tx, in.Chat, outbox.Message{Text: langChosen.In(lang)})
	}
	text := i18n.T("🌐 어떤 언어로 말할까요?", "🌐 Which language shall I speak?")
	if argument != "" {
		text = i18n.T("🌐 지금은 한국어와 영어만 할 수 있어요. 어느 쪽으로 할까요?", "🌐 I speak Korean and English. Which would you like?")
	}
	return a.Outbox.Add(ctx, tx, in.Chat, outbox.Message{Text: text.In(in.Who.Lang), Buttons: outbox.Row(
		button(i18n.Same("한국어"), in.Who.Lang, langButton, string(i18n.Korean)),
		button(i18n.Same("English"), in.Who.Lang, langButton, string(i18n.English)),
	)})
}

func (a *Assistant) pressLang(_ context.Context, tx *store.Tx, p tool.Press) (tool.Reaction, error) {
	lang, ok := i18n.Parse(p.Payload)
	if !ok {
		return tool.Reaction{Toast: staleButton}, nil
	}
	help := button(i18n.T("도움말", "Help"), lang, commandButton, "help")
	return tool.Reaction{Edit: &outbox.Message{Text: langChosen.In(lang), Buttons: outbox.Row(help)}}, a.Family.SetLang(tx, p.Who.ID, lang)
}
