package fetch_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

func TestOnlyAuthorsWhomSearchShowsToBeNewAreFirstTimers(t *testing.T) {
	repo := githubtest.NewRepo("acme/widget")
	repo.Land(githubtest.PR{Number: 1, Author: "private"})
	repo.Land(githubtest.PR{Number: 2, Author: "unindexed"})
	repo.Tag("v1", "")
	repo.Land(githubtest.PR{Number: 3, Author: "private"})
	repo.Land(githubtest.PR{Number: 4, Author: "shy"})
	repo.Land(githubtest.PR{Number: 5, Author: "new"})
	together := time.Date(2024, 6, 1, 0, 0, 0, 0, time.UTC)
	repo.Land(githubtest.PR{Number: 6, Author: "stacker", Date: together})
	repo.Land(githubtest.PR{Number: 7, Author: "stacker", Date: together})
	repo.Land(githubtest.PR{Number: 8, Author: "unindexed", Date: time.Now()})
	repo.PrivateUsers = []string{"private", "shy"}
	server, opts := serve(t, repo)
	server.LagSearch(8)
	opts.FirstTimers, opts.CacheDir = true, t.TempDir()
	if got := *mustFetch(t, opts).FirstTimers; !slices.Equal(got, []string{"new", "stacker"}) {
		t.Errorf("first-timers %q", got)
	}
	repo.PrivateUsers = nil
	if got := *mustFetch(t, opts).FirstTimers; !slices.Equal(got, []string{"new", "shy", "stacker"}) {
		t.Errorf("first-timers %q once the profiles are public", got)
	}
}

func TestTheOwnersTemplateCountsBesideTheEnds(t *testing.T) {
	repo := manyPulls(1)
	repo.OwnerTemplate = "The owner's"
	repo.Branch("old", "")
	repo.Push("old", githubtest.Commit{Message: "Add a template", Files: map[string]string{"pull_request_template.md": "Our own"}})
	_, opts := serve(t, repo)
	for to, want := range map[string][]string{"main": {"The owner's"}, "old": {"Our own", "The owner's"}} {
		opts.To = to
		if got := mustFetch(t, opts).PullRequestTemplates; !slices.Equal(got, want) {
			t.Errorf("templates %q at %s, want %q", got, to, want)
		}
	}
}

func TestFilesThatNeverLoadAreUnknownInEachRun(t *testing.T) {
	repo := githubtest.NewRepo("acme/widget")
	repo.Tag("v1", "")
	for number := 1; number <= 30; number++ {
		repo.Land(githubtest.PR{Number: number, Files: []string{"a.go"}, BrokenFiles: number == 3})
	}
	server, opts := serve(t, repo)
	opts.Files, opts.Retries, opts.CacheDir = true, 1, t.TempDir()
	for range 2 {
		most := 0
		server.SetFaults(func(req githubtest.Request) githubtest.Fault {
			most = max(most, strings.Count(req.Query, "changedFiles"))
			return githubtest.NoFault
		})
		for _, pr := range mustFetch(t, opts).PullRequests {
			if isBroken := pr.Number == 3; pr.MoreFiles != isBroken || (len(pr.Files) == 0) != isBroken {
				t.Errorf("#%d has files %q, more %t", pr.Number, pr.Files, pr.MoreFiles)
			}
		}
		if most == 0 || most > 25 {
			t.Errorf("asked for the files of %d at once, want 1 to 25", most)
		}
	}
}

func TestAnOutageWhileListingFilesFailsTheRun(t *testing.T) {
	server, opts := serve(t, manyPulls(1))
	opts.Files, opts.Retries = true, 1
	isDown := false
	server.SetFaults(func(req githubtest.Request) githubtest.Fault {
		isDown = isDown || strings.Contains(req.Query, "changedFiles")
		if isDown {
			return githubtest.Fault502
		}
		return githubtest.NoFault
	})
	wantError(t, opts, false, "listing changed files")
}

func TestANullCommitLosesNoPullRequest(t *testing.T) {
	repo := manyPulls(0)
	repo.Branch("feature", "")
	repo.Land(githubtest.PR{Number: 1, Base: "feature"})
	repo.Land(githubtest.PR{Number: 2, Head: "feature", By: githubtest.Squash, NullCommit: true})
	_, opts := serve(t, repo)
	var log []string
	opts.Retries, opts.Log = 1, func(line string) { log = append(log, line) }
	wantPulls(t, mustFetch(t, opts), 1, 2)
	if !strings.Contains(strings.Join(log, "\n"), "failing to list the commits of #2") {
		t.Errorf("no warning in %q", log)
	}
}

func TestFindsEveryPullRequestOfAStack(t *testing.T) {
	repo := manyPulls(0)
	repo.Branch("other", "")
	repo.Land(githubtest.PR{Number: 9, Base: "other", Head: "first"}) // an earlier use of the name, outside the range
	repo.LandStack(
		githubtest.PR{Number: 1, Head: "first"}, githubtest.PR{Number: 2, Head: "second"},
		githubtest.PR{Number: 3, Head: "third"}, githubtest.PR{Number: 4, Head: "fourth"})
	server, opts := serve(t, repo)
	opts.CacheDir = t.TempDir()
	for number := 10; number < 110; number++ { // these push the stack off the page of recent merges
		repo.Land(githubtest.PR{Number: number, Base: "other"})
	}
	wantPulls(t, mustFetch(t, opts), 1, 2, 3, 4)
	server.ResetStats()
	wantPulls(t, mustFetch(t, opts), 1, 2, 3, 4)
	wantRequests(t, server, 1)
}

func TestRenamedAndDeletedLabelsReachACachedRun(t *testing.T) {
	repo := manyPulls(0)
	for number := 1; number <= 120; number++ {
		repo.Land(githubtest.PR{Number: number, Fork: true, Labels: []string{"kind/bug", fmt.Sprint("area/", number)}})
	}
	server, opts := serve(t, repo)
	opts.CacheDir = t.TempDir()
	wantLabels := func(want ...string) {
		t.Helper()
		if got := mustFetch(t, opts).PullRequest(99).Labels; !slices.Equal(got, want) {
			t.Errorf("labels %q, want %q", got, want)
		}
	}
	wantLabels("kind/bug", "area/99")
	server.ResetStats()
	wantLabels("kind/bug", "area/99")
	unchanged := server.Stats().Requests
	server.ResetStats()
	repo.RenameLabel("area/99", "area/api")
	wantLabels("kind/bug", "area/api")
	wantRequests(t, server, unchanged)
	repo.DeleteLabel("area/api")
	wantLabels("kind/bug")
	server.Rename("acme/gadget")
	wantLabels("kind/bug")
	repo.RenameLabel("kind/bug", "kind/fix")
	wantLabels("kind/fix")
}
