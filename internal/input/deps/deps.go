// Package deps reads what a manifest requires, with no toolchain, and links to the versions.
//
// A manifest is read together with its companions: the files that can hold its versions, name its registries, or keep
// the list in its place. Companions names them, and Read takes them all. Read fails rather than give part of a list.
package deps

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/relnotes/relnotes/internal/files/textfile"
)

// Files are the texts of one commit's files, by their paths in the repository.
type Files map[string]string

// A format is a kind of manifest.
type format struct {
	read func(file string, files Files) (Requirements, error)
	// registry is the start of a public package's address. It is empty for Go.
	registry string
	// settings are the names of the companions that apply from the manifest's folder, or from any above it.
	settings []string
	// otherLists are files in which a project may keep its dependencies while it has no such manifest.
	otherLists []string
	// mayLackList is set if a project may keep them there although it has the manifest.
	mayLackList bool
}

// Names lists the manifests that can be read.
func Names() []string { return []string{"package.json", "Cargo.toml", "pyproject.toml", "go.mod"} }

func formatOf(file string) format {
	switch strings.ToLower(path.Base(file)) {
	case "package.json":
		return format{
			read: readNPM, registry: "https://www.npmjs.com/package/",
			settings: []string{"package.json", pnpmWorkspace, yarnSettings, npmSettings},
		}
	case "cargo.toml":
		return format{read: readCargo, registry: "https://crates.io/crates/", settings: []string{"Cargo.toml"}}
	case "pyproject.toml":
		return format{
			read: readPython, registry: "https://pypi.org/project/", settings: []string{"pyproject.toml"},
			otherLists: pythonLists, mayLackList: true,
		}
	}
	return format{read: readGoMod, otherLists: []string{"Gopkg.toml", "glide.yaml", "Godeps/Godeps.json", "vendor/vendor.json"}}
}

// IsManifest goes by the file's name.
func IsManifest(file string) bool { return IsGoMod(file) || formatOf(file).registry != "" }

// IsGoMod is also true of a file such as tools.mod.
func IsGoMod(file string) bool { return path.Ext(file) == ".mod" }

// Companions lists the other files that Read needs to compare a manifest which exists at one or both of two commits.
func Companions(file string, isAtBoth bool) []string {
	if !IsManifest(file) {
		return nil
	}
	f := formatOf(file)
	paths := above(file, f.settings...)
	if !isAtBoth || f.mayLackList {
		paths = append(paths, beside(file, f.otherLists)...)
	}
	return slices.DeleteFunc(paths, func(other string) bool { return other == file })
}

// Excerpt is as much of a companion as is worth saving. It has none of the tokens that settings may hold.
func Excerpt(file, companion, text string) string {
	switch {
	case slices.Contains(beside(file, formatOf(file).otherLists), companion):
		return "" // it only matters that the file is there
	case path.Base(companion) == npmSettings:
		return registryLines(text)
	case path.Ext(companion) == ".yml", path.Ext(companion) == ".yaml":
		return withoutTokens(text)
	}
	return text
}

// Read gives what a manifest requires, which is nothing if it does not exist. The texts are as people save them.
// An error reads as the rest of a sentence that starts with the manifest's name.
func Read(file string, files Files) (Requirements, error) {
	f := formatOf(file)
	if _, exists := files[file]; !exists {
		if others := files.among(beside(file, f.otherLists)); len(others) > 0 {
			return nil, fmt.Errorf("does not exist, and the list may be in %s", others[0])
		}
		return nil, nil
	}
	decoded := maps.Clone(files)
	for name, text := range files {
		decoded[name] = textfile.NormalizeLines(textfile.AsUTF8(text))
	}
	if strings.TrimSpace(decoded[file]) == "" {
		return nil, errors.New("is empty")
	}
	return f.read(file, decoded)
}

// unparsable describes a fault in a manifest, or in one of its companions.
func unparsable(manifest, file string, err error) error {
	cause := withoutCredentials(oneLine(err.Error())) // a parser may quote the text
	if file == manifest {
		return fmt.Errorf("cannot be parsed: %s", cause)
	}
	return fmt.Errorf("needs %s, which cannot be parsed: %s", file, cause)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// among keeps those of the paths that exist.
func (f Files) among(paths []string) []string {
	return slices.DeleteFunc(paths, func(file string) bool {
		_, exists := f[file]
		return !exists
	})
}

// above gives the paths of some names in a file's folder and in each one above it, the nearest first.
func above(file string, names ...string) []string {
	paths := beside(file, names)
	if folder := path.Dir(file); path.Dir(folder) != folder {
		return append(paths, above(folder, names...)...)
	}
	return paths
}

// isInFolders reports whether a file is under one of the folders that a workspace's manifest names with globs.
func isInFolders(file, workspace string, globs []string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		matches, _ := doublestar.Match(path.Join(path.Dir(workspace), glob, "**"), file) // a bad glob matches nothing
		return matches
	})
}

func beside(file string, names []string) []string {
	var paths []string
	for _, name := range names {
		paths = append(paths, path.Join(path.Dir(file), name))
	}
	return paths
}
