package request

// The names of the tools whose arguments are below.
const (
	AddTool       = "schedule_add"
	ListTool      = "schedule_list"
	ChangeTool    = "schedule_change"
	RemoveTool    = "schedule_remove"
	DoneTool      = "schedule_done"
	SettingsTool  = "schedule_settings"
	ExportTool    = "schedule_export"
	SubscribeTool = "schedule_subscribe"
)

// Kind is what an entry is for, which decides when and how it rings.
type Kind string

// The kinds. With none given, it is a Reminder.
const (
	Reminder Kind = "reminder" // It rings at its time.
	Event    Kind = "event"    // It takes time, and rings ahead of it.
	Task     Kind = "task"     // At its time the assistant does what its title says.
)

// Add makes an entry.
type Add struct {
	// Title is never empty in a reading: see [IsUntitled].
	Title string `json:"title" jsonschema:"In the user's words"`
	// When is empty if none was said; the person is then asked.
	When string `json:"when,omitempty" jsonschema:"Exactly as the user said it: 내일 9시, every Monday 2-4pm"`
	Kind Kind   `json:"kind,omitempty" jsonschema:"reminder, event, or task (you do it then)"`
	// Alert is a lead time as said. Several are joined by commas.
	Alert     string `json:"alert,omitempty" jsonschema:"Early alert: 30분 전"`
	UntilDone bool   `json:"until_done,omitempty"`
}

// List shows entries: those of a period, those with a title, or with neither,
// what is coming up.
type List struct {
	When  string `json:"when,omitempty" jsonschema:"As said: 오늘, next week"`
	Title string `json:"title,omitempty"`
	Kind  Kind   `json:"kind,omitempty"` // Only entries of this kind.
	Next  bool   `json:"next,omitempty"` // Only the first that is still ahead.
}

// Target picks entries. With none of Title, Number, On and Next it means "that":
// the entry of the message replied to, or else the one last spoken of.
type Target struct {
	Title  string `json:"title,omitempty"`
	Number int    `json:"number,omitempty"` // In the list shown last.
	On     string `json:"on,omitempty" jsonschema:"Its day or time now, as said"`
	Kind   Kind   `json:"kind,omitempty"` // Only entries of this kind.
	Next   bool   `json:"next,omitempty"` // The first that is still ahead.
	// Series is "one" for a single occurrence of a repeat, "all" for every one,
	// and empty if the person didn't say.
	Series string `json:"series,omitempty" jsonschema:"one or all"`
}

// The values of Target.Series.
const (
	OneOccurrence = "one"
	WholeSeries   = "all"
)

// Change moves or renames an entry, or changes its early alert.
type Change struct {
	Target
	// NewWhen is a time ("3시", "Friday") or a shift ("1시간 뒤로", "30 minutes earlier").
	NewWhen  string `json:"new_when,omitempty"`
	NewTitle string `json:"new_title,omitempty"`
	Alert    string `json:"alert,omitempty"`
}

// NoAlert is the value of an alert that is switched off.
const NoAlert = "none"

// Remove deletes an entry.
type Remove struct {
	Target
	// Every means all the entries that match, rather than one of them. With an
	// empty Target it is all that the person has.
	Every bool `json:"every,omitempty"`
}

// Done answers a reminder that has rung: it is done, or, with Snooze, should
// ring again then.
type Done struct {
	Title  string `json:"title,omitempty"`
	Snooze string `json:"snooze,omitempty"`
}

// Settings changes a person's defaults, and with nothing set shows them.
type Settings struct {
	Zone       string `json:"zone,omitempty" jsonschema:"A city or IANA time zone"`
	EventAlert string `json:"event_alert,omitempty" jsonschema:"How long before events to ring: 10분 전, or none"`
	AllDayTime string `json:"all_day_time,omitempty" jsonschema:"When all-day entries ring: 8 am"`
	EveTime    string `json:"eve_time,omitempty" jsonschema:"When they are announced the day before: 저녁 8시, or none"`
}

// Export hands over the schedule as a calendar file.
type Export struct{}

// Subscribe follows a published calendar, and with no URL shows those followed.
type Subscribe struct {
	URL string `json:"url,omitempty"`
}
