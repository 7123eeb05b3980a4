package history

import (
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

// nested has a branch with a merge of its own. Each word is a commit and then its parents. X is outside the range.
//
//	X - a - b ----- M - f
//	     \         /
//	      c ----- N - (z, never merged)
//	       \     /
//	        d - e
func nested() []snapshot.Commit {
	var commits []snapshot.Commit
	for word := range strings.FieldsSeq("zN fM MbN Nce ed dc ca ba aX") {
		shas := strings.Split(word, "")
		commits = append(commits, snapshot.Commit{SHA: shas[0], Parents: shas[1:]})
	}
	return commits
}

func is[T comparable](want T) func(T) bool { return func(got T) bool { return got == want } }

func TestOrderAndMergesDependOnTheShapeAlone(t *testing.T) {
	reversed := nested()
	slices.Reverse(reversed)
	for _, commits := range [][]snapshot.Commit{nested(), reversed} {
		g := New(commits, "f")
		var got []string
		for i, commit := range g.Commits {
			word := commit.SHA
			if merge := g.MergedBy[i]; merge != Mainline {
				word += ">" + g.Commits[merge].SHA
			}
			got = append(got, word)
		}
		if want := "a b c>M d>N e>N N>M M f"; strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestOnlyWhatTheTipReachesIsInTheRange(t *testing.T) {
	g := New(nested(), "f")
	for sha, want := range map[string]bool{"a": true, "e": true, "f": true, "z": false, "X": false} {
		at, found := g.Position(sha)
		if found != want || g.Has(sha) != want || (found && g.Commits[at].SHA != sha) {
			t.Errorf("%s: at %d, found %t, has %t", sha, at, found, g.Has(sha))
		}
	}
	if g := New(nested(), "X"); len(g.Commits) > 0 {
		t.Errorf("an empty range has %v", g.Commits)
	}
}

func TestWithinReachesIntoNestedMerges(t *testing.T) {
	g := New(nested(), "f")
	for merge, want := range map[string]string{"M": "cdeN", "N": "de", "b": ""} {
		at, _ := g.Position(merge)
		got := ""
		for i, within := range g.Within(is(at)) {
			if within {
				got += g.Commits[i].SHA
			}
		}
		if got != want {
			t.Errorf("within %s: got %q, want %q", merge, got, want)
		}
	}
}

func TestSubjectAndShort(t *testing.T) {
	if got := Subject("Fix a leak \r\n\r\nDetails"); got != "Fix a leak" {
		t.Errorf("got the subject %q", got)
	}
	if got := Short("0123456789") + " " + Short("abc"); got != "0123456 abc" {
		t.Errorf("got %q", got)
	}
}
