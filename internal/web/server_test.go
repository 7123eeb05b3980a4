package web

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/demo"
	"github.com/relnotes/relnotes/internal/app/review"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/notes"
)

func TestTheServerAnswersOnlyItsOwnPage(t *testing.T) {
	session, err := review.Open(t.Context(), review.Options{
		Store: mapfile.Store{Folders: []string{t.TempDir()}}, Notes: notes.Options{Rules: new(notes.DefaultRules())},
		Fetch: func(context.Context, notes.Maps) (*snapshot.Snapshot, error) { return demo.Snapshot() },
	})
	if err != nil {
		t.Fatal(err)
	}
	server, err := Listen(0, session.Folder())
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = server.Serve(t.Context(), session) }()
	root := strings.TrimSuffix(server.URL(), "/"+server.secret+"/")
	save := server.URL() + "api/save"
	for name, c := range map[string]struct {
		url, body, header, value string
		want                     int
	}{
		"the page":       {url: server.URL(), want: 200},
		"its own origin": {save, "{}", "Origin", root, 200},
		"no secret":      {url: root + "/api/review", want: 404},
		"a wrong secret": {url: root + "/" + strings.ToLower(server.secret) + "/", want: 404},
		"another name":   {server.URL(), "", "Host", "localhost", 421},
		"another origin": {save, "{}", "Origin", "http://127.0.0.1:1", 403},
		"a form":         {save, "{}", "Content-Type", "text/plain", 415},
		"too much":       {url: save, body: `{"x": "` + strings.Repeat("a", requestSize) + `"}`, want: 413},
		"not JSON":       {url: save, body: "{", want: 400},
		"not in range":   {url: server.URL() + "api/pulls/1", want: 422},
	} {
		method := http.MethodGet
		if c.body != "" {
			method = http.MethodPost
		}
		request, _ := http.NewRequestWithContext(t.Context(), method, c.url, strings.NewReader(c.body))
		request.Header.Set("Content-Type", "application/json")
		if c.header != "" {
			request.Header.Set(c.header, c.value)
		}
		request.Host = request.Header.Get("Host")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(name, err)
		}
		_ = response.Body.Close()
		if response.StatusCode != c.want {
			t.Errorf("%s: got %d, want %d", name, response.StatusCode, c.want)
		}
	}
	for _, want := range []struct {
		status int
		url    string
	}{{200, server.URL()}, {410, server.OneTimeURL()}} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.OneTimeURL(), nil)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		if response.StatusCode != want.status || response.Request.URL.String() != want.url {
			t.Errorf("the one-time address: got %d at %s, want %v", response.StatusCode, response.Request.URL, want)
		}
	}
	if second, err := Listen(0, session.Folder()); err != nil || strings.HasPrefix(second.URL(), root+"/") {
		t.Errorf("a second server for the folder: %v", err)
	}
}

func TestAnUnusedTicketExpires(t *testing.T) {
	old := newTicket()
	old.expires = old.expires.Add(-2 * ticketLife)
	if old.use() {
		t.Error("it was taken")
	}
}
