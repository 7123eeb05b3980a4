package checkout_test

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/git/checkout"
	"github.com/relnotes/relnotes/internal/github/githubtest"
)

func TestFilesOfManyCommits(t *testing.T) {
	repo := githubtest.NewRepo("acme/widget")
	repo.Push("main", githubtest.Commit{Message: "Add two", Files: map[string]string{"go.mod": "old", "docs/a.md": "same"}})
	repo.Tag("v1", "")
	repo.Push("main", githubtest.Commit{Message: "Change one", Files: map[string]string{"go.mod": "new"}})
	repo.Tag("v2", "")
	dir := t.TempDir()
	if err := repo.WriteCheckout(dir); err != nil {
		t.Fatal(err)
	}
	first, second, unknown := repo.SHA("v1"), repo.SHA("v2"), strings.Repeat("1", 40)
	files := checkout.Dir(dir).Files(t.Context(), []string{first, unknown, second}, []string{"go.mod", "absent", "docs/a.md"})
	for sha, want := range map[string]string{first: "old - same", second: "new - same", unknown: ""} {
		var got []string
		for _, text := range files[sha] {
			if text == nil {
				text = new("-")
			}
			got = append(got, *text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s has %q, want %q", sha, got, want)
		}
	}
}
