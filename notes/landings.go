package notes

import (
	"maps"
	"slices"
	"time"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A Landing is a pull request, or a commit without one, as it is whatever became of it in the range.
// It serves relnotes' own commands, which follow changes across releases, and may change in any release.
type Landing struct {
	// Number is zero for a commit.
	Number             int
	Title, URL, Branch string
	// MergeCommit and Date are zero for one that is open.
	MergeCommit string
	Date        time.Time
	// At is the commit that brought it into the range, and Commits are its own. Both are empty outside the range.
	At      string
	Commits []string
	// Originals are what it is a copy of.
	Originals, Reverts []Target
	Notes              []Note
	// Details are what its note has or would have. Their text is the title.
	Details               Note
	LacksNote, IsFiltered bool
	CVEs                  []string
}

// A Target is what a Landing names: by its number, one of its commits, which may be abbreviated, or its title.
type Target struct {
	Number        int
	Commit, Title string
	IsInDoubt     bool
}

// Landings lists the snapshot's pull requests, and the range's commits that have none. It is not safe for concurrent use.
func (r *Release) Landings() []Landing {
	b := r.built
	if b == nil {
		return nil
	}
	var all []Landing
	cves := b.opts.Maps.cvesByFix()
	for _, number := range slices.Sorted(maps.Keys(b.changes)) {
		landing := b.landingOf(b.changes[number])
		landing.CVEs = cves[number]
		all = append(all, landing)
	}
	for at, state := range b.timeline.commits {
		if state.isDirect && len(state.pulls) == 0 {
			all = append(all, b.landingOfCommit(history.Position(at)))
		}
	}
	return all
}

func (b *builder) landingOf(c *change) Landing {
	v := b.resolve(c)
	landing := Landing{
		Number: c.Number, Title: c.base.Title, URL: c.URL, Branch: c.BaseBranch, MergeCommit: c.MergeCommit, Date: c.date(),
		Details: b.finish(c, c.base.withText(c.base.Title)), LacksNote: v.outcome == NoNote,
		Reverts: b.targetsOf(b.timeline.revertsOf(c), c),
	}
	for _, note := range v.notes {
		landing.Notes = append(landing.Notes, b.finish(c, note))
	}
	for _, original := range c.originals {
		landing.Originals = append(landing.Originals, Target{Number: int(original)})
	}
	place := b.timeline.of(c)
	if !c.inRange || !place.placed {
		landing.IsFiltered = b.filterByLabels(c, v).outcome == Filtered || isAmong(c.base.Author, b.opts.Filters.ExcludeAuthors)
		return landing
	}
	landing.IsFiltered = b.filter(c, v).outcome == Filtered
	for _, at := range b.timeline.ownCommits(place) {
		landing.Commits = append(landing.Commits, b.timeline.graph.Commits[at].SHA)
		if len(c.originals) == 0 && c.mappedOriginals == nil {
			landing.Originals = append(landing.Originals, b.copiedCommits(at)...)
		}
	}
	for place.arrival != nil && place.arrival.road == roadBranch {
		place = b.timeline.of(place.arrival.outer)
	}
	landing.At = b.timeline.graph.Commits[place.landed].SHA
	return landing
}

func (b *builder) landingOfCommit(at history.Position) Landing {
	commit := b.timeline.graph.Commits[at]
	subject := history.Subject(description.Clean(commit.Message))
	landing := Landing{
		Title: subject, URL: b.snap.Repository.URL + "/commit/" + commit.SHA, MergeCommit: commit.SHA, At: commit.SHA,
		Originals: b.copiedCommits(at), Reverts: b.targetsOf(b.timeline.commits[at].reverts, nil),
	}
	if b.rules.DirectCommits {
		landing.Notes = b.readCommit(at, subject).notes
	}
	return landing
}

// copiedCommits are those that a commit says it was picked from, and that have no pull request.
func (b *builder) copiedCommits(at history.Position) []Target {
	var targets []Target
	for _, claim := range b.timeline.commits[at].claims {
		if claim.Verb == claims.Backports && claim.Certainty == claims.Sure && claim.Commit != "" && b.timeline.pullOf(claim) == nil {
			targets = append(targets, Target{Commit: claim.Commit})
		}
	}
	return targets
}

func (b *builder) targetsOf(reverts []revert, claimant *change) []Target {
	var targets []Target
	for _, r := range reverts {
		target := Target{Commit: r.Commit, IsInDoubt: r.Certainty != claims.Sure}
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

// Fixes lists the pull requests that the notices of a CVE name.
func (m *Maps) Fixes(id string) []int {
	var numbers []int
	for number, ids := range m.cvesByFix() {
		if firstAmong(ids, []string{id}) != "" {
			numbers = append(numbers, int(number))
		}
	}
	slices.Sort(numbers)
	return numbers
}
