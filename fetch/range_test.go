package fetch_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

// buryRecent pushes every pull request so far off the page of recent updates, so that it must be found the hard way.
func buryRecent(repo *githubtest.Repo) {
	repo.Orphan("elsewhere")
	for number := 5000; number < 5100; number++ {
		repo.Land(githubtest.PR{Number: number, Base: "elsewhere", By: githubtest.Squash})
	}
}

func git(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("git", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v: %s", args, err, out)
	}
	return string(out)
}

const awkwardHistory = `
- {pr: 1, by: squash}
- {tag: v1, annotated: true}
- {pr: 2, fork: true, commits: 2}
- {pr: 3, by: squash, subject: "No number here"}
- {pr: 4, by: rebase, commits: 3}
- {pr: 5, by: squash, subject: "Names an issue (#900)"}
- {pr: 6, by: squash, subject: "Names an older one (#1)"}
- {push: "Too large for the API (#99999999999)"}
- {pr: 7, state: closed}
- {push: "Names a closed one (#7)", as: pushed}
- {pr: 8, repo: someone/widget, shares: [pushed]}
- {branch: develop}
- {pr: 9, onto: develop, by: rebase, commits: 2}
- {pr: 10, head: develop}
- {pr: 11, fork: true}
- {pr: 12, merge-commit: "pr:11"}
- {pr: 13, by: squash, no-merge-commit: true}
`

func TestFindsEveryMergedPullRequestAndNoOther(t *testing.T) {
	repo := parse(t, awkwardHistory)
	for number := 100; number < 125; number++ {
		repo.AddPR(githubtest.PR{Number: number, Shares: []string{"pr:3"}})
	}
	buryRecent(repo)
	_, opts := serve(t, repo)
	wantPulls(t, mustFetch(t, opts), 2, 3, 4, 5, 6, 9, 10, 11, 12, 13)
}

func TestThoroughLooksInsideAForksMerge(t *testing.T) {
	repo := parse(t, `
- {tag: v1}
- {branch: develop}
- {pr: 1, onto: develop, by: rebase}
- {pr: 2, onto: develop, by: squash}
- {pr: 3, fork: true, from: develop}
- {branch: unnumbered}
- {pr: 4, onto: unnumbered, by: rebase}
- {pr: 5, fork: true, from: unnumbered}`)
	buryRecent(repo)
	_, opts := serve(t, repo)
	wantPulls(t, mustFetch(t, opts), 1, 2, 3, 5)
	opts.Thorough = true
	wantPulls(t, mustFetch(t, opts), 1, 2, 3, 4, 5)
}

func TestAMergeThatIsNotLinkedYetGivesTheSameSnapshot(t *testing.T) {
	server, opts := serve(t, parse(t, `
- {tag: v1}
- {push: "Direct"}
- {pr: 1, by: rebase, messages: [One, Two, Three]}
- {pr: 2, by: squash, subject: "No number"}`))
	want := text(t, mustFetch(t, opts))
	server.Lag(1, 2)
	golden.Same(t, text(t, mustFetch(t, opts)), want)
}

func TestMoreUnlinkedMergesThanOnePageHolds(t *testing.T) {
	repo := manyPulls(0)
	var all []int
	for number := 1; number <= 230; number++ {
		repo.Land(githubtest.PR{Number: number, By: githubtest.Rebase})
		all = append(all, number)
	}
	server, opts := serve(t, repo)
	server.Lag(all[10:]...)
	wantPulls(t, mustFetch(t, opts), all...)
}

func TestFetchesAllLabelsAndChainsOfOriginals(t *testing.T) {
	repo := parse(t, `
- {branch: old}
- {pr: 1}
- {pr: 2, body: "Cherry pick of #1"}
- {tag: v1}`)
	labels := make([]string, 230)
	for i := range labels {
		labels[i] = fmt.Sprint("area/", i)
	}
	repo.Land(githubtest.PR{Number: 3, Body: "Backport of #2 and #404", Labels: labels})
	_, opts := serve(t, repo)
	snap := mustFetch(t, opts)
	wantPulls(t, snap, 3)
	if len(snap.PullRequests) != 3 || !slices.Equal(snap.PullRequests[2].Labels, labels) {
		t.Errorf("got %+v, want #1 to #3 with all labels", snap.PullRequests)
	}
}

func TestFollowsAChainOfOriginalsToItsEnd(t *testing.T) {
	const links = 45
	history := "- {pr: 1}\n"
	for number := 2; number <= links; number++ {
		history += fmt.Sprintf("- {pr: %d, body: 'Cherry pick of #%d'}\n", number, number-1)
	}
	history += fmt.Sprintf("- {tag: v1}\n- {pr: 100, body: 'Cherry pick of #%d'}", links)
	_, opts := serve(t, parse(t, history))
	if got := len(mustFetch(t, opts).PullRequests); got != links+1 {
		t.Errorf("got %d pull requests, want %d", got, links+1)
	}
}

func TestOddRanges(t *testing.T) {
	repo := parse(t, `
- {pr: 1}
- {tag: v1}
- {tag: "-a/b+c#d"}
- {tag: same}
- {pr: 2}
- {branch: same}
- {orphan: island}
- {pr: 3, onto: island}`)
	_, base := serve(t, repo)
	for name, c := range map[string]struct {
		from, to string
		want     []int
	}{
		"empty": {"main", "main", nil}, "default branch": {"v1", "", []int{2}}, "odd characters": {"-a/b+c#d", "main", []int{2}},
		"a tag beats a branch": {"same", "main", []int{2}}, "short SHA": {repo.SHA("v1")[:8], "main", []int{2}},
		"unrelated": {"v1", "island", []int{3}},
	} {
		t.Run(name, func(t *testing.T) {
			opts := base
			opts.From, opts.To = c.from, c.to
			snap := mustFetch(t, opts)
			wantPulls(t, snap, c.want...)
			if warned := len(snap.Warnings) > 0; warned != (name == "unrelated") {
				t.Errorf("warnings: %q", snap.Warnings)
			}
		})
	}
	opts := base
	opts.FromStart = true
	wantPulls(t, mustFetch(t, opts), 1, 2)

	for ref, part := range map[string]string{"v9": `unknown ref "v9"`, "origin/main": `try "main"`, "a:b": "cannot be a tag"} {
		opts = base
		opts.From = ref
		wantError(t, opts, true, part)
	}
	opts.From, opts.To = "main", "v1"
	wantError(t, opts, true, "swap the refs: v1..main")
	opts.Repo = "acme/typo"
	wantError(t, opts, true, "acme/typo was not found")
}

func TestFollowsARenamedRepository(t *testing.T) {
	server, opts := serve(t, manyPulls(2))
	server.Rename("acme/gadget")
	snap := mustFetch(t, opts)
	wantPulls(t, snap, 1, 2)
	if r := snap.Repository; r.Name != "acme/gadget" || r.FormerName != "acme/widget" {
		t.Errorf("repository %+v", r)
	}
}

func TestCheckoutsSaveRequestsAndNeverShortenTheRange(t *testing.T) {
	repo, dir := manyPulls(3), t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	must(t, repo.WriteCheckout(at("stale")))
	repo.Land(githubtest.PR{Number: 4})
	must(t, repo.WriteCheckout(at("full")))
	git(t, "clone", "-q", "--depth", "1", "file://"+filepath.ToSlash(at("full")), at("shallow"))
	git(t, "clone", "-q", "--bare", at("full"), at("bare"))
	git(t, "-C", at("full"), "worktree", "add", "-q", "--detach", at("worktree"), "v1")
	git(t, "-C", at("full"), "replace", "--graft", "HEAD~1")
	server, opts := serve(t, repo)
	want := text(t, mustFetch(t, opts))
	for name, wantREST := range map[string]int{"full": 0, "bare": 0, "worktree": 0, "stale": 1, "shallow": 1, "missing": 1} {
		server.ResetStats()
		opts.Clone = at(name)
		golden.Same(t, text(t, mustFetch(t, opts)), want)
		if got := server.Stats().REST; got != wantREST {
			t.Errorf("%s: %d REST requests, want %d", name, got, wantREST)
		}
	}
}

func TestReadsAGoModThatGraphQLCutsShort(t *testing.T) {
	repo, large := manyPulls(0), strings.Repeat("// padding\n", 60_000)
	repo.Push("main", githubtest.Commit{Message: "Add go.mod", Files: map[string]string{"go.mod": large}})
	_, opts := serve(t, repo)
	opts.Modules = []string{"go.mod"}
	if module := mustFetch(t, opts).Modules[0]; module.From != nil || module.To == nil || *module.To != large {
		t.Error("want no file at the start and the whole file at the end")
	}
}

// randomHistory returns the commit that landed each pull request.
func randomHistory(random *rand.Rand, repo *githubtest.Repo, steps int) map[int]string {
	landed, branches := map[int]string{}, []string{"main"}
	pick := func() string { return branches[random.IntN(len(branches))*random.IntN(2)] }
	for number := 1; number <= steps; number++ {
		switch branch, other := pick(), pick(); random.IntN(10) {
		case 0:
			branches = append(branches, fmt.Sprint("branch-", number))
			repo.Branch(branches[len(branches)-1], branch)
		case 1:
			if repo.SHA(branch) != repo.SHA(other) {
				repo.Merge(branch, other)
			}
		case 2:
			repo.Push(branch, githubtest.Commit{Message: fmt.Sprintf("Push %d (#%d)", number, 1+random.IntN(steps))})
		default:
			pr := githubtest.PR{Number: number, Base: branch, Fork: random.IntN(2) == 0, Commits: 1 + random.IntN(3),
				By: []githubtest.Method{githubtest.Merge, githubtest.Squash, githubtest.Rebase}[random.IntN(3)]}
			if random.IntN(4) == 0 {
				pr.Subject = fmt.Sprintf("Misleading %d (#%d)", number, 1+random.IntN(steps))
			}
			if random.IntN(8) == 0 && pr.By == githubtest.Merge {
				pr.Started = time.Date(2020, 1, 1, 0, 0, number, 0, time.UTC)
			}
			landed[number] = repo.Land(pr)
		}
		if number == steps/3 {
			repo.Tag("v1", pick())
		}
	}
	return landed
}

func TestThePullRequestsAreGitLogsOnRandomHistories(t *testing.T) {
	for seed := range uint64(15) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			repo, dir := githubtest.NewRepo("acme/widget"), t.TempDir()
			landed := randomHistory(rand.New(rand.NewPCG(seed, 0)), repo, 150)
			buryRecent(repo)
			must(t, repo.WriteCheckout(dir))
			log := git(t, "-C", dir, "log", "--format=%H", "v1..main")
			var want []int
			for number, sha := range landed {
				if strings.Contains(log, sha) {
					want = append(want, number)
				}
			}
			slices.Sort(want)

			server, opts := serve(t, repo)
			viaCompare := mustFetch(t, opts)
			wantPulls(t, viaCompare, want...)
			server.SetCompareCeiling(40, githubtest.Keep(seed%2))
			golden.Same(t, text(t, mustFetch(t, opts)), text(t, viaCompare))
			opts.Clone = dir
			golden.Same(t, text(t, mustFetch(t, opts)), text(t, viaCompare))
		})
	}
}

func TestListsAllFilesOnlyWhenAsked(t *testing.T) {
	repo, files := manyPulls(0), make([]string, 250)
	for i := range files {
		files[i] = fmt.Sprintf("dir/%03d.go", i)
	}
	repo.Land(githubtest.PR{Number: 1, Files: files})
	_, opts := serveCached(t, repo)
	for _, asked := range []bool{false, true, true, false} {
		opts.Files = asked
		if got := mustFetch(t, opts).PullRequests[0]; slices.Equal(got.Files, files) != asked || got.MoreFiles {
			t.Errorf("asked %t, got %d files", asked, len(got.Files))
		}
	}
}
