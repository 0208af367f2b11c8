package zone

import (
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	for name, want := range map[string]string{
		"Asia/Seoul": "Asia/Seoul", "asia/seoul": "Asia/Seoul", "new york": "America/New_York", "뉴욕 시간": "America/New_York",
		"America/los_angeles": "America/Los_Angeles", "EST": "America/New_York", "Pacific Standard Time": "America/Los_Angeles",
		"oslo": "Europe/Oslo", "utc": "UTC", "Local": "", "": "", "미국": "", "../etc/passwd": "", "Atlantis": "",
	} {
		if loc, found := Find(name); found != (want != "") || found && loc.String() != want {
			t.Errorf("Find(%q) = %v, %v; want %q", name, loc, found, want)
		}
	}
}

func TestEveryZoneOfTheTableLoads(t *testing.T) {
	if got, want := len(Common()), strings.Count(table, "\n"); got != want {
		t.Errorf("%d of %d zones load", got, want)
	}
}
