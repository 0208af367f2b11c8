package config

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("the file holds %q, %v; want %q", got, err, want)
	}
}

func mustSave(t *testing.T, home, name, value string) {
	t.Helper()
	if err := Save(home, name, value); err != nil {
		t.Fatal(err)
	}
}

func TestSaveCreatesTheHome(t *testing.T) {
	home := filepath.Join(t.TempDir(), "new", "home")
	mustSave(t, home, "JIPSA_TELEGRAM_TOKEN", " "+token+"\n")
	if c := mustLoad(t, home); c.Token != token {
		t.Errorf("token = %q", c.Token)
	}
	if entries, err := os.ReadDir(home); err != nil || len(entries) != 1 {
		t.Errorf("the home holds %v, %v; want only the file", entries, err)
	}
}

func TestSaveKeepsTheRest(t *testing.T) {
	home := homeWith(t, "# 모델\nexport JIPSA_MODEL=a\n\n#JIPSA_MODEL=b\nJIPSA_MODEL_SMART=c # big\nJIPSA_MODEL=d\nnot a setting")
	mustSave(t, home, "JIPSA_MODEL", "qwen3:4b")
	mustSave(t, home, "JIPSA_TZ", "UTC")
	wantFile(t, filepath.Join(home, fileName),
		"# 모델\nJIPSA_MODEL=qwen3:4b\n\n#JIPSA_MODEL=b\nJIPSA_MODEL_SMART=c # big\nnot a setting\nJIPSA_TZ=UTC\n")
}

func TestSaveFollowsALinkAndMakesTheFilePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	home, target := t.TempDir(), filepath.Join(homeWith(t, "# mine\n"), fileName)
	if err := os.Chmod(target, 0o644); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, filepath.Join(home, fileName)); err != nil {
		t.Fatal(err)
	}
	mustSave(t, home, "JIPSA_API_KEY", "k3y")
	wantFile(t, target, "# mine\nJIPSA_API_KEY=k3y\n")
	if info, err := os.Stat(target); err != nil || info.Mode() != 0o600 {
		t.Errorf("got %v, %v; want mode 600", info, err)
	}
}

func TestSavedValueReadsBack(t *testing.T) {
	home := t.TempDir()
	for _, value := range []string{"a$B", "a #b", "#a", `"a"`, `'a' #b`, `C:\new\`, "모델", ""} {
		mustSave(t, home, "JIPSA_MODEL", value)
		if c := mustLoad(t, home); c.Model != value {
			t.Errorf("%s was read back as %s", value, c.Model)
		}
	}
}

func TestRefusedSaveChangesNothing(t *testing.T) {
	home := homeWith(t, "JIPSA_MODEL=a\n")
	wantFault(t, Save(home, "JIPSA_MODEL", "b\nJIPSA_PERMS=yolo"), "JIPSA_MODEL")
	wantFault(t, Save(home, "JIPSA_MODEL", `'a' #"b"`), "JIPSA_MODEL")
	wantFault(t, Save(home, "JIPSA_TELEGRAM_TOKEN", "hello"), "@BotFather")
	wantFault(t, Save(home, "JIPSA_COLOUR", "red"), "JIPSA_COLOUR")
	wantFile(t, filepath.Join(home, fileName), "JIPSA_MODEL=a\n")

	large := strings.Repeat("#", maxFileSize+1)
	home = homeWith(t, large)
	wantFault(t, Save(home, "JIPSA_MODEL", "b"), "64 KiB")
	wantFile(t, filepath.Join(home, fileName), large)
}
