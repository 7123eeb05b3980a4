package notes

import (
	"fmt"
	"maps"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/deps"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/warning"
)

// A Module is how the requirements of one manifest changed. Each list is sorted by path.
type Module struct {
	Path    string       `json:"path"`
	Added   []Dependency `json:"added"`
	Changed []Dependency `json:"changed"`
	Removed []Dependency `json:"removed"`
	// NotCompared names what joined or left the list of a Cargo workspace. Its members may have it at both ends.
	NotCompared []string `json:"not_compared"`
	// Error says why the lists are empty, if the two ends could not be compared.
	Error string `json:"error"`
}

// A Dependency has no From if it was added, and no To if it was removed. A pseudo-version is a short commit.
type Dependency struct {
	Path string `json:"path"`
	From string `json:"from"`
	To   string `json:"to"`
	// URL is empty unless the dependency is in the public registry, or is a Go module whose repository is known.
	URL string `json:"url"`
	// Indirect is true of a Go module that is marked so wherever it is required.
	Indirect bool `json:"indirect"`
}

// A ModuleRepo has the URL of the repository for the Go modules at or under the path Module. Both may have a "*" for a name.
type ModuleRepo = deps.ModuleRepo

func (r *Release) addDependencies(snap *snapshot.Snapshot, opts Options) {
	r.Dependencies = []Module{}
	for _, file := range snap.Modules {
		if file.From == nil && file.To == nil {
			// Only the default path may be absent: any other was asked for.
			if file.Path != "go.mod" {
				r.Warn(Warning{Code: warning.Manifest, Message: file.Path + " exists at neither end of the range"})
			}
			continue
		}
		module := compareModule(file, snap, opts)
		if module.Error != "" {
			r.Warn(Warning{Code: warning.Manifest, Message: module.Error})
		} else if end, isMissing := endWithout(file, snap); isMissing {
			module = emptyModule(file.Path)
			module.Error = description.Clean(fmt.Sprintf("Not compared: %s does not exist at %s", file.Path, end.Ref))
		}
		r.Dependencies = append(r.Dependencies, module)
	}
}

// endWithout finds the end that lacks a manifest, where its list may be at another path.
// The top go.mod is the repository's own module, so where that is missing nothing is required.
func endWithout(file snapshot.Module, snap *snapshot.Snapshot) (end snapshot.End, isMissing bool) {
	switch {
	case file.Path == "go.mod":
		return snapshot.End{}, false
	case file.To == nil:
		return snap.To, true
	default:
		return snap.From, file.From == nil && snap.From.SHA != ""
	}
}

func emptyModule(path string) Module {
	return Module{Path: path, Added: []Dependency{}, Changed: []Dependency{}, Removed: []Dependency{}, NotCompared: []string{}}
}

func compareModule(file snapshot.Module, snap *snapshot.Snapshot, opts Options) Module {
	module := emptyModule(file.Path)
	read := func(files deps.Files, at snapshot.End) deps.Requirements {
		required, err := deps.Read(file.Path, files)
		if err != nil {
			module.Error = description.Clean(fmt.Sprintf("Not compared: %s at %s %v", file.Path, at.Ref, err))
		}
		return required
	}
	filesBefore, filesAfter := file.Files()
	before := read(filesBefore, snap.From)
	after := read(filesAfter, snap.To)
	if module.Error != "" {
		return module
	}
	existsAtBoth := file.From != nil && file.To != nil
	for _, name := range nameSet(slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))) {
		from, to := before[name], after[name]
		entry := Dependency{
			Path: name, From: from.Version(), To: to.Version(), URL: deps.URL(file.Path, name, from, to, opts.ModuleRepos),
			Indirect: (!from.Exists() || from.IsIndirect) && (!to.Exists() || to.IsIndirect),
		}
		switch {
		case entry.Indirect && opts.NoIndirect, !from.IsExternal() && !to.IsExternal(), from.Equal(to):
		case from.Exists() && to.Exists():
			module.Changed = append(module.Changed, entry)
		case existsAtBoth && (from.IsShared || to.IsShared):
			module.NotCompared = append(module.NotCompared, name)
		case to.Exists():
			module.Added = append(module.Added, entry)
		default:
			module.Removed = append(module.Removed, entry)
		}
	}
	return module
}
