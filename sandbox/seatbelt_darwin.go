package sandbox

import (
	"fmt"
	"strings"
)

// baseProfile denies everything, the network included, but running the
// system's programs. A later rule overrides an earlier one.
const baseProfile = `(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read-metadata)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* file-map-executable
  (literal "/") (subpath "/usr") (subpath "/bin") (subpath "/sbin")
  (subpath "/System/Library") (subpath "/System/Volumes/Preboot/Cryptexes") (subpath "/Library/Apple")
  (subpath "/Library/Developer/CommandLineTools") (subpath "/opt/homebrew")
  (subpath "/private/var/db/timezone") (subpath "/private/var/select")
  (literal "/private/etc/passwd") (literal "/private/etc/group") (literal "/private/etc/localtime")
  (literal "/dev/random") (literal "/dev/urandom"))
(allow file-read* file-write-data (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))
(deny file-read-data (subpath "/opt/homebrew/var") (subpath "/usr/local/var"))
`

// seatbelt confines with sandbox-exec. It cannot mount, so there is no private
// /tmp: temporary files go in the workspace.
type seatbelt struct{}

func (s *Sandbox) probe() (jail, error) {
	if err := s.try(seatbelt{}); err != nil {
		return nil, cannotStart(err)
	}
	return seatbelt{}, nil
}

func (seatbelt) wrap(argv []string, c Command, hidden []string) []string {
	args := []string{"/usr/bin/sandbox-exec"}
	var profile strings.Builder
	profile.WriteString(baseProfile)
	// Paths go in as parameters, so that none is ever read as part of the profile.
	rule := func(verdict, dir string) {
		name := fmt.Sprint("DIR", len(args))
		args = append(args, "-D", name+"="+dir)
		fmt.Fprintf(&profile, "(%s (subpath (param %q)))\n", verdict, name)
	}
	for _, dir := range hidden {
		rule("deny file-read-data", dir)
	}
	rule("allow file-read* file-read-data file-map-executable", c.Workspace)
	if !c.ReadOnly {
		rule("allow file-write*", c.Workspace)
	}
	return append(append(args, "-p", profile.String()), argv...)
}

func (seatbelt) countsAlone() bool { return false }

func (seatbelt) env(workspace string) []string {
	return []string{"PATH=/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin", "HOME=/var/empty", "TMPDIR=" + workspace}
}
