package publish

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

func TestAmongMoreReleasesThanGitHubLists(t *testing.T) {
	for name, c := range map[string]struct {
		drafts                    bool
		largestPage, mostRequests int
	}{
		"published":              {mostRequests: 4},
		"pages that time out":    {largestPage: 25, mostRequests: 14},
		"drafts":                 {drafts: true, mostRequests: 12},
		"drafts, in small pages": {drafts: true, largestPage: 24, mostRequests: 95},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server, repo, want := serveWith(t, 6)
			server.SetReleaseRules(githubtest.ReleaseRules{LargestPage: c.largestPage})
			want.Tag = "api/v1.1.0+a#b"
			server.AddRelease(githubtest.Release{Tag: want.Tag})
			for i := range 1100 {
				server.AddRelease(githubtest.Release{Tag: fmt.Sprint("v0.0.", i), Draft: c.drafts})
			}
			_, err := repo.Release(t.Context(), want, false)
			must(t, err)
			all := server.Releases()
			if len(all) != 1101 || !strings.Contains(all[0].Body, "New notes.") || server.Stats().Requests > c.mostRequests {
				t.Errorf("%d releases after %+v, the first being %+v", len(all), server.Stats(), all[0])
			}
		})
	}
}

func TestAnUpdateDoesNotWithdrawWhatAPersonHasJustPublished(t *testing.T) {
	server, repo, want := serve(t)
	id := server.AddRelease(githubtest.Release{Tag: want.Tag, Draft: true})
	server.SetFaults(func(r githubtest.Request) githubtest.Fault {
		if r.Method == http.MethodPatch {
			server.ChangeRelease(id, func(r *githubtest.Release) { r.Draft = false })
		}
		return githubtest.NoFault
	})
	result, err := repo.Release(t.Context(), want, false)
	must(t, err)
	if server.Releases()[0].Draft || result.IsDraft {
		t.Errorf("%+v, %+v", result, server.Releases())
	}
}

func TestADraftGetsBackTheTagThatItLost(t *testing.T) {
	for name, c := range map[string]struct {
		first           Release
		forgets         string
		title, wantsTag string
	}{
		"a guess":         {first: Release{Tag: "v1.0.1", Branch: "main", Suggested: true}, title: "Mine", wantsTag: "v1.1.0"},
		"a chosen tag":    {first: Release{Tag: "v2.0.0", Branch: "main"}, title: "Mine", wantsTag: "v2.0.0"},
		"an older marker": {first: Release{Tag: "v2.0.0", Branch: "main"}, forgets: " tag=v2.0.0", title: "v2.0.0", wantsTag: "v2.0.0"},
		"tagged work":     {first: Release{Tag: "v1.1.0"}, title: "Mine", wantsTag: "v1.1.0"},
	} {
		server, repo, want := serve(t)
		first := want
		first.Tag = c.first.Tag
		first.Branch = c.first.Branch
		first.Suggested = c.first.Suggested
		_, err := repo.Release(t.Context(), first, false)
		must(t, err)
		server.ChangeRelease(1, func(r *githubtest.Release) {
			r.Tag = "untagged-0a1b2c"
			r.Name = c.title
			r.Body = strings.Replace(r.Body, c.forgets, "", 1)
		})
		_, err = repo.Release(t.Context(), want, false)
		must(t, err)
		if all := server.Releases(); len(all) != 1 || all[0].Tag != c.wantsTag || all[0].Name != c.title {
			t.Errorf("%s: %+v", name, all)
		}
	}
}

func TestADraftWithNoTraceOfItsTagIsOnlyNamed(t *testing.T) {
	server, repo, want := serve(t)
	body := strings.Replace(fixture(t, "release-body-v2.md"), " suggested=v1.0.1", "", 1)
	server.AddRelease(githubtest.Release{Tag: "untagged-0a1b2c", Name: "Mine", Draft: true, Body: body})
	result, err := repo.Release(t.Context(), want, false)
	must(t, err)
	if got := holdings(server); got != "untagged-0a1b2c draft=true v1.1.0 draft=true" || len(result.Warnings) != 1 {
		t.Errorf("got %s, and %+v", got, result)
	}
}

func TestPublishingUnderAChosenTagSurvivesALostResponse(t *testing.T) {
	t.Parallel()
	server, repo, want := serve(t)
	_, err := repo.Release(t.Context(), want, false)
	must(t, err)
	server.ChangeRelease(1, func(r *githubtest.Release) { r.Tag = "v2.0.0" })
	spoilFirstTries(server, githubtest.Fault502Applied)
	want.Draft = false
	_, err = repo.Release(t.Context(), want, false)
	must(t, err)
	if got := holdings(server); got != "v2.0.0 draft=false" {
		t.Errorf("got %s", got)
	}
}
