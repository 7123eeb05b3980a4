package titles

import (
	"strings"
	"testing"
)

func TestFootersOfCommits(t *testing.T) {
	for body, want := range map[string]string{
		"BREAKING CHANGE: a\n\nb\nRefs: ABC-1":          "a\n\nb",
		"BREAKING CHANGE: a\nco-authored-by: Bo":        "a",
		"BREAKING CHANGE: a\n\n* fix a typo":            "a",
		"BREAKING CHANGE: gone are:\n\n* a":             "gone are:\n\n* a",
		"BREAKING CHANGE: none\n\nThis only moves code": "",
	} {
		if words := BreakingInCommit(body); strings.Join(words, "|") != want {
			t.Errorf("%q: got %q, want %q", body, words, want)
		}
	}
}

func TestNearMisses(t *testing.T) {
	for text, want := range map[string]bool{
		"Breaking change: the flag is gone":          true,
		"### :warning: Breaking Changes\n\n- a":      true,
		"**Breaking changes**\n\nThe flag is gone":   true,
		"- [x] Breaking change":                      true,
		"- [ ] Breaking change":                      false,
		"## Breaking changes\n\nNone\n\n## Tests\na": false,
		"## Non-breaking changes\n\n- a":             false,
		"Breaking the loop early is faster":          false,
	} {
		if words := NearlyBreaking(text); (len(words) > 0) != want {
			t.Errorf("%q: got %q", text, words)
		}
	}
}

func TestAnUpdatesOwnWords(t *testing.T) {
	const theirs, ours = "\n\nBREAKING CHANGE: theirs\n\n", "\n\nBREAKING CHANGE: ours\n\n"
	for _, text := range []string{
		"### Release Notes\n\n<details><details>a</details>" + theirs + "</details>" + ours,
		ours + "<details>" + theirs,
		ours + "## Changelog" + theirs,
		"## [2.0.0](https://example.com) (2025-01-02)" + theirs + "---" + ours,
	} {
		if words := Breaking(OwnWords(text, true)); strings.Join(words, "|") != "ours" {
			t.Errorf("%q: got %q", text, words)
		}
	}
}
