// Package testnet serves HTTP over in-memory connections, so that a test can
// run real clients against a fake server on testing/synctest's clock.
package testnet

import (
	"context"
	"net"
	"net/http"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Network is a set of named servers that only its own Client can reach.
type Network struct {
	t     testing.TB
	mu    sync.Mutex
	hosts map[string]*listener
}

// New returns an empty network. Its servers stop when the test ends.
func New(t testing.TB) *Network {
	return &Network{t: t, hosts: map[string]*listener{}}
}

// Serve answers http://host with handler until stop is called. Before and
// after, connections to host are refused.
func (n *Network) Serve(host string, handler http.Handler) (stop func()) {
	l := &listener{conns: make(chan net.Conn), closed: make(chan struct{})}
	n.mu.Lock()
	n.hosts[host] = l
	n.mu.Unlock()

	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Hour}
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(l) }) // It ends with ErrServerClosed.
	stop = func() {
		_ = server.Close() // Closing pipes cannot fail.
		serving.Wait()
	}
	n.t.Cleanup(stop)
	return stop
}

// Client returns a client that reaches this network's servers and no others.
func (n *Network) Client() *http.Client {
	transport := &http.Transport{DialContext: n.dial}
	n.t.Cleanup(transport.CloseIdleConnections)
	return &http.Client{Transport: transport}
}

func (n *Network) dial(ctx context.Context, network, addr string) (net.Conn, error) {
	host, _, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, err
	}
	refused := &net.OpError{Op: "dial", Net: network, Err: syscall.ECONNREFUSED}
	n.mu.Lock()
	l := n.hosts[host]
	n.mu.Unlock()
	if l == nil {
		return nil, refused
	}
	client, server := net.Pipe()
	select {
	case l.conns <- server:
		return client, nil
	case <-l.closed:
		return nil, refused
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

type listener struct {
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *listener) Addr() net.Addr { return &net.UnixAddr{Name: "testnet", Net: "pipe"} }
