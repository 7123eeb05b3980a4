package app

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/github"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/internal/lines"
	"github.com/relnotes/relnotes/notes"
)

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

// A user runs commands on one repository, each in a session of its own.
type user struct {
	t       *testing.T
	app     *App
	options ReleaseOptions
}

func newUser(t *testing.T, repo *githubtest.Repo) user {
	a, options := serveProject(t, repo)
	return user{t, a, options}
}

func (u user) finish(err error) {
	u.t.Helper()
	u.app.Close()
	check(u.t, err)
}

func (u user) document() DocumentOptions {
	return DocumentOptions{ReleaseOptions: u.options, Template: "changelog"}
}

func (u user) generate(from, to string) *notes.Release {
	u.options.From, u.options.To = from, to
	_, release, err := u.app.Release(u.t.Context(), u.options)
	u.finish(err)
	return release
}

func (u user) upgrade(from, to string) *notes.Release {
	u.options.From, u.options.To = from, to
	result, err := u.app.Upgrade(u.t.Context(), GenerateOptions{DocumentOptions: u.document()})
	u.finish(err)
	return result.Release
}

func (u user) which(numbers ...int) []lines.Row {
	rows, err := u.app.Which(u.t.Context(), u.options, strings.Fields(strings.Trim(fmt.Sprint(numbers), "[]")))
	u.finish(err)
	return rows
}

func (u user) backports() lines.Table {
	table, err := u.app.Backports(u.t.Context(), u.options, nil)
	u.finish(err)
	return table
}

func (u user) site() *notes.Catalogue {
	catalogue, err := catalogueOf(u.t, u.app, u.options)
	u.finish(err)
	return catalogue
}

// wholeChangelog returns the sections of a new file by their tags.
func (u user) wholeChangelog() map[string]string {
	o := ChangelogOptions{DocumentOptions: u.document(), File: filepath.Join(u.t.TempDir(), "C.md")}
	result, err := u.app.WholeChangelog(u.t.Context(), o, Selection{})
	u.finish(err)
	check(u.t, result.Files.Commit())
	text, err := os.ReadFile(o.File)
	check(u.t, err)
	sections := map[string]string{}
	for section := range strings.SplitSeq(string(text), "\n# ") {
		sections[strings.Fields(section)[0]] = section
	}
	return sections
}

func checkSiteAgrees(t *testing.T, site *notes.Catalogue, upgrade *notes.Release) {
	t.Helper()
	from, to := upgrade.From.Ref, upgrade.To.Ref
	gained, lost := upgradeOnSite(site, from, to)
	same(t, fmt.Sprintf("the site's gains in %s..%s", from, to), texts(gained), texts(upgrade.Notes))
	same(t, fmt.Sprintf("the site's losses in %s..%s", from, to), texts(lost), texts(upgrade.Lost))
}

func texts(all []notes.Note) (sorted []string) {
	for _, note := range all {
		sorted = append(sorted, note.Text)
	}
	slices.Sort(sorted)
	return sorted
}

func cites(all []notes.Note, number int) bool {
	return slices.ContainsFunc(all, func(note notes.Note) bool { return note.Number == number })
}

func same(t *testing.T, what string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// catalogueOf is what a site of all releases shows.
func catalogueOf(t *testing.T, a *App, o ReleaseOptions) (*notes.Catalogue, error) {
	j, err := a.newHistoryJob(t.Context(), o, false)
	if err != nil {
		return nil, err
	}
	return j.catalogue(t.Context(), Selection{})
}
