package sandbox

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// drainTime bounds the wait for output from a process that outlived its command.
const drainTime = time.Second

// execute runs argv, collects its output and leaves none of its processes behind.
func execute(ctx context.Context, argv []string, dir string, env []string, timeout time.Duration) (Result, error) {
	// The kernel sends the signal of --die-with-parent when the thread that
	// started bubblewrap ends, so no other goroutine may take and end this one.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	// With a pipe of our own, Wait returns when the command ends, even if a
	// background process still holds the other end.
	r, w, err := os.Pipe()
	if err != nil {
		return Result{}, err
	}
	defer r.Close()

	timed, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	cmd := exec.CommandContext(timed, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, env, w, w
	killTree, err := startTree(cmd)
	_ = w.Close()
	if err != nil {
		return Result{}, fmt.Errorf("start the command: %w", err)
	}

	out := ends{each: MaxOutput / 2}
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		_, _ = io.Copy(&out, r) // fails only when r is closed below
	}()

	err = cmd.Wait()
	stopped := err != nil && timed.Err() != nil
	killTree()
	giveUp := time.AfterFunc(drainTime, func() { _ = r.Close() })
	defer giveUp.Stop()
	<-drained

	switch {
	case cmd.ProcessState == nil:
		return Result{}, fmt.Errorf("wait for the command: %w", err)
	case stopped && ctx.Err() != nil:
		return Result{}, ctx.Err()
	}
	return Result{Output: out.String(), Size: out.size, Status: exitStatus(cmd.ProcessState), TimedOut: stopped}, nil
}

// ends keeps the first and the last bytes written to it.
type ends struct {
	each       int // how many to keep at each end
	head, tail []byte
	size       int64
}

func (e *ends) Write(p []byte) (int, error) {
	e.size += int64(len(p))
	n := min(len(p), e.each-len(e.head))
	e.head = append(e.head, p[:n]...)
	e.tail = append(e.tail, p[n:]...)
	if len(e.tail) > 2*e.each {
		e.tail = append(e.tail[:0], e.tail[len(e.tail)-e.each:]...)
	}
	return len(p), nil
}

func (e *ends) String() string {
	cut := e.size - 2*int64(e.each)
	if cut <= 0 {
		return string(e.head) + string(e.tail)
	}
	return fmt.Sprintf("%s\n[… %d bytes cut …]\n%s", e.head, cut, e.tail[len(e.tail)-e.each:])
}
