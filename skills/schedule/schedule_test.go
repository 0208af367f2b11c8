package schedule

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/tool"
)

const day = 24 * time.Hour

func TestReminderRingsOnceAndIsDone(t *testing.T) {
	inHome(t, func(h *home) {
		receipt := h.shows(h.say(h.mom, "10분 뒤에 라면 불 끄라고 알려줘"),
			"✅ 12월 25일(금) 오전 10:10 라면 불 끄기\n10분 뒤에 알려 드릴게요.\n[되돌리기]")
		h.silence(10*time.Minute-time.Second, h.mom)
		ring := h.rings(time.Second, h.mom, "⏰ 라면 불 끄기\n오전 10:10\n[했어요] [10분 뒤] [1시간 뒤] [내일]")
		h.toasts(h.press(h.mom, receipt, "되돌리기"), "This reminder has rung already.")
		h.edits(h.press(h.mom, ring, "했어요"), "✅ 라면 불 끄기")
		h.toasts(h.press(h.mom, ring, "10분 뒤"), "This reminder is done already.")
		h.silence(day, h.mom)
		h.silence(0, h.dad)
	})
}

func TestSnoozeActsOnce(t *testing.T) {
	inHome(t, func(h *home) {
		h.say(h.dad, "remind me in 20 minutes to call mom")
		first := h.rings(20*time.Minute, h.dad, "⏰ call mom\n10:20 AM\n[Done] [10 min] [1 hour] [Tomorrow]")
		h.edits(h.press(h.dad, first, "10 min"), "💤 call mom\nI'll remind you again: 10:30 AM.")
		h.toasts(h.press(h.dad, first, "1 hour"), "This reminder is set for 10:30 AM.")

		second := h.rings(10*time.Minute, h.dad, "⏰ call mom\n10:30 AM")
		h.toasts(h.press(h.dad, first, "10 min"), "This reminder has rung already.")
		h.press(h.dad, second, "1 hour")

		third := h.rings(time.Hour, h.dad, "⏰ call mom\n11:30 AM")
		h.silence(time.Hour, h.dad)
		h.edits(h.press(h.dad, third, "Tomorrow"), "💤 call mom\nI'll remind you again: Sat, Dec 26, 11:30 AM.")
		h.speak(&h.dad, i18n.Korean)
		h.rings(23*time.Hour, h.dad, "⏰ call mom\n오전 11:30\n[했어요]")
	})
}

func TestLateAfterDowntime(t *testing.T) {
	inHome(t, func(h *home) {
		h.say(h.mom, "내일 오전 9시에 관리비 내라고 알려줘")
		h.rings(23*time.Hour+40*time.Minute, h.mom,
			"⏰ 관리비 내기 (늦은 알림)\n오전 9:00 알림인데, 제가 꺼져 있어서 40분 늦었어요. 죄송해요.\n[했어요]")
		h.silence(day, h.mom)
	})
}

func TestTimePassedBeforeTheMessageWasHandled(t *testing.T) {
	inHome(t, func(h *home) {
		plan, err := h.plan(h.dad, friday.Add(-11*time.Hour), tool.Request{Tool: addTool, Args: addArgs{"tea", "in 30 minutes"}})
		if err != nil {
			h.Fatal(err)
		}
		h.shows(h.receipt(h.store(plan)), "✅ Thu, Dec 24, 11:30 PM · tea\nIt's due already, so here it comes.")
		h.rings(0, h.dad, "⏰ tea (late)\nThis was for Thu, Dec 24, 11:30 PM, but I was offline, so it's 10 hours 30 minutes late.")
	})
}

func TestSwitchesAndUndo(t *testing.T) {
	inHome(t, func(h *home) {
		morning := h.shows(h.say(h.mom, "내일 9시 미팅 잡아줘"),
			"✅ 12월 26일(토) 오전 9:00 미팅\n그때 알려 드릴게요.\n[오후 9시로] [되돌리기]")
		evening := h.edits(h.press(h.mom, morning, "오후 9시로"),
			"✅ 12월 26일(토) 오후 9:00 미팅\n그때 알려 드릴게요.\n[오전 9시로] [되돌리기]")
		h.toasts(h.press(h.mom, morning, "오후 9시로"), "This reminder is set for Sat, Dec 26, 9:00 PM.")
		h.silence(day, h.mom)
		h.toasts(h.press(h.mom, evening, "오전 9시로"), "That time is in the past.")
		h.edits(h.press(h.mom, evening, "되돌리기"), "↩️ 취소했어요: 12월 26일(토) 오후 9:00 미팅")
		h.silence(15*time.Hour, h.mom)

		atOne := h.shows(h.say(h.mom, "내일 우유 사라고 알려줘"),
			"✅ 12월 28일(월) 오전 9:00 우유 사기\n몇 시인지 말씀이 없어서 오전 9:00에 알려 드릴게요.\n[12월 27일(일)로] [되돌리기]")
		h.press(h.mom, atOne, "12월 27일(일)로")
		h.rings(8*time.Hour, h.mom, "⏰ 우유 사기")
		h.silence(day, h.mom)
	})
}

func TestIdenticalReminderIsKeptOnce(t *testing.T) {
	inHome(t, func(h *home) {
		h.say(h.dad, "remind me at 9pm to call mom")
		h.shows(h.say(h.dad, "Remind me to Call Mom at 21:00"), "✅ Fri, Dec 25, 9:00 PM · call mom\nYou have this reminder already.")
		h.say(h.mom, "remind me at 9pm to call mom")
		h.rings(11*time.Hour, h.dad, "⏰ call mom")
		h.rings(0, h.mom, "⏰ call mom")

		h.say(h.dad, "remind me tomorrow at 8pm to run")
		h.press(h.dad, h.say(h.dad, "remind me tomorrow at 8 to run"), "Make it 8:00 PM")
		h.rings(day, h.dad, "⏰ run")
	})
}

func TestAddRefuses(t *testing.T) {
	inHome(t, func(h *home) {
		for _, c := range []struct {
			args          addArgs
			model, korean string
		}{
			{addArgs{"약", "매일 9시"}, "Do not set a one-time reminder", "반복 알림"},
			{addArgs{"약", "음력 1월 1일"}, "lunar dates are not supported", "아직 읽지 못해요"},
			{addArgs{"약", "어제 3시"}, "already passed", "이미 지난"},
			{addArgs{"약", "2월 30일"}, "no such date", "그런 날짜"},
			{addArgs{"약", "오늘"}, "Ask the user", "몇 시"},
			{addArgs{"약", "밥 먹고"}, "own words", "알아듣지 못했어요"},
			{addArgs{"약", "21년 뒤"}, "20 years", "20년"},
			{addArgs{" \n", "내일"}, "what the reminder is for", "무엇을"},
			{addArgs{strings.Repeat("가", maxTitle+1), "내일"}, "200 characters", "200자"},
		} {
			_, err := h.call(h.mom, addTool, c.args)
			if _, invalid := errors.AsType[*tool.InvalidError](err); !invalid ||
				!strings.Contains(err.Error(), c.model) || !strings.Contains(i18n.Explain(err).Ko, c.korean) {
				h.Errorf("%q: got %v", c.args.When, err)
			}
		}
		h.silence(30*365*day, h.mom)
	})
}

func TestTitleStaysText(t *testing.T) {
	inHome(t, func(h *home) {
		const title = `100%s '); DROP TABLE reminders; -- <b>*a*</b>`
		h.receipt(h.call(h.dad, addTool, addArgs{"  " + title + "\n", "in 1 minute"}))
		if m := h.rings(time.Minute, h.dad, "⏰ "+title+"\n10:01 AM"); m.Markdown {
			h.Error("the title would be read as Markdown")
		}
	})
}

func TestLimitOnPendingReminders(t *testing.T) {
	inHome(t, func(h *home) {
		for i := range maxPending {
			h.receipt(h.call(h.dad, addTool, addArgs{fmt.Sprint("task ", i), "tomorrow"}))
		}
		if _, err := h.call(h.dad, addTool, addArgs{"one more", "tomorrow"}); err == nil || !strings.Contains(err.Error(), "up to 500") {
			h.Fatalf("got %v", err)
		}
		h.say(h.mom, "30분 뒤 알람")
		if list := h.say(h.dad, "my reminders").Text; !strings.HasSuffix(list, "task 49\nAnd 450 more after these.") {
			h.Errorf("got %s", list)
		}
		removal := h.receipt(h.call(h.dad, removeTool, removeArgs{"task 7"}))
		h.receipt(h.call(h.dad, addTool, addArgs{"one more", "tomorrow"}))
		h.toasts(h.press(h.dad, removal, "Undo"), "You can have up to 500 reminders. Please remove one first.")
	})
}

func TestListAndRemove(t *testing.T) {
	inHome(t, func(h *home) {
		h.shows(h.say(h.mom, "내 알림 보여줘"), "맞춰 둔 알림이 없어요. “내일 9시 미팅 알려줘”처럼 말씀해 보세요.")
		for _, text := range []string{"모레 3시 치과 알려줘", "5분 타이머", "내일 3시 팀 미팅 알려줘", "내일 5시 학교 미팅 알려줘"} {
			h.say(h.mom, text)
		}
		h.shows(h.say(h.mom, "내 알림 보여줘"), "🔔 알림 4개\n1. 12월 25일(금) 오전 10:05 타이머\n"+
			"2. 12월 26일(토) 오후 3:00 팀 미팅\n3. 12월 26일(토) 오후 5:00 학교 미팅\n4. 12월 27일(일) 오후 3:00 치과")
		h.rings(5*time.Minute, h.mom, "⏰ 타이머")

		// The numbers are those that were shown, though the first has rung since.
		removal := h.shows(h.receipt(h.call(h.mom, removeTool, map[string]int{"title": 4})),
			"🗑 지웠어요: 12월 27일(일) 오후 3:00 치과\n[되돌리기]")
		if _, err := h.call(h.mom, removeTool, removeArgs{"1번"}); err == nil {
			h.Error("a reminder that has rung gave its number to another")
		}

		several, err := h.call(h.mom, removeTool, removeArgs{"미팅"})
		if err != nil || !several.Failed || !strings.HasSuffix(several.Text,
			"\n1. Sat, Dec 26, 3:00 PM · 팀 미팅\n2. Sat, Dec 26, 5:00 PM · 학교 미팅") {
			h.Fatalf("got %+v, %v", several, err)
		}
		h.receipt(h.call(h.mom, removeTool, removeArgs{"2"}))
		h.receipt(h.call(h.mom, removeTool, removeArgs{"팀미팅"}))

		h.edits(h.press(h.mom, removal, "되돌리기"), "✅ 12월 27일(일) 오후 3:00 치과\n알림을 되살렸어요.")
		if line, err := h.skill.Status(h.Context(), h.db, h.mom); err != nil || line.Ko != "알림: 1개 · 다음은 12월 27일(일) 오후 3:00 치과" {
			h.Errorf("status is %q, %v", line.Ko, err)
		}
		h.rings(3*day, h.mom, "⏰ 치과")
	})
}

func TestRemovalIsGuardedAndRechecked(t *testing.T) {
	inHome(t, func(h *home) {
		h.say(h.dad, "set a timer for 5 minutes")
		plan, err := h.plan(h.dad, time.Now(), tool.Request{Tool: removeTool, Args: removeArgs{"Timer"}})
		if err != nil || !plan.Guarded || plan.Subject != "Fri, Dec 25, 10:05 AM · timer" {
			h.Fatalf("got %+v, %v", plan, err)
		}
		h.rings(5*time.Minute, h.dad, "⏰ timer")
		if result, err := h.store(plan); err == nil {
			h.Errorf("got %q for a reminder that has rung", result.Text)
		}
	})
}

func TestMembersKeepToTheirOwn(t *testing.T) {
	inHome(t, func(h *home) {
		receipt := h.say(h.mom, "3시 치과 알려줘")
		h.say(h.mom, "내 알림")
		for _, name := range []string{"치과", "1", ""} {
			if _, err := h.call(h.dad, removeTool, removeArgs{name}); err == nil {
				h.Errorf("dad removed %q", name)
			}
		}
		if list := h.say(h.dad, "my reminders"); strings.Contains(list.Text, "치과") {
			h.Errorf("dad sees %q", list.Text)
		}
		h.toasts(h.press(h.dad, receipt, "되돌리기"), "This reminder is gone.")
		for _, payload := range []string{"", "undo", "undo 1 1", "undo x y z", "drop 1 1 0", "done 1 1 0", "move 1 1 0", "move 1 1 9223372036854775807"} {
			if reaction := h.pressData(h.mom, kind+":"+payload); reaction.Edit != nil {
				h.Errorf("%q acted: %s", payload, reaction.Edit.Text)
			}
		}
		h.rings(5*time.Hour, h.mom, "⏰ 치과\n오후 3:00")
	})
}

func TestOldRemindersAreForgotten(t *testing.T) {
	inHome(t, func(h *home) {
		h.say(h.dad, "remind me in 2 months to renew the passport")
		h.say(h.dad, "5 minute timer")
		ring := h.rings(5*time.Minute, h.dad, "⏰ timer")
		h.silence(keepSettled+time.Minute, h.dad)
		h.say(h.dad, "remind me in 2 years to paint")
		h.toasts(h.press(h.dad, ring, "Done"), "This reminder is gone.")
		h.rings(40*day, h.dad, "⏰ renew the passport")
	})
}

func TestToolsAreSmall(t *testing.T) {
	inHome(t, func(h *home) {
		size := 0
		for _, t := range h.skill.Tools {
			size += len(fmt.Sprintf(`{"type":"function","function":{"name":%q,"description":%q,"parameters":%s}},`, t.Name, t.Description, t.Schema))
		}
		if size >= 900 {
			h.Errorf("the tools take %d bytes of every prompt", size)
		}
	})
}
