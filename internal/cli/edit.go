package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/cli/editor"
	"github.com/relnotes/relnotes/internal/cli/usage"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/notes"
)

func (a *app) editCommand() *cobra.Command {
	var flags releaseFlags
	cmd := &cobra.Command{
		Use:   "edit N --maps DIR",
		Short: "Correct a pull request's note with a map, in your editor",
		Long: `Open the note of pull request N as a map in $VISUAL or $EDITOR, and save what you change as DIR/pr-N-map.yaml.
If N already has a map, that file is opened instead. Only a valid map is saved.`,
		Example: "  relnotes edit 412 --maps maps",
		Args:    arguments(false, "N, the pull request's number,"),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.edit(cmd.Context(), &flags, args[0]) },
	}
	flags.connectionFlags.register(cmd.Flags())
	flags.registerOffline(cmd.Flags())
	cmd.Flags().StringArrayVar(&flags.maps, "maps", nil, "the `folder` of maps; if repeated, a new map goes in the last")
	return cmd
}

func (a *app) edit(ctx context.Context, flags *releaseFlags, argument string) error {
	number, err := usage.PullNumber(argument)
	if err != nil {
		return err
	}
	if len(flags.maps) == 0 {
		return failure.WithHint(failure.Input("--maps is missing"), "name the folder to save the map in")
	}
	snap, err := a.loadPulls(ctx, &flags.sourceFlags, number)
	if err != nil {
		return err
	}
	e := mapEdit{pr: snap.PullRequest(number), file: a.mapFileFor(flags.maps, number)}
	if e.before, err = a.currentNote(snap, number); err != nil {
		return err
	}
	if err := e.open(); err != nil {
		return err
	}
	edited, err := editor.Edit(a.Env, filepath.Base(e.file), e.text, e.header(), e.check)
	if err != nil {
		return err
	}
	if edited = e.result(edited); edited == "" {
		a.console.Infof("nothing changed, so nothing was saved")
		return nil
	}
	if err := e.save(edited); err != nil {
		return fmt.Errorf("%w\nyour map was:\n%s", err, edited)
	}
	a.console.Infof("saved %s", e.file)
	return nil
}

// mapFileFor returns the last file that holds a map for the pull request, or the name for a new one.
func (a *app) mapFileFor(dirs []string, number int) string {
	for _, dir := range slices.Backward(dirs) {
		maps, problems := mapfile.Load(os.DirFS(dir), dir)
		// A broken map may be this pull request's, but must not stop one from being mended.
		if _, err := os.Stat(dir); err == nil && problems.Err() != nil {
			a.console.Warnf("%v", problems.Err())
		}
		if m := lastMapOf(number, maps); m != nil {
			return m.File
		}
	}
	return filepath.Join(dirs[len(dirs)-1], fmt.Sprintf("pr-%d-map.yaml", number))
}

// currentNote is what the pull request gives with no map.
func (a *app) currentNote(snap *snapshot.Snapshot, number int) (mapfile.Note, error) {
	opts := notes.Options{Rules: a.config.Rules()}
	release, err := notes.Preview(snap, number, opts)
	if err != nil {
		return mapfile.Note{}, err
	}
	var texts []string
	urgent := false
	for _, note := range release.Notes {
		texts, urgent = append(texts, note.Text), urgent || note.Urgent
	}
	if len(release.Notes) == 0 {
		// A stand-in note shows the kinds and SIGs that a text would get.
		pr := *snap.PullRequest(number)
		pr.Body, opts.Rules.BlockNames, opts.Rules.NoneLabels = "```release-note\nText\n```", nil, nil
		if release, err = notes.Preview(&snapshot.Snapshot{Repository: snap.Repository, PullRequests: []snapshot.PullRequest{pr}}, number, opts); err != nil {
			return mapfile.Note{}, err
		}
		texts, urgent = []string{"NONE"}, release.Notes[0].Urgent
	}
	note := release.Notes[0]
	return mapfile.Note{
		Text: new(strings.Join(texts, "\n\n")), Author: &note.Author.Login,
		Kinds: (*mapfile.Names)(&note.Kinds), SIGs: (*mapfile.Names)(&note.SIGs), Areas: (*mapfile.Names)(&note.Areas),
		ActionRequired: &urgent, DoNotPublish: new(false),
	}, nil
}
