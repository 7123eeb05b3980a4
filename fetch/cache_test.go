package fetch_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

func serveCached(t *testing.T, repo *githubtest.Repo) (*githubtest.Server, fetch.Options) {
	server, opts := serve(t, repo)
	opts.CacheDir = filepath.Join(t.TempDir(), "cache")
	return server, opts
}

// wantFresh compares a cached run with one that has no cache, and returns what the cached one cost.
func wantFresh(t *testing.T, server *githubtest.Server, opts fetch.Options) githubtest.Stats {
	t.Helper()
	server.ResetStats()
	got, stats := text(t, mustFetch(t, opts)), server.Stats()
	opts.CacheDir = ""
	golden.Same(t, got, text(t, mustFetch(t, opts)))
	return stats
}

func TestRequestsFollowTheRange(t *testing.T) {
	repo := manyPulls(300)
	server, opts := serveCached(t, repo)
	mustFetch(t, opts)
	wantRequests(t, server, 1+2+6) // opening, 600 commits, 300 pull requests
	mustFetch(t, opts)
	wantRequests(t, server, 1)

	repo.Land(githubtest.PR{Number: 301, Fork: true})
	if stats := wantFresh(t, server, opts); stats.Requests != 4 || stats.Bodies != 1 {
		t.Errorf("one more merge cost %+v", stats)
	}
	server.ResetStats()
	opts.From, opts.CacheDir = repo.SHA("pr:290"), ""
	mustFetch(t, opts)
	wantRequests(t, server, 3)
}

func TestEditsReachACachedRun(t *testing.T) {
	repo := manyPulls(300)
	server, opts := serveCached(t, repo)
	mustFetch(t, opts)
	for _, edits := range []int{1, 150, 300} {
		for number := 1; number <= edits; number++ {
			repo.Edit(number, func(pr *githubtest.PR) { pr.Labels = []string{fmt.Sprint("kind/", edits)} })
		}
		if stats := wantFresh(t, server, opts); stats.Bodies != edits {
			t.Errorf("%d edits cost %+v", edits, stats)
		}
	}
}

func TestAnEditBuriedUnderOtherUpdatesIsNotMissed(t *testing.T) {
	repo := manyPulls(2)
	server, opts := serveCached(t, repo)
	mustFetch(t, opts)
	repo.Edit(1, func(pr *githubtest.PR) { pr.Body = "Edited" })
	buryRecent(repo)
	wantFresh(t, server, opts)
}

func TestNoPullRequestIsNotRememberedAtOnce(t *testing.T) {
	repo := parse(t, "[{tag: v1}, {pr: 1, by: rebase}]")
	buryRecent(repo)
	server, opts := serveCached(t, repo)
	server.Lag(1)
	wantPulls(t, mustFetch(t, opts))
	server.Lag()
	wantPulls(t, mustFetch(t, opts), 1)
}

func TestOldDirectPushesAreNotAskedAboutAgain(t *testing.T) {
	repo := manyPulls(0)
	for i := range 250 {
		repo.Push("main", githubtest.Commit{Message: fmt.Sprint("Push ", i)})
	}
	repo.Land(githubtest.PR{Number: 1, By: githubtest.Squash})
	server, opts := serveCached(t, repo)
	mustFetch(t, opts)
	if stats := wantFresh(t, server, opts); stats.Requests != 1 {
		t.Errorf("the second run cost %+v", stats)
	}
}

func TestAFailedRunResumes(t *testing.T) {
	server, opts := serveCached(t, manyPulls(200))
	opts.Retries, opts.Concurrency = -1, 1
	server.SetFaults(func(r githubtest.Request) githubtest.Fault {
		if r.Seq > 1+2+3 {
			return githubtest.Fault500
		}
		return githubtest.NoFault
	})
	wantError(t, opts, false, "reading pull requests")
	server.SetFaults(nil)
	if stats := wantFresh(t, server, opts); stats.Requests != 2 || stats.Bodies != 50 {
		t.Errorf("the rest cost %+v", stats)
	}
}

func TestABadCacheCostsOnlyRequests(t *testing.T) {
	server, opts := serveCached(t, manyPulls(20))
	mustFetch(t, opts)
	for name, damage := range map[string]func([]byte) []byte{
		"emptied":    func([]byte) []byte { return nil },
		"cut":        func(b []byte) []byte { return b[:len(b)/2] },
		"lengthened": func(b []byte) []byte { return append(b, 0) },
	} {
		files, err := filepath.Glob(filepath.Join(opts.CacheDir, "*", "*"))
		must(t, err)
		for _, file := range files {
			data, err := os.ReadFile(file)
			must(t, err)
			must(t, os.WriteFile(file, damage(data), 0o600))
		}
		if stats := wantFresh(t, server, opts); stats.Bodies != 20 {
			t.Errorf("%s: a damaged cache was used: %+v", name, stats)
		}
	}
	opts.CacheDir = filepath.Join(t.TempDir(), "a-file")
	must(t, os.WriteFile(opts.CacheDir, nil, 0o600))
	wantFresh(t, server, opts)
}

func TestRunsAtOnceShareACache(t *testing.T) {
	server, opts := serveCached(t, manyPulls(60))
	together(t, []string{"a", "b", "c", "d"}, func(s string) string { return s }, func(t *testing.T, _ string) {
		if got := len(mustFetch(t, opts).Range.PullRequests); got != 60 {
			t.Errorf("%d pull requests", got)
		}
	})
	if stats := wantFresh(t, server, opts); stats.Requests != 1 {
		t.Errorf("the next run cost %+v", stats)
	}
}
