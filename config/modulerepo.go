package config

import (
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
)

// A ModuleRepo says where the Go modules with a path of their own have their repository.
type ModuleRepo struct {
	Module string `json:"module" jsonschema:"The module at the top of the repository, with no major version. A last step * takes any name."`
	URL    string `json:"url" jsonschema:"The repository's address on GitHub. A * stands for that name."`
}

var (
	modulePattern = regexp.MustCompile(`^[\w.~-]+(?:/[\w.~-]+)*(?:/\*)?$`)
	repositoryURL = regexp.MustCompile(`^https://[\w.:-]+/[\w.-]+/[\w.-]*\*?[\w.-]*/?$`)
)

// Check finds what is wrong with the item by itself.
func (m ModuleRepo) Check() error {
	switch {
	case !modulePattern.MatchString(m.Module):
		return failure.Input("module takes a path such as go.example.com/gear or go.example.com/*, not %q", m.Module)
	case !repositoryURL.MatchString(m.URL) || strings.Count(strings.TrimSuffix(m.URL, "/"), "/") != 4:
		return failure.Input("the url of %s must be https://HOST/OWNER/NAME", m.Module)
	case strings.Contains(m.Module, "*") != strings.Contains(m.URL, "*"):
		return failure.Input("%s needs a * in both module and url, or in neither", m.Module)
	}
	return nil
}
