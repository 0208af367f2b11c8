package sandbox

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Class says what a script would do. A script has the gravest class of its parts.
type Class int

// The classes, from the mildest.
const (
	ReadOnly    Class = iota // only reads; run it with Command.ReadOnly, in case this is wrong
	Changing                 // may change files
	Unclear                  // cannot be judged, so it may do anything
	Destructive              // deletes in bulk, runs piped-in code, or plants code to be run later
	Power                    // on the host, would switch the machine off, restart or suspend it
)

func (c Class) String() string {
	return [...]string{"read-only", "changing", "unclear", "destructive", "power"}[c]
}

// A script past one of the first two limits is Unclear.
const (
	maxJudged   = 32 << 10 // bytes
	maxNesting  = 8        // commands that run commands, such as sudo and bash -c
	maxPrograms = 16       // names in a Verdict
	maxNameLen  = 32       // bytes in each
)

// A Verdict is what Judge makes of a script.
type Verdict struct {
	Class    Class
	Programs []string // the names of the programs that it runs, with no arguments: fit for a log
}

// Judge reads a bash script without running it. What it runs from a file, or
// hands to a language other than the shell, is opaque and counts as Changing.
func Judge(script string) Verdict {
	var j judge
	j.script(script)
	if j.Class != ReadOnly {
		j.raise(j.suspicion)
	}
	return j.Verdict
}

type judge struct {
	Verdict
	// suspicion is the class that the script gets unless it only reads, and so
	// runs on a read-only mount where the suspicion cannot come true.
	suspicion Class
	nesting   int
	piped     bool // whether the command in hand reads from a pipe
}

func (j *judge) raise(c Class)   { j.Class = max(j.Class, c) }
func (j *judge) suspect(c Class) { j.suspicion = max(j.suspicion, c) }

func (j *judge) raiseIf(condition bool, c Class) {
	if condition {
		j.raise(c)
	}
}

func (j *judge) script(src string) {
	// The parser skips a NUL and takes CR for a blank, and bash does neither.
	j.raiseIf(strings.ContainsAny(src, "\x00\r"), Unclear)
	if len(src) > maxJudged {
		j.raise(Unclear)
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(src), "")
	if err != nil {
		j.opaque([]word{{text: src}})
		return
	}
	syntax.Walk(file, j.visit)
}

func (j *judge) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.BinaryCmd:
		if node.Op == syntax.Pipe || node.Op == syntax.PipeAll {
			j.pipe(node)
			return false
		}
	case *syntax.CallExpr:
		j.command(readWords(node.Args))
	case *syntax.Redirect:
		j.raiseIf(writesFile(node), Changing)
	case *syntax.Word:
		if readWord(node).namesAutorun() {
			j.suspect(Destructive)
		}
	case *syntax.FuncDecl: // it can give any name a new meaning, or call itself without end
		j.raise(Unclear)
	}
	return true
}

func (j *judge) pipe(node *syntax.BinaryCmd) {
	syntax.Walk(node.X, j.visit)
	was := j.piped
	j.piped = true
	syntax.Walk(node.Y, j.visit)
	j.piped = was
}

func writesFile(r *syntax.Redirect) bool {
	target := readWord(r.Word).text
	switch r.Op {
	case syntax.RdrIn, syntax.DplIn, syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
		return false
	case syntax.DplOut:
		return strings.Trim(target, "0123456789-") != ""
	default:
		return !oneOf(target, "/dev/null /dev/stdout /dev/stderr")
	}
}

// command judges one program with its arguments.
func (j *judge) command(argv words) {
	if len(argv) == 0 {
		return
	}
	if argv[0].computed || j.nesting > maxNesting {
		j.opaque(argv)
		return
	}
	j.nesting++
	defer func() { j.nesting-- }()

	dir, name := path.Split(argv[0].text)
	j.record(name)
	// A file in the workspace may be named like a harmless program.
	j.raiseIf(dir != "" && !oneOf(dir, "/bin/ /usr/bin/"), Changing)
	j.program(strings.ToLower(name), argv[1:])
}

// opaque judges words that will run in a way that we cannot follow.
func (j *judge) opaque(argv words) {
	j.raise(Unclear)
	for _, w := range argv {
		for _, name := range w.names() {
			j.raiseIf(oneOf(name, powerPrograms), Power)
		}
	}
}

func (j *judge) record(name string) {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._+-"
	if name == "" || len(name) > maxNameLen || strings.Trim(name, plain) != "" {
		return
	}
	if len(j.Programs) < maxPrograms && !slices.Contains(j.Programs, name) {
		j.Programs = append(j.Programs, name)
	}
}
