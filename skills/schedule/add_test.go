package schedule_test

import (
	"strings"
	"testing"
	"time"

	"jipsa/internal/hometest"
	"jipsa/internal/llm/llmtest"
)

func TestReceipts(t *testing.T) {
	run(t, func(h *home) {
		for _, tt := range [][]string{
			{"10분 뒤 라면 불 끄라고 알려줘", "✅ 12월 25일(금) 오전 10:10 라면 불 끄기\n10분 뒤에 알려 드릴게요.\n[되돌리기]"},
			{"내일 10시 치과 잡고 1시간 전에 알려줘", "✅ 12월 26일(토) 오전 10:00 치과\n내일 오전 9:00에 알려 드릴게요.\n[오후 10시로]"},
			{"월요일 2시부터 4시까지 회의 잡아줘", "오후 2:00~오후 4:00 회의", "오후 1:55에", "[1시간 전에도]"},
			{"월요일 3시 면담 잡아줘", "⚠️ 겹치는 일정: 12월 28일(월) 오후 2:00~오후 4:00 회의"},
			{"월요일 4시 미용실 잡아줘", "!겹치는"},
			{"월요일 4시 미용실 잡아줘", "이미 있어서"},
			{"공휴일 빼고 평일 7시에 깨워줘", "12월 28일(월) 오전 7:00", "🔁", "공휴일"},
			{"1월 3일부터 5일까지 제주 여행 일정 넣어줘", "2027년 1월 3일(일)~1월 5일(화) 제주 여행", "1월 2일(토) 오후 8:00, 1월 3일(일) 오전 9:00"},
			{"음력 3월 5일 엄마 생신 등록해줘", "4월 11일(일) 종일 엄마 생신", "매년 음력 3월 5일"},
			{"3일 뒤에 택배 확인하라고 알려줘", "12월 28일(월) 오전 9:00 택배 확인하기"},
			{"매일 8시랑 저녁 8시에 약 먹으라고 알려줘", "오후 8:00 약 먹기", "오전 8:00"},
			{"10초마다 물 마시라고 알려줘", "1분 간격부터"},
			{"2월 30일 3시 회의 잡아줘", "그런 날짜나 시각은 없어요", "!✅"},
			{"라면 3분 타이머", "3분 뒤에"},
		} {
			h.Ask(h.Mom, tt[0], tt[1:]...)
		}
		h.Ask(h.Dad, "remind me to call <Bob> & Al tomorrow at 9", "✅ Sat, Dec 26, 9:00 AM · call <Bob> & Al\nI'll remind you then.\n[Make it 9 PM] [Undo]")
		h.Ask(h.Dad, "schedule a team meeting every other Tuesday at 2pm", "Tue, Dec 29, 2:00 PM", "every other Tuesday", "1:55 PM")
		h.Equal("model requests", len(h.Model.Requests()), 0)
	})
}

func TestTwoRequestsShareTheirDay(t *testing.T) {
	run(t, func(h *home) {
		h.Ask(h.Mom, "내일 9시 미팅 잡고 2시에 치과 잡아줘", "12월 26일(토) 오전 9:00 미팅")
		h.Next(h.Mom, "12월 26일(토) 오후 2:00 치과")
		h.Ask(h.Mom, "다다음주 화요일 2시 안과랑 수요일 3시 미용실 잡아줘", "1월 5일(화) 오후 2:00 안과\n")
		h.Next(h.Mom, "1월 6일(수) 오후 3:00 미용실")
	})
}

func TestReceiptButtons(t *testing.T) {
	run(t, func(h *home) {
		first := h.Ask(h.Mom, "내일 9시 미팅 잡아줘")
		m := h.Tap(h.Mom, first, "오후 9시로", "오후 9:00 미팅", "[오전 9시로]", "![오후 9시로]")
		m = h.Tap(h.Mom, m, "1시간 전에도", "내일 오후 8:00, 내일 오후 8:55에", "[1일 전에도]")
		h.Dad.PressData(h.Ask(h.Dad, "/today"), m.Buttons[0][len(m.Buttons[0])-1].CallbackData)
		h.rings(h.Mom, "2026-12-26 20:00", "⏰ 일정: 미팅", "1시간 뒤예요")
		h.rings(h.Mom, "2026-12-26 20:55", "⏰ 일정: 미팅")
		h.quiet(h.Mom, day)
		h.Tap(h.Mom, m, "되돌리기", "취소했어요")
		h.Equal("entries", h.Rows(`SELECT count(*) FROM entries`), "0")
	})
}

func TestTomorrowSaidAtNight(t *testing.T) {
	run(t, func(h *home) {
		h.sleepUntil("2026-12-26 01:00")
		m := h.Ask(h.Mom, "내일 오후 3시에 장 보라고 알려줘", "[12월 2")
		h.Tap(h.Mom, m, m.Labels()[0], "✅ "+strings.TrimSuffix(m.Labels()[0], "로")+" 오후 3:00")
	})
}

func TestMissingTimeIsAskedFor(t *testing.T) {
	run(t, func(h *home) {
		m := h.Ask(h.Mom, "내일 치과 잡아줘", "몇 시로 할까요?", "[오후 2시]", "[종일]")
		h.Tap(h.Mom, m, "오후 2시", "오후 2:00 치과", "오후 1:55에")

		h.Ask(h.Mom, "모레 미용실 잡아줘", "몇 시로")
		h.Ask(h.Mom, "4시 반", "12월 27일(일) 오후 4:30 미용실")

		question := h.Ask(h.Mom, "우유 사라고 알려줘", "언제로 할까요?", "[10분 뒤]", "!✅")
		h.Restart(time.Minute)
		h.Ask(h.Mom, "저녁 6시", "✅ 12월 25일(금) 오후 6:00 우유 사기")
		h.Holds(h.Toast(h.Mom, question, "10분 뒤"), "이미 처리")

		m = h.Ask(h.Dad, "remind me to pay rent next week", "[Mon, Dec 28]")
		m = h.Tap(h.Dad, m, "Wed, Dec 30", "Wed, Dec 30 · pay rent", "What time?")
		h.Tap(h.Dad, m, "All day", "all day")

		m = h.Ask(h.Mom, "어제 3시 회의 잡아줘", "이미 지난 시간", "12월 24일", "!✅")
		h.Tap(h.Mom, m, "오늘 오후 3시", "✅ 12월 25일(금) 오후 3:00 회의")
		h.Equal("entries", h.Rows(`SELECT count(*) FROM entries`), "5")
	})
}

func TestEditingTheMessageCorrectsTheEntry(t *testing.T) {
	run(t, func(h *home) {
		sent := h.Mom.Say("내일 9시 미팅 잡아줘")
		h.Next(h.Mom, "✅")
		h.Mom.Edit(sent, "내일 11시 팀 미팅 잡아줘")
		m := h.Next(h.Mom, "✏️ 12월 26일(토) 오전 11:00 팀 미팅")
		h.Ask(h.Mom, "내일 일정", "1. 오전 11:00 팀 미팅", "!2.")
		h.Tap(h.Mom, m, "되돌리기", "오전 9:00 미팅")
		h.rings(h.Mom, "2026-12-26 08:55", "미팅")
	})
}

func TestTheModelUsesTheSameTools(t *testing.T) {
	run(t, func(h *home) {
		h.Answer(llmtest.Sequence(
			llmtest.Call("schedule_add", `{"title":"김장","when":"배추 절이고"}`),
			llmtest.Call("schedule_add", `{"title":"김장","when":"내일 오후 2시"}`),
			llmtest.Say("저장했어요."),
			llmtest.Say("내일 3시에 알림을 등록했어요."),
		))
		h.Ask(h.Mom, "김장을 해야 하는데 언제가 좋을까", "✅ 12월 26일(토) 오후 2:00 김장")
		hometest.Pass(time.Second)
		h.Holds(h.Mom.Transcript(), "!⚠️")
		h.Mom.Say("그리고 그 다음 것도 부탁")
		h.Holds(h.Mom.Await(h, "등록했어요").Text, "⚠️")
		h.Ask(h.Mom, "김장 지워줘", "🗑")
	})
}

func TestEachPersonsScheduleIsTheirOwn(t *testing.T) {
	run(t, func(h *home) {
		receipt := h.Ask(h.Mom, "내일 9시 치과 잡아줘")
		mine := h.Ask(h.Dad, "/week", "Nothing is scheduled")
		for _, row := range receipt.Buttons {
			for _, b := range row {
				h.Dad.PressData(mine, b.CallbackData)
			}
		}
		h.Ask(h.Dad, "delete all my events", "!Deleted", "!치과")
		h.Ask(h.Mom, "/week", "오전 9:00 치과")
	})
}
