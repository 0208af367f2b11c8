package config

import (
	"slices"
	"time"
)

// A setting is one row of the table below.
type setting struct {
	name     string
	formerly []string // its names in autorcode, the tool that Jipsa replaces
	fallback string   // the default, as a person would write it
	read     reader   // nil if this version does not use the setting
}

const (
	homeSetting = "JIPSA_HOME"
	day         = 24 * time.Hour
	maxTokens   = 10_000_000
)

// settings lists every setting, each bound to its field of c. They are read in
// this order: the home first, since the file is in it, and OLLAMA_HOST before the
// setting that overrules it. A name that ends in TOKEN or KEY holds a secret.
func (c *Config) settings() table {
	was := func(names ...string) []string { return names }
	return table{
		{name: homeSetting, fallback: "~/.jipsa", read: folder(&c.Home, c.userHome)},
		{name: "JIPSA_WORKSPACE", formerly: was("AUTORCODE_BOT_WORKSPACE"), read: folder(&c.Workspace, c.userHome)},
		{name: "JIPSA_TZ", fallback: "Asia/Seoul", read: zone(&c.Zone)},
		{name: "JIPSA_HOLIDAYS", read: line(&c.Holidays)},
		{name: "JIPSA_LANG", formerly: was("AUTORCODE_USER_LANG"), read: language(&c.Lang)},

		{name: "JIPSA_TELEGRAM_TOKEN", formerly: was("AGENTUPBOT_TOKEN"), read: botToken(&c.Token)},
		{name: "JIPSA_TELEGRAM_API", fallback: "https://api.telegram.org", read: webAddress(&c.TelegramAPI, "")},
		{name: "JIPSA_CHATS", formerly: was("AGENTUPBOT_CHAT", "AGENTUPBOT_CHATS"), read: chatIDs(&c.Chats)},
		{name: "JIPSA_SHOW_STEPS", formerly: was("AGENT_SHOW_STEPS"), fallback: "1", read: onOff(&c.ShowSteps)},
		{name: "JIPSA_SHOW_DETAILS", formerly: was("AGENT_SHOW_DETAILS"), fallback: "0", read: onOff(&c.ShowDetails)},

		{name: "OLLAMA_HOST", fallback: "127.0.0.1:11434", read: ollamaHost(&c.BaseURL)},
		{name: "JIPSA_BASE_URL", formerly: was("AGENT_BASE_URL"), read: webAddress(&c.BaseURL, "/v1")},
		{name: "JIPSA_API_KEY", formerly: was("AGENT_API_KEY"), read: word(&c.APIKey)},
		{name: "JIPSA_MODEL", formerly: was("AGENT_MODEL_FAST"), read: line(&c.Model)},
		{name: "JIPSA_MAX_TOKENS", formerly: was("AGENT_MAX_TOKENS"), fallback: "8192", read: number(&c.MaxTokens, 1, maxTokens)},
		{name: "JIPSA_CONTEXT_TOKENS", formerly: was("AGENT_CONTEXT_TOKENS"), fallback: "0", read: number(&c.ContextTokens, 0, maxTokens)},
		{name: "JIPSA_REASONING_EFFORT", formerly: was("AGENT_REASONING_EFFORT"), read: oneOf(&c.ReasoningEffort, "none", "minimal", "low", "medium", "high", "xhigh", "max")},
		{name: "JIPSA_STREAM", formerly: was("AGENT_STREAM"), fallback: "1", read: onOff(&c.Stream)},
		{name: "JIPSA_NATIVE_TOOLS", formerly: was("AGENT_NATIVE_TOOLS"), fallback: "1", read: onOff(&c.NativeTools)},
		{name: "JIPSA_KEEP_WARM", fallback: "1", read: onOff(&c.KeepWarm)},

		{name: "JIPSA_PERMS", formerly: was("AGENT_PERMS"), fallback: "balanced", read: oneOf(&c.Perms, "strict", "balanced", "auto", "yolo")},
		{name: "JIPSA_APPROVE_TIMEOUT", fallback: "180", read: seconds(&c.ApproveTimeout, day)},
		{name: "JIPSA_MAX_STEPS", formerly: was("AGENT_MAX_STEPS"), fallback: "15", read: number(&c.MaxSteps, 1, 1000)},
		{name: "JIPSA_REPEAT_LIMIT", formerly: was("AGENT_REPEAT_LIMIT"), fallback: "3", read: number(&c.RepeatLimit, 0, 1000)},
		{name: "JIPSA_LOOP_LIMIT", formerly: was("AGENT_LOOP_LIMIT"), fallback: "3", read: number(&c.LoopLimit, 0, 1000)},
		{name: "JIPSA_BASH_TIMEOUT", formerly: was("AGENT_BASH_TIMEOUT"), fallback: "30", read: seconds(&c.BashTimeout, day)},
		{name: "JIPSA_RLIMIT_MEM_MB", formerly: was("AGENT_RLIMIT_MEM_MB"), fallback: "4096", read: number(&c.MemoryMB, 16, 1<<20)},
		{name: "JIPSA_RLIMIT_NPROC", formerly: was("AGENT_RLIMIT_NPROC"), fallback: "128", read: number(&c.Processes, 1, 1<<16)},

		{name: "JIPSA_MODEL_SMART", formerly: was("AGENT_MODEL_SMART")},
		{name: "JIPSA_PII_MASK", formerly: was("AUTORCODE_PII_MASK")},
		{name: "JIPSA_VISION_BASE_URL", formerly: was("AUTORCODE_VISION_BASE_URL")},
		{name: "JIPSA_VISION_MODEL", formerly: was("AUTORCODE_VISION_MODEL")},
		{name: "JIPSA_VISION_KEY", formerly: was("AUTORCODE_VISION_KEY")},
		{name: "JIPSA_WHISPER_BIN", formerly: was("AUTORCODE_WHISPER_BIN")},
		{name: "JIPSA_STT_MODEL", formerly: was("AUTORCODE_STT_MODEL")},
		{name: "JIPSA_STT_URL"},
		{name: "JIPSA_NOMINATIM_URL"},
		{name: "JIPSA_OVERPASS_URL"},
		{name: "JIPSA_OSRM_URL"},
		{name: "JIPSA_TILE_URL"},
		{name: "JIPSA_WEATHER_URL"},
		{name: "JIPSA_AIR_URL"},
		{name: "JIPSA_DUCKDUCKGO_URL"},
		{name: "JIPSA_SEARXNG_URL"},
		{name: "JIPSA_MCP_CONFIG", formerly: was("AUTORCODE_MCP_CONFIG")},
		{name: "JIPSA_MCP_DISABLE", formerly: was("AUTORCODE_MCP_DISABLE")},
		{name: "JIPSA_BRIDGE_TOKEN", formerly: was("AUTORCODE_BRIDGE_TOKEN")},
		{name: "JIPSA_LISTEN"},
		{name: "OPENROUTER_API_KEY"},
		{name: "OPENROUTER_MODEL"},
	}
}

// isRetired reports whether name is an autorcode setting with no meaning here.
func isRetired(name string) bool {
	return name == "AGENT_PROVIDER" || name == "AGENT_BLOCK_SELF_COPY"
}

// table is the list of settings.
type table []setting

// find returns the setting that has, or formerly had, this name.
func (t table) find(name string) (setting, bool) {
	for _, s := range t {
		if s.name == name || slices.Contains(s.formerly, name) {
			return s, true
		}
	}
	return setting{}, false
}
