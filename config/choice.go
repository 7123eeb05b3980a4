package config

import (
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/internal/git/versions"
)

// A Choice is what a run says about the preset and the package to follow. The zero value gives the top-level keys.
type Choice struct {
	// Preset outranks the file's.
	Preset string
	// Package is a name. Without it, the first of To, TagPrefix and Tags that tells of a package chooses.
	Package string
	// To is the ref that the range ends at.
	To        string
	TagPrefix string
	// Tags are the run's other names that may be a release's, such as FROM.
	Tags []string
	// OrMain chooses the main product's package, if it has one, when nothing tells of another.
	OrMain bool
}

// packageIn returns nil if the top-level keys are to be followed alone.
func (ch Choice) packageIn(c *Config) (*Package, error) {
	if ch.Package != "" {
		return ch.namedPackage(c)
	}
	if p, isRelease := c.packageOfTag(ch.To); isRelease {
		return p, nil
	}
	if ch.TagPrefix != "" {
		p, _ := c.packageOfTag(ch.TagPrefix + "1.0.0")
		return p, nil
	}
	for _, tag := range ch.Tags {
		if p, isRelease := c.packageOfTag(tag); isRelease {
			return p, nil
		}
	}
	if at := slices.IndexFunc(c.Packages, c.IsMain); ch.OrMain && at >= 0 {
		return &c.Packages[at], nil
	}
	return nil, nil
}

func (ch Choice) namedPackage(c *Config) (*Package, error) {
	var names []string
	for _, p := range c.Packages {
		names = append(names, p.Name)
	}
	at := slices.Index(names, ch.Package)
	switch {
	case len(names) == 0:
		return nil, failure.Input("no package is named %q: the configuration has no packages", ch.Package)
	case at < 0:
		unknown := failure.Input("no package is named %q%s", ch.Package, suggest.DidYouMean(ch.Package, names))
		return nil, failure.WithHint(unknown, "the packages are %s", strings.Join(names, ", "))
	}
	named := &c.Packages[at]
	if other, _ := c.packageOfTag(ch.To); other != nil && !c.isTagOf(*named, ch.To) {
		conflict := failure.Input("%s is a tag of the package %s, not of %s", ch.To, other.Name, named.Name)
		return nil, failure.WithHint(conflict, "leave out --package: the tag chooses it")
	}
	return named, nil
}

// packageOfTag finds the first package that a ref is a release of. The package is nil for a release of none of them.
func (c *Config) packageOfTag(ref string) (p *Package, isRelease bool) {
	at := slices.IndexFunc(c.Packages, func(p Package) bool { return c.isTagOf(p, ref) })
	if at >= 0 {
		return &c.Packages[at], true
	}
	v, _ := versions.Parse(ref)
	return nil, v.Numbers() > 2 // release-1.2 is a branch
}

func (c *Config) isTagOf(p Package, ref string) bool {
	scheme, _ := versions.NewScheme(c.TagsOf(p)) // the pattern was checked when the file was read
	tag := strings.TrimPrefix(ref, "refs/tags/")
	if scheme.Pattern != nil {
		return scheme.Matches(tag)
	}
	v, isVersion := scheme.Parse(tag)
	return isVersion && v.Prefix == scheme.Prefix
}
