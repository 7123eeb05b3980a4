package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/console"
)

func (c *cli) doctorCommand() *cobra.Command {
	var source app.Source
	cmd := &cobra.Command{
		Use:   "doctor [FROM..TO]",
		Short: "Check the repository, token and queries before a first run",
		Long: `Say which repository, host and token relnotes finds, check the permissions and quota, send each kind of query once,
and read a range both from GitHub alone and from the checkout. The range is the default branch's last ten steps unless you name one.
Nothing is written, and the token is never printed. The status is 1 if anything fails.`,
		Example: "  relnotes doctor\n  relnotes doctor v1.0.0..v1.1.0 --repo acme/widget",
		RunE:    func(cmd *cobra.Command, _ []string) error { return c.doctor(cmd.Context(), source) },
	}
	c.takeArguments(cmd, &source)
	addConnectionFlags(cmd.Flags(), &source.Connection)
	addCheckoutFlags(cmd.Flags(), &source.Connection)
	addPackageFlag(cmd.Flags())
	return cmd
}

func (c *cli) doctor(ctx context.Context, source app.Source) error {
	var printErr error
	problems := 0
	err := c.app.Doctor(ctx, source, func(d app.Diagnosis) {
		text := fmt.Sprintf("%-5s %-12s %s\n", d.Health, d.Subject, console.Plain(d.Text))
		if d.Advice != "" {
			text += fmt.Sprintf("%-18s %s\n", "", console.Plain(d.Advice))
		}
		printErr = cmp.Or(printErr, c.print(text))
		if d.Health == app.Broken {
			problems++
		}
	})
	if err == nil && problems > 0 {
		return problemsError("doctor found " + console.Count(problems, "problem"))
	}
	return cmp.Or(err, printErr)
}
