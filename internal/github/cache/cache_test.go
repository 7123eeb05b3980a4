package cache

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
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

// filesIn lists the files of the one cache in a folder.
func filesIn(t *testing.T, dir string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	must(t, err)
	return paths
}

func TestEachFileIsPrivateAndIgnoredIfDamaged(t *testing.T) {
	dir := t.TempDir()
	c := open(dir, 0)
	c.AddPull(merged(1, "a"))
	must(t, c.Save())
	for _, path := range filesIn(t, dir) {
		info, err := os.Stat(path)
		must(t, err)
		if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("the mode is %v", info.Mode())
		}
		whole, err := os.ReadFile(path)
		must(t, err)
		altered := bytes.Clone(whole)
		altered[len(altered)-10] ^= 1
		for name, damaged := range map[string][]byte{"empty": nil, "cut short": whole[:len(whole)-1], "altered": altered} {
			must(t, os.WriteFile(path, damaged, 0o600))
			if isKnown(open(dir, 0).Pull(1)) {
				t.Errorf("a file that is %s is believed", name)
			}
		}
		must(t, os.WriteFile(path, whole, 0o600))
	}
}

func TestASmallRunReadsAndWritesLittleOfALargeCache(t *testing.T) {
	dir := t.TempDir()
	c := open(dir, 0)
	for number := range 2000 {
		c.AddPull(merged(number, "a"))
	}
	c = nextRun(t, c, dir, 0)
	before := filesIn(t, dir)
	c.Revalidate([]Update{{5, start, "a"}, {500, start.Add(time.Hour), "a"}}, true, start)
	c.AddPull(merged(1999, "b"))
	if c.Size() != 2000 || len(c.pulls.loaded) != 1 {
		t.Errorf("read %d shards, and counted %d pull requests", len(c.pulls.loaded), c.Size())
	}
	c = nextRun(t, c, dir, 0)
	after := filesIn(t, dir)
	added := slices.DeleteFunc(slices.Clone(after), func(path string) bool { return slices.Contains(before, path) })
	if len(added) != 1 || len(after) != len(before) {
		t.Errorf("%d files became %d, of which %d are new", len(before), len(after), len(added))
	}
	if !isKnown(c.Pull(5)) || isKnown(c.Pull(500)) {
		t.Error("the updates of a run that did not need their pull requests were lost")
	}
}

func TestASlowRunDoesNotHideAnEditThatAnotherRunSaw(t *testing.T) {
	dir := t.TempDir()
	slow, quick := open(dir, 0), open(dir, time.Hour)
	slow.Revalidate(nil, true, start)
	slow.AddPull(merged(1, "a"))
	edited := start.Add(time.Hour)
	quick.Revalidate([]Update{{1, edited, "a"}}, true, edited)
	must(t, quick.Save())
	if c := nextRun(t, slow, dir, 2*time.Hour); !isKnown(c.Pull(1)) || !c.ValidAt().Equal(start) {
		t.Errorf("known %t, valid at %s", isKnown(c.Pull(1)), c.ValidAt())
	}
}

func TestAKilledRunsFilesAreRemovedOnceTheyAreOld(t *testing.T) {
	dir := t.TempDir()
	c := nextRun(t, open(dir, 0), dir, 0)
	stray := filepath.Join(c.folder.path, "stray")
	must(t, os.WriteFile(stray, nil, 0o600))
	for _, age := range []time.Duration{0, 2 * strayLifetime} {
		must(t, os.Chtimes(stray, time.Time{}, time.Now().Add(-age)))
		must(t, c.Save())
		if isKept := slices.Contains(filesIn(t, dir), stray); isKept != (age == 0) {
			t.Errorf("at an age of %s: kept %t", age, isKept)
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
	if got := c.RecentMerges(); fmt.Sprint(got["a"], got["d"]) != "[#1] [#4]" {
		t.Errorf("merged in a and d: %v", got)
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

func TestALongerListServesAndReplacesAShorterOne(t *testing.T) {
	c := New()
	c.SetCommits("base", "a", []snapshot.Commit{{SHA: "a"}})
	c.SetCommits("base", "b", []snapshot.Commit{{SHA: "a"}, {SHA: "b"}})
	if commits, whole := c.Commits("base", "a"); !whole || len(commits) != 2 || c.lists.size() != 1 {
		t.Errorf("got %v, %t, of %d lists", commits, whole, c.lists.size())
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
	must(t, open(dir, 2*lifetime).Save())
	if left := filesIn(t, dir); len(left) != 1 {
		t.Errorf("more than the index is left: %v", left)
	}
}

func TestUnloadingLosesNoPullRequest(t *testing.T) {
	for name, c := range map[string]*Cache{"saved": open(t.TempDir(), 0), "never saved": New()} {
		c.AddPull(merged(1, "a"))
		c.Unload()
		if p, _, current := c.Pull(1); !current || p.Title != "Fix" {
			t.Errorf("%s: got %+v, current %t", name, p, current)
		}
	}
}
