package notes

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

func TestNextVersion(t *testing.T) {
	fix, feature, urgent := Note{Kinds: []string{"bug"}}, Note{Kinds: []string{"feature"}}, Note{Urgent: true}
	for _, c := range []struct {
		from, to string
		note     Note
		want     string
	}{
		{"v1.2.3", "main", fix, "v1.2.4"}, {"v1.2.3", "main", feature, "v1.3.0"}, {"api/1.2.3", "main", urgent, "api/2.0.0"},
		{"v1.2.3", "main", Note{Kinds: []string{"api-change"}}, "v2.0.0"},
		{"v0.2.3", "main", urgent, "v0.3.0"}, {"v0.2.3", "main", fix, "v0.2.4"}, {"", "main", fix, "v0.1.0"},
		{"v1.3.0-rc.1", "main", urgent, "v1.3.0"}, {"v1.2.3", "release-1.2", urgent, "v1.2.4"}, {"v1.2.0", "release/v1.3", fix, "v1.3.0"},
		{"nightly", "main", fix, ""},
		{"v1.2.0 v1.2.1", "main", fix, "v1.3.0"}, {"v1.2.0 v1.2.0", "main", fix, "v1.2.1"}, {" v1.0.0-beta.1", "main", fix, "v1.0.0"},
	} {
		rules := DefaultRules()
		from, highest, _ := strings.Cut(c.from, " ")
		b := builder{rules: &rules, snap: &snapshot.Snapshot{
			Repository: snapshot.Repository{DefaultBranch: "main"}, HighestTag: highest,
			From: snapshot.End{Ref: from, SHA: from}, To: snapshot.End{Ref: c.to, SHA: "tip"},
		}}
		if got := b.nextVersion([]Note{c.note}); got != c.want {
			t.Errorf("%s..%s with %v: got %q, want %q", c.from, c.to, c.note.Kinds, got, c.want)
		}
	}
}
