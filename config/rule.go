package config

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/files/yamlfile"
	"github.com/relnotes/relnotes/notes"
)

// A Rule takes effect on a pull request that meets all of its conditions.
type Rule struct {
	Title  Pattern `json:"title,omitempty" jsonschema:"A regular expression for the title, tried after any [branch]."`
	Label  string  `json:"label,omitempty" jsonschema:"A label that the pull request must have."`
	Author string  `json:"author,omitempty" jsonschema:"The login that must have opened it."`

	Kind   string `json:"kind,omitempty" jsonschema:"The kind to give its note."`
	Area   string `json:"area,omitempty" jsonschema:"The area to give its note."`
	Urgent *bool  `json:"urgent,omitempty" jsonschema:"Make its note urgent. With false, neither its title nor a later rule does."`
	Skip   *bool  `json:"skip,omitempty" jsonschema:"It needs no note, unless it has a block or is breaking. With false, nothing later skips it."`
	Strip  bool   `json:"strip,omitempty" jsonschema:"Remove from its text what title matched."`
}

// A Pattern is a regular expression in Go's syntax.
type Pattern string

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Pattern) UnmarshalText(text []byte) error {
	if _, err := regexp.Compile(string(text)); err != nil {
		return fmt.Errorf("a regular expression (%w)", err)
	}
	*p = Pattern(text)
	return nil
}

// check reports a rule that would apply to everything, or do nothing.
func (r *Rule) check(d *yamlfile.Decoder, keys yamlfile.Keys) {
	if len(d.Problems) > 0 { // a key that could not be read would look like a missing one
		return
	}
	hasEffect := r.Kind != "" || r.Area != "" || r.Urgent != nil || r.Skip != nil || r.Strip
	switch {
	case r.Title == "" && r.Label == "" && r.Author == "":
		d.Errorf(keys.Mapping, "a rule needs a condition: title, label or author")
	case !hasEffect:
		d.Errorf(keys.Mapping, "a rule needs an effect: kind, area, urgent, skip or strip")
	case r.Strip && r.Title == "":
		d.Errorf(keys.At("strip"), "strip removes what title matched, so the rule needs a title")
	}
}

// titleRules lists the project's rules, and then its preset's.
func (c *Config) titleRules(preset *Config, kindPrefix string) []notes.TitleRule {
	var rules []notes.TitleRule
	add := func(list []Rule, owner string) {
		for i, rule := range list {
			rules = append(rules, rule.compile(fmt.Sprintf("rule %d of %s", i+1, owner), kindPrefix))
		}
	}
	// A configuration that has no rules of its own is left with its preset's.
	if !reflect.DeepEqual(c.TitleRules, preset.TitleRules) {
		add(c.TitleRules, "the configuration")
	}
	add(preset.TitleRules, "the preset "+c.Preset)
	return rules
}

func (r *Rule) compile(name, kindPrefix string) notes.TitleRule {
	rule := notes.TitleRule{
		Name: name, Label: r.Label, Author: r.Author,
		Kind:   strings.TrimPrefix(strings.ToLower(r.Kind), strings.ToLower(kindPrefix)),
		Area:   strings.ToLower(r.Area),
		Urgent: r.Urgent, Skip: r.Skip, Strip: r.Strip,
	}
	if r.Title != "" {
		rule.Title = regexp.MustCompile(string(r.Title))
	}
	return rule
}
