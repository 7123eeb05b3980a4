package claims

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

var repo = snapshot.Repository{Name: "acme/widget", FormerName: "acme/gadget", URL: "https://example.com/acme/widget"}

func read(pr snapshot.PullRequest) []Claim {
	pr.Number, pr.BaseBranch = 99, "release-1.0"
	return OfPullRequest(&pr, repo)
}

// summary writes each claim's targets, then ~ if it is partial and ? if it is unclear. A claim with no target is a dot.
func summary(claims []Claim, verb Verb) string {
	var words []string
	for _, c := range claims {
		word := c.Commit
		if c.Title != "" && c.Verb == Reverts {
			word += "«" + c.Title + "»"
		}
		if c.Pull != 0 {
			word += c.Pull.String()
		}
		if !c.HasTarget() {
			word = "."
		}
		if c.Verb == verb {
			words = append(words, word+map[Certainty]string{Partial: "~", Unclear: "?"}[c.Certainty])
		}
	}
	return strings.Join(slices.Compact(words), " ")
}

func check(t *testing.T, verb Verb, claimsOf func(string) []Claim, cases map[string][]string) {
	t.Helper()
	for want, texts := range cases {
		for _, text := range texts {
			if got := summary(claimsOf(text), verb); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func ofBody(body string) []Claim      { return read(snapshot.PullRequest{Body: body}) }
func ofTitle(title string) []Claim    { return read(snapshot.PullRequest{Title: title}) }
func ofBranch(head string) []Claim    { return read(snapshot.PullRequest{HeadBranch: head}) }
func ofDirect(message string) []Claim { return OfCommit(message, false, repo) }

func TestRevertsInDescriptions(t *testing.T) {
	check(t, Reverts, ofBody, map[string][]string{
		"#1": {
			"Revert #1", "reverts #1", "Reverts ACME/gadget#1", "Reverts #1, #99", "**Oops.** This PR reverts\t#1", "This is a revert of #1.",
			"This change reverts PR #1 because it only worked on Linux.", "**Why**: Reverts #1", "[1.0] Temporarily reverts #1", "Reverts PR 1",
			"- reverts [it. Sorry](https://example.com/acme/widget/pull/1/files)", "Reverted #1, which broke the build.", "## Reverts #1",
			"Reverts the changes made in #1 for now", "Reverting #1 since CI fails when it rains.", "Reverts #1 (it broke the nightly build)",
			"Reverts #1 to unblock the release", "Reverts #1: it fails only on Windows", "Reverts #1 on release-1.0", "- [x] Revert #1",
			"This reverts\n#1", "Fixes #5\nreverts #1", "Text\n    Reverts #1", "Details.<hr>Reverts #1", "⏪ Reverts `#1`", "Reverts #1, not #2",
			"### Reverts\n\n- #1 Add only one mode", "## Test plan\nRun it.\n\nThis reverts #1.", "Reverts #1 - breaks the docs",
			`Reverts <a href="https://example.com/acme/widget/pull/1">the first</a>`, "Risks:\n- none\n\nRevert #1", "Reverts GH-1",
			"Reverts #1 because it keeps crashing", "Reverts #1 after it broke the build.", "Reverts #1, no longer needed.", "Fix: revert #1",
			"Reverts #1, the app crashes when it starts.", "Follow-up: this reverts #1.", "### After this PR\nReverts #1", "## Summary\n- Revert #1",
			"Revert #1 after it broke the build.",
		},
		"#1 #2": {
			"Reverts #1 and #2", "Reverts #1 + #2 which both broke it", "Reverts:\n- #1\n- #2", "Reverts #1.\nReverts #2.",
			"This reverts the following pull requests, because they are slow:\n\n* Add a mode (#1)\n* https://example.com/acme/widget/pull/2\n- [ ] #3",
			"Reverts\n#1\n#2",
		},
		"abcdef1": {
			"This reverts commit ABCDEF1.", "This reverts commit `abcdef1`.", "This reverts abcdef1 from #1", "Reverts acme/widget@abcdef1",
			"This reverts https://example.com/acme/widget/commit/abcdef1", "This reverts commit abcdef1, reversing\nchanges made to 1234567.",
			"Reverts abcdef1 (#1)",
		},
		"#1~": {
			"Partially reverts #1", "Reverts part of #1.", "Reverts most of #1", "Reverts #1 on Windows only.", "Reverts #1 (docs only)", "Reverts #1's tests.",
			"Reverts #1, but keeps the flag.", "Reverts #1 because it is slow, but keeps the flag.", "This is a partial revert of #1", "Reverts #1 in part",
			"Only reverts the test from #1", "Reverts #1 except for the docs", "Reverts:\n- #1 (partially)",
			"Reverts #1 - Windows only", "Reverts #1: only the docs", "Reverts #1; only on Windows.", "Reverts #1 (just the tests)", "Partial: reverts #1",
			"Reverts:\n- #1 on Windows only", "Reverts:\n- #1 but keeps the API", "Reverts #1 and reapplies it with a fix",
			"Reverts #1 as far as Windows goes.", "Reverts #1 (the flag stays).",
		},
		"#1?": {
			"Reverts #1 for Windows", "Reverts oldname/widget#1", "Reverts the flag that came with #1", "Rolls back #1", "This backs out #1", "Undoes #1",
			"This will revert #1", "We revert #1 as it broke", "Reverting #1 fixes the crash", "Fixes the crash by reverting #1.",
			"Adds a test and reverts #1", "## Rollback\n\nReverts #1", "Revert to how it was until #1",
			"Largely reverts #1.", "Emergency revert of #1", "This hotfix reverts #1.", "To fix the build, this PR reverts #1.", "Locally reverted #1 to confirm.",
			"Changelog of foo:\n- Revert #1", "Oops: revert #1", "Revert #1 and remove the flag once upstream is fixed.", "Reverts:\n- the docs part of #1",
			"#1 broke the build, so this reverts it.", "#1 broke the build. Reverting it.", "Let's revert #1.", "Reverts #1 when running on Windows.",
			"Revert #1 and run the tests.", "Reverting #1 (as suggested) is too risky.",
		},
		"": {
			"We may have to revert #1 if this fails.", "We may have to\nrevert #1.", "Revert #1?", "Should we revert #1", "It never reverts #1",
			"Revert #1 if this fails", "Revert #1\nif this fails", "Revert #1 once the fix lands.", "Revert #1 after the release.", "- [ ] Revert #1", "Revert #1 later",
			"TODO: revert #1", "Rollback plan: revert #1", "Alternative: this reverts #1", "## Rollback plan\n\nRevert #1.", "Alternatives:\n\n- Revert #1",
			"This does not revert #1.", "Do not revert #1", "Reverting #1 did not help.", "Reverting #1 would be worse.", "Reverted in #1", "Please revert #1",
			"Reverts other/project#1 https://other.test/acme/widget/pull/2 #99999999999", "Reverts the flag because #1 made it needless.",
			"> Reverts #1\nReverts #2\n\n<!--\nReverts #3 -->\n`Reverts #4`\n```\nReverts #5\n```", "Run `git\nrevert #1` first", "~~Reverts #1~~",
			"<blockquote><li>Revert #1</li></blockquote>", "We could fix it by reverting #1.", "If it breaks:\n1. Revert #1", "Fixes the crash from #1 without a revert.",
			"- Revert it ([#1](https://example.com/other/project/pull/1))", "Reapply #1",
			"FIXME: revert #1", "To do:\n- Revert #1", "## Testing\n1. Revert #1", "Tested: reverted #1 and saw it fail.", "Revert #1 (after the release).",
			"Reverting #1, which added the cache, did not help.", "Revert of #1 to follow.", "The revert of #1 broke the build.", "The bot reverts #1 each night.",
			"Related: revert of #1", "#1 is risky. Revert it if it fails.", "#1 is risky. We may have to revert it.",
		},
	})
}

func TestRevertsInTitles(t *testing.T) {
	check(t, Reverts, ofTitle, map[string][]string{
		"#1":                                 {"Revert #1", "[1.0] Revert PR #1", "chore: revert #1", "Revert of #1: Add a mode", "release-1.0: Revert #1", "Revert #1 after a failure", `Revert #1 "Add a mode"`},
		"«Add a mode»":                       {`Revert "Add a mode"`, "revert: Add a mode", "Revert Add a mode", `Temporarily revert “Add a mode”`, "[Revert] Add a mode", "revert(ui): Add a mode", "Revert `Add a mode`"},
		"«Add a mode (#1)»#1":                {`Revert "Add a mode (#1)"`, `Revert "Add a mode (#1)" (#5)`},
		"«Add a mode»#1":                     {`Revert "Add a mode" (#1)`},
		"«Merge pull request #1 from a/b»#1": {`Revert "Merge pull request #1 from a/b"`},
		`«Revert "Add (#1)"»`:                {`Revert "Revert "Add (#1)""`, `Reapply "Add (#1)"`},
		`«Revert "Add (#1)" (#2)»#2`:         {`Revert "Revert "Add (#1)" (#2)"`},
		"«Follow up on #1» #1?":              {`Revert "Follow up on #1"`},
		"«the flag from #1» #1?":             {"Revert the flag from #1"},
		"«One» «Two»":                        {`Revert "One" and "Two"`},
		"«Add a mode»~":                      {`Partially revert "Add a mode"`, `[Partial] Revert "Add a mode"`, `Revert "Add a mode" - Windows only`},
		"«Add a mode»?":                      {`Revert "Add a mode" on Windows`, `Back out "Add a mode"`, "Undo Add a mode"},
		".":                                  {"Revert"},
		"":                                   {"Add a revert button", "Fix undo in the editor", "Reapply the settings on start"},
	})
}

func TestBackports(t *testing.T) {
	check(t, Backports, ofBody, map[string][]string{
		"#1": {
			"Backport of #1", "Manual backport of #1", "This is an automated cherry-pick of #1", "Backport abcdef1 from #1.", "Backports #1", "Back-port #1 to 1.0",
			"Text.<hr>This is an automatic backport of pull request #1 done by a bot.", "Backports:\n* #1", "Backport 1/1 commits from #1.", "Cherry-picked from #1",
			"Cherrypick #1 to fix #7", "Backport of #1 to `release-1.0`, because of #7", "```upstream-prs\n 1\n```", "Backport PR #1: Fail if not ready",
			"# Backport\n\nThis will backport the following commits from `main` to `1.0`:\n - [[UI] Fix #7 (#1)](https://example.com/acme/widget/pull/1)",
			"Backport to 1.0 of https://example.com/acme/widget/pull/1", "Auto-backport of #1", "Backport-of: #1", "This is a reland of #1.",
			"Backport of #1 to fix a crash when idle.", "Backport of #1, needed for the release.", "This is the 1.0 backport of #1.", "This PR was backported from #1.",
			"Backport:\n- Fix issue #7 again (#1)",
		},
		"#1 #2":   {"Cherry pick of #1 #2 on release-1.0.", "Backport #1 (a title with #7) and #2", "Backports:\n- #1 One\n- #2 Two", "Cherry pick of #1. Backport #2"},
		"abcdef1": {"(cherry picked from commit abcdef1)", "Backport abcdef1", "## Rollback plan\nNone.\n\n(cherry picked from commit abcdef1)"},
		"#1?":     {"Backport the helper that came with #1", "Port of #1 to the old branch", "Backport of oldname/widget#1", "Minimal backport of #1", "Original PR: #1"},
		". #1?":   {"This is a backport. It was made from #1."},
		"": {
			"This needs a backport, like #1 did.", "Backport #1?", "- [ ] Backport #1", "TODO: backport #1", "Backport #1 once it is merged", "Backport needed for #1",
			"We should backport #1", "Backport of other/project#1", "Backport to 1.0", "> Backport of #1",
			"The backport of #1 broke the build.", "Backporting #1 would be too risky.", "Backport of #1 failed, so this differs.",
		},
	})
	check(t, Backports, ofTitle, map[string][]string{
		"#1": {
			"Automated cherry pick of #1: Fix #7", "Fix it (Backport #1)", "Backport PR #1 on branch 1.0 (Fix it (#7) now)", "[v7] Backport #1", "Fix it (cherry-pick of #1)",
			"Fix it (backport #1 to release/1.0)", "[1.0] Fix it (#1)", "[1.0] Fix it (GH-1)", "1.0 backport: #1", "Fix it (#1) [1.0]",
		},
		".": {"[Backport 1.0] Fix it", "Backport the fix", "Fix it (backport)"},
		"":  {"Add a backport workflow", `Revert "Fix it (backport #1)"`},
	})
	check(t, Backports, ofBranch, map[string][]string{
		". #1": {
			"backport-1-to-release-1.0", "backport-1-to-2.x", "mergify/bp/v2/pr-1", "backport/release-1.0/pr-1", "auto-backport-of-pr-1-on-v3", "cherry-pick-1-stable-7",
			"bot/backport-release-23.1-1", "backport23.1-1", "backport/1-release-1.0", "automated-cherry-pick-of-#1-upstream-release-1.3", "bp/1/v2", "1-backport", "backport-to-1.0-1",
		},
		". #1 #2": {"backport/8.x/pr-1_pr-2", "automated-cherry-pick-of-#1-#2-release-1.3", "cherry-pick-1-2-to-main"},
		".":       {"backport-abc1234-3.12", "backport-fix-1.2", "backport-2031-01-02"},
		"":        {"issue-1-to-do", "revert-2-cherry-pick-1-to-main", "tcp-1"},
	})
}

func TestRevertsThatAreOnlyHinted(t *testing.T) {
	check(t, Reverts, ofBranch, map[string][]string{
		"#1?": {"revert-1-dark-mode", "revert-1", "ana/revert-1-x", "Revert-PR-1", "revert-1-revert-7-dark-mode", "revert-1-7-fix"},
		"":    {"revert-1.2-change", "revert-2031-01-02", "unrevert-1", "revert-revert-1", "revert-dark-mode-1", "revert-1abcdef"},
	})
	check(t, Reverts, ofTitle, map[string][]string{
		"#1?": {
			"Fix the crash and revert #1", "Fix the crash & revert PR #1", "Do not log tokens and revert #1", "Fix it. Revert #1",
			"Fix the crash and roll back #1", "Roll back #1", "Backs out #1",
		},
		"#1~":             {"Fix the crash and partially revert #1"},
		"«Add a mode»?":   {`Rolls back "Add a mode"`, `Rolled back "Add a mode"`},
		"«dark mode»? .?": {"Roll back dark mode", "ui: Backing out dark mode"},
		"«it on errors»?": {"Roll back it on errors"},
		"":                {"Explain how to revert #1", "Do not fully revert #1", "Add a test for the revert of #1", "Fix it or revert #1?"},
	})
	for _, got := range [][]Claim{ofBranch("revert-1-x"), ofTitle("Fix it and revert #1"), ofTitle("Fix it by reverting #1")} {
		if got[0].Needs != Found {
			t.Errorf("a hinted number must exist to count: %+v", got)
		}
	}
	if got := summary(read(snapshot.PullRequest{HeadBranch: "revert-1-x", Body: "Reverts #1"}), Reverts); got != "#1" {
		t.Errorf("the branch adds doubt to a sure revert: %s", got)
	}
}

func TestPartialAndFurtherBackports(t *testing.T) {
	check(t, Backports, ofBody, map[string][]string{
		"#1~": {
			"Partial backport of #1", "Backport of #1: only the warning", "This partially cherry-picks #1", "Backports part of #1",
			"Backport only the warning from #1", "Backport of #1 (docs only)", "Backport of #1 to 1.2, without the tests.",
			"Backports:\n- #1 (partial)", "Backport of #1 in part", "Backport of #1 to 1.2 (partially)",
		},
		"#1~ .~": {"Backport of #1. This is a partial backport."},
		"#1": {
			"Backport of #1 to 1.2 only", "Backport of #1 (1.2 only)", "Backport of #1, only for the 1.2 branch", "Backport PR #1: Only log once",
			"Backport PR #1: Allow partial reads", "Backport of #1 to the stable branch only", "Backports:\n- #1 Split it (part 2)",
		},
		"abcdef1?": {"Additionally backports abcdef1 for 1.0", "Fixes the build and backports abcdef1"},
		"#1?":      {"Partial backport of oldname/widget#1"},
	})
	check(t, Backports, ofTitle, map[string][]string{
		"#1~": {"[1.0] Partial backport of #1", "Fix it (partial backport of #1)", "Backport #1 (docs only)"},
		"#1":  {"Automated cherry pick of #1: Only log once"},
	})
	byBot := read(snapshot.PullRequest{HeadBranch: "backport-1-to-1.0", Body: "Partial backport of #1"})
	if got := summary(byBot, Backports); got != ". #1~" {
		t.Errorf("the branch outranks the author's word: %s", got)
	}
}

func TestConditionsKeepLookalikesApart(t *testing.T) {
	for want, claims := range map[Condition][]Claim{
		0:                       ofBody("Backport of #1"),
		Older:                   ofBody("Backports:\n- #1"),
		OtherBranch:             ofBranch("backport-1-to-main")[1:],
		OtherBranch | SameTitle: ofTitle("Fix it (#1)"),
		SameTitle:               ofTitle(`Revert "Fix it" (#1)`)[:1],
	} {
		if len(claims) != 1 || claims[0].Needs != want {
			t.Errorf("got %+v, want the condition %d", claims, want)
		}
	}
}

func TestCommitMessages(t *testing.T) {
	check(t, Reverts, ofDirect, map[string][]string{
		"1234567":             {"Tidy\r\n\r\nThis reverts commit 1234567, reversing"},
		"1234567«Add (#1)»#1": {"Revert \"Add (#1)\" (#2)\n\nThis reverts commit 1234567."},
		"«Add a mode»":        {"revert: Add a mode (#2)"},
	})
	check(t, Lands, ofDirect, map[string][]string{
		"#2":     {`Revert "Fix it (#1)" (#2)`},
		"#1 #1?": {"Fix it (#1)", "Fix it\n\nPull Request resolved: https://example.com/acme/widget/pull/1", "Fix it\n\nPR-URL: https://example.com/acme/widget/pull/1"},
		"#1?":    {"Fix it\n\nCloses gh-1"},
		"":       {"Fix it\n\nPR-URL: https://example.com/other/project/pull/1", `Revert "Fix it (#1)"`},
	})
	if got := OfCommit("Fix it (#1)", true, repo); got != nil {
		t.Errorf("a pull request's own commit lands %+v", got)
	}
	if got := SubjectNumbers("Merge pull request #1 from a/b (#2) (#3)"); !slices.Equal(got, []pullref.Number{1, 3}) {
		t.Errorf("SubjectNumbers: got %v", got)
	}
}

func TestTitleKeys(t *testing.T) {
	for title, want := range map[string][2]string{
		"Fix  “it” (#1) now (GH-2).":   {"fix it now", "fix it now"},
		"🐛 [1.2]: Fix it (#1) [v2] #3": {"🐛 [1.2]: fix it [v2] #3", "fix it"},
		`Reapply "Fix it"`:             {"revert revert fix it", "revert revert fix it"},
		"Call f(g(x))":                 {"call f(g(x))", "call f(g(x))"},
		"[open (#) 12":                 {"[open (#) 12", "[open (#) 12"},
	} {
		if got := [2]string{TitleKey(title), BareTitleKey(title)}; got != want {
			t.Errorf("%q: got %q, want %q", title, got, want)
		}
	}
}

func FuzzClaims(f *testing.F) {
	for _, seed := range []string{
		`Revert "Revert "A (#1)" (#2)" and "B"`, "Reverts:\n- #1 (only)\n- [ ] abcdef1", "Backport abcdef1 (#1), [a](https://example.com/acme/widget/pull/2)",
		"## Plan\n\nTODO:\n<hr>cherry pick of #1.\n`a\nb`", "backport/pr-1_pr-2", "revert(a)!: b (#1)\n\nPR-URL: #3",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range slices.Concat(ofBody(text), ofTitle(text), ofBranch(text), ofDirect(text)) {
			if c.Verb == 0 || c.Source == "" || c.Pull < 0 || strings.Trim(c.Commit, "0123456789abcdef") != "" || strings.Contains(c.Evidence(), "\n") {
				t.Fatalf("%+v", c)
			}
		}
	})
}

// Linear work shows as the same MB/s at both sizes.
func BenchmarkHostile(b *testing.B) {
	for _, unit := range []string{"#1 ", "Reverts #1. ", "- #1\n", "Backport of [a", "(", "revert \"", "<a href=", "to\n", "Reverts:\n"} {
		for _, size := range []int{8192, 65536} {
			text := "Reverts " + strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					ofBody(text)
				}
			})
		}
	}
}

func TestTheBaseVersionInABranchNameIsNoOriginal(t *testing.T) {
	for _, head := range []string{"cp-4321-r-1-7", "x-1-7-cp-4321", "backport_4321_1_7"} {
		var named []int
		for _, claim := range OfPullRequest(&snapshot.PullRequest{Number: 5000, HeadBranch: head, BaseBranch: "release-1.7"}, repo) {
			if claim.Pull != 0 {
				named = append(named, int(claim.Pull))
			}
		}
		if len(named) != 1 || named[0] != 4321 {
			t.Errorf("%s: got %v", head, named)
		}
	}
}
