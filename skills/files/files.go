// Package files lets the model read, search and write the files of a call's
// workspace, and no others.
package files

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"jipsa/internal/i18n"
	"jipsa/internal/tool"
)

// Files is the skill.
type Files struct{}

// New returns the skill.
func New() *Files { return &Files{} }

// Skill offers the file tools. A child has those that read.
func (*Files) Skill() tool.Skill {
	return tool.Skill{
		Tools: []tool.Tool{
			tool.New("read_file", "Read a text file in the workspace.", planRead),
			tool.New("list_dir", "List a workspace folder (default: the top).", planList),
			tool.New("write_file", "Create or replace a text file in the workspace.", planWrite).ForAdults(),
			tool.New("edit_file", "Replace one exact passage of a text file in the workspace.", planEdit).ForAdults().Unlisted(),
			tool.New("grep", "Search the text of workspace files, ignoring case.", planGrep).Unlisted(),
		},
		Help: i18n.T("📁 파일: “무슨 파일 있어?”, “메모.txt 읽어줘”", "📁 Files: “what files are there?”, “read notes.txt”"),
	}
}

// An operation works on the resolved path in a workspace.
type operation func(ctx context.Context, w workspace, path string) (tool.Result, error)

// bind returns the function that opens the workspace and runs op on the given
// path. A missing file and the like are a failed result, for the model to read.
func (op operation) bind(c tool.Call, given string) func(context.Context) (tool.Result, error) {
	return func(ctx context.Context) (result tool.Result, err error) {
		err = within(c.Workspace, given, func(w workspace, path string) error {
			result, err = op(ctx, w, path)
			return err
		})
		if err != nil && ctx.Err() == nil {
			return tool.Result{Text: err.Error(), Failed: true}, nil
		}
		return result, err
	}
}

// reading plans an operation that changes nothing.
func reading(c tool.Call, given string, op operation) (tool.Plan, error) {
	if err := checkPath(given); err != nil {
		return tool.Plan{}, tool.Invalid("%w", err)
	}
	return tool.Plan{Doing: i18n.T("파일을 보고 있어요…", "Looking at files…"), Target: given, Read: op.bind(c, given)}, nil
}

// explain turns err into a sentence about path, without the system call's name.
func explain(path string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	why := i18n.Explain(err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		why = i18n.T("그런 파일이나 폴더가 없어요.", "There is no such file or folder.")
	case errors.Is(err, fs.ErrPermission):
		why = i18n.T("권한이 없어요.", "Permission is denied.")
	}
	return i18n.Join(": ", i18n.Same(path), why).Err()
}
