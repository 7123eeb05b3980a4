// Package project finds a project's files: its configuration, the files that this names, and .github/release.yml.
//
// A project has one set of them, on its default branch, and a run sees that set whichever checkout it has:
//
//   - A checkout that contains the tip of the default branch is read as it is.
//   - With no checkout, the files come from GitHub. Their configuration may be a stranger's, so it can name nothing on this machine.
//   - Any other checkout gets the default branch's files, with its own changes on top (merge.go).
//     A copy that the default branch has had, and changed since, is none of its own (outdated.go).
//
// The configuration shapes a run's first query, so asking for it beforehand would cost every run a request.
// Instead a Finder guesses from the checkout and the cache, and the first query checks the guess (finder.go).
package project

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/overlay"
)

// A Project is the configuration, and the way to the files that it names.
type Project struct {
	// Config is empty if there is a Fault.
	Config *config.Config
	// ConfigFile is empty if there is none.
	ConfigFile string
	Files      overlay.Files
	// Fault is what is wrong with the configuration.
	Fault error
	// Origin is a sentence that says where the files came from. It is empty for the disk alone.
	Origin string
	// Contested are the checkout's files that hide a change of the default branch, which may be the later one.
	Contested []string
	// Saved is what a snapshot keeps. It is nil for the disk alone.
	Saved *snapshot.Project
}

// OnDisk reads a configuration file, which may be "" for none, and takes .github/release.yml from the checkout that holds dir.
func OnDisk(file string, choice config.Choice, dir string) *Project {
	p := &Project{ConfigFile: file}
	p.setConfig(choice.Resolve(file, dir))
	return p
}

func (p *Project) setConfig(c *config.Config, fault error) {
	p.Config, p.Fault = c, fault
	if fault != nil {
		p.Config = &config.Config{}
	}
}

// readConfig finds the configuration among the merged files, and merges those that it names.
// The error is a failure to get the files; a fault in them is the project's Fault.
func (m *merger) readConfig(ctx context.Context) (*Project, error) {
	p := &Project{Files: m.files}
	own, err := m.first(ctx, config.IsFileName)
	if err != nil {
		return nil, err
	}
	p.ConfigFile = own.Name
	var unavailable error
	p.setConfig(m.Choice.Combine(own, func() (file config.File) {
		file, unavailable = m.first(ctx, config.IsReleaseYMLName)
		return file
	}))
	if unavailable != nil {
		return nil, unavailable
	}
	if _, isFromElsewhere := m.replacement(own.Name); m.Checkout == "" || (isFromElsewhere && m.isSnapshot) {
		p.Config.DropMachineKeys()
		p.Fault = errors.Join(p.Fault, m.checkPathsAreInside(p))
	}
	return p, m.merge(ctx, m.namedPaths(p.Config))
}

// first returns the nearest file that has a fitting path, from the folder that the run started in up to the top.
func (m *merger) first(ctx context.Context, fits func(path string) bool) (config.File, error) {
	for _, folder := range m.searchedFolders() {
		for _, inner := range config.Folders() {
			names, err := m.tip.list(ctx, path.Join(folder, inner))
			if err != nil {
				return config.File{}, err
			}
			for _, name := range slices.Sorted(slices.Values(append(names, m.namesOnDisk(path.Join(folder, inner))...))) {
				if !fits(path.Join(inner, name)) {
					continue
				}
				if file, err := m.file(ctx, path.Join(folder, inner, name)); err != nil || file.Name != "" {
					return file, err
				}
			}
		}
	}
	return config.File{}, nil
}

// file merges one file, and returns the zero value if it is then not there.
func (m *merger) file(ctx context.Context, at string) (config.File, error) {
	if err := m.merge(ctx, []string{at}); err != nil {
		return config.File{}, err
	}
	name := m.nameOf(at)
	if content, err := m.files.ReadIfThere(name); content == nil && err == nil {
		return config.File{}, nil
	}
	text, err := m.files.Read(name)
	return config.File{Name: name, Text: text, Fault: err}, nil
}

func (m *merger) namesOnDisk(folder string) []string {
	if m.files.IsVirtual {
		return nil
	}
	entries, _ := os.ReadDir(m.nameOf(folder)) // a folder that cannot be read holds no configuration
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// nameOf turns a path in the repository into the name that the run knows it by, as short as it can be.
func (m *merger) nameOf(at string) string {
	name, err := filepath.Rel(filepath.FromSlash(m.Start), filepath.FromSlash(at))
	if m.Start == "" || err != nil {
		return filepath.Join(m.files.Root, filepath.FromSlash(at))
	}
	return name
}

func (m *merger) replacement(name string) (overlay.Replacement, bool) {
	at, _ := m.files.Within(name)
	replacement, found := m.files.Replacements[at]
	return replacement, found
}

// namedPaths are the paths in the repository that the configuration and the --maps flag name.
func (m *merger) namedPaths(c *config.Config) []string {
	names := slices.Concat(c.Paths(c.SectionFiles...), c.Paths(c.TemplateFiles()...))
	switch {
	case m.Maps == nil:
		names = append(names, c.Paths(c.Maps...)...)
	case !m.files.IsVirtual:
		names = append(names, m.Maps...)
	}
	var paths []string
	for _, name := range names {
		if at, isInside := m.files.Within(name); isInside && name != "" {
			paths = append(paths, at)
		}
	}
	return paths
}

func (m *merger) checkPathsAreInside(p *Project) error {
	c := p.Config
	var faults []error
	for _, given := range slices.Concat(c.Maps, c.SectionFiles, c.TemplateFiles()) {
		_, isInside := m.files.Within(c.Paths(given)[0])
		if given != "" && (!isInside || filepath.IsAbs(given)) {
			faults = append(faults, failure.Input("%s: %s is not a path in the repository", p.ConfigFile, given))
		}
	}
	return errors.Join(faults...)
}
