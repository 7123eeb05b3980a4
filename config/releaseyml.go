package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/files/yamlfile"
)

// releaseYML is GitHub's configuration of its generated notes.
type releaseYML struct {
	Changelog struct {
		Exclude    Exclusion `json:"exclude"`
		Categories []struct {
			Title   string    `json:"title"`
			Labels  []string  `json:"labels"`
			Exclude Exclusion `json:"exclude"`
		} `json:"categories"`
	} `json:"changelog"`
}

// An Exclusion names the pull requests to leave out.
type Exclusion struct {
	Labels  []string `json:"labels"`
	Authors []string `json:"authors"`
}

// addReleaseYML takes the file's exclusions and, unless the project has sections of its own, its categories.
// Like GitHub, it passes over keys that it does not know.
func (c *Config) addReleaseYML(source File, own *Config) error {
	if source.Name == "" || source.Fault != nil {
		return source.Fault
	}
	path, text := source.Name, source.Text
	var file releaseYML
	d := &yamlfile.Decoder{File: path, UnknownKeysWarn: true}
	for _, root := range d.Documents(text) {
		yamlfile.Decode(d, root, &file)
	}
	var sections []Section
	for _, category := range file.Changelog.Categories {
		if strings.TrimSpace(category.Title) == "" {
			d.Problems = append(d.Problems, yamlfile.Problem{Message: path + ": a category needs a title"})
		}
		if len(category.Labels) > 0 {
			sections = append(sections, Section{
				Title: category.Title, Labels: category.Labels,
				ExcludeLabels: category.Exclude.Labels, ExcludeAuthors: category.Exclude.Authors,
			})
		}
	}
	c.Excluded = file.Changelog.Exclude
	if len(sections) > 0 && len(own.Sections) == 0 {
		c.Sections = slices.Concat(sections, []Section{{Title: "Other Changes"}})
		// The categories alone place a pull request.
		c.Labels.Urgent = cmp.Or(own.Labels.Urgent, &[]string{})
		c.Labels.None = cmp.Or(own.Labels.None, &[]string{})
	}
	return d.Result().Err()
}
