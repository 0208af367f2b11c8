package files

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"jipsa/internal/i18n"
	"jipsa/internal/outbox"
	"jipsa/internal/tool"
	"jipsa/sandbox"
)

// maxPreview is the most characters of a change that a question shows.
const maxPreview = 2000

type writeArgs struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

func planWrite(_ context.Context, c tool.Call, a writeArgs) (tool.Plan, error) {
	return writing(c, a.Path, func(w workspace, path string) (change, error) {
		ch := change{
			preview: a.Content,
			content: func(workspace, string) ([]byte, error) { return []byte(a.Content), nil },
			ask:     i18n.T("이 파일을 아래 내용으로 덮어쓸까요?", "Replace everything in this file with this?"),
			done:    i18n.T("📝 %s 파일을 덮어썼어요 (%s).", "📝 Replaced %s (%s)."),
		}
		if _, err := w.Lstat(path); errors.Is(err, fs.ErrNotExist) && !strings.HasSuffix(a.Path, "/") {
			ch.isNew = true
			ch.ask = i18n.T("이 내용으로 새 파일을 만들까요?", "Create this file?")
			ch.done = i18n.T("📝 %s 파일을 만들었어요 (%s).", "📝 Created %s (%s).")
		}
		return ch, nil
	})
}

type editArgs struct {
	Path string `json:"path"`
	Old  string `json:"old" jsonschema:"Must occur once in the file"`
	New  string `json:"new"`
}

func planEdit(_ context.Context, c tool.Call, a editArgs) (tool.Plan, error) {
	if a.Old == "" || a.Old == a.New {
		return tool.Plan{}, tool.Invalid("old must be a passage of the file, and new must differ from it")
	}
	edited := func(w workspace, path string) ([]byte, error) {
		file, err := w.readText(path)
		if err != nil {
			return nil, err
		}
		return file.replace(a.Old, a.New)
	}
	return writing(c, a.Path, func(w workspace, path string) (change, error) {
		_, err := edited(w, path) // Nobody is asked about an edit that can't be made.
		return change{
			preview: marked("- ", a.Old) + "\n" + marked("+ ", a.New), content: edited,
			ask:  i18n.T("이 파일을 이렇게 고칠까요?", "Make this change to the file?"),
			done: i18n.T("📝 %s 파일을 고쳤어요 (%s).", "📝 Edited %s (%s)."),
		}, err
	})
}

func marked(mark, text string) string { return mark + strings.ReplaceAll(text, "\n", "\n"+mark) }

// A change is what a call would write to one file.
type change struct {
	isNew   bool
	preview string
	ask     i18n.Text
	done    i18n.Text // a format, for the path and the size
	content func(w workspace, path string) ([]byte, error)
}

// writing plans the change that prepare makes of the file that given leads to.
func writing(c tool.Call, given string, prepare func(w workspace, path string) (change, error)) (tool.Plan, error) {
	if err := checkPath(given); err != nil {
		return tool.Plan{}, tool.Invalid("%w", err)
	}
	var plan tool.Plan
	err := within(c.Workspace, given, func(w workspace, path string) error {
		ch, err := prepare(w, path)
		if err == nil && !ch.isNew {
			_, err = w.writableMode(path)
		}
		if err == nil {
			plan, err = ch.plan(c, given, path)
		}
		return err
	})
	if err != nil {
		return tool.Plan{}, tool.Invalid("%w", err)
	}
	return plan, nil
}

func (ch change) plan(c tool.Call, given, path string) (tool.Plan, error) {
	preview := shortened(ch.preview)
	plan := tool.Plan{
		Risk:    tool.Change,
		Ask:     ch.ask,
		Subject: shown(path) + "\n\n" + preview,
		Doing:   i18n.T("파일을 쓰고 있어요…", "Writing a file…"),
		Target:  shown(path),
		Act:     ch.apply(path, c.Who.Lang).bind(c, given),
	}
	switch {
	case sandbox.RunsLater(path) || sandbox.RunsLater(given):
		if preview != ch.preview {
			return tool.Plan{}, i18n.T("나중에 실행될 수 있는 파일이라, 한 번에 %d자까지만 보여 드리고 쓸 수 있어요.",
				"It may be run later, so a change must be shown whole, and have at most %d characters.").F(maxPreview).Err()
		}
		plan.Risk = tool.Destructive
		plan.Ask = i18n.Join(" ", ch.ask, i18n.T("git 같은 다른 프로그램이 나중에 이 내용을 실행할 수 있어요.",
			"Another program, such as git, may later run it."))
	case ch.isNew:
		plan.Risk = tool.Light
	}
	return plan, nil
}

// shortened cuts a long preview. The digest ties a yes to the part that is not shown.
func shortened(preview string) string {
	start := firstChars(preview, maxPreview)
	if start == preview {
		return preview
	}
	return fmt.Sprintf("%s\n… +%s (SHA-256 %x)", start, size(int64(len(preview)-len(start))), sha256.Sum256([]byte(preview)))
}

// apply writes the change, provided that the path still leads to the planned file.
func (ch change) apply(planned string, lang i18n.Lang) operation {
	return func(_ context.Context, w workspace, path string) (tool.Result, error) {
		if path != planned {
			return tool.Result{}, errChanged()
		}
		data, err := ch.content(w, path)
		if err != nil {
			return tool.Result{}, err
		}
		save := w.overwrite
		if ch.isNew {
			save = w.create
		}
		if err := save(path, data); err != nil {
			return tool.Result{}, err
		}
		done := ch.done.F(shown(path), size(int64(len(data))))
		return tool.Result{Text: done.En, Receipts: []outbox.Message{{Text: done.In(lang)}}}, nil
	}
}
