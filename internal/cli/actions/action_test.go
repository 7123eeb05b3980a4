package actions_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/github/githubtest"
)

type action struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct {
		Steps []struct {
			Run string
			Env map[string]string
		}
	}
}

// run plays the action's shell steps as a runner would, and returns the outputs.
func (a action) run(t *testing.T, server *githubtest.Server, dir string, inputs map[string]string) string {
	root, _ := filepath.Abs("../../..")
	outputs := filepath.Join(t.TempDir(), "outputs")
	for _, step := range a.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("an expression is pasted into a script: %s", step.Run)
		}
		cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		cmd.Dir = dir
		cmd.Env = append(append(os.Environ(), server.Env()...), "GH_TOKEN=", "GH_HOST=", "GH_REPO=", "GITHUB_TOKEN=", "GITHUB_REF_TYPE=", "GITHUB_EVENT_PATH=",
			"GITHUB_STEP_SUMMARY=", "GITHUB_ACTIONS=true", "GITHUB_ACTION_PATH="+root, "RUNNER_TEMP="+dir, "GITHUB_OUTPUT="+outputs)
		for name, expression := range step.Env {
			input := regexp.MustCompile(`^\$\{\{ inputs\.(\S+) }}$`).FindStringSubmatch(expression)[1]
			value, given := inputs[input]
			if !given {
				value = strings.Replace(a.Inputs[input].Default, "${{ github.token }}", githubtest.Token, 1)
			}
			cmd.Env = append(cmd.Env, name+"="+value)
		}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	text, _ := os.ReadFile(outputs)
	return "\n" + string(text)
}

func TestTheActionsOwnSteps(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("bash is not on PATH")
	}
	var a action
	text, _ := os.ReadFile("../../../action.yml")
	if err := yaml.Unmarshal(text, &a); err != nil {
		t.Fatal(err)
	}
	repo, _ := githubtest.Parse("acme/widget", `[{tag: v1.0.0}, {pr: 1, note: Added it., labels: [kind/feature]}]`)
	server, dir := githubtest.New(t, repo), t.TempDir()

	const file = "my $(touch ran) notes.md"
	outputs := a.run(t, server, dir, map[string]string{"file": file, "args": "--links=false\n--exclude-label=a; touch ran\n"})
	document, _ := os.ReadFile(filepath.Join(dir, file))
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil || !strings.Contains(string(document), "- Added it. (#1, @dev)") {
		t.Errorf("an input was run, or the document is %q", document)
	}
	outputs += a.run(t, server, dir, map[string]string{"command": "check", "args": "--pr=1"})
	for name := range a.Outputs {
		if !strings.Contains(outputs, "\n"+name+"=") {
			t.Errorf("the output %s is never set", name)
		}
	}
	if !strings.Contains(outputs, "\nversion=v1.1.0\nfrom=v1.0.0\nto=main\n") {
		t.Errorf("outputs: %s", outputs)
	}
}
