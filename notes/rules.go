package notes

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/titles"
)

// Rules are a project's conventions. Start from DefaultRules. Labels and logins match in any letter case.
type Rules struct {
	KindPrefix, SIGPrefix, AreaPrefix string
	// SIGName is the word before a note's groups.
	SIGName string
	// Sections are the headings in order. A note goes under the first that takes it.
	Sections []SectionRule
	// Spellings are the words of labels that are not written with just a first capital.
	Spellings []string
	// BlockNames name the fenced blocks that hold notes.
	BlockNames               []string
	UrgentLabels, NoneLabels []string
	// Bots are patterns, with "*", for the logins that open backports for other people. Apps always count.
	Bots []string
	// NonePhrases are more texts that say, like NONE, that no note is needed.
	NonePhrases []string
	// IgnoredWarnings are the codes of those to leave out of the account.
	IgnoredWarnings []string
	Readers         []Reader
	// TitleRules say what a title, label or author means. For one field, the first that applies wins.
	TitleRules []TitleRule
	// SilentTypes are those of conventional titles that need no note.
	SilentTypes []string
	// DirectCommits reads a commit without a pull request like a title.
	DirectCommits bool
	// TypedCommits does so only for a commit whose subject has a type that is published.
	TypedCommits bool
	// PlainLayout leaves out Kubernetes' "Changelog since" and "Changes by Kind", and empty lists of dependencies.
	PlainLayout bool
	// FoldUpdates gives one entry for a bot's updates of one dependency, where titles are notes.
	FoldUpdates bool
	// UrgentKinds are the types of blocks, and the tags of lines, that make a note urgent.
	UrgentKinds []string
	// UrgentTitle is the heading of urgent notes.
	UrgentTitle string
	// ShowAreas names a note's areas after its entry.
	ShowAreas bool
	// MajorBump and MinorBump are the kinds and labels that call for such a version. "urgent" stands for any urgent note.
	MajorBump, MinorBump []string
}

// A SectionRule is one heading and what it takes.
type SectionRule struct {
	Title string
	Kinds []string
	// Labels are whole labels, such as "bug". "*" takes any note.
	Labels []string
	// ExcludeLabels and ExcludeAuthors send a note on to the next rule.
	ExcludeLabels, ExcludeAuthors []string
	// OtherKinds stands for one heading for each kind that no rule names. Title is not used.
	OtherKinds bool
}

// takesRest is true of a heading that names nothing: it takes the notes that no other does.
func (s SectionRule) takesRest() bool { return !s.OtherKinds && len(s.Kinds)+len(s.Labels) == 0 }

const (
	uncategorized = "Uncategorized"
	urgentTitle   = "Urgent Upgrade Notes"
)

// DefaultRules are Kubernetes' conventions.
func DefaultRules() Rules {
	return Rules{
		KindPrefix: "kind/", SIGPrefix: "sig/", AreaPrefix: "area/", SIGName: "SIG",
		Sections: []SectionRule{
			{Title: "Deprecation", Kinds: []string{"deprecation"}},
			{Title: "API Change", Kinds: []string{"api-change"}},
			{Title: "Feature", Kinds: []string{"feature"}},
			{Title: "Design", Kinds: []string{"design"}},
			{Title: "Documentation", Kinds: []string{"documentation"}},
			{Title: "Failing Test", Kinds: []string{"failing-test"}},
			{Title: "Bug or Regression", Kinds: []string{"bug", "regression"}},
			{OtherKinds: true},
			{Title: "Other (Cleanup or Flake)", Kinds: []string{"cleanup", "flake"}},
			{Title: uncategorized},
		},
		Spellings:    []string{"API", "AWS", "CLI", "GCP", "OpenStack", "VMware", "vSphere"},
		BlockNames:   []string{"release-note"},
		UrgentLabels: []string{"release-note-action-required"},
		NoneLabels:   []string{"release-note-none"},
		Bots:         []string{"*-bot", "*-robot"},
		SilentTypes:  titles.SilentTypes(),
		UrgentTitle:  urgentTitle,
		MajorBump:    []string{"breaking", "breaking-change"},
		MinorBump:    []string{"urgent", "api-change", "feature", "deprecation"},
	}
}

func (r *Rules) blockName() string { return append(slices.Clip(r.BlockNames), "release-note")[0] }

// displayName turns "api-machinery" into "API Machinery".
func displayName(label string, spellings []string) string {
	words := strings.FieldsFunc(label, func(c rune) bool { return c == '-' || unicode.IsSpace(c) })
	for i, word := range words {
		words[i] = cmp.Or(firstAmong(spellings, []string{word}), capitalize(word))
	}
	return cmp.Or(strings.Join(words, " "), label)
}

func capitalize(text string) string {
	if first, size := utf8.DecodeRuneInString(text); unicode.IsLetter(first) {
		return string(unicode.ToTitle(first)) + text[size:]
	}
	return text
}

// IsBot is true of an app, and of a login that matches Bots.
func (r *Rules) IsBot(login string) bool {
	return strings.HasSuffix(login, appSuffix) || slices.ContainsFunc(r.Bots, func(pattern string) bool {
		matched, _ := path.Match(strings.ToLower(pattern), strings.ToLower(login)) // a bad pattern matches nothing
		return matched
	})
}

// firstAmong returns the first of names that is among the others in any letter case, or "".
func firstAmong(names, others []string) string {
	for _, name := range names {
		if slices.ContainsFunc(others, func(other string) bool { return strings.EqualFold(name, other) }) {
			return name
		}
	}
	return ""
}

// hasPrefix is false of an empty prefix, which turns such labels off.
func hasPrefix(label, prefix string) bool {
	return prefix != "" && len(label) >= len(prefix) && strings.EqualFold(label[:len(prefix)], prefix)
}

// withPrefix returns what follows the prefix in the labels that have it.
func withPrefix(labels []string, prefix string) []string {
	var names []string
	for _, label := range labels {
		if name, ok := strings.CutPrefix(strings.ToLower(label), strings.ToLower(prefix)); ok && prefix != "" {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return nameSet(names)
}

// nameSet sorts names and drops repeats and empty ones. It is never nil, so JSON shows a list.
func nameSet(names []string) []string {
	set := []string{}
	for _, name := range names {
		if name = description.Clean(name); name != "" {
			set = append(set, name)
		}
	}
	slices.Sort(set)
	return slices.Compact(set)
}
