package notes_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// Each archive holds a history, and last what the range v1..main must give: the document, then the account.
func TestRules(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/rules/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			must(t, err)
			repo, err := githubtest.Parse("acme/widget", string(archive.Files[0].Data))
			must(t, err)
			server := githubtest.New(t, repo)
			snap, err := fetch.Range(t.Context(), fetch.Options{Repo: repo.Name(), Token: githubtest.Token, APIURL: server.URL, From: "v1", To: "main"})
			must(t, err)
			release, err := notes.Build(snap, notes.Options{})
			must(t, err)

			got, want := describe(t, release), &archive.Files[len(archive.Files)-1].Data
			if golden.Updating() {
				*want = []byte(got)
				must(t, os.WriteFile(path, txtar.Format(archive), 0o666))
			}
			golden.Same(t, got, string(*want))
		})
	}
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
			fmt.Fprintf(&out, "#%d %s: %s\n", d.Number, d.Outcome, d.Reason)
		}
	}
	for _, commit := range release.Account.CommitsWithoutPullRequest {
		fmt.Fprintf(&out, "no pull request: %s\n", commit.Subject)
	}
	for _, warning := range release.Account.Warnings {
		fmt.Fprintf(&out, "warning: %s\n", warning)
	}
	return out.String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
