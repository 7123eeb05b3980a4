package app

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/output/artifacts"
	"github.com/relnotes/relnotes/templates"
)

// IsStdout reports whether an output's path stands for standard output.
func IsStdout(path string) bool { return path == "" || path == "-" || path == "/dev/stdout" }

// A File is a path, and what the run wants with it.
type File struct {
	Path string
	// Role completes "it is".
	Role string
	// IsOnlyRead is set for an output that a dry run leaves alone.
	IsOnlyRead bool
}

// CheckOutputs fails before any request if an output cannot be written, or would replace an input or another output.
func (a *App) CheckOutputs(ctx context.Context, inputs []File, outputs ...File) error {
	taken := append(slices.Clip(inputs), File{Path: a.ConfigFile, Role: "the configuration"})
	for _, output := range outputs {
		info, err := os.Stat(output.Path)
		isDevice := err == nil && !info.Mode().IsRegular() && !info.IsDir()
		if IsStdout(output.Path) || isDevice {
			continue
		}
		for _, other := range taken {
			if other.Path != "" && atomicfile.Same(other.Path, output.Path) {
				return failure.WithHint(failure.Input("%s cannot be %s: it is also %s", output.Path, output.Role, other.Role),
					"name another file")
			}
		}
		taken = append(taken, output)
		if output.IsOnlyRead {
			continue
		}
		if err := atomicfile.Check(ctx, output.Path); err != nil {
			return err
		}
	}
	return nil
}

// Inputs lists the files that the document is made from.
func (o DocumentOptions) Inputs() []File {
	inputs := []File{{Path: o.SnapshotFile, Role: "the snapshot"}}
	if !slices.Contains(templates.Names(), o.Template) {
		inputs = append(inputs, File{Path: o.Template, Role: "the template"})
	}
	for _, path := range o.Sections {
		inputs = append(inputs, File{Path: path, Role: "a hand-written section"})
	}
	for _, path := range (mapfile.Store{Folders: o.Maps}).Files() {
		inputs = append(inputs, File{Path: path, Role: "a map"})
	}
	if o.Artifacts != "" {
		downloads, _ := artifacts.List(o.Artifacts) // the job reports a folder that cannot be read
		for _, download := range downloads {
			inputs = append(inputs, File{Path: filepath.Join(o.Artifacts, download.Name), Role: "one of the downloads"})
		}
	}
	return inputs
}

// checkDocumentOutputs adds the report to the outputs.
func (a *App) checkDocumentOutputs(ctx context.Context, o DocumentOptions, outputs ...File) error {
	if o.Report != "" && IsStdout(o.Report) {
		return failure.WithHint(failure.Input("--report needs a file"), "--format json has the same account, and can go to stdout")
	}
	return a.CheckOutputs(ctx, o.Inputs(), append(outputs, File{Path: o.Report, Role: "the report"})...)
}
