package notes

import "testing"

func TestSaysUrgent(t *testing.T) {
	for text, want := range map[string]bool{
		"ACTION REQUIRED: move it.": true, "Some actions-required here.": true, "__Action required__: go.": true,
		"No. Action required.": true, "Works with no flags\nAction required: restart.": true,
		"No flag is set so action required.": true, "A no-op, action required.": true,
		"No action required.": false, "There is no further user action required.": false, "Needs no\naction required": false,
		"Works without any action required.": false, "Action required: none.": false, "**Action required**: N/A": false, "There isn't any action required": false,
		"Adds the `action-required` label.": false, "Code:\n```\naction required\n```": false, "Action required: no-op workers must go.": true,
		"It is no longer read action required: move it.": true, "Defaults to no, action required.": true, "Action required: none of the old keys work.": true,
		"Action required: nothing, unless you use v1.": true, "Some action\nrequired.": true, "Action required: not required": false,
		"No additional manual user action required.": false, "- [ ] Action required": false,
		"Interaction required.": false, "Sets on_action_required.": false, "The action requiredness.": false,
	} {
		if got := saysUrgent(text); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}

func TestTidy(t *testing.T) {
	for text, want := range map[string]string{
		"action required: go.":                  "Go.",
		"**[Action Required]** go.":             "Go.",
		"[**ACTION REQUIRED**] go.":             "Go.",
		"**ACTION REQUIRED**: go.":              "Go.",
		"**ACTION REQUIRED: go now.** Then sit": "**go now.** Then sit",
		"ACTION REQUIRED:":                      "ACTION REQUIRED:",
		"Action required: none.":                "Action required: none.",
		"Action required to go.":                "Action required to go.",
		"* one\n  wraps\n* two\n  stays":        "One\nwraps\n- two\n  stays",
		"*emphasis* stays":                      "*emphasis* stays",
		"Code:\n```\n* kept\n```":               "Code:\n```\n* kept\n```",
		"écrit":                                 "Écrit",
		"done. Really":                          "Done. Really",
		"iOS works":                             "iOS works",
		"go.mod moved":                          "go.mod moved",
		"a=b is set":                            "a=b is set",
	} {
		if got := tidy(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestReadNone(t *testing.T) {
	rules := Rules{NonePhrases: []string{"internal only"}}
	for want, texts := range map[noneReading][]string{
		isNone: {
			"NONE", "**n/a**.", "- No!", "«na»", "None needed", "No release notes are required.", "Not applicable.", "No user-facing changes", "not user facing",
			"NONE (tests only)", "N/A - a refactoring", "No, this is internal.", "None, since the feature is unreleased", "This PR has no user visible change.",
			"Nothing to note", "release-note: none", "Internal only.", "NONE\n(only docs)", "`NONE`", "No changelog entry needed for this PR",
			"This PR does not require a release note.", "Test-only change, no release note needed.", "None for now", "/release-note-none",
		},
		isNote: {
			"", "None left.", "No longer logs tokens.", "Not found errors are retried.", "None of the workers restart.", "N/A values are shown.",
			"No changes are lost on a restart.", "Notes are kept.", "Nothing is logged twice.", "No-op updates are skipped.", "NA region is added.",
			"`none`: a driver that discards all output.",
		},
		mayBeNone: {"no: updated the translation", "No functional change. Images are 40% smaller.",
			"NONE\nAdded a flag.", "No user-facing changes, but the log format differs.", "None: the default is now empty.",
			"None. Action required: delete the old key.", "No behavior change, the `--old` flag is deprecated.", "Docs only"},
	} {
		for _, text := range texts {
			if got := rules.readNone(text); got != want {
				t.Errorf("%q: got %d, want %d", text, got, want)
			}
		}
	}
}
