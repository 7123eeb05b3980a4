package app

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/input/deps"
)

// A versionMove has the ways to spell an upstream's two versions as refs, the likeliest first. It is empty if it did not move.
type versionMove []refPair

type refPair struct{ from, to string }

// withVersionFiles lists the manifests to compare, and the files that hold the upstreams' versions.
func (s Source) withVersionFiles(upstreams []config.Upstream) []string {
	paths := s.modulePaths()
	s.Dependencies = true
	for _, item := range upstreams {
		wanted := s.modulePaths()
		if item.File != "" {
			wanted = []string{versionFile(item)}
		}
		paths = append(paths, slices.DeleteFunc(wanted, func(file string) bool { return slices.Contains(paths, file) })...)
	}
	return paths
}

func versionFile(item config.Upstream) string {
	return strings.TrimPrefix(path.Clean("/"+item.File), "/")
}

// movesOf finds what each range did to an upstream. A file or module that names it must do so at some end of some range.
func movesOf(item config.Upstream, ranges []*snapshot.Snapshot) ([]versionMove, error) {
	moves := make([]versionMove, len(ranges))
	isPinned := false
	for i, snap := range ranges {
		from, to, err := pinnedVersions(item, snap)
		if err != nil {
			return nil, err
		}
		isPinned = isPinned || from != "" || to != ""
		if from != "" && to != "" && from != to {
			moves[i] = spellings(from, to, item.TagPrefix)
		}
	}
	switch {
	case isPinned:
		return moves, nil
	case item.File != "":
		return nil, failure.Input("the upstream %s: the pattern %s matches %s at neither end of the range", item.Repo, item.Pattern, item.File)
	case item.Module != "":
		return nil, failure.Input("the upstream %s: no manifest requires %s at either end of the range", item.Repo, item.Module)
	}
	for i, snap := range ranges {
		moves[i] = taggedTogether(snap)
	}
	return moves, nil
}

// pinnedVersions gives the versions that our files name at the two ends. Either may be empty.
func pinnedVersions(item config.Upstream, snap *snapshot.Snapshot) (from, to string, err error) {
	for _, file := range snap.Modules {
		before, beforeErr := versionIn(item, file.Path, file.From)
		after, afterErr := versionIn(item, file.Path, file.To)
		if err := cmp.Or(beforeErr, afterErr); err != nil {
			return "", "", failure.Input("the upstream %s: %s does not tell its version: %w", item.Repo, file.Path, err)
		}
		from, to = cmp.Or(from, before), cmp.Or(to, after)
	}
	return from, to, nil
}

func versionIn(item config.Upstream, file string, text *string) (string, error) {
	format, isManifest := deps.FormatOf(file)
	switch {
	case text == nil:
		return "", nil
	case item.File != "":
		match := regexp.MustCompile(item.Pattern).FindStringSubmatch(*text) // Upstream.Check has seen it
		if file != versionFile(item) || match == nil {
			return "", nil
		}
		version, _, _ := strings.Cut(match[1], "@sha256:") // an image may be pinned by its digest too
		return strings.Trim(version, "\"' \r"), nil
	case !isManifest:
		return "", nil
	}
	required, err := format.Parse(*text)
	name := item.Module
	for candidate := range required {
		if item.Module == "" && isModuleAtRoot(candidate, item.Repo) && (name == "" || semver.Compare(required[candidate].Version, required[name].Version) > 0) {
			name = candidate
		}
	}
	if err == nil && required[name].Version == "" && path.Ext(file) == ".mod" {
		err = checkIsNotReplaced(item, *text)
	}
	return refOfRequirement(name, required[name].Version), err
}

// checkIsNotReplaced fails if a go.mod file requires an upstream, but builds with a fork or a folder in its place.
func checkIsNotReplaced(item config.Upstream, text string) error {
	file, err := modfile.Parse("go.mod", []byte(text), nil)
	if err != nil {
		return err
	}
	for _, replaced := range file.Replace {
		isUpstream := replaced.Old.Path == item.Module || (item.Module == "" && isModuleAtRoot(replaced.Old.Path, item.Repo))
		isRequired := slices.ContainsFunc(file.Require, func(r *modfile.Require) bool { return r.Mod.Path == replaced.Old.Path })
		if isUpstream && isRequired {
			return fmt.Errorf("it is replaced by %s; name that repository as the upstream, or give file and pattern", replaced.New.Path)
		}
	}
	return nil
}

func isModuleAtRoot(modulePath, repo string) bool {
	prefix, _, _ := module.SplitPathVersion(modulePath)
	_, rest, _ := strings.Cut(prefix, "/")
	return strings.EqualFold(rest, repo)
}

// refOfRequirement turns a version into a commit or a tag. The tag of a Go module in a folder starts with that folder.
func refOfRequirement(name, version string) string {
	if commit, err := module.PseudoVersionRev(version); err == nil && module.IsPseudoVersion(version) {
		return commit
	}
	version = strings.TrimLeft(strings.TrimSuffix(version, "+incompatible"), "^~=> ")
	prefix, _, _ := module.SplitPathVersion(name)
	if steps := strings.SplitN(prefix, "/", 4); len(steps) == 4 && steps[0] == "github.com" && version != "" {
		return steps[3] + "/" + version
	}
	return version
}

var (
	pinnedCommit    = regexp.MustCompile(`^[0-9a-f]{12,}$`)
	versionWithoutV = regexp.MustCompile(`^\d+\.`)
)

// spellings allows for a missing "v".
func spellings(from, to, tagPrefix string) versionMove {
	spell := func(version, v string) string {
		switch {
		case pinnedCommit.MatchString(version), tagPrefix != "" && strings.HasPrefix(version, tagPrefix):
			return version
		case versionWithoutV.MatchString(version) && !strings.HasSuffix(tagPrefix, "v"):
			return tagPrefix + v + version
		}
		return tagPrefix + version
	}
	var move versionMove
	for _, v := range []refPair{{"v", "v"}, {"", ""}, {"v", ""}, {"", "v"}} {
		if ends := (refPair{spell(from, v.from), spell(to, v.to)}); !slices.Contains(move, ends) {
			move = append(move, ends)
		}
	}
	return move
}

// taggedTogether goes by our own refs' names. Untagged work ends at the branch of the same name, or else at the default one.
func taggedTogether(snap *snapshot.Snapshot) versionMove {
	switch from, to := snap.From, snap.To; {
	case from.SHA == "":
		return nil
	case to.IsTag:
		return versionMove{{from.Ref, to.Ref}}
	default:
		return versionMove{{from.Ref, to.Ref}, {from.Ref, "HEAD"}}
	}
}
