package fetch_test

import (
	"context"
	"fmt"
	"log"

	"github.com/relnotes/relnotes/fetch"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// Fetch, build and render. For github.com, leave APIURL out.
func Example() {
	apiURL, token, stop := fakeGitHub()
	defer stop()

	ctx := context.Background()
	snap, err := fetch.Range(ctx, fetch.Options{Repo: "acme/widget", From: "v1.0.0", To: "v1.1.0", Token: token, APIURL: apiURL})
	check(err)
	release, err := notes.Build(snap, notes.Options{})
	check(err)
	template, err := templates.Builtin("notes")
	check(err)
	document, err := template.Render(ctx, release, templates.Options{NoLinks: true})
	check(err)
	fmt.Print(string(document))
	// Output:
	// ## Changes by Kind
	//
	// ### Bug or Regression
	//
	// - Fixed a leak. (#7, @ana) [SIG Node]
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func fakeGitHub() (apiURL, token string, stop func()) {
	repo, err := githubtest.Parse("acme/widget", `[{tag: v1.0.0}, {pr: 7, author: ana, note: fixed a leak., labels: [kind/bug, sig/node]}, {tag: v1.1.0}]`)
	check(err)
	var owner exampleOwner
	server := githubtest.New(&owner, repo)
	return server.URL, githubtest.Token, owner.stop
}

type exampleOwner struct{ stop func() }

func (o *exampleOwner) Cleanup(stop func())               { o.stop = stop }
func (o *exampleOwner) Errorf(format string, args ...any) { log.Fatalf(format, args...) }
