package bottest

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/go-telegram/bot/models"
)

// maxDownload is the largest file that a bot may fetch.
const maxDownload = 20 << 20

// Upload sends a document.
func (u *User) Upload(name, mediaType string, data []byte) Message {
	unlock := u.server.lock()
	bot := u.server.bot
	id := fmt.Sprint("upload", len(bot.files))
	bot.files[id] = data
	unlock()
	return u.Send(map[string]any{
		"document": models.Document{FileID: id, FileUniqueID: id, FileName: name, MimeType: mediaType, FileSize: int64(len(data))},
	})
}

func (s *Server) getFile(req *request) (any, error) {
	id := req.params["file_id"]
	switch data, ok := s.bot.files[id]; {
	case !ok:
		return nil, errors.New("invalid file_id")
	case len(data) > maxDownload:
		return nil, errors.New("file is too big")
	default:
		return models.File{FileID: id, FileUniqueID: id, FileSize: int64(len(data)), FilePath: "documents/" + id}, nil
	}
}

// download answers /file/bot<token>/<path>. Its error page repeats the address, as a proxy's may.
func (s *Server) download(w http.ResponseWriter, r *http.Request) {
	unlock := s.lock()
	data, ok := s.bot.files[strings.TrimPrefix(r.URL.Path, "/file/bot"+s.bot.token+"/documents/")]
	unlock()
	if !ok {
		http.Error(w, "nothing at "+r.URL.Path, http.StatusNotFound)
		return
	}
	_, _ = w.Write(data) // It fails only when the client has left.
}
