package notes_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/notes"
)

// chain has pull requests that are each a backport of the one before. The first has the given description.
func chain(length int, first string) *snapshot.Snapshot {
	return synthetic(length, func(number int) string {
		if number == 1 {
			return first
		}
		return fmt.Sprintf("Cherry pick of #%d", number-1)
	})
}

func TestALongChainGivesItsNoteAndNamesItsLimit(t *testing.T) {
	for length, want := range map[int][]string{1001: nil, 1002: {"long-chain"}} {
		release, err := notes.Preview(chain(length, "```release-note\nFixed.\n```"), length, notes.Options{})
		must(t, err)
		var codes []string
		for _, w := range release.Account.WarningDetails {
			codes = append(codes, w.Code)
		}
		if len(release.Notes) != 1 || release.Notes[0].Number != 1 || !slices.Equal(codes, want) {
			t.Errorf("%d: got %d notes and the warnings %q", length, len(release.Notes), release.Account.Warnings)
		}
	}
}

func TestAWarningFromFarDownAChainNamesOnlyItsSubject(t *testing.T) {
	release, err := notes.Preview(chain(30, "```release-note\nFixed."), 30, notes.Options{})
	must(t, err)
	const want = "its original #1: its block is never closed, so it is read up to the first blank line"
	if got := release.Account.WarningDetails; len(got) != 1 || got[0].Message != want {
		t.Errorf("got %v", got)
	}
}

func BenchmarkBuildChain(b *testing.B) {
	for _, length := range []int{2000, 8000} {
		b.Run(fmt.Sprint(length), func(b *testing.B) { benchmarkBuild(b, chain(length, ordinary(1))) })
	}
}
