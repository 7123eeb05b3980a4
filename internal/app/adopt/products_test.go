package adopt

import (
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/relnotes/relnotes/config"
)

func TestProducts(t *testing.T) {
	for name, c := range map[string]struct {
		files, tags     []string
		packages, paths []string
		changelog       string
	}{
		"crates beside the main product": {
			files:    []string{"CHANGELOG.md", "crates/gear/CHANGELOG.md", "api/go.mod", "vendor/hinge/go.mod"},
			tags:     []string{"gear-v1.0.0", "api/v1.0.0", "hinge-1.0.0", "v1.0.0"},
			packages: []string{"api", "gear"}, paths: []string{"!crates/gear"}, changelog: "CHANGELOG.md",
		},
		"the main product in a folder": {
			files:    []string{"packages/widget/CHANGELOG.md", "packages/gear/package.json"},
			tags:     []string{"@acme/gear@1.0.0", "v1.0.0"},
			packages: []string{"acme/gear"}, paths: []string{"packages/widget"}, changelog: "packages/widget/CHANGELOG.md",
		},
		"one product with a prefix": {
			files: []string{"CHANGELOG.md", "widget/Cargo.toml"}, tags: []string{"widget-v1.0.0"}, changelog: "CHANGELOG.md",
		},
	} {
		t.Run(name, func(t *testing.T) {
			root, files := t.TempDir(), fstest.MapFS{}
			for _, file := range c.files {
				files[file] = &fstest.MapFile{Data: []byte("## 1.0.0\n")}
			}
			if err := os.CopyFS(root, files); err != nil {
				t.Fatal(err)
			}
			plan, err := Fit(Evidence{Root: root, Name: "widget", Tags: c.tags}, "conventional")
			if err != nil {
				t.Fatal(err)
			}
			got, err := config.Parse("", plan.Text(), "", root)
			if err != nil {
				t.Fatal(err)
			}
			var packages []string
			for _, p := range got.Packages {
				packages = append(packages, p.Name)
			}
			if !slices.Equal(packages, c.packages) || !slices.Equal(got.Path, c.paths) || plan.Main.Changelog != c.changelog {
				t.Errorf("got the changelog %s and\n%s", plan.Main.Changelog, plan.Text())
			}
		})
	}
}

func TestEmojiTitles(t *testing.T) {
	e := Evidence{Messages: []string{"✨ Add a dial (#1)", "[release-1.2] :bug: Stop the leak (#2)", "Tidy up (#3)"}}
	if preset, _ := e.style(nil, nil); preset != "kubebuilder" {
		t.Errorf("got %s", preset)
	}
}
