package deps

import (
	"maps"
	"strings"
	"testing"
)

const pseudoVersion = "v0.0.0-20260102030405-abcdef123456"

func TestRequirementsApplyReplacements(t *testing.T) {
	const text = `module example.com/app
require (
	example.com/plain v1.0.0 // indirect
	example.com/twice v1.10.0
	example.com/twice v1.9.0
	example.com/forked v1.0.0
	example.com/pinned v1.0.0
	example.com/other v1.0.0
	example.com/local v1.0.0
)
replace (
	example.com/forked => example.com/fork v1.1.0
	example.com/pinned v1.0.0 => example.com/pinned v1.0.1
	example.com/pinned => example.com/pinned v1.5.0
	example.com/other v0.9.0 => example.com/other v0.9.1
	example.com/local => ../local
	example.com/unused => example.com/unused v1.0.0
)
`
	want := map[string]string{
		"example.com/plain": "v1.0.0", "example.com/twice": "v1.10.0", "example.com/fork": "v1.1.0",
		"example.com/pinned": "v1.0.1", "example.com/other": "v1.0.0",
	}
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		if got, err := Requirements(saved); !maps.Equal(got, want) || err != nil {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

func TestAMisspeltDirectiveIsAnError(t *testing.T) {
	_, err := Requirements("module example.com/app\n\nrequir example.com/a v1.0.0\n")
	if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") {
		t.Errorf("got %v", err)
	}
}

func TestURL(t *testing.T) {
	for moduleAndVersions, want := range map[string]string{
		"github.com/a/b v1.0.0":                    "https://github.com/a/b/tree/v1.0.0",
		"github.com/a/b/v2 v2.0.0 v2.1.0":          "https://github.com/a/b/compare/v2.0.0...v2.1.0",
		"github.com/a/b/c/d/v2 v2.0.0 v2.1.0":      "https://github.com/a/b/compare/c/d/v2.0.0...c/d/v2.1.0",
		"github.com/a/b/c v0.1.0 " + pseudoVersion: "https://github.com/a/b/compare/c/v0.1.0...abcdef1",
		"github.com/a/b v3.0.0+incompatible":       "https://github.com/a/b/tree/v3.0.0",
		"github.com/a/v2 v2.0.0":                   "https://github.com/a/v2/tree/v2.0.0",
		"example.com/a/b v1.0.0":                   "",
		"github.com/a v1.0.0":                      "",
	} {
		words := strings.Fields(moduleAndVersions)
		if got := URL(words[0], words[1:]...); got != want {
			t.Errorf("%s: got %q, want %q", moduleAndVersions, got, want)
		}
	}
}
