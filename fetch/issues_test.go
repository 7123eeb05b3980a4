package fetch_test

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

func TestEveryPageOfClosedIssuesIsRead(t *testing.T) {
	repo := manyPulls(2)
	var closed []githubtest.Issue
	for number := 1000; number < 1250; number++ {
		closed = append(closed, githubtest.Issue{Number: number})
	}
	repo.Triage(2, "Spring", closed...)
	_, opts := serve(t, repo)
	opts.Details = snapshot.Details{Milestones: true, Issues: true}
	pull := mustFetch(t, opts).PullRequest(2)
	if len(pull.Issues) != 250 || pull.Issues[249].Number != 1249 || pull.Milestone != "Spring" {
		t.Errorf("got %d issues and the milestone %q", len(pull.Issues), pull.Milestone)
	}
}

func TestOnlyTheWantedDetailsAreAskedFor(t *testing.T) {
	repo := manyPulls(200)
	repo.Triage(1, "Spring", githubtest.Issue{Number: 900})
	server, opts := serve(t, repo)
	opts.CacheDir = t.TempDir()
	refuse := func(field string) {
		server.SetFaults(func(r githubtest.Request) (none githubtest.Fault) {
			if strings.Contains(r.Query, field) {
				t.Errorf("with the details %+v, a query asks for %s", opts.Details, field)
			}
			return none
		})
	}
	refuse("milestone")
	mustFetch(t, opts)
	server.ResetStats()

	refuse("closingIssuesReferences")
	opts.Details.Milestones = true
	if pull := mustFetch(t, opts).PullRequest(1); pull.Milestone != "Spring" || pull.Issues != nil {
		t.Errorf("got the milestone %q and the issues %v", pull.Milestone, pull.Issues)
	}
	wantRequests(t, server, 3)

	opts.Details = snapshot.Details{}
	if pull := mustFetch(t, opts).PullRequest(1); pull.Milestone != "" {
		t.Errorf("a later run has the milestone %q", pull.Milestone)
	}
	wantRequests(t, server, 1)
}

func TestPrivateIssuesAreOnlyForAPrivateRepository(t *testing.T) {
	repo := manyPulls(1)
	repo.Triage(1, "", githubtest.Issue{Number: 9, Repo: "acme/support", Private: true})
	_, opts := serve(t, repo)
	opts.Details.Issues = true
	for isPrivate, want := range map[bool]int{false: 0, true: 1} {
		repo.IsPrivate = isPrivate
		if got := mustFetch(t, opts).PullRequest(1).Issues; len(got) != want {
			t.Errorf("private %t: got the issues %v", isPrivate, got)
		}
	}
}
