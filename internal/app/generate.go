package app

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/app/demo"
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
	return a.generate(ctx, o, a.Release)
}

func (a *App) generate(ctx context.Context, o GenerateOptions, build builder) (Result, error) {
	if err := a.checkDocumentOutputs(ctx, o.DocumentOptions, File{Path: o.Output, Role: "the output"}); err != nil {
		return Result{}, err
	}
	o.endsSession = true
	o.printsVars = o.Format == JSON
	o.skipsTemplate = o.Format == JSON || o.Format == HTML
	d, err := a.draft(ctx, o.DocumentOptions, build)
	if err != nil {
		return Result{}, err
	}
	forgetDescriptions(d.snap)
	d.options.TOC = o.TOC
	result := Result{Release: d.release, Files: &atomicfile.Batch{}, Format: o.Format, Changed: len(d.release.Notes) > 0}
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
	if IsStdout(o.Output) {
		result.Print = document
		return result.stage(ctx, o.Report)
	}
	result.Path = o.Output
	result.Changed = !holds(o.Output, document)
	if result.Changed {
		if err := result.Files.Add(ctx, o.Output, 0o666, atomicfile.Bytes(document)); err != nil {
			result.Files.Discard()
			return Result{}, err
		}
	}
	return result.stage(ctx, o.Report)
}

// forgetDescriptions makes room for a large document. They are a third of a run's memory, and have been read by now.
func forgetDescriptions(snap *snapshot.Snapshot) {
	for i := range snap.PullRequests {
		snap.PullRequests[i].Body = ""
	}
	debug.FreeOSMemory()
}

// SaveSnapshot returns the range's snapshot, and writes it to the output unless that is stdout.
func (a *App) SaveSnapshot(ctx context.Context, s Source, output string) (*snapshot.Snapshot, error) {
	if err := a.CheckOutputs(ctx, []File{{Path: s.SnapshotFile, Role: "the snapshot"}}, File{Path: output, Role: "the output"}); err != nil {
		return nil, err
	}
	snap, err := a.Snapshot(ctx, s)
	if err == nil && a.project.finder != nil {
		snap.Project = a.project.Saved
	}
	if err == nil && s.Demo {
		snap.Project, err = demo.Files(snap)
	}
	if err != nil || IsStdout(output) {
		return snap, err
	}
	return snap, atomicfile.Write(ctx, output, 0o666, func(w io.Writer) error {
		if !strings.EqualFold(filepath.Ext(output), ".gz") {
			return snap.Write(w)
		}
		zipped := gzip.NewWriter(w)
		return errors.Join(snap.Write(zipped), zipped.Close())
	})
}
