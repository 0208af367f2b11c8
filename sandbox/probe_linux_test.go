package sandbox

import (
	"errors"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"jipsa/internal/i18n"
)

func TestWithoutBubblewrapNothingRunsUntilItIsInstalled(t *testing.T) {
	s, workspace := confined(t, Options{})
	s = New(s.opts)
	path, bin := os.Getenv("PATH"), t.TempDir()
	must(t, os.WriteFile(bin+"/dnf", nil, 0o755))
	t.Setenv("PATH", bin)

	if problem := s.Probe(); problem == nil || problem.Fix != "sudo dnf install bubblewrap" {
		t.Errorf("Probe() = %#v", problem)
	}
	_, err := s.Run(t.Context(), Command{Script: "echo hi", Workspace: workspace})
	if _, ok := errors.AsType[*Unavailable](err); !ok || !strings.Contains(i18n.Explain(err).Ko, "설치") {
		t.Errorf("Run() = %v", err)
	}

	t.Setenv("PATH", path)
	if problem := s.Probe(); problem != nil {
		t.Errorf("once installed, Probe() = %v", problem)
	}
}

func TestDiagnose(t *testing.T) {
	for _, tt := range []struct{ file, value, why, fix string }{
		{"proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1\n", "AppArmor", `"/usr/bin/bwrap" flags=(unconfined) { userns, }`},
		{"proc/sys/kernel/unprivileged_userns_clone", "0\n", "switched off", "kernel.unprivileged_userns_clone=1"},
		{"proc/sys/user/max_user_namespaces", "0\n", "switched off", "user.max_user_namespaces="},
		{".dockerenv", "", "container", ""},
		{"proc/sys/kernel/apparmor_restrict_unprivileged_userns", "0\n", "bwrap: no luck", ""},
	} {
		got := diagnose(fstest.MapFS{tt.file: {Data: []byte(tt.value)}}, "/usr/bin/bwrap", errors.New("bwrap: no luck"))
		if !strings.Contains(got.Why.En, tt.why) || !strings.Contains(got.Fix, tt.fix) || (got.Fix == "") != (tt.fix == "") {
			t.Errorf("%s = %q: got %q, fix %q", tt.file, tt.value, got.Why.En, got.Fix)
		}
	}
}
