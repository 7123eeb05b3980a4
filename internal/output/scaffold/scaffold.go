// Package scaffold holds the files that a project starts with.
package scaffold

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/notes"
)

//go:embed all:files
var embedded embed.FS

//go:embed maps-readme.md
var mapsReadme string

// A Project is what the files are fitted to.
type Project struct {
	Root   string
	Action Action
	// MoveAction says to point the workflows that exist at Action too.
	MoveAction bool
	// Config is the configuration's text, which Rules follow, and Maps is the folder that it names for them.
	Config, Maps string
	Rules        *notes.Rules
	// InheritsTemplate is true if GitHub offers a pull request template that the checkout lacks, which a new one would hide.
	InheritsTemplate bool
	// TagGlob matches the tags of releases, and Changelog names the file.
	TagGlob, Changelog string
	// Packages, if there are any, each have a draft, and their tags stand in place of TagGlob.
	Packages []Package
}

type file struct {
	name, text string
	// other is the same file in another place or letter case.
	other string
}

func (p Project) files() []file {
	var all []file
	otherConfig := config.Find(p.Root)
	if otherConfig != "" || p.Config != "" {
		all = append(all, file{".relnotes.yaml", p.Config, otherConfig})
	}
	if otherConfig == "" && p.Maps != "" {
		all = append(all, file{name: p.Maps + "/README.md", text: mapsReadme})
	}
	if text := TemplateFor(p.Rules); text != "" && !p.InheritsTemplate {
		all = append(all, file{TemplateName, text, PullRequestTemplate(p.Root)})
	}
	fit := strings.NewReplacer(
		Placeholder, p.Action.withComment(), `"v*.*.*"`, p.tagGlobs(), "CHANGELOG.md", p.Changelog)
	for _, w := range workflows {
		text, _ := embedded.ReadFile("files/" + w.name) // embedded, so it is there
		all = append(all, file{name: w.name, text: p.forPackages(w, fit.Replace(string(text)))})
	}
	return all
}

// Write creates the files that the project lacks and moves the action if asked: all of that, or none.
// It returns the names of the files that it created.
func Write(ctx context.Context, p Project, logf func(format string, args ...any)) (created []string, err error) {
	var batch atomicfile.Batch
	defer batch.Discard()
	var moved []string
	if p.MoveAction {
		if moved, err = moveAction(ctx, &batch, p.Root, p.Action, logf); err != nil {
			return nil, err
		}
	}
	for _, f := range p.files() {
		path := filepath.Join(p.Root, filepath.FromSlash(f.name))
		if slices.Contains(moved, path) {
			continue
		}
		if _, err := os.Lstat(path); err == nil || f.other != "" {
			logf("kept %s", cmp.Or(f.other, path))
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", path, err)
		}
		if err := batch.Add(ctx, path, 0o666, atomicfile.Bytes([]byte(f.text))); err != nil {
			return nil, err
		}
		created = append(created, f.name)
	}
	if err := batch.Commit(); err != nil {
		return nil, err
	}
	for _, name := range created {
		logf("wrote %s", filepath.Join(p.Root, filepath.FromSlash(name)))
	}
	for _, path := range moved {
		logf("%s now uses %s", path, p.Action.Uses)
	}
	return created, nil
}
