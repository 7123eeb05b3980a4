package app

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/internal/lines"
	"github.com/relnotes/relnotes/notes"
)

func TestEveryCommandAgreesWithTheModel(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := newModel(seed)
			u := newUser(t, m.Repo)
			clone := t.TempDir()
			check(t, m.WriteCheckout(clone))
			u.options.Clone, u.options.CacheDir = clone, t.TempDir()
			// anyhow tosses a coin for the checkout, and another for the cache.
			anyhow := func() user {
				u.options.NoClone, u.options.NoCache = oneOf(m, true, false), oneOf(m, true, false)
				return u
			}
			m.checkRows(t, "which", anyhow().which(m.fixes...))
			m.checkRows(t, "which, of one", anyhow().which(oneOf(m, m.fixes...)))
			m.checkRows(t, "backports", anyhow().backports().Rows)

			sections := anyhow().wholeChangelog()
			for _, tag := range m.tags[1:] {
				release := anyhow().generate("", tag)
				m.checkGained(t, "generate", release.From.Ref, tag, release.Notes)
				told := regexp.MustCompile(`Fixed problem \d+\.`).FindAllString(sections[tag], -1)
				same(t, "the section of "+tag, slices.Sorted(slices.Values(told)), texts(release.Notes))
			}
			site := anyhow().site()
			for range 8 {
				first := m.random.IntN(len(m.tags) - 1)
				from, to := m.tags[first], oneOf(m, m.tags[first+1:]...)
				upgrade := anyhow().upgrade(from, to)
				m.checkGained(t, "upgrade", from, to, upgrade.Notes)
				m.checkLost(t, from, to, upgrade.Lost)
				checkSiteAgrees(t, site, upgrade)
			}
		})
	}
}

func (m *model) checkRows(t *testing.T, command string, rows []lines.Row) {
	for _, row := range rows {
		for _, got := range row.Lines {
			want := m.at[strings.Replace("release-"+got.Line, "release-next", "main", 1)][row.Number]
			isRight := got.Has() == (want.presence != absent) &&
				got.IsCertain == (want.presence != inDoubt) &&
				((got.Status == lines.Missing) == (want.steps == nil) || command == "backports") // it reads nothing from before the cut
			if got.Release != "" && got.Has() != (m.at[got.Release][row.Number].presence != absent) {
				isRight = false
			}
			if !isRight {
				t.Errorf("%s: #%d is %+v, want %+v", command, row.Number, got, want)
			}
		}
	}
}

func (m *model) checkGained(t *testing.T, command, from, to string, told []notes.Note) {
	var want []string
	for _, fix := range m.fixes {
		before, after := m.at[from][fix], m.at[to][fix]
		text := fmt.Sprintf("Fixed problem %d.", fix)
		isNew := before.presence != present && after.presence != absent
		if before.presence == inDoubt && after.presence == inDoubt { // either answer is fair
			isNew = slices.Contains(texts(told), text)
		}
		if isNew {
			want = append(want, text)
		}
	}
	same(t, fmt.Sprintf("%s %s..%s", command, from, to), texts(told), slices.Sorted(slices.Values(want)))
}

func (m *model) checkLost(t *testing.T, from, to string, lost []notes.Note) {
	for _, fix := range m.fixes {
		before, after := m.at[from][fix].presence, m.at[to][fix].presence
		isLost := before != absent && after != present
		if cites(lost, fix) != isLost && (before != inDoubt || after != inDoubt) {
			t.Errorf("upgrade %s..%s loses %q, but #%d goes from %d to %d", from, to, texts(lost), fix, before, after)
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
		_, err := catalogueOf(t, a, o)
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
