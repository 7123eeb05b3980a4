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
		Major   labelled `json:"major"`
		Minor   labelled `json:"minor"`
		Default string   `json:"default"`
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

// sections gives a category the kind that its labels mean, for the version and for templates that go by kinds.
func (d *drafter) sections() []config.Section {
	var sections []config.Section
	rest := config.Section{Title: "Other Changes"}
	for _, c := range d.Categories {
		section := config.Section{Title: c.Title, Labels: slices.Concat(c.Label, c.Labels)}
		switch {
		case strings.TrimSpace(c.Title) == "":
		case len(section.Labels) > 0:
			if at := slices.IndexFunc(meanings, func(m meaning) bool { return m.labels.MatchString(section.Labels[0]) }); at >= 0 {
				section.Kinds = meanings[at].kinds[:1]
			}
			sections = append(sections, section)
		case !slices.Contains(d.others, "categories.when"):
			rest.Title = c.Title
		}
	}
	if len(sections) == 0 {
		return nil
	}
	return append(sections, rest)
}

func (d *drafter) translate(plan *Plan) {
	plan.Untranslated = d.others
	if d.Resolver.Default != "" && d.Resolver.Default != "patch" {
		plan.Untranslated = append(plan.Untranslated, "version-resolver.default")
	}
	if sections := d.sections(); len(sections) > 0 && plan.Preset == "github" {
		plan.set("Release Drafter has categories", "%s", sectionsYAML(sections))
	} else if len(sections) > 0 {
		plan.Untranslated = append(plan.Untranslated, "categories")
	}
	plan.setList("Release Drafter has a filter", "exclude-label", d.ExcludeLabels)
	plan.setList("Release Drafter has a filter", "include-label", d.IncludeLabels)
	plan.setList("Release Drafter has a filter", "path", d.IncludePaths)
	if d.TagPrefix != "" {
		plan.Main.TagPrefix = strings.TrimSuffix(d.TagPrefix, "v")
		plan.set("Release Drafter has a tag prefix", "tag-prefix: %s", quoted(plan.Main.TagPrefix))
	}
	major, minor := d.Resolver.Major.Labels, d.Resolver.Minor.Labels
	if len(major)+len(minor) == 0 {
		return
	}
	if plan.Preset != "github" { // the notes themselves still call for a version
		major = append(major, "urgent")
		minor = append(minor, "feature")
	}
	plan.set("Release Drafter has labels for versions", "bump:\n  major: %s\n  minor: %s", list(major), list(minor))
}
