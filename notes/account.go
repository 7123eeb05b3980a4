package notes

import (
	"cmp"
	"fmt"
	"slices"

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
}

// A Commit is one that no pull request explains.
type Commit struct {
	SHA     string `json:"sha"`
	Subject string `json:"subject"`
}

// An Outcome is one of the constants below.
type Outcome string

// Every pull request in the range ends with exactly one of these.
const (
	Published Outcome = "published" // it gave at least one entry
	None      Outcome = "none"      // it declares that it needs no note
	NoNote    Outcome = "no-note"   // it has no note, and does not say that it needs none
	Reverted  Outcome = "reverted"  // it was undone inside the range
	Duplicate Outcome = "duplicate" // it is a backport whose entry was already given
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

func (w Warning) String() string {
	switch {
	case w.PullRequest > 0:
		return fmt.Sprintf("#%d: %s", w.PullRequest, w.Message)
	case w.Line > 0:
		return fmt.Sprintf("%s:%d: %s", w.File, w.Line, w.Message)
	case w.File != "":
		return w.File + ": " + w.Message
	}
	return w.Message
}

// Warn adds warnings to the release's account.
func (r *Release) Warn(warnings ...Warning) {
	for _, w := range warnings {
		r.Account.Warnings = append(r.Account.Warnings, w.String())
		r.Account.WarningDetails = append(r.Account.WarningDetails, w)
	}
}

func (b *builder) addAccount(r *Release) {
	r.Account = Account{
		Commits: len(b.snap.Range.Commits), CommitsWithoutPullRequest: b.timeline.commitsWithoutPull(),
		PullRequests: []Disposition{}, Warnings: []string{}, WarningDetails: []Warning{},
	}
	for _, message := range b.snap.Warnings {
		r.Warn(Warning{Code: warning.UnrelatedHistory, Message: message})
	}
	r.Warn(b.opts.Maps.warnings...)
	byNumber := func(x, y *change) int { return cmp.Compare(x.number, y.number) }
	for _, c := range slices.SortedFunc(slices.Values(b.inRange), byNumber) {
		disposition := Disposition{c.Number, c.base.Title, c.URL, c.final.outcome, c.final.reason, b.relations(c)}
		r.Account.PullRequests = append(r.Account.PullRequests, disposition)
		r.Warn(c.warnings...)
	}
}

func (b *builder) relations(c *change) *Relations {
	r := &Relations{
		RevertedBy: []int{}, RevertedByCommits: []string{},
		Originals: pullref.Convert[int](c.refs.Originals), EntryFrom: pullref.Convert[int](c.final.duplicateOf),
	}
	for _, by := range b.timeline.of(c).revertedBy {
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
