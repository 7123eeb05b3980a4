// Package deps reads what a manifest requires, with no toolchain, and links to the versions.
package deps

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// goMod applies replacements, and leaves out local ones.
func goMod(text string) (Requirements, error) {
	// The lax parser would skip replacements, and a misspelt "require", without a word.
	file, err := modfile.Parse("go.mod", []byte(text), nil)
	if list, ok := errors.AsType[modfile.ErrorList](err); ok {
		return nil, fmt.Errorf("line %d: %w", list[0].Pos.Line, list[0].Err)
	}
	if err != nil {
		return nil, err
	}
	replacements := map[module.Version]module.Version{}
	for _, r := range file.Replace {
		replacements[r.Old] = r.New
	}
	versions := Requirements{}
	for _, required := range file.Require {
		used, replaced := replacements[required.Mod]
		if !replaced {
			used, replaced = replacements[module.Version{Path: required.Mod.Path}]
		}
		if !replaced {
			used = required.Mod
		}
		if used.Version != "" && semver.Compare(used.Version, versions[used.Path].Version) >= 0 {
			versions[used.Path] = Requirement{used.Version, required.Indirect}
		}
	}
	return versions, nil
}

// Short shows a pseudo-version as the first seven characters of its commit.
func Short(version string) string {
	if commit, err := module.PseudoVersionRev(version); err == nil && module.IsPseudoVersion(version) {
		return commit[:min(7, len(commit))]
	}
	return version
}

// URL links to the tree of one version, or to the comparison of two.
// It is empty for a module that is not on github.com.
func URL(path string, versions ...string) string {
	prefix, _, _ := module.SplitPathVersion(path)
	steps := strings.SplitN(prefix, "/", 4)
	if len(steps) < 3 {
		steps = strings.SplitN(path, "/", 4) // the repository itself is named like a major version
	}
	if len(steps) < 3 || steps[0] != "github.com" {
		return ""
	}
	revisions := make([]string, len(versions))
	for i, version := range versions {
		revisions[i] = Short(version)
		if revisions[i] == version { // a tag, which for a nested module starts with its folder
			tag := strings.TrimSuffix(version, "+incompatible")
			revisions[i] = strings.Join(append(steps[3:], tag), "/")
		}
	}
	page := "/tree/"
	if len(versions) > 1 {
		page = "/compare/"
	}
	return "https://" + strings.Join(steps[:3], "/") + page + strings.Join(revisions, "...")
}
