// Package scaffold holds the files that a project starts with.
package scaffold

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/files/folder"
	"github.com/relnotes/relnotes/notes"
)

// DefaultAction is how the workflows name the action.
const DefaultAction = "relnotes/relnotes@main"

//go:embed all:files
var embedded embed.FS

var actionName = regexp.MustCompile(`^(?:\./[\w./-]*|[\w.-]+/[\w./-]+@[\w./-]+)$`)

// CheckAction fails if a workflow could not name the action so.
func CheckAction(action string) error {
	if !actionName.MatchString(action) {
		return failure.Input("--action %q is neither OWNER/NAME@REF nor a ./folder", action)
	}
	return nil
}

// A Project is what the files are fitted to.
type Project struct {
	Root, Action string
	// Config is the configuration's text, which Rules follow.
	Config string
	Rules  *notes.Rules
	// TagGlob matches the tags of releases, and Changelog names the file.
	TagGlob, Changelog string
}

type file struct {
	name, text string
	// other is the same file in another place or letter case.
	other string
}

func (p Project) files() []file {
	var all []file
	if other := config.Find(p.Root); other != "" || p.Config != "" {
		all = append(all, file{".relnotes.yaml", p.Config, other})
	}
	if text := templateFor(p.Rules); text != "" {
		all = append(all, file{".github/pull_request_template.md", text, PullRequestTemplate(p.Root)})
	}
	fit := strings.NewReplacer(DefaultAction, p.Action, `"v*.*.*"`, strconv.Quote(p.TagGlob), "CHANGELOG.md", p.Changelog)
	workflows, _ := fs.Sub(embedded, "files") // embedded, so they are there
	names, _ := folder.Files(workflows)
	for _, name := range names {
		text, _ := fs.ReadFile(workflows, name)
		all = append(all, file{name: name, text: fit.Replace(string(text))})
	}
	return all
}

// Write creates the files that the project lacks, all of them or none.
func Write(ctx context.Context, p Project, logf func(format string, args ...any)) error {
	var batch atomicfile.Batch
	defer batch.Discard()
	var written []string
	for _, f := range p.files() {
		path := filepath.Join(p.Root, filepath.FromSlash(f.name))
		if _, err := os.Lstat(path); err == nil || f.other != "" {
			logf("kept %s", cmp.Or(f.other, path))
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, err)
		}
		if err := batch.Add(ctx, path, 0o666, atomicfile.Bytes([]byte(f.text))); err != nil {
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
