package notes

import (
	"maps"
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/landing"
)

// Landings lists the snapshot's pull requests, and the range's commits that have none.
// It is for relnotes' own commands, and is not safe for concurrent use.
func (r *Release) Landings() []landing.Landing[Note] {
	b := r.built
	if b == nil {
		return nil
	}
	var all []landing.Landing[Note]
	cves := b.opts.Maps.cvesByFix()
	for _, number := range slices.Sorted(maps.Keys(b.changes)) {
		made := b.landingOf(b.changes[number])
		made.CVEs = cves[number]
		all = append(all, made)
	}
	for at, state := range b.timeline.commits {
		if state.hasNoPull() {
			all = append(all, b.landingOfCommit(history.Position(at)))
		}
	}
	return all
}

func (b *builder) landingOf(c *change) landing.Landing[Note] {
	v := b.resolve(c)
	made := landing.Landing[Note]{
		Number: c.Number, Title: c.base.Title, URL: c.URL, Branch: c.BaseBranch, MergeCommit: c.MergeCommit, Date: c.date(),
		Details: b.finish(c, c.base.withText(c.base.Title)), LacksNote: v.outcome == NoNote,
		Reverts: b.targetsOf(b.timeline.revertsOf(c), c),
	}
	for _, note := range v.notes {
		made.Notes = append(made.Notes, b.finish(c, note))
	}
	for _, original := range c.originals {
		made.Originals = append(made.Originals, landing.Target{Number: int(original)})
	}
	place := b.timeline.of(c)
	if !c.inRange || !place.placed {
		made.IsFiltered = b.filterByLabels(c, v).outcome == Filtered || isAmong(c.base.Author, b.opts.Filters.ExcludeAuthors)
		return made
	}
	made.IsFiltered = b.filter(c, v).outcome == Filtered
	for _, at := range b.timeline.ownCommits(place) {
		made.Commits = append(made.Commits, b.timeline.graph.Commits[at].SHA)
		if len(c.originals) == 0 && c.mappedOriginals == nil {
			made.Originals = append(made.Originals, b.copiedCommits(at)...)
		}
	}
	made.IsPartial = place.arrival != nil && place.arrival.road == roadPicked && !b.timeline.isWhollyPicked(c)
	for place.arrival != nil && place.arrival.road == roadBranch {
		place = b.timeline.of(place.arrival.outer)
	}
	made.At = b.timeline.graph.Commits[place.landed].SHA
	return made
}

func (b *builder) landingOfCommit(at history.Position) landing.Landing[Note] {
	commit := b.timeline.graph.Commits[at]
	subject := history.Subject(description.Clean(commit.Message))
	made := landing.Landing[Note]{
		Title: subject, URL: b.commitURL(commit.SHA), MergeCommit: commit.SHA, At: commit.SHA,
		Originals: b.copiedCommits(at), Reverts: b.targetsOf(b.timeline.commits[at].reverts, nil),
	}
	if b.rules.DirectCommits {
		made.Notes = b.readCommit(at, subject).notes
	}
	return made
}

// copiedCommits are those that a commit says it was picked from, and that have no pull request.
func (b *builder) copiedCommits(at history.Position) []landing.Target {
	var targets []landing.Target
	for _, claim := range b.timeline.commits[at].claims {
		if claim.Verb == claims.Backports && claim.Certainty == claims.Sure && claim.Commit != "" && b.timeline.pullOf(claim) == nil {
			targets = append(targets, landing.Target{Commit: claim.Commit})
		}
	}
	return targets
}

func (b *builder) targetsOf(reverts []revert, claimant *change) []landing.Target {
	var targets []landing.Target
	for _, r := range reverts {
		target := landing.Target{Commit: r.Commit, IsInDoubt: r.Certainty != claims.Sure}
		if r.commit != nowhere {
			target.Commit = b.timeline.graph.Commits[r.commit].SHA
		}
		switch {
		case r.pull != nil && r.pull == claimant:
			continue
		case r.pull != nil:
			target.Number = r.pull.Number
		case !r.found && (r.Source == claims.Title || claimant == nil):
			target.Title = r.Title // an earlier range may have it
		}
		targets = append(targets, target)
	}
	return targets
}

// cvesByFix lists the ids of the notices that name each pull request.
func (m *Maps) cvesByFix() map[pullref.Number][]string {
	ids := map[pullref.Number][]string{}
	for _, loaded := range m.loaded {
		for _, cve := range loaded.CVEs {
			for _, number := range append(slices.Clone(cve.LinkedPRs), loaded.PR) {
				ids[number] = nameSet(append(ids[number], cve.ID))
			}
		}
	}
	return ids
}

// Fixes lists the pull requests that the notices of a CVE name. An empty id stands for all.
func (m *Maps) Fixes(id string) []int {
	var numbers []int
	for number, ids := range m.cvesByFix() {
		if id == "" || firstAmong(ids, []string{id}) != "" {
			numbers = append(numbers, int(number))
		}
	}
	slices.Sort(numbers)
	return numbers
}
