package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
)

// The locks here are the kernel's, so they end with their process however it ends.

const (
	// lockPatience outlasts a look by botRuns, and the exit of a bot just killed.
	lockPatience = time.Second
	maxTerminals = 64
)

// lockBot makes this process the home's one bot.
func (p *process) lockBot(ctx context.Context) (*flock.Flock, error) {
	if err := p.makeHome(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	lock := flock.New(p.config.LockPath())
	_, err := lock.TryLockContext(ctx, lockPatience/50)
	if errors.Is(err, context.DeadlineExceeded) {
		err = i18n.T(
			"%s 폴더에서 봇이 이미 실행 중이에요. 먼저 그 봇을 끄거나, 터미널에서 대화하려면 jipsa run 을 실행해 주세요.",
			"A bot is already running on %s. Stop that one first, or run `jipsa run` to chat in the terminal.").F(p.config.Home).Err()
	}
	return lock, err
}

func (p *process) botRuns() bool {
	lock := flock.New(p.config.LockPath())
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// lockTerminal takes the first terminal chat that no other process has, so that
// someone with one window always finds their own conversation.
func (p *process) lockTerminal() (family.Chat, *flock.Flock, error) {
	for n := 1; n <= maxTerminals; n++ {
		lock := flock.New(filepath.Join(p.config.Home, fmt.Sprintf("terminal-%d.lock", n)))
		if ours, err := lock.TryLock(); ours || err != nil {
			return family.Chat{Thread: strconv.Itoa(n)}, lock, err
		}
	}
	return family.Chat{}, nil, i18n.T("터미널 대화가 벌써 %d개 열려 있어요. 하나를 닫아 주세요.",
		"%d terminal chats are open already. Please close one.").F(maxTerminals).Err()
}
