package request

import (
	"strings"

	"jipsa/internal/phrase"
	"jipsa/internal/tool"
	"jipsa/sched/when"
)

var (
	koDelete    = phrase.Of(`(삭제|취소|제거|해제|캔슬)` + do + `|(지워|없애|빼|비워)(버려)?` + please + `|(지우|없애|빼)(고|자)|취소됐어요?`)
	koSwitchOff = phrase.Of(`(꺼|그만(해|울려|보내))` + please + `|끄고`)
	koApp       = phrase.Of(`이?메일|문자|카톡|카카오톡|메시지|앱|배터리|뉴스|날씨|재난|유튜브|인스타|게임|푸시`) // Their alerts are not ours.
	koMove      = phrase.Of(`(바꿔|바까|옮겨|고쳐)` + please + `|(반복(하게|하도록|으로|되게)?)?(변경|수정|이동|조정)` + do + `|반복` + do + `|반복(하게|으로)(해|바꿔)` + please + `|(바꾸|옮기)(고|자)|(바뀌었|변경됐)어요?`)
	koLater     = phrase.Of(`(미뤄|늦춰)` + please + `|연기` + do + `|미루(고|자)|미뤄졌어요?`)
	koEarlier   = phrase.Of(`앞?(당겨|땡겨)` + please + `|앞?당기(고|자)`)
	koName      = phrase.Of(`(의)?(이름|제목)(을|은|만)?\b`)
	koInto      = phrase.Of(`으로|로|이?라고`)
	koTimeNoun  = phrase.Of(`\b(시간|시각|날짜)(을|를|은|만)?`)
	koFromTime  = strings.NewReplacer("시에서 ", "시 거 ", "분에서 ", "분 거 ", "반에서 ", "반 거 ", "일에서 ", "일 거 ")
	koZone      = phrase.Of(`(내)?(시간대|타임존)(을|를)?`)
	koDefault   = phrase.Of(`(앞으로)?(일정)?(기본알림|알림기본값?)(시간)?(을|은|는)?|앞으로일정(알림)?(은|을)`)
	koAdjust    = phrase.Of(`(바꿔|맞춰|해|알려)` + please + `|(변경|설정)` + do)
)

func (r reader) koRemove() tool.Reading {
	text := r.Text
	off := koSwitchOff.TakeEnd(&text)
	if !off && !koDelete.TakeEnd(&text) {
		return silent
	}
	p, ok := r.pick(text)
	if !ok || off && !r.reminders.In(text) || koApp.Is(p.Title) && !r.has(p.Title) {
		return silent
	}
	if !p.named && !r.has(p.Title) {
		p.Title = koSubject(p.Title)
	}
	if !r.changeable(p) {
		return silent
	}
	if strings.Contains(r.Text[len(text):], "비워") || p.Title == "" && !p.Next && strings.Contains(text, "들") {
		p.every = true
	}
	return tool.Read(IntentRemove, RemoveTool, Remove{p.Target, p.every})
}

func (r reader) koChange() tool.Reading {
	text, way := r.Text, ""
	switch {
	case koLater.TakeEnd(&text):
		way = " 뒤로"
	case koEarlier.TakeEnd(&text):
		way = " 앞으로"
	case !koMove.TakeEnd(&text):
		return silent
	}
	if which, name, found := koName.Cut(text); found && koInto.TakeEnd(&name) {
		p, ok := r.pick(which)
		if title, titled := r.title(name, maxTitleWords); ok && titled && title != "" && r.changeable(p) {
			return changing(Change{Target: p.Target, NewTitle: title})
		}
		return silent
	}
	words := strings.Fields(koLooseEnd.Trim(koFromTime.Replace(text)))
	for i := max(0, len(words)-maxRun); i < len(words); i++ {
		said := strings.Join(words[i:], " ")
		to, ok := r.asMove(strings.TrimSuffix(said, "만") + way)
		if !ok && koInto.Ends(text) {
			to, ok = r.asMove(said)
		}
		if !ok {
			continue
		}
		which := strings.Join(words[:i], " ")
		koTimeNoun.TakeEnd(&which)
		if p, ok := r.pick(which); ok && !p.every && r.changeable(p) {
			return changing(Change{Target: p.Target, NewWhen: to})
		}
		break
	}
	return silent
}

func (r reader) koSettings() tool.Reading {
	text := r.Text
	if !koAdjust.TakeEnd(&text) {
		return silent
	}
	if koZone.TakeStart(&text) && koInto.TakeEnd(&text) && text != "" {
		return settings(Settings{Zone: text})
	}
	if koDefault.TakeStart(&text) {
		koInto.TakeEnd(&text)
		if _, err := when.ParseLeads(text, r.Now); err == nil {
			return settings(Settings{EventAlert: text})
		}
	}
	return silent
}
