package schedule_test

import (
	"testing"
	"time"

	"jipsa/internal/hometest"
)

func TestAgenda(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Mom, "오늘 뭐 있어?", "📅 12월 25일(금) · 성탄절\n일정이 없어요.")
		h.Ask(h.Mom, "오늘 저녁 7시 저녁 모임 잡아줘")
		h.Ask(h.Mom, "2시에 케이크 찾으라고 알려줘")
		h.Ask(h.Mom, "매주 월수 4시 수영 수업 등록해줘")
		h.Ask(h.Mom, "1월 7일 10시 치과 예약 잡아줘")
		m := h.Ask(h.Mom, "오늘 일정 알려줘", "1. 오후 2:00 케이크 찾기\n2. 오후 7:00 저녁 모임\n[내일]")
		h.Tap(h.Mom, m, "앞으로 7일", "12월 28일(월)\n3. 오후 4:00 수영 수업 🔁", "12월 30일(수)\n4.", "!치과")
		h.Ask(h.Mom, "치과 언제야?", "1. 2027년 1월 7일(목) 오전 10:00 치과")
		h.Ask(h.Mom, "수영 언제야?", "12월 28일(월) 오후 4:00 수영 수업 · 🔁 매주 월·수")
		h.Ask(h.Mom, "다음 일정 뭐야", "케이크", "!모임")
		h.Ask(h.Mom, "/status", "다음 일정: 12월 25일(금) 오후 2:00 케이크 찾기")
		h.Ask(h.Mom, "/agenda 2026-12-01 2026-12-28", "3. 오후 4:00", "!4.")
		h.Ask(h.Mom, "/agenda 2027-02-01 2027-01-01", "끝 날짜가")
		h.Ask(h.Mom, "/agenda 2026-01-01 2999-12-31", "")
		h.Next(h.Mom, "처음 10000개")
	})
}

func TestMoveRenameAndDelete(t *testing.T) {
	run(t, func(h *home) {
		dentist := h.Ask(h.Mom, "내일 10시 치과 잡아줘")
		h.Ask(h.Mom, "그거 3시로 바꿔줘", "✏️ 12월 26일(토) 오후 3:00 치과")
		h.Ask(h.Mom, "치과 30분 미뤄줘", "오후 3:30 치과")
		h.Ask(h.Mom, "치과 월요일로 옮겨줘", "12월 28일(월) 오후 3:30 치과")
		h.Ask(h.Mom, "치과 이름 스케일링으로 바꿔줘", "오후 3:30 스케일링")
		h.Ask(h.Mom, "스케일링 하루 전에 알려줘", "12월 27일(일) 오후 3:30에")
		h.Ask(h.Mom, "그거 어제로 바꿔줘", "이미 지난 시간")
		h.Holds(h.Toast(h.Mom, dentist, "오후 10시로"), "이미 처리")

		h.Ask(h.Mom, "내일 2시 팀 회의 잡아줘")
		h.Ask(h.Mom, "모레 2시 학부모 회의 잡아줘")
		m := h.Ask(h.Mom, "미팅 취소해줘", "어느 것을 지울까요?", "팀 회의]", "학부모 회의]")
		m = h.Tap(h.Mom, m, m.Labels()[1], "🗑 지웠어요: 12월 27일(일) 오후 2:00 학부모 회의")
		h.Tap(h.Mom, m, "되돌리기", "되돌렸어요", "학부모 회의")

		h.Ask(h.Mom, "/agenda", "1. 12월 26일(토) 오후 2:00 팀 회의")
		h.Ask(h.Mom, "1번 지워줘", "🗑", "팀 회의")
		h.Mom.Reply(dentist, "지워줘")
		h.Next(h.Mom, "🗑", "스케일링")
		h.Ask(h.Mom, "그거 지워줘", "!🗑")
		h.Ask(h.Mom, "/agenda", "학부모", "!2.")
		h.rings(h.Mom, "2026-12-27 13:55", "학부모 회의")
	})
}

func TestChangesInEnglish(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Dad, "add dentist appointment tomorrow 2-3pm", "2:00 PM–3:00 PM")
		h.Ask(h.Dad, "move it to 4", "Sat, Dec 26, 4:00 PM–5:00 PM")
		h.Ask(h.Dad, "push the dentist back an hour", "5:00 PM–6:00 PM")
		h.Ask(h.Dad, "rename it to check-up", "· check-up")
		h.Ask(h.Dad, "when is my check-up?", "Sat, Dec 26, 5:00 PM")
		h.Ask(h.Dad, "what's on tomorrow?", "1. 5:00 PM–6:00 PM · check-up")
		h.Ask(h.Dad, "delete number 1", "🗑 Deleted")
	})
}

func TestDeletingManyAsksFirst(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Mom, "내일 9시 미팅 잡아줘")
		h.Ask(h.Mom, "매일 저녁 8시에 약 먹으라고 알려줘")
		m := h.Ask(h.Mom, "내일 일정 다 지워줘", "2개를 모두 지울까요?")
		h.Tap(h.Mom, m, "취소", "아무것도")
		m = h.Ask(h.Mom, "내일 일정 다 지워줘")
		h.Tap(h.Mom, m, "2개 모두 지우기", "2개를 지웠어요", "나머지 반복은 그대로")
		h.Ask(h.Mom, "/week", "6. 오후 8:00", "!7. ", "!12월 26일", "!미팅")
	})
}

func TestOneOccurrenceOrTheSeries(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Mom, "매주 화요일 4시 피아노 수업 잡아줘")
		h.Ask(h.Mom, "1월 5일 피아노 수업 취소해줘", "이번만 뺐어요")
		m := h.Ask(h.Mom, "피아노 5시로 바꿔줘", "[12월 29일(화)만] [반복 전체]")
		h.Tap(h.Mom, m, "12월 29일(화)만", "12월 29일(화) 오후 5:00", "!🔁")
		h.rings(h.Mom, "2026-12-29 16:55", "피아노")
		h.rings(h.Mom, "2027-01-12 15:55", "피아노")
		h.Restart(2 * time.Hour)

		m = h.Ask(h.Mom, "피아노 목요일로 옮겨줘")
		h.Tap(h.Mom, m, "반복 전체", "매주 목")
		h.Ask(h.Mom, "/agenda 2026-12-28 2027-01-22", "12월 29일(화)\n1. 오후 5:00", "1월 12일(화)\n2. 오후 4:00", "!1월 5일", "!1월 19일", "1월 21일(목)")

		m = h.Ask(h.Mom, "피아노 수업 지워줘")
		m = h.Tap(h.Mom, m, "반복 전체", "🗑")
		h.quiet(h.Mom, 20*day)
		h.Tap(h.Mom, m, "되돌리기", "피아노")
		h.rings(h.Mom, "2027-02-04 15:55", "피아노")
	})
}

func TestMakingAnEntryRepeat(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Mom, "일요일 4시 수영 수업 잡아줘")
		h.Ask(h.Mom, "음 뭐였더라", "AI")
		h.Ask(h.Mom, "그거 매주 반복해줘", "12월 27일(일) 오후 4:00", "🔁 매주 일요일")
		h.Ask(h.Mom, "그거 매주 화요일 5시로 바꿔줘", "12월 29일(화) 오후 5:00", "🔁 매주 화요일")
		h.Ask(h.Mom, "화요일만 수영 수업 빼줘", "이번만 뺐어요")
		h.Ask(h.Dad, "remind me to pay rent on January 31 at 9")
		h.Ask(h.Dad, "repeat it every month", "Jan 31", "🔁")
		h.Ask(h.Dad, "/agenda 2027-02-01 2027-02-28", "Feb 28, 2027\n1.")
	})
}

func TestDefaultsAndZone(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Mom, "내일 2시 회의 잡아줘")
		m := h.Ask(h.Mom, "/alerts", "일정 알림: 5분 전", "Asia/Seoul")
		h.Tap(h.Mom, m, "30분 전", "일정 알림: 30분 전")
		h.rings(h.Mom, "2026-12-26 13:30", "회의")

		h.Ask(h.Dad, "remind me to stretch every day at 7am")
		h.Ask(h.Dad, "/timezone Narnia", "I don't know the time zone")
		m = h.Ask(h.Dad, "set my time zone to Paris", "Europe/Paris")
		h.Tap(h.Dad, m, "Undo", "Asia/Seoul")
		h.Ask(h.Dad, "/timezone new york", "America/New_York")
		h.rings(h.Dad, "2026-12-27 21:00", "stretch", "7:00 AM")
		h.sleepUntil("2027-03-13 22:00")
		h.Next(h.Dad, "(late)")
		h.rings(h.Dad, "2027-03-14 20:00", "7:00 AM") // The clocks have gone forward.
	})
}

func TestUndoCanBeSaid(t *testing.T) {
	run(t, func(h *home) {
		first := h.Ask(h.Mom, "내일 10시 치과 잡아줘", "✅")
		removed := h.Ask(h.Mom, "치과 지워줘", "🗑")
		h.Ask(h.Mom, "앗 되돌려 줘", "↩️ 되돌렸어요.", "오전 10:00 치과")
		h.Holds(h.Toast(h.Mom, removed, "되돌리기"), "이미 처리했")
		h.Ask(h.Mom, "되돌려줘", "연결되지 않아") // Once is all.

		h.Ask(h.Mom, "모레 3시 미팅 잡아줘", "✅")
		h.Mom.Reply(first, "되돌려줘") // It must not take the later one back.
		h.Next(h.Mom, "연결되지 않아")
		h.Ask(h.Mom, "/agenda", "치과", "미팅")
		h.Ask(h.Mom, "그 시간 말고 원래대로", "연결되지 않아")

		h.Ask(h.Mom, "내일 저녁에 일정 있어?", "그 시간에는 일정이 없어요.")

		h.Stop()
		h.Dad.Say("remind me to call Mom tomorrow at 6pm")
		h.Dad.Say("oops, undo that")
		h.Start()
		hometest.Pass(time.Minute)
		h.Shows(h.Dad, "✅", "No longer in your schedule")
	})
}
