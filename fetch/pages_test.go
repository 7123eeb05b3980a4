package fetch_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

func TestTakesThePageSizeFromTheAnswer(t *testing.T) {
	repo := manyPulls(300) // 600 commits
	server, opts := serve(t, repo)
	want := text(t, mustFetch(t, opts))
	for largest, pages := range map[int]int{100: 6, 250: 3, 300: 2, 1000: 2} {
		server.ResetStats()
		repo.LargestComparePage = largest
		golden.Same(t, text(t, mustFetch(t, opts)), want)
		wantRequests(t, server, 1+pages+6)
	}
}

func TestShrinksAPageThatTimesOut(t *testing.T) {
	server, opts := serve(t, manyPulls(150))
	want := text(t, mustFetch(t, opts))
	walked := false
	server.SetFaults(func(r githubtest.Request) githubtest.Fault {
		var size int
		_, query, _ := strings.Cut(r.RawQuery, "per_page=")
		_, _ = fmt.Sscan(query, &size)
		walked = walked || strings.Contains(r.Query, "history(first:$first")
		if size > 100 {
			return githubtest.Fault502HTML
		}
		return githubtest.NoFault
	})
	golden.Same(t, text(t, mustFetch(t, opts)), want)
	if walked {
		t.Error("the history was walked")
	}
}

func TestAComparisonThatIsTooLargeIsNotTriedAgain(t *testing.T) {
	repo := manyPulls(3)
	repo.TooLargeToCompare = true
	server, opts := serve(t, repo)
	comparisons := 0
	server.SetFaults(func(r githubtest.Request) githubtest.Fault {
		if !r.GraphQL {
			comparisons++
		}
		return githubtest.NoFault
	})
	wantPulls(t, mustFetch(t, opts), 1, 2, 3)
	if comparisons != 1 {
		t.Errorf("%d comparisons", comparisons)
	}
}

func TestAHugePullRequestHasUnknownFiles(t *testing.T) {
	repo := manyPulls(0)
	repo.Land(githubtest.PR{Number: 1, Fork: true, Files: []string{"a"}, Huge: true})
	_, opts := serve(t, repo)
	opts.Files = true
	if got := mustFetch(t, opts).PullRequests[0]; len(got.Files) > 0 || !got.MoreFiles {
		t.Errorf("files %q, more %t", got.Files, got.MoreFiles)
	}
}
