package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/atomicfile"
	"github.com/relnotes/relnotes/internal/console"
	"github.com/relnotes/relnotes/internal/description"
	"github.com/relnotes/relnotes/internal/editor"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/mapfile"
	"github.com/relnotes/relnotes/internal/textfile"
	"github.com/relnotes/relnotes/internal/yamlfile"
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
	number, err := pullNumber(argument)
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
	e := mapEdit{pr: snap.PullRequest(number), file: mapFileFor(flags.maps, number)}
	if e.before, err = a.currentNote(snap, number); err != nil {
		return err
	}
	if err := e.open(); err != nil {
		return err
	}
	header := []string{fmt.Sprintf("#%d %s", number, console.Plain(e.pr.Title)), console.Plain(e.pr.URL), "Change what is wrong and save. Empty the file to cancel."}
	edited, err := editor.Edit(a.Env, filepath.Base(e.file), e.text, header, e.check)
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
func mapFileFor(dirs []string, number int) string {
	for _, dir := range slices.Backward(dirs) {
		maps, _ := mapfile.Load(os.DirFS(dir), dir) // faults in other maps must not stop this one from being mended
		for _, m := range slices.Backward(maps) {
			if int(m.PR) == number {
				return m.File
			}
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
	for _, note := range release.Notes {
		texts = append(texts, note.RawText)
	}
	if len(release.Notes) == 0 {
		// A stand-in note shows the kinds and SIGs that a text would get.
		pr := *snap.PullRequest(number)
		pr.Body, opts.Rules.BlockNames, opts.Rules.NoneLabels = "```release-note\nText\n```", nil, nil
		if release, err = notes.Preview(&snapshot.Snapshot{Repository: snap.Repository, PullRequests: []snapshot.PullRequest{pr}}, number, opts); err != nil {
			return mapfile.Note{}, err
		}
		texts = []string{"NONE"}
	}
	note := release.Notes[0]
	return mapfile.Note{
		Text: new(strings.Join(texts, "\n\n")), Author: &note.Author.Login,
		Kinds: (*mapfile.Names)(&note.Kinds), SIGs: (*mapfile.Names)(&note.SIGs), Areas: (*mapfile.Names)(&note.Areas),
		ActionRequired: &note.Urgent, DoNotPublish: new(false),
	}, nil
}

// A mapEdit is one visit to the editor.
type mapEdit struct {
	pr     *snapshot.PullRequest
	before mapfile.Note
	file   string
	// text is what the editor opens: the file's if it exists, else a draft.
	text         string
	exists, crlf bool
	encoding     textfile.Encoding
}

func (e *mapEdit) open() error {
	raw, err := os.ReadFile(e.file)
	if errors.Is(err, os.ErrNotExist) {
		e.text = mapfile.Draft(e.pr.Number, e.before)
		return nil
	}
	if err != nil {
		return textfile.Unreadable(e.file, err)
	}
	text, encoding, err := textfile.Decode(e.file, raw)
	e.text, e.exists, e.crlf, e.encoding = textfile.NormalizeLines(text), true, strings.Contains(text, "\r\n"), encoding
	return err
}

// check also refuses a new unknown key: here it is a typo that would lose the edit.
func (e *mapEdit) check(text string) error {
	maps, problems := mapfile.Parse(e.file, text)
	_, known := mapfile.Parse(e.file, e.text)
	for i, problem := range problems {
		problems[i].IsWarning = problem.IsWarning && slices.ContainsFunc(known, func(k yamlfile.Problem) bool { return k.Message == problem.Message })
	}
	switch err := problems.Err(); {
	case err != nil:
		return err
	case len(maps) > 0 && e.own(maps) == nil, !e.exists && len(maps) > 1:
		return failure.Input("%s must hold one map with pr: %d", e.file, e.pr.Number)
	}
	return nil
}

func (e *mapEdit) own(maps []mapfile.Map) *mapfile.Map {
	for i, m := range slices.Backward(maps) {
		if int(m.PR) == e.pr.Number {
			return &maps[i]
		}
	}
	return nil
}

// result is the text to save, or "" if there is nothing to.
func (e *mapEdit) result(edited string) string {
	maps, _ := mapfile.Parse(e.file, edited)
	own := e.own(maps)
	if own == nil || edited == e.text {
		return ""
	}
	line := own.Line
	if !e.exists {
		if edited, line = mapfile.Changes(*own, e.before), 1; edited == "" {
			return ""
		}
	}
	return mapfile.WithBody(edited, line, description.Clean(e.pr.Body))
}

func (e *mapEdit) save(text string) error {
	if e.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if err := os.MkdirAll(filepath.Dir(e.file), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(e.file, e.encoding.Encode(text))
}
