package sandbox

import (
	"slices"
	"strings"
)

// A wrapper is a program that runs the command which follows its own arguments.
type wrapper struct {
	plain    string // its short options without a value
	valued   string // and those with one
	operands int    // how many operands come before the command
}

func wrapperNamed(name string) (wrapper, bool) {
	w, ok := map[string]wrapper{
		"builtin": {},
		"busybox": {},
		"command": {plain: "pvV"},
		"doas":    {plain: "n", valued: "u"},
		"env":     {plain: "i0", valued: "uC"},
		"exec":    {plain: "cl"},
		"ionice":  {plain: "t", valued: "cn"},
		"nice":    {plain: "0123456789", valued: "n"},
		"nohup":   {},
		"setsid":  {plain: "cfw"},
		"stdbuf":  {valued: "ioe"},
		"sudo":    {plain: "nEHSk", valued: "ug"},
		"time":    {plain: "pv", valued: "f"},
		"timeout": {plain: "v", valued: "sk", operands: 1},
		"xargs":   {plain: "0rtx", valued: "adEILnPs"},
	}[name]
	return w, ok
}

// split parts the wrapper's options, by letter, from the command that it runs.
// It fails at an option that it does not know, whose value could pass for the command.
func (w wrapper) split(args words) (options map[rune]string, command words, ok bool) {
	options = map[rune]string{}
	for len(args) > 0 && args[0].isOption() {
		cluster := args[0].text[1:]
		args = args[1:]
		if cluster == "-" {
			break
		}
		rest := strings.TrimLeft(cluster, w.plain)
		for _, letter := range cluster[:len(cluster)-len(rest)] {
			options[letter] = ""
		}
		switch {
		case rest == "":
		case !strings.Contains(w.valued, rest[:1]), len(rest) == 1 && len(args) == 0:
			return nil, nil, false
		case len(rest) == 1:
			options[rune(rest[0])], args = args[0].text, args[1:]
		default:
			options[rune(rest[0])] = rest[1:]
		}
	}
	return options, args[min(w.operands, len(args)):], true
}

func (j *judge) wrapped(name string, w wrapper, args words) {
	options, command, ok := w.split(args)
	if !ok {
		j.opaque(args)
		return
	}
	own := args[:len(args)-len(command)]
	if own.anyComputed() {
		j.suspect(Unclear)
	}
	switch name {
	case "command":
		if own.hasOption("vV") { // only says where the program is
			return
		}
	case "env", "sudo":
		for len(command) > 0 && (command[0].text == "-" || strings.Contains(command[0].text, "=")) {
			command = command[1:]
		}
	case "xargs":
		if placeholder, ok := options['I']; ok {
			command = fillIn(command, placeholder)
		} else if len(command) > 0 {
			command = append(slices.Clone(command), unknownWord)
		}
	}
	j.command(command)
}

// fillIn marks the words in which find or xargs will replace the placeholder.
func fillIn(command words, placeholder string) words {
	command = slices.Clone(command)
	for i, w := range command {
		if placeholder != "" && strings.Contains(w.text, placeholder) {
			command[i] = word{text: strings.ReplaceAll(w.text, placeholder, "*"), computed: true}
		}
	}
	return command
}

// shell judges a call of bash or one of its kin.
func (j *judge) shell(args words) {
	options, rest, ok := wrapper{plain: "celsuvx", valued: "o"}.split(args)
	_, inline := options['c']
	_, fromStdin := options['s']
	switch {
	case !ok:
		j.opaque(args)
	case inline:
		j.inline(rest[:min(1, len(rest))])
	case fromStdin:
		j.raise(Destructive)
	default:
		j.scriptFile(rest)
	}
}

// scriptFile judges running the file that args begin with as a shell script.
func (j *judge) scriptFile(args words) {
	switch {
	case len(args) == 0 || isStdin(args[0]):
		j.raise(Destructive)
	case args[0].computed || strings.HasPrefix(args[0].text, "+"): // "+x" is an option
		j.opaque(args)
	default:
		j.raise(Changing)
	}
}

func isStdin(w word) bool {
	return w.text == "-" || strings.HasPrefix(w.text, "/dev/") || strings.HasPrefix(w.text, "/proc/")
}

// inline judges words that a shell joins and runs as a script.
func (j *judge) inline(args words) {
	texts := make([]string, len(args))
	for i, w := range args {
		texts[i] = w.text
	}
	j.raiseIf(args.anyComputed() || len(args) > 0 && args[0].isOption(), Unclear)
	j.script(strings.Join(texts, " "))
}
