package adopt

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch/snapshot"
)

// saying matches a label with these words, after any emoji and such a prefix as "type: " or "C-".
func saying(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?::\w+:|\PL)*(?:(?:type|kind|category|changelog|release[- ]notes?|rn|pr|tag|change|semver|[ckt])\PL+)?` +
		`(?::\w+:|\PL)*(?:` + words + `)(?::\w+:|\PL)*$`)
}

// A meaning is a heading, and the labels that projects use for it.
type meaning struct {
	title  string
	kinds  []string
	labels *regexp.Regexp
}

var (
	meanings = []meaning{
		{"Security", []string{"security"}, saying(`security|vulnerability`)},
		{"Deprecations", []string{"deprecation"}, saying(`deprecat(?:ion|ed)s?`)},
		{"New Features", []string{"feature"}, saying(`feat|(?:new.)?features?|feature.request|enhancements?|improvements?|added`)},
		{"Bug Fixes", []string{"bug", "regression"}, saying(`bugs?|bug.?fix(?:es)?|fix(?:es|ed)?|regression|defect`)},
		{"Performance", []string{"performance"}, saying(`perf|performance|optimi[sz]ation`)},
		{"Documentation", []string{"documentation"}, saying(`docs?|documentation`)},
		{"Dependency Updates", []string{"dependencies"}, saying(`deps|dependenc(?:y|ies)(?:.(?:upgrade|update))?`)},
	}
	saysBreaking = saying(`breaking(?:.changes?)?|backwards?.incompatible`)
	saysNoNote   = saying(`(?:skip|no|ignore|exclude|omit)\PL*(?:from.|for.|in.)?(?:change.?log|release.?notes?|news|release)|` +
		`(?:change.?log|release.?notes?)\PL*(?:skip|none|ignore|no|not.needed|not.required)`)
)

// addSections gives headings to the project's own labels, unless the preset has one for them all.
func (e Evidence) addSections(plan *Plan) {
	if plan.Preset != "github" && plan.Preset != "kubernetes" {
		return
	}
	base, err := config.Resolve("", plan.Preset, e.Root)
	if err != nil {
		return
	}
	rules := base.Rules()
	var used []string
	for _, pull := range e.Pulls {
		used = append(used, pull.Labels...)
	}
	slices.Sort(used)
	used = slices.Compact(used)
	matching := func(pattern *regexp.Regexp, known []string) []string {
		return slices.DeleteFunc(slices.Clone(used), func(label string) bool {
			return !pattern.MatchString(label) || slices.Contains(known, strings.ToLower(label))
		})
	}

	urgent, none := matching(saysBreaking, rules.UrgentLabels), matching(saysNoNote, rules.NoneLabels)
	if len(urgent)+len(none) > 0 {
		plan.set("The project has its own labels for breaking changes, or for needing no note", "labels:\n  urgent: %s\n  none: %s",
			list(slices.Concat(urgent, rules.UrgentLabels)), list(slices.Concat(none, rules.NoneLabels)))
	}
	hasKind := func(pull snapshot.PullRequest) bool {
		return slices.ContainsFunc(pull.Labels, func(label string) bool { return strings.HasPrefix(label, rules.KindPrefix) })
	}
	if plan.Preset == "kubernetes" && (len(e.Pulls) == 0 || isShare(count(e.Pulls, hasKind), len(e.Pulls), 25)) {
		return
	}

	var sections []config.Section
	var features []string
	isNeeded := plan.Preset == "kubernetes"
	for _, m := range meanings {
		section := config.Section{Title: m.title, Kinds: m.kinds}
		if at := slices.IndexFunc(base.Sections, func(s config.Section) bool { return s.Title == m.title }); at >= 0 {
			section = base.Sections[at]
		}
		own := matching(m.labels, section.Labels)
		isNeeded = isNeeded || len(own) > 0
		section.Labels = slices.Concat(own, section.Labels)
		sections = append(sections, section)
		if m.kinds[0] == "feature" {
			features = own
		}
	}
	if isNeeded {
		plan.set("The preset's headings do not fit the project's labels", "%s", sectionsYAML(append(sections, config.Section{Title: "Other Changes"})))
	}
	if len(features) > 0 {
		plan.set("The project has its own labels for features", "bump: {minor: %s}", list(slices.Concat(features, rules.MinorBump)))
	}
}
