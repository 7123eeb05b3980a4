package compat

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

// addOutputs runs both programs on a sample project, for the formats whose Go types are private.
func (s surface) addOutputs(t *testing.T) {
	p := newProject(t)

	p.run(t, 0, "relnotes", "generate", "v1.0.0..v1.1.0", "--maps=maps", "--report=report.json")
	s.addJSON(t, "json report ", readFile(t, filepath.Join(p.dir, "report.json")))

	s.addJSON(t, "json check ", p.run(t, 1, "relnotes", "check", "--pr=1,2,4", "--maps=maps", "--format=json"))

	s.addJSON(t, "json review ", p.run(t, 0, "relnotes", "review", "v1.0.0..v1.1.0", "--maps=maps", "--status", "--format=json"))
	s.addJSON(t, "json which ", p.run(t, 0, "relnotes", "which", "430", "4e4b162", "--demo", "--format=json"))
	s.addJSON(t, "json which ", p.run(t, 0, "relnotes", "backports", "--demo", "--format=json"))

	p.run(t, 0, "release-notes", "--org=acme", "--repo=widget", "--start-rev=v1.0.0", "--end-rev=v1.1.0",
		"--maps-from=maps", "--format=json", "--output=drop-in.json")
	s.addJSON(t, "json drop-in ", readFile(t, filepath.Join(p.dir, "drop-in.json")))

	// Each line of this template's output is a field, and its value as a literal that is also JSON.
	fields := p.run(t, 0, "release-notes", "--org=acme", "--repo=widget", "--start-rev=v1.0.0", "--end-rev=v1.1.0",
		"--maps-from=maps", "--release-tars=tars", "--go-template=go-template:drop-in.tmpl", "--output=-")
	for line := range strings.Lines(string(fields)) {
		if name, literal, found := strings.Cut(line, " = "); found {
			s.addJSON(t, "drop-in template "+name, []byte(literal))
		}
	}
}

// A project is a folder with the files of sample.txtar, and a fake GitHub with its history.
type project struct {
	dir      string
	programs string
	server   *githubtest.Server
}

func newProject(t *testing.T) project {
	p := project{dir: t.TempDir(), programs: t.TempDir()}
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", p.programs, "./cmd/...")
	build.Dir = root
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as they are released
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	must(t, txtar.Write(txtar.Parse(readFile(t, root+"testdata/compat/sample.txtar")), p.dir))
	repo, err := githubtest.Parse("acme/widget", string(readFile(t, filepath.Join(p.dir, "history.yaml"))))
	must(t, err)
	p.server = githubtest.New(t, repo)
	return p
}

// run returns stdout. The program sees none of the developer's tokens, settings or cache.
func (p project) run(t *testing.T, wantStatus int, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(filepath.Join(p.programs, program), args...)
	cmd.Dir = p.dir
	cmd.Env = append(p.server.Env(), "HOME="+p.dir, "PATH="+os.Getenv("PATH"))
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != wantStatus {
		t.Fatalf("%s %s: %v, want status %d\n%s", program, strings.Join(args, " "), err, wantStatus, &stderr)
	}
	return stdout
}
