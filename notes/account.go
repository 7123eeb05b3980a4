package notes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/ledger"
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
	Shipped   Outcome = "shipped"   // FROM has it already, as a backport or as its original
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

	// commit is the one without a pull request that it is about.
	commit string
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
		if r.ignored.has(w) {
			continue
		}
		w.Fix = cmp.Or(w.Fix, warning.Fix(w.Code))
		r.Account.Warnings = append(r.Account.Warnings, w.String())
		r.Account.WarningDetails = append(r.Account.WarningDetails, w)
	}
}

// ignoredWarnings are those that the rules turn off for all, and maps for one pull request.
type ignoredWarnings struct {
	everywhere []string
	maps       mapIndex
}

func (i ignoredWarnings) has(w Warning) bool {
	isAmong := func(codes []string) bool { return firstAmong(codes, []string{w.Code}) != "" }
	// These ask whether a note holds, and a person who has worded it has answered that.
	answered := []string{warning.PartialRevert, warning.PartialPick, warning.LostOriginal, warning.RewrittenBranch}
	closes := func(m mapfile.Map) bool { return m.Ignores(w.Code) || (hasWording(m) && isAmong(answered)) }
	return isAmong(i.everywhere) || slices.ContainsFunc(i.maps.of(ledger.ID{Number: w.PullRequest, Commit: w.commit}), closes)
}

func (r *Range) commitCount() int {
	count := 0
	for _, at := range r.commits {
		if !r.history.ledger.Commit(at).IsVirtual {
			count++
		}
	}
	return count
}

func (r *Range) addAccount(release *Release) {
	release.Account = Account{
		Commits: r.commitCount(), CommitsWithoutPullRequest: []Commit{},
		PullRequests: []Disposition{}, Warnings: []string{}, WarningDetails: []Warning{},
	}
	account := &release.Account
	for _, message := range r.ends.Warnings {
		release.Warn(Warning{Code: warning.UnrelatedHistory, Message: message})
	}
	release.Warn(versioning{r.ends, r.history.opts}.releasesInRange()...)
	release.Warn(r.history.opts.Maps.warnings...)
	release.Warn(r.warningsAboutRange()...)
	for _, d := range slices.SortedStableFunc(slices.Values(r.decisions), func(a, b *decision) int { return a.Number - b.Number }) {
		if !d.IsPullRequest() {
			account.CommitsWithoutPullRequest = append(account.CommitsWithoutPullRequest, d.asCommit())
			continue
		}
		disposition := Disposition{d.Number, d.base.Title, d.Pull.URL, d.final.outcome, d.final.reason, r.relations(d)}
		if d.occurrence().Via != ledger.Merged {
			disposition.Reason += "; " + r.describeArrival(d.occurrence())
		}
		account.PullRequests = append(account.PullRequests, disposition)
		release.Warn(r.warningsAbout(d)...)
	}
}

func (d *decision) asCommit() Commit {
	commit := Commit{SHA: d.Commit, Subject: d.Pull.Title}
	if d.rules.DirectCommits || d.title.text != "" || d.final.outcome == Published || len(d.maps) > 0 {
		commit.Outcome = d.final.outcome
		commit.Reason = d.final.reason
	}
	return commit
}

// describeArrival says how a pull request came into the range without its merge commit.
func (r *Range) describeArrival(o *ledger.Occurrence) string {
	if o.Via == ledger.InBranch {
		return "it came with the branch of " + o.Outer.String()
	}
	verb := map[ledger.Via]string{ledger.Landed: "landed", ledger.Picked: "cherry-picked"}[o.Via]
	last := o.Claims[len(o.Claims)-1]
	return fmt.Sprintf("it was %s as %s, whose %s", verb, history.Short(r.history.ledger.Commit(o.At).SHA), last.Evidence())
}

func (r *Range) relations(d *decision) *Relations {
	relations := &Relations{
		RevertedBy: []int{}, RevertedByCommits: []string{}, Originals: []int{}, EntryFrom: []int{}, Evidence: []string{},
		Road: string(d.occurrence().Via),
	}
	say := func(format string, args ...any) {
		relations.Evidence = append(relations.Evidence, fmt.Sprintf(format, args...))
	}
	if d.occurrence().Via != ledger.Merged {
		say("%s.", capitalize(r.describeArrival(d.occurrence())))
	}
	for _, edge := range d.backportEdges() {
		relations.Originals = append(relations.Originals, int(edge.Pull))
		say("It is a backport of %s: its %s.", edge.Pull, edge.Evidence())
	}
	for _, edge := range d.Reverts {
		if edge.IsSure() && !edge.IsImplied && edge.To.IsPullRequest() {
			say("It reverts %s: its %s.", edge.To.ID, edge.Evidence())
		}
	}
	if undo := d.undoneBy; undo != nil {
		by := undo.Item()
		if by.IsPullRequest() {
			relations.RevertedBy = append(relations.RevertedBy, by.Number)
		} else {
			relations.RevertedByCommits = append(relations.RevertedByCommits, by.Commit)
		}
		say("It was reverted by %s, %s.", by.InSentence(), revertEvidence(undo))
	}
	sources := slices.Clone(d.final.duplicateOf)
	for _, note := range d.final.notes {
		sources = append(sources, note.source)
	}
	for _, source := range sources {
		if source.IsPullRequest() && !slices.Contains(relations.EntryFrom, source.Number) {
			relations.EntryFrom = append(relations.EntryFrom, source.Number)
		}
	}
	return relations
}

// revertEvidence gives the words by which an item undid a change, which may be those of another that it copies or restores.
func revertEvidence(undo *ledger.Event) string {
	for i := range undo.Item().Reverts {
		if &undo.Item().Reverts[i] == undo.Revert {
			return "whose " + undo.Revert.Evidence()
		}
	}
	return "which brings a revert whose " + undo.Revert.Evidence()
}
