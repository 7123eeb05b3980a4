package deps

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

type pyproject struct {
	Project *struct {
		Name         string
		Dynamic      []string
		Dependencies []string
		Optional     map[string][]string `toml:"optional-dependencies"`
	}
	Tool struct {
		Poetry struct {
			Dependencies map[string]tomlDependency
			Source       []pythonIndex
		}
		PDM struct{ Source []pythonIndex }
		UV  struct {
			Sources        map[string]tomlDependency
			Index          []pythonIndex
			IndexURL       string   `toml:"index-url"`
			ExtraIndexURLs []string `toml:"extra-index-url"`
			Workspace      *struct{ Members, Exclude []string }
		}
	}
}

// A pythonIndex is a registry. An explicit one serves only the dependencies that name it.
type pythonIndex struct {
	URL      string
	Explicit bool
	Priority string
}

var (
	developmentExtras = strings.Fields("dev develop development test tests testing doc docs lint typing")
	pythonLists       = []string{"setup.py", "setup.cfg", "requirements.txt", "Pipfile"}
)

func readPython(file string, files Files) (Requirements, error) {
	var manifest pyproject
	if err := decodeTOML(files[file], &manifest); err != nil {
		return nil, unparsable(file, file, err)
	}
	if err := manifest.checkHasList(files.among(beside(file, pythonLists))); err != nil {
		return nil, err
	}
	found, err := manifest.requirements()
	if err != nil {
		return nil, unparsable(file, file, err)
	}
	root, err := uvRoot(file, files)
	if err != nil {
		return nil, err
	}
	hasOtherIndex := manifest.hasOtherIndex() || root.hasOtherIndex()
	sources := byNormalName(root.Tool.UV.Sources, manifest.Tool.Poetry.Dependencies, manifest.Tool.UV.Sources)
	for name, requirement := range found {
		origins := withSources(requirement.origins, sources[name])
		if hasOtherIndex {
			for i, o := range origins {
				origins[i] = o.inDoubt()
			}
		}
		found[name] = Requirement{origins: origins}
	}
	return found, nil
}

// checkHasList fails unless the file has the whole list. A missing list is an empty one if no other file can have it.
func (p pyproject) checkHasList(otherLists []string) error {
	switch {
	case p.Tool.Poetry.Dependencies != nil:
		return nil
	case p.Project == nil && p.Tool.UV.Workspace != nil:
		return errListsInMembers
	case p.Project == nil:
		return errors.New("has no list of dependencies, which may be in another file")
	case slices.Contains(p.Project.Dynamic, "dependencies"):
		return errors.New("has dynamic dependencies, which are kept in another file")
	case slices.Contains(p.Project.Dynamic, "optional-dependencies"):
		return errors.New("has dynamic optional dependencies, which are kept in another file")
	case p.Project.Dependencies == nil && len(otherLists) > 0:
		return fmt.Errorf("has no list of dependencies, which may be in %s", otherLists[0])
	}
	return nil
}

// requirements lists those of the table "project", and those that only Poetry's table has.
func (p pyproject) requirements() (Requirements, error) {
	found := Requirements{}
	if p.Project != nil {
		lines := p.Project.Dependencies
		for extra, more := range p.Project.Optional {
			if !slices.Contains(developmentExtras, strings.ToLower(extra)) {
				lines = append(lines, more...)
			}
		}
		slices.Sort(lines)
		for _, line := range lines {
			name, o, err := parsePythonRequirement(line)
			if err != nil {
				return nil, err
			}
			found.add(name, o)
		}
		delete(found, normalName(p.Project.Name)) // one extra may require another
	}
	for name, origins := range byNormalName(p.Tool.Poetry.Dependencies) {
		if name != "python" && !found[name].Exists() {
			found.add(name, origins...)
		}
	}
	return found, nil
}

var (
	// A name and its extras, and then an address or versions, before any marker.
	pythonRequirement = regexp.MustCompile(`^\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:@\s*(\S+?);?(?:\s|$)|([(<>=!~][^;]*)?(?:;|$))`)
	// A repository's address, its revision and any fragment.
	pythonRepository = regexp.MustCompile(`^(\w+\+\w+://[^/]*/[^@#]*)(?:@([^#]*))?`)
	pythonPath       = regexp.MustCompile(`^(?:file:|\{root:|[./])`)
	pythonSeparators = regexp.MustCompile(`[-_.]+`)
)

func parsePythonRequirement(line string) (name string, o origin, err error) {
	m := pythonRequirement.FindStringSubmatch(line)
	if m == nil {
		return "", o, fmt.Errorf("%q is not a requirement", line)
	}
	name = normalName(m[1])
	location := withoutUser(m[2])
	switch repository := pythonRepository.FindStringSubmatch(location); {
	case location == "":
		return name, origin{version: strings.Trim(strings.Join(strings.Fields(m[3]), ""), "()")}, nil
	case pythonPath.MatchString(location):
		return name, atPath(location), nil
	case repository != nil:
		return name, origin{kind: address, source: repository[1], version: repository[2]}, nil
	}
	return name, origin{kind: address, source: location}, nil
}

func normalName(name string) string {
	return pythonSeparators.ReplaceAllString(strings.ToLower(name), "-")
}

// byNormalName merges tables, of which a later one overrides an earlier one.
func byNormalName(tables ...map[string]tomlDependency) map[string][]origin {
	merged := map[string][]origin{}
	for _, table := range tables {
		for name, dependency := range table {
			merged[normalName(name)] = dependency.origins
		}
	}
	return merged
}

// withSources applies what a tool says about where a requirement comes from. A registry keeps the required versions.
func withSources(required, sources []origin) []origin {
	if !slices.ContainsFunc(sources, func(o origin) bool { return o.kind != publicRegistry }) {
		return required
	}
	var origins []origin
	for _, source := range sources {
		if source.kind == local || source.kind == address || source.version != "" {
			origins = append(origins, source)
			continue
		}
		for _, o := range required {
			origins = append(origins, origin{kind: source.kind, source: source.source, version: o.version})
		}
	}
	return origins
}

// uvRoot finds the workspace whose sources and indexes a project inherits. It is zero if there is none.
func uvRoot(file string, files Files) (pyproject, error) {
	for _, candidate := range files.among(above(file, "pyproject.toml")[1:]) {
		var root pyproject
		if err := decodeTOML(files[candidate], &root); err != nil {
			return root, unparsable(file, candidate, err)
		}
		if w := root.Tool.UV.Workspace; w != nil && isInFolders(file, candidate, w.Members) && !isInFolders(file, candidate, w.Exclude) {
			return root, nil
		}
	}
	return pyproject{}, nil
}

// hasOtherIndex is true if any dependency may come from somewhere else than PyPI.
func (p pyproject) hasOtherIndex() bool {
	indexes := slices.Concat(p.Tool.Poetry.Source, p.Tool.PDM.Source, p.Tool.UV.Index)
	for _, url := range append([]string{p.Tool.UV.IndexURL}, p.Tool.UV.ExtraIndexURLs...) {
		indexes = append(indexes, pythonIndex{URL: url})
	}
	return slices.ContainsFunc(indexes, func(index pythonIndex) bool {
		isExplicit := index.Explicit || index.Priority == "explicit"
		return index.URL != "" && !isExplicit && !isPublicRegistry(index.URL)
	})
}
