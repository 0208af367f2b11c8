package schedule_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"jipsa/internal/hometest"
	"jipsa/internal/llm/llmtest"
)

func TestSnoozeAndDone(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Mom, "오후 6시에 우유 사오라고 알려줘")
		m := h.rings(h.Mom, "2026-12-25 18:00", "⏰ 우유 사오기\n오후 6:00\n[했어요] [10분 뒤] [1시간 뒤] [내일]")
		h.Tap(h.Mom, m, "10분 뒤", "💤", "오후 6:10")
		m = h.rings(h.Mom, "2026-12-25 18:10")
		h.Tap(h.Mom, m, "내일", "내일 오후 6:10")
		h.rings(h.Mom, "2026-12-26 18:10")
		h.Ask(h.Mom, "30분 뒤에 다시 알려줘", "오후 6:40")
		m = h.rings(h.Mom, "2026-12-26 18:40")
		h.Ask(h.Mom, "했어", "✅ 우유 사오기")
		h.Holds(h.Toast(h.Mom, m, "1시간 뒤"), "이미 처리")
		h.Ask(h.Mom, "/today", "우유 사오기 ✓")
		h.quiet(h.Mom, 2*day)
	})
}

func TestSnoozingARepeatLeavesItsSeries(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Dad, "remind me to take my pills every day at 8pm")
		h.Tap(h.Dad, h.rings(h.Dad, "2026-12-25 20:00"), "+1 hour", "9:00 PM")
		h.rings(h.Dad, "2026-12-25 21:00", "pills")
		h.Ask(h.Dad, "done", "✅")
		h.rings(h.Dad, "2026-12-26 20:00", "pills")
	})
}

func TestUntilDone(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Mom, "매일 11시에 약 먹으라고 할 때까지 알려줘", "5번 더")
		h.rings(h.Mom, "2026-12-25 11:00")
		for _, at := range []string{"11:10", "11:20", "11:30", "11:40"} {
			h.rings(h.Mom, "2026-12-25 "+at, "다시 알림")
		}
		h.rings(h.Mom, "2026-12-25 11:50", "마지막")
		h.rings(h.Mom, "2026-12-26 11:00")
		h.rings(h.Mom, "2026-12-26 11:10")
		h.Ask(h.Mom, "/week")
		h.Ask(h.Mom, "약 먹었어", "✅ 약 먹기")
		h.rings(h.Mom, "2026-12-27 11:00", "!다시")
	})
}

func TestAfterDowntimeEachRingsOnce(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Mom, "11시에 관리비 내라고 알려줘")
		h.Ask(h.Dad, "remind me to drink water every hour")
		h.sleepUntil("2026-12-25 16:40")
		h.Next(h.Mom, "⏰ 관리비 내기 (늦은 알림)\n오전 11:00 알림인데, 제가 꺼져 있어서 5시간 40분 늦었어요.")
		h.Next(h.Dad, "(late)", "This was for 4:00 PM", "missed 5")
		h.rings(h.Dad, "2026-12-25 17:00")
		h.Equal("Mom's messages", len(h.Mom.Messages()), 2)
	})
}

func TestARequestSentDuringDowntimeCountsFromThen(t *testing.T) {
	run(t, func(h *home) {
		h.Stop()
		h.Mom.Say("10분 뒤 빨래 꺼내라고 알려줘")
		hometest.Pass(time.Hour)
		h.Start()
		h.Next(h.Mom, "오전 10:10", "바로 알려")
		h.Next(h.Mom, "⏰ 빨래 꺼내기 (늦은 알림)")
	})
}

func TestAllDayAndCloseEvents(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Mom, "3분 뒤 회의 잡아줘", "3분 뒤에")
		h.rings(h.Mom, "2026-12-25 10:03", "⏰ 일정: 회의")
		h.Ask(h.Mom, "12월 27일 종일 워크숍 일정 넣어줘")
		h.rings(h.Mom, "2026-12-26 20:00", "⏰ 일정: 워크숍\n내일 종일")
		h.Ask(h.Mom, "워크숍 이름 송년회로 바꿔줘")
		h.rings(h.Mom, "2026-12-27 09:00", "송년회", "오늘")
		h.quiet(h.Mom, 3*day)
	})
}

func TestATaskRunsATurn(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Mom, "매일 8시에 디스크 확인해서 알려줘", "제가 하고 결과를")
		h.Answer(func(r llmtest.Request) llmtest.Reply {
			if last := r.Messages[len(r.Messages)-1]; last.Role == "user" {
				return llmtest.Call("schedule_add", `{"title":"again","when":"in 1 minute","kind":"task"}`)
			}
			return llmtest.Say("40% 남았어요.")
		})
		h.rings(h.Mom, "2026-12-26 08:00", "예약한 일: 디스크 확인")
		h.Next(h.Mom, "40% 남았어요.")
		h.Equal("entries", h.Rows(`SELECT count(*) FROM entries`), "1")
	})
}

func TestAThousandDueAtOnceAllArrive(t *testing.T) {
	run(t, func(h *home) {
		var events strings.Builder
		for i := range 1000 {
			fmt.Fprintf(&events, "BEGIN:VEVENT\nUID:%d\nSUMMARY:n%d.\nDTSTART:20261225T020500Z\nEND:VEVENT\n", i, i)
		}
		h.Mom.Upload("many.ics", "text/calendar", []byte(calendarOf(events.String())))
		h.Next(h.Mom, "1000개")
		h.sleepUntil("2026-12-25 10:59")
		hometest.Pass(30 * time.Minute)
		rung := map[string]bool{}
		for _, m := range h.Mom.Messages()[1:] {
			rung[strings.Fields(m.Text)[2]] = true
		}
		h.Equal("rung", len(rung), 1000)
		h.Equal("messages", len(h.Mom.Messages()), 1001)
	})
}

// A year passes with the bot stopped and started at random. What was due while it
// ran rings then, and of what was due while it was off, the last of each series.
func TestAYearWithRestarts(t *testing.T) {
	run(t, func(h *home) {
		at := func(d time.Time, hour, minute int) time.Time {
			return d.Add(time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute)
		}
		series := []struct {
			request, title string
			on             func(day time.Time) (time.Time, bool)
		}{
			{"매일 저녁 8시에 약 먹으라고 알려줘", "약 먹기", func(d time.Time) (time.Time, bool) { return at(d, 20, 0), true }},
			{"월수금 오후 4시 태권도 수업 잡아줘", "태권도", func(d time.Time) (time.Time, bool) { return at(d, 15, 55), d.Weekday()%2 == 1 }},
			{"매월 말일 오전 11시에 월세 내라고 알려줘", "월세", func(d time.Time) (time.Time, bool) { return at(d, 11, 0), d.AddDate(0, 0, 1).Day() == 1 }},
			{"매월 둘째 주 화요일 오후 1시에 필터 갈라고 알려줘", "필터", func(d time.Time) (time.Time, bool) {
				return at(d, 13, 0), d.Weekday() == time.Tuesday && (d.Day()-1)/7 == 1
			}},
			{"매년 음력 8월 15일 오전 7시에 성묘 가라고 알려줘", "성묘", func(d time.Time) (time.Time, bool) { return at(d, 7, 0), d.Format("0102") == "0915" }},
		}
		type due struct {
			at     time.Time
			series int
		}
		var all []due
		for i, s := range series {
			h.Ask(h.Mom, s.request, "🔁")
			for d := time.Date(2026, 12, 25, 0, 0, 0, 0, h.Family.Zone); d.Year() < 2028; d = d.AddDate(0, 0, 1) {
				if when, ok := s.on(d); ok && when.After(time.Now()) {
					all = append(all, due{when, i})
				}
			}
		}
		slices.SortFunc(all, func(a, b due) int { return a.at.Compare(b.at) })

		random, want := rand.New(rand.NewPCG(1, 2)), make([]int, len(series))
		for len(all) > 0 {
			// It comes back within seconds of a due time, on either side, or up to three days later.
			back := all[0].at.Add(time.Duration(random.IntN(4000)-2000) * time.Millisecond)
			if random.IntN(8) == 0 {
				back = back.Add(time.Duration(random.IntN(72*60))*time.Minute + 30*time.Second)
			}
			h.Restart(time.Until(back))
			hometest.Pass(8 * time.Second)
			rung := map[int]bool{}
			for ; len(all) > 0 && all[0].at.Before(time.Now()); all = all[1:] {
				if !rung[all[0].series] {
					want[all[0].series]++
				}
				rung[all[0].series] = true
			}
		}
		for i, s := range series {
			got := 0
			for _, m := range h.Mom.Messages() {
				if strings.HasPrefix(m.Text, "⏰") && strings.Contains(m.Text, s.title) {
					got++
				}
			}
			h.Equal(s.title, got, want[i])
		}
	})
}
