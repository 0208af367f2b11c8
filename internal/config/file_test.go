package config

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"jipsa/internal/i18n"
)

func TestFileAsPeopleSaveIt(t *testing.T) {
	const clean = "# 우리 집\nJIPSA_WORKSPACE=/srv/가족\nJIPSA_MODEL=qwen3:4b\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":          clean,
		"BOM":            "\uFEFF" + clean,
		"UTF-16":         utf16,
		"CRLF":           strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(clean, "\n", "\r"),
		"no last break":  strings.TrimSpace(clean),
		"CP949 comment":  "# \xbf\xec\xb8\xae\n" + clean,
		"spaces":         "\n  JIPSA_WORKSPACE = /srv/가족 \n\t\nJIPSA_MODEL=\tqwen3:4b\u00a0\n",
		"shell":          "export JIPSA_WORKSPACE=\"/srv/가족\"\nexport JIPSA_MODEL='qwen3:4b' # small\n",
		"set twice":      "JIPSA_MODEL=old\n" + clean,
		"left for later": clean + "JIPSA_API_KEY=   # none yet\nJIPSA_TZ=\n",
	} {
		t.Run(name, func(t *testing.T) {
			if c := mustLoad(t, homeWith(t, text)); c.Workspace != "/srv/가족" || c.Model != "qwen3:4b" || c.APIKey != "" {
				t.Errorf("got %+v", c)
			}
		})
	}
}

func TestDollarIsOrdinary(t *testing.T) {
	for _, written := range []string{`ab$CD${E}`, `"ab$CD${E}"`, `'ab$CD${E}'`, `"ab\$CD\${E}"`} {
		if c := mustLoad(t, homeWith(t, "JIPSA_API_KEY="+written)); c.APIKey != "ab$CD${E}" {
			t.Errorf("%s was read as %s", written, c.APIKey)
		}
	}
	if c := mustLoad(t, homeWith(t, "JIPSA_WORKSPACE=$HOME/files")); c.Workspace != "/home/mom/files" {
		t.Errorf("workspace = %s", c.Workspace)
	}
}

func TestBrokenLineIsNamedAndNotQuoted(t *testing.T) {
	for _, line := range []string{token, "Fake", `JIPSA_API_KEY="Fake`, "JIPSA_API_KEY Fake", "JIPSA-API-KEY=Fake", `A="1" B="Fake"`} {
		c, _, err := load(homeWith(t, "# settings\n"+line+"\nJIPSA_LANG=\"en\"\n"))
		wantFault(t, err, c.SettingsPath())
		if !strings.Contains(err.Error(), ", line 2 can't") || strings.Contains(err.Error(), "Fake") || c.Lang != i18n.English {
			t.Errorf("%s: got %v, with language %q", line, err, c.Lang)
		}
	}
}

func TestUnusableFile(t *testing.T) {
	mustLoad(t, homeWith(t, strings.Repeat("#", maxFileSize)))
	_, _, err := load(homeWith(t, strings.Repeat("#", maxFileSize+1)))
	wantFault(t, err, "64 KiB")

	_, _, err = load(homeWith(t, "JIPSA_WORKSPACE=/srv/\xb0\xa1\xc1\xb7"))
	wantFault(t, err, "JIPSA_WORKSPACE", "UTF-8")

	_, _, err = load(homeWith(t, strings.Repeat("some other file\n", 100)))
	if wantFault(t, err); strings.Count(err.Error(), "can't be read") != maxBrokenLines {
		t.Errorf("want %d lines listed: %v", maxBrokenLines, err)
	}

	notAFolder := filepath.Join(homeWith(t, ""), fileName)
	_, _, err = load(notAFolder)
	wantFault(t, err, notAFolder)
}

func TestSecretThatOthersCanRead(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	for _, tt := range []struct {
		line    string
		mode    os.FileMode
		refused bool
	}{
		{"JIPSA_TELEGRAM_TOKEN=" + token, 0o604, true},
		{"AGENT_API_KEY=k3y", 0o640, true},
		{"JIPSA_TOKEN=" + token, 0o644, true},
		{"JIPSA_BASE_URL=http://me:pass@nas", 0o644, true},
		{"JIPSA_TELEGRAM_TOKEN=" + token, 0o400, false},
		{"JIPSA_TELEGRAM_TOKEN=\nJIPSA_MAX_TOKENS=100", 0o644, false},
	} {
		home := filepath.Join(t.TempDir(), "our home")
		path := filepath.Join(home, fileName)
		if err := os.Rename(homeWith(t, tt.line), home); err != nil {
			t.Fatal(err)
		}
		if err := os.Chmod(path, tt.mode); err != nil {
			t.Fatal(err)
		}
		if _, _, err := load(home, "JIPSA_API_KEY=not-in-the-file"); tt.refused {
			wantFault(t, err, "chmod 600 '"+path+"'")
		} else if err != nil {
			t.Errorf("%s with mode %o: %v", tt.line, tt.mode, err)
		}
	}
}

func FuzzParseFile(f *testing.F) {
	f.Add("# note\nexport A='b' # c\nJIPSA_MODEL = \"x\\$Y\"\n")
	f.Add("JIPSA_MODEL=\"open\nB: 1")
	f.Fuzz(func(t *testing.T, text string) {
		before, _ := parseFile(fileName, text)
		after, _ := parseFile(fileName, withLine(text, "JIPSA_MODEL", "JIPSA_MODEL=new"))
		before["JIPSA_MODEL"] = entry{value: "new"}
		for name, e := range before {
			if after[name].value != e.value {
				t.Errorf("%s = %q, want %q", name, after[name].value, e.value)
			}
		}
	})
}
