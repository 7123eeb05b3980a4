package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/relnotes/relnotes/internal/atomicfile"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/notes"
)

func isStdout(path string) bool { return path == "" || path == "-" || path == "/dev/stdout" }

// checkOutputs fails before any request if a file cannot be written, or would replace the input or another output.
func checkOutputs(input string, paths ...string) error {
	seen := map[string]bool{}
	for i, path := range append([]string{input}, paths...) {
		if isStdout(path) {
			continue
		}
		full, _ := filepath.Abs(path)
		if seen[full] {
			return failure.Input("%s is named for two different purposes", path)
		}
		if seen[full] = true; i > 0 {
			if err := atomicfile.Check(path); err != nil {
				return err
			}
		}
	}
	return nil
}

// deliver writes the document and the report: both, or no file at all.
func (a *app) deliver(ctx context.Context, path string, document []byte, f *accountFlags, release *notes.Release) error {
	var batch atomicfile.Batch
	defer batch.Discard()
	if err := f.stageReport(&batch, release); err != nil {
		return err
	}
	err := ctx.Err()
	switch {
	case err != nil:
	case isStdout(path):
		err = a.print(document)
	default:
		err = batch.Add(path, 0o666, atomicfile.Bytes(document))
	}
	if err != nil {
		return err
	}
	return batch.Commit()
}

// print is the only way to stdout for text that came from pull requests.
func (a *app) print(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	_, err := a.Stdout.Write(text)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write to standard output: %w", pathErr.Err)
	}
	return err
}
