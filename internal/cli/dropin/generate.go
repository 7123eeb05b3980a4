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

	"github.com/relnotes/relnotes/internal/app"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/output/artifacts"
	"github.com/relnotes/relnotes/notes"
)

func (d *dropIn) generate(ctx context.Context) error {
	d.output = cmp.Or(d.output, filepath.Join(os.TempDir(), "release-notes-"+strings.ToLower(rand.Text())))
	own, templateErr := d.ownTemplate()
	opts, mapsErr := d.app.NoteOptions(app.ReleaseOptions{Maps: d.maps})
	if err := errors.Join(d.checkFlags(), templateErr, d.checkFiles(), mapsErr); err != nil {
		return err
	}
	d.mapReferences = opts.Maps.References()
	snap, err := d.snapshot(ctx)
	if err != nil {
		return err
	}
	d.app.Close()
	opts.Name = snap.To.Ref
	release, err := notes.Build(snap, opts)
	if err != nil {
		return err
	}
	var document []byte
	if d.format == "json" {
		document, err = d.mergedJSON(snap, release)
	} else {
		document, err = d.markdown(ctx, own, release)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if app.IsStdout(d.output) {
		err = d.Print(d.format, document)
	} else {
		err = atomicfile.Write(d.output, document)
	}
	if err != nil {
		return err
	}
	d.console.Summary(release)
	d.console.Infof("Release notes written to file: %s", d.output)
	return nil
}

// checkFiles finds, before any request, the faults that would otherwise show only at the end.
func (d *dropIn) checkFiles() (err error) {
	if !app.IsStdout(d.output) {
		err = atomicfile.Check(d.output)
	}
	if d.format == "json" && err == nil {
		_, err = readEntries(d.output)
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
