package fetch_test

import (
	"slices"
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
)

func TestListsTheFilesOfCommitsWithoutPullRequest(t *testing.T) {
	repo := parse(t, `
- {push: Start, files: {gear/src/a: "1", gear/b: "1"}}
- {tag: v1}
- {push: Deep, files: {gear/src/a: "2", lever/new/a: "1", ":odd é": "1"}}
- {push: Empty}
- {pr: 1, title: Other, files: {gear/b: "2"}}
`)
	server, opts := serveCached(t, repo)
	opts.Files = true
	snap := mustFetch(t, opts)
	deep, empty, ofPull := snap.Range.Commits[0], snap.Range.Commits[1], snap.Range.Commits[2]
	if want := []string{":odd é", "gear/src/a", "lever/new/a"}; !slices.Equal(deep.Files, want) {
		t.Errorf("got %q, want %q", deep.Files, want)
	}
	if !empty.HasFiles || len(empty.Files) > 0 || ofPull.HasFiles {
		t.Errorf("want no files for %+v, and none looked for in %+v", empty, ofPull)
	}
	golden.Same(t, text(t, mustFetch(t, opts)), text(t, snap)) // from the cache

	opts.CacheDir = ""
	server.ResetStats()
	mustFetch(t, opts)
	withoutCheckout := server.Stats().Requests
	opts.Clone = t.TempDir()
	must(t, repo.WriteCheckout(opts.Clone))
	server.ResetStats()
	golden.Same(t, text(t, mustFetch(t, opts)), text(t, snap))
	if got := server.Stats().Requests; got > withoutCheckout-4 {
		t.Errorf("%d requests with a checkout and %d without; want none for the range and for three levels of folders", got, withoutCheckout)
	}
}
