package files

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"jipsa/internal/i18n"
	"jipsa/internal/tool"
)

// pageSize is the most characters that the model is given at once.
const pageSize = 2000

type readArgs struct {
	Path string `json:"path"`
	Page int    `json:"page,omitempty"`
}

func planRead(_ context.Context, c tool.Call, a readArgs) (tool.Plan, error) {
	return reading(c, a.Path, func(_ context.Context, w workspace, path string) (tool.Result, error) {
		file, err := w.readText(path)
		if err != nil {
			return tool.Result{}, err
		}
		return page(clean(file.text), a.Page)
	})
}

type listArgs struct {
	Path string `json:"path,omitempty"`
	Page int    `json:"page,omitempty"`
}

func planList(_ context.Context, c tool.Call, a listArgs) (tool.Plan, error) {
	return reading(c, a.Path, func(_ context.Context, w workspace, path string) (tool.Result, error) {
		entries, err := w.entries(path)
		if err != nil {
			return tool.Result{}, err
		}
		lines := make([]string, len(entries))
		for i, entry := range entries {
			lines[i] = describe(entry, c)
		}
		slices.Sort(lines)
		return page(strings.Join(lines, "\n"), a.Page)
	})
}

func describe(entry fs.DirEntry, c tool.Call) string {
	name := shown(entry.Name())
	info, err := entry.Info()
	switch {
	case entry.IsDir():
		return name + "/"
	case entry.Type() == fs.ModeSymlink:
		return name + " (link)"
	case err != nil || !info.Mode().IsRegular():
		return name
	}
	return fmt.Sprintf("%s (%s, %s)", name, size(info.Size()), info.ModTime().In(c.Now.Location()).Format("2006-01-02"))
}

func size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }

// page returns page n of text, counted from 1, and says how to get the next.
func page(text string, n int) (tool.Result, error) {
	pages, n := paginate(text), max(n, 1)
	switch {
	case len(pages) == 0:
		return tool.Textf("(empty)"), nil
	case n > len(pages):
		return tool.Result{}, i18n.T("%d쪽까지만 있어요.", "Its last page is %d.").F(len(pages)).Err()
	case len(pages) == 1:
		return tool.Result{Text: text}, nil
	case n == len(pages):
		return tool.Textf("%s\n[page %d, the last]", pages[n-1], n), nil
	}
	return tool.Textf("%s\n[page %d of %d; for more, call again with page=%d]", pages[n-1], n, len(pages), n+1), nil
}

// paginate cuts text into pages, at a line's end unless that would leave one half empty.
func paginate(text string) []string {
	var pages []string
	for text != "" {
		next := firstChars(text, pageSize)
		if end := strings.LastIndexByte(next, '\n'); next != text && end >= len(next)/2 {
			next = next[:end+1]
		}
		pages, text = append(pages, next), text[len(next):]
	}
	return pages
}
