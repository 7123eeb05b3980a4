// Package lint finds what is wrong or doubtful in notes, from the same release that a document is made of.
package lint

import (
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// AddDescription checks one that has no pull request yet.
func (r *Report) AddDescription(title, body string, labels []string) error {
	if len(labels) == 0 && kindsComeFromLabels(r.rules) {
		r.disabled = append(slices.Clip(r.disabled), warning.NoKind) // the labels are not known, rather than absent
	}
	snap := &snapshot.Snapshot{PullRequests: []snapshot.PullRequest{{Title: title, Body: body, Labels: labels}}}
	return r.AddPullRequest(snap, 0, notes.Options{Rules: r.rules})
}

// AddPullRequest checks one pull request by itself, and previews its entries.
func (r *Report) AddPullRequest(snap *snapshot.Snapshot, number pullref.Number, opts notes.Options) error {
	release, err := notes.Preview(snap, int(number), opts)
	if err != nil {
		return err
	}
	r.AddRange(snap, release)
	r.offerBlocks(snap, int(number), release.Notes)
	d := release.Account.PullRequests[0]
	preview := Preview{PullRequest: d.Number, Outcome: string(d.Outcome), Reason: d.Reason}
	for _, note := range release.Notes {
		preview.Heading = release.Heading(note)
		preview.Entry = templates.Entry(release, note, templates.Options{NoLinks: true})
		if number == 0 {
			preview.Entry = markdown.Item(note.Text, "", markdown.ItemColumn) // a bare description has nothing to cite
		}
		r.Previews = append(r.Previews, preview)
	}
	if len(release.Notes) == 0 && d.Outcome != notes.NoNote {
		r.Previews = append(r.Previews, preview)
	}
	return nil
}

// AddRange checks every pull request of a release.
func (r *Report) AddRange(snap *snapshot.Snapshot, release *notes.Release) {
	labels := map[int][]string{}
	isExcused := map[int]bool{}
	for _, pr := range snap.PullRequests {
		labels[pr.Number] = pr.Labels
		isExcused[pr.Number] = r.SkipBots && (pr.Author.IsApp || r.rules.IsBot(pr.Author.Login))
	}
	var findings []Finding
	for _, d := range release.Account.PullRequests {
		if !isExcused[d.Number] {
			findings = append(findings, checkOutcome(d, labels[d.Number], r.rules)...)
		}
	}
	for _, note := range release.Notes {
		if note.Number == 0 && note.Commit != "" { // a commit can no longer be changed
			continue
		}
		if release.OtherRepository(note) != "" { // its words are another project's
			continue
		}
		findings = append(findings, checkNote(note, r.rules)...)
		findings = append(findings, wordingOverLabel(note, r.mapsOf[note.WrittenIn()], r.rules)...)
	}
	for _, w := range release.Account.WarningDetails {
		if w.Code != warning.Map { // AddMapProblems has those
			findings = append(findings, fromAccount(w))
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.PullRequest - b.PullRequest })
	r.add(findings...)
}

func checkOutcome(d notes.Disposition, labels []string, rules *notes.Rules) []Finding {
	has := func(label string) bool { return containsFold(labels, label) }
	f := Finding{Level: Error, PullRequest: d.Number}
	switch {
	case d.Outcome == notes.NoNote:
		f.Rule, f.Message = "no-note", "it has no release note: "+d.Reason
		f.Fix = howToWriteANote(rules)
	case d.Outcome == notes.None && has(rules.KindPrefix+"deprecation"):
		f.Rule, f.Message = "silent-deprecation", "it is a deprecation, but gives no note"
		f.Fix = "say what is deprecated and what replaces it"
	case d.Outcome == notes.None && has("release-note") && !slices.ContainsFunc(rules.NoneLabels, has):
		f.Level = Warning
		f.Rule, f.Message = warning.LabelConflict, "it has the label release-note, but "+d.Reason
		f.Fix = "write the note, or remove the label"
	default:
		return nil
	}
	f.Code = f.Rule
	return []Finding{f}
}

func checkNote(note notes.Note, rules *notes.Rules) []Finding {
	var findings []Finding
	warn := func(code, message, fix string) {
		findings = append(findings, Finding{Level: Warning, Rule: code, Code: code, PullRequest: note.MergedIn, Message: message, Fix: fix})
	}
	if len(note.Kinds) == 0 {
		warn(warning.NoKind, "the note has no kind", howToGiveAKind(rules))
	}
	for _, rule := range wordingRules(note.Urgent) {
		if s, found := firstWarning(rule.find(note.Text)); found {
			warn(rule.code, s.message, s.fix)
		}
	}
	return findings
}

func fromAccount(w notes.Warning) Finding {
	f := Finding{Level: Warning, Rule: "account", Code: w.Code, PullRequest: w.PullRequest, File: w.File, Line: w.Line, Message: w.Message, Fix: w.Fix}
	if w.Code == warning.OpenBlock || w.Code == warning.LabelConflict {
		f.Rule = w.Code
	}
	return f
}
