// Package ledger answers "does this ref have this change?" for every command. It uses neither the network nor the clock.
//
// An item is a pull request, or a commit without one. A change is an original item together with its copies: backports,
// cherry-picks and re-landings. The original stands for it. The ledger is built in four steps:
//
//  1. The commits become one graph, in which each item has an occurrence wherever it was merged or picked
//     (commits.go, picks.go).
//  2. What items claim becomes edges: each copies its originals (originals.go), and reverts its targets
//     (reverts.go, targets.go, coverage.go). A copy also brings what was merged into its original's branch (branches.go).
//  3. Each occurrence brings the changes that it copies, and undoes those that it reverts. Undoing a revert restores
//     what that had undone. These are the events of a change (events.go).
//  4. At a ref, a change is present if an event that brings it descends from all that undo it (state.go).
//
// What a range gains and loses follows from the states at its ends (diff.go).
package ledger

import (
	"fmt"
	"slices"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/parallel"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

// A Ledger holds the changes of one history. It is not safe for concurrent use.
type Ledger struct {
	graph
	repository snapshot.Repository
	notes      Notes
	// items has the pull requests by number, and then the commits.
	items []*Item
	byID  map[ID]*Item
	// outside has the commits that someone's text names and the graph lacks, by that name.
	outside           map[string]outsideCommit
	lacksNamedCommits bool
	// These are made when they are first needed.
	byTitle          map[string][]*Occurrence
	outsideByTitle   map[string][]*Item
	hasFoundNamesake bool
}

// An ID names a pull request by its number, or else a commit by its SHA.
type ID struct {
	// Repo is OWNER/NAME.
	Repo   string `json:"-"`
	Number int    `json:"number"`
	Commit string `json:"commit,omitempty"`
}

func (id ID) String() string {
	if id.Number == 0 {
		return history.Short(id.Commit)
	}
	return fmt.Sprintf("#%d", id.Number)
}

// InSentence is String, with a word before a SHA to say what that is.
func (id ID) InSentence() string {
	if id.Number == 0 {
		return "commit " + id.String()
	}
	return id.String()
}

// An Item is a pull request, or a commit without one.
type Item struct {
	ID
	// Pull has, for a commit, only its subject as the title, the rest as the body, its address and its SHA.
	Pull *snapshot.PullRequest
	// Occurrences are where the history has it, the earliest first.
	Occurrences []*Occurrence
	// Originals are what it is a copy of, and Reverts what it undoes.
	Originals, Reverts []Edge
	// CallsItselfBackport is set even if no original is found.
	CallsItselfBackport bool
	// Warnings are about its own claims.
	Warnings []Warning

	claims         []claims.Claim
	claimsInCommit []commitClaim
	copies         []Copy
	// firstCopy is an occurrence of the first item that names it as its original.
	firstCopy *Occurrence
	// events are those of the change that it stands for, in the order of their commits.
	events []*Event
	// presumed brings a change that the history must have had before its first commit, since it only reverts it.
	presumed *Event
	// namesakes may be the same change, by their titles alone.
	namesakes      []*Item
	likelyOriginal *Item
}

// IsPullRequest is false for a commit.
func (i *Item) IsPullRequest() bool { return i.Commit == "" }

// IsMerged is false for a commit, and for a pull request that a bot landed and closed.
func (i *Item) IsMerged() bool { return !i.Pull.MergedAt.IsZero() }

// IsPlaced reports whether the history has its own merge, and not only picks of it.
func (i *Item) IsPlaced() bool {
	return slices.ContainsFunc(i.Occurrences, func(o *Occurrence) bool { return len(o.Claims) == 0 })
}

// Date is when a pull request was merged or closed. It is zero for an open one, and for a commit.
func (i *Item) Date() time.Time {
	if i.IsMerged() {
		return i.Pull.MergedAt
	}
	return i.Pull.ClosedAt
}

// An Edge leads from an item to one that it copies or reverts. Its claim has the evidence and the certainty.
type Edge struct {
	claims.Claim
	// To is nil for an original that does not exist.
	To *Item
	// IsImplied is set if the target is reverted only because it came in with what the claim names.
	IsImplied bool
	// IsSomeCommits is set if a revert is partial because it names only some of the target's commits.
	IsSomeCommits bool

	// restores is set if the item reverts the one commit by which another had reverted the target.
	restores bool
	// inBranch is set for a revert that was made in the item's own branch, at that commit, of work merged into the branch.
	inBranch bool
	at       history.Position
	// isByTitle is set if only a title led to the target.
	isByTitle bool
}

// IsSure is false if the edge is partial, or in doubt.
func (e Edge) IsSure() bool { return e.Certainty == claims.Sure }

// A Warning says that a claim could not be followed, or may have been misread.
type Warning struct{ Code, Message string }

func (i *Item) warn(code, format string, args ...any) {
	i.Warnings = append(i.Warnings, Warning{code, fmt.Sprintf(format, args...)})
}

// Notes tells the ledger the little that it must know of notes and maps.
type Notes interface {
	// Note is asked only of items that copy, revert or are copied.
	Note(item *Item) Note
	// Withholds is true of a copy that keeps its original's note out. It is asked only after Link.
	Withholds(item *Item) bool
	Correction(item *Item) Correction
}

// A Note is what an item says by itself, with its maps.
type Note struct {
	// IsWritten is set if a block or a map gives one, and IsMissing if neither does nor says that none is needed.
	IsWritten, IsMissing bool
	// GivesEntry is also set where the title serves.
	GivesEntry bool
	// Text is the first written one.
	Text string
}

// A Correction is what maps say of a pull request.
type Correction struct {
	// Reverts and Originals replace its own claims, unless they are nil.
	Reverts, Originals *[]claims.Claim
	// DecidesPublishing is set if a person has said whether to publish it, and so knows that it landed.
	DecidesPublishing bool
}

// New places the history's items. Link then reads what they claim; the two are apart so that notes can be read in between.
func New(h *snapshot.History) *Ledger {
	l := &Ledger{repository: h.Repository, byID: make(map[ID]*Item, len(h.PullRequests)), lacksNamedCommits: h.LacksNamedCommits}
	l.items = parallel.Map(h.PullRequests, func(pull *snapshot.PullRequest) *Item {
		return &Item{ID: l.PullID(pull.Number), Pull: pull, claims: claims.OfPullRequest(pull, h.Repository)}
	})
	for _, item := range l.items {
		l.byID[item.ID] = item
	}
	l.addParts(h.Parts)
	l.addOutsideCommits(h.NamedCommits)
	return l
}

// Link works out the edges between the items, and the events of each change.
func (l *Ledger) Link(notes Notes) {
	l.notes = notes
	l.addDirectCommits()
	l.collectCommitClaims()
	for _, item := range l.items {
		l.linkOriginals(item)
		for _, edge := range item.Originals {
			if edge.To != nil && edge.To.firstCopy == nil && len(item.Occurrences) > 0 {
				edge.To.firstCopy = item.Occurrences[0]
			}
		}
	}
	l.addCopiedBranches()
	l.linkReverts()
	l.addEvents()
}

// PullID names one of the repository's pull requests.
func (l *Ledger) PullID(number int) ID { return ID{Repo: l.repository.Name, Number: number} }

// CommitID names one of the repository's commits.
func (l *Ledger) CommitID(sha string) ID { return ID{Repo: l.repository.Name, Commit: sha} }

// Item is nil for one that the history neither has nor refers to.
func (l *Ledger) Item(id ID) *Item { return l.byID[id] }

// Pull is Item for the number of a pull request.
func (l *Ledger) Pull(number int) *Item { return l.byID[l.PullID(number)] }

// Named finds a pull request by its number, or else what a commit is a part or a pick of. It returns nil if there is none.
func (l *Ledger) Named(number int, commit string) *Item {
	item, _ := l.trace(claims.Claim{Pull: pullref.Number(number), Commit: commit})
	return item
}

// Items has the pull requests by number, and then the commits.
func (l *Ledger) Items() []*Item { return l.items }

// A Holder is embedded to lend a ledger to this module's packages, without adding to a public type's methods.
type Holder struct{ ledger *Ledger }

// Hold makes a Holder.
func Hold(l *Ledger) Holder { return Holder{l} }

func (h Holder) held() *Ledger { return h.ledger }

// HeldBy returns the ledger of a value that embeds a Holder.
func HeldBy(holder interface{ held() *Ledger }) *Ledger { return holder.held() }
