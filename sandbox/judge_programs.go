package sandbox

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Programs whose class does not depend on their arguments.
const (
	readingPrograms = `: [ test true false echo printf read cd pwd pushd popd set unset shift exit break continue wait sleep
		type which whereis ulimit umask ls dir stat file du df realpath readlink basename dirname
		cat tac head tail nl wc cut tr paste join comm column fold fmt rev expand seq yes expr bc factor numfmt
		grep egrep fgrep rg diff cmp jq od hexdump strings base64 zcat zgrep bzcat xzcat zipinfo pdfinfo ffprobe
		md5sum sha1sum sha256sum sha512sum b2sum cksum shasum
		date cal uname arch hostname whoami id groups uptime free nproc lscpu ps printenv locale getconf`
	destructivePrograms = `shred wipe srm dd truncate mkfs mke2fs mkswap wipefs blkdiscard fdisk sfdisk parted`
	powerPrograms       = `shutdown reboot poweroff halt kexec telinit rtcwake pm-suspend pm-hibernate`
	// These run commands, or rename them, in ways that the judge does not follow.
	opaquePrograms = `alias trap hash enable su runuser pkexec chroot nsenter unshare flock script strace
		parallel watch at batch systemd-run osascript`
	shells       = `bash sh dash ash zsh ksh fish csh tcsh`
	interpreters = `python perl ruby node php lua`
)

// program judges a program by its name and arguments. One that is not known
// here is Changing.
func (j *judge) program(name string, args words) {
	family := strings.TrimRight(name, "0123456789.") // python3.12 is python
	switch {
	case oneOf(name, powerPrograms):
		j.raise(Power)
	case oneOf(name, readingPrograms), len(args) == 1 && args[0].text == "--version":
	case oneOf(name, destructivePrograms), strings.HasPrefix(name, "mkfs."):
		j.raise(Destructive)
	case oneOf(name, opaquePrograms):
		j.opaque(args)
	case oneOf(name, shells):
		j.shell(args)
	case oneOf(name, "source ."):
		j.scriptFile(args)
	case oneOf(family, interpreters):
		j.raise(Changing)
		j.raiseIf(j.piped && (len(args.operands()) == 0 || isStdin(args.operands()[0])), Destructive)
	case name == "eval":
		j.inline(args)
	case name == "find":
		j.find(args)
	case name == "git":
		j.git(args)
	default:
		if w, ok := wrapperNamed(name); ok {
			j.wrapped(name, w, args)
		} else {
			j.raise(byArguments(name, args))
		}
	}
}

// byArguments is the class of a program that runs no other.
func byArguments(name string, args words) Class {
	switch name {
	case "rm":
		return pick(args.hasOption("rR", "recursive") || args.anyComputed(), Destructive, Changing)
	case "rsync":
		deletes := slices.ContainsFunc(args, func(w word) bool {
			return strings.HasPrefix(w.text, "--del") || strings.HasPrefix(w.text, "--remove")
		})
		return pick(deletes, Destructive, Changing)
	case "chmod", "chown", "chgrp":
		return pick(args.hasOption("R", "recursive"), Destructive, Changing)
	case "crontab":
		return pick(args.include("-l"), ReadOnly, Destructive)
	case "sed":
		return pick(args.hasOption("iI", "in-place"), Changing, ReadOnly)
	case "sort", "tree", "iconv", "shuf":
		return pick(args.hasOption("o", "output"), Changing, ReadOnly)
	case "uniq", "xxd": // a second operand is the output
		return pick(len(args.operands()) > 1, Changing, ReadOnly)
	case "tar":
		lists := len(args) > 0 && oneOf(strings.TrimLeft(args[0].text, "-"), "tf tvf tzf tzvf tvzf ztf ztvf list")
		return pick(args.hasOption("", "remove-files", "recursive-unlink"), Destructive, pick(lists, ReadOnly, Changing))
	case "unzip":
		return pick(args.include("-l -p -t"), ReadOnly, Changing)
	case "awk", "gawk", "mawk":
		return awk(args)
	case "systemctl", "loginctl", "pmset", "init":
		return pick(switchesPower(name, args), Power, pick(args.anyComputed(), Unclear, Changing))
	}
	return Changing
}

func pick(condition bool, yes, no Class) Class {
	if condition {
		return yes
	}
	return no
}

func switchesPower(name string, args words) bool {
	const verbs = "poweroff reboot soft-reboot halt kexec shutdown suspend sleep sleepnow hibernate hybrid-sleep suspend-then-hibernate"
	return name == "init" || slices.ContainsFunc(args, func(w word) bool {
		return oneOf(strings.TrimSuffix(w.text, ".target"), verbs)
	})
}

var (
	awkRuns   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`system\s*\(|\|&?\s*getline|print[^;}]*[^|"]\|[^|]`) })
	awkWrites = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`print[^;}]*>`) })
)

func awk(args words) Class {
	class := pick(args.include("-f -i"), Changing, ReadOnly)
	for _, w := range args {
		class = max(class, pick(awkWrites().MatchString(w.text), Changing, ReadOnly), pick(awkRuns().MatchString(w.text), Unclear, ReadOnly))
	}
	return class
}

// find judges the actions of find, which runs its commands on any number of files.
func (j *judge) find(args words) {
	j.raiseIf(args.include("-delete"), Destructive)
	j.raiseIf(args.include("-fprint -fprint0 -fprintf -fls"), Changing)
	if args.mayHideOption() {
		j.suspect(Unclear)
	}
	for i := 0; i < len(args); i++ {
		if !oneOf(args[i].text, "-exec -execdir -ok -okdir") {
			continue
		}
		start := i + 1
		for i < len(args) && args[i].text != ";" && (args[i].text != "+" || args[i-1].text != "{}") {
			i++
		}
		j.command(fillIn(args[start:i], "{}"))
	}
}
