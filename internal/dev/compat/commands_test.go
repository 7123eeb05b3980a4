package compat

import (
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/cli"
	"github.com/relnotes/relnotes/internal/cli/dropin"
)

func (s surface) addCommands() {
	for _, program := range []*cobra.Command{cli.Command(), dropin.Command()} {
		// Cobra adds these only when it runs.
		program.InitDefaultVersionFlag()
		program.InitDefaultCompletionCmd()
		s.addCommand(program)
	}
}

func (s surface) addCommand(cmd *cobra.Command) {
	s["command "+cmd.CommandPath()] = present
	addFlag := func(flag *pflag.Flag) {
		s["flag "+cmd.CommandPath()+" --"+flag.Name] = flag.Value.Type()
		if flag.Shorthand != "" {
			s["flag "+cmd.CommandPath()+" -"+flag.Shorthand] = "--" + flag.Name
		}
	}
	cmd.InheritedFlags().VisitAll(addFlag)
	cmd.LocalFlags().VisitAll(addFlag)
	for _, subcommand := range cmd.Commands() {
		s.addCommand(subcommand)
	}
}

func (s surface) addAction(t *testing.T) {
	var action struct {
		Inputs  map[string]struct{ Required bool }
		Outputs map[string]struct{ Value string }
	}
	must(t, yaml.Unmarshal(readFile(t, root+"action.yml"), &action))
	for name, input := range action.Inputs {
		s["action input "+name] = "optional"
		if input.Required {
			s["action input "+name] = "required"
		}
	}
	for name := range action.Outputs {
		s["action output "+name] = present
	}
}
