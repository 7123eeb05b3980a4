package notes_test

import (
	"fmt"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/relnotes/relnotes/notes"
)

func TestTheVersionAndTheFeatureFlagSeeKindsAfterMapsAndSections(t *testing.T) {
	for _, c := range []struct {
		label, mapped, version string
		isFeature              bool
	}{
		{"enhancement", "{}", "v1.1.0", true},
		{"enhancement", "{kinds: bug}", "v1.0.1", false},
		{"feature", "{kinds: bug}", "v1.0.1", false},
		{"kind/bug", "{kinds: feature}", "v1.1.0", true},
		{"kind/removal", "{}", "v2.0.0", false},
		{"kind/removal", "{kinds: bug}", "v1.0.1", false},
		{"kind/bug", "{notes: [{text: Removed., kinds: removal}]}", "v2.0.0", false},
	} {
		release := build(t, txtar.Parse(fmt.Appendf(nil, `-- history.yaml --
- {tag: v1.0.0}
- {pr: 1, note: Changed., labels: [%s]}
-- range --
v1.0.0..main
-- config.yaml --
sections: [{title: Features, kinds: [feature], labels: [enhancement]}]
bump: {major: [kind/removal]}
-- maps/a.yaml --
{pr: 1, releasenote: %s}
`, c.label, c.mapped)))
		if release.NextVersion != c.version || release.Notes[0].Feature != c.isFeature {
			t.Errorf("%+v: got %s, %t", c, release.NextVersion, release.Notes[0].Feature)
		}
	}
}

func TestWordingHasBothSidesOfAMap(t *testing.T) {
	release := decide(t, txtar.Parse([]byte(`-- history.yaml --
- {branch: next}
- {pr: 9, onto: next, author: ana, note: Original., labels: [kind/bug]}
- {tag: v1}
- {pr: 1, body: "Backport of #9"}
- {pr: 2, note: Hidden., labels: [kind/feature]}
-- maps/a.yaml --
{pr: 9, releasenote: {text: Corrected., kinds: design}}
---
{pr: 2, releasenote: {do_not_publish: true}, pr_body: Older.}
`)))
	show := func(all ...notes.Note) (text string) {
		for _, note := range all {
			text += fmt.Sprintf("%s #%d @%s %v", note.Text, note.Number, note.Author.Login, note.Kinds)
		}
		return text
	}
	for number, want := range map[int]string{
		1: "Original. #9 @ana [bug] | Corrected. #9 @ana [design] |  #1 @dev [design] | false",
		2: "Hidden. #2 @dev [feature] |  |  #2 @dev [feature] | true",
		9: " |  |  #0 @ [] | false",
	} {
		w := release.Wording(number)
		if got := fmt.Sprintf("%s | %s | %s | %t", show(w.Written...), show(w.Published...), show(w.Reworded), w.IsStale); got != want {
			t.Errorf("#%d: got %q, want %q", number, got, want)
		}
	}
}
