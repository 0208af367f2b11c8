// Package system tells how the computer that Jipsa runs on is doing.
package system

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/disk"
	"github.com/shirou/gopsutil/v4/host"
	"github.com/shirou/gopsutil/v4/load"
	"github.com/shirou/gopsutil/v4/mem"

	"jipsa/internal/i18n"
	"jipsa/internal/tool"
)

// maxDisks is the most disks that are listed.
const maxDisks = 16

// System is the skill.
type System struct{}

// New returns the skill.
func New() *System { return &System{} }

// Skill offers the system_info tool.
func (*System) Skill() tool.Skill {
	return tool.Skill{
		Tools: []tool.Tool{tool.New("system_info", "The server's uptime, CPU, memory and disk space.", plan)},
		Help:  i18n.T("🖥 서버 상태: “디스크 얼마나 남았어?”", "🖥 The server: “how much disk space is left?”"),
	}
}

func plan(context.Context, tool.Call, struct{}) (tool.Plan, error) {
	return tool.Plan{Doing: i18n.T("서버 상태를 보고 있어요…", "Checking the server…"), Read: describe}, nil
}

// describe gives one line to each fact. One that can't be read costs only its own line.
func describe(ctx context.Context) (tool.Result, error) {
	var lines []string
	for _, fact := range []struct {
		name string
		read func(context.Context) (string, error)
	}{
		{"host", machine}, {"uptime", uptime}, {"cpu", processor}, {"load", loadAverage}, {"memory", memory}, {"disks", disks},
	} {
		value, err := fact.read(ctx)
		if err != nil {
			value = fmt.Sprintf("unknown (%v)", err)
		}
		lines = append(lines, fact.name+": "+value)
	}
	return tool.Result{Text: strings.Join(lines, "\n")}, nil
}

func machine(ctx context.Context) (string, error) {
	name, err := os.Hostname()
	if err != nil {
		return "", err
	}
	kernel, err := host.KernelVersionWithContext(ctx)
	return fmt.Sprintf("%s, %s %s (%s)", name, runtime.GOOS, kernel, runtime.GOARCH), err
}

func uptime(ctx context.Context) (string, error) {
	seconds, err := host.UptimeWithContext(ctx)
	return i18n.Duration(time.Duration(seconds) * time.Second).En, err
}

func processor(ctx context.Context) (string, error) {
	cores := fmt.Sprintf("%d logical cores", runtime.NumCPU())
	if info, err := cpu.InfoWithContext(ctx); err == nil && len(info) > 0 && info[0].ModelName != "" {
		return info[0].ModelName + ", " + cores, nil
	}
	return cores, nil
}

func loadAverage(ctx context.Context) (string, error) {
	avg, err := load.AvgWithContext(ctx)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%.2f, %.2f, %.2f (1, 5, 15 min)", avg.Load1, avg.Load5, avg.Load15), nil
}

func memory(ctx context.Context) (string, error) {
	m, err := mem.VirtualMemoryWithContext(ctx)
	if err != nil {
		return "", err
	}
	return space(m.Available, m.Total, 100-100*float64(m.Available)/float64(m.Total)), nil
}

// disks lists local disks alone: asking a network share that is down would hang.
func disks(ctx context.Context) (string, error) {
	partitions, err := disk.PartitionsWithContext(ctx, false)
	if err != nil && len(partitions) == 0 {
		return "", err
	}
	var lines []string
	for _, path := range mountPoints(partitions) {
		if u, err := disk.UsageWithContext(ctx, path); err == nil && u.Total > 0 {
			lines = append(lines, path+" "+space(u.Free, u.Total, u.UsedPercent))
		}
	}
	return strings.Join(lines, "; "), nil
}

// mountPoints names each disk once, by its shortest path, and leaves out
// images such as snaps, which are always full.
func mountPoints(partitions []disk.PartitionStat) []string {
	slices.SortStableFunc(partitions, func(a, b disk.PartitionStat) int { return len(a.Mountpoint) - len(b.Mountpoint) })
	var paths []string
	if runtime.GOOS != "windows" {
		paths = []string{"/"} // In a container it is on no partition.
	}
	seen := map[string]bool{}
	for _, p := range partitions {
		isImage := slices.Contains([]string{"squashfs", "erofs", "iso9660"}, p.Fstype)
		if !isImage && !seen[p.Device] && !slices.Contains(paths, p.Mountpoint) {
			paths = append(paths, p.Mountpoint)
		}
		seen[p.Device] = true
	}
	return paths[:min(len(paths), maxDisks)]
}

func space(free, total uint64, usedPercent float64) string {
	return fmt.Sprintf("%s free of %s (%.0f%% used)", humanize.IBytes(free), humanize.IBytes(total), usedPercent)
}
