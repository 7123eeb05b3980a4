package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/cli/editor"
	"github.com/relnotes/relnotes/internal/cli/process"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/notes"
)

func (c *cli) editCommand() *cobra.Command {
	var o app.ReleaseOptions
	cmd := &cobra.Command{
		Use:   "edit N --maps DIR",
		Short: "Correct a pull request's note with a map, in your editor",
		Long: `Open the note of pull request N as a map in $VISUAL or $EDITOR, and save what you change as DIR/pr-N-map.yaml.
If N already has a map, that is changed in its place. Only a valid map is saved, and never over someone else's change.`,
		Example: "  relnotes edit 412 --maps maps",
		RunE:    func(cmd *cobra.Command, args []string) error { return c.edit(cmd.Context(), o, args[0]) },
	}
	c.takeArguments(cmd, nil, "N, the pull request's number,")
	addConnectionFlags(cmd.Flags(), &o.Connection)
	addPackageFlag(cmd.Flags())
	addOfflineFlags(cmd.Flags(), &o.Source)
	cmd.Flags().StringArrayVar(&o.Maps, "maps", nil, "the `folder` of maps; if repeated, a new map goes in the last")
	return cmd
}

func (c *cli) edit(ctx context.Context, o app.ReleaseOptions, argument string) error {
	number, err := pullref.Parse(argument)
	if err != nil {
		return err
	}
	opened, err := c.app.OpenMap(ctx, o, number)
	if err != nil {
		return err
	}
	session, err := editor.Start(c.Env, filepath.Base(opened.Document.File))
	if err != nil {
		return err
	}
	// An interrupt is answered at once, since the editor may outlive it and a second one kills the process.
	kept := "nothing was saved; your draft is in " + session.Path
	sayKept := sync.OnceFunc(func() { c.console.Error(errors.New(kept)) })
	stopWatching := context.AfterFunc(ctx, sayKept)
	edited, err := session.Edit(ctx, opened.Draft.Text, editRemarks(opened), opened.Draft.Check)
	stopWatching()
	saved := false
	if err == nil {
		saved, err = opened.Save(ctx, edited)
	}
	switch {
	case err != nil && (ctx.Err() != nil || errors.Is(err, process.ErrInterrupted)):
		sayKept()
		return process.ErrInterrupted
	case err != nil:
		return failure.WithHint(err, "%s", kept)
	case saved:
		c.console.Info("saved " + opened.Document.File)
	default:
		c.console.Info("nothing changed, so nothing was saved")
	}
	return session.Discard()
}

// editRemarks say what will be published and, if that is not the same, what the author wrote.
func editRemarks(opened *app.OpenedMap) []string {
	pr, wording := opened.PullRequest, opened.Wording
	remarks := []string{fmt.Sprintf("#%d %s", pr.Number, pr.Title), pr.URL}
	quote := func(lead string, note notes.Note) {
		remarks = append(remarks, lead)
		for line := range strings.SplitSeq(note.Text, "\n") {
			remarks = append(remarks, "  "+line)
		}
	}
	for _, note := range wording.Published {
		quote(fmt.Sprintf("Published under %q, citing #%d and @%s:", opened.Release.Heading(note), note.Number, note.Author.Login), note)
	}
	if len(wording.Published) == 0 {
		remarks = append(remarks, "No entry: "+opened.Disposition.Reason+".")
	}
	if !slices.EqualFunc(wording.Written, wording.Published, func(a, b notes.Note) bool { return a.Text == b.Text }) {
		for _, note := range wording.Written {
			quote(fmt.Sprintf("As written in #%d:", note.Number), note)
		}
	}
	if len(wording.Published) > 0 && wording.Published[0].Number != pr.Number {
		const advice = "New words here will cite #%d. To keep citing the original, edit that instead."
		remarks = append(remarks, fmt.Sprintf(advice, pr.Number))
	}
	if opened.Document.Text != "" {
		remarks = append(remarks, "This is its map in "+opened.Document.File+".")
	}
	return append(remarks, "Change what is wrong and save. Empty the file to cancel.")
}
