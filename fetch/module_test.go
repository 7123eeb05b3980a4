package fetch_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnotherModuleRunsTheManualsProgram(t *testing.T) {
	t.Parallel()
	const module = "github.com/relnotes/relnotes"
	root, _ := filepath.Abs("..")
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join(root, name))
		must(t, err)
		return string(text)
	}
	_, program, _ := strings.Cut(read("docs/library.md"), "```go\n")
	program, _, _ = strings.Cut(program, "```")
	// With our own requirements, the build needs no download.
	goMod := strings.Replace(read("go.mod"), module, "example.com/user", 1) + fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %q\n", module, root)
	dir := t.TempDir()
	for name, text := range map[string]string{"main.go": program, "go.mod": goMod, "go.sum": read("go.sum")} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	server, _ := serve(t, parse(t, `[{tag: v1.0.0}, {pr: 1, note: Fixed it.}, {tag: v1.1.0}]`))
	run := exec.Command("go", "run", ".")
	run.Dir, run.Env = dir, append(append(os.Environ(), server.Env()...), "GOPROXY=off", "GOWORK=off")
	if out, err := run.CombinedOutput(); err != nil || !strings.Contains(string(out), "- Fixed it. ([#1]") {
		t.Errorf("%v: %s", err, out)
	}
}
