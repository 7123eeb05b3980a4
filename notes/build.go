package notes

import (
	"cmp"
	"fmt"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/ledger"
)

// Options adjust a release. The zero value follows Kubernetes' conventions.
type Options struct {
	// Name is the release's version. It defaults to the suggested one, else to the ref that the range ends at.
	Name string
	// TagPrefix goes before the version that is suggested for a first release.
	TagPrefix string
	// TagPattern is a regular expression. A version that it does not match is not suggested.
	TagPattern string
	// Rules default to DefaultRules.
	Rules   *Rules
	Maps    Maps
	Filters Filters
	Details Details
	// NewContributors lists those that the snapshot has. NoIndirect leaves out indirect Go modules.
	NewContributors, NoIndirect bool
	// ModuleRepos come before the built-in ones, which give Go modules their links.
	ModuleRepos []ModuleRepo
	// Upstreams gives the releases of other repositories that a range ships. It may be nil.
	Upstreams func(ends *snapshot.Snapshot) []UpstreamRelease
	// ListsEveryMerge writes as Kubernetes' tool does: each pull request gives its own note, even if FROM had the
	// change as a backport, or if it reverts work that no release has had.
	ListsEveryMerge bool
}

// Build decides what becomes of every pull request in the snapshot's range.
func Build(snap *snapshot.Snapshot, opts Options) (*Release, error) {
	decided, err := Decide(snap, opts)
	if err != nil {
		return nil, err
	}
	return decided.Release, nil
}

// Preview builds the release that one pull request would make by itself, whether or not it is merged.
func Preview(snap *snapshot.Snapshot, number int, opts Options) (*Release, error) {
	decided, err := DecideAlone(snap, number, opts)
	if err != nil {
		return nil, err
	}
	return decided.Release, nil
}

// Decide is Build for a caller that will ask why, or how a note is worded.
func Decide(snap *snapshot.Snapshot, opts Options) (*Range, error) {
	h, err := Read(snap.History(), opts)
	if err != nil {
		return nil, err
	}
	return h.Range(snap), nil
}

// DecideAlone is to Preview what Decide is to Build.
func DecideAlone(snap *snapshot.Snapshot, number int, opts Options) (*Range, error) {
	alone := snapshot.Snapshot{
		Version: snap.Version, Repository: snap.Repository, Range: snapshot.Span{PullRequests: []int{number}},
		PullRequests: snap.PullRequests, NamedCommits: snap.NamedCommits, PullRequestTemplates: snap.PullRequestTemplates,
		NoteFolders: snap.NoteFolders, Details: snap.Details,
	}
	opts.Filters.Paths = nil // files are known only for a range
	return Decide(&alone, opts)
}

// A History knows the notes of some commits' pull requests, and which refs have which changes.
// It is not safe for concurrent use.
type History struct {
	ledgerHolder
	*readings
	opts Options
	// ignored and cvesByFix are the maps' word, for every range.
	ignored   ignoredWarnings
	cvesByFix map[int][]string
	updates   map[dependency][]versionUpdate
}

// ledgerHolder lets the commands that span releases ask the ledger themselves.
type ledgerHolder = ledger.Holder

// Read prepares a history for any number of ranges.
func Read(source *snapshot.History, opts Options) (*History, error) {
	if err := opts.Filters.checkAgainst(source); err != nil {
		return nil, err
	}
	if err := opts.Details.CheckAgainst(source.Details); err != nil {
		return nil, err
	}
	if err := checkIsWhole(source); err != nil {
		return nil, err
	}
	opts.Rules = cmp.Or(opts.Rules, new(DefaultRules()))
	opts.Maps = opts.Maps.For(source.Repository.Name)
	l := ledger.New(source)
	all := newReadings(l, source, opts)
	h := &History{
		ledgerHolder: ledger.Hold(l), readings: all, opts: opts,
		ignored: ignoredWarnings{opts.Rules.IgnoredWarnings, all.maps}, cvesByFix: opts.Maps.cvesByFix(),
	}
	l.Link(ledgerNotes{h.readings})
	return h, nil
}

func checkIsWhole(source *snapshot.History) error {
	has := make(map[int]bool, len(source.PullRequests))
	for _, pull := range source.PullRequests {
		has[pull.Number] = true
	}
	for _, part := range source.Parts {
		for _, number := range part.PullRequests {
			if !has[number] {
				return fmt.Errorf("the snapshot lacks pull request #%d", number)
			}
		}
	}
	return nil
}

// A Change is what the notes say of an original, in whatever range.
type Change struct {
	// IsFix is set for a bug fix, a regression or a security fix, and LacksKind if that cannot be told.
	IsFix, LacksKind bool
	// IsListed is false for what a filter leaves out, and for a commit that gives no note.
	IsListed bool
}

// Change describes a pull request by its number, or else a commit by its SHA.
func (h *History) Change(number int, commit string) Change {
	r := h.of(h.ledger.Item(ledger.ID{Repo: h.repository.Name, Number: number, Commit: commit}))
	v := h.resolve(r)
	described := v.notes
	if len(described) == 0 && len(r.Reverts) == 0 { // a revert with no note takes back what nobody has had
		described = []Note{r.base}
	}
	change := Change{IsFix: len(h.cvesOf(r.Item)) > 0, IsListed: !h.isFiltered(r) && (r.IsPullRequest() || len(v.notes) > 0)}
	for _, note := range described {
		note = h.rules.classify(note)
		change.IsFix = change.IsFix || note.isFix()
		change.LacksKind = change.LacksKind || (len(note.Kinds) == 0 && (v.outcome == Published || v.outcome == NoNote))
	}
	return change
}

func (n Note) isFix() bool {
	return firstAmong(n.Kinds, []string{"bug", "bugfix", "fix", "regression", "security"}) != ""
}
