package adopt

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/files/yamlfile"
)

// A drafter is the configuration of Release Drafter.
type drafter struct {
	Categories    []category `json:"categories"`
	ExcludeLabels []string   `json:"exclude-labels"`
	IncludeLabels []string   `json:"include-labels"`
	IncludePaths  []string   `json:"include-paths"`
	TagPrefix     string     `json:"tag-prefix"`
	Resolver      struct {
		Major labelled `json:"major"`
		Minor labelled `json:"minor"`
	} `json:"version-resolver"`

	// others are the keys that are not read.
	others []string
}

type labelled struct {
	Labels []string `json:"labels"`
}

type category struct {
	Title  string   `json:"title"`
	Label  []string `json:"label"`
	Labels []string `json:"labels"`
}

// readDrafter returns nil if the project has none.
func readDrafter(root string) (*drafter, error) {
	for _, name := range []string{"release-drafter.yml", "release-drafter.yaml"} {
		path := filepath.Join(root, ".github", name)
		if _, err := os.Stat(path); err != nil {
			continue
		}
		text, err := textfile.Read(path)
		if err != nil {
			return nil, err
		}
		found := &drafter{}
		decoder := &yamlfile.Decoder{File: path, UnknownKeysWarn: true, Check: found.noteOtherKeys}
		for _, document := range decoder.Documents(text) {
			yamlfile.Decode(decoder, document, found)
		}
		return found, decoder.Result().Err()
	}
	return nil, nil
}

func (d *drafter) noteOtherKeys(_ *yamlfile.Decoder, decoded any, keys yamlfile.Keys) {
	switch decoded.(type) {
	case *drafter:
		d.addOthers("", keys.Mapping, "categories", "exclude-labels", "include-labels", "include-paths", "tag-prefix", "version-resolver")
	case *category:
		d.addOthers("categories.", keys.Mapping, "title", "label", "labels")
	}
}

func (d *drafter) addOthers(path string, mapping *yaml.Node, read ...string) {
	for i := 0; i < len(mapping.Content); i += 2 {
		key := strings.ToLower(mapping.Content[i].Value)
		if !slices.Contains(read, key) && !slices.Contains(d.others, path+key) {
			d.others = append(d.others, path+key)
		}
	}
}

func (d *drafter) translate(plan *Plan) {
	plan.Untranslated = d.others
	var sections []config.Section
	rest := config.Section{Title: "Other Changes"}
	for _, c := range d.Categories {
		labels := slices.Concat(c.Label, c.Labels)
		switch {
		case strings.TrimSpace(c.Title) == "":
		case len(labels) > 0:
			sections = append(sections, config.Section{Title: c.Title, Labels: labels})
		case !slices.Contains(d.others, "categories.when"):
			rest.Title = c.Title
		}
	}
	if len(sections) > 0 {
		plan.set("Release Drafter has categories", "%s", sectionsYAML(append(sections, rest)))
	}
	for _, filter := range []struct {
		key    string
		values []string
	}{{"exclude-label", d.ExcludeLabels}, {"include-label", d.IncludeLabels}, {"path", d.IncludePaths}} {
		if len(filter.values) > 0 {
			plan.set("Release Drafter has a filter", "%s: %s", filter.key, list(filter.values))
		}
	}
	if d.TagPrefix != "" {
		plan.set("Release Drafter has a tag prefix", "tag-prefix: %s", quoted(strings.TrimSuffix(d.TagPrefix, "v")))
	}
	if major, minor := d.Resolver.Major.Labels, d.Resolver.Minor.Labels; len(major)+len(minor) > 0 {
		plan.set("Release Drafter has labels for versions", "bump:\n  major: %s\n  minor: %s", list(major), list(minor))
	}
}
