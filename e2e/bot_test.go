//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"jipsa/bot/bottest"
	"jipsa/internal/hometest"
	"jipsa/internal/llm/llmtest"
	"jipsa/sandbox"
)

func needSandbox(t *testing.T) {
	if lack := sandbox.New(sandbox.Options{Home: t.TempDir(), Timeout: time.Minute, MemoryMB: 512, Processes: 64}).Probe(); lack != nil {
		t.Skip(lack.Why.En)
	}
}

func TestAnAnswerAReminderAndACommand(t *testing.T) {
	h := newHouse(t, runner)
	end := h.bot()
	h.Ask(h.Mom, "/start", "집사예요", "[오늘 일정] [장보기]")
	h.Ask(h.Mom, "안녕", "re: 안녕")
	h.Ask(h.Mom, "2초 뒤에 물 마시라고 알려줘", "✅")
	h.Next(h.Mom, "⏰ 물 마시기")
	question := h.Ask(h.Mom, "$ touch note && rm -r note && echo gone", "rm -r note", "[승인]")

	end(syscall.SIGKILL)
	end = h.bot()
	h.Mom.Press(question, "승인")
	h.Holds(h.Mom.Await(h, "result:").Text, "gone")
	h.run("", "bot", 1, "already running")
	end(syscall.SIGTERM)
}

func TestEverydayThingsNeedNoModel(t *testing.T) {
	h := newHouse(t, hometest.Down)
	calendar := "BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nUID:%s\r\nSUMMARY:%[1]s\r\nDTSTART:20200302T000000Z\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"
	published := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, calendar, "개학") }))
	defer published.Close()
	h.env["JIPSA_CHATS"] = "-1001,100,200"
	h.bot()
	h.Ask(h.Mom, "모레 오후 3시 치과 잡고 장보기에 우유 추가해줘", "오후 3:00 치과")
	h.Next(h.Mom, "🛒", "[우유]")
	h.Ask(h.Mom, "치과 4시로 바꿔줘", "오후 4:00 치과")
	h.Ask(h.Dad, "/list", "[우유]")
	h.Mom.Upload("school.ics", "text/calendar", fmt.Appendf(nil, calendar, "입학식"))
	h.Next(h.Mom, "새 일정 1개")
	h.Ask(h.Mom, "/subscribe "+published.URL+"/school.ics", "구독했어요")
	h.Ask(h.Mom, "/agenda 2020-03-02 2020-03-02", "1. 오전 9:00 입학식", "2. 오전 9:00 개학")
	h.Holds(string(h.Ask(h.Mom, "/export").Document.Data), "SUMMARY:치과", "T070000Z")
	h.Next(h.Mom, "3개")
	h.Equal("model requests", len(h.Model.Requests()), 0)
	h.Ask(h.Mom, "남은 두부로 뭐 해 먹지?", "일정, 알림, 장보기는 그대로", "[다시 시도]")
}

// Each message has the model add an item and then answer. The bot is killed at
// a random point of every turn.
func TestKillsLoseNothingAndDoubleNoEffect(t *testing.T) {
	h := newHouse(t, func(r llmtest.Request) llmtest.Reply {
		asked := r.LastUser()
		name := asked[strings.LastIndex(asked, " ")+1:]
		reply := llmtest.Call("schedule_add", fmt.Sprintf(`{"title":%q,"when":"in 3 days at 9am"}`, name))
		if r.Last().Role == "tool" {
			reply = llmtest.Say("answered " + name)
		}
		reply.Delay = 10 * time.Millisecond
		return reply
	})
	const turns = 8
	random := rand.New(rand.NewPCG(3, 4))
	for i := range turns {
		end, polls := h.bot(), len(h.Telegram.Calls("getUpdates"))
		h.await("a poll", func() bool { return len(h.Telegram.Calls("getUpdates")) > polls })
		h.Dad.Say(fmt.Sprintf("see to job%d.", i))
		<-time.After(time.Duration(random.IntN(60)) * time.Millisecond)
		end(syscall.SIGKILL)
	}
	h.bot()
	h.Dad.Await(h, fmt.Sprintf("answered job%d.", turns-1))
	h.Dad.Say("/agenda")
	agenda := h.Dad.Await(h, "Coming up").Text
	for i := range turns {
		h.Holds(h.Dad.Transcript(), fmt.Sprintf("answered job%d.", i), "!already")
		h.Equal(fmt.Sprint("entries for job", i), strings.Count(agenda, fmt.Sprintf("job%d.", i)), 1)
	}
}

func TestACommandCutShortIsNotRunAgain(t *testing.T) {
	needSandbox(t)
	h := newHouse(t, runner)
	h.env["JIPSA_PERMS"] = "auto"
	end := h.bot()
	h.Dad.Say("$ echo ran >> runs; sleep 20")
	runs := func() string { text, _ := os.ReadFile(h.path("workspaces", "200", "runs")); return string(text) }
	h.await("the command", func() bool { return runs() != "" })
	end(syscall.SIGKILL)
	h.bot()
	h.Dad.Await(h, "interrupted")
	h.Equal("runs", runs(), "ran\n")
}

func TestACommandSeesOnlyItsOwnFolder(t *testing.T) {
	needSandbox(t)
	h := newHouse(t, runner)
	h.env["JIPSA_PERMS"] = "yolo"
	h.OK(os.MkdirAll(h.path("workspaces", "200"), 0o700))
	h.OK(os.WriteFile(h.path("config.env"), []byte("# confidential\n"), 0o600))
	h.OK(os.Symlink(h.path("config.env"), h.path("workspaces", "200", "link")))
	h.bot()
	h.Mom.Say("$ echo confidential > diary")
	h.Mom.Await(h, "result:")
	port := h.env["JIPSA_TELEGRAM_API"][strings.LastIndex(h.env["JIPSA_TELEGRAM_API"], ":")+1:]
	h.Dad.Say(fmt.Sprintf("$ cat link ../100/diary %s; head -c 6 %s; env; (: </dev/tcp/127.0.0.1/%s) && echo online; echo end",
		h.path("config.env"), h.path("jipsa.db"), port))
	h.Holds(h.Dad.Await(h, "result:").Text, "end", "!confidential", "!SQLite", "!online", "!JIPSA_")
}

func TestThePromptIsSmallAndStable(t *testing.T) {
	h := newHouse(t, runner)
	h.env["JIPSA_CHATS"] = "1,100,200"
	h.bot()
	h.Ask(h.Mom, "안녕")
	h.Ask(h.Dad, "hello")
	h.Ask(h.Dad, "and again")
	prompts := map[string]bool{}
	for _, r := range h.Model.Requests() {
		var body struct{ Tools json.RawMessage }
		h.OK(json.Unmarshal(r.Body, &body))
		prompt := r.System + string(body.Tools)
		if prompts[prompt] = true; len(prompt) >= 6000 || len(body.Tools) == 0 {
			t.Errorf("the prompt has %d bytes", len(prompt))
		}
	}
	h.Equal("different prompts", len(prompts), 1)
}

func TestFailuresDoNotLogTheToken(t *testing.T) {
	h := newHouse(t, runner)
	h.Telegram.Fail("getUpdates", 1, bottest.Fault{Drop: true})
	h.Telegram.Fail("getFile", 100, bottest.Fault{Drop: true})
	h.bot()
	h.Ask(h.Dad, "my token is "+token[:3]+"?", "re:")
	h.Dad.Upload("a.ics", "text/calendar", []byte("x"))
	h.Next(h.Dad, "imported nothing")
	h.Holds(h.log.String(), "level=DEBUG", "!"+hometest.TokenSecret)
}
