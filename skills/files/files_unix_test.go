//go:build unix

package files

import (
	"os"
	"syscall"
	"testing"

	"jipsa/internal/tool"
)

func TestNoPathOrLinkLeadsOut(t *testing.T) {
	f := newFolder(t, map[string]string{"../secret": "private", "../workspace2/secret": "private"})
	f.must(os.Symlink("../secret", f.path("relative")))
	f.must(os.Symlink(f.path("../secret"), f.path("absolute")))
	f.must(os.Symlink("..", f.path("up")))
	f.must(os.Symlink("../new", f.path("dangling")))
	for _, path := range []string{
		"../secret", "a/../../secret", f.path("../secret"), f.dir + "2/secret", "~/secret",
		"relative", "absolute", "up", "up/secret", "dangling",
	} {
		f.refuses("read_file", readArgs{Path: path}, "outside")
		f.refuses("list_dir", listArgs{Path: path}, "outside")
		f.refuses("grep", grepArgs{"private", path}, "outside")
		f.refuses("write_file", writeArgs{path, "x"}, "outside")
		f.refuses("edit_file", editArgs{path, "private", "x"}, "outside")
	}
	f.gives("grep", grepArgs{Pattern: "private"}, "no matches")
	f.holds("../secret", "private")
}

func TestLinksWithinTheWorkspace(t *testing.T) {
	f := newFolder(t, map[string]string{"sub/a": "one", ".git/config": ""})
	f.must(os.Symlink(f.path("sub/a"), f.path("sub/link")))
	f.must(os.Symlink(".git/hooks", f.path("innocent")))
	f.must(os.Symlink("loop", f.path("loop")))

	f.call("write_file", writeArgs{"sub/link", "two"})
	f.holds("sub/a", "two")
	f.refuses("read_file", readArgs{Path: "loop"}, "circles")
	plan, err := f.plan("write_file", writeArgs{"innocent/pre-commit", "x"})
	if err != nil || plan.Risk != tool.Destructive || plan.Target != ".git/hooks/pre-commit" {
		t.Errorf("got %+v, %v", plan, err)
	}
}

func TestALinkThatAppearsAfterThePlanIsNotFollowed(t *testing.T) {
	f := newFolder(t, map[string]string{".git/HEAD": ""})
	plan, err := f.plan("write_file", writeArgs{"notes/config", "x"})
	f.must(err)
	f.must(os.Symlink(".git", f.path("notes")))
	if got, err := plan.Act(t.Context()); err != nil || !got.Failed {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestNeverWaitsForAFIFO(t *testing.T) {
	f := newFolder(t, nil)
	f.must(syscall.Mkfifo(f.path("pipe"), 0o600))
	f.refuses("read_file", readArgs{Path: "pipe"}, "a pipe")
	f.refuses("write_file", writeArgs{"pipe", "x"}, "a pipe")
	f.refuses("list_dir", listArgs{Path: "pipe"}, "not a folder")
	f.refuses("read_file", readArgs{Path: "pipe/a"}, "not a directory")
	f.gives("list_dir", listArgs{}, "pipe")
	f.gives("grep", grepArgs{Pattern: "x"}, "no matches\n[not searched: 1 that are binary, not UTF-8, too big or unreadable]")
}

func TestWriteRespectsTheMode(t *testing.T) {
	f := newFolder(t, map[string]string{"run.sh": "old", "locked": "old"})
	f.must(os.Chmod(f.path("run.sh"), 0o771))
	f.must(os.Chmod(f.path("locked"), 0o444))
	f.call("write_file", writeArgs{"run.sh", "new"})
	f.holds("run.sh", "new")
	if info, err := os.Stat(f.path("run.sh")); err != nil || info.Mode() != 0o771 {
		t.Errorf("got %v, %v", info.Mode(), err)
	}
	f.refuses("write_file", writeArgs{"locked", "new"}, "read-only")
}
