package deps

import (
	"errors"
	"fmt"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// readGoMod lists modules under the paths by which they are required, with replacements applied.
func readGoMod(file string, files Files) (Requirements, error) {
	// The lax parser would skip replacements, and a misspelt "require", without a word.
	parsed, err := modfile.Parse("go.mod", []byte(files[file]), nil)
	if list, ok := errors.AsType[modfile.ErrorList](err); ok {
		err = fmt.Errorf("line %d: %w", list[0].Pos.Line, list[0].Err)
	}
	if err != nil {
		return nil, unparsable(file, file, err)
	}
	replacements := map[module.Version]module.Version{}
	for _, r := range parsed.Replace {
		replacements[r.Old] = r.New
	}
	highest := map[string]*modfile.Require{}
	for _, required := range parsed.Require {
		if other := highest[required.Mod.Path]; other == nil || semver.Compare(required.Mod.Version, other.Mod.Version) >= 0 {
			highest[required.Mod.Path] = required
		}
	}
	found := Requirements{}
	for name, required := range highest {
		found[name] = Requirement{IsIndirect: required.Indirect, origins: []origin{builtWith(required.Mod, replacements)}}
	}
	return found, nil
}

func builtWith(required module.Version, replacements map[module.Version]module.Version) origin {
	used, isReplaced := replacements[required]
	if !isReplaced {
		used, isReplaced = replacements[module.Version{Path: required.Path}]
	}
	switch {
	case !isReplaced:
		return origin{kind: goModule, source: required.Path, version: required.Version}
	case used.Version == "":
		return origin{kind: local}
	case used.Path == required.Path:
		return origin{kind: goModule, source: used.Path, version: used.Version}
	}
	return origin{kind: goFork, source: used.Path, version: used.Version}
}

// shortVersion shows a pseudo-version as the first seven characters of its commit.
func shortVersion(version string) string {
	if commit, err := module.PseudoVersionRev(version); err == nil && module.IsPseudoVersion(version) {
		return commit[:min(7, len(commit))]
	}
	return version
}
