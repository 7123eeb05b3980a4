package config

import (
	"cmp"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/internal/files/yamlfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
)

// Load reads a file, over its preset. The error lists every fault with its line.
func Load(path string) (*Config, error) { return Resolve(path, "", filepath.Dir(path)) }

// Resolve is Load with a preset that outranks the file's, and a folder of the checkout. The first two may be empty.
func Resolve(path, preset, checkout string) (*Config, error) {
	return Choice{Preset: preset}.Resolve(path, checkout)
}

// Resolve reads a file, which may be "" for none, with the chosen preset and package.
func (ch Choice) Resolve(path, checkout string) (*Config, error) {
	return ch.Combine(readFile(path), releaseYMLIn(checkout))
}

// Parse is Resolve for the text of a file.
func Parse(path, text, preset, checkout string) (*Config, error) {
	return Choice{Preset: preset}.Combine(File{Name: path, Text: text}, releaseYMLIn(checkout))
}

// Combine lays the chosen package's keys over the file's top-level ones, and those over the preset.
// It asks for the project's .github/release.yml only if the result follows that.
func (ch Choice) Combine(file File, releaseYML func() File) (*Config, error) {
	own := &Config{}
	if err := cmp.Or(file.Fault, own.overlay(file.Name, file.Text)); err != nil {
		return nil, err
	}
	chosen, err := ch.packageIn(own)
	if err != nil {
		return nil, err
	}
	own.overlayPackage(chosen)
	c := &Config{Dir: filepath.Dir(file.Name)}
	if filepath.Base(c.Dir) == ".github" {
		c.Dir = filepath.Dir(c.Dir)
	}
	preset := strings.ToLower(cmp.Or(ch.Preset, own.Preset))
	if preset != "" {
		base, err := PresetText(preset)
		if err != nil {
			return nil, err
		}
		if err := c.overlay(preset, base); err != nil {
			return nil, err
		}
	}
	err = c.overlay(file.Name, file.Text)
	c.overlayPackage(chosen)
	c.Preset = preset
	if err != nil || !c.ReleaseYML {
		return c, err
	}
	return c, c.addReleaseYML(releaseYML(), own)
}

// overlay sets the keys that the text has.
func (c *Config) overlay(name, text string) error {
	d := &yamlfile.Decoder{File: name, Check: check}
	for i, root := range d.Documents(text) {
		if i > 0 {
			d.Errorf(root, "a configuration is one YAML document")
			break
		}
		yamlfile.Decode(d, root, c)
	}
	for i := range d.Problems {
		d.Problems[i].IsWarning = false // a configuration is strict
	}
	return d.Result().Err()
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if err != nil || parsed < 0 {
		return errors.New("a time such as 30s or 15m")
	}
	*d = Duration(parsed)
	return nil
}

func (d Duration) String() string { return time.Duration(d).String() }

var blockName = regexp.MustCompile(`^[\w-]+$`)

// check reports the faults that the types cannot.
func check(d *yamlfile.Decoder, decoded any, keys yamlfile.Keys) {
	switch v := decoded.(type) {
	case *Config:
		checkTopLevel(d, v, keys)
		checkPackagesDiffer(d, v)
	case *Package:
		v.keys = keys
		checkTopLevel(d, &v.Config, keys)
		checkPackage(d, v, keys)
	case *Rule:
		v.check(d, keys)
	case interface{ Check() error }: // an Upstream or a ModuleRepo
		if err := v.Check(); err != nil {
			d.Errorf(keys.Mapping, "%v", err)
		}
	case *Section:
		if v.OtherKinds && (v.Title != "" || len(v.Kinds)+len(v.Labels) > 0) {
			d.Errorf(keys.Mapping, "other-kinds takes no other key: its headings are the kinds' own names")
		} else if !v.OtherKinds && strings.TrimSpace(v.Title) == "" {
			d.Errorf(keys.Mapping, "a section needs a title")
		}
	case *DownloadGroup:
		checkGlobs(d, keys, "patterns", v.Patterns)
		if v.Title == "" {
			d.Errorf(keys.Mapping, "a downloads table needs a title")
		}
	case *Image:
		if v.Name == "" {
			d.Errorf(keys.Mapping, "an image needs a name")
		}
		if v.URL != "" && !strings.HasPrefix(v.URL, "https://") && !strings.HasPrefix(v.URL, "http://") {
			d.Errorf(keys.At("url"), "the url of an image must start with https:// or http://")
		}
	case *Check:
		for _, name := range v.Disable {
			checkChoice(d, keys, "disable", name, warning.Codes())
		}
	}
}

func checkTopLevel(d *yamlfile.Decoder, c *Config, keys yamlfile.Keys) {
	if c.Version > Version {
		d.Problems = nil // they are probably keys of the newer format
		d.Errorf(keys.At("version"), "format version %d is newer than the %d that this relnotes reads", c.Version, Version)
	}
	if c.Repo != "" && !pullref.IsRepository(c.Repo) {
		d.Errorf(keys.At("repo"), "repo must be OWNER/NAME; a host can come only from --repo or the environment")
	}
	if c.Preset != "" {
		checkChoice(d, keys, "preset", c.Preset, Presets())
	}
	for _, reader := range c.Readers {
		checkChoice(d, keys, "readers", reader, []string{"blocks", "tagged-lines", "audience-blocks", "changelog-files", "titles", "conventional-titles"})
	}
	if c.Format != "" {
		checkChoice(d, keys, "format", c.Format, []string{"markdown", "json", "html"})
	}
	if _, err := regexp.Compile(c.TagPattern); err != nil {
		d.Errorf(keys.At("tag-pattern"), "tag-pattern is not a regular expression: %v", err)
	}
	for _, name := range c.Blocks {
		if !blockName.MatchString(name) || strings.EqualFold(name, "docs") {
			d.Errorf(keys.At("blocks"), "%q cannot name a note block; use letters, digits and hyphens, and not docs", name)
		}
	}
	if c.Retries != nil && *c.Retries < 0 {
		d.Errorf(keys.At("retries"), "retries cannot be negative")
	}
	if c.Concurrency != nil && (*c.Concurrency < 1 || *c.Concurrency > 100) {
		d.Errorf(keys.At("concurrency"), "concurrency must be from 1 to 100")
	}
	for _, code := range c.IgnoreWarnings {
		checkChoice(d, keys, "ignore-warnings", code, warning.Codes())
	}
	checkGlobs(d, keys, "path", c.Path)
}

func checkChoice(d *yamlfile.Decoder, keys yamlfile.Keys, key, value string, choices []string) {
	if !slices.Contains(choices, strings.ToLower(value)) {
		d.Errorf(keys.At(key), "%s takes %s, not %q%s", key, strings.Join(choices, ", "), value, suggest.DidYouMean(value, choices))
	}
}

func checkGlobs(d *yamlfile.Decoder, keys yamlfile.Keys, key string, globs []string) {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			d.Errorf(keys.At(key), "%q is not a valid glob", glob)
		}
	}
}
