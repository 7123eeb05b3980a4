package handedit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/output/handedit"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// twins is a release in which two repositories have a #1 with the same words. Those that are named have hidden theirs.
func twins(hidden ...string) *notes.Release {
	release := &notes.Release{Repository: notes.Repository{Name: "acme/widget"}, Sections: []notes.Section{{Title: "Bug"}}}
	account := func(repository string) notes.Account {
		pull := notes.Disposition{Number: 1, Title: "Fix the leak", Outcome: notes.Hidden}
		if !slices.Contains(hidden, repository) {
			pull.Outcome = notes.Published
			release.Notes = append(release.Notes, notes.Note{
				Repository: repository, Number: 1, Text: "Fixed the leak.", Author: notes.Author{Login: "ana"},
				URL: "https://github.com/" + repository + "/pull/1",
			})
		}
		return notes.Account{PullRequests: []notes.Disposition{pull}}
	}
	release.Account = account("acme/widget")
	release.Upstreams = []notes.Upstream{{Repository: "acme/engine", Account: account("acme/engine")}}
	release.Sections[0].Notes = release.Notes
	return release
}

func refresh(t *testing.T, name string, old handedit.Result, release *notes.Release) handedit.Result {
	t.Helper()
	template, err := templates.Builtin(name)
	if err != nil {
		t.Fatal(err)
	}
	fresh, err := template.Render(t.Context(), release, templates.Options{})
	if err != nil {
		t.Fatal(err)
	}
	run := handedit.Run{Release: release, NamesMaps: true}
	result, err := handedit.Merge(handedit.Old{Text: old.Text, Memory: old.Memory}, string(fresh), run)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestHidingANoteLeavesTheEditOfItsNamesake(t *testing.T) {
	for _, name := range []string{"notes", "github-release"} {
		for _, c := range []struct{ hidden, gone, stays, notice string }{
			{"acme/engine", "Theirs", "Ours", "acme/engine#1 is hidden"},
			{"acme/widget", "Ours", "Theirs", "#1 is hidden"},
		} {
			stored := refresh(t, name, handedit.Result{}, twins())
			stored.Text = strings.Replace(stored.Text, "Fixed the leak", "Ours, reworded", 1)
			stored.Text = strings.Replace(stored.Text, "Fixed the leak", "Theirs, reworded", 1)
			kept := refresh(t, name, stored, twins())
			if kept.Text != stored.Text {
				t.Errorf("%s: a refresh changed the edits:\n%s", name, kept.Text)
			}
			got := refresh(t, name, kept, twins(c.hidden))
			if strings.Contains(got.Text, c.gone) || !strings.Contains(got.Text, c.stays) {
				t.Errorf("%s, with the note of %s hidden:\n%s", name, c.hidden, got.Text)
			}
			if !slices.ContainsFunc(got.Notices, func(notice string) bool { return strings.HasPrefix(notice, c.notice) }) {
				t.Errorf("%s: the notices are %q, want %q", name, got.Notices, c.notice)
			}
		}
	}
}

func TestACitationCountsForItsOwnRepository(t *testing.T) {
	for text, want := range map[string]string{
		"(#1)":             "acme/engine#1",
		"(acme/engine#1)":  "#1",
		`(Acme/Engine\#1)`: "#1",
		"([#1](https://github.com/acme/engine/pull/1))": "#1",
	} {
		if got := handedit.Uncited(text, twins()); !slices.Equal(got, []string{want}) {
			t.Errorf("%s leaves %q uncited, want %s", text, got, want)
		}
	}
}
