package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"sync"

	"github.com/relnotes/relnotes/internal/app/review"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/templates/theme"
)

//go:embed page
var files embed.FS

type (
	nothing     struct{}
	saveRequest struct {
		Steps []review.Step `json:"steps"`
	}
	undoRequest struct {
		Undo string `json:"undo"`
	}
)

func routes(session *review.Session) http.Handler {
	var turn, githubTurn sync.Mutex
	mux := http.NewServeMux()
	mux.Handle("GET /api/review", api(&turn, func(*http.Request, nothing) (review.Overview, error) {
		return session.Overview()
	}))
	// GitHub may be slow, so reading it has a turn of its own, and saving goes on meanwhile.
	mux.Handle("POST /api/refresh", api(&githubTurn, func(r *http.Request, _ nothing) (nothing, error) {
		return nothing{}, session.Fetch(r.Context(), &turn)
	}))
	mux.Handle("GET /api/pulls/{number}", api(&turn, func(r *http.Request, _ nothing) (review.Detail, error) {
		number, err := pullref.Parse(r.PathValue("number"))
		if err != nil {
			return review.Detail{}, err
		}
		return session.Detail(number)
	}))
	mux.Handle("POST /api/pulls/{number}/preview", api(&turn, func(r *http.Request, form review.Form) (review.Preview, error) {
		number, err := pullref.Parse(r.PathValue("number"))
		if err != nil {
			return review.Preview{}, err
		}
		return session.Preview(number, form)
	}))
	// Closing the tab must not stop a write half way.
	mux.Handle("POST /api/save", api(&turn, func(r *http.Request, in saveRequest) (review.Saved, error) {
		return session.Save(context.WithoutCancel(r.Context()), in.Steps)
	}))
	mux.Handle("POST /api/undo", api(&turn, func(r *http.Request, in undoRequest) (review.Saved, error) {
		return session.Undo(context.WithoutCancel(r.Context()), in.Undo)
	}))
	mux.Handle("GET /document.md", document(&turn, "text/plain", session.Markdown))
	mux.Handle("GET /document.html", document(&turn, "text/html", session.HTML))
	mux.HandleFunc("GET /theme.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
		_, _ = io.WriteString(w, theme.CSS)
	})
	mux.HandleFunc("GET /", servePage)
	return mux
}

func servePage(w http.ResponseWriter, r *http.Request) {
	if path.Ext(r.URL.Path) == ".js" { // Windows may know scripts as plain text, which no browser runs
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	page, _ := fs.Sub(files, "page") // embedded, so it is there
	http.FileServerFS(page).ServeHTTP(w, r)
}

// api decodes a request, waits for its turn, and encodes the answer.
func api[In, Out any](turn *sync.Mutex, answer func(*http.Request, In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var in In
		if r.Method == http.MethodPost {
			if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
				refuse(w, http.StatusUnsupportedMediaType, errors.New("the request must be JSON"))
				return
			}
			err := json.NewDecoder(r.Body).Decode(&in)
			if errors.As(err, new(*http.MaxBytesError)) {
				refuse(w, http.StatusRequestEntityTooLarge, errors.New("the request is too large"))
				return
			}
			if err != nil {
				refuse(w, http.StatusBadRequest, err)
				return
			}
		}
		turn.Lock()
		defer turn.Unlock()
		out, err := answer(r, in)
		if err != nil {
			refuse(w, statusOf(err), err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(out) // it fails only if the page has gone
	}
}

func document(turn *sync.Mutex, mediaType string, render func(context.Context) ([]byte, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		turn.Lock()
		defer turn.Unlock()
		text, err := render(r.Context())
		if err != nil {
			http.Error(w, err.Error(), statusOf(err))
			return
		}
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'") // the page has a stricter one of its own
		w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
		_, _ = w.Write(text)
	}
}

func statusOf(err error) int {
	if failure.IsInput(err) {
		return http.StatusUnprocessableEntity
	}
	return http.StatusInternalServerError
}

func refuse(w http.ResponseWriter, status int, err error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(struct {
		Error string `json:"error"`
		Hint  string `json:"hint"`
	}{err.Error(), failure.Hint(err)})
}
