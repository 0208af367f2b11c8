// Package web fetches addresses that people give, without letting one reach
// into the home network. Its errors never hold the address, which may be secret.
package web

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"jipsa/internal/homenet"
	"jipsa/internal/i18n"
)

// The limits of one fetch.
const (
	MaxBytes = 20 << 20
	Timeout  = time.Minute
)

var (
	errAddress = i18n.T("http:// 나 https:// 로 시작하는 주소여야 해요.", "The address must start with http:// or https://.").Err()
	errHome    = i18n.T("집 안 네트워크의 주소는 관리자가 직접 입력해야 열 수 있어요.", "An address on the home network opens only when the admin types it.").Err()
	errSpecial = i18n.T("그 주소는 열 수 없는 특수한 주소예요.", "That is a special-purpose address, which I don't open.").Err()
	errName    = i18n.T("그 주소의 서버를 찾지 못했어요.", "I couldn't find that address's server.").Err()
	errLarge   = i18n.T("내용이 너무 커요. 20MB까지 읽을 수 있어요.", "That is too large. I can read up to 20 MB.").Err()
	errConnect = i18n.T("그 서버에 연결하지 못했거나 답이 끊겼어요.", "I couldn't reach that server, or its answer broke off.").Err()
	errSlow    = i18n.T("그 서버가 1분 안에 답하지 않았어요.", "That server didn't answer within a minute.").Err()
)

// special holds clouds' metadata services that have home addresses, and the
// ranges that carry one address inside another.
var special = []netip.Prefix{
	netip.MustParsePrefix("100.100.100.200/32"), netip.MustParsePrefix("fd00:ec2::/32"), netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("192.0.0.0/24"), netip.MustParsePrefix("64:ff9b::/32"), netip.MustParsePrefix("2002::/16"),
}

// Client fetches. The zero Client uses the machine's own resolver and network.
type Client struct {
	Resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
}

// Get returns what is at an address. With atHome, that may be on the home network.
func (c Client) Get(ctx context.Context, address string, atHome bool) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil || request.URL.Host == "" || request.URL.Scheme != "http" && request.URL.Scheme != "https" {
		return nil, errAddress
	}
	request.Header.Set("User-Agent", "Jipsa")
	client := http.Client{Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext:       func(ctx context.Context, _, host string) (net.Conn, error) { return c.connect(ctx, host, atHome) },
	}}
	response, err := client.Do(request)
	if err != nil {
		return nil, explained(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, i18n.T("그 서버가 거절했어요(HTTP %d).", "That server refused (HTTP %d).").F(response.StatusCode).Err()
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, MaxBytes+1))
	switch {
	case err != nil:
		return nil, explained(err)
	case len(data) > MaxBytes:
		return nil, errLarge
	}
	return data, nil
}

func explained(err error) error {
	for _, known := range []error{errHome, errSpecial, errName} {
		if errors.Is(err, known) {
			return known
		}
	}
	if failure, ok := errors.AsType[*url.Error](err); ok && failure.Timeout() || errors.Is(err, context.DeadlineExceeded) {
		return errSlow
	}
	return errConnect
}

// connect dials the very addresses that it has checked, so neither a redirect nor
// a name that changes its answer gets round the check.
func (c Client) connect(ctx context.Context, hostPort string, atHome bool) (conn net.Conn, err error) {
	if c.Resolve == nil {
		c.Resolve = net.DefaultResolver.LookupNetIP
	}
	if c.Dial == nil {
		c.Dial = (&net.Dialer{Timeout: Timeout / 4}).DialContext
	}
	host, port, _ := net.SplitHostPort(hostPort)
	ips, err := c.Resolve(ctx, "ip", host)
	if err != nil || len(ips) == 0 {
		return nil, errName
	}
	for _, ip := range ips {
		switch ip = ip.Unmap().WithZone(""); {
		case !ip.IsGlobalUnicast() && !ip.IsLoopback(), slices.ContainsFunc(special, func(p netip.Prefix) bool { return p.Contains(ip) }):
			return nil, errSpecial
		case homenet.Holds(ip) && !atHome:
			return nil, errHome
		}
	}
	for _, ip := range ips {
		if conn, err = c.Dial(ctx, "tcp", net.JoinHostPort(ip.Unmap().String(), port)); err == nil {
			break
		}
	}
	return conn, err
}
