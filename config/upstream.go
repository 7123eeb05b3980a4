package config

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// An Upstream is another repository that the project ships, and the place that says which version of it.
type Upstream struct {
	Repo      string `json:"repo" jsonschema:"OWNER/NAME, on the same host."`
	File      string `json:"file,omitempty" jsonschema:"The file of ours that contains its version."`
	Pattern   string `json:"pattern,omitempty" jsonschema:"A regular expression whose first group is the version in that file."`
	Module    string `json:"module,omitempty" jsonschema:"The dependency in our manifests that has its version. Default: the Go module at its root."`
	TagPrefix string `json:"tag-prefix,omitempty" jsonschema:"What comes before the version in its tags."`
	Preset    string `json:"preset,omitempty" jsonschema:"Replaces its own preset."`
	Only      string `json:"only,omitempty" jsonschema:"urgent keeps only its urgent notes, deprecations and security notices."`
}

// Check finds what is wrong with the item by itself.
func (u Upstream) Check() error {
	pattern, err := regexp.Compile(u.Pattern)
	switch {
	case !pullref.IsRepository(u.Repo):
		return failure.Input("an upstream must be OWNER/NAME, not %q", u.Repo)
	case (u.File == "") != (u.Pattern == ""):
		return failure.Input("the upstream %s needs both file and pattern, or neither", u.Repo)
	case u.File != "" && u.Module != "":
		return failure.Input("the upstream %s takes file or module, not both", u.Repo)
	case err != nil:
		return failure.Input("the pattern of the upstream %s is not a regular expression: %w", u.Repo, err)
	case u.Pattern != "" && pattern.NumSubexp() == 0:
		return failure.Input("the pattern of the upstream %s needs a group in parentheses around the version", u.Repo)
	case u.Only != "" && u.Only != "urgent":
		return failure.Input("only takes urgent, not %q", u.Only)
	case u.Preset != "" && !slices.Contains(Presets(), strings.ToLower(u.Preset)):
		return failure.Input("preset takes %s, not %q", strings.Join(Presets(), ", "), u.Preset)
	}
	return nil
}
