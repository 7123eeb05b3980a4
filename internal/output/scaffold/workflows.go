package scaffold

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/files/textfile"
)

// A workflow is one of the files that init writes, with the command that it gives the action.
type workflow struct{ name, command string }

const draftWorkflow = ".github/workflows/relnotes-draft.yml"

var workflows = []workflow{
	{".github/workflows/relnotes-changelog.yml", "changelog"},
	{".github/workflows/relnotes-check.yml", "check"},
	{draftWorkflow, "publish"},
	{".github/workflows/relnotes-publish.yml", "publish"},
}

// IsWorkflow reports whether a name that Write returned is a workflow's.
func IsWorkflow(name string) bool {
	return slices.ContainsFunc(workflows, func(w workflow) bool { return w.name == name })
}

func (w workflow) path(root string) string { return filepath.Join(root, filepath.FromSlash(w.name)) }

type step struct {
	Uses yaml.Node
	With map[string]string
}

func (s step) actionName() string {
	name, _, _ := strings.Cut(s.Uses.Value, "@")
	return name
}

// runs reports whether the step gives the command, and no input that relnotes lacks.
func (s step) runs(command string) bool {
	inputs := []string{"command", "from", "to", "since", "until", "version", "file", "args", "token"}
	for input := range s.With {
		if !slices.Contains(inputs, input) {
			return false
		}
	}
	return s.With["command"] == command && actionName.MatchString(s.Uses.Value)
}

// relnotesSteps tells relnotes' steps from those that people added. A copy of relnotes can have any name,
// so where none has the usual one, it is known by its inputs.
func (w workflow) relnotesSteps(text []byte) ([]step, error) {
	var parsed struct {
		Jobs map[string]struct{ Steps []step }
	}
	if err := yaml.Unmarshal(text, &parsed); err != nil {
		return nil, errors.New("it is not a workflow")
	}
	var steps []step
	for _, job := range slices.Sorted(maps.Keys(parsed.Jobs)) {
		steps = append(steps, parsed.Jobs[job].Steps...)
	}
	byName, byInputs := map[string]bool{}, map[string]bool{}
	for _, s := range steps {
		if strings.HasSuffix(s.actionName(), "/relnotes") {
			byName[s.actionName()] = true
		} else if s.runs(w.command) {
			byInputs[s.actionName()] = true
		}
	}
	names := byName
	if len(byName) == 0 {
		if len(byInputs) != 1 {
			return nil, errors.New("it is not clear which of its steps runs relnotes")
		}
		names = byInputs
	}
	return slices.DeleteFunc(steps, func(s step) bool { return !names[s.actionName()] }), nil
}

// ActionsUsed returns the copies of relnotes that the project's workflows name, each once.
// With an error come those of the workflows that could be read.
func ActionsUsed(root string) ([]Action, error) {
	var used []Action
	var faults []error
	for _, w := range workflows {
		text, err := textfile.ReadIfThere(w.path(root), textfile.DocumentLimit)
		if text == nil {
			faults = append(faults, err)
			continue
		}
		steps, err := w.relnotesSteps(text)
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", w.name, err))
		}
		for _, s := range steps {
			if action := (Action{Uses: s.Uses.Value}); !slices.Contains(used, action) {
				used = append(used, action)
			}
		}
	}
	return used, errors.Join(faults...)
}

// moveAction points the workflows that exist at the action, and returns the paths of those that change.
func moveAction(
	ctx context.Context, batch *atomicfile.Batch, root string, action Action, logf func(format string, args ...any),
) (moved []string, err error) {
	for _, w := range workflows {
		path := w.path(root)
		old, err := textfile.ReadIfThere(path, textfile.DocumentLimit)
		if err != nil {
			return nil, err
		}
		if old == nil {
			continue
		}
		steps, err := w.relnotesSteps(old)
		if err != nil {
			logf("change the action in %s yourself: %v", path, err)
			continue
		}
		text := withAction(string(old), steps, action)
		if text == string(old) {
			continue
		}
		if err := batch.Add(ctx, path, 0o666, atomicfile.Bytes([]byte(text))); err != nil {
			return nil, err
		}
		moved = append(moved, path)
	}
	return moved, nil
}

var versionComment = regexp.MustCompile(`[ \t]+# (?:v?\d\S*|devel)(\r?\n?)$`)

// withAction changes only the steps' uses: lines. A comment that gave the old commit's version goes with it.
func withAction(text string, steps []step, action Action) string {
	lines := strings.SplitAfter(text, "\n")
	for _, s := range steps {
		if s.Uses.Value != action.Uses && s.Uses.Line <= len(lines) {
			line := strings.Replace(lines[s.Uses.Line-1], s.Uses.Value, action.Uses, 1)
			lines[s.Uses.Line-1] = versionComment.ReplaceAllString(line, "$1")
		}
	}
	return strings.Join(lines, "")
}
