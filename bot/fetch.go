package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"jipsa/internal/i18n"
	"jipsa/internal/store"
	"jipsa/internal/tool"
)

const (
	// maxDownload is the largest file that Telegram hands to a bot.
	maxDownload = 20 << 20
	// fetchAttempts is how often a file is asked for, with someone waiting.
	fetchAttempts = 5
	// maxFetchPause is the longest retry_after that is sat out between two attempts.
	maxFetchPause = time.Minute
)

var errTooBig = i18n.T(
	"파일이 너무 커요. 텔레그램은 20MB가 넘는 파일을 저에게 전해 주지 않아요. 더 작게 나눠서 보내 주세요.",
	"That file is too big: Telegram doesn't hand me files over 20 MB. Please send it in smaller parts.",
).Err()

// fetch returns a file that a person sent. Its errors are sentences for them.
func (b *Bot) fetch(ctx context.Context, file tool.File) ([]byte, error) {
	if file.Size > maxDownload {
		return nil, errTooBig
	}
	var backoff time.Duration
	for attempt := 1; ; attempt++ {
		data, err := b.Account.download(ctx, file.Handle)
		switch {
		case err == nil:
			return data, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, errTooBig), blames(err, "too big"):
			return nil, errTooBig
		}
		unknown := refusedWith(err, http.StatusBadRequest) && !blames(err, "temporarily")
		if unknown || attempt == fetchAttempts || retryAfter(err) > maxFetchPause {
			b.Log.Warn("Can't download a file that was sent in.", "attempts", attempt, "error", err)
			return nil, i18n.T("텔레그램에서 파일을 받아 오지 못했어요. 조금 뒤에 다시 보내 주세요.",
				"I couldn't get that file from Telegram. Please send it again in a moment.").Err()
		}
		backoff = nextBackoff(backoff)
		if !store.Sleep(ctx, max(backoff, retryAfter(err))) {
			return nil, ctx.Err()
		}
	}
}

// download asks for a file's link anew, since links expire, and reads it whole.
func (a Account) download(ctx context.Context, fileID string) (data []byte, err error) {
	defer func() { err = a.withoutToken(err) }()
	var link struct {
		Path string `json:"file_path"`
		Size int64  `json:"file_size"`
	}
	if err := a.call(ctx, "getFile", 0, map[string]string{"file_id": fileID}, &link); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, transferTimeout(link.Size))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.Server+"/file/bot"+a.Token+"/"+link.Path, nil)
	if err != nil {
		return nil, err
	}
	response, err := a.HTTP.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP %d", response.StatusCode)
	}
	switch data, err = io.ReadAll(io.LimitReader(response.Body, maxDownload+1)); {
	case err != nil:
		return nil, err
	case len(data) > maxDownload:
		return nil, errTooBig
	case link.Size != 0 && int64(len(data)) != link.Size:
		return nil, fmt.Errorf("got %d bytes of a file of %d", len(data), link.Size)
	}
	return data, nil
}
