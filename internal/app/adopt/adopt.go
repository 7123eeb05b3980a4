// Package adopt works out the configuration that fits a project, from what its people already write.
package adopt

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/git/versions"
	"github.com/relnotes/relnotes/internal/input/deps"
)

// MapsFolder is where a new project keeps its maps. No folder of the project's own is likely to have the name.
const MapsFolder = ".relnotes/maps"

// Evidence is what is known of a project. Any part may be missing.
type Evidence struct {
	// Root is the top of the checkout.
	Root string
	// Name is the repository's, without its owner.
	Name string
	// Pulls were merged lately.
	Pulls []snapshot.PullRequest
	// Templates are those for pull requests.
	Templates []string
	// Messages are those of the mainline's latest commits.
	Messages []string
	// Tags are the newest first, if the order is known.
	Tags []string
}

// A Plan is a configuration, with the reason for each part.
type Plan struct {
	Preset   string
	settings []Setting
	// Untranslated are the keys of Release Drafter's configuration that have no counterpart.
	Untranslated []string
	// Main is the product that the top-level keys describe.
	Main Product

	choices choices
}

// A Setting is some lines of YAML. Its reason holds none of the project's own words, so it can be a comment.
type Setting struct{ Reason, YAML string }

func (p *Plan) set(reason, format string, args ...any) {
	p.settings = append(p.settings, Setting{reason, fmt.Sprintf(format, args...)})
}

func (p *Plan) setList(reason, key string, values []string) {
	if len(values) > 0 && !p.sets(key) {
		p.set(reason, "%s: %s", key, list(values))
	}
}

// readReleaseYML has only what GitHub's file says. It is nil if there is none.
func readReleaseYML(root string) (*config.Config, error) {
	if config.FindReleaseYML(root) == "" {
		return nil, nil
	}
	return config.Parse("", "release-yml: true", "", root)
}

// Settings are in the order of the file.
func (p Plan) Settings() []Setting { return slices.Concat(p.settings, p.choices.settings()) }

// Text is the configuration file.
func (p Plan) Text() string {
	text := fmt.Sprintf("# The configuration of relnotes. Its keys override those that \"relnotes preset show %s\" prints.\n", p.Preset)
	text += fmt.Sprintf("version: %d\n", config.Version)
	for _, s := range p.Settings() {
		text += "\n# " + s.Reason + ".\n" + s.YAML + "\n"
	}
	return text
}

// Fit makes the plan. A preset that is given is not guessed.
func Fit(e Evidence, preset string) (Plan, error) {
	drafter, err := readDrafter(e.Root)
	if err != nil {
		return Plan{}, err
	}
	github, err := readReleaseYML(e.Root)
	if err != nil {
		return Plan{}, err
	}
	reason := "A preset was asked for"
	if preset == "" {
		preset, reason = e.style(drafter, github)
	}
	plan := Plan{Preset: preset}
	plan.set(reason, "preset: %s", preset)
	followsGitHub := preset == "github" && github != nil && len(github.Sections) > 0
	if drafter != nil {
		drafter.translate(&plan)
	}
	if github != nil && preset != "github" {
		plan.setList(".github/release.yml has exclusions", "exclude-label", github.Excluded.Labels)
		plan.setList(".github/release.yml has exclusions", "exclude-author", github.Excluded.Authors)
	}
	if !plan.sets("sections") && !followsGitHub {
		e.addSections(&plan)
	}
	isUnread := func(message string) bool { // that preset reads typed commits unasked
		return isDirect(message) && (preset != "conventional" || !isConventional(titleIn(message)))
	}
	if direct := count(e.Messages, isUnread); isShare(direct, len(e.Messages), 25) && !plan.usesBlocks() {
		reason := fmt.Sprintf("%d of the last %d commits name no pull request", direct, len(e.Messages))
		plan.choices.directCommits = Setting{reason, "direct-commits: true"}
	}
	e.addProducts(&plan)
	if manifests := e.manifests(); len(manifests) > 0 && !slices.Equal(manifests, []string{"go.mod"}) {
		plan.set("The checkout has manifests that name dependencies", "manifest: %s", list(manifests))
	}
	plan.set("Maps, the files that correct notes, go here", "maps: %s", list([]string{MapsFolder}))
	plan.set("Bots write no notes", "check: {skip-bots: true}")
	return plan, nil
}

func (p Plan) sets(key string) bool {
	return slices.ContainsFunc(p.settings, func(s Setting) bool { return strings.HasPrefix(s.YAML, key+":") })
}

func (p Plan) usesBlocks() bool {
	return !slices.Contains([]string{"github", "conventional", "kubebuilder"}, p.Preset)
}

// TagGlob is how a workflow names the tags of releases.
func (e Evidence) TagGlob(prefix string) string {
	for _, tag := range e.Tags {
		if v, isVersion := versions.Parse(tag); isVersion && v.Prefix == prefix {
			lead := tag[:len(prefix)+strings.IndexAny(tag[len(prefix):], "0123456789")]
			if lead == prefix {
				lead += "[0-9]"
			}
			return lead + "*" + strings.Repeat(".*", min(v.Numbers(), 3)-1)
		}
	}
	return prefix + "v*.*.*"
}

func (e Evidence) manifests() []string {
	var found []string
	for _, name := range deps.Names() {
		files := deps.Files{}
		for _, file := range append(deps.Companions(name, true), name) {
			if text, err := textfile.Read(filepath.Join(e.Root, file)); err == nil {
				files[file] = text
			}
		}
		required, _ := deps.Read(name, files) // one that cannot be read names nothing
		if slices.ContainsFunc(slices.Collect(maps.Values(required)), deps.Requirement.IsExternal) {
			found = append(found, name)
		}
	}
	return found
}

func count[T any](all []T, passes func(T) bool) int {
	passed := 0
	for _, item := range all {
		if passes(item) {
			passed++
		}
	}
	return passed
}

func isShare(part, whole, percent int) bool { return part > 0 && part*100 >= whole*percent }

var bareWord = regexp.MustCompile(`^[A-Za-z][\w./-]*(?: [\w./-]+)*$`)

// quoted makes any text one YAML value.
func quoted(text string) string {
	if bareWord.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSpace(out.String())
}

func list(texts []string) string {
	var values []string
	for _, text := range texts {
		if value := quoted(text); !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return "[" + strings.Join(values, ", ") + "]"
}

func sectionsYAML(sections []config.Section) string {
	text := "sections:"
	for _, s := range sections {
		text += "\n  - {title: " + quoted(s.Title)
		if len(s.Kinds) > 0 {
			text += ", kinds: " + list(s.Kinds)
		}
		if len(s.Labels) > 0 {
			text += ", labels: " + list(s.Labels)
		}
		text += "}"
	}
	return text
}
