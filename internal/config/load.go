package config

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"jipsa/internal/homenet"
	"jipsa/internal/i18n"
)

// Load reads the settings. flags maps a setting's name to the value that the
// command line gave it, and environ is as os.Environ returns it. An empty value
// counts as none. Load creates nothing, and a missing config.env is no fault.
//
// The error lists every fault, a line each. The Config beside an error holds
// what could be read, which is enough for TerminalLang and Secrets.
func Load(flags map[string]string, environ []string) (Config, []i18n.Text, error) {
	env := map[string]string{}
	for _, pair := range environ {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	c := Config{
		userHome: cmp.Or(env["HOME"], env["USERPROFILE"]),
		locale:   cmp.Or(env["LC_ALL"], env["LC_MESSAGES"], env["LANG"]),
	}
	l := loader{table: c.settings()}
	maps.DeleteFunc(env, func(name, _ string) bool {
		_, known := l.table.find(name)
		return !known && !strings.HasPrefix(name, "JIPSA_")
	})
	l.add(sourceOf(flags, i18n.T("명령줄", "the command line")))
	l.add(sourceOf(env, i18n.T("환경 변수", "the environment")))

	home, others := l.table[0], l.table[1:]
	l.read(home)
	if c.Home != "" {
		l.addFile(c.SettingsPath())
	}
	for _, s := range others {
		l.read(s)
	}
	if c.ReasoningEffort == "" && homenet.Serves(c.BaseURL) {
		c.ReasoningEffort = "none" // at a home computer's speed, thinking takes minutes
	}
	c.secrets = l.secrets

	if len(l.faults) > 0 {
		return c, l.warnings, i18n.Join("\n", l.faults...).Err()
	}
	return c, l.warnings, nil
}

// An entry is one NAME=value, and where it was written.
type entry struct {
	name, value string
	where       i18n.Text
}

// A source is the entries of the flags, the environment or the file, by name.
type source map[string]entry

func sourceOf(values map[string]string, where i18n.Text) source {
	src := source{}
	for name, value := range values {
		src[name] = entry{name, strings.TrimSpace(value), where}
	}
	return src
}

// given returns what src says of s: under its own name, or else its former ones.
func (src source) given(s setting) []entry {
	if e := src[s.name]; e.value != "" {
		return []entry{e}
	}
	var entries []entry
	for _, name := range s.formerly {
		if e := src[name]; e.value != "" {
			entries = append(entries, e)
		}
	}
	return entries
}

// A loader gathers the sources, and all there is to say about them.
type loader struct {
	table    table
	sources  []source // the strongest first
	secrets  []string
	warnings []i18n.Text
	faults   []i18n.Text
}

// add takes in a source weaker than those before it.
func (l *loader) add(src source) {
	l.sources = append(l.sources, src)
	for _, name := range slices.Sorted(maps.Keys(src)) {
		e := src[name]
		if e.value == "" || isRetired(name) {
			continue
		}
		s, known := l.table.find(name)
		l.secrets = append(l.secrets, secretsIn(e)...)
		switch {
		case !known:
			l.warnings = append(l.warnings, l.table.unknown(e))
		case s.read == nil:
			l.warnings = append(l.warnings,
				i18n.T("%s(%s) 설정은 이 버전에서 쓰지 않아요.", "%s (%s) is not used by this version.").F(name, e.where))
		}
	}
}

func (l *loader) addFile(path string) {
	text, mode, err := readFile(path)
	if err != nil {
		l.faults = append(l.faults, i18n.Explain(err))
		return
	}
	src, faults := parseFile(path, text)
	l.faults = append(l.faults, faults...)
	if e := src[homeSetting]; e.value != "" {
		l.warnings = append(l.warnings, i18n.T("%s(%s) 설정은 환경 변수로만 정할 수 있어요.",
			"%s (%s) works only in the environment.").F(e.name, e.where))
	}
	before := len(l.secrets)
	l.add(src)
	if len(l.secrets) > before && othersCanRead(mode) {
		l.faults = append(l.faults, exposed(path))
	}
}

// read gives s its value from the strongest source that has one, or its default.
func (l *loader) read(s setting) {
	if s.read == nil {
		return
	}
	for _, e := range l.entries(s) {
		if advice := s.read(e.value); advice != accepted {
			l.faults = append(l.faults,
				i18n.T("%s(%s) 값이 올바르지 않아요. %s", "%s (%s) has a bad value. %s").F(e.name, e.where, advice))
		}
	}
}

func (l *loader) entries(s setting) []entry {
	for _, src := range l.sources {
		if entries := src.given(s); len(entries) > 0 {
			return entries
		}
	}
	if s.fallback == "" {
		return nil
	}
	return []entry{{s.name, s.fallback, i18n.T("기본값 %s", "by default %s").F(s.fallback)}}
}

// secretsIn returns a token or a key, known by its name so that a misspelt
// setting counts too, or the passwords in a list of URLs. Each password comes
// with its user as well, in case it is too plain a word to hide alone.
func secretsIn(e entry) []string {
	if name := strings.ToUpper(e.name); strings.HasSuffix(name, "TOKEN") || strings.HasSuffix(name, "KEY") {
		return []string{e.value}
	}
	var secrets []string
	for _, address := range append(strings.Split(e.value, ","), e.value) {
		if u, err := url.Parse(strings.TrimSpace(address)); err == nil {
			if password, _ := u.User.Password(); password != "" {
				secrets = append(secrets, password, u.User.String())
			}
		}
	}
	return secrets
}
