package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/internal/dev/golden"
)

const flagsHeader = "\n| Flag | Meaning |\n|---|---|\n"

// docs/commands.md is the help text, with the flags that several commands share listed once.
func TestTheCommandReferenceIsCurrent(t *testing.T) {
	root := Command()
	var commands []*cobra.Command
	for _, cmd := range root.Commands() {
		commands = append(append(commands, cmd), cmd.Commands()...)
	}
	users := map[string][]string{}
	var shared []string
	for _, cmd := range commands {
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if users[row(flag)] = append(users[row(flag)], cmd.Name()); len(users[row(flag)]) == 3 {
				shared = append(shared, row(flag))
			}
		})
	}
	var out strings.Builder
	fmt.Fprintf(&out, "# Commands\n\n<!-- Generated from the help text: UPDATE_GOLDEN=1 go test ./internal/cli -->\n\n"+
		"`relnotes completion SHELL` prints a completion script. Every flag can also be [an environment variable](configuration.md).\n")
	for _, cmd := range commands {
		fmt.Fprintf(&out, "\n## %s\n\n`%s`\n\n%s\n", cmd.CommandPath(), strings.TrimSuffix(cmd.UseLine(), " [flags]"), cmp.Or(cmd.Long, cmd.Short+"."))
		if cmd.Example != "" {
			fmt.Fprintf(&out, "\n```sh\n%s\n```\n", strings.ReplaceAll(strings.TrimSpace(cmd.Example), "\n  ", "\n"))
		}
		header := flagsHeader
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if len(users[row(flag)]) < 3 {
				out.WriteString(header + row(flag) + "\n")
				header = ""
			}
		})
	}
	out.WriteString("\n## Shared flags\n\nFor every command:\n" + flagsHeader)
	root.PersistentFlags().VisitAll(func(flag *pflag.Flag) { out.WriteString(row(flag) + "\n") })
	var groups []string
	rowsOf := map[string]string{}
	for _, line := range shared {
		group := strings.Join(users[line], ", ")
		if rowsOf[group] == "" {
			groups = append(groups, group)
		}
		rowsOf[group] += line + "\n"
	}
	for _, group := range groups {
		fmt.Fprintf(&out, "\nFor %s:\n%s%s", group, flagsHeader, rowsOf[group])
	}
	golden.File(t, "../../docs/commands.md", out.String())
}

func row(flag *pflag.Flag) string {
	value, usage := pflag.UnquoteUsage(flag)
	name := strings.TrimSpace("--" + flag.Name + " " + strings.ToUpper(value))
	if flag.Shorthand != "" {
		name = "-" + flag.Shorthand + ", " + name
	}
	if !slices.Contains([]string{"", "false", "[]"}, flag.DefValue) && !strings.Contains(usage, "(default:") {
		usage += " (default: " + flag.DefValue + ")"
	}
	return fmt.Sprintf("| `%s` | %s |", name, strings.ReplaceAll(usage, "(#123, @login)", "`(#123, @login)`"))
}
