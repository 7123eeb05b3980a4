package deps

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
)

type cargoTable map[string]tomlDependency

type cargoTables struct {
	Dependencies cargoTable
	Build        cargoTable `toml:"build-dependencies"`
	OlderBuild   cargoTable `toml:"build_dependencies"`
	Dev          cargoTable `toml:"dev-dependencies"`
}

type cargoManifest struct {
	cargoTables
	Target map[string]cargoTables
	// Package.Workspace is the folder of the workspace, if the package names it.
	Package   *struct{ Workspace string }
	Workspace *struct {
		Dependencies     cargoTable
		Members, Exclude []string
	}
	// Patch has, for a registry, the packages that come from somewhere else.
	Patch map[string]cargoTable
}

func readCargo(file string, files Files) (Requirements, error) {
	var manifest cargoManifest
	if err := decodeTOML(files[file], &manifest); err != nil {
		return nil, unparsable(file, file, err)
	}
	root, err := cargoRoot(file, manifest, files)
	if err != nil {
		return nil, err
	}
	found := Requirements{}
	forDevelopment := cargoTable{}
	for _, tables := range append(slices.Collect(maps.Values(manifest.Target)), manifest.cargoTables) {
		maps.Copy(forDevelopment, tables.Dev)
		for _, table := range []cargoTable{tables.Dependencies, tables.Build, tables.OlderBuild} {
			for _, key := range slices.Sorted(maps.Keys(table)) {
				name, origins := root.resolve(key, table[key])
				if origins == nil {
					return nil, fmt.Errorf("takes the version of %s from a workspace, and none that was read has it", key)
				}
				found.add(name, origins...)
			}
		}
	}
	if manifest.Workspace == nil {
		return found, nil
	}
	if manifest.Package == nil && len(found)+len(manifest.Workspace.Dependencies) == 0 {
		return nil, errListsInMembers
	}
	own := maps.Clone(found)
	for key, dependency := range manifest.Workspace.Dependencies {
		name, origins := root.resolve(key, dependency)
		if _, isForDevelopment := forDevelopment[key]; !isForDevelopment && !own[name].Exists() {
			found[name] = Requirement{IsShared: true, origins: append(found[name].origins, origins...)}
		}
	}
	return found, nil
}

var errListsInMembers = errors.New("leaves the list to the members of its workspace")

// cargoRoot finds the manifest of a package's workspace. A package outside any is its own root.
func cargoRoot(file string, manifest cargoManifest, files Files) (cargoManifest, error) {
	if manifest.Workspace != nil {
		return manifest, nil
	}
	candidates := above(file, "Cargo.toml")[1:]
	if manifest.Package != nil && manifest.Package.Workspace != "" {
		candidates = []string{path.Join(path.Dir(file), manifest.Package.Workspace, "Cargo.toml")}
	}
	for _, candidate := range files.among(candidates) {
		var root cargoManifest
		if err := decodeTOML(files[candidate], &root); err != nil {
			return root, unparsable(file, candidate, err)
		}
		if w := root.Workspace; w != nil && (isInFolders(file, candidate, w.Members) || !isInFolders(file, candidate, w.Exclude)) {
			return root, nil
		}
	}
	return manifest, nil
}

// resolve applies a root's versions and patches. It gives no origin if the workspace lacks what it is asked for.
func (m cargoManifest) resolve(key string, dependency tomlDependency) (name string, origins []origin) {
	if dependency.inWorkspace {
		if m.Workspace == nil {
			return key, nil
		}
		dependency = m.Workspace.Dependencies[key]
	}
	name = cmp.Or(dependency.realName, key)
	for _, o := range dependency.origins {
		patch, isPatched := m.Patch[cmp.Or(o.source, "crates-io")][name]
		if isPatched && o.kind != local {
			origins = append(origins, patch.origins...)
		} else {
			origins = append(origins, o)
		}
	}
	return name, origins
}
