package cache

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

var start = time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)

func merged(number int, commit string) Pull {
	return Pull{
		PullRequest: snapshot.PullRequest{Number: number, Title: "Fix", MergedAt: start, MergeCommit: commit},
		Exists:      true, UpdatedAt: start, FetchedAt: start,
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(dir string, after time.Duration) *Cache {
	return Open(dir, "git.example", "acme/widget", start.Add(after))
}

// nextRun saves the cache and opens it again, some time after the start.
func nextRun(t *testing.T, c *Cache, dir string, after time.Duration) *Cache {
	t.Helper()
	must(t, c.Save())
	return open(dir, after)
}

func isKnown(_ Pull, known, _ bool) bool { return known }

func hasLink(c *Cache, sha string) bool {
	_, known := c.Link(sha)
	return known
}

func TestEachRepositoryHasItsOwnCache(t *testing.T) {
	dir := t.TempDir()
	c := open(dir, 0)
	c.AddPull(merged(1, "a"))
	must(t, c.Save())
	if p, _, current := Open(dir, "git.example", "Acme/Widget", start).Pull(1); !current || p.Title != "Fix" {
		t.Errorf("got %+v, current %t", p, current)
	}
	otherRepo := Open(dir, "git.example", "acme/other", start)
	otherHost := Open(dir, "other.example", "acme/widget", start)
	if isKnown(otherRepo.Pull(1)) || isKnown(otherHost.Pull(1)) {
		t.Error("another repository has the pull request")
	}
}

func TestTheFileIsPrivateAndOpensEmptyIfDamaged(t *testing.T) {
	dir := t.TempDir()
	c := open(dir, 0)
	c.AddPull(merged(1, "a"))
	must(t, c.Save())
	entries, err := os.ReadDir(dir)
	must(t, err)
	info, err := entries[0].Info()
	must(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
	path := filepath.Join(dir, info.Name())
	whole, err := os.ReadFile(path)
	must(t, err)
	for name, damaged := range map[string][]byte{
		"empty": nil, "cut short": whole[:len(whole)-1], "altered": bytes.Replace(whole, []byte("Fix"), []byte("Fox"), 1),
	} {
		must(t, os.WriteFile(path, damaged, 0o600))
		if isKnown(open(dir, 0).Pull(1)) {
			t.Errorf("a file that is %s is believed", name)
		}
	}
}

func TestEntriesExpire(t *testing.T) {
	const day = 24 * time.Hour
	for after, want := range map[time.Duration]bool{6 * day: true, 8 * day: false, -8 * day: false} {
		dir := t.TempDir()
		c := open(dir, 0)
		c.AddPull(merged(1, "a"))
		c.AddLink("a", []LinkedPull{{Number: 1}}, start)
		c = nextRun(t, c, dir, after)
		if isKnown(c.Pull(1)) != want || hasLink(c, "a") != want {
			t.Errorf("after %s: pull request %t, link %t", after, isKnown(c.Pull(1)), hasLink(c, "a"))
		}
	}
}

func TestAnUnmergedPullRequestIsCurrentForOneRun(t *testing.T) {
	dir := t.TempDir()
	c := open(dir, 0)
	c.AddPull(Pull{PullRequest: snapshot.PullRequest{Number: 1}, Exists: true, FetchedAt: start})
	if _, _, current := c.Pull(1); !current {
		t.Error("it is not current in the run that fetched it")
	}
	if _, known, current := nextRun(t, c, dir, 0).Pull(1); !known || current {
		t.Errorf("in the next run: known %t, current %t", known, current)
	}
}

func TestRevalidateDropsWhatChanged(t *testing.T) {
	c := New()
	c.AddPull(merged(1, "a"))
	c.AddPull(merged(2, "b"))
	c.AddPull(merged(3, "c"))
	later := start.Add(time.Hour)
	c.Revalidate([]Update{{1, start, "a"}, {2, later, "b"}, {4, later, "d"}}, true, later)
	kept := []bool{isKnown(c.Pull(1)), isKnown(c.Pull(2)), isKnown(c.Pull(3))}
	if !slices.Equal(kept, []bool{true, false, true}) || !c.ValidAt().Equal(later) {
		t.Errorf("kept %v; valid at %s", kept, c.ValidAt())
	}
	if got := c.ByMergeCommit(); fmt.Sprint(got["a"][0], got["c"], got["d"]) != "#1 [#3] [#4]" {
		t.Errorf("merged in a, c and d: %v", got)
	}
}

func TestAGapInTheUpdatesDropsAllThatCanChange(t *testing.T) {
	dir := t.TempDir()
	c := open(dir, 0)
	c.AddPull(merged(1, "a"))
	c.AddLink("a", []LinkedPull{{Number: 1}}, start)
	c.SetCommits("base", "a", []snapshot.Commit{{SHA: "a"}})
	c = nextRun(t, c, dir, 0)
	c.Revalidate(nil, false, start)
	if _, hasCommits := c.Commits("base", "a"); isKnown(c.Pull(1)) || hasLink(c, "a") || !hasCommits {
		t.Errorf("pull request %t, link %t, commits %t", isKnown(c.Pull(1)), hasLink(c, "a"), hasCommits)
	}
}

func TestACommitHasNoPullRequestOnlyOnceThatHasHeld(t *testing.T) {
	dir := t.TempDir()
	c := open(dir, 0)
	for _, sha := range []string{"young", "asked twice", "pushed long ago"} {
		c.AddLink(sha, nil, start)
	}
	c.AddLink("asked twice", nil, start.Add(2*time.Hour))
	c.KnownSince("pushed long ago", start.Add(-2*time.Hour))
	if !hasLink(c, "young") {
		t.Error("a response does not hold for its own run")
	}
	c = nextRun(t, c, dir, 3*time.Hour)
	for sha, want := range map[string]bool{"young": false, "asked twice": true, "pushed long ago": true, "other": false} {
		if hasLink(c, sha) != want {
			t.Errorf("%s: want known to be %t", sha, want)
		}
	}
}

func TestPagesResumeButAreNoWholeList(t *testing.T) {
	dir := t.TempDir()
	c := open(dir, 0)
	c.SetCommits("base", "oldest", nil)
	c.SetCommits("base", "old", []snapshot.Commit{{SHA: "old"}})
	c.AddPage("base", "new", 1, 2, []snapshot.Commit{{SHA: "new"}})
	c = nextRun(t, c, dir, 0)
	if _, whole := c.Commits("base", "new"); whole || len(c.Pages("base", "new").ByNumber[2]) != 1 {
		t.Errorf("whole %t, pages %v", whole, c.Pages("base", "new"))
	}
	if tip, commits := c.LatestFrom("base"); tip != "old" || len(commits) != 1 {
		t.Errorf("the latest whole list is %s: %v", tip, commits)
	}
}

func TestTheListUsedLongestAgoIsDropped(t *testing.T) {
	c := New()
	third := make([]snapshot.Commit, keptCommits/3)
	for i := range 3 {
		c.SetCommits(strconv.Itoa(i), "tip", third)
	}
	c.Commits("0", "tip")
	c.SetCommits("one more", "tip", third)
	for base, want := range map[string]string{"0": "tip", "1": "", "2": "tip"} {
		if tip, _ := c.LatestFrom(base); tip != want {
			t.Errorf("from %s: got %q, want %q", base, tip, want)
		}
	}
}

func TestALongerListServesAndReplacesAShorterOne(t *testing.T) {
	c := New()
	c.SetCommits("base", "a", []snapshot.Commit{{SHA: "a"}})
	c.SetCommits("base", "b", []snapshot.Commit{{SHA: "a"}, {SHA: "b"}})
	if commits, whole := c.Commits("base", "a"); !whole || len(commits) != 2 || len(c.data.Lists) != 1 {
		t.Errorf("got %v, %t, of %d lists", commits, whole, len(c.data.Lists))
	}
}

func TestFilesLastUntilTheyExpire(t *testing.T) {
	dir := t.TempDir()
	c := open(dir, 0)
	c.AddFile("a", "go.mod", new("module a"))
	c.AddFile("a", "absent", nil)
	c = nextRun(t, c, dir, 0)
	if texts, known := c.Files("a", []string{"go.mod", "absent"}); !known || *texts[0] != "module a" || texts[1] != nil {
		t.Errorf("got %v, %t", texts, known)
	}
	if _, known := c.Files("a", []string{"go.mod", "other"}); known {
		t.Error("a path that was never asked about is known")
	}
	if c = nextRun(t, c, dir, 2*lifetime); len(c.data.Blobs) > 0 {
		t.Error("a text outlived its commit")
	}
}
