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

	"github.com/relnotes/relnotes/internal/cli/actions"
	"github.com/relnotes/relnotes/internal/cli/usage"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/output/artifacts"
	"github.com/relnotes/relnotes/notes"
)

func (a *app) generate(ctx context.Context) error {
	a.output = cmp.Or(a.output, filepath.Join(os.TempDir(), "release-notes-"+strings.ToLower(rand.Text())))
	own, templateErr := a.ownTemplate()
	var opts notes.Options
	faults := []error{a.checkFlags(), templateErr, a.checkFiles()}
	for _, dir := range a.maps {
		faults = append(faults, opts.Maps.Load(os.DirFS(dir), dir))
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	snap, err := a.snapshot(ctx)
	if err != nil {
		return err
	}
	opts.Name = snap.To.Ref
	release, err := notes.Build(snap, opts)
	if err != nil {
		return err
	}
	var document []byte
	if a.format == "json" {
		document, err = a.mergedJSON(snap, release)
	} else {
		document, err = a.markdown(ctx, own, release)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if usage.IsStdout(a.output) {
		syntax := actions.Markdown
		if a.format == "json" {
			syntax = actions.JSON
		}
		err = a.Print(syntax, document)
	} else {
		err = atomicfile.Write(a.output, document)
	}
	if err != nil {
		return err
	}
	a.console.Summary(release)
	a.console.Infof("Release notes written to file: %s", a.output)
	return nil
}

// checkFiles finds, before any request, the faults that would otherwise show only at the end.
func (a *app) checkFiles() (err error) {
	if !usage.IsStdout(a.output) {
		err = atomicfile.Check(a.output)
	}
	if a.format == "json" && err == nil {
		_, err = readEntries(a.output)
	}
	if a.tars != "" && err == nil {
		_, err = artifacts.List(a.tars)
	}
	return err
}

func (a *app) checkFlags() error {
	switch {
	case a.format != "markdown" && a.format != "json":
		return failure.Input("--format takes markdown or json, not %q", a.format)
	case !slices.Contains(discoveries(), a.discover):
		return failure.Input("--discover takes %s, not %q", strings.Join(discoveries(), ", "), a.discover)
	case a.record != "" && a.replay != "":
		return failure.Input("--record and --replay cannot be used together")
	}
	return nil
}
