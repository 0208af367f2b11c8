package lists_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jipsa/bot/bottest"
	"jipsa/internal/hometest"
	"jipsa/internal/llm/llmtest"
	"jipsa/internal/tool"
	"jipsa/skills/lists"
)

func run(t *testing.T, test func(*hometest.Home)) {
	hometest.Run(t, func(h *hometest.Home) {
		h.Answer(hometest.Down)
		h.Skills = func() []tool.Skill { return []tool.Skill{lists.New(h.DB, h.Family, h.Outbox).Skill()} }
		h.Start()
		test(h)
	})
}

// last is someone's newest message, once all edits have arrived.
func last(u *bottest.User) bottest.Message {
	hometest.Pass(5 * time.Second)
	all := u.Messages()
	return all[len(all)-1]
}

func TestASharedListIsOneMessageForEach(t *testing.T) {
	run(t, func(h *hometest.Home) {
		h.Ask(h.Mom, "/list", "장보기에 우유 추가해줘")
		moms := h.Ask(h.Mom, "장보기에 우유랑 계란 추가해줘", "🛒 가족 장보기 · 2개 남았어요.\n우유, 계란을 넣었어요.", "[우유] [계란] [나만 보기] [되돌리기]")
		dads := h.Ask(h.Dad, "add tofu and 우유 to the grocery list", "3 left", "Added tofu. Already on it: 우유.")
		h.Holds(hometest.Look(last(h.Mom)), "3개", "[tofu]")

		h.Mom.Press(moms, "우유")
		h.Dad.Press(dads, "우유")
		h.Dad.Press(dads, "tofu")
		h.Holds(hometest.Look(last(h.Mom)), "1개 남았어요", "✓ tofu · Dad", "[✓ 우유] [계란] [✓ tofu]")
		h.Holds(hometest.Look(last(h.Dad)), "1 left", "[✓ 우유] [계란] [✓ tofu]")
		h.Equal("Dad's messages", len(h.Dad.Messages()), 1)

		h.Restart(time.Minute)
		h.Dad.Press(last(h.Dad), "✓ tofu")
		h.Dad.Press(last(h.Dad), "Clear ✓")
		h.Holds(hometest.Look(last(h.Mom)), "[계란] [tofu]", "!우유")
		h.Equal("model requests", len(h.Model.Requests()), 0)
	})
}

func TestFollowUps(t *testing.T) {
	run(t, func(h *hometest.Home) {
		h.Ask(h.Mom, "캠핑 목록에 텐트, 숯 2봉지 넣어줘", "📝 가족 캠핑 목록")
		h.Ask(h.Mom, "랜턴도", "캠핑", "랜턴을 넣었어요")
		h.Ask(h.Mom, "장보기에 두부 추가", "🛒")
		h.Ask(h.Mom, "숯 샀어", "캠핑", "[✓ 숯 2봉지]")
		m := h.Ask(h.Mom, "텐트 빼줘", "텐트를 뺐어요", "![텐트]")
		h.Tap(h.Mom, m, "되돌리기", "[텐트]")
		h.Ask(h.Mom, "캠핑에 의자 추가해줘", "[의자]", "[텐트]")
		h.Ask(h.Mom, "캠핑 목록에서 버너 빼줘", "버너는 목록에서 찾지 못했어요")
		m = h.Tap(h.Mom, h.Ask(h.Mom, "/list", "캠핑"), "다른 목록", "[🛒 가족 장보기]")
		h.Tap(h.Mom, m, "🛒 가족 장보기", "[두부]")
		h.Ask(h.Dad, "got the 두부", "all done!")
		h.Restart(13 * time.Hour)
		h.Dad.Say("/list shopping")
		h.Holds(last(h.Dad).Text, "empty")
	})
}

func TestEmptyingAsksAndSparesWhatCameSince(t *testing.T) {
	run(t, func(h *hometest.Home) {
		h.Ask(h.Mom, "장보기:\n- 우유\n- 계란", "2개")
		question := h.Ask(h.Mom, "장보기 비워줘", "모두 지울까요?")
		h.Ask(h.Dad, "put bread on the shopping list")
		hometest.Pass(5 * time.Second)
		h.Mom.Press(question, "모두 지우기")
		h.Holds(last(h.Mom).Text, "3개가 남아")
		h.Mom.Press(last(h.Mom), "모두 지우기")
		h.Holds(last(h.Dad).Text, "empty")
		h.Mom.Press(last(h.Mom), "되돌리기")
		h.Holds(last(h.Dad).Text, "3 left")

		h.Dad.Press(h.Ask(h.Dad, "delete the shopping list"), "Delete all")
		h.Holds(hometest.Look(last(h.Mom)), "지웠어요", "![")
		h.Dad.Press(last(h.Dad), "Undo")
		h.Holds(last(h.Dad).Text, "3 left")
	})
}

func TestAPrivateListIsNobodyElses(t *testing.T) {
	run(t, func(h *hometest.Home) {
		m := h.Ask(h.Mom, "선물 목록에 시계 추가해줘")
		seen := h.Ask(h.Dad, "/list 선물", "[시계]")
		h.Ask(h.Dad, "make it private", "stays shared")
		m = h.Tap(h.Mom, m, "나만 보기", "🔒 내 선물 목록")
		h.Ask(h.Mom, "지갑도 추가해줘", "🔒", "[지갑]")
		h.Holds(h.Toast(h.Dad, seen, "시계"), "the list is gone")
		for _, b := range m.Buttons[len(m.Buttons)-1] {
			h.Dad.PressData(seen, b.CallbackData)
		}
		h.Ask(h.Dad, "/list 선물", "There is no")
		h.Ask(h.Dad, "add socks to the 선물 list", "1 left")
		h.Holds(h.Dad.Transcript(), "!지갑")
		h.Ask(h.Mom, "선물 목록 가족과 공유해줘", "같은 이름", "🔒")
		h.Ask(h.Dad, "add razors to my private shopping list", "🔒 Your private shopping list")
		h.Ask(h.Mom, "장보기 보여줘", "비어 있어요")
	})
}

func TestLongListsHavePagesAndALimit(t *testing.T) {
	run(t, func(h *hometest.Home) {
		adding := func(from, to int) llmtest.Reply {
			var items []string
			for i := from; i < to; i++ {
				items = append(items, fmt.Sprintf(`"thing %d %s"`, i, strings.Repeat("x", 40)))
			}
			return llmtest.Call("list_add", `{"list":"moving","items":[`+strings.Join(items, ",")+`]}`)
		}
		h.Answer(llmtest.Sequence(adding(0, 500), llmtest.Say("Done."), adding(500, 501), llmtest.Say("It's full.")))
		m := h.Ask(h.Dad, "note everything down for the move", "500 left", "Added 500 items", "[17/17 ▶]")
		hometest.Pass(5 * time.Second)
		h.Dad.Press(m, "17/17 ▶")
		h.Dad.Await(h, "500 left")
		h.Dad.Say("one more")
		h.Dad.Await(h, "It's full.")
		h.Holds(hometest.Look(h.Dad.Messages()[0]), "[1/17 ▶]", "[thing 0 ")
		h.Equal("items", h.Rows(`SELECT count(*) FROM list_items`), "500")
	})
}

func TestUndoCanBeSaid(t *testing.T) {
	run(t, func(h *hometest.Home) {
		h.Ask(h.Dad, "add milk to the shopping list", "1 left")
		h.Ask(h.Dad, "add eggs to the shopping list", "2 left")
		h.Ask(h.Mom, "장보기에 두부 넣어줘", "3개")
		hometest.Pass(5 * time.Second)
		h.Ask(h.Dad, "undo", "Undone", "[milk] [두부]", "!eggs")
		h.Holds(hometest.Look(last(h.Mom)), "2개", "!eggs")
	})
}
