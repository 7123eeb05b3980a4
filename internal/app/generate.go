package app

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/templates"
)

// A Format is one of the constants below.
type Format = string

// The formats of a document.
const (
	Markdown Format = "markdown"
	JSON     Format = "json"
	HTML     Format = "html"
)

// GenerateOptions describe one document.
type GenerateOptions struct {
	DocumentOptions
	Output string
	Format Format
	TOC    bool
}

// Generate writes a release's document.
func (a *App) Generate(ctx context.Context, o GenerateOptions) (Result, error) {
	if err := checkOutputs(o.SnapshotFile, o.Report, o.Output); err != nil {
		return Result{}, err
	}
	d, err := a.draft(ctx, o.DocumentOptions)
	if err != nil {
		return Result{}, err
	}
	d.options.TOC = o.TOC
	result := Result{Release: d.release, Format: o.Format, Changed: len(d.release.Notes) > 0}
	var document []byte
	switch o.Format {
	case JSON:
		document, err = templates.JSON(d.release, d.options)
	case HTML:
		document, err = templates.HTML(ctx, d.release, d.options)
	default:
		document, err = d.template.Render(ctx, d.release, d.options)
		result.Markdown = string(document)
	}
	if err != nil {
		return Result{}, err
	}
	if !IsStdout(o.Output) {
		result.Path = o.Output
		result.Changed = !holds(o.Output, document)
	}
	return result.stage(document, o.Report)
}

// SaveSnapshot returns the range's snapshot, and writes it to the output unless that is stdout.
func (a *App) SaveSnapshot(ctx context.Context, s Source, output string) (*snapshot.Snapshot, error) {
	if err := checkOutputs("", "", output); err != nil {
		return nil, err
	}
	snap, err := a.Snapshot(ctx, s)
	if err != nil || IsStdout(output) {
		return snap, err
	}
	return snap, atomicfile.WriteFunc(output, 0o666, func(w io.Writer) error {
		if !strings.EqualFold(filepath.Ext(output), ".gz") {
			return snap.Write(w)
		}
		zipped := gzip.NewWriter(w)
		return errors.Join(snap.Write(zipped), zipped.Close())
	})
}
