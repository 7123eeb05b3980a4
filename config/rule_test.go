package config

import (
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/files/yamlfile"
)

func TestARulesTitleIsARegularExpression(t *testing.T) {
	const want = "c.yaml:2: title must be a regular expression (error parsing regexp: missing closing ]"
	if _, err := load(t, "rules:\n  - {title: '[a', skip: true}"); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestCategoriesMoveTheVersion(t *testing.T) {
	categories := func() File {
		return File{Name: "release.yml", Text: `changelog:
  categories:
    - {title: Breaking Changes, labels: [compat]}
    - {title: Non-breaking features, labels: [shiny, "*"]}`}
	}
	for text, wantMajor := range map[string]bool{"": true, "bump: {major: [huge]}": false} {
		c, err := Choice{Preset: "github"}.Combine(File{Name: "c.yaml", Text: text}, categories)
		must(t, err)
		major, minor := c.Rules().MajorBump, c.Rules().MinorBump
		if slices.Contains(major, "compat") != wantMajor || slices.Contains(major, "shiny") || !slices.Contains(minor, "shiny") {
			t.Errorf("%q: major %q, minor %q", text, major, minor)
		}
	}
}

func TestARuleNeedsAConditionAndAnEffect(t *testing.T) {
	for text, want := range map[string]string{
		"{skip: true}":            "a rule needs a condition",
		"{label: a}":              "a rule needs an effect",
		"{label: a, strip: true}": "the rule needs a title",
	} {
		d := &yamlfile.Decoder{File: "c.yaml", Check: func(d *yamlfile.Decoder, decoded any, keys yamlfile.Keys) {
			decoded.(*Rule).check(d, keys)
		}}
		yamlfile.Decode(d, d.Documents(text)[0], &Rule{})
		if err := d.Result().Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
