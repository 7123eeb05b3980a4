package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestImportsPointOneWay(t *testing.T) {
	const module = "github.com/relnotes/relnotes/"
	for name, forbidden := range map[string][]string{
		"fetch":        {module + "notes", module + "templates", module + "config"},
		"notes":        {module + "fetch", module + "templates", module + "config", "net/http", "os/exec"},
		"templates":    {module + "fetch", module + "config", module + "internal/github"},
		"cmd/relnotes": {module + "internal/cli/dropin", module + "internal/github/githubtest", "testing"},
	} {
		out, err := exec.Command("go", "list", "-deps", module+name).Output()
		if err != nil {
			t.Fatal(err)
		}
		for imported := range strings.FieldsSeq(string(out)) {
			if slices.Contains(forbidden, imported) {
				t.Errorf("%s depends on %s", name, imported)
			}
		}
	}
}
