package doctor

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/disk"
	"mvdan.cc/sh/v3/syntax"

	"jipsa/internal/i18n"
	"jipsa/internal/store"
)

// lowDisk is the free space under which the doctor warns.
const lowDisk = 200 << 20

// database returns the open database, or nil if there is none that works.
func (d Doctor) database(ctx context.Context) (*store.DB, []finding) {
	path := d.Config.DatabasePath()
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, []finding{{grade: fine, text: i18n.T("아직 없어요. 처음 시작할 때 만들어요.", "There is none yet. The first start makes it.")}}
	}
	db, err := openWhole(ctx, path)
	if errors.Is(err, fs.ErrPermission) {
		return nil, []finding{{grade: broken, text: i18n.Explain(err), fix: `sudo chown -R "$USER" ` + quote(d.Config.Home)}}
	}
	if err != nil {
		return nil, []finding{{grade: broken, fix: "sqlite3 " + quote(path) + " .recover | sqlite3 " + quote(path+".recovered"),
			text: i18n.T("%s 파일을 쓸 수 없어요: %s", "%s can't be used: %s").F(path, i18n.Explain(err))}}
	}
	findings := []finding{{grade: fine, text: i18n.T("이상 없어요(%s).", "It is sound (%s).").F(humanize.IBytes(uint64(info.Size())))}}
	if usage, err := disk.UsageWithContext(ctx, d.Config.Home); err == nil && usage.Free < lowDisk {
		findings = append(findings, finding{grade: poor, fix: "du -sh " + quote(d.Config.Home) + "/workspaces/*", text: i18n.T(
			"디스크가 %s밖에 안 남았어요. 가득 차면 새 메시지를 받지 못하니 공간을 비워 주세요.",
			"Only %s of the disk is free. Clear some space: a full disk stops new messages.").F(humanize.IBytes(usage.Free))})
	}
	return db, findings
}

// openWhole opens the database, and fails if any of it is damaged.
func openWhole(ctx context.Context, path string) (*store.DB, error) {
	db, err := store.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	verdict, _, err := store.One(ctx, db, store.Column[string], `PRAGMA quick_check(1)`)
	if err == nil && verdict != "ok" {
		err = errors.New(verdict)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// quote makes one shell word of s.
func quote(s string) string {
	quoted, _ := syntax.Quote(s, syntax.LangBash) // It fails only for a NUL, which no setting holds.
	return quoted
}
