package dropin

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/output/artifacts"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates/guard"
)

func (d *dropIn) generate(ctx context.Context) error {
	d.output = cmp.Or(d.output, filepath.Join(os.TempDir(), "release-notes-"+strings.ToLower(rand.Text())))
	own, templateErr := d.ownTemplate()
	opts, mapsErr := d.app.NoteOptions(app.ReleaseOptions{Maps: d.maps})
	if err := errors.Join(d.checkFlags(), templateErr, d.checkFiles(ctx), mapsErr); err != nil {
		return err
	}
	d.mapReferences = opts.Maps.References()
	snap, err := d.snapshot(ctx)
	if err != nil {
		return err
	}
	if err := d.warnOfStartCommit(ctx, snap.From, opts); err != nil {
		d.console.Warn("cannot tell whether the start commit, which is outside the range, has a note: " + err.Error())
	}
	d.app.Close()
	opts.Name = snap.To.Ref
	opts.ListsEveryMerge = true
	release, err := notes.Build(snap, opts)
	if err != nil {
		return err
	}
	if err := d.write(ctx, own, snap, release); err != nil {
		return err
	}
	d.console.Summary(release)
	d.console.Infof("Release notes written to file: %s", d.output)
	return nil
}

func (d *dropIn) write(ctx context.Context, own *guard.Template, snap *snapshot.Snapshot, release *notes.Release) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	merge := func(old []byte) ([]byte, error) { return d.mergedJSON(old, snap, release) }
	var document []byte
	var err error
	switch {
	case d.format != "json":
		document, err = d.markdown(ctx, own, release)
	case app.IsStdout(d.output):
		document, err = merge(nil)
	default:
		return atomicfile.Rewrite(ctx, d.output, textfile.DocumentLimit, merge)
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if app.IsStdout(d.output) {
		return d.Print(d.format, document)
	}
	return atomicfile.Write(ctx, d.output, 0o666, atomicfile.Bytes(document))
}

// checkFiles finds, before any request, the faults that would otherwise show only at the end.
func (d *dropIn) checkFiles(ctx context.Context) error {
	options := app.DocumentOptions{Template: strings.TrimPrefix(d.template, "go-template:"), Artifacts: d.tars}
	options.Maps = d.maps
	inputs := options.Inputs()
	if folder := cmp.Or(d.replay, d.record); folder != "" {
		inputs = append(inputs, app.File{Path: filepath.Join(folder, recording), Role: "the recording"})
	}
	err := d.app.CheckOutputs(ctx, inputs, app.File{Path: d.output, Role: "the output"})
	if d.format == "json" && !app.IsStdout(d.output) && err == nil {
		var trial atomicfile.Batch
		defer trial.Discard()
		err = trial.Rewrite(ctx, d.output, textfile.DocumentLimit, func(old []byte) ([]byte, error) {
			_, err := parseEntries(d.output, old)
			return old, err
		})
	}
	if d.tars != "" && err == nil {
		_, err = artifacts.List(d.tars)
	}
	return err
}

func (d *dropIn) checkFlags() error {
	switch {
	case d.format != "markdown" && d.format != "json":
		return failure.Input("--format takes markdown or json, not %q", d.format)
	case !slices.Contains(discoveries(), d.discover):
		return failure.Input("--discover takes %s, not %q", strings.Join(discoveries(), ", "), d.discover)
	case d.record != "" && d.replay != "":
		return failure.Input("--record and --replay cannot be used together")
	}
	return nil
}
