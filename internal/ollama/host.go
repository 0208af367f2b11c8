package ollama

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"path"
	"strconv"
	"strings"
)

// BaseURL returns the address of the OpenAI-compatible API for a value of
// OLLAMA_HOST, which may be empty. It reads the value as Ollama does: the port is
// 11434 only when no scheme is given, and a port that is no port is ignored.
// A listen-on-everything address such as 0.0.0.0 becomes loopback.
func BaseURL(ollamaHost string) string {
	value := strings.Trim(ollamaHost, "\"' \t\r\n")
	scheme, rest, hasScheme := strings.Cut(value, "://")
	port := "80"
	switch {
	case !hasScheme:
		scheme, rest, port = "http", value, "11434"
	case strings.EqualFold(scheme, "https"):
		scheme, port = "https", "443"
	default:
		scheme = "http"
	}

	host, prefix, _ := strings.Cut(rest, "/")
	if name, given, err := net.SplitHostPort(host); err == nil {
		host = name
		if _, err := strconv.ParseUint(given, 10, 16); err == nil {
			port = given
		}
	}
	prefix = strings.TrimSuffix(path.Clean("/"+prefix), "/v1")
	u := url.URL{Scheme: scheme, Host: net.JoinHostPort(dialable(host), port), Path: path.Join("/", prefix, "v1")}
	return u.String()
}

func dialable(host string) string {
	host = cmp.Or(strings.Trim(host, "[]"), "0.0.0.0")
	addr, err := netip.ParseAddr(host)
	switch {
	case err != nil || !addr.IsUnspecified():
		return host
	case addr.Is4():
		return "127.0.0.1"
	}
	return "::1"
}
