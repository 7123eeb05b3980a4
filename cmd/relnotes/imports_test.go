package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/relnotes/relnotes/"

// A folder may import those of its own line and the lines below it.
var layers = [][]string{
	{"cmd"},
	{"internal/cli"},
	{"internal/web"},
	{"internal/app"},
	{"internal/lint", "internal/output", "internal/project"},
	{"templates", "templates/guard", "templates/typecheck", "templates/theme"},
	{"config", "internal/lines"},
	{"notes", "fetch"},
	{"internal/ledger"},
	{"internal/github"},
	{"internal/input", "internal/git"},
	{"internal/markdown", "fetch/snapshot"},
	{"internal/files"},
	{"internal/failure", "internal/warning"},
}

// layerOf goes by the longest folder that holds the package.
func layerOf(path string) (layer int, found bool) {
	longest := ""
	for i, folders := range layers {
		for _, folder := range folders {
			if strings.HasPrefix(path+"/", module+folder+"/") && len(folder) > len(longest) {
				layer, longest = i, folder
			}
		}
	}
	return layer, longest != ""
}

func goList(t *testing.T, args ...string) []string {
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestImportsPointDownTheLayers(t *testing.T) {
	for _, line := range goList(t, "-deps", "-f", `{{ .ImportPath }} {{ join .Imports " " }}`, module+"cmd/...") {
		importer, imports, _ := strings.Cut(line, " ")
		own, found := layerOf(importer)
		if !found && strings.HasPrefix(importer, module) {
			t.Errorf("%s is in no layer", importer)
		}
		for imported := range strings.FieldsSeq(imports) {
			if other, ours := layerOf(imported); found && ours && other < own {
				t.Errorf("%s imports %s, which is above it", importer, imported)
			}
		}
	}
}

func TestEachLayerKeepsToItsWork(t *testing.T) {
	network := []string{module + "fetch", module + "internal/github"}
	for name, forbidden := range map[string][]string{
		"fetch":          {module + "notes"},
		"notes":          append([]string{"net/http", "os/exec"}, network...),
		"config":         network,
		"internal/lines": append([]string{"net/http", "os/exec"}, network...),
		"templates":      append([]string{module + "config"}, network...),
		"internal/app":   {"github.com/spf13/cobra", "github.com/spf13/pflag"},
		"cmd/relnotes":   {module + "internal/cli/dropin", module + "internal/github/githubtest", "testing"},
	} {
		for _, imported := range goList(t, "-deps", module+name) {
			if slices.Contains(forbidden, imported) {
				t.Errorf("%s depends on %s", name, imported)
			}
		}
	}
}
