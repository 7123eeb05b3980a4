package fetch_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

// Each X.Y.0 is tagged on its own branch, one commit after the cut, as Kubernetes does it.
const releaseBranches = `
- {tag: nightly}
- {pr: 1}
- {tag: v1.9.0-rc.1}
- {branch: release-1.9}
- {push: Release 1.9.0, onto: release-1.9}
- {tag: v1.9.0, at: release-1.9, annotated: true}
- {pr: 2, onto: release-1.9}
- {tag: v1.9.1, at: release-1.9}
- {pr: 3, onto: release-1.9}
- {pr: 4, as: between}
- {tag: api/v3.0.0}
- {tag: v1.10.0-rc.2}
- {pr: 5}
- {tag: v1.10.0-rc.10}
- {tag: api/v3.1.0}
- {branch: release-1.10}
- {push: Release 1.10.0, onto: release-1.10}
- {tag: v1.10.0, at: release-1.10}
- {tag: v1, at: release-1.10}
- {pr: 6}
- {tag: v2.0.0-alpha.1}
- {branch: topic}
- {pr: 7, onto: topic}
`

func TestPreviousRelease(t *testing.T) {
	repo := parse(t, releaseBranches)
	server, opts := serve(t, repo)
	opts.From = ""
	check := func(to, version, prefix, want string) {
		t.Helper()
		opts.To, opts.Version, opts.TagPrefix = to, version, prefix
		if got := mustFetch(t, opts).From.Ref; got != want {
			t.Errorf("before %s (version %q, prefix %q): got %q, want %q", to, version, prefix, got, want)
		}
	}
	for to, want := range map[string]string{
		"v1.10.0": "v1.9.0", "v1.9.1": "v1.9.0", "v1.9.0": "", "v1.10.0-rc.10": "v1.10.0-rc.2", "v1.10.0-rc.2": "v1.9.0",
		"api/v3.1.0": "api/v3.0.0", "": "v1.10.0", "release-1.9": "v1.9.1", repo.SHA("between"): "v1.9.0", "topic": "v1.10.0", "nightly": "",
	} {
		check(to, "", "", want)
	}
	check("main", "v2.0.0-alpha.2", "", "v2.0.0-alpha.1")
	check("main", "", "api/v", "api/v3.1.0")

	repo.Tag("v1.8.0", "nightly")
	check("topic", "", "", "v1.10.0")

	// A patch release that has been merged back is an ancestor, so it counts.
	repo.Merge("main", "v1.9.1")
	check("main", "v1.10.0-alpha.1", "", "v1.9.1")

	for i := range 2000 {
		repo.Tag(fmt.Sprintf("v0.%d.0", i), "nightly")
	}
	server.ResetStats()
	check("v1.10.0", "", "", "v1.9.0")
	if got := server.Stats().Requests; got > 10 {
		t.Errorf("%d requests among 2,000 tags", got)
	}
}

func TestABranchThatHasNotMovedSinceItsReleaseIsEmpty(t *testing.T) {
	_, opts := serve(t, parse(t, `[{pr: 1}, {branch: stable}, {push: Release, onto: stable}, {tag: v1.0.0, at: stable}]`))
	opts.From = ""
	if snap := mustFetch(t, opts); snap.From.Ref != "v1.0.0" || len(snap.Range.Commits) > 0 {
		t.Errorf("starts at %q, with %d commits", snap.From.Ref, len(snap.Range.Commits))
	}
}

func TestAnExpressionThatStartsFromATagIsNoTag(t *testing.T) {
	_, opts := serve(t, parse(t, `[{tag: v1.0.0}, {pr: 1}, {pr: 2}, {tag: v1.0.1}]`))
	opts.From, opts.To = "", "v1.0.1~1"
	if snap := mustFetch(t, opts); snap.To.IsTag || snap.From.Ref != "v1.0.0" {
		t.Errorf("the range is %+v to %+v", snap.From, snap.To)
	}
}

// manyTags has 2,000 releases on 200 lines, in several spellings, and then the tags that are given.
func manyTags(last ...string) *githubtest.Repo {
	repo := githubtest.NewRepo("acme/widget")
	var tags []string
	for i := range 2000 {
		tag := fmt.Sprintf("v1.%d.%d", i/10, i%10)
		switch i / 10 {
		case 8, 40:
			tag = strings.TrimSuffix(tag, ".0")
		case 9:
			tag = fmt.Sprintf("1.09.%d", i%10)
		}
		tags = append(tags, tag)
	}
	for _, tag := range append(tags, last...) {
		repo.Push("", githubtest.Commit{Message: "Work"})
		repo.AnnotatedTag(tag, "")
	}
	return repo
}

func TestAFewOfManyTagsGiveTheSameChoiceAsAll(t *testing.T) {
	server, opts := serve(t, manyTags())
	informed, err := fetch.Open(opts)
	must(t, err)
	defer informed.Close()
	_, err = informed.Tags(t.Context())
	must(t, err)
	opts.From = ""
	for to, want := range map[string]string{
		"v1.199.9": "v1.199.8", "v1.199.0": "v1.198.9", "v1.40.1": "v1.40",
		"v1.40": "v1.39.9", "v1.10.0": "1.09.9", "1.09.0": "v1.8.9",
	} {
		opts.To = to
		fromAll, err := informed.PreviousRelease(t.Context(), opts)
		must(t, err)
		server.ResetStats()
		got := mustFetch(t, opts).From.Ref
		requests := server.Stats().Requests
		t.Logf("%s: %d requests", to, requests)
		if got != want || fromAll != want || requests > 11 {
			t.Errorf("before %s: got %s in %d requests, and %s from all tags, want %s", to, got, requests, fromAll, want)
		}
	}
}

func TestTheSafetyNetReadsAsFarBackAsTheRangeGoes(t *testing.T) {
	tags := []string{"v0.0.7"}
	for i := range 150 {
		tags = append(tags, fmt.Sprintf("api/v0.0.%d", i))
	}
	_, opts := serve(t, manyTags(append(tags, "v1.200.0")...))
	var log strings.Builder
	opts.Log = func(message string) { log.WriteString(message) }
	opts.From, opts.To = "", "v1.200.0"
	got := mustFetch(t, opts).ReleasesInRange
	if !slices.Equal(got, tags[:1]) || strings.Contains(log.String(), "only the newest") {
		t.Errorf("found %v, and said %q", got, &log)
	}
	opts.To = "v1.50.1"
	mustFetch(t, opts)
	if !strings.Contains(log.String(), "only the newest") {
		t.Errorf("it does not say that it stopped short: %q", &log)
	}
}

func TestLaterTagsCostNoRequest(t *testing.T) {
	repo := manyTags()
	repo.Branch("release-1.50", "v1.50.9")
	server, opts := serve(t, repo)
	opts.From, opts.To = "v1.50.7", "v1.50.9"
	mustFetch(t, opts)
	betweenTags := server.Stats().Requests
	server.ResetStats()
	opts.To = "release-1.50"
	later := mustFetch(t, opts).LaterTags
	wantRequests(t, server, betweenTags)
	if !slices.Contains(later, "v1.50.9") || slices.Contains(later, "v1.50.7") || later[0] != "v1.199.9" {
		t.Errorf("got %v", later)
	}
}
