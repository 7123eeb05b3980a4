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
	// Error says why the lists are empty, if the file could not be parsed.
	Error string `json:"error"`
}

// A Dependency has no From if it was added, and no To if it was removed. A pseudo-version is a short commit.
type Dependency struct {
	Path string `json:"path"`
	From string `json:"from"`
	To   string `json:"to"`
	// URL is empty for a Go module that is not on github.com.
	URL string `json:"url"`
	// Indirect is true of a Go module that is marked so wherever it is required.
	Indirect bool `json:"indirect"`
}

func (r *Release) addDependencies(snap *snapshot.Snapshot, noIndirect bool) {
	r.Dependencies = []Module{}
	for _, file := range snap.Modules {
		if file.From == nil && file.To == nil {
			// Only the default path may be absent: any other was asked for.
			if file.Path != "go.mod" {
				r.Warn(Warning{Code: warning.Manifest, Message: file.Path + " exists at neither end of the range"})
			}
			continue
		}
		module := compareModule(file, snap, noIndirect)
		r.Dependencies = append(r.Dependencies, module)
		if module.Error != "" {
			r.Warn(Warning{Code: warning.Manifest, Message: module.Error})
		}
	}
}

func compareModule(file snapshot.Module, snap *snapshot.Snapshot, noIndirect bool) Module {
	module := Module{Path: file.Path, Added: []Dependency{}, Changed: []Dependency{}, Removed: []Dependency{}}
	format, _ := deps.FormatOf(file.Path)
	read := func(text *string, at snapshot.End) deps.Requirements {
		if text == nil {
			return nil
		}
		versions, err := format.Parse(*text)
		if err != nil {
			module.Error = description.Clean(fmt.Sprintf("%s at %s cannot be parsed: %v", file.Path, at.Ref, err))
		}
		return versions
	}
	before, after := read(file.From, snap.From), read(file.To, snap.To)
	if module.Error != "" {
		return module
	}
	for _, path := range nameSet(slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))) {
		from, to := before[path].Version, after[path].Version
		isIndirect := (from == "" || before[path].IsIndirect) && (to == "" || after[path].IsIndirect)
		entry := func(versions ...string) Dependency {
			return Dependency{Path: path, From: deps.Short(from), To: deps.Short(to), URL: format.URL(path, versions...), Indirect: isIndirect}
		}
		switch {
		case isIndirect && noIndirect:
		case from == "":
			module.Added = append(module.Added, entry(to))
		case to == "":
			module.Removed = append(module.Removed, entry(from))
		case deps.Short(from) != deps.Short(to):
			module.Changed = append(module.Changed, entry(from, to))
		}
	}
	return module
}
