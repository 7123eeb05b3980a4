package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/suggest"
)

// usageError puts one of cobra's errors on one line, and adds the flag that was probably meant.
func usageError(cmd *cobra.Command, err error) error {
	message := strings.Join(strings.Fields(err.Error()), " ")
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		if shorthands := unknown.GetSpecifiedShortnames(); shorthands != "" {
			message += suggest.DidYouMean(shorthands, names)
		} else {
			message += suggest.DidYouMean(unknown.GetSpecifiedName(), names)
		}
	}
	return failure.WithHint(errors.New(message), `run "%s --help"`, cmd.CommandPath())
}

// arguments accepts the named arguments and then, if withRange, an optional FROM..TO.
func arguments(withRange bool, required ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < len(required) {
			return fmt.Errorf("%s is missing", required[len(args)])
		}
		switch extra := args[len(required):]; {
		case withRange && len(extra) == 2 && !strings.Contains(extra[0]+extra[1], ".."):
			return fmt.Errorf("write the range as one argument: %s..%s", extra[0], extra[1])
		case withRange && len(extra) > 1, !withRange && len(extra) > 0:
			return fmt.Errorf("unexpected argument %q", extra[len(extra)-1])
		}
		return nil
	}
}

// pullNumber takes "123" or "#123".
func pullNumber(text string) (int, error) {
	number, err := strconv.Atoi(strings.TrimPrefix(strings.TrimSpace(text), "#"))
	if err != nil || number < 1 || number > math.MaxInt32 {
		return 0, failure.Input("%q is not the number of a pull request", text)
	}
	return number, nil
}
