package notes

import "testing"

func TestSaysUrgent(t *testing.T) {
	for text, want := range map[string]bool{
		"ACTION REQUIRED: move it.": true, "Some actions-required here.": true, "__Action required__: go.": true,
		"No. Action required.": true, "Works with no flags\nAction required: restart.": true,
		"No flag is set so action required.": true, "A no-op, action required.": true,
		"No action required.": false, "There is no further user action required.": false, "Needs no\naction required": false,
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

func TestIsNone(t *testing.T) {
	for text, want := range map[string]bool{"NONE": true, "**n/a**.": true, "- No!": true, "«na»": true, "None left.": false, "": false, "no no": false} {
		if got := isNone(text); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}
