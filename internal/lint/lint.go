// Package lint finds what is wrong or doubtful in notes, from the same release that a document is made of.
package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// The levels of a finding.
const (
	Error   = "error"
	Warning = "warning"
)

// A Finding is one problem and its fix. It is about a pull request, a file, or the range as a whole.
type Finding struct {
	Level       string `json:"level"`
	Rule        string `json:"rule"`
	PullRequest int    `json:"pull_request,omitempty"`
	File        string `json:"file,omitempty"`
	Line        int    `json:"line,omitempty"`
	Message     string `json:"message"`
	Fix         string `json:"fix,omitempty"`
}

// The warnings that are not about a note's wording.
const (
	NoKind        = "no-kind"
	openBlock     = "open-block"
	labelConflict = "label-conflict"
)

// WarningNames lists the warnings that can be turned off.
func WarningNames() []string {
	names := []string{NoKind, openBlock, labelConflict}
	for _, rule := range wordingRules() {
		names = append(names, rule.name)
	}
	return names
}

// PullRequest checks one pull request by itself, and previews its entries. The options must have rules.
func PullRequest(snap *snapshot.Snapshot, number int, opts notes.Options, disabled []string) (Report, error) {
	release, err := notes.Preview(snap, number, opts)
	if err != nil {
		return Report{}, err
	}
	report, d := Range(snap, release, opts.Rules, disabled), release.Account.PullRequests[0]
	preview := Preview{PullRequest: number, Outcome: string(d.Outcome), Reason: d.Reason}
	for _, note := range release.Notes {
		preview.Heading, preview.Entry = Heading(note), templates.Entry(release, note, templates.Options{NoLinks: true})
		if number == 0 {
			preview.Entry = markdown.Item(note.Text, "", markdown.ItemColumn) // a bare description has nothing to cite
		}
		report.Previews = append(report.Previews, preview)
	}
	if len(release.Notes) == 0 && d.Outcome != notes.NoNote {
		report.Previews = append(report.Previews, preview)
	}
	return report, nil
}

// Heading is the one that a note stands under.
func Heading(note notes.Note) string {
	if note.Urgent {
		return "Urgent Upgrade Notes"
	}
	return note.Section
}

// Range checks every pull request of a release.
func Range(snap *snapshot.Snapshot, release *notes.Release, rules *notes.Rules, disabled []string) Report {
	labels := map[int][]string{}
	for _, pr := range snap.PullRequests {
		labels[pr.Number] = pr.Labels
	}
	var findings []Finding
	for _, d := range release.Account.PullRequests {
		findings = append(findings, checkOutcome(d, labels[d.Number], rules)...)
	}
	for _, note := range release.Notes {
		findings = append(findings, checkNote(note, rules)...)
	}
	for _, warning := range release.Account.Warnings {
		findings = append(findings, fromAccount(warning))
	}
	findings = slices.DeleteFunc(findings, func(f Finding) bool {
		return slices.ContainsFunc(disabled, func(name string) bool { return strings.EqualFold(name, f.Rule) })
	})
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.PullRequest - b.PullRequest })
	return Report{Findings: findings}
}

func checkOutcome(d notes.Disposition, labels []string, rules *notes.Rules) []Finding {
	has := func(label string) bool {
		return slices.ContainsFunc(labels, func(other string) bool { return strings.EqualFold(label, other) })
	}
	f := Finding{Level: Error, PullRequest: d.Number}
	switch {
	case d.Outcome == notes.NoNote:
		f.Rule, f.Message = "no-note", "it has no release note: "+d.Reason
		f.Fix = fmt.Sprintf("in a fenced %s block, say what users will notice, or write NONE if they will not", rules.BlockNames[0])
	case d.Outcome == notes.None && has(rules.KindPrefix+"deprecation"):
		f.Rule, f.Message, f.Fix = "silent-deprecation", "it is a deprecation, but gives no note", "say what is deprecated and what replaces it"
	case d.Outcome == notes.None && has("release-note") && !slices.ContainsFunc(rules.NoneLabels, has):
		f.Level, f.Rule, f.Message, f.Fix = Warning, labelConflict, "it has the label release-note, but "+d.Reason, "write the note, or remove the label"
	default:
		return nil
	}
	return []Finding{f}
}

func checkNote(note notes.Note, rules *notes.Rules) []Finding {
	var findings []Finding
	warn := func(rule, message, fix string) {
		findings = append(findings, Finding{Level: Warning, Rule: rule, PullRequest: note.MergedIn, Message: message, Fix: fix})
	}
	if len(note.Kinds) == 0 {
		warn(NoKind, "the note has no kind", fmt.Sprintf("add a label such as %sbug or %[1]sfeature", rules.KindPrefix))
	}
	for _, rule := range wordingRules() {
		// An urgent note is often an instruction, which has no past tense.
		if message, fix := rule.check(note.Text); message != "" && (rule.name != tenseRule || !note.Urgent) {
			warn(rule.name, message, fix)
		}
	}
	return findings
}

// fromAccount gives a rule and a fix to the warnings of the parser itself.
func fromAccount(warning string) Finding {
	f := Finding{Level: Warning, Rule: "account", Message: warning}
	if _, err := fmt.Sscanf(warning, "#%d: ", &f.PullRequest); err == nil {
		_, f.Message, _ = strings.Cut(warning, ": ")
	}
	switch {
	case strings.HasPrefix(f.Message, "its block is never closed"):
		f.Rule, f.Fix = openBlock, "end the block with a line of three backticks"
	case strings.HasPrefix(f.Message, "its block may end"):
		f.Rule, f.Fix = openBlock, "give code in a note a language, and leave a blank line after the block"
	case strings.HasPrefix(f.Message, "the label "), strings.HasPrefix(f.Message, "it has the label "):
		f.Rule, f.Fix = labelConflict, "remove the label, or make the block agree with it"
	}
	return f
}
