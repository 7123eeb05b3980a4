package cli

import (
	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/cli/buildinfo"
)

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version and build",
		Args:  arguments(false),
		RunE: func(*cobra.Command, []string) error {
			return a.print([]byte("relnotes " + buildinfo.String() + "\n"))
		},
	}
}
