// Package scaffold holds the files that a project starts with.
package scaffold

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/files/folder"
)

// DefaultAction is how the workflows name the action.
const DefaultAction = "relnotes/relnotes@main"

//go:embed all:files
var embedded embed.FS

var actionName = regexp.MustCompile(`^(?:\./[\w./-]*|[\w.-]+/[\w./-]+@[\w./-]+)$`)

// Write creates under root the files that the project lacks, all of them or none.
func Write(ctx context.Context, root, action string, logf func(format string, args ...any)) error {
	if !actionName.MatchString(action) {
		return failure.Input("--action %q is neither OWNER/NAME@REF nor a ./folder", action)
	}
	files, _ := fs.Sub(embedded, "files") // embedded, so they are there
	names, _ := folder.Files(files)
	var batch atomicfile.Batch
	defer batch.Discard()
	var written []string
	for _, name := range names {
		path := filepath.Join(root, filepath.FromSlash(name))
		if other := existing(root, path); other != "" {
			logf("kept %s", other)
			continue
		}
		content, _ := fs.ReadFile(files, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, err)
		}
		if err := batch.Add(ctx, path, 0o666, atomicfile.Bytes(bytes.ReplaceAll(content, []byte(DefaultAction), []byte(action)))); err != nil {
			return err
		}
		written = append(written, path)
	}
	if err := batch.Commit(); err != nil {
		return err
	}
	for _, path := range written {
		logf("wrote %s", path)
	}
	return nil
}

// existing also finds the file in the other places and letter cases that GitHub and relnotes accept.
func existing(root, path string) string {
	if _, err := os.Lstat(path); err == nil {
		return path
	}
	switch filepath.Base(path) {
	case ".relnotes.yaml":
		return config.Find(root)
	case "pull_request_template.md":
		for _, dir := range []string{root, filepath.Join(root, ".github"), filepath.Join(root, "docs")} {
			entries, _ := os.ReadDir(dir) // a folder that is absent holds no template
			for _, entry := range entries {
				if strings.HasPrefix(strings.ToLower(entry.Name()), "pull_request_template") {
					return filepath.Join(dir, entry.Name())
				}
			}
		}
	}
	return ""
}
