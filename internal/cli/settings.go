package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/internal/failure"
)

// applySettings fills the flags that were not given from RELNOTES_* variables.
func (a *app) applySettings(cmd *cobra.Command) (err error) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		variable := "RELNOTES_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value := a.Getenv(variable)
		if flag.Changed || value == "" || err != nil {
			return
		}
		values := []string{value}
		if _, repeats := flag.Value.(pflag.SliceValue); repeats {
			values = strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == '\n' })
		}
		for _, value := range values {
			if setErr := cmd.Flags().Set(flag.Name, strings.TrimSpace(value)); setErr != nil {
				err = failure.Input("%s: %w", variable, setErr)
			}
		}
	})
	return err
}
