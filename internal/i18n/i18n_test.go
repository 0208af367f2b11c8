package i18n_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"jipsa/internal/i18n"
)

func wantText(t *testing.T, got i18n.Text, ko, en string) {
	t.Helper()
	if got.In(i18n.Korean) != ko || got.In(i18n.English) != en {
		t.Errorf("got %q, want {%q %q}", got, ko, en)
	}
}

func TestParse(t *testing.T) {
	for want, names := range map[i18n.Lang][]string{
		i18n.Korean:  {"ko", "ko-KR", "ko_KR.UTF-8", " Korean ", "한국어"},
		i18n.English: {"EN", "en-gb", "en_US.UTF-8", "English", "영어"},
		"":           {"", "C", "fr-FR", "kok"},
	} {
		for _, name := range names {
			if got, ok := i18n.Parse(name); got != want || ok != (want != "") {
				t.Errorf("Parse(%q) = %q, %t; want %q", name, got, ok, want)
			}
		}
	}
}

func TestNoLanguageReadsAsKorean(t *testing.T) {
	if got := i18n.T("네", "Yes").In(""); got != "네" {
		t.Errorf("got %q", got)
	}
}

func TestFTranslatesItsArguments(t *testing.T) {
	got := i18n.T("%[2]s %[1]d개", "%d %s").F(3, i18n.T("사과 100%", "100% apples"))
	wantText(t, got, "사과 100% 3개", "3 100% apples")
}

func TestJoinLeavesOutEmptyTexts(t *testing.T) {
	wantText(t, i18n.Join(" · ", i18n.Text{}, i18n.T("네", "Yes"), i18n.Text{}, i18n.Same("/help")), "네 · /help", "Yes · /help")
	if got := i18n.Join(", "); !got.IsZero() {
		t.Errorf("nothing joined is %q", got)
	}
}

func TestExplain(t *testing.T) {
	err := fmt.Errorf("save: %w", i18n.T("디스크가 꽉 찼어요.", "The disk is full.").Err())
	if got, want := err.Error(), "save: The disk is full."; got != want {
		t.Errorf("the log gets %q, want %q", got, want)
	}
	wantText(t, i18n.Explain(err), "디스크가 꽉 찼어요.", "The disk is full.")
	wantText(t, i18n.Explain(errors.New("EOF")), "EOF", "EOF")
}

func TestClock(t *testing.T) {
	at := func(hour, minute int) i18n.Text {
		return i18n.Clock(time.Date(2026, 12, 25, hour, minute, 0, 0, time.UTC))
	}
	wantText(t, at(0, 5), "오전 12:05", "12:05 AM")
	wantText(t, at(11, 59), "오전 11:59", "11:59 AM")
	wantText(t, at(12, 0), "오후 12:00", "12:00 PM")
	wantText(t, at(15, 12), "오후 3:12", "3:12 PM")
}

func TestDate(t *testing.T) {
	seoul := time.FixedZone("KST", 9*60*60)
	christmas := time.Date(2026, 12, 25, 10, 0, 0, 0, seoul)
	newYear := time.Date(2027, 1, 1, 1, 0, 0, 0, seoul)
	wantText(t, i18n.Date(christmas.AddDate(0, 0, 1), christmas), "12월 26일(토)", "Sat, Dec 26")
	wantText(t, i18n.Date(newYear, christmas), "2027년 1월 1일(금)", "Fri, Jan 1, 2027")
	wantText(t, i18n.Date(newYear, newYear.UTC()), "1월 1일(금)", "Fri, Jan 1") // still 2026 in UTC
}

func TestDuration(t *testing.T) {
	for d, want := range map[time.Duration][2]string{
		0:                              {"0초", "0 seconds"},
		1500 * time.Millisecond:        {"1초", "1 second"},
		3 * time.Minute:                {"3분", "3 minutes"},
		90*time.Minute + 5*time.Second: {"1시간 30분", "1 hour 30 minutes"},
		time.Hour + 5*time.Second:      {"1시간", "1 hour"},
		49 * time.Hour:                 {"2일 1시간", "2 days 1 hour"},
	} {
		wantText(t, i18n.Duration(d), want[0], want[1])
	}
}
