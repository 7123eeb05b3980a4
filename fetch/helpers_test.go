package fetch_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

// serve returns the fake, and options that fetch v1..main from it.
func serve(t *testing.T, repo *githubtest.Repo) (*githubtest.Server, fetch.Options) {
	server := githubtest.New(t, repo)
	return server, fetch.Options{Repo: repo.Name(), Token: githubtest.Token, APIURL: server.URL, From: "v1", To: "main"}
}

func parse(t *testing.T, history string) *githubtest.Repo {
	t.Helper()
	repo, err := githubtest.Parse("acme/widget", history)
	must(t, err)
	return repo
}

// manyPulls has pull requests 1 to n after the tag v1, each merged from a fork.
func manyPulls(n int) *githubtest.Repo {
	repo := githubtest.NewRepo("acme/widget")
	repo.Tag("v1", "")
	for number := 1; number <= n; number++ {
		repo.Land(githubtest.PR{Number: number, Author: "ana", Fork: true, Body: githubtest.Note("Changed."), Labels: []string{"kind/bug"}})
	}
	return repo
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustFetch(t *testing.T, opts fetch.Options) *snapshot.Snapshot {
	t.Helper()
	snap, err := fetch.Range(t.Context(), opts)
	must(t, err)
	return snap
}

func text(t *testing.T, snap *snapshot.Snapshot) string {
	t.Helper()
	var out strings.Builder
	must(t, snap.Write(&out))
	return out.String()
}

func wantPulls(t *testing.T, snap *snapshot.Snapshot, want ...int) {
	t.Helper()
	if !slices.Equal(snap.Range.PullRequests, want) {
		t.Errorf("pull requests %v, want %v", snap.Range.PullRequests, want)
	}
}

func wantRequests(t *testing.T, server *githubtest.Server, want int) {
	t.Helper()
	if got := server.Stats().Requests; got != want {
		t.Errorf("%d requests, want %d", got, want)
	}
	server.ResetStats()
}

// wantError looks for the part in the message or its hint.
func wantError(t *testing.T, opts fetch.Options, isInput bool, part string) {
	t.Helper()
	snap, err := fetch.Range(t.Context(), opts)
	if err == nil || snap != nil {
		t.Fatalf("got a snapshot, want an error with %q", part)
	}
	if !strings.Contains(err.Error()+failure.Hint(err), part) || failure.IsInput(err) != isInput {
		t.Errorf("error %q (hint %q, input %t), want %q (input %t)", err, failure.Hint(err), failure.IsInput(err), part, isInput)
	}
}

// together runs subtests at once, however few cores there are, since they mostly wait.
func together[T any](t *testing.T, cases []T, name func(T) string, run func(*testing.T, T)) {
	var group sync.WaitGroup
	for _, c := range cases {
		group.Go(func() { t.Run(name(c), func(t *testing.T) { run(t, c) }) })
	}
	group.Wait()
}
