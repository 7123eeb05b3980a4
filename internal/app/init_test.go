package app

import (
	"os"
	"testing"

	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/internal/output/scaffold"
)

func TestInitDoesNotHideTheOrganisationsTemplate(t *testing.T) {
	for _, ownerTemplate := range []string{"", "Describe the change."} {
		t.Chdir(t.TempDir())
		repo, err := githubtest.Parse("acme/widget", `[{pr: 1, note: Added it.}]`)
		if err != nil {
			t.Fatal(err)
		}
		repo.OwnerTemplate = ownerTemplate
		a, connection := appFor(t, repo)
		if _, err := a.Init(t.Context(), InitOptions{Connection: connection}); err != nil {
			t.Fatal(err)
		}
		_, err = os.Stat(scaffold.TemplateName)
		if wasWritten := err == nil; wasWritten != (ownerTemplate == "") {
			t.Errorf("with the owner's template %q, written is %t", ownerTemplate, wasWritten)
		}
	}
}
