package sandbox

import (
	"os"
	"runtime"
)

// hostEnv is what a host command inherits: enough to find programs and reach
// the desktop. It names what to keep, since a secret can have any name.
func hostEnv() []string {
	var env []string
	for _, name := range []string{
		"PATH", "HOME", "USER", "LOGNAME", "TMPDIR",
		"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS",
		"SYSTEMROOT", "USERPROFILE", "PATHEXT", "TEMP",
	} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// localized adds a UTF-8 locale and the zone to env, and says that there is no
// terminal to draw on.
func (s *Sandbox) localized(env []string) []string {
	locale := "C.UTF-8"
	if runtime.GOOS == "darwin" {
		locale = "en_US.UTF-8"
	}
	env = append(env, "LANG="+locale, "TERM=dumb")
	if s.opts.TZ != "" {
		env = append(env, "TZ="+s.opts.TZ)
	}
	return env
}
