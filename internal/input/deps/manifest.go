package deps

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/relnotes/relnotes/internal/files/textfile"
)

// A Requirement is one dependency of a manifest.
type Requirement struct {
	// Version may be a range. It is never empty.
	Version    string
	IsIndirect bool
}

// Requirements are by name. They are what a project's users get, so without those for its own development.
type Requirements map[string]Requirement

// add joins the versions of a dependency that is named twice, as for two platforms.
func (r Requirements) add(name, version string) {
	if version == "" {
		version = "*"
	}
	versions := append(strings.Split(r[name].Version, " | "), version)
	slices.Sort(versions)
	r[name] = Requirement{Version: strings.TrimPrefix(strings.Join(slices.Compact(versions), " | "), " | ")}
}

// A Format is a kind of manifest.
type Format struct {
	parse func(text string) (Requirements, error)
	// registry is the start of a package's address. It is empty for Go.
	registry string
}

// Names lists the manifests that can be read.
func Names() []string { return []string{"package.json", "Cargo.toml", "pyproject.toml", "go.mod"} }

// FormatOf goes by the file's name.
func FormatOf(file string) (format Format, ok bool) {
	switch strings.ToLower(path.Base(file)) {
	case "package.json":
		return Format{npm, "https://www.npmjs.com/package/"}, true
	case "cargo.toml":
		return Format{cargo, "https://crates.io/crates/"}, true
	case "pyproject.toml":
		return Format{python, "https://pypi.org/project/"}, true
	}
	return Format{parse: goMod}, path.Ext(file) == ".mod"
}

// Parse takes the text as people save it.
func (f Format) Parse(text string) (Requirements, error) {
	decoded, err := io.ReadAll(textfile.UTF8(strings.NewReader(text)))
	if err != nil {
		return nil, err
	}
	return f.parse(textfile.NormalizeLines(string(decoded)))
}

// URL leads to a dependency, or to what changed between two of its versions if that can be shown. It may be empty.
func (f Format) URL(name string, versions ...string) string {
	if f.registry == "" {
		return URL(name, versions...)
	}
	// A version with a colon names a source other than the registry.
	if strings.Contains(versions[len(versions)-1], ":") {
		return ""
	}
	return f.registry + strings.ReplaceAll(url.PathEscape(name), "%2F", "/")
}

func npm(text string) (Requirements, error) {
	var file struct{ Dependencies, OptionalDependencies, PeerDependencies map[string]string }
	if err := json.Unmarshal([]byte(text), &file); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
		}
		return nil, errors.New("its dependencies are not names with versions")
	}
	found := Requirements{}
	for _, table := range []map[string]string{file.Dependencies, file.OptionalDependencies, file.PeerDependencies} {
		for name, version := range table {
			if source, _, _ := strings.Cut(version, ":"); !slices.Contains([]string{"workspace", "file", "link"}, source) {
				found.add(name, version)
			}
		}
	}
	return found, nil
}

// A tomlDependency is written as a version, as a table, or in Poetry as a list of tables.
type tomlDependency struct {
	versions []string
	// realName is set if Cargo renames the package.
	realName string
}

// UnmarshalTOML leaves no version for a dependency that is the project's own, or that the workspace states.
func (d *tomlDependency) UnmarshalTOML(value any) error {
	switch value := value.(type) {
	case string:
		d.versions = append(d.versions, value)
	case []any:
		for _, item := range value {
			if err := d.UnmarshalTOML(item); err != nil {
				return err
			}
		}
	case []map[string]any:
		for _, table := range value {
			_ = d.UnmarshalTOML(table) // a table is always understood
		}
	case map[string]any:
		text := func(key string) string { text, _ := value[key].(string); return text }
		d.realName = text("package")
		if text("git") != "" {
			d.versions = append(d.versions, "git:"+text("tag")+text("rev")+text("branch"))
		} else if text("version") != "" && text("path") == "" {
			d.versions = append(d.versions, text("version"))
		}
	default:
		return errors.New("a dependency must be a version or a table")
	}
	return nil
}

type cargoTables struct {
	Dependencies      map[string]tomlDependency `toml:"dependencies"`
	BuildDependencies map[string]tomlDependency `toml:"build-dependencies"`
}

func cargo(text string) (Requirements, error) {
	var file struct {
		cargoTables
		Workspace cargoTables
		Target    map[string]cargoTables
	}
	if _, err := toml.Decode(text, &file); err != nil {
		return nil, err
	}
	all := []cargoTables{file.cargoTables, file.Workspace}
	for _, tables := range file.Target {
		all = append(all, tables)
	}
	found := Requirements{}
	for _, tables := range all {
		for _, table := range []map[string]tomlDependency{tables.Dependencies, tables.BuildDependencies} {
			for name, dependency := range table {
				if dependency.realName != "" {
					name = dependency.realName
				}
				for _, version := range dependency.versions {
					found.add(name, version)
				}
			}
		}
	}
	return found, nil
}

var (
	// A name, its extras, and its versions or address, before any marker.
	pythonRequirement = regexp.MustCompile(`^\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?([^;]*)`)
	pythonSeparators  = regexp.MustCompile(`[-_.]+`)
)

func python(text string) (Requirements, error) {
	var file struct {
		Project struct {
			Name         string
			Dependencies []string
			Optional     map[string][]string `toml:"optional-dependencies"`
		}
		Tool struct {
			Poetry struct{ Dependencies map[string]tomlDependency }
		}
	}
	if _, err := toml.Decode(text, &file); err != nil {
		return nil, err
	}
	normal := func(name string) string { return pythonSeparators.ReplaceAllString(strings.ToLower(name), "-") }
	lines := file.Project.Dependencies
	for extra, more := range file.Project.Optional {
		if !slices.Contains(strings.Fields("dev develop development test tests testing doc docs lint typing"), strings.ToLower(extra)) {
			lines = append(lines, more...)
		}
	}
	found := Requirements{}
	for _, line := range lines {
		m := pythonRequirement.FindStringSubmatch(line)
		if m == nil {
			return nil, fmt.Errorf("%q is not a requirement", line)
		}
		found.add(normal(m[1]), strings.Trim(strings.Join(strings.Fields(m[2]), ""), "()"))
	}
	for name, dependency := range file.Tool.Poetry.Dependencies {
		for _, version := range dependency.versions {
			found.add(normal(name), version)
		}
	}
	delete(found, "python")
	delete(found, normal(file.Project.Name))
	return found, nil
}
