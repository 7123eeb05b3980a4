package claims

import "testing"

func FuzzScreensHideNothing(f *testing.F) {
	for _, line := range []string{
		"see (DEADBEEF).", "effaced,", "gh-1", "acme/widget@abcdefa", "https://github.com/acme/widget/commit/abcdefab",
		`Revert "Turn it"`, "Revert “Turn it”", "Revert 'Turn it' (#12)", "Undo `Turn it`", `Revert #1: "Turn it" again`, "a plain line.",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if reference.MatchString(line) && !mayHaveReference(line) {
			t.Errorf("the reference in %q is screened out", line)
		}
		if (quotedTitle.MatchString(line) || titleAfterNumber.MatchString(line)) && !mayQuoteTitle(line) {
			t.Errorf("the title in %q is screened out", line)
		}
	})
}
