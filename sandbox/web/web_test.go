package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
)

// client resolves names from a table, and whatever it dials is the test's own server.
func client(t *testing.T, names map[string]string, handler http.HandlerFunc) (Client, *[]string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	var dialled []string
	return Client{
		Resolve: func(_ context.Context, _, host string) (ips []netip.Addr, _ error) {
			for ip := range strings.FieldsSeq(names[host]) {
				ips = append(ips, netip.MustParseAddr(ip))
			}
			return ips, nil
		},
		Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			dialled = append(dialled, address)
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		},
	}, &dialled
}

func hello(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("hello")) }

func TestOnlyAllowedAddressesAreDialled(t *testing.T) {
	for _, tt := range []struct {
		ips        string
		away, home error
	}{
		{"203.0.113.7", nil, nil},
		{"127.0.0.1", errHome, nil},
		{"::ffff:10.0.0.1", errHome, nil},
		{"100.64.0.9", errHome, nil},
		{"203.0.113.7 192.168.0.2", errHome, nil},
		{"169.254.1.1", errSpecial, errSpecial},
		{"fe80::1%eth0", errSpecial, errSpecial},
		{"64:ff9b::a00:1", errSpecial, errSpecial},
		{"0.0.0.0", errSpecial, errSpecial},
		{"", errName, errName},
	} {
		for atHome, want := range map[bool]error{false: tt.away, true: tt.home} {
			c, dialled := client(t, map[string]string{"cal.test": tt.ips}, hello)
			data, err := c.Get(t.Context(), "http://cal.test/a.ics", atHome)
			if !errors.Is(err, want) || (want == nil) != (string(data) == "hello") || (want == nil) != (len(*dialled) == 1) {
				t.Errorf("%q, at home %v: got %q, %v after dialling %v; want %v", tt.ips, atHome, data, err, *dialled, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	c, _ := client(t, map[string]string{"cal.test": "203.0.113.7", "nas.test": "10.0.0.2"}, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/inward":
			http.Redirect(w, r, "http://nas.test/", http.StatusFound)
		case "/loop":
			http.Redirect(w, r, r.URL.String(), http.StatusFound)
		case "/large":
			_, _ = w.Write(make([]byte, MaxBytes+1))
		default:
			http.NotFound(w, r)
		}
	})
	for address, want := range map[string]string{
		"http://cal.test/inward": "home network", "http://cal.test/loop": "couldn't reach", "http://cal.test/large": "20 MB",
		"http://cal.test/gone": "404", "ftp://cal.test/": "must start with", "cal.test": "must start with",
	} {
		_, err := c.Get(t.Context(), address+"?key=sesame", false)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "sesame") {
			t.Errorf("%s: got %v, want %q and no secret", address, err, want)
		}
	}
}
