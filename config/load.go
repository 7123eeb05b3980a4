package config

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/files/yamlfile"
	"github.com/relnotes/relnotes/internal/warning"
)

// Find looks for the file in dir and, within a checkout, in the folders above. It returns "" if there is none.
func Find(dir string) string {
	for _, folder := range upToCheckoutRoot(dir) {
		for _, name := range []string{".relnotes", filepath.Join(".github", "relnotes")} {
			base := filepath.Join(folder, name)
			entries, _ := os.ReadDir(filepath.Dir(base)) // a folder that cannot be read holds no configuration
			for _, entry := range entries {
				if lower := strings.ToLower(entry.Name()); lower == filepath.Base(base)+".yaml" || lower == filepath.Base(base)+".yml" {
					return filepath.Join(filepath.Dir(base), entry.Name())
				}
			}
		}
	}
	return ""
}

func upToCheckoutRoot(dir string) []string {
	full, _ := filepath.Abs(dir)
	for folders := []string{dir}; ; folders = append(folders, filepath.Join(folders[len(folders)-1], "..")) {
		if _, err := os.Stat(filepath.Join(full, ".git")); err == nil {
			return folders
		}
		if full == filepath.Dir(full) {
			return folders[:1]
		}
		full = filepath.Dir(full)
	}
}

// Load reads a file, over its preset. The error lists every fault with its line.
func Load(path string) (*Config, error) { return Resolve(path, "", filepath.Dir(path)) }

// Resolve is Load with a preset that outranks the file's, and a folder of the checkout. The first two may be empty.
func Resolve(path, preset, checkout string) (*Config, error) {
	text := ""
	if path != "" {
		var err error
		if text, err = textfile.Read(path); err != nil {
			return nil, err
		}
	}
	return Parse(path, text, preset, checkout)
}

// Parse is Resolve for the text of a file.
func Parse(path, text, preset, checkout string) (*Config, error) {
	own := &Config{}
	if err := own.overlay(path, text); err != nil {
		return nil, err
	}
	c := &Config{Dir: filepath.Dir(path)}
	if filepath.Base(c.Dir) == ".github" {
		c.Dir = filepath.Dir(c.Dir)
	}
	preset = strings.ToLower(cmp.Or(preset, own.Preset))
	if preset != "" {
		base, err := PresetText(preset)
		if err != nil {
			return nil, err
		}
		if err := c.overlay(preset, base); err != nil {
			return nil, err
		}
	}
	err := c.overlay(path, text)
	c.Preset = preset
	if found := FindReleaseYML(checkout); err == nil && c.ReleaseYML && found != "" {
		err = c.addReleaseYML(found, own)
	}
	return c, err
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

var (
	ownerAndName = regexp.MustCompile(`^[\w.-]+/[\w.-]+$`)
	blockName    = regexp.MustCompile(`^[\w-]+$`)
)

// check reports the faults that the types cannot.
func check(d *yamlfile.Decoder, decoded any, keys yamlfile.Keys) {
	switch v := decoded.(type) {
	case *Config:
		checkTopLevel(d, v, keys)
	case *Section:
		if v.OtherKinds && (v.Title != "" || len(v.Kinds)+len(v.Labels) > 0) {
			d.Errorf(keys.Mapping, "other-kinds stands alone: its headings are the kinds' own names")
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
	if c.Repo != "" && !ownerAndName.MatchString(c.Repo) {
		d.Errorf(keys.At("repo"), "repo must be OWNER/NAME; a host can come only from --repo or the environment")
	}
	if c.Preset != "" {
		checkChoice(d, keys, "preset", c.Preset, Presets())
	}
	for _, reader := range c.Readers {
		checkChoice(d, keys, "readers", reader, []string{"blocks", "tagged-lines", "audience-blocks", "titles", "conventional-titles"})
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
