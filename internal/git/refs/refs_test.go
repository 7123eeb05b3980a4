package refs

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/versions"
)

func TestLines(t *testing.T) {
	var all snapshot.Refs
	for _, name := range strings.Fields("v1.10.0 v1.9.1 v1.9 v1.9.0 v1.9.0-rc.1 api/v2.0.0 nightly 2031.09.0") {
		all.Tags = append(all.Tags, snapshot.End{Ref: name, SHA: name, IsTag: true})
	}
	for _, name := range strings.Fields("release/v1.9 1.11.x fix-1.9 2031.x") {
		all.Branches = append(all.Branches, snapshot.ReleaseBranch{End: snapshot.End{Ref: name, SHA: name}})
	}
	all.Branches[3].Contains = []string{"2031.09.0"}
	for prefix, want := range map[string]string{
		"":     "1.9: release/v1.9 v1.9.1 v1.9.0 v1.9.0-rc.1; 1.10: v1.10.0; 1.11: 1.11.x; 2031.09: 2031.x 2031.09.0",
		"api/": "2.0: api/v2.0.0",
	} {
		var got []string
		for _, line := range Lines(all, versions.Scheme{Prefix: prefix}) {
			text := line.Name + ":"
			for _, tip := range line.Tips() {
				text += " " + tip.Ref
			}
			got = append(got, text)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("prefix %q: got %q", prefix, got)
		}
	}
}
