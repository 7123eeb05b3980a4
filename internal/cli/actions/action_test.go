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
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

type step struct {
	ID, If, Uses, Run string
	With, Env         map[string]string
}

type action struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []step }
}

// A job plays steps as a runner would, offline.
type job struct {
	t         testing.TB
	action    action
	dir, temp string
	// env is the job's, and values are what its expressions see.
	env    []string
	values map[string]string
	// cpu is the time that the steps have used.
	cpu time.Duration
}

func readYAML[T any](t testing.TB, path string) (value T) {
	if err := yaml.Unmarshal([]byte(read(t, path)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func read(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t testing.TB, path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
		t.Fatal(err)
	}
}

func newJob(t testing.TB) *job {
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
	if state := cmd.ProcessState; state != nil {
		j.cpu += state.UserTime() + state.SystemTime()
	}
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

// actionStep finds a step of the action by its id.
func (j *job) actionStep(id string) step {
	steps := j.action.Runs.Steps
	return steps[slices.IndexFunc(steps, func(s step) bool { return s.ID == id })]
}

// keepOutputs lets later expressions see what a step has written to GITHUB_OUTPUT.
func (j *job) keepOutputs(id string) {
	for line := range strings.Lines(read(j.t, j.temp+"/outputs")) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		j.values["steps."+id+".outputs."+name] = value
	}
}

// allows knows conditions that compare one value with a text.
func (j *job) allows(s step) bool {
	if s.If == "" {
		return true
	}
	words := strings.Fields(s.If)
	isEqual := j.values[words[0]] == strings.Trim(words[2], "'")
	return isEqual == (words[1] == "==")
}

// use plays the action with a binary that is already built, and returns what it prints.
func (j *job) use(with map[string]string) string {
	j.t.Helper()
	for name, input := range j.action.Inputs {
		value, given := with[name]
		if !given {
			value = input.Default
		}
		j.values["inputs."+name] = j.expand(value)
	}
	return j.run(j.actionStep("run"))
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
func buildInAGoJob(t testing.TB) *job {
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
	j.run(j.actionStep("build"))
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
	t.Run("a digest", func(t *testing.T) {
		j, server := built.withServer(t, `[{pr: 1, note: Early., date: 2031-01-02T00:00:00Z, as: first},
			{pr: 2, note: In time., date: 2031-01-09T00:00:00Z, as: second}, {pr: 3, note: Late., date: 2031-01-16T00:00:00Z}]`)
		log := j.use(map[string]string{"since": "7d", "until": "2031-01-14"})
		if !strings.Contains(log, "In time.") || strings.Contains(log, "Early.") || strings.Contains(log, "Late.") {
			t.Error(log)
		}
		j.keepOutputs("run")
		got := j.expand(j.action.Outputs["from-sha"].Value + " " + j.action.Outputs["to-sha"].Value)
		if want := server.Repo.SHA("first") + " " + server.Repo.SHA("second"); got != want {
			t.Errorf("the ends are %s, want %s", got, want)
		}
	})
	t.Run("a release cycle", func(t *testing.T) { followACycle(t, built) })
	t.Run("three tags at once", func(t *testing.T) { pushThreeTags(t, built) })
}
