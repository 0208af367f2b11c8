// Package homenet tells this machine and its home network, Tailscale included,
// from the internet.
package homenet

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

var (
	tailscale   = netip.MustParsePrefix("100.64.0.0/10")
	homeDomains = []string{".localhost", ".local", ".lan", ".internal", ".home.arpa", ".ts.net"}
)

// Holds reports whether an address is at home.
func Holds(ip netip.Addr) bool {
	ip = ip.Unmap()
	return ip.IsLoopback() || ip.IsUnspecified() || ip.IsPrivate() || ip.IsLinkLocalUnicast() || tailscale.Contains(ip)
}

// Serves reports whether a URL's host is at home. It goes by the name alone, and looks nothing up.
func Serves(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	host := strings.ToLower(u.Hostname())
	if ip, err := netip.ParseAddr(host); err == nil {
		return Holds(ip)
	}
	return !strings.Contains(host, ".") || slices.ContainsFunc(homeDomains, func(domain string) bool { return strings.HasSuffix(host, domain) })
}
