package notes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/ledger"
)

// Explain says, a sentence at a time, why a pull request is in or out and where the parts of its notes came from.
func (r *Range) Explain(number int) []string {
	item := r.history.ledger.Pull(number)
	if item == nil {
		return []string{fmt.Sprintf("#%d is not in the range: no merged pull request with that number has its merge commit there.", number)}
	}
	lines := []string{fmt.Sprintf("#%d %s", number, r.history.of(item).base.Title), item.Pull.URL}
	d := r.byItem[item]
	if d == nil {
		return slices.Concat(lines, r.explainOutsider(item), r.explainWarnings(number))
	}
	if commit := r.history.ledger.Commit(d.occurrence().At); d.occurrence().Via == ledger.Merged && !commit.IsVirtual {
		lines = append(lines, fmt.Sprintf("In the range: it was merged into %s, and its commit %s is there.",
			d.Pull.BaseBranch, history.Short(commit.SHA)))
	}
	lines = append(lines, fmt.Sprintf("Outcome: %s (%s).", d.final.outcome, d.final.reason))
	return slices.Concat(lines, r.relations(d).Evidence, d.explainNotes(), r.explainWarnings(number))
}

func (r *Range) explainWarnings(number int) (lines []string) {
	for _, w := range r.Release.Account.WarningDetails {
		if w.PullRequest == number {
			w.PullRequest, w.File, w.Line = 0, "", 0
			lines = append(lines, "Warning: "+w.String())
		}
	}
	return lines
}

func (r *Range) explainOutsider(item *ledger.Item) []string {
	why := "it is not merged"
	if item.IsMerged() {
		why = fmt.Sprintf("it was merged into %s as %s, which is not among the range's commits",
			item.Pull.BaseBranch, history.Short(item.Pull.MergeCommit))
	}
	lines := []string{"Not in the range: " + why + "."}
	for _, d := range r.Release.Account.PullRequests {
		if slices.Contains(r.history.ledger.Lineage(r.history.ledger.Pull(d.Number)), item) {
			lines = append(lines, fmt.Sprintf("Its backport #%d is in the range: %s (%s).", d.Number, d.Outcome, d.Reason))
		}
	}
	isOwn := func(note Note) bool { return note.origin == item.ID }
	now := r.history.ledger.State(item, r.to)
	switch {
	case len(lines) > 1 || !now.Has() || !slices.ContainsFunc(r.Release.Notes, isOwn):
	case now.Event.Kind == ledger.Restores:
		lines = append(lines, "Its note is published, since "+now.Event.Item().InSentence()+" brings it back.")
	default:
		lines = append(lines, fmt.Sprintf("Its note is published, since %s has it and %s does not.", r.ends.To.Ref, r.ends.From.Ref))
	}
	return lines
}

// explainNotes tells of the pull requests that its notes are from, and then of itself.
func (d *decision) explainNotes() []string {
	var lines []string
	described := []*reading{d.reading}
	for _, note := range d.final.notes {
		if !slices.Contains(described, note.source) {
			described = append(described, note.source)
			lines = append(lines, note.source.describe()...)
		}
	}
	return slices.Concat(lines, d.describe(), d.own.trace)
}

// describe starts from the labels. The steps that were traced while reading come after them, and override them.
func (r *reading) describe() []string {
	named := func(prefix string) string {
		if names := withPrefix(r.Pull.Labels, prefix); len(names) > 0 {
			return strings.Join(names, ", ")
		}
		return "none"
	}
	lines := []string{fmt.Sprintf("From %s: author %s; by its labels, kinds %s and %ss %s.",
		r.InSentence(), r.author(r.Pull.Author).Login, named(r.rules.KindPrefix),
		cmp.Or(r.rules.SIGName, "group"), named(r.rules.SIGPrefix))}
	if r.urgentLabel != "" {
		lines = append(lines, fmt.Sprintf("Urgent: %s has the label %s.", r.ID, r.urgentLabel))
	}
	return append(lines, r.trace...)
}

// UnusedMaps names the maps whose pull request is neither in the range nor the original of a backport in it.
func (r *Range) UnusedMaps() []string {
	isUsed := map[string]bool{}
	for _, d := range r.decisions {
		for _, item := range r.history.ledger.Lineage(d.Item) {
			for _, m := range r.history.maps.of(item.ID) {
				isUsed[m.Subject()] = true
			}
		}
	}
	var unused []string
	for _, m := range r.history.opts.Maps.all() {
		if !isUsed[m.Subject()] {
			unused = append(unused, fmt.Sprintf("%s: %s is not in the range", m.Where(), m.Subject()))
		}
	}
	return unused
}
