// Package cli is the relnotes command: a file for each subcommand, and one for each group of flags.
package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/cli/buildinfo"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/cli/process"
	"github.com/relnotes/relnotes/internal/cli/usage"
	"github.com/relnotes/relnotes/internal/failure"
)

const (
	exitProblems    = 1
	exitUsage       = 2
	exitFailure     = 3
	exitInterrupted = 130
)

// A problemsError is a check that ran and found something.
type problemsError string

func (e problemsError) Error() string { return string(e) }

// app is what every subcommand shares.
type app struct {
	process.Env
	console *console.Console
	config  *config.Config
	// started is set once the command line has been understood.
	started bool
}

// Run runs relnotes and returns its exit status.
func Run(ctx context.Context, args []string, env process.Env) int {
	a := &app{Env: env, config: &config.Config{}, console: console.New(env.Stderr, "relnotes", env.Getenv)}
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...))
	root.SetIn(env.Stdin)
	root.SetOut(env.Stdout)
	root.SetErr(env.Stderr)
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		a.console.Error(errors.New("interrupted"))
		return exitInterrupted
	case !a.started:
		a.console.Error(usage.Explain(cmd, err))
		return exitUsage
	}
	a.console.Error(err)
	switch {
	case errors.As(err, new(problemsError)):
		return exitProblems
	case failure.IsInput(err):
		return exitUsage
	}
	return exitFailure
}

// Command describes relnotes, for its manual pages and completions.
func Command() *cobra.Command { return (&app{console: &console.Console{}}).rootCommand() }

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "relnotes",
		Short: "Write release notes from merged pull requests",
		Long: `relnotes writes release notes from the pull requests merged between two refs.
Every change is accounted for, or the run fails and says why.

Exit status: 0 done; 1 a check or --strict found problems; 2 wrong usage or input;
3 GitHub, git or the disk failed; 130 interrupted.`,
		Example: `  relnotes generate --demo
  relnotes generate v1.0.0..v1.1.0 --repo acme/widget`,
		Version:       buildinfo.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, args []string) error {
			a.started = true
			return a.applySettings(cmd, args)
		},
	}
	root.PersistentFlags().BoolVarP(&a.console.Quiet, "quiet", "q", false, "print only errors on stderr")
	root.PersistentFlags().BoolVarP(&a.console.Verbose, "verbose", "v", false, "print every pull request's outcome, and other details")
	root.PersistentFlags().String("config", "", "the configuration `file` (default: .relnotes.yaml or .github/relnotes.yaml)")
	root.SetVersionTemplate("relnotes {{ .Version }}\n")
	root.AddCommand(a.generateCommand(), a.fetchCommand(), a.explainCommand(), a.changelogCommand(), a.publishCommand(),
		a.checkCommand(), a.editCommand(), a.initCommand(), a.templateCommand(), a.versionCommand())
	return root
}
