package notes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// Explain says, a sentence at a time, why a pull request is in or out and where the parts of its notes came from.
func (r *Release) Explain(number int) []string {
	if r.built == nil {
		return nil
	}
	c := r.built.changes[pullref.Number(number)]
	if c == nil {
		return []string{fmt.Sprintf("#%d is not in the range: no merged pull request with that number has its merge commit there.", number)}
	}
	lines := []string{fmt.Sprintf("#%d %s", number, c.base.Title), c.URL}
	if !c.inRange {
		return slices.Concat(lines, r.explainOutsider(c), r.explainWarnings(number))
	}
	if place := r.built.timeline.of(c); place.placed && place.arrival == nil {
		sha := history.Short(r.built.timeline.graph.Commits[place.landed].SHA)
		lines = append(lines, fmt.Sprintf("In the range: it was merged into %s, and its commit %s is there.", c.BaseBranch, sha))
	}
	lines = append(lines, fmt.Sprintf("Outcome: %s (%s).", c.final.outcome, c.final.reason))
	lines = append(lines, r.built.relations(c).Evidence...)
	lines = append(lines, r.explainNotes(c)...)
	return append(lines, r.explainWarnings(number)...)
}

func (r *Release) explainWarnings(number int) (lines []string) {
	for _, w := range r.Account.WarningDetails {
		if w.PullRequest == number {
			w.PullRequest, w.File, w.Line = 0, "", 0
			lines = append(lines, "Warning: "+w.String())
		}
	}
	return lines
}

func (r *Release) explainOutsider(c *change) []string {
	why := "it is not merged"
	if !c.MergedAt.IsZero() {
		why = fmt.Sprintf("it was merged into %s as %s, which is not among the range's commits", c.BaseBranch, history.Short(c.MergeCommit))
	}
	lines := []string{"Not in the range: " + why + "."}
	for _, d := range r.Account.PullRequests {
		if slices.Contains(r.built.lineage(r.built.changes[pullref.Number(d.Number)]), c.number) {
			lines = append(lines, fmt.Sprintf("Its backport #%d is in the range: %s (%s).", d.Number, d.Outcome, d.Reason))
		}
	}
	return lines
}

// explainNotes starts from the labels. The steps that were traced while building come after them, and override them.
func (r *Release) explainNotes(c *change) []string {
	var lines []string
	describe := func(source *change) {
		list := func(names []string) string {
			if len(names) == 0 {
				return "none"
			}
			return strings.Join(names, ", ")
		}
		rules := r.built.rules
		lines = append(lines, fmt.Sprintf("From #%d: author %s; by its labels, kinds %s and %ss %s.", source.Number, r.built.author(source.Author).Login,
			list(withPrefix(source.Labels, rules.KindPrefix)), rules.SIGName, list(withPrefix(source.Labels, rules.SIGPrefix))))
		if source.urgentLabel != "" {
			lines = append(lines, fmt.Sprintf("Urgent: #%d has the label %s.", source.Number, source.urgentLabel))
		}
		lines = append(lines, source.trace...)
	}
	described := []int{c.Number}
	for _, note := range c.final.notes {
		if !slices.Contains(described, note.Number) {
			described = append(described, note.Number)
			describe(r.built.changes[pullref.Number(note.Number)])
		}
	}
	describe(c)
	return lines
}
