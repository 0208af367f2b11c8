//go:build unix

package system

import (
	"regexp"
	"slices"
	"testing"

	"github.com/shirou/gopsutil/v4/disk"

	"jipsa/internal/tool"
)

func TestSystemInfo(t *testing.T) {
	plan, err := New().Skill().Tools[0].Plan(t.Context(), tool.Call{}, "")
	if err != nil || plan.Risk != tool.Everyday {
		t.Fatalf("got %+v, %v", plan, err)
	}
	got, err := plan.Read(t.Context())
	const space = `[\d.]+ \w*B free of [\d.]+ [MGTP]iB \(\d+% used\)`
	want := regexp.MustCompile(`^host: .+\nuptime: \d+ .+\ncpu: .*\d+ logical cores\nload: \d.+\nmemory: ` + space + `\ndisks: / ` + space)
	if err != nil || !want.MatchString(got.Text) {
		t.Errorf("got %q, %v", got.Text, err)
	}
	t.Log(got.Text)
}

func TestEachDiskIsListedOnce(t *testing.T) {
	got := mountPoints([]disk.PartitionStat{
		{Device: "/dev/sdb1", Mountpoint: "/srv/photos", Fstype: "btrfs"},
		{Device: "/dev/sda1", Mountpoint: "/etc/hosts", Fstype: "ext4"},
		{Device: "/dev/sda1", Mountpoint: "/", Fstype: "ext4"},
		{Device: "/dev/loop0", Mountpoint: "/snap/core/1", Fstype: "squashfs"},
		{Device: "/dev/sdb1", Mountpoint: "/data", Fstype: "btrfs"},
	})
	if want := []string{"/", "/data"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkDescribe(b *testing.B) {
	for b.Loop() {
		if _, err := describe(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}
