package titles

import (
	"fmt"
	"strings"
	"testing"
)

func TestConventionalTitles(t *testing.T) {
	for title, want := range map[string]string{
		"feat(API, cli)!: add paging":               "feature [api cli] true add paging",
		"[release-1.2] Fix: stop: now":              "bug [] false stop: now",
		"✨ feat!(api): shine":                       "feature [api] true shine",
		"build(deps): bump a from 1 to 2":           "dependencies [deps] false bump a from 1 to 2",
		"chore: bump version from 1.0 to 1.1":       " [] false bump version from 1.0 to 1.1",
		"[BREAKING] [Windows] feat: drop it":        "feature [windows] true drop it",
		"feat(deps): read lock files":               "feature [deps] false read lock files",
		"chore: update copyright from 2024 to 2025": " [] false update copyright from 2024 to 2025",
		"Add paging":                           "",
		"fix:":                                 "",
		`Revert "feat: add paging"`:            "",
		"See https://example.com for the rest": "",
	} {
		got := ""
		if c, ok := Parse(title); ok {
			got = fmt.Sprintf("%s %v %t %s", c.Kind(), c.Scopes, c.IsBreaking, c.Text)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", title, got, want)
		}
	}
}

func TestFooters(t *testing.T) {
	for text, want := range map[string]string{
		"Why.\n\nBREAKING CHANGE: a is\nnow b.\nSigned-off-by: Ana": "a is\nnow b.",
		"BREAKING-CHANGE: a\n\nMore.\n\nBREAKING CHANGE:\n\nb":      "a|b",
		"<!-- BREAKING CHANGE: say what -->":                        "",
		"```\nBREAKING CHANGE: an example\n```":                     "",
		"BREAKING CHANGE: keys changed:\n\n- a\n- b\n\nThanks!":     "keys changed:\n\n- a\n- b",
		"BREAKING CHANGE: a\n\nBefore:\n\n```\nb\n\nc\n```":         "a\n\nBefore:\n\n```\nb\n\nc\n```",
		"## BREAKING CHANGE\n\nNo flag is read.\n\n## Tests":        "No flag is read.",
		"- ⚠️ **BREAKING CHANGE:** a":                               "a",
		"- [ ] BREAKING CHANGE: tick if so":                         "",
		"BREAKING CHANGE: No, this is compatible":                   "",
		"BREAKING CHANGE: None expected.":                           "",
		"BREAKING CHANGE: <describe here>":                          "",
		"BREAKING CHANGE: <!-- describe -->\nThe API is gone.":      "The API is gone.",
		"## BREAKING CHANGES\n\nThere are no breaking changes.":     "",
		"BREAKING CHANGE:\n\n- [x] I ran the tests":                 "",
		"BREAKING CHANGE: none":                                     "",
		"This is no BREAKING CHANGE: really":                        "",
	} {
		if words := Breaking(text); strings.Join(words, "|") != want {
			t.Errorf("%q: got %q", text, words)
		}
	}
}

func TestUpdates(t *testing.T) {
	for title, want := range map[string]string{
		"Bump left-pad from 1.0.0 to 1.1.0 in /web":          "left-pad 1.0.0 1.1.0 in /web",
		"Update dependency @acme/hinge to v2.1.0 [SECURITY]": "@acme/hinge 2.0.0 v2.1.0",
		"Update hinge requirement from ~=1.0 to ~=1.2":       "hinge ~=1.0 ~=1.2",
		"⬆ Bump a from `1f2e` to `3d4c`":                     "a `1f2e` `3d4c`",
		"Bump the tools group with 3 updates":                "",
		"Update the guide to be clear":                       "",
	} {
		got := ""
		if u, ok := ParseUpdate(title, "| `2.0.0` -> `2.1.0` |"); ok {
			got = u.Name + " " + u.From + " " + u.To + u.Folder
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", title, got, want)
		}
	}
}
