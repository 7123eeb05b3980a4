package app

import (
	"sync"
	"testing"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

func TestAReviewFollowsTheMapsOfTheDefaultBranch(t *testing.T) {
	repo, err := githubtest.Parse("acme/widget", `
- {push: Start, files: {.relnotes.yaml: "maps: [maps]\n"}}
- {tag: v1.0.0}
- {pr: 1, note: Fixed a leak.}`)
	check(t, err)
	dir := t.TempDir()
	check(t, repo.WriteCheckout(dir))
	t.Chdir(dir)
	a, options := serveProject(t, repo)
	a.Getenv = func(string) string { return "" }
	check(t, a.OpenProject(t.Context(), ProjectOptions{Connection: options.Connection, AskFirst: true}))
	options.From = "v1.0.0"
	options.Maps = []string{"maps"}
	session, err := a.Review(t.Context(), ReviewOptions{DocumentOptions: DocumentOptions{ReleaseOptions: options, Template: "notes"}})
	check(t, err)

	for _, text := range []string{"Fixed one.", "Fixed two."} {
		check(t, repo.Apply(`[{push: Correct, files: {maps/1.yaml: "{pr: 1, releasenote: {text: `+text+`}}"}}]`))
		check(t, session.Fetch(t.Context(), new(sync.Mutex)))
		detail, err := session.Detail(1)
		check(t, err)
		if got := detail.Item.Notes[0].Text; got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}

	check(t, repo.Apply(`[{push: Break, files: {maps/1.yaml: "pr: ["}}]`))
	if session.Fetch(t.Context(), new(sync.Mutex)) == nil {
		t.Error("a broken map was not reported")
	}
	_, err = session.Accept(t.Context(), nil, true)
	check(t, err)
}
