package config

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/files/yamlfile"
)

// A Package is a part of the repository with releases of its own. Its Config holds only the keys that it overrides.
type Package struct {
	Name string `json:"name" jsonschema:"What --package calls it."`
	Config

	// node is the package as the file has it, which tells a key that is false or empty from one that is not given.
	node *yaml.Node
}

// TagsOf gives the prefix and the pattern of a package's release tags, which it may inherit.
func (c *Config) TagsOf(p Package) (prefix, pattern string) {
	return cmp.Or(p.TagPrefix, c.TagPrefix), cmp.Or(p.TagPattern, c.TagPattern)
}

// IsMain is true of a package whose tags are those that the top-level keys describe.
func (c *Config) IsMain(p Package) bool {
	prefix, pattern := c.TagsOf(p)
	return prefix == c.TagPrefix && pattern == c.TagPattern
}

// repositoryKeys are needed before a package can be chosen.
var repositoryKeys = []string{"packages", "repo", "version", "cache-dir", "no-cache"}

func checkPackage(d *yamlfile.Decoder, p *Package, keys yamlfile.Keys) {
	if strings.TrimSpace(p.Name) == "" {
		d.Errorf(keys.Mapping, "a package needs a name")
	}
	for _, key := range repositoryKeys {
		if keys.Has(key) {
			d.Errorf(keys.At(key), "%s is for the whole repository, so it belongs at the top level", key)
		}
	}
}

func checkPackagesDiffer(d *yamlfile.Decoder, c *Config) {
	lines := map[string]int{}
	for _, p := range c.Packages {
		if p.node == nil || p.Name == "" {
			continue // it has been reported
		}
		if line, isTaken := lines[p.Name]; isTaken {
			d.Errorf(p.node, "the package %s is given twice; it is also on line %d", p.Name, line)
		}
		lines[p.Name] = p.node.Line
	}
}
