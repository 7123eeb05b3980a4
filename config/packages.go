package config

import (
	"strings"

	"github.com/relnotes/relnotes/internal/files/yamlfile"
)

// A Package is a part of the repository with releases of its own. Its Config holds only the keys that it overrides.
type Package struct {
	Name string `json:"name" jsonschema:"What --package calls it."`
	Config

	// keys are as the file has them, which tells a key that is false or empty from one that is not given.
	keys yamlfile.Keys
}

// TagsOf gives the prefix and the pattern of a package's release tags, which it may inherit.
func (c *Config) TagsOf(p Package) (prefix, pattern string) {
	prefix, pattern = c.TagPrefix, c.TagPattern
	if p.TagPrefix != "" || p.keys.Has("tag-prefix") {
		prefix = p.TagPrefix
	}
	if p.TagPattern != "" || p.keys.Has("tag-pattern") {
		pattern = p.TagPattern
	}
	return prefix, pattern
}

// IsMain is true of a package whose tags are those that the top-level keys describe.
func (c *Config) IsMain(p Package) bool {
	prefix, pattern := c.TagsOf(p)
	return prefix == c.TagPrefix && pattern == c.TagPattern
}

// overlayPackage sets the keys that a package has. With nil it changes nothing.
func (c *Config) overlayPackage(p *Package) {
	if p == nil {
		return
	}
	merged := Package{Config: *c}
	yamlfile.DecodeAgain(p.keys.Mapping, &merged)
	*c = merged.Config
	c.Package = p.Name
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
		if p.keys.Mapping == nil || p.Name == "" {
			continue // it has been reported
		}
		if line, isTaken := lines[p.Name]; isTaken {
			d.Errorf(p.keys.Mapping, "the package %s is given twice; it is also on line %d", p.Name, line)
		}
		lines[p.Name] = p.keys.Mapping.Line
	}
}
