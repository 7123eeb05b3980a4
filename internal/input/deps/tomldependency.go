package deps

import (
	"cmp"
	"errors"
)

// A tomlDependency is written as a version, as a table, or as a list of tables. Cargo, Poetry and uv share most keys.
type tomlDependency struct {
	origins []origin
	// realName is set if Cargo renames the package.
	realName string
	// inWorkspace means for Cargo that the workspace states the dependency, and for uv that it is a member.
	inWorkspace bool
}

// UnmarshalTOML implements toml.Unmarshaler.
func (d *tomlDependency) UnmarshalTOML(value any) error {
	switch value := value.(type) {
	case string:
		d.origins = append(d.origins, origin{version: value})
	case []any:
		for _, item := range value {
			if err := d.UnmarshalTOML(item); err != nil {
				return err
			}
		}
	case []map[string]any:
		for _, table := range value {
			if err := d.addTable(table); err != nil {
				return err
			}
		}
	case map[string]any:
		return d.addTable(value)
	default:
		return errors.New("a dependency must be a version or a table")
	}
	return nil
}

func (d *tomlDependency) addTable(table map[string]any) error {
	text := func(key string) string {
		value, _ := table[key].(string)
		return value
	}
	if _, isText := table["version"].(string); !isText && table["version"] != nil {
		return errors.New("a version must be in quotes")
	}
	d.realName = text("package")
	d.inWorkspace = table["workspace"] == true
	o := origin{version: text("version")}
	registry := cmp.Or(text("registry"), text("registry-index"), text("source"), text("index"))
	switch {
	case d.inWorkspace:
		o = origin{kind: local}
	case text("git") != "":
		o = origin{kind: address, source: text("git"), version: cmp.Or(text("rev"), text("tag"), text("branch"))}
	case text("url") != "":
		o = origin{kind: address, source: text("url")}
	case cmp.Or(text("path"), text("file")) != "":
		o = atPath(cmp.Or(text("path"), text("file")))
	case registry != "" && !isPublicRegistry(registry):
		o.kind = otherRegistry
		o.source = registry
	}
	d.origins = append(d.origins, o)
	return nil
}
