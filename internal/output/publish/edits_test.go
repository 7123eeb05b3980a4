package publish

import (
	"fmt"
	"os"
	"strings"
	"testing"

	gogithub "github.com/google/go-github/v60/github"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/github/githubtest"
	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

func fixture(t *testing.T, name string) string {
	text, err := os.ReadFile("../../../testdata/formats/" + name)
	must(t, err)
	return string(text)
}

func TestEachFormatOfABodyOpens(t *testing.T) {
	_, _, want := serve(t)
	want.Tag = "v1.0.1"
	want.Notes = func(Place) (string, error) { return "Old notes.", nil }
	for _, name := range []string{"release-body-v1.md", "release-body-v2.md", "release-body-v3.md"} {
		got, _, err := want.body(fixture(t, name))
		must(t, err)
		golden.Same(t, got, fixture(t, "release-body-v3.md"))
	}
}

func TestAnEditInAnOlderBodyStaysInPlace(t *testing.T) {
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
		isKept := strings.Contains(body, "New notes.\n\n## Mind\n\nRestart.\n\n"+endMarker)
		if isKept == force || (len(result.Notices) == 1) == force || !strings.Contains(body, "Below.") || again.Changed {
			t.Errorf("force %t: %+v, and:\n%s", force, result, body)
		}
	}
}

// withFixes gives the release a note for each text, numbered from 1 and rendered as the command does.
func withFixes(t *testing.T, want Release, texts ...string) Release {
	release := &notes.Release{}
	for i, text := range texts {
		release.Notes = append(release.Notes, notes.Note{Number: i + 1, Text: text, Author: notes.Author{Login: "ana"}})
	}
	release.Sections = []notes.Section{{Title: "Fixes", Notes: release.Notes}}
	template, err := templates.Builtin("github-release")
	must(t, err)
	want.Release = release
	want.Notes = func(place Place) (string, error) {
		text, _, err := Document{Release: release, Template: template, Elsewhere: "look there."}.Fit(t.Context(), place.Room)
		return text, err
	}
	return want
}

func replaceInBody(t *testing.T, server *githubtest.Server, old, edited string) {
	t.Helper()
	server.ChangeRelease(1, func(r *githubtest.Release) {
		if !strings.Contains(r.Body, old) {
			t.Errorf("the body lacks %q:\n%.2000s", old, r.Body)
		}
		r.Body = strings.Replace(r.Body, old, edited, 1)
	})
}

func TestEditsAndTheirWarningSurviveALostResponse(t *testing.T) {
	t.Parallel()
	server, repo, want := serve(t)
	_, err := repo.Release(t.Context(), withFixes(t, want, "Fixed a bypass.", "Fixed one leak."), false)
	must(t, err)
	replaceInBody(t, server, "- Fixed a bypass. (#1, @ana)\n", "")
	replaceInBody(t, server, "Fixed one leak.", "Stopped the leak.")
	spoilFirstTries(server, githubtest.Fault502Applied)
	want.Draft = false
	result, err := repo.Release(t.Context(), withFixes(t, want, "Fixed a bypass.", "Fixed two leaks.", "Fixed the door."), false)
	must(t, err)
	body := server.Releases()[0].Body
	isRight := strings.Count(body, "leak") == 1 && strings.Contains(body, "Stopped the leak.") &&
		strings.Contains(body, "door") && !strings.Contains(body, "bypass")
	if !isRight || codes(result.Warnings) != warning.HandEdit {
		t.Errorf("%+v, and:\n%s", result.Warnings, body)
	}
}

func TestADraftWithKeptEditsIsNoUntouchedTwin(t *testing.T) {
	server, repo, want := serve(t)
	want = withFixes(t, want, "Fixed a bypass.", "Fixed a leak.")
	_, err := repo.Release(t.Context(), want, false)
	must(t, err)
	replaceInBody(t, server, "- Fixed a bypass. (#1, @ana)\n", "")
	_, err = repo.Release(t.Context(), want, false)
	must(t, err)
	server.AddRelease(server.Releases()[0])
	result, err := repo.Release(t.Context(), want, false)
	must(t, err)
	if len(server.Releases()) != 2 || codes(result.Warnings) != warning.Twin {
		t.Errorf("%+v", result)
	}
}

func TestEntriesThatWereCutToFitComeBack(t *testing.T) {
	t.Parallel()
	server, repo, want := serve(t)
	var texts []string
	for i := range 100 {
		texts = append(texts, fmt.Sprintf("Fix %03d %s.", i+1, strings.Repeat("x", 1000)))
	}
	want = withFixes(t, want, texts...)
	update := func() (body string, changed bool) {
		result, err := repo.Release(t.Context(), want, false)
		must(t, err)
		return server.Releases()[0].Body, result.Changed
	}
	update()
	replaceInBody(t, server, "- "+texts[98]+" (#99, @ana)\n", "")
	replaceInBody(t, server, texts[99], "My words.")
	essay := strings.Repeat("Essay. ", 8000) + "\n\n"
	replaceInBody(t, server, "<!-- relnotes:begin", essay+"<!-- relnotes:begin")
	body, _ := update()
	if _, changed := update(); changed || strings.Contains(body, "Fix 090") || !strings.Contains(body, "My words.") || len(body) < bodyLimit-1100 {
		t.Errorf("changed again: %t, with %d bytes", changed, len(body))
	}
	replaceInBody(t, server, essay, "")
	body, _ = update()
	if strings.Count(body, "\n- Fix ") != 98 || !strings.Contains(body, "My words.") || strings.Contains(body, "left out") {
		t.Errorf("got:\n%s", strings.ReplaceAll(body, "xxxx", ""))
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
