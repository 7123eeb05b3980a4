// Package cli is the relnotes command. It turns flags into the options of a job in internal/app, and prints the result.
package cli

import (
	"bytes"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/cli/process"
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

// cli is what every subcommand shares.
type cli struct {
	process.Env
	console *console.Console
	app     *app.App
	strict  bool
}

// Run runs relnotes and returns its exit status.
func Run(ctx context.Context, args []string, env process.Env) int {
	c := &cli{Env: env, console: console.New(env.Stderr, "relnotes", env.Getenv)}
	c.app = &app.App{Config: &config.Config{}, Getenv: env.Getenv, Listener: c.console}
	execute := func() error { return env.Execute(ctx, c.rootCommand(), args, c.console.Warn, c.applySettings) }
	startAgain, err := c.app.ShouldStartAgain(ctx, execute())
	if startAgain {
		err = execute()
	}
	c.app.Close()
	if err == nil {
		return 0
	}
	c.console.Error(err)
	switch {
	case errors.Is(err, process.ErrInterrupted), ctx.Err() != nil:
		return exitInterrupted
	case errors.As(err, new(problemsError)):
		return exitProblems
	case failure.IsInput(err):
		return exitUsage
	}
	return exitFailure
}

// Command describes relnotes, for its manual pages and completions.
func Command() *cobra.Command { return (&cli{console: &console.Console{}}).rootCommand() }

func (c *cli) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "relnotes",
		Short: "Write release notes from merged pull requests",
		Long: `relnotes writes release notes from the pull requests merged between two refs.
Every change is accounted for, or the run fails and says why.

Exit status: 0 done; 1 a check or --strict found problems; 2 wrong usage or input;
3 GitHub, git or the disk failed; 130 interrupted.`,
		Example: `  relnotes generate --demo
  relnotes generate v1.0.0..v1.1.0 --repo acme/widget`,
		Version: process.Version(),
	}
	root.PersistentFlags().BoolVarP(&c.console.Quiet, "quiet", "q", false, "print only errors on stderr")
	root.PersistentFlags().BoolVarP(&c.console.Verbose, "verbose", "v", false, "print every pull request's outcome, and other details")
	root.PersistentFlags().String("config", "", "the configuration `file` (default: .relnotes.yaml or .github/relnotes.yaml)")
	root.SetVersionTemplate("relnotes {{ .Version }}\n")
	addGroup := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	addGroup("Setting up", c.initCommand(), c.doctorCommand(), c.presetCommand(), c.templateCommand())
	addGroup("One release", c.generateCommand(), c.changelogCommand(), c.publishCommand(), c.explainCommand(), c.fetchCommand())
	addGroup("Correcting notes", c.checkCommand(), c.reviewCommand(), c.editCommand())
	addGroup("Across releases", c.whichCommand(), c.backportsCommand(), c.upgradeCommand(), c.siteCommand())
	root.AddCommand(c.versionCommand())
	return root
}

func (c *cli) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version and build",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return c.print("relnotes " + process.Version() + "\n") },
	}
}

func (c *cli) print(text string) error { return c.Print(app.Markdown, []byte(text)) }

func (c *cli) printJSON(value any) error {
	var text bytes.Buffer
	if err := app.WriteJSON(&text, value); err != nil {
		return err
	}
	return c.Print(app.JSON, text.Bytes())
}
