package config

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"jipsa/internal/i18n"
)

const token = "1234567890:AAFakeFakeFakeFake_FakeFake-Fake123"

// homeWith makes a home whose config.env holds text.
func homeWith(t *testing.T, text string) string {
	t.Helper()
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, fileName), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return home
}

func load(home string, env ...string) (Config, []i18n.Text, error) {
	return Load(nil, append([]string{"HOME=/home/mom", "JIPSA_HOME=" + home}, env...))
}

// mustLoad fails the test on an error or a warning.
func mustLoad(t *testing.T, home string, env ...string) Config {
	t.Helper()
	c, warnings, err := load(home, env...)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("Load: warnings %v, error %v", warnings, err)
	}
	return c
}

// wantFault checks that err holds each of parts, in both languages.
func wantFault(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", parts)
	}
	said := i18n.Explain(err)
	for _, part := range parts {
		if !strings.Contains(said.Ko, part) || !strings.Contains(said.En, part) {
			t.Errorf("%q is missing from %v", part, said)
		}
	}
}

// exported is c without what differs from test to test, and ready to compare.
func exported(c Config) Config {
	c.Home, c.Zone, c.userHome, c.secrets = "", nil, "", nil
	return c
}

func TestDefaults(t *testing.T) {
	userHome := t.TempDir()
	c, warnings, err := Load(nil, []string{"HOME=" + userHome, "AGENT_OF_ANOTHER_TOOL=1"})
	if err != nil || len(warnings) > 0 {
		t.Fatal(warnings, err)
	}
	want := Config{
		TelegramAPI: "https://api.telegram.org", BaseURL: "http://127.0.0.1:11434/v1",
		MaxTokens: 8192, ReasoningEffort: "none", Stream: true, NativeTools: true, KeepWarm: true, ShowSteps: true,
		Perms: "balanced", ApproveTimeout: 3 * time.Minute, MaxSteps: 15, RepeatLimit: 3, LoopLimit: 3,
		BashTimeout: 30 * time.Second, MemoryMB: 4096, Processes: 128,
	}
	if got := exported(c); !reflect.DeepEqual(got, want) || c.Zone.String() != "Asia/Seoul" {
		t.Errorf("got  %+v in %v\nwant %+v", got, c.Zone, want)
	}
	for name, path := range map[string]string{"jipsa.db": c.DatabasePath(), "config.env": c.SettingsPath(), "bot.lock": c.LockPath()} {
		if want := filepath.Join(userHome, ".jipsa", name); path != want {
			t.Errorf("path = %s, want %s", path, want)
		}
	}
}

func TestAutorcodeNames(t *testing.T) {
	c := mustLoad(t, t.TempDir(), strings.Fields(`
		AUTORCODE_BOT_WORKSPACE=~/work AUTORCODE_USER_LANG=English AGENTUPBOT_TOKEN=`+token+`
		AGENTUPBOT_CHATS=7,5,-100123 AGENTUPBOT_CHAT=5 AGENT_BASE_URL=https://example.com AGENT_API_KEY=k3y
		AGENT_MODEL_FAST=qwen3:4b AGENT_MAX_TOKENS=100 AGENT_CONTEXT_TOKENS=4096 AGENT_REASONING_EFFORT=low
		AGENT_STREAM=0 AGENT_NATIVE_TOOLS=off AGENT_SHOW_STEPS=False AGENT_SHOW_DETAILS=yes AGENT_PERMS=YOLO
		AGENT_MAX_STEPS=9 AGENT_REPEAT_LIMIT=0 AGENT_LOOP_LIMIT=4 AGENT_BASH_TIMEOUT=5
		AGENT_RLIMIT_MEM_MB=512 AGENT_RLIMIT_NPROC=32 AGENT_PROVIDER=ollama AGENT_BLOCK_SELF_COPY=1`)...)
	want := Config{
		Workspace: "/home/mom/work", Lang: i18n.English, Token: token, TelegramAPI: "https://api.telegram.org",
		Chats: []int64{5, 7, -100123}, BaseURL: "https://example.com/v1", APIKey: "k3y", Model: "qwen3:4b",
		MaxTokens: 100, ContextTokens: 4096, ReasoningEffort: "low", KeepWarm: true, ShowDetails: true,
		Perms: "yolo", ApproveTimeout: 3 * time.Minute, MaxSteps: 9, LoopLimit: 4,
		BashTimeout: 5 * time.Second, MemoryMB: 512, Processes: 32,
	}
	if got := exported(c); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestPrecedence(t *testing.T) {
	home := homeWith(t, "JIPSA_PERMS=strict\nJIPSA_MODEL=file\nJIPSA_MAX_STEPS=2\nAGENT_MAX_STEPS=3\nJIPSA_CHATS=1\n")
	c, _, err := Load(map[string]string{"JIPSA_PERMS": "auto", "JIPSA_MODEL": ""},
		[]string{"JIPSA_HOME=" + home, "JIPSA_PERMS=yolo", "AGENT_MODEL_FAST=env", "JIPSA_MAX_STEPS=", "JIPSA_CHATS=2, 3"})
	if err != nil || c.Perms != "auto" || c.Model != "env" || c.MaxSteps != 2 || !slices.Equal(c.Chats, []int64{2, 3}) {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestModelServer(t *testing.T) {
	for _, tt := range []struct{ env, url, effort string }{
		{"OLLAMA_HOST=0.0.0.0", "http://127.0.0.1:11434/v1", "none"},
		{"OLLAMA_HOST=192.168.0.10:9000", "http://192.168.0.10:9000/v1", "none"},
		{"OLLAMA_HOST=ignored JIPSA_BASE_URL=http://nas:8080/", "http://nas:8080/v1", "none"},
		{"JIPSA_BASE_URL=http://[::1]:8080/v1/", "http://[::1]:8080/v1", "none"},
		{"JIPSA_BASE_URL=http://100.101.1.2/v1", "http://100.101.1.2/v1", "none"},
		{"JIPSA_BASE_URL=http://Mini.local/v1", "http://Mini.local/v1", "none"},
		{"JIPSA_BASE_URL=https://example.com/v1beta/openai", "https://example.com/v1beta/openai", ""},
		{"JIPSA_BASE_URL=http://[2001:db8::1]", "http://[2001:db8::1]/v1", ""},
	} {
		if c := mustLoad(t, t.TempDir(), strings.Fields(tt.env)...); c.BaseURL != tt.url || c.ReasoningEffort != tt.effort {
			t.Errorf("%s: got %s with effort %q, want %s with %q", tt.env, c.BaseURL, c.ReasoningEffort, tt.url, tt.effort)
		}
	}
}

func TestBadValues(t *testing.T) {
	for pair, advice := range map[string]string{
		"JIPSA_PERMS=careful":                   "strict, balanced, auto, yolo",
		"AGENT_MAX_STEPS=-4":                    "1000",
		"JIPSA_MAX_TOKENS=8,192":                "10000000",
		"JIPSA_APPROVE_TIMEOUT=3m":              "86400",
		"JIPSA_STREAM=maybe":                    "0",
		"JIPSA_TZ=Seoul/Asia":                   "Asia/Seoul",
		"JIPSA_TZ=Local":                        "Asia/Seoul",
		"JIPSA_LANG=fr":                         "ko",
		"JIPSA_CHATS=@mom":                      "123456789,987654321",
		"JIPSA_CHATS=1,234,056":                 "123456789,987654321",
		"JIPSA_CHATS=" + token:                  "123456789,987654321",
		"JIPSA_TELEGRAM_TOKEN=bot" + token:      "@BotFather",
		"JIPSA_API_KEY=Bearer k3y":              "",
		"JIPSA_MODEL=“qwen3”":                   "UTF-8",
		"JIPSA_WORKSPACE=$WORK/files":           "",
		"JIPSA_BASE_URL=localhost:11434":        "http://",
		"JIPSA_BASE_URL=http://me:p%ss@host/v1": "http://",
		"JIPSA_TELEGRAM_API=http://host?x=1":    "http://",
	} {
		t.Run(pair, func(t *testing.T) {
			name, value, _ := strings.Cut(pair, "=")
			_, _, err := load(t.TempDir(), pair)
			wantFault(t, err, name, advice)
			if !strings.Contains(err.Error(), "(the environment)") || strings.Contains(err.Error(), value) {
				t.Errorf("want the source and not the value: %v", err)
			}
		})
	}
}

func TestEveryFaultIsListed(t *testing.T) {
	home := homeWith(t, "JIPSA_LANG=en\nJIPSA_STREAM=2\n")
	c, _, err := Load(map[string]string{"JIPSA_PERMS": "all"}, []string{"JIPSA_HOME=" + home})
	want := "JIPSA_STREAM (" + c.SettingsPath() + ", line 2) has a bad value. Use 1 for on or 0 for off.\n" +
		"JIPSA_PERMS (the command line) has a bad value. Use one of strict, balanced, auto, yolo."
	if err == nil || err.Error() != want || c.TerminalLang() != i18n.English {
		t.Errorf("got %v in %s, want %s", err, c.TerminalLang(), want)
	}
}

func TestNoHome(t *testing.T) {
	_, _, err := Load(nil, nil)
	wantFault(t, err, "JIPSA_HOME")
}

func TestWarnings(t *testing.T) {
	for line, want := range map[string]string{
		"JIPSA_MDOEL=x":            "Did you mean JIPSA_MODEL?",
		"jipsa_perms=auto":         "Did you mean JIPSA_PERMS?",
		"AGENT_MAX_STEP=3":         "Did you mean JIPSA_MAX_STEPS?",
		"MAX_TOKENS=3":             "Did you mean JIPSA_MAX_TOKENS?",
		"JIPSA_BOT_TOKEN=" + token: "Did you mean JIPSA_TELEGRAM_TOKEN?",
		"JIPSA_COLOUR=red":         "line 1) is not a setting, so it was skipped.",
		"c2VjcmV0IGtleQ==":         "line 1 names no setting, so it was skipped.",
		"AUTORCODE_STT_MODEL=base": "is not used by this version.",
		"JIPSA_HOME=/elsewhere":    "works only in the environment.",
	} {
		_, warnings, err := load(homeWith(t, line))
		if err != nil || len(warnings) != 1 || !strings.HasSuffix(warnings[0].En, want) {
			t.Errorf("%s: got %v, %v; want a warning that ends %q", line, warnings, err, want)
		}
	}
	_, warnings, _ := load(t.TempDir(), "JIPSA_TX=UTC", "EDITOR=vi")
	want := "JIPSA_TX (the environment) is not a setting, so it was skipped. Did you mean JIPSA_TZ?"
	if len(warnings) != 1 || warnings[0].En != want {
		t.Errorf("got %v, want %s", warnings, want)
	}
}

func TestSecrets(t *testing.T) {
	home := homeWith(t, "JIPSA_API_KEY=overridden\nJIPSA_OVERPASS_URL=http://a/x,http://me:p%40ss@b/x\nJIPSA_MAX_TOKENS=100\n")
	c, _, err := load(home, "JIPSA_API_KEY=k3y", "OPENROUTER_API_KEY=unused", "JIPSA_TELEGRAM_TOKEN=malformed")
	wantFault(t, err, "JIPSA_TELEGRAM_TOKEN")
	want := []string{"k3y", "malformed", "me:p%40ss", "overridden", "p@ss", "unused"}
	if got := c.Secrets(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTerminalLang(t *testing.T) {
	for env, want := range map[string]i18n.Lang{
		"":                                  i18n.Korean,
		"LANG=C.UTF-8":                      i18n.Korean,
		"LANG=en_US.UTF-8 LC_ALL=POSIX":     i18n.Korean,
		"LANG=en_US LC_MESSAGES=ko_KR.UTF8": i18n.Korean,
		"LANG=de_DE.UTF-8":                  i18n.English,
		"LANG=ko_KR JIPSA_LANG=en":          i18n.English,
		"LANG=en_GB JIPSA_LANG=klingon":     i18n.English,
	} {
		if c, _, _ := load(t.TempDir(), strings.Fields(env)...); c.TerminalLang() != want {
			t.Errorf("%s: got %s, want %s", env, c.TerminalLang(), want)
		}
	}
}

func TestEverySettingIsDocumented(t *testing.T) {
	doc, err := os.ReadFile("../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]string{}
	for line := range strings.Lines(string(doc)) {
		if rest, ok := strings.CutPrefix(line, "| `"); ok {
			name, row, _ := strings.Cut(rest, "`")
			rows[name] = row
		}
	}
	for _, s := range new(Config).settings() {
		row, listed := rows[s.name]
		if used := s.read != nil; listed != used {
			t.Errorf("%s: used = %t, but documented = %t", s.name, used, listed)
		}
		for _, fact := range append(s.formerly, s.fallback) {
			if listed && fact != "" && !strings.Contains(row, "`"+fact+"`") {
				t.Errorf("the row of %s lacks %s", s.name, fact)
			}
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	home := b.TempDir()
	if err := Save(home, "JIPSA_TELEGRAM_TOKEN", token); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, _, err := load(home); err != nil {
			b.Fatal(err)
		}
	}
}
