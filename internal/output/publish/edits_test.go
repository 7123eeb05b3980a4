package publish

import (
	"os"
	"slices"
	"strings"
	"testing"

	gogithub "github.com/google/go-github/v60/github"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/internal/warning"
)

func fixture(t *testing.T, name string) string {
	text, err := os.ReadFile("../../../testdata/formats/" + name)
	must(t, err)
	return string(text)
}

func TestEachFormatOfABodyOpens(t *testing.T) {
	want := Release{Tag: "v1.0.1", Branch: "main", Suggested: true, Notes: func(Place) (string, error) { return "Old notes.", nil }}
	first := fixture(t, "release-body-v1.md")
	second := fixture(t, "release-body-v2.md")
	for old, expected := range map[string]string{
		first: first, second: second, strings.Replace(first, "Old notes.", "Older notes.", 1): second,
	} {
		got, handEdit, err := want.body(old)
		must(t, err)
		golden.Same(t, got+handEdit, expected)
	}
}

func TestAnEditBetweenTheMarkersMovesBelowThem(t *testing.T) {
	for _, force := range []bool{false, true} {
		server, repo, want := serve(t)
		want.Force = force
		edited := strings.Replace(fixture(t, "release-body-v2.md"), "Old notes.", "New notes.\r\n\r\n## Mind\r\n\r\nRestart.", 1)
		server.AddRelease(githubtest.Release{Tag: "v1.0.1", Draft: true, Body: edited})
		result, err := repo.Release(t.Context(), want, false)
		must(t, err)
		again, err := repo.Release(t.Context(), want, false)
		must(t, err)
		body := server.Releases()[0].Body
		isRescued := strings.Contains(body, "New notes.\n\n"+endMarker+"\n\n## Mind\n\nRestart.\n")
		if isRescued == force || (len(result.Warnings) == 1) == force || !strings.Contains(body, "Below.") || again.Changed {
			t.Errorf("force %t: %+v, and:\n%s", force, result, body)
		}
	}
}

func TestOnlyAnUntouchedTwinDraftIsRemoved(t *testing.T) {
	for name, touch := range map[string]func(*githubtest.Release){
		"untouched": nil,
		"above":     func(r *githubtest.Release) { r.Body = "Mine.\n" + r.Body },
		"between":   func(r *githubtest.Release) { r.Body = strings.Replace(r.Body, "New", "My", 1) },
		"title":     func(r *githubtest.Release) { r.Name = "Mine" },
		"asset":     func(r *githubtest.Release) { r.Assets = []githubtest.Asset{{Name: "a", Content: "a"}} },
	} {
		server, repo, want := serve(t)
		_, err := repo.Release(t.Context(), want, false)
		must(t, err)
		twin := server.Releases()[0]
		wantIDs := []int{1}
		if touch != nil {
			touch(&twin)
			wantIDs = []int{2, 3} // the first is the untouched one
		}
		server.AddRelease(twin)
		server.AddRelease(twin)
		_, err = repo.Release(t.Context(), want, true)
		must(t, err)
		afterDryRun := len(server.Releases())
		result, err := repo.Release(t.Context(), want, false)
		must(t, err)
		left := server.Releases()
		isNamed := len(result.Warnings) > 0 && result.Warnings[len(result.Warnings)-1].Code == warning.Twin
		if afterDryRun != 3 || len(left) != len(wantIDs) || left[0].ID != wantIDs[0] || isNamed != (touch != nil) {
			t.Errorf("%s: %+v, leaving %+v", name, result, left)
		}
	}
}

func TestOnlyAnUntouchedTwinCommentIsRemoved(t *testing.T) {
	server, repo, _ := serve(t)
	_, err := repo.Comment(t.Context(), 1, "Hello.")
	must(t, err)
	body := server.Comments(1)[0].Body
	for _, twin := range []string{body, body + " Mine.", commentMarker + "\nWith no sum."} {
		server.AddComment(githubtest.Comment{PR: 1, Body: twin})
	}
	edited, err := repo.Comment(t.Context(), 1, "Goodbye.")
	must(t, err)
	left := server.Comments(1)
	if len(left) != 2 || !strings.HasSuffix(left[0].Body, "Goodbye.") || left[1].Body != body+" Mine." ||
		len(edited) != 1 || !strings.HasSuffix(edited[0], "#issuecomment-3") {
		t.Errorf("named %v, and left %+v", edited, left)
	}
}

func TestAnEditedCommentIsLeftAlone(t *testing.T) {
	server, repo, _ := serve(t)
	_, err := repo.Comment(t.Context(), 1, "First.")
	must(t, err)
	first := server.Comments(1)[0]
	edit := &gogithub.IssueComment{Body: new(first.Body + "\nMine.")}
	_, _, err = repo.Client.REST.Issues.EditComment(t.Context(), "acme", "widget", int64(first.ID), edit)
	must(t, err)
	edited, err := repo.Comment(t.Context(), 1, "Second.")
	must(t, err)
	if all := server.Comments(1); len(edited) != 1 || len(all) != 2 || all[0].Body != *edit.Body || !strings.HasSuffix(all[1].Body, "Second.") {
		t.Errorf("named %v of %+v", edited, all)
	}
}

func TestAPartThatARunLeavesOutIsNamedOnce(t *testing.T) {
	_, repo, want := serve(t)
	var warned []int
	for _, want.Extras = range [][]string{{"artifacts", "section"}, {"artifacts"}, {"artifacts"}} {
		result, err := repo.Release(t.Context(), want, false)
		must(t, err)
		warned = append(warned, len(result.Warnings))
	}
	if !slices.Equal(warned, []int{0, 1, 0}) {
		t.Errorf("warnings of each run: %v", warned)
	}
}
