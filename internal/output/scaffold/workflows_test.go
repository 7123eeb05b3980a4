package scaffold

import (
	"os"
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestAStepMayGiveEveryInputOfTheAction(t *testing.T) {
	text, err := os.ReadFile("../../../action.yml")
	if err != nil {
		t.Fatal(err)
	}
	var action struct{ Inputs map[string]yaml.Node }
	if err := yaml.Unmarshal(text, &action); err != nil {
		t.Fatal(err)
	}
	for input := range action.Inputs {
		s := step{Uses: yaml.Node{Value: "acme/tools@v1"}, With: map[string]string{input: "publish", "command": "publish"}}
		if !s.runs("publish") {
			t.Errorf("a step with the input %s is not taken for relnotes'", input)
		}
	}
}

func TestMovingTheActionKeepsLineEnds(t *testing.T) {
	const before = "jobs:\r\n  a:\r\n    steps:\r\n      - uses: acme/relnotes@v1 # v1\r\n"
	const after = "jobs:\r\n  a:\r\n    steps:\r\n      - uses: acme/tools@v2\r\n"
	steps, err := workflows[0].relnotesSteps([]byte(before))
	if got := withAction(before, steps, Action{Uses: "acme/tools@v2"}); err != nil || got != after {
		t.Errorf("got %q, %v", got, err)
	}
}
