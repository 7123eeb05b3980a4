package scaffold

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/config"
)

func TestWorkflowsCoverEveryPackage(t *testing.T) {
	c := &config.Config{Packages: []config.Package{{Name: "gear", Config: config.Config{TagPrefix: "gear-"}}}}
	globOf := func(prefix string) string { return prefix + "v*" }
	if got := Packages(c, []string{"gear-v1.0.0"}, globOf); len(got) != 1 {
		t.Errorf("with no release of a main product: %+v", got)
	}
	p := Project{Root: t.TempDir(), Rules: c.Rules(), Changelog: "NEWS.md", Packages: Packages(c, []string{"v1.0.0"}, globOf)}
	const tags = `tags: ["v*", "gear-v*"]`
	wanted := map[string][]string{
		draftWorkflow:                              {`{package: "", main: true}`, `{package: "gear", main: false}`, "--package=${{ matrix.package }}"},
		".github/workflows/relnotes-publish.yml":   {tags},
		".github/workflows/relnotes-changelog.yml": {tags, "args: --fallback-file=NEWS.md"},
	}
	for _, f := range p.files() {
		for _, want := range wanted[f.name] {
			if err := yaml.Unmarshal([]byte(f.text), new(any)); err != nil || !strings.Contains(f.text, want) {
				t.Errorf("%s is invalid (%v) or lacks %s:\n%s", f.name, err, want, f.text)
			}
		}
	}
}
