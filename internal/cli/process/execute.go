package process

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/failure/suggest"
)

// ErrInterrupted is the error of a command whose context was cancelled.
var ErrInterrupted = errors.New("interrupted")

// Execute runs a command. Start is called once the command line has been understood.
func (e Env) Execute(ctx context.Context, root *cobra.Command, args []string, warn func(string), start func(*cobra.Command, []string) error) error {
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, positional []string) error {
		started = true
		for _, sentence := range overruled(cmd.Flags(), args) {
			warn(sentence)
		}
		return start(cmd, positional)
	}
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(append([]string{}, args...))
	root.SetOut(e.Stdout)
	root.SetErr(e.Stderr)
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err != nil && ctx.Err() != nil:
		return ErrInterrupted
	case err != nil && !started:
		return explainUsage(cmd, err)
	}
	return err
}

// explainUsage puts one of cobra's errors on one line, and adds the flag that was probably meant.
func explainUsage(cmd *cobra.Command, err error) error {
	message := strings.Join(strings.Fields(err.Error()), " ")
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		message += suggest.DidYouMean(cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName()), names)
	}
	if strings.HasPrefix(message, "unknown command") && strings.Contains(message, "..") {
		message += "; a range goes after a command such as generate"
	}
	return failure.WithHint(failure.Input("%s", message), `run "%s --help"`, cmd.CommandPath())
}
