package refs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/versions"
)

func TestLines(t *testing.T) {
	var all Refs
	for _, name := range strings.Fields("v1.10.0 v1.9.1 v1.9 v1.9.0 v1.9.0-rc.1 api/v2.0.0 nightly 2031.09.0") {
		all.Tags = append(all.Tags, versions.Tag{Name: name, Commit: name})
	}
	for _, name := range strings.Fields("release/v1.9 1.11.x fix-1.9 2031.x") {
		all.Branches = append(all.Branches, Branch{End: snapshot.End{Ref: name, SHA: name}})
	}
	for prefix, want := range map[string]string{
		"":     "1.9: release/v1.9 v1.9.1 v1.9.0 v1.9.0-rc.1; 1.10: v1.10.0; 1.11: 1.11.x; 2031.09: 2031.x 2031.09.0",
		"api/": "2.0: api/v2.0.0",
	} {
		var got []string
		for _, line := range all.Lines(versions.Scheme{Prefix: prefix}) {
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

func TestAPastKnowsWhatItCannotTell(t *testing.T) {
	// The branch "old" was cut below the floor, and "side" above it.
	var commits []snapshot.Commit
	for _, names := range []string{"root", "old root", "floor root", "a floor", "side a", "b a"} {
		words := strings.Fields(names)
		commits = append(commits, snapshot.Commit{SHA: words[0], Parents: words[1:]})
	}
	var listed []string
	past := NewPast("floor")
	err := past.Extend([]snapshot.End{{SHA: "old"}, {SHA: "side"}, {SHA: "a"}, {SHA: "b"}}, func(base, tip snapshot.End) (*history.Graph, error) {
		listed = append(listed, base.SHA+".."+tip.SHA)
		isInBase := func(c snapshot.Commit) bool { return history.New(commits, base.SHA).Has(c.SHA) }
		return history.New(slices.DeleteFunc(slices.Clone(commits), isInBase), tip.SHA), nil
	})
	if want := "[floor..old floor..side side..b]"; err != nil || fmt.Sprint(listed) != want {
		t.Errorf("listed %v, %v", listed, err)
	}
	if between, ok := past.Between("side", "b"); !ok || len(between.Commits) != 1 || !past.Holds("b", "a") || past.Holds("b", "side") {
		t.Errorf("side..b: got %v, %t", between, ok)
	}
	if _, ok := past.Between("old", "b"); ok {
		t.Error("old..b has the floor, which the pool lacks")
	}
}
