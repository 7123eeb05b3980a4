package actions_test

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

type step struct {
	Uses, Run string
	With, Env map[string]string
}

type action struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []step }
}

// A job plays steps as a runner would, offline.
type job struct {
	t         *testing.T
	action    action
	dir, temp string
	// env is the job's, and values are what its expressions see.
	env    []string
	values map[string]string
}

func readYAML[T any](t *testing.T, path string) (value T) {
	if err := yaml.Unmarshal([]byte(read(t, path)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
		t.Fatal(err)
	}
}

func newJob(t *testing.T) *job {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the steps need bash, and the tests' stand-ins are shell scripts")
	}
	root, _ := filepath.Abs("../../..")
	j := &job{t: t, action: readYAML[action](t, "../../../action.yml"), dir: t.TempDir(), temp: t.TempDir()}
	j.values = map[string]string{"github.token": githubtest.Token}
	j.env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GITHUB_ACTIONS=true", "GITHUB_ACTION_PATH=" + root,
		"RUNNER_TEMP=" + j.temp, "RUNNER_TOOL_CACHE=" + j.temp + "/tools", "GITHUB_OUTPUT=" + j.temp + "/outputs",
		"GITHUB_ENV=" + j.temp + "/env", "GITHUB_PATH=" + j.temp + "/path", "GO_DOWNLOAD_BASE_URL=file://" + j.temp + "/dl",
	}
	return j
}

// expand knows names, and alternatives with ||.
func (j *job) expand(text string) string {
	return regexp.MustCompile(`\$\{\{ .*? }}`).ReplaceAllStringFunc(text, func(expression string) string {
		for name := range strings.SplitSeq(strings.Trim(expression, "${} "), " || ") {
			if j.values[name] != "" {
				return j.values[name]
			}
		}
		return ""
	})
}

func (j *job) try(s step) (string, error) {
	if s.Uses != "" || strings.Contains(s.Run, "${{") {
		j.t.Fatalf("a step uses an action that may change the job, or pastes an expression into its script: %+v", s)
	}
	cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", s.Run)
	cmd.Dir = j.dir
	cmd.Env = slices.Clone(j.env)
	for name, value := range s.Env {
		cmd.Env = append(cmd.Env, name+"="+j.expand(value))
	}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (j *job) run(s step) string {
	j.t.Helper()
	out, err := j.try(s)
	if err != nil {
		j.t.Fatalf("%v: %s", err, out)
	}
	return out
}

// use plays the action's steps after its build, and returns what they print.
func (j *job) use(with map[string]string) (log string) {
	j.t.Helper()
	for name, input := range j.action.Inputs {
		value, given := with[name]
		if !given {
			value = input.Default
		}
		j.values["inputs."+name] = j.expand(value)
	}
	for _, s := range j.action.Runs.Steps[1:] {
		log += j.run(s)
	}
	return log
}

// withServer is another job that has the same build.
func (j *job) withServer(t *testing.T, history string, env ...string) (*job, *githubtest.Server) {
	repo, err := githubtest.Parse("acme/widget", history)
	if err != nil {
		t.Fatal(err)
	}
	server := githubtest.New(t, repo)
	other := *j
	other.t = t
	other.dir = t.TempDir()
	other.values = maps.Clone(j.values)
	other.env = slices.Concat(j.env, server.Env(), []string{"RELNOTES_NO_CACHE=true"}, env)
	return &other, server
}

// buildInAGoJob builds where every setting is for another project, and takes modules from this machine's cache.
func buildInAGoJob(t *testing.T) *job {
	j := newJob(t)
	out, err := exec.Command("go", "env", "GOMODCACHE", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	modules, compiled, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	write(t, j.temp+"/relnotes-go/.keep", "")
	if err := os.Symlink(compiled, j.temp+"/relnotes-go/cache"); err != nil { // only for speed
		t.Fatal(err)
	}
	write(t, j.dir+"/go.env", "GOARCH=wasm\nGOPROXY=file://"+modules+"/cache/download\n")
	j.env = append(j.env, "GOENV="+j.dir+"/go.env", "GOOS=plan9", "GOFLAGS=-mod=vendor", "GOWORK="+j.dir+"/go.work",
		"GO111MODULE=off", "GOTOOLCHAIN=go1.21.0", "CGO_ENABLED=1", "GOMODCACHE="+j.dir+"/modules", "GOCACHE=off")
	j.run(j.action.Runs.Steps[0])
	for _, path := range []string{j.dir + "/modules", j.temp + "/env", j.temp + "/path"} {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("the build wrote the job's %s", path)
		}
	}
	return j
}

func TestTheAction(t *testing.T) {
	built := buildInAGoJob(t)
	const history = `[{tag: v1.0.0}, {pr: 1, note: Added it., labels: [kind/feature]}]`

	t.Run("inputs and outputs", func(t *testing.T) {
		j, _ := built.withServer(t, history, "GH_TOKEN=another", "RELNOTES_VERSION=v0.3.0")
		const file = "my $(touch ran) notes.md"
		log := j.use(map[string]string{"file": file, "args": "--links=false\n--exclude-label=a; touch ran\n"})
		document := read(t, filepath.Join(j.dir, file))
		if _, err := os.Stat(j.dir + "/ran"); err == nil || !strings.Contains(document, "- Added it. (#1, @dev)") {
			t.Errorf("an input was run, or the document is %q", document)
		}
		j.use(map[string]string{"command": "check", "args": "--pr=1"})
		outputs := "\n" + read(t, j.temp+"/outputs")
		for name := range j.action.Outputs {
			if !strings.Contains(outputs, "\n"+name+"=") {
				t.Errorf("the output %s is never set", name)
			}
		}
		if !strings.Contains(outputs, "\nversion=v1.1.0\nfrom=v1.0.0\nto=main\n") || !strings.Contains(log, "RELNOTES_VERSION is ignored") {
			t.Errorf("outputs: %s\nlog: %s", outputs, log)
		}
	})
	t.Run("the token on an Enterprise Server", func(t *testing.T) {
		j, server := built.withServer(t, history, "GH_ENTERPRISE_TOKEN=another", "GITHUB_ENTERPRISE_TOKEN=another")
		j.env = append(j.env, "GITHUB_SERVER_URL="+server.URL)
		if log := j.use(nil); !strings.Contains(log, "Added it.") {
			t.Error(log)
		}
	})
	t.Run("three tags at once", func(t *testing.T) { pushThreeTags(t, built) })
}
