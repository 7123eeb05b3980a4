package app

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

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
			wanted = []string{fromRoot(item.File)}
		}
		paths = append(paths, slices.DeleteFunc(wanted, func(file string) bool { return slices.Contains(paths, file) })...)
	}
	return paths
}

// fromRoot is the path in the repository of a file as a person has named it.
func fromRoot(file string) string { return strings.TrimPrefix(path.Clean("/"+file), "/") }

// movesOf finds what each range did to an upstream. A file or module that names it must do so at some end of some range.
func movesOf(item config.Upstream, ranges []*snapshot.Snapshot, repos deps.ModuleRepos) ([]versionMove, error) {
	moves := make([]versionMove, len(ranges))
	isPinned := false
	for i, snap := range ranges {
		before, after := manifestsAtEnds(snap)
		from, fromErr := pinnedVersion(item, before, repos)
		to, toErr := pinnedVersion(item, after, repos)
		if err := cmp.Or(fromErr, toErr); err != nil {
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

// pinnedVersion gives the version that our files name at one end, or "". One file that names it is enough.
func pinnedVersion(item config.Upstream, manifests []manifestAtEnd, repos deps.ModuleRepos) (string, error) {
	var fault error
	for _, manifest := range manifests {
		version, err := versionIn(item, manifest, repos)
		if version != "" {
			return version, nil
		}
		if err != nil && fault == nil {
			fault = failure.Input("the upstream %s: %s does not tell its version: it %w", item.Repo, manifest.path, err)
		}
	}
	return "", fault
}

// A manifestAtEnd may also be a file that only holds an upstream's version. The files include its companions.
type manifestAtEnd struct {
	path  string
	files deps.Files
}

func manifestsAtEnds(snap *snapshot.Snapshot) (from, to []manifestAtEnd) {
	for _, module := range snap.Modules {
		before, after := module.Files()
		if module.From != nil {
			from = append(from, manifestAtEnd{module.Path, before})
		}
		if module.To != nil {
			to = append(to, manifestAtEnd{module.Path, after})
		}
	}
	return from, to
}

func versionIn(item config.Upstream, manifest manifestAtEnd, repos deps.ModuleRepos) (string, error) {
	switch {
	case item.File != "":
		match := regexp.MustCompile(item.Pattern).FindStringSubmatch(manifest.files[manifest.path]) // Upstream.Check has seen it
		if manifest.path != fromRoot(item.File) || match == nil {
			return "", nil
		}
		version, _, _ := strings.Cut(match[1], "@sha256:") // an image may be pinned by its digest too
		return strings.Trim(version, "\"' \r"), nil
	case deps.IsGoMod(manifest.path):
		return moduleVersion(item, manifest, repos)
	case item.Module != "" && deps.IsManifest(manifest.path):
		return packageVersion(item.Module, manifest)
	}
	return "", nil
}

func packageVersion(name string, manifest manifestAtEnd) (string, error) {
	required, err := deps.Read(manifest.path, manifest.files)
	requirement := required[name]
	if requirement.Exists() && requirement.Pin() == "" {
		return "", fmt.Errorf("has %s as %s, which is not one version; give file and pattern", name, requirement.Version())
	}
	return strings.TrimLeft(requirement.Pin(), "^~=> "), err
}

// moduleVersion gives the commit or tag of the highest major version that is built.
// It fails if the upstream is required, but a fork or a folder is built in its place.
func moduleVersion(item config.Upstream, manifest manifestAtEnd, repos deps.ModuleRepos) (string, error) {
	isUpstream := func(modulePath string) bool {
		if item.Module != "" {
			return modulePath == item.Module
		}
		return isModuleAtRoot(modulePath, item.Repo, repos)
	}
	required, err := deps.Read(manifest.path, manifest.files)
	var highest deps.Requirement
	for _, name := range slices.Sorted(maps.Keys(required)) {
		switch requirement := required[name]; {
		case isUpstream(requirement.Module()):
			if semver.Compare(requirement.Pin(), highest.Pin()) > 0 {
				highest = requirement
			}
		case isUpstream(name):
			err = fmt.Errorf("is replaced by %s; name that repository as the upstream, or give file and pattern", cmp.Or(requirement.Module(), "a folder"))
		}
	}
	if !highest.Exists() {
		return "", err
	}
	return repos.HomeOf(highest.Module()).Ref(highest.Pin()), nil
}

// isModuleAtRoot takes a module whose repository is not known to be at HOST/OWNER/NAME.
func isModuleAtRoot(modulePath, repo string, repos deps.ModuleRepos) bool {
	home := repos.HomeOf(modulePath)
	prefix, _, _ := module.SplitPathVersion(modulePath)
	_, name, _ := strings.Cut(cmp.Or(strings.TrimPrefix(home.URL, "https://"), prefix), "/")
	return home.Folder == "" && strings.EqualFold(name, repo)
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
