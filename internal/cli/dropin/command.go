// Package dropin is the release-notes command: the flags, variables and formats of Kubernetes' tool. Its oddities stay here.
package dropin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/internal/cli/buildinfo"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/cli/process"
	"github.com/relnotes/relnotes/internal/cli/usage"
)

type options struct {
	org, repo, baseURL, branch, discover string
	startSHA, startRev, endSHA, endRev   string
	repoPath, record, replay             string
	output, format, template             string
	links, toc, dependencies             bool
	maps                                 []string
	tars, bucket                         string
	pulls                                []string
}

type app struct {
	process.Env
	options
	console *console.Console
	// started is set once the command line has been understood.
	started bool
}

// Run runs release-notes. Any failure gives status 1.
func Run(ctx context.Context, args []string, env process.Env) int {
	a := &app{Env: env, console: console.New(env.Stderr, "release-notes", env.Getenv)}
	root := a.command()
	root.SetArgs(append([]string{}, args...))
	root.SetOut(env.Stdout)
	root.SetErr(env.Stderr)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	} else if !a.started {
		err = usage.Explain(cmd, err)
	}
	a.console.Error(err)
	return 1
}

// Command describes release-notes, for its manual pages and completions.
func Command() *cobra.Command { return (&app{console: &console.Console{}}).command() }

func (a *app) command() *cobra.Command {
	generate := func(cmd *cobra.Command, _ []string) error { return a.generate(cmd.Context()) }
	root := &cobra.Command{
		Use:   "release-notes",
		Short: "Write release notes, with the interface of Kubernetes' tool",
		Long: `release-notes takes the calls of the tool from kubernetes/release, and runs them on the relnotes engine.
The token is GITHUB_TOKEN. A variable such as START_REV stands in for its flag.`,
		Example:       "  release-notes --org acme --repo widget --start-rev v1.0.0 --end-rev v1.1.0 --output notes.md",
		Args:          cobra.NoArgs,
		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			a.started = true
			return a.applyVariables(cmd.Flags())
		},
		RunE: generate,
	}
	generateCommand := &cobra.Command{Use: "generate", Short: "Write the notes of a range (the default)", Args: cobra.NoArgs, RunE: generate}
	check := &cobra.Command{
		Use: "check --pr N[,M]", Short: "Fail unless each pull request has a note or declares none", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.check(cmd.Context()) },
	}
	version := &cobra.Command{
		Use: "version", Short: "Print the version and build", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprintln(a.Stdout, "release-notes (relnotes) "+buildinfo.String())
			return err
		},
	}
	a.registerCommon(root.PersistentFlags())
	a.registerGenerate(root.Flags())
	a.registerGenerate(generateCommand.Flags())
	check.Flags().StringSliceVar(&a.pulls, "pr", nil, "the pull requests to check")
	root.AddCommand(generateCommand, check, version)
	return root
}

const noEffect = "accepted, and without effect"

func (a *app) registerCommon(flags *pflag.FlagSet) {
	flags.StringVar(&a.org, "org", "kubernetes", "the repository's owner")
	flags.StringVar(&a.repo, "repo", "kubernetes", "the repository's name")
	flags.StringVar(&a.baseURL, "github-base-url", "", "the address of an Enterprise host")
	flags.String("github-upload-url", "", noEffect)
	flags.BoolVar(&a.console.Verbose, "debug", false, "print every pull request's outcome")
}

func (a *app) registerGenerate(flags *pflag.FlagSet) {
	flags.StringVar(&a.branch, "branch", "master", "the branch for --discover")
	flags.StringVar(&a.startSHA, "start-sha", "", "the commit that the range starts after")
	flags.StringVar(&a.startRev, "start-rev", "", "the same as a tag or branch; with --start-sha, only its name")
	flags.StringVar(&a.endSHA, "end-sha", "", "the commit that the range ends at")
	flags.StringVar(&a.endRev, "end-rev", "", "the same as a tag or branch; with --end-sha, only its name")
	flags.StringVar(&a.discover, "discover", "none", "find the range: "+strings.Join(discoveries(), ", "))
	flags.StringVar(&a.repoPath, "repo-path", "", "a checkout to read commits from, if it is there")
	flags.StringVar(&a.output, "output", "", "the file to write; JSON is merged into it (default: a temporary file)")
	flags.StringVar(&a.format, "format", "markdown", "markdown or json")
	flags.StringVar(&a.template, "go-template", "go-template:default", "go-template:default, go-template:FILE or go-template:inline:TEXT")
	flags.BoolVar(&a.links, "markdown-links", false, "link numbers and logins")
	flags.BoolVar(&a.toc, "toc", false, "put a contents list on top")
	flags.BoolVar(&a.dependencies, "dependencies", true, "add the dependency report")
	flags.StringSliceVarP(&a.maps, "maps-from", "m", nil, "folders of maps")
	flags.StringVar(&a.tars, "release-tars", "", "a folder of Kubernetes' archives, to list as downloads")
	flags.StringVar(&a.bucket, "release-bucket", "kubernetes-release", "the bucket that the archives are served from")
	flags.StringVar(&a.record, "record", "", "save a snapshot in this folder")
	flags.StringVar(&a.replay, "replay", "", "work offline from a folder that --record wrote")
	flags.BoolP("skip-first-commit", "s", false, noEffect)
	flags.String("required-author", "", noEffect)
	flags.Bool("list-v2", false, noEffect)
}

// applyVariables turns a switch on if its variable is set at all, even to "false".
func (a *app) applyVariables(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		value, isSet := a.LookupEnv(strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_")))
		if flag.Value.Type() == "bool" {
			value = "true"
		}
		hasVariable := !slices.Contains([]string{"dependencies", "maps-from", "list-v2", "pr", "help"}, flag.Name)
		if isSet && hasVariable && value != "" && !flag.Changed {
			err = errors.Join(err, flag.Value.Set(value))
		}
	})
	return err
}
