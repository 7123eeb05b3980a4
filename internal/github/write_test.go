package github

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	gogithub "github.com/google/go-github/v60/github"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

func connect(t *testing.T, address string, opts Options) *Client {
	opts.Endpoints = EndpointsAt(address)
	if opts.Token == "" {
		opts.Token = githubtest.Token
	}
	client, err := New(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

func failing(t *testing.T, opts Options, pick func(githubtest.Request) githubtest.Fault) (*githubtest.Server, *Client) {
	server := githubtest.New(t, githubtest.NewRepo("acme/widget"))
	server.SetFaults(pick)
	return server, connect(t, server.URL, opts)
}

func always(fault githubtest.Fault) func(githubtest.Request) githubtest.Fault {
	return func(githubtest.Request) githubtest.Fault { return fault }
}

func writesMeet(fault githubtest.Fault) func(githubtest.Request) githubtest.Fault {
	return func(r githubtest.Request) githubtest.Fault {
		if r.Write() {
			return fault
		}
		return githubtest.NoFault
	}
}

func listReleases(ctx context.Context, c *Client) ([]*gogithub.RepositoryRelease, error) {
	return List[gogithub.RepositoryRelease](ctx, c, "repos/acme/widget/releases", nil)
}

func readREST(ctx context.Context, c *Client) error {
	_, err := listReleases(ctx, c)
	return err
}

func readGraphQL(ctx context.Context, c *Client) error {
	return c.Do(ctx, func(ctx context.Context) error {
		var query struct{ Viewer struct{ Login string } }
		_, err := c.Query(ctx, &query, nil)
		return err
	})
}

func create(c *Client) Request {
	return func(ctx context.Context) error {
		_, _, err := c.REST.Repositories.CreateRelease(ctx, "acme", "widget", &gogithub.RepositoryRelease{TagName: new("v1")})
		return err
	}
}

func writeBlindly(ctx context.Context, c *Client) error {
	return c.Write(ctx, "contents: write", func(context.Context) (Request, error) { return create(c), nil })
}

func writeIfAbsent(ctx context.Context, c *Client) error {
	return c.Write(ctx, "contents: write", func(ctx context.Context) (Request, error) {
		releases, err := listReleases(ctx, c)
		if len(releases) > 0 {
			return nil, err
		}
		return create(c), err
	})
}

func TestAWriteBacksOffThoughTheReadsBetweenSucceed(t *testing.T) {
	t.Parallel()
	var arrivals []time.Time
	server, client := failing(t, Options{Retries: 3}, func(r githubtest.Request) githubtest.Fault {
		if r.Write() {
			arrivals = append(arrivals, time.Now())
		}
		return writesMeet(githubtest.Fault500)(r)
	})
	err := writeIfAbsent(t.Context(), client)
	if server.Stats().Writes != 4 || err == nil || !strings.Contains(err.Error(), "gave up after 4 attempts") {
		t.Fatalf("got %v after %+v", err, server.Stats())
	}
	for i := range 3 {
		if gap := arrivals[i+1].Sub(arrivals[i]); gap < 250*time.Millisecond<<i {
			t.Errorf("retry %d came after only %s", i+1, gap)
		}
	}
}

func TestTheLastAttemptOfAWriteMayHaveWorked(t *testing.T) {
	server, client := failing(t, Options{Retries: -1}, writesMeet(githubtest.FaultDrop))
	if err := writeIfAbsent(t.Context(), client); err != nil || len(server.Releases()) != 1 {
		t.Errorf("got %v, and %+v", err, server.Releases())
	}
}

func TestAnOrganizationsRuleIsNotBlamedOnAPermission(t *testing.T) {
	for fault, wantHint := range map[githubtest.Fault]string{
		githubtest.FaultSAML: githubtest.SignOnURL, githubtest.FaultIPAllowList: "IP allow list",
	} {
		for _, call := range []func(context.Context, *Client) error{readREST, readGraphQL, writeBlindly} {
			_, client := failing(t, Options{}, always(fault))
			err := call(t.Context(), client)
			hint := failure.Hint(err)
			if Status(err) != http.StatusForbidden || client.Requests() != 1 || !strings.Contains(hint, wantHint) ||
				strings.Contains(err.Error()+hint, "permission") {
				t.Errorf("%s: got %v, hint %q, after %d requests", fault, err, hint, client.Requests())
			}
		}
	}
}

func TestAHugeComparisonIsAskedForOnce(t *testing.T) {
	server, client := failing(t, Options{}, nil)
	server.Repo.TooLargeToCompare = true
	err := client.Do(t.Context(), func(ctx context.Context) error {
		_, _, err := client.REST.Repositories.CompareCommits(ctx, "acme", "widget", "main", "main", nil)
		return err
	})
	if Status(err) != http.StatusInternalServerError || client.Requests() != 1 {
		t.Errorf("got %v after %d requests", err, client.Requests())
	}
}

func TestA401IsRetriedOnceIfTheTokenMayBeNew(t *testing.T) {
	t.Parallel()
	for token, wantRequests := range map[string]int{"ghp_wrong": 1, "ghs_wrong": 2} {
		_, client := failing(t, Options{Token: token}, nil)
		client.started = client.started.Add(-newTokenLag)
		if err := readGraphQL(t.Context(), client); Status(err) != http.StatusUnauthorized || client.Requests() != wantRequests {
			t.Errorf("%s: got %v after %d requests", token, err, client.Requests())
		}
	}
	server, client := failing(t, Options{}, func(r githubtest.Request) githubtest.Fault {
		if r.Seq == 2 {
			return githubtest.Fault401
		}
		return githubtest.NoFault
	})
	client.started = client.started.Add(-newTokenLag)
	if err := writeIfAbsent(t.Context(), client); err != nil || server.Stats().Writes != 2 {
		t.Errorf("a token that has worked: got %v after %+v", err, server.Stats())
	}
}

func TestAListHasEachItemOnceWhileItsPagesChangeSize(t *testing.T) {
	t.Parallel()
	server, client := failing(t, Options{}, func(r githubtest.Request) githubtest.Fault {
		if r.Seq >= 2 && r.Seq <= 5 { // down to pages of 12, which do not divide 100
			return githubtest.Fault504
		}
		return githubtest.NoFault
	})
	for range 250 {
		server.AddRelease(githubtest.Release{Tag: "v1", Draft: true})
	}
	releases, err := listReleases(t.Context(), client)
	if err != nil || len(releases) != 250 {
		t.Fatalf("got %d releases, %v", len(releases), err)
	}
	for i, release := range releases {
		if release.GetID() != int64(250-i) {
			t.Fatalf("item %d has the ID %d", i, release.GetID())
		}
	}
}

// No request is made here.
func TestOnlyTheAPIsOwnUploadHostIsAccepted(t *testing.T) {
	for _, c := range []struct {
		api, upload string
		isSafe      bool
	}{
		{"https://api.github.com", "https://uploads.github.com", true},
		{"https://api.acme.ghe.com", "https://uploads.acme.ghe.com", true},
		{"https://git.example/api/v3", "https://git.example/api/uploads", true},
		{"https://git.example/api/v3", "https://uploads.git.example", true},
		{"https://api.github.com", "http://uploads.github.com", false},
		{"https://api.github.com", "https://uploads.github.com.example", false},
		{"https://api.acme.ghe.com", "https://uploads.github.com", false},
		{"https://git.example/api/v3", "https://uploads.github.com", false},
		{"https://api.git.example/api/v3", "https://uploads.git.example", false},
		{"https://api.github.com", "", false},
	} {
		_, err := connect(t, c.api, Options{}).UploadURL(c.upload + "/repos/a/b/releases/1/assets{?name,label}")
		if (err == nil) != c.isSafe {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

// A slowFile gives each piece after a delay.
type slowFile struct {
	io.ReaderAt
	delay time.Duration
}

func (f slowFile) ReadAt(p []byte, offset int64) (int, error) {
	time.Sleep(f.delay)
	return f.ReaderAt.ReadAt(p, offset)
}

func TestAnUploadEndsWhenItStallsAndNotWhenItIsLong(t *testing.T) {
	t.Parallel()
	const timeout = 250 * time.Millisecond
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		if r.URL.Query().Get("name") == "stalls" {
			<-r.Context().Done()
		}
		_, _ = io.WriteString(w, `{"state":"uploaded"}`)
	}))
	defer server.Close()
	client := connect(t, server.URL, Options{Timeout: timeout})
	to, err := client.UploadURL(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	content := bytes.NewReader(make([]byte, 32*32<<10)) // net/http reads 32 KiB at a time
	_, err = client.Upload(t.Context(), to, "slow", io.NewSectionReader(slowFile{content, timeout / 5}, 0, content.Size()))
	if err != nil {
		t.Errorf("a slow upload: %v", err)
	}
	_, err = client.Upload(t.Context(), to, "stalls", io.NewSectionReader(content, 0, content.Size()))
	if err == nil || !strings.Contains(err.Error(), "did not respond within 1s") {
		t.Errorf("a stalled upload: %v", err)
	}
}
