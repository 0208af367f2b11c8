package lists

import (
	"fmt"
	"strings"
	"testing"

	"jipsa/internal/tool"
)

// brief writes a sure reading as "VERB list: item|item".
func brief(r tool.Reading) string {
	if !r.Sure() {
		return ""
	}
	switch a := r.Requests[0].Args.(type) {
	case addArgs:
		return fmt.Sprintf("add %s: %s", nameOf(a.List).key, strings.Join(a.Items, "|"))
	case showArgs:
		return "show " + nameOf(a.List).key
	case removeArgs:
		verb := "remove"
		for name, set := range map[string]bool{"tick": a.Tick, "empty": a.All, "drop": a.Drop} {
			if set {
				verb = name
			}
		}
		return fmt.Sprintf("%s %s: %s", verb, nameOf(a.List).key, strings.Join(a.Items, "|"))
	}
	return r.Intent
}

var readings = map[string]string{
	"장보기에 우유랑 계란 추가해줘":            "add shopping: 우유|계란",
	"장보기에 사과랑 포도 넣어줘":             "add shopping: 사과|포도",
	"장보기 목록에 사과 두 개 추가":           "add shopping: 사과 두 개",
	"장바구니에 빵과 우유를 담아줘":            "add shopping: 빵|우유",
	"장보기에 떡볶이랑 김이랑 오이랑 라면 적어놔":    "add shopping: 떡볶이|김|오이|라면",
	"장보기에 휴지, 세제 그리고 치약도 좀 추가해 줘": "add shopping: 휴지|세제|치약",
	"장보기에 1,000원짜리 껌 추가":          "add shopping: 1,000원짜리 껌",
	"우유 장보기에 추가해줘":                "add shopping: 우유",
	"두부를 쇼핑 리스트에 넣어 주세요":          "add shopping: 두부",
	"할 일에 엄마랑 통화하기 추가해줘":          "add todo: 엄마랑 통화하기",
	"할일 목록에 치과 예약 추가":             "add todo: 치과 예약",
	"여행 준비물에 여권하고 충전기 넣어줘":        "add 여행준비물: 여권|충전기",
	"장보기: 우유, 계란":                 "add shopping: 우유|계란",
	"새 캠핑 목록 만들어줘":                "add 캠핑: ",
	"장보기 뭐 있어?":                   "show shopping",
	"장보기":                         "show shopping",
	"뭐 사야 돼?":                     "show shopping",
	"할 일 목록 보여줘":                  "show todo",
	"장보기에서 우유 빼줘":                 "remove shopping: 우유",
	"장보기에서 계란 체크해줘":               "tick shopping: 계란",
	"장보기 다 지워줘":                   "empty shopping: ",
	"쇼핑 목록 삭제해줘":                  "drop shopping: ",
	"할 일 목록 나만 보게 해줘":             "list_share",

	"add milk to the shopping list":                        "add shopping: milk",
	"Please put eggs, ham and some bread on my groceries.": "add shopping: eggs|ham|bread",
	"add eggs, ham, and mac and cheese to shopping list":   "add shopping: eggs|ham|mac and cheese",
	"add call Mom and Dad to my to do list":                "add todo: call Mom and Dad",
	"add go to the bank to the to-do list":                 "add todo: go to the bank",
	"add a tent to our camping list":                       "add camping: a tent",
	"what's on the shopping list?":                         "show shopping",
	"what do we need to buy":                               "show shopping",
	"show my lists":                                        "show ",
	"take milk off the grocery list":                       "remove shopping: milk",
	"cross eggs off the shopping list":                     "tick shopping: eggs",
	"clear the shopping list":                              "empty shopping: ",

	"장보기에 우유 추가하지 마":                             "",
	"장보기에 우유 추가했어?":                              "",
	"장보기에 김치찌개 재료 추가해줘":                          "",
	"장보기에 우유 없으면 추가해줘":                           "",
	"재생 목록에 이 노래 추가해":                            "",
	"연락처 목록에 영호 추가해":                             "",
	"유럽 국가 목록 보여줘":                               "",
	"한국 도시 목록 만들어줘":                              "",
	"새 목록":                                       "",
	"우유 샀어":                                      "",
	"커피에 설탕 넣어줘":                                 "",
	"don't add milk to the shopping list":        "",
	"add this song to my playlist":               "",
	"add it to the list":                         "",
	"add 2 and 2":                                "",
	"make a list of large cities":                "",
	"how do I add an item to a python list":      "",
	"add the ingredients to the shopping list":   "",
	"he said add milk to the shopping list, lol": "",
}

func TestRead(t *testing.T) {
	for text, want := range readings {
		if got := brief(read(text, known{})); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range readings {
		f.Add(text)
	}
	yes := func(string) bool { return true }
	f.Fuzz(func(t *testing.T, text string) {
		for _, k := range []known{{}, {true, yes, yes}} {
			if r := read(text, k); r.Sure() && (r.Intent == "" || len(r.Requests) != 1) {
				t.Errorf("%q: %+v", text, r)
			}
		}
	})
}
