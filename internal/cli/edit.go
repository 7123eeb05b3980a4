package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/console"
	"github.com/relnotes/relnotes/internal/cli/editor"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

func (c *cli) editCommand() *cobra.Command {
	var o app.ReleaseOptions
	cmd := &cobra.Command{
		Use:   "edit N --maps DIR",
		Short: "Correct a pull request's note with a map, in your editor",
		Long: `Open the note of pull request N as a map in $VISUAL or $EDITOR, and save what you change as DIR/pr-N-map.yaml.
If N already has a map, that file is opened instead. Only a valid map is saved.`,
		Example: "  relnotes edit 412 --maps maps",
		RunE:    func(cmd *cobra.Command, args []string) error { return c.edit(cmd.Context(), o, args[0]) },
	}
	c.takeArguments(cmd, nil, "N, the pull request's number,")
	addConnectionFlags(cmd.Flags(), &o.Connection)
	addOfflineFlags(cmd.Flags(), &o.Source)
	cmd.Flags().StringArrayVar(&o.Maps, "maps", nil, "the `folder` of maps; if repeated, a new map goes in the last")
	return cmd
}

func (c *cli) edit(ctx context.Context, o app.ReleaseOptions, argument string) error {
	number, err := pullref.Parse(argument)
	if err != nil {
		return err
	}
	edit, pr, err := c.app.OpenMap(ctx, o, number)
	if err != nil {
		return err
	}
	if edit.Broken != nil {
		c.console.Warn(edit.Broken.Error())
	}
	header := []string{number.String() + " " + console.Plain(pr.Title), console.Plain(pr.URL)}
	if edit.Exists {
		header = append(header, "This is "+edit.File+". Without it, the note would be:")
		for line := range strings.SplitSeq(*edit.Before.Text, "\n") {
			header = append(header, "  "+line)
		}
	}
	header = append(header, "Change what is wrong and save. A changed text replaces all of the pull request's notes.", "Empty the file to cancel.")
	edited, err := editor.Edit(c.Env, filepath.Base(edit.File), edit.Text, header, edit.Check)
	if err != nil {
		return err
	}
	switch saved, err := edit.Save(ctx, edited); {
	case err != nil:
		return fmt.Errorf("%w\nyour map was:\n%s", err, edited)
	case saved:
		c.console.Info("saved " + edit.File)
	default:
		c.console.Info("nothing changed, so nothing was saved")
	}
	return nil
}
