package lists

import (
	"slices"
	"strings"

	"jipsa/internal/phrase"
	"jipsa/internal/tool"
)

// known is what a message is read against. The zero value knows nothing.
type known struct {
	justShown      bool // A list's message is the one being answered.
	isList, isItem func(string) bool
}

// reader reads one message for the quick lane.
type reader struct {
	known
	phrase.Message
}

var silent tool.Reading

func adding(list string, items []string) tool.Reading {
	return tool.Read("list_add", addTool, addArgs{list, items})
}
func showing(list string) tool.Reading   { return tool.Read("list_query", showTool, showArgs{list}) }
func removing(a removeArgs) tool.Reading { return tool.Read("list_remove", removeTool, a) }
func sharing(list string, private bool) tool.Reading {
	return tool.Read(shareTool, shareTool, shareArgs{list, private})
}

func read(text string, k known) tool.Reading {
	r := reader{k, phrase.Prepare(text)}
	head, rest, found := strings.Cut(r.Text, "\n")
	if !found {
		head, rest, found = strings.Cut(r.Text, ":")
	}
	if found {
		return r.written(strings.TrimSuffix(strings.TrimSpace(head), ":"), rest)
	}
	if r.Korean {
		if reading := r.korean(); len(reading.Requests) > 0 {
			return reading
		}
	}
	return r.english() // Its items may be in Korean.
}

var headingVerb = phrase.Of(`(에)?` + koAddVerb + `|add(these)?to`)

// written reads a list as people write one down: its name, and then its items.
func (r reader) written(heading, rest string) tool.Reading {
	list := headingVerb.Trim(heading)
	if !r.names(list) || list == heading && !shoppingName.In(list) && !todoName.In(list) {
		return silent
	}
	var items []string
	for _, line := range strings.FieldsFunc(rest, func(c rune) bool { return c == '\n' || c == ',' && !strings.Contains(rest, "\n") }) {
		if line = strings.TrimSpace(strings.TrimLeft(line, " -*•·")); line != "" {
			items = append(items, line)
		}
	}
	if len(items) == 0 || r.Question || slices.ContainsFunc(items, func(item string) bool { return notItem.In(item) }) {
		return silent
	}
	return adding(list, items)
}

var (
	// otherList names the lists that are some other program's, or the schedule.
	otherList = phrase.Of(`재생|플레이|노래|음악|곡|앨범|팟캐스트|라디오|채널|연락처|전화|통화|메일|수신|차단|알람|알림|일정|스케줄|약속|이벤트|행사|회의|미팅|파일|폴더|프로세스|패키지|모델|명령|즐겨|` +
		`play|songs?|music|albums?|tracks?|podcasts?|radio|channels?|contacts?|calls?|e-?mails?|mailing|mail|block(ed)?|alarms?|reminders?|calendar|schedule|` +
		`events?|meetings?|appointments?|files?|folders?|process(es)?|packages?|models?|commands?|favou?rites?|linked|python|array`)
	// notName marks words that describe or pick a list rather than name it.
	notName = phrase.Of(`\b(어떤|무슨|모든|저|마지막|처음|첫|지난|오늘|내일|어제|이번|현재|최근|최신|특정|다른|전체)|(있는|없는|[했였된한던]|에서|[을를])\b|` +
		`what|which|all|any|every|last|first|middle|current|latest|previous|old|other|another|available|of|for|with|from|in|on|and|i|me|you|today|today's|whole|entire`)
	notItem = phrase.Of(`\b(이것|이거|그것|그거|저것|저거|항목|아이템|뭐|무엇|뭘|어떤|안|않|말고|하지|필요한|마지막|목록|리스트|물품|재료들?|거|이|그|저|노래|곡|음악)(을|를|도|은|는)?\b|(으면|하면|는데|지만|해서|어서|할까|해줘|려줘)\b|` +
		`^(it|this|that|them|these|those|something|anything|one|everything|all)$|\b(items?|list|what|which|whatever|if|don't|not|ingredients|songs?|this|that)\b`)
	ownList = phrase.Of(`장보기|장바구니|준비물|체크리스트|위시리스트|버킷리스트|groceries|wishlist|to-?dos`)
)

const (
	maxNameWords = 3
	maxItemWords = 8
)

// names reports whether words name a list, be it one that is still to be made.
func (r reader) names(words string) bool {
	n := nameOf(words)
	switch {
	case words == "":
		return false
	case n.key == shoppingKey, n.key == todoKey:
		return listNoun.Ends(words) || ownList.Ends(words) || r.Korean && n.key == todoKey
	case n.key != "" && r.isList != nil && strings.Count(words, " ") <= maxNameWords && r.isList(words):
		return true
	}
	return (listNoun.Ends(words) || ownList.Ends(words)) && strings.Count(n.text, " ") < maxNameWords &&
		!otherList.In(words) && !notName.In(n.text) && !strings.ContainsAny(words, `"?,`)
}

// has reports whether a list that is named surely exists, or is one that every home has.
// "국가 목록 보여줘" asks for something else.
func (r reader) has(words string) bool {
	key := nameOf(words).key
	return r.names(words) && (key == "" || key == shoppingKey || key == todoKey || ownList.Ends(words) || mine.Starts(words) || r.isList != nil && r.isList(words))
}

var mine = phrase.Of(`(내|나의|우리)\b|my|our`)

func (r reader) listed(items []string) bool {
	return r.isItem != nil && len(items) > 0 && !slices.ContainsFunc(items, func(item string) bool { return !r.isItem(item) })
}

// plain returns items if each can be one.
func plain(items []string) []string {
	for i, item := range items {
		if items[i] = strings.Trim(item, ` '"`); items[i] == "" || strings.Count(item, " ") >= maxItemWords || notItem.In(item) || strings.Contains(item, "?") {
			return nil
		}
	}
	return items
}

// splitCommas cuts at commas, except those within a number.
func splitCommas(text string) (parts []string) {
	isDigit := func(i int) bool { return i >= 0 && i < len(text) && text[i] >= '0' && text[i] <= '9' }
	start := 0
	for i := range len(text) + 1 {
		if i == len(text) || text[i] == ',' && (!isDigit(i-1) || !isDigit(i+1)) {
			if part := strings.TrimSpace(text[start:i]); part != "" {
				parts = append(parts, part)
			}
			start = i + 1
		}
	}
	return parts
}
