// Package dropin is the release-notes command: the flags, variables and formats of Kubernetes' tool. Its oddities stay here.
package dropin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/cli/process"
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

type dropIn struct {
	process.Env
	options
	console *console.Console
	app     *app.App
	// mapReferences are fetched with the range.
	mapReferences []int
}

// Run runs release-notes. Any failure gives status 1.
func Run(ctx context.Context, args []string, env process.Env) int {
	d := &dropIn{Env: env, console: console.New(env.Stderr, "release-notes", env.Getenv)}
	d.app = &app.App{Config: &config.Config{}, Getenv: env.Getenv, Listener: d.console}
	err := env.Execute(ctx, d.command(), args, d.console.Warn, d.start)
	d.app.Close()
	if err != nil {
		d.console.Error(err)
		return 1
	}
	return 0
}

// Command describes release-notes, for its manual pages and completions.
func Command() *cobra.Command { return (&dropIn{console: &console.Console{}}).command() }

func (d *dropIn) command() *cobra.Command {
	generate := func(cmd *cobra.Command, _ []string) error { return d.generate(cmd.Context()) }
	root := &cobra.Command{
		Use:   "release-notes",
		Short: "Write release notes, with the interface of Kubernetes' tool",
		Long: `release-notes takes the calls of the tool from kubernetes/release, and runs them on the relnotes engine.
The token is GITHUB_TOKEN. A variable such as START_REV stands in for its flag.`,
		Example: "  release-notes --org acme --repo widget --start-rev v1.0.0 --end-rev v1.1.0 --output notes.md",
		Args:    cobra.ArbitraryArgs,
		RunE:    generate,
	}
	generateCommand := &cobra.Command{Use: "generate", Short: "Write the notes of a range (the default)", RunE: generate}
	check := &cobra.Command{
		Use: "check --pr N[,M]", Short: "Fail unless each pull request has a note or declares none",
		RunE: func(cmd *cobra.Command, _ []string) error { return d.check(cmd.Context()) },
	}
	version := &cobra.Command{
		Use: "version", Short: "Print the version and build",
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprintln(d.Stdout, "release-notes (relnotes) "+process.Version())
			return err
		},
	}
	d.registerCommon(root.PersistentFlags())
	d.registerGenerate(root.Flags())
	d.registerGenerate(generateCommand.Flags())
	check.Flags().StringSliceVar(&d.pulls, "pr", nil, "the pull requests to check")
	root.AddCommand(generateCommand, check, version)
	return root
}

const noEffect = "accepted, and without effect"

func (d *dropIn) registerCommon(flags *pflag.FlagSet) {
	flags.StringVar(&d.org, "org", "kubernetes", "the repository's owner")
	flags.StringVar(&d.repo, "repo", "kubernetes", "the repository's name")
	flags.StringVar(&d.baseURL, "github-base-url", "", "the address of an Enterprise host")
	flags.String("github-upload-url", "", noEffect)
	flags.BoolVar(&d.console.Verbose, "debug", false, "print every pull request's outcome")
}

func (d *dropIn) registerGenerate(flags *pflag.FlagSet) {
	flags.StringVar(&d.branch, "branch", "master", "the branch for --discover")
	flags.StringVar(&d.startSHA, "start-sha", "", "the commit that the range starts after")
	flags.StringVar(&d.startRev, "start-rev", "", "the same as a tag or branch; with --start-sha, only its name")
	flags.StringVar(&d.endSHA, "end-sha", "", "the commit that the range ends at")
	flags.StringVar(&d.endRev, "end-rev", "", "the same as a tag or branch; with --end-sha, only its name")
	flags.StringVar(&d.discover, "discover", "none", "find the range: "+strings.Join(discoveries(), ", "))
	flags.StringVar(&d.repoPath, "repo-path", "", "a checkout to read commits from, if it is there")
	flags.StringVar(&d.output, "output", "", "the file to write; JSON is merged into it (default: a temporary file)")
	flags.StringVar(&d.format, "format", "markdown", "markdown or json")
	flags.StringVar(&d.template, "go-template", "go-template:default", "go-template:default, go-template:FILE or go-template:inline:TEXT")
	flags.BoolVar(&d.links, "markdown-links", false, "link numbers and logins")
	flags.BoolVar(&d.toc, "toc", false, "put a contents list on top")
	flags.BoolVar(&d.dependencies, "dependencies", true, "add the dependency report")
	flags.StringSliceVarP(&d.maps, "maps-from", "m", nil, "folders of maps")
	flags.StringVar(&d.tars, "release-tars", "", "a folder of Kubernetes' archives, to list as downloads")
	flags.StringVar(&d.bucket, "release-bucket", "kubernetes-release", "the bucket that the archives are served from")
	flags.StringVar(&d.record, "record", "", "save a snapshot in this folder")
	flags.StringVar(&d.replay, "replay", "", "work offline from a folder that --record wrote")
	flags.BoolP("skip-first-commit", "s", false, noEffect)
	flags.String("required-author", "", noEffect)
	flags.Bool("list-v2", false, noEffect)
}

// start lets stray words pass, as the other tool does, since scripts write "--markdown-links true".
func (d *dropIn) start(cmd *cobra.Command, words []string) error {
	if cmd.Name() == "help" || cmd.Name() == cobra.ShellCompRequestCmd { // their words are not stray
		return nil
	}
	for _, word := range words {
		warning := fmt.Sprintf("the stray word %q is ignored", word)
		if _, err := strconv.ParseBool(word); err == nil {
			warning += "; a switch is on unless it is written as in --dependencies=false"
		}
		d.console.Warn(warning)
	}
	return d.applyVariables(cmd)
}

// applyVariables turns a switch on if its variable is set at all, even to "false".
func (d *dropIn) applyVariables(cmd *cobra.Command) (err error) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		value, isSet := d.LookupEnv(strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_")))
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
