package notes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
)

// The values of Relations.Road.
const (
	roadBranch = "squashed-branch"
	roadLanded = "landed"
	roadPicked = "cherry-pick"
)

// An arrival is how a pull request came into a span that does not have its merge commit.
type arrival struct {
	road string
	// outer is the pull request whose branch it was merged into.
	outer *change
	// claims are those of the commits that landed or copied it, which are its placement's.
	claims []claims.Claim
}

func (t *timeline) addBranches(branches []snapshot.Branch) {
	for _, branch := range branches {
		for _, commit := range branch.Commits {
			for _, number := range commit.PullRequests {
				t.of(t.changes[pullref.Number(number)]).arrival = &arrival{road: roadBranch, outer: t.changes[pullref.Number(branch.PullRequest)]}
			}
		}
	}
}

// addArrivals gives a commit that has no pull request those that it says it lands or copies.
func (t *timeline) addArrivals(at history.Position) {
	made := slices.DeleteFunc(slices.Clone(t.commits[at].claims), func(claim claims.Claim) bool {
		target := t.pullOf(claim)
		return claim.Verb == claims.Reverts || target == nil || !meetsConditions(claim, target, nil)
	})
	anySure := slices.ContainsFunc(made, func(claim claims.Claim) bool { return claim.Certainty == claims.Sure })
	for _, claim := range made {
		target := t.pullOf(claim)
		switch {
		case claim.Certainty == claims.Sure:
			t.arrive(target, claim, at)
		case anySure || !mayHaveArrived(claim, target):
		case slices.ContainsFunc(target.maps, func(m mapfile.Map) bool { return m.Note.DoNotPublish != nil }):
			t.arrive(target, claim, at) // a person has said to publish it
		default:
			t.mentions = append(t.mentions, mention{target, claim, at})
		}
	}
}

// A mention is a doubtful claim, by a commit without a pull request, to have landed or copied one.
type mention struct {
	target *change
	claim  claims.Claim
	at     history.Position
}

// mayHaveArrived is true of a doubtful claim that is worth a warning.
func mayHaveArrived(claim claims.Claim, target *change) bool {
	isPossible := !target.ClosedAt.IsZero() || (claim.Verb == claims.Backports && target.isMerged())
	return isPossible && target.hasOwnNote()
}

func (t *timeline) arrive(c *change, claim claims.Claim, at history.Position) {
	p := t.of(c)
	// FROM holds what was merged into this branch before. Only a pick onto the mainline lands that again.
	isReleased := c.isMerged() && c.BaseBranch == t.trunk && c.MergedAt.Before(t.trunkTime)
	cameBack := isReleased && (claim.Verb == claims.Lands || t.graph.MergedBy[at] != history.Mainline)
	if cameBack || (p.placed && (p.arrival == nil || p.arrival.road == roadBranch)) {
		return
	}
	if p.arrival == nil {
		p.arrival = &arrival{road: roadLanded}
		t.arrived = append(t.arrived, c)
	}
	if c.isMerged() {
		p.arrival.road = roadPicked
	}
	if !slices.Contains(t.commits[at].pulls, c) {
		p.arrival.claims = append(p.arrival.claims, claim)
		t.hold(c, at)
	}
}

// describeArrival ends a reason.
func (t *timeline) describeArrival(p *placement) string {
	if p.arrival.road == roadBranch {
		return "it came with the branch of " + p.arrival.outer.number.String()
	}
	verb := map[string]string{roadLanded: "landed", roadPicked: "cherry-picked"}[p.arrival.road]
	last := p.arrival.claims[len(p.arrival.claims)-1]
	return fmt.Sprintf("it was %s as %s, whose %s", verb, history.Short(t.graph.Commits[p.landed].SHA), last.Evidence())
}

func (b *builder) warnOfMentions() {
	warned := map[*change]bool{}
	for _, m := range b.timeline.mentions {
		if !m.target.inRange && !warned[m.target] && b.timeline.stands(m.at) {
			warned[m.target] = true
			message := fmt.Sprintf("it has a note, and may have been landed as %s, whose %s; the note is left out",
				history.Short(b.timeline.graph.Commits[m.at].SHA), m.claim.Evidence())
			b.warnings = append(b.warnings, Warning{Code: warning.UnclearLanding, PullRequest: m.target.Number, Message: message})
		}
	}
}

func (b *builder) warnOfPartialPick(c *change) {
	if p := b.timeline.of(c); p.arrival != nil && p.arrival.road == roadPicked && !b.timeline.isWhollyPicked(c) {
		c.warn(warning.PartialPick, "only %d of its commits were cherry-picked; its note is published", len(p.arrival.claims))
	}
}

func (t *timeline) isWhollyPicked(c *change) bool {
	p := t.of(c)
	subjects := slices.DeleteFunc(slices.Clone(c.CommitSubjects), func(subject string) bool { return strings.HasPrefix(subject, "Merge ") })
	if len(p.arrival.claims) >= len(subjects) {
		return true
	}
	// A rebase's merge commit is only the last of its commits, and has that one's subject.
	endsARebase := history.Subject(t.graph.Commits[p.landed].Message) == subjects[len(subjects)-1]
	return !endsARebase && slices.ContainsFunc(p.arrival.claims, func(claim claims.Claim) bool {
		return history.IsAbbreviation(claim.Commit, c.MergeCommit)
	})
}

func (b *builder) warnOfUnplaced() {
	for _, branch := range b.snap.Range.Branches {
		outer := b.changes[pullref.Number(branch.PullRequest)]
		for _, inner := range b.find(pullref.Convert[pullref.Number](branch.Unplaced)) {
			if !inner.inRange && b.resolve(inner).outcome == Published && !outer.final.leavesChangeOut() {
				outer.warn(warning.RewrittenBranch, "%s, which has a note, was merged into its branch but is not among its commits; that note is left out",
					inner.number)
			}
		}
	}
}
