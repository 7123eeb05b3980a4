package app

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/internal/lines"
	"github.com/relnotes/relnotes/notes"
)

// A randomProject is a random history, with a plain record of which changes each branch and tag has.
type randomProject struct {
	*githubtest.Repo
	random   *rand.Rand
	number   int
	branches []string
	tags     []string
	patches  map[string]int
	// has maps a ref's changes to the pull request that last brought each, and reverts to the one that undid it.
	has, reverts map[string]map[int]int
	changes      []int
}

func newProject(seed uint64) *randomProject {
	p := &randomProject{
		Repo: githubtest.NewRepo("acme/widget"), random: rand.New(rand.NewPCG(seed, 0)), patches: map[string]int{},
		has: map[string]map[int]int{"main": {}}, reverts: map[string]map[int]int{"main": {}},
	}
	p.cut()
	for range 45 {
		branch := append([]string{"main"}, p.branches...)[p.random.IntN(len(p.branches)+1)]
		switch step := p.random.IntN(20); {
		case step < 6:
			p.changes = append(p.changes, p.land("main", githubtest.Note(fmt.Sprintf("Fixed problem %d.", p.number+1))))
			p.has["main"][p.number] = p.number
		case step < 12 && branch != "main":
			p.backport(branch)
		case step < 15:
			p.revertOrRestore(branch)
		case step < 19 && branch != "main":
			p.tag(branch)
		case step == 19:
			p.cut()
		}
	}
	return p
}

func (p *randomProject) land(branch, body string) int {
	p.number++
	by := []githubtest.Method{githubtest.Merge, githubtest.Squash, githubtest.Rebase}[p.random.IntN(3)]
	// Dates wander, so that nothing can rest on their order.
	date := time.Date(2030, 1, 1, p.random.IntN(400), 0, 0, 0, time.UTC)
	p.Land(githubtest.PR{Number: p.number, Author: "ana", Base: branch, Body: body, By: by, Fork: true, Date: date})
	return p.number
}

func (p *randomProject) cut() {
	branch := fmt.Sprintf("release-1.%d", len(p.branches))
	p.Branch(branch, "main")
	p.branches = append(p.branches, branch)
	p.has[branch], p.reverts[branch] = maps.Clone(p.has["main"]), maps.Clone(p.reverts["main"])
	p.tag(branch)
}

func (p *randomProject) tag(branch string) {
	name := fmt.Sprintf("v%s.%d", branch[len("release-"):], p.patches[branch])
	p.patches[branch]++
	p.Tag(name, branch)
	p.tags = append(p.tags, name)
	p.has[name] = maps.Clone(p.has[branch])
}

func (p *randomProject) backport(branch string) {
	for _, change := range p.changes {
		if p.has[branch][change]+p.reverts[branch][change] == 0 && p.random.IntN(2) == 0 {
			p.has[branch][change] = p.land(branch, fmt.Sprintf("Backport of #%d", change))
			return
		}
	}
}

func (p *randomProject) revertOrRestore(branch string) {
	if len(p.changes) == 0 {
		return
	}
	change := p.changes[p.random.IntN(len(p.changes))]
	from, to := p.has[branch], p.reverts[branch]
	if from[change] == 0 {
		from, to = to, from
	}
	if from[change] != 0 {
		to[change] = p.land(branch, fmt.Sprintf("Reverts #%d\n\n%s", from[change], githubtest.Note("NONE")))
		delete(from, change)
	}
}

// only lists the changes that one ref has and the other lacks.
func (p *randomProject) only(ref, other string) []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.has[ref])), func(change int) bool { return p.has[other][change] != 0 })
}

type silence struct{}

func (silence) Info(string)               {}
func (silence) Debug(string)              {}
func (silence) Warn(string)               {}
func (silence) Progress(string, int, int) {}
func (silence) EndProgress()              {}

func serveProject(t *testing.T, repo *githubtest.Repo) (*App, ReleaseOptions) {
	a := &App{Config: &config.Config{}, Listener: silence{}}
	t.Cleanup(a.Close)
	c := DefaultConnection()
	c.Repo, c.Token, c.Endpoints = repo.Name(), githubtest.Token, github.EndpointsAt(githubtest.New(t, repo).URL)
	c.NoCache, c.NoClone = true, true
	return a, ReleaseOptions{Source: Source{Connection: c}}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func cited(all []notes.Note) []int {
	var numbers []int
	for _, note := range all {
		numbers = append(numbers, note.Number)
	}
	slices.Sort(numbers)
	return numbers
}

func TestRandomHistoriesAreFollowed(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			p := newProject(seed)
			a, o := serveProject(t, p.Repo)
			checkWhich(t, p, a, o)
			checkUpgrades(t, p, a, o)
			checkSnapshots(t, a, o)
		})
	}
}

func checkWhich(t *testing.T, p *randomProject, a *App, o ReleaseOptions) {
	for _, change := range p.changes {
		rows, err := a.Which(t.Context(), o, []string{fmt.Sprint(change)})
		check(t, err)
		for _, s := range rows[0].Lines {
			branch := "release-" + s.Line
			if s.Line == "next" {
				branch = "main"
			}
			through := p.has[branch][change] + p.reverts[branch][change]
			isRight := s.Has() == (p.has[branch][change] != 0) && (s.Status == lines.Missing) == (through == 0) && s.IsCertain
			if !isRight || (s.Release != "" && (p.has[s.Release][change] != 0) != s.Has()) {
				t.Errorf("#%d: got %+v, but %s has %v and has reverted %v", change, s, branch, p.has[branch], p.reverts[branch])
			}
		}
	}
}

func checkUpgrades(t *testing.T, p *randomProject, a *App, o ReleaseOptions) {
	tags := slices.Sorted(slices.Values(p.tags))
	for range 8 {
		from := p.random.IntN(len(tags))
		o.From, o.To = tags[from], tags[from+p.random.IntN(len(tags)-from)]
		o.Filters.SkipShipped = true
		_, release, err := a.upgradeRelease(t.Context(), o)
		check(t, err)
		if got, want := cited(release.Lost), p.only(o.From, o.To); !slices.Equal(got, want) {
			t.Errorf("%s..%s loses %v, want %v", o.From, o.To, got, want)
		}
		if got, want := cited(release.Notes), p.only(o.To, o.From); !slices.Equal(got, want) {
			t.Errorf("%s..%s brings %v, want %v", o.From, o.To, got, want)
		}
	}
}

// checkSnapshots compares those that are cut from a pool with those that are fetched one by one.
func checkSnapshots(t *testing.T, a *App, o ReleaseOptions) {
	s, err := a.newSurvey(t.Context(), o)
	check(t, err)
	all, err := s.selected(Selection{})
	check(t, err)
	for _, tags := range [][]snapshot.End{all, all[len(all)/2:]} {
		past, err := s.pastOf(t.Context(), tags, false)
		check(t, err)
		snaps, _, err := s.releases(t.Context(), past, tags)
		check(t, err)
		for _, got := range snaps {
			want, err := a.session.Range(t.Context(), fetch.Options{To: got.To.Ref})
			check(t, err)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
		}
	}
}

func TestAWholeHistoryOutlastsAFailureAndASmallRun(t *testing.T) {
	const pulls = 400
	repo := githubtest.NewRepo("acme/widget")
	land := func(from, to int, tag string) {
		for number := from; number <= to; number++ {
			repo.Land(githubtest.PR{Number: number, Body: githubtest.Note("Fixed it."), By: githubtest.Squash, Fork: true})
		}
		repo.Tag(tag, "main")
	}
	land(1, pulls/2, "v1.0.0")
	land(pulls/2+1, pulls, "v1.1.0")
	server := githubtest.New(t, repo)
	c := DefaultConnection()
	c.Repo, c.Token, c.Endpoints = repo.Name(), githubtest.Token, github.EndpointsAt(server.URL)
	c.CacheDir, c.NoClone, c.Retries, c.Concurrency = t.TempDir(), true, 0, 1
	o := ReleaseOptions{Source: Source{Connection: c}}
	// run returns how many pull requests a job has read.
	run := func(job func(*App) error) (int, error) {
		a := &App{Config: &config.Config{}, Listener: silence{}}
		defer a.Close()
		server.ResetStats()
		err := job(a)
		return server.Stats().Bodies, err
	}
	whole := func(a *App) error {
		_, _, err := a.catalogue(t.Context(), SiteOptions{ReleaseOptions: o})
		return err
	}

	outage, err := githubtest.ParseFault("500")
	check(t, err)
	var batches atomic.Int32
	server.SetFaults(func(r githubtest.Request) (none githubtest.Fault) {
		if strings.Contains(r.Query, "pullRequest(number:") && batches.Add(1) > 3 {
			return outage
		}
		return none
	})
	before, err := run(whole)
	server.SetFaults(nil)
	after, resumeErr := run(whole)
	if err == nil || resumeErr != nil || before == 0 || before+after != pulls {
		t.Fatalf("read %d until %v, then %d until %v", before, err, after, resumeErr)
	}

	// More has been merged than one page of updates shows.
	land(pulls+1, pulls+150, "v1.2.0")
	land(pulls+151, pulls+151, "v1.2.1")
	_, err = run(func(a *App) error {
		_, err := a.Snapshot(t.Context(), Source{Connection: c, From: "v1.2.0", To: "v1.2.1"})
		return err
	})
	check(t, err)
	if read, err := run(whole); read != 150 || err != nil {
		t.Errorf("after a small run, read %d: %v", read, err)
	}
}
