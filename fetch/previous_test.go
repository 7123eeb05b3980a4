package fetch_test

import (
	"fmt"
	"testing"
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
