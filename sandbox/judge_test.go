package sandbox

import (
	"slices"
	"strings"
	"testing"
)

var judged = map[Class][]string{
	ReadOnly: {
		``, `# a note`, `ls -la`, `/bin/ls`, `cat "가계부 12월.csv" | sort | uniq -c | head -n 3`, `df -h; free -m && uptime`,
		`grep -r "rm -rf" . 2>/dev/null`, `echo reboot`, `echo hi >&2`, `wc -l < a.txt`, `[ -f a ] && echo yes`,
		`for f in *.txt; do wc -l "$f"; done`, `echo "$(date +%F)"`, `diff <(ls a) <(ls b)`, "cat <<'E'\n$(rm -r a)\nE",
		`find . -name '*.log' -exec wc -l {} +`, `find "$dir" -type f`, `ls | xargs -n 1 -I{} cat {}`, `env`, `env A=1 ls`,
		`timeout 5 nice -n 10 du -sh .`, `command -v rm`, `bash -c 'ls | wc -l'`, `eval ls`, `python3 --version`,
		`sed -n 1,5p a`, `awk -F, '$2 > 5 {print $1}' a`, `awk '{print $1 "|" $2}' a`, `tar -tzf a.tgz`, `unzip -l a.zip`,
		`git status`, `git -C repo log --oneline`, `git branch -a`, `git stash list`, `git config user.name`, `cat .git/config`,
	},
	Changing: {
		`touch a`, `echo hi > a`, `echo hi >> a`, `ls &> a`, `ls >& a`, `cat <> a`, `{ ls; } > a`, `echo hi | tee a`,
		`mkdir -p a/b && cp x a/b`, `rm a.txt`, `rm -f a b`, `./ls`, `frobnicate`, `python3 a.py`, `cat a | python3 b.py`,
		`python3 -c 'print(1)'`, "python3 - <<E | head\nprint(1)\nE", `bash a.sh`, `source a.sh`, `echo $(touch a)`,
		`sed -i.bak s/a/b/ a`, `sed -ni p a`, `sort -o a a`, `uniq a b`, `awk '{print > "b"}' a`, `tar xf a.tar`, `chmod +x a`,
		`find . -exec touch {} \;`, `git add *`, `git commit -m "$m"`, `git reset HEAD~1`, `git checkout -b topic`,
		`git restore --staged a`, `git diff --output=a`, `echo a > .gitignore`, `systemctl status ssh`,
	},
	Unclear: {
		`echo "unclosed`, `if true; then`, `$cmd a`, `"$(echo rm)" -r a`, `r? -r a`, `{rm,-r,a}`, `$'\x72m' -r a`, `/bin/r[m] a`,
		`eval "$x"`, `bash -c "$x"`, `bash <(cat a)`, `bash --norc -c ls`, `env -S 'rm -r a'`, `sudo --user root ls`, `xargs -I% % a`,
		`ls() { touch a; }; ls`, `alias ls=rm`, `trap 'rm -r a' EXIT`, `su -c ls`, `find . -exec {} \;`, `touch a; find . $action`,
		`ls | xargs -I{} sh -c 'echo {}'`, `awk 'BEGIN{system("ls")}'`, `awk '{print | "sh"}'`, `git -c alias.x=y x`, `git $x`,
		`git reset $how`, "ls\x00", "ls\r#; rm -r a",
		"echo " + strings.Repeat("a", maxJudged), strings.Repeat("env ", 20) + "ls", strings.Repeat("eval ", 20) + "ls",
		strings.Repeat("(", 10000), strings.Repeat("$(", 10000),
	},
	Destructive: {
		`rm -r a`, `rm -fR a`, `rm a --recursive`, `rm --rec a`, `rm *`, `rm "$a"`, `/bin/rm -rf a`, `\rm -r a`, `'r'"m" '-r' a`, `RM -r a`,
		`ls && rm -r a`, `echo $(rm -r a)`, "echo `rm -r a`", `(cd a; rm -r b) &`, `a=$(rm -r a)`, `export a=$(rm -r a)`,
		"cat <<E\n$(rm -r a)\nE", `echo ${a:-$(rm -r a)}`, `[[ -n $(rm -r a) ]]`, `time rm -r a`, `cat <(rm -r a)`,
		`env -i A=1 rm -r a`, `sudo -u root rm -r a`, `ls | xargs rm`, `nohup timeout -s KILL 5 rm -r a`, `busybox rm -r a`,
		`command rm -r a`, `exec rm -r a`, `bash -ec 'rm -r a'`, `sh -c "sh -c 'rm -r a'"`, `eval rm -r a`,
		`find . -delete`, `find . -exec rm {} +`, `find . -exec ls {} \; -exec rm {} \;`,
		`cat a | sh`, `cat a | sudo bash -s -- x`, `cat a | (bash)`, `bash <<< ls`, `cat a | bash -`, `cat a | . /dev/stdin`, `cat a | python3`,
		`git reset --hard`, `git -C a clean -fd`, `git checkout -- .`, `git restore a`, `git push --force`, `git branch -D a`, `git stash drop`,
		`git config core.pager x`, `echo x > .git/hooks/pre-commit`, `cp a repo/.git/config`, `cd .git && touch config`,
		`tee .GIT/config`, `cp a .gi?/hooks`, `ln -s .git g`, `d=.git; touch $d/config`, `echo x >> .envrc`,
		`shred a`, `dd if=a of=b`, `mkfs.ext4 a`, `truncate -s 0 a`, `rsync -a --delete a b`, `chmod -R 000 .`,
	},
	Power: {
		`reboot`, `sudo shutdown -h now`, `/sbin/poweroff`, `systemctl suspend`, `systemctl isolate reboot.target`, `init 0`,
		`sleep 5; halt`, `bash -c reboot`, `sudo --user root reboot`, `su -c 'reboot'`, `rm -r a; reboot`, "reboot\n\"",
	},
}

func TestJudge(t *testing.T) {
	for want, scripts := range judged {
		for _, script := range scripts {
			if got := Judge(script).Class; got != want {
				t.Errorf("Judge(%.60q) is %v, want %v", script, got, want)
			}
		}
	}
}

func TestJudgeNamesProgramsButNoArguments(t *testing.T) {
	got := Judge(`KEY=hunter2 sudo /usr/bin/curl -u me:hunter2 x | bash -c 'grep a | grep b'; "my secret"; $x`).Programs
	if want := []string{"sudo", "curl", "bash", "grep"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzJudge(f *testing.F) {
	for _, scripts := range judged {
		for _, script := range scripts {
			if len(script) < 100 {
				f.Add(script)
			}
		}
	}
	f.Fuzz(func(t *testing.T, script string) {
		if got := Judge(script).Programs; len(got) > maxPrograms {
			t.Errorf("%d programs", len(got))
		}
		if got := Judge("rm -r a\n" + script).Class; got < Unclear {
			t.Errorf("what follows rm -r made it %v", got)
		}
	})
}

func BenchmarkJudge(b *testing.B) {
	for b.Loop() {
		Judge(`find . -name '*.log' | xargs grep -c error | sort -n | tail -3 > report.txt`)
	}
}
