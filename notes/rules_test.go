package notes_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// Each archive is one case: a history.yaml, perhaps a config.yaml and maps/*.yaml, and last what the range must give.
// The range is v1..main, unless a file named range holds another.
func TestRules(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/rules/*/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(strings.TrimPrefix(filepath.ToSlash(path), "../testdata/rules/"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			must(t, err)
			got := describe(t, build(t, archive))
			want := &archive.Files[len(archive.Files)-1]
			if golden.Updating() {
				want.Data = []byte(got)
				must(t, os.WriteFile(path, txtar.Format(archive), 0o666))
			}
			golden.Same(t, got, string(want.Data))
		})
	}
}

func build(t *testing.T, archive *txtar.Archive) *notes.Release { return decide(t, archive).Release }

func decide(t *testing.T, archive *txtar.Archive) *notes.Range {
	dir := t.TempDir()
	must(t, txtar.Write(archive, dir))
	read := func(name string) string {
		text, _ := os.ReadFile(filepath.Join(dir, name)) // all but the history may be absent
		return strings.TrimSpace(string(text))
	}
	settings, err := &config.Config{}, error(nil)
	if read("config.yaml") != "" {
		settings, err = config.Load(filepath.Join(dir, "config.yaml"))
		must(t, err)
	}
	opts := notes.Options{Rules: settings.Rules(), Filters: notes.Filters{
		IncludeLabels: settings.IncludeLabel, ExcludeLabels: settings.ExcludeLabel, ExcludeAuthors: settings.ExcludeAuthor,
		Paths: settings.Path, SkipShipped: settings.SkipShipped != nil,
	}}
	if _, err := os.Stat(filepath.Join(dir, "maps")); err == nil {
		must(t, opts.Maps.Load(os.DirFS(filepath.Join(dir, "maps")), "maps"))
	}
	repo, err := githubtest.Parse("acme/widget", read("history.yaml"))
	must(t, err)
	from, to, _ := strings.Cut(cmp.Or(read("range"), "v1..main"), "..")
	snap, err := fetch.Range(t.Context(), fetch.Options{
		Repo: repo.Name(), Token: githubtest.Token, APIURL: githubtest.New(t, repo).URL, From: from, To: to, Also: opts.Maps.References(),
		Originals: opts.Maps.Originals(), Files: len(opts.Filters.Paths) > 0, Shipped: opts.Filters.SkipShipped,
	})
	must(t, err)
	decided, err := notes.Decide(snap, opts)
	must(t, err)
	return decided
}

func describe(t *testing.T, release *notes.Release) string {
	template, err := templates.Builtin(templates.Default)
	must(t, err)
	document, err := template.Render(t.Context(), release, templates.Options{NoLinks: true})
	must(t, err)
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n", document)
	for _, d := range release.Account.PullRequests {
		if d.Reason != "has a note" {
			fmt.Fprintf(&out, "#%d %s: %s%s\n", d.Number, d.Outcome, d.Reason, relations(d.Relations))
		}
	}
	for _, commit := range release.Account.CommitsWithoutPullRequest {
		fmt.Fprintf(&out, "no pull request: %s\n", commit.Subject)
	}
	for _, w := range release.Account.WarningDetails {
		fmt.Fprintf(&out, "warning %s: %s\n", w.Code, notes.Warning{PullRequest: w.PullRequest, File: w.File, Line: w.Line, Message: w.Message})
	}
	return out.String()
}

func relations(r *notes.Relations) (text string) {
	add := func(name string, count int, list string) {
		if count > 0 {
			text += " " + name + "=" + list
		}
	}
	add("reverted-by", len(r.RevertedBy), fmt.Sprint(r.RevertedBy))
	add("reverted-by-commits", len(r.RevertedByCommits), fmt.Sprintf("%.7s", r.RevertedByCommits))
	add("originals", len(r.Originals), fmt.Sprint(r.Originals))
	add("entry-from", len(r.EntryFrom), fmt.Sprint(r.EntryFrom))
	add("road", len(r.Road), r.Road)
	return text
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestContributorsArePeopleWhoseWorkStands(t *testing.T) {
	release := build(t, txtar.Parse([]byte(`-- history.yaml --
- {tag: v1}
- {pr: 1, author: ana, note: Undone.}
- {pr: 2, author: bo, body: "Reverts #1", note: NONE}
- {pr: 3, author: tidy-bot, note: Tidied.}
- {pr: 4, author: "", note: By a deleted account.}
`)))
	if got := release.Contributors; len(got) != 1 || got[0].Login != "bo" {
		t.Errorf("got %v, want bo alone", got)
	}
}

func TestAPathFilterKeepsAPullRequestWhoseFilesAreNotAllKnown(t *testing.T) {
	snap := synthetic(2, ordinary)
	snap.HasFiles = true
	snap.PullRequests[1].MoreFiles = true
	release, err := notes.Build(snap, notes.Options{Filters: notes.Filters{Paths: []string{"api"}}})
	must(t, err)
	if len(release.Notes) != 1 || release.Notes[0].Number != 2 || len(release.Account.Warnings) != 1 {
		t.Errorf("want #2 with a warning, got %+v", release.Account)
	}
}
