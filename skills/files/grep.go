package files

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"jipsa/internal/tool"
)

const (
	maxPattern    = 200 // characters
	maxMatchLine  = 200 // characters shown of one line
	maxSearchTime = 10 * time.Second
)

type grepArgs struct {
	Pattern string `json:"pattern" jsonschema:"Text or a regular expression"`
	Path    string `json:"path,omitempty" jsonschema:"File or folder; default: everything"`
}

func planGrep(_ context.Context, c tool.Call, a grepArgs) (tool.Plan, error) {
	if a.Pattern == "" || utf8.RuneCountInString(a.Pattern) > maxPattern {
		return tool.Plan{}, tool.Invalid("the pattern must have 1 to %d characters", maxPattern)
	}
	return reading(c, a.Path, func(ctx context.Context, w workspace, path string) (tool.Result, error) {
		timed, cancel := context.WithTimeout(ctx, maxSearchTime)
		defer cancel()
		s := search{workspace: w, pattern: compile(clean(a.Pattern))}
		info, err := w.Stat(path)
		if err == nil {
			err = s.visit(timed, path, info.IsDir())
		}
		if err == nil {
			err = ctx.Err()
		}
		return tool.Result{Text: s.report(timed.Err() != nil)}, err
	})
}

// compile matches pattern as plain text and, if it is one, as an expression,
// so that "C++" and "(주)" find themselves.
func compile(pattern string) *regexp.Regexp {
	literal := "(?i)" + regexp.QuoteMeta(pattern)
	if either, err := regexp.Compile(literal + "|" + pattern); err == nil {
		return either
	}
	return regexp.MustCompile(literal)
}

type search struct {
	workspace workspace
	pattern   *regexp.Regexp

	matches []string
	chars   int  // in matches
	full    bool // a match was left out
	skipped int  // files and folders that could not be read as text
}

func (s *search) visit(ctx context.Context, path string, folder bool) error {
	if folder {
		return s.folder(ctx, path)
	}
	return s.file(ctx, path)
}

// folder follows no links, so it meets each file once.
func (s *search) folder(ctx context.Context, path string) error {
	entries, err := s.workspace.entries(path)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(shown(a.Name()), shown(b.Name())) })
	for _, entry := range entries {
		if s.full || ctx.Err() != nil {
			break
		}
		if entry.Name() == ".git" || entry.Type() == fs.ModeSymlink {
			continue
		}
		if s.visit(ctx, filepath.Join(path, entry.Name()), entry.IsDir()) != nil {
			s.skipped++
		}
	}
	return err
}

func (s *search) file(ctx context.Context, path string) error {
	file, err := s.workspace.readText(path)
	number := 0
	for line := range strings.Lines(clean(file.text)) {
		if s.full || ctx.Err() != nil {
			break
		}
		number++
		line = strings.TrimSuffix(line, "\n")
		if at := s.pattern.FindStringIndex(line); at != nil {
			s.add(fmt.Sprintf("%s:%d: %s", shown(path), number, around(line, at[0])))
		}
	}
	return err
}

func (s *search) add(match string) {
	s.chars += utf8.RuneCountInString(match) + 1
	if s.full = s.chars > pageSize; !s.full {
		s.matches = append(s.matches, match)
	}
}

// around returns line, or the part of a long one around its byte at.
func around(line string, at int) string {
	if firstChars(line, maxMatchLine) == line {
		return line
	}
	rest := strings.ToValidUTF8(line[max(0, at-maxMatchLine/2):], "")
	return "…" + firstChars(rest, maxMatchLine) + "…"
}

func (s *search) report(timedOut bool) string {
	lines := s.matches
	switch {
	case s.full:
		lines = append(lines, "[there are more matches; narrow the pattern or the path]")
	case timedOut:
		lines = append(lines, fmt.Sprintf("[stopped after %v; narrow the path]", maxSearchTime))
	case len(lines) == 0:
		lines = append(lines, "no matches")
	}
	if s.skipped > 0 {
		lines = append(lines, fmt.Sprintf("[not searched: %d that are binary, not UTF-8, too big or unreadable]", s.skipped))
	}
	return strings.Join(lines, "\n")
}
