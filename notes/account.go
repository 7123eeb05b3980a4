package notes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
)

// An Account says what became of every change in the range.
type Account struct {
	Commits int `json:"commits"`
	// PullRequests is sorted by number.
	PullRequests              []Disposition `json:"pull_requests"`
	CommitsWithoutPullRequest []Commit      `json:"commits_without_pull_request"`
	// Warnings has a sentence for each of WarningDetails.
	Warnings       []string  `json:"warnings"`
	WarningDetails []Warning `json:"warning_details"`
}

// A Disposition is what became of one pull request, and why.
type Disposition struct {
	Number  int     `json:"number"`
	Title   string  `json:"title"`
	URL     string  `json:"url"`
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason"`
	// Relations is never nil in a built release. It is a pointer so that a Disposition can be a map's key.
	Relations *Relations `json:"relations"`
}

// Relations are the other changes that a pull request's outcome rests on.
type Relations struct {
	// RevertedBy and RevertedByCommits undid it. The commits are those that have no pull request.
	RevertedBy        []int    `json:"reverted_by"`
	RevertedByCommits []string `json:"reverted_by_commits"`
	// Originals are the pull requests that it is a backport of.
	Originals []int `json:"originals"`
	// EntryFrom gave its entries: itself, the originals that it inherits from, or the ones that it duplicates.
	EntryFrom []int `json:"entry_from"`
	// Road is empty if its merge commit is in the range. Else it is "squashed-branch", "landed" or "cherry-pick".
	Road string `json:"road"`
	// Evidence has a sentence for each of these relations, with the words that it was read from.
	Evidence []string `json:"evidence"`
}

// A Commit is one that no pull request explains.
type Commit struct {
	SHA     string `json:"sha"`
	Subject string `json:"subject"`
	// Outcome and Reason are empty unless the rules read such commits.
	Outcome Outcome `json:"outcome,omitempty"`
	Reason  string  `json:"reason,omitempty"`
}

// An Outcome is one of the constants below.
type Outcome string

// Every pull request in the range ends with exactly one of these.
const (
	Published Outcome = "published" // it gave at least one entry
	None      Outcome = "none"      // it declares that it needs no note
	NoNote    Outcome = "no-note"   // it has no note, and does not say that it needs none
	Reverted  Outcome = "reverted"  // it was undone inside the range
	Duplicate Outcome = "duplicate" // it is a backport or an update whose entry another gives
	Hidden    Outcome = "hidden"    // a map hides it
	Filtered  Outcome = "filtered"  // a filter leaves it out
	Shipped   Outcome = "shipped"   // a backport of it was in an earlier release
)

// A Warning is something that a person should look at. It may be about a pull request, a file, both or neither.
type Warning struct {
	// Code is stable, while Message may be reworded.
	Code        string `json:"code"`
	PullRequest int    `json:"pull_request,omitempty"`
	File        string `json:"file,omitempty"`
	Line        int    `json:"line,omitempty"`
	Message     string `json:"message"`
	// Fix says how to settle it.
	Fix string `json:"fix,omitempty"`
}

// String has the place, the message, the fix and the code.
func (w Warning) String() string {
	text := w.Message
	switch {
	case w.PullRequest > 0:
		text = fmt.Sprintf("#%d: %s", w.PullRequest, text)
	case w.Line > 0:
		text = fmt.Sprintf("%s:%d: %s", w.File, w.Line, text)
	case w.File != "":
		text = w.File + ": " + text
	}
	if w.Fix != "" {
		text += ". To settle it, " + w.Fix
	}
	if w.Code != "" {
		text += " [" + w.Code + "]"
	}
	return text
}

// Warn adds warnings to the release's account, but for those that the rules or a map turn off.
func (r *Release) Warn(warnings ...Warning) {
	for _, w := range warnings {
		if r.built != nil && r.built.ignores(w) {
			continue
		}
		w.Fix = cmp.Or(w.Fix, warning.Fix(w.Code))
		r.Account.Warnings = append(r.Account.Warnings, w.String())
		r.Account.WarningDetails = append(r.Account.WarningDetails, w)
	}
}

func (b *builder) ignores(w Warning) bool {
	has := func(codes []string) bool { return firstAmong(codes, []string{w.Code}) != "" }
	// These ask whether a note holds, and a person who has worded it has answered that.
	answered := []string{warning.PartialRevert, warning.PartialPick, warning.LostOriginal, warning.RewrittenBranch}
	closes := func(m mapfile.Map) bool { return m.Ignores(w.Code) || (hasWording(m) && has(answered)) }
	c := b.changes[pullref.Number(w.PullRequest)]
	return has(b.rules.IgnoredWarnings) || (c != nil && slices.ContainsFunc(c.maps, closes))
}

func (b *builder) addAccount(r *Release, commits []Commit) {
	r.Account = Account{
		Commits: len(b.snap.Range.Commits), CommitsWithoutPullRequest: commits,
		PullRequests: []Disposition{}, Warnings: []string{}, WarningDetails: []Warning{},
	}
	for _, message := range b.snap.Warnings {
		r.Warn(Warning{Code: warning.UnrelatedHistory, Message: message})
	}
	r.Warn(b.releasesInRange()...)
	r.Warn(b.opts.Maps.warnings...)
	r.Warn(b.warnings...)
	isRead := b.rules.DirectCommits || slices.ContainsFunc(b.inRange, func(c *change) bool { return c.final.outcome != NoNote })
	if len(b.snap.Range.Commits) > 0 && !isRead {
		r.Warn(Warning{Code: warning.NothingRead, Message: "the range has commits, but no note and no NONE was found; the document lists no changes"})
	}
	byNumber := func(x, y *change) int { return cmp.Compare(x.number, y.number) }
	for _, c := range slices.SortedFunc(slices.Values(b.inRange), byNumber) {
		disposition := Disposition{c.Number, c.base.Title, c.URL, c.final.outcome, c.final.reason, b.relations(c)}
		if place := b.timeline.of(c); place.arrival != nil {
			disposition.Reason += "; " + b.timeline.describeArrival(place)
		}
		r.Account.PullRequests = append(r.Account.PullRequests, disposition)
		r.Warn(c.warnings...)
	}
}

func (b *builder) relations(c *change) *Relations {
	r := &Relations{
		RevertedBy: []int{}, RevertedByCommits: []string{}, Evidence: []string{},
		Originals: pullref.Convert[int](c.originals), EntryFrom: pullref.Convert[int](c.final.duplicateOf),
	}
	place := b.timeline.of(c)
	if place.arrival != nil {
		r.Road = place.arrival.road
		r.Evidence = append(r.Evidence, capitalize(b.timeline.describeArrival(place))+".")
	}
	for _, claim := range c.backportClaims {
		r.Evidence = append(r.Evidence, fmt.Sprintf("It is a backport of %s: its %s.", claim.Pull, claim.Evidence()))
	}
	for _, target := range b.revertTargets(c) {
		reverts := b.sureReverts(c)
		claim := reverts[slices.IndexFunc(reverts, func(r revert) bool { return r.pull == target })]
		r.Evidence = append(r.Evidence, fmt.Sprintf("It reverts %s: its %s.", target.number, claim.Evidence()))
	}
	for _, by := range place.revertedBy {
		r.Evidence = append(r.Evidence, fmt.Sprintf("It was reverted by %s, whose %s.", by, by.claim.Evidence()))
		if by.pull != 0 {
			r.RevertedBy = append(r.RevertedBy, int(by.pull))
		} else {
			r.RevertedByCommits = append(r.RevertedByCommits, by.commit)
		}
	}
	for _, note := range c.final.notes {
		if !slices.Contains(r.EntryFrom, note.Number) {
			r.EntryFrom = append(r.EntryFrom, note.Number)
		}
	}
	return r
}
