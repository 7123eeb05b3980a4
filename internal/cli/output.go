package cli

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/relnotes/relnotes/internal/cli/actions"
	"github.com/relnotes/relnotes/internal/cli/usage"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/notes"
)

// checkOutputs fails before any request if a file cannot be written, or would replace the input or another output.
func checkOutputs(input string, paths ...string) error {
	seen := map[string]bool{}
	for i, path := range append([]string{input}, paths...) {
		if usage.IsStdout(path) {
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

// holds reports whether the file already has this content.
func holds(path string, content []byte) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	old, err := os.ReadFile(path)
	return err == nil && bytes.Equal(old, content)
}

// finish writes the content and the report, both or no file at all, and closes with the account.
func (a *app) finish(ctx context.Context, f *accountFlags, release *notes.Release, res result, content []byte) error {
	var batch atomicfile.Batch
	defer batch.Discard()
	err := cmp.Or(f.stageReport(&batch, release), ctx.Err())
	switch {
	case err != nil:
	case res.path == "":
		err = a.Print(cmp.Or(res.syntax, actions.Markdown), content)
	case res.changed:
		err = batch.Add(res.path, 0o666, atomicfile.Bytes(content))
	}
	if err == nil {
		err = batch.Commit()
	}
	if err != nil {
		return err
	}
	a.tellRunner(release, res)
	return a.conclude(f, release)
}

func (a *app) print(text []byte) error { return a.Print(actions.Markdown, text) }
