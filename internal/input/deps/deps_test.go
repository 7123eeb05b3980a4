package deps

import (
	"maps"
	"strings"
	"testing"
)

const pseudoVersion = "v0.0.0-20260102030405-abcdef123456"

func versionsIn(file, text string) (map[string]string, error) {
	format, _ := FormatOf(file)
	required, err := format.Parse(text)
	versions := map[string]string{}
	for name, requirement := range required {
		versions[name] = requirement.Version
	}
	return versions, err
}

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
		if got, err := versionsIn("go.mod", saved); !maps.Equal(got, want) || err != nil {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

func TestAMisspeltDirectiveIsAnError(t *testing.T) {
	_, err := versionsIn("go.mod", "module example.com/app\n\nrequir example.com/a v1.0.0\n")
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

func TestManifestsGiveWhatUsersGet(t *testing.T) {
	for _, c := range []struct {
		file, text string
		want       map[string]string
	}{
		{"web/package.json", `{"dependencies": {"a": "^1", "own": "workspace:*"}, "peerDependencies": {"a": ">=1"},
			"devDependencies": {"b": "2"}}`, map[string]string{"a": ">=1 | ^1"}},
		{"Cargo.toml", `[dependencies]
			a = "1"
			own = {path = "../own", version = "1"}
			alias = {package = "b", git = "https://example.com/b", tag = "v2"}
			[target.'cfg(unix)'.dependencies.c]
			version = "3"
			[workspace.dependencies]
			d = "4"
			[dev-dependencies]
			e = "5"`, map[string]string{"a": "1", "b": "git:v2", "c": "3", "d": "4"}},
		{"pyproject.toml", `[project]
			dependencies = ["My_Pkg[x] >= 1.0, <2; python_version < '3.12'", "b"]
			optional-dependencies = {fast = ["c==3"], test = ["d"]}
			[tool.poetry.dependencies]
			python = "^3.11"
			e = {version = "^5"}`, map[string]string{"my-pkg": ">=1.0,<2", "b": "*", "c": "==3", "e": "^5"}},
	} {
		for _, saved := range []string{c.text, "\ufeff" + strings.ReplaceAll(c.text, "\n", "\r\n")} {
			if got, err := versionsIn(c.file, saved); !maps.Equal(got, c.want) || err != nil {
				t.Errorf("%s: got %v, %v", c.file, got, err)
			}
		}
		if _, err := versionsIn(c.file, c.text+"\n]"); err == nil || !strings.Contains(err.Error(), "line") {
			t.Errorf("%s, broken: got %v", c.file, err)
		}
	}
}
