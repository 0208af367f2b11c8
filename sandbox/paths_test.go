package sandbox

import (
	"os"
	"path/filepath"
	"testing"
)

func TestCheckWorkspace(t *testing.T) {
	top := t.TempDir()
	t.Setenv("HOME", top+"/users/me")
	home := top + "/srv/jipsa"
	must(t, os.MkdirAll(top+"/users/me/notes", 0o700))
	must(t, os.MkdirAll(home+"/workspaces/1", 0o700))
	must(t, os.Symlink(home, home+"/workspaces/back"))
	must(t, os.Symlink(top+"/users/me", top+"/shortcut"))
	must(t, os.Symlink(home, top+"/home-link"))

	for dir, fit := range map[string]bool{
		home + "/workspaces/1": true, home + "/workspaces/new": true, home + "/workspaces/1/sub": true,
		top + "/users/me/notes": true, top + "/shortcut/notes": true, home + "-other": true,
		"": false, "/": false, "/etc": false, "/usr": false, top: false,
		top + "/users": false, top + "/users/me": false, top + "/shortcut": false, top + "/users/me/notes/..": false,
		top + "/srv": false, home: false, home + "/workspaces": false, home + "/backups": false,
		home + "/workspaces/back": false, home + "/workspaces/back/new": false,
	} {
		for _, home := range []string{home, top + "/home-link"} {
			if err := CheckWorkspace(dir, home); (err == nil) != fit {
				t.Errorf("CheckWorkspace(%q, %q) = %v, want fit = %v", dir, filepath.Base(home), err, fit)
			}
		}
	}
}

func TestRunsLater(t *testing.T) {
	for path, want := range map[string]bool{
		".git": true, ".git/config": true, "a/.git/hooks/pre-commit": true, ".GIT/Config": true, ".git./config": true, ".envrc": true,
		".gitignore": false, "git/config": false, "notes.git/config": false, ".": false,
	} {
		if got := RunsLater(path); got != want {
			t.Errorf("RunsLater(%q) = %v", path, got)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
