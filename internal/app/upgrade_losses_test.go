package app

import (
	"testing"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

func TestALostUpdateIsBackWithALaterVersion(t *testing.T) {
	repo, err := githubtest.Parse("acme/widget", `
- {tag: v1.0.0}
- {branch: release-1.0}
- {pr: 1, onto: release-1.0, title: Bump ring from 1.0.0 to 1.1.0, note: Updated ring.}
- {tag: v1.0.1, at: release-1.0}
- {pr: 2, note: Added themes.}
- {tag: v1.1.0}
- {pr: 3, title: Bump ring from 1.0.0 to 1.2.0, note: Updated ring further.}
- {tag: v1.1.1}
`)
	check(t, err)
	var lost []string
	for _, note := range newUser(t, repo).upgrade("v1.0.1", "v1.1.0").Lost {
		lost = append(lost, note.Text+" "+note.Release)
	}
	same(t, "the losses", lost, []string{"Updated ring. v1.1.1"})
}
