// Package claims reads what a title, branch, description or commit message says about other changes: that it reverts
// them, backports them, or lands them. It looks nothing up: fetch retrieves what claims name, and notes decides.
//
// People do not write to a grammar, so a text is read in three steps, of which only the last is narrow:
//
//  1. It is cut into sentences of words and references (markup.go, sentence.go, split.go).
//  2. A sentence may be a claim if it opens with a verb such as "revert", after any labels and filler words.
//     Questions, plans and unticked boxes are not (statement.go, topic.go).
//  3. The claim is sure only if every word around its targets is known to leave it whole (reverts.go, backports.go).
//     Any other word makes it doubtful, so a wording that is not foreseen ends as a warning and not as silence.
package claims

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A Claim is one statement about one target. With no target, it only says what kind of change it is.
type Claim struct {
	Verb Verb
	// Pull, Commit and Title name the target. If there are several, they name the same one. Commit may be abbreviated.
	Pull          pullref.Number
	Commit, Title string
	Certainty     Certainty
	// Needs is what must be true of the target for the words to be a claim at all.
	Needs Condition
	// Source and Words are the evidence.
	Source Source
	Words  string
}

// A Verb is what a claim says of its target.
type Verb int

// The verbs.
const (
	Reverts   Verb = iota + 1
	Backports      // it is a copy of the target, which was merged elsewhere
	Lands          // the commit is the target's work, though GitHub did not merge it
)

// Certainty says how far a claim can be acted on.
type Certainty int

// The degrees of certainty.
const (
	Sure    Certainty = iota
	Partial           // it is about a part of the target
	Unclear
)

// A Condition is a set of the flags below.
type Condition int

// The conditions.
const (
	OtherBranch Condition = 1 << iota // the target was merged, and into another branch
	SameTitle                         // the target's title is the claim's
	Older                             // the target was opened earlier
	Found                             // the target exists: the words are too common to be worth a warning if not
)

// A Source is where a claim was read.
type Source string

// The sources.
const (
	Title       Source = "title"
	Branch      Source = "head branch"
	Description Source = "description"
	Message     Source = "commit message"
	Map         Source = "map"
)

// HasTarget is false for a claim that names nothing.
func (c Claim) HasTarget() bool { return c.Pull != 0 || c.Commit != "" || c.Title != "" }

func (c Claim) isBackport() bool { return c.Verb == Backports }

// lower takes a sure claim down to the given certainty. One that is already in doubt keeps its reason.
func (c *Claim) lower(to Certainty) {
	if c.Certainty == Sure {
		c.Certainty = to
	}
}

// Evidence quotes the claim for a message, to follow "its" or "whose": title says "Revert #1".
func (c Claim) Evidence() string {
	if c.Source == Map {
		return "map at " + c.Words + " says so"
	}
	words := []rune(strings.Join(strings.Fields(description.Clean(c.Words)), " "))
	if len(words) > 100 {
		words = append(words[:99], '…')
	}
	return fmt.Sprintf(`%s says "%s"`, c.Source, string(words))
}

// OfPullRequest reads a pull request's branch, title and description.
func OfPullRequest(pr *snapshot.PullRequest, repo snapshot.Repository) []Claim {
	r := reader{repo: repo, base: pr.BaseBranch}
	title := description.Clean(pr.Title)
	r.from(Branch).readHeadBranch(pr.HeadBranch)
	r.from(Title).readTitle(title)
	r.readTitleAsCopy(title)
	var scanned description.Description // most descriptions claim nothing, and are spared the scan
	if mayClaim(pr.Body) || mayListUpstreamPulls(pr.Body) || slices.ContainsFunc(r.found, Claim.isBackport) {
		scanned = description.Scan(pr.Body)
	}
	r.from(Description).readProse(scanned.Prose)
	r.readUpstreamPulls(scanned.UpstreamPulls)
	r.guessOriginals(title, scanned.Prose)
	r.spreadPartialBackports()
	r.from(Branch).readRevertBranch(pr.HeadBranch)
	return slices.DeleteFunc(r.found, func(c Claim) bool { return c.Pull != 0 && int(c.Pull) == pr.Number })
}

// OfCommit reads a commit's message. Only a commit that has no pull request is read for what it lands.
func OfCommit(message string, hasPull bool, repo snapshot.Repository) []Claim {
	r := reader{repo: repo, source: Message}
	if mayClaim(message) {
		subject, body, _ := strings.Cut(description.Clean(message), "\n")
		r.readTitle(subject)
		r.readProse(description.Scan(body).Prose)
		r.pairTitlesWithCommits()
		r.spreadPartialBackports()
	}
	if !hasPull {
		r.readLanding(history.Subject(message), description.Clean(message))
	}
	return r.found
}
