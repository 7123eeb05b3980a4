package config

import (
	"reflect"
	"regexp"
	"slices"

	"github.com/relnotes/relnotes/notes"
)

var (
	saysBreaking    = regexp.MustCompile(`(?i)\bbreaking\b`)
	saysNotBreaking = regexp.MustCompile(`(?i)\b(?:non|not|no)[ -]breaking\b`)
	saysFeatures    = regexp.MustCompile(`(?i)\bfeatures?\b`)
)

// bumpByCategories lets the labels of a category of release.yml or Release Drafter call for the version that its title
// implies. A project's own list for that step outranks them.
func (c *Config) bumpByCategories(r *notes.Rules, preset Bump) {
	for _, section := range c.Sections {
		labels := slices.DeleteFunc(slices.Clone(section.Labels), func(label string) bool { return label == "*" })
		isBreaking := saysBreaking.MatchString(section.Title) && !saysNotBreaking.MatchString(section.Title)
		switch {
		case isBreaking && reflect.DeepEqual(c.Bump.Major, preset.Major):
			r.MajorBump = slices.Concat(r.MajorBump, labels)
		case saysFeatures.MatchString(section.Title) && reflect.DeepEqual(c.Bump.Minor, preset.Minor):
			r.MinorBump = slices.Concat(r.MinorBump, labels)
		}
	}
}
