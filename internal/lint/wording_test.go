package lint

import (
	"strings"
	"testing"
)

func TestWording(t *testing.T) {
	for text, want := range map[string]string{
		"Fixed `--flag`, and the `TODO` command.":                               "",
		"Updates to a pod are faster (see the docs.)":                           "",
		"Added:\n- one\n- two":                                                  "",
		"Added this:\n```sh\nrun --now # TODO\n```":                             "",
		"See https://example.com/a":                                             "",
		"Исправлена ошибка.":                                                    "",
		"Changes in context.TODO and WIP labels are kept:\n- one that\n  wraps": "",
		"TODO":                                   "placeholder full-stop",
		"Enter your extended release note here.": "placeholder",
		"Kubeadm: fixes the --force flag":        "full-stop tense unquoted-flag",
	} {
		var got []string
		for _, rule := range wordingRules(false) {
			if s, found := firstWarning(rule.find(text)); found && s.fix != "" {
				got = append(got, rule.code)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v, want %q", text, got, want)
		}
	}
}
