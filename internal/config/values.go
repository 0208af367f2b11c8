package config

import (
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // containers and Windows have no zone files
	"unicode"

	"jipsa/internal/i18n"
	"jipsa/internal/ollama"
)

// A reader stores a setting's value in its field. If the value is bad, it
// leaves the field alone and says what to write instead. It never repeats the
// value, which may be a secret pasted on the wrong line.
type reader func(value string) (advice i18n.Text)

var accepted i18n.Text

// line takes printable text. A curly quote is one that an editor has put in
// place of a plain one, and U+FFFD is a byte that was not UTF-8.
func line(field *string) reader {
	return func(value string) i18n.Text {
		if strings.ContainsFunc(value, unicode.IsControl) || strings.ContainsAny(value, "“”‘’\uFFFD") {
			return i18n.T("둥근 따옴표나 제어 문자 없이 한 줄로 쓰고, UTF-8로 저장해 주세요.",
				"Write one line of UTF-8, without curly quotes or control characters.")
		}
		*field = value
		return accepted
	}
}

func word(field *string) reader {
	return func(value string) i18n.Text {
		if strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return i18n.T("공백 없이 영문, 숫자, 기호만 써 주세요.", "Use only ASCII letters, digits and signs, with no spaces.")
		}
		*field = value
		return accepted
	}
}

func oneOf(field *string, choices ...string) reader {
	return func(value string) i18n.Text {
		value = strings.ToLower(value)
		if !slices.Contains(choices, value) {
			return i18n.T("%s 중 하나를 써 주세요.", "Use one of %s.").F(strings.Join(choices, ", "))
		}
		*field = value
		return accepted
	}
}

func onOff(field *bool) reader {
	return func(value string) i18n.Text {
		switch strings.ToLower(value) {
		case "1", "on", "true", "yes":
			*field = true
		case "0", "off", "false", "no":
			*field = false
		default:
			return i18n.T("켜려면 1, 끄려면 0을 써 주세요.", "Use 1 for on or 0 for off.")
		}
		return accepted
	}
}

func number(field *int, least, most int) reader {
	return func(value string) i18n.Text {
		n, err := strconv.Atoi(value)
		if err != nil || n < least || n > most {
			return i18n.T("%d부터 %d까지의 정수를 숫자로만 써 주세요.", "Use a whole number from %d to %d, in digits only.").F(least, most)
		}
		*field = n
		return accepted
	}
}

func seconds(field *time.Duration, most time.Duration) reader {
	return func(value string) i18n.Text {
		var n int
		if advice := number(&n, 1, int(most.Seconds()))(value); advice != accepted {
			return i18n.Join(" ", advice, i18n.T("단위는 초예요.", "The unit is seconds."))
		}
		*field = time.Duration(n) * time.Second
		return accepted
	}
}

// folder takes a path, which may start at the user's home as it would in a shell.
func folder(field *string, userHome string) reader {
	return func(value string) i18n.Text {
		first, rest, _ := strings.Cut(filepath.ToSlash(value), "/")
		fromHome := first == "~" || first == "$HOME" || first == "${HOME}"
		if fromHome {
			value = filepath.Join(userHome, rest)
		}
		path, err := filepath.Abs(value)
		if err != nil || fromHome && userHome == "" || strings.HasPrefix(value, "$") {
			return i18n.T("폴더의 전체 경로를 써 주세요.", "Give the folder's full path.")
		}
		return line(field)(path)
	}
}

func zone(field **time.Location) reader {
	return func(value string) i18n.Text {
		location, err := time.LoadLocation(value)
		if err != nil || location == time.Local { // "Local" would mean another zone on another machine
			return i18n.T("Asia/Seoul 같은 시간대 이름을 써 주세요.", "Use the name of a time zone, such as Asia/Seoul.")
		}
		*field = location
		return accepted
	}
}

func language(field *i18n.Lang) reader {
	return func(value string) i18n.Text {
		lang, ok := i18n.Parse(value)
		if !ok {
			return i18n.T("ko 또는 en을 써 주세요.", "Use ko or en.")
		}
		*field = lang
		return accepted
	}
}

func botToken(field *string) reader {
	return func(value string) i18n.Text {
		if !regexp.MustCompile(`^\d+:[\w-]+$`).MatchString(value) {
			return i18n.T("@BotFather가 준 토큰을 그대로 붙여 넣어 주세요. 123456789:AAE… 모양이에요.",
				"Paste the token just as @BotFather gave it. It looks like 123456789:AAE…")
		}
		*field = value
		return accepted
	}
}

// chatIDs adds to the list, since autorcode spread it over two settings. An id
// with a leading zero is refused: it is the tail of one written as 1,234,056.
func chatIDs(field *[]int64) reader {
	return func(value string) i18n.Text {
		ids := slices.Clone(*field)
		for item := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			id, err := strconv.ParseInt(item, 10, 64)
			if err != nil || item[0] == '0' || id == 0 {
				return i18n.T("123456789,987654321처럼 숫자로 된 채팅 ID를 쉼표로 나눠 써 주세요.",
					"List numeric chat ids with commas between them, such as 123456789,987654321.")
			}
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
		*field = ids
		return accepted
	}
}

// webAddress takes an HTTP URL, and gives defaultPath to one that has no path.
func webAddress(field *string, defaultPath string) reader {
	return func(value string) i18n.Text {
		u, err := url.Parse(strings.TrimRight(value, "/"))
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || strings.ContainsAny(value, "?# ") {
			return i18n.T("http:// 또는 https://로 시작하고 ?, #, 공백이 없는 주소를 써 주세요.",
				"Use an address that starts with http:// or https:// and has no ?, # or space.")
		}
		if u.Path == "" {
			u.Path = defaultPath
		}
		*field = u.String()
		return accepted
	}
}

func ollamaHost(field *string) reader {
	return func(value string) i18n.Text {
		if webAddress(field, "/v1")(ollama.BaseURL(value)) != accepted {
			return i18n.T("192.168.0.10:11434처럼 호스트와 포트를 써 주세요.", "Use a host and port, such as 192.168.0.10:11434.")
		}
		return accepted
	}
}
