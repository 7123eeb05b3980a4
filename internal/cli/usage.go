package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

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
