package deps

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

type npmManifest struct {
	Dependencies, OptionalDependencies, PeerDependencies map[string]string

	Name          string
	Private       any
	PublishConfig struct{ Registry string }
	// Workspaces is a list of folders, or an object that may hold Bun's catalogs.
	Workspaces json.RawMessage
	catalogs
}

func readNPM(file string, files Files) (Requirements, error) {
	var manifest npmManifest
	if err := decodeJSON(files[file], &manifest); err != nil {
		return nil, unparsable(file, file, err)
	}
	workspace, err := readNPMWorkspace(file, files)
	if err != nil {
		return nil, err
	}
	tables := []map[string]string{manifest.Dependencies, manifest.OptionalDependencies, manifest.PeerDependencies}
	// Where a member can be required by a plain version, any name may be one, unless the manifest marks its members.
	marksMembers := strings.Contains(files[file], `"workspace:`)
	mayHideMembers := workspace.linksByName && !marksMembers
	found := Requirements{}
	for _, table := range tables {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			specifier, isKnown := workspace.resolve(name, table[name])
			if !isKnown {
				return nil, fmt.Errorf("takes the version of %s from a catalog, and none that was read has it", name)
			}
			o := npmOrigin(specifier)
			if mayHideMembers || workspace.hasOtherRegistry(name) {
				o = o.inDoubt()
			}
			found.add(name, o)
		}
	}
	if len(found) == 0 && manifest.Private == true && workspace.rootOfMembers == file {
		return nil, errListsInMembers
	}
	return found, nil
}

var npmPath = regexp.MustCompile(`^(?:file:|link:|portal:|\.|~/|/|[a-zA-Z]:[\\/])`)

func npmOrigin(specifier string) origin {
	switch {
	case strings.HasPrefix(specifier, "workspace:"):
		return origin{kind: local}
	case npmPath.MatchString(specifier):
		return atPath(specifier)
	case strings.ContainsAny(specifier, ":/"), archiveName.MatchString(specifier): // OWNER/NAME is a repository on GitHub
		source, revision, _ := strings.Cut(withoutUser(specifier), "#")
		return origin{kind: address, source: source, version: revision}
	}
	return origin{version: specifier}
}
