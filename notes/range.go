package notes

import (
	"cmp"
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/ledger"
)

// A Range is a release, with the decisions that it came from.
type Range struct {
	Release *Release

	history *History
	// ends has the range's two refs, and what was read at them. Its commits and pull requests are not used.
	ends      *snapshot.Snapshot
	from, to  ledger.Ref
	isUpgrade bool
	commits   []history.Position
	// decisions has the commits without a pull request, and then the pull requests, each in the order of the merges.
	decisions []*decision
	byItem    map[*ledger.Item]*decision
	given     givenEntries
}

// A decision is what a range makes of one of its pull requests, or of a commit without one.
type decision struct {
	*reading
	// own are the remarks that hold only in this range.
	own remarks
	// occurrences are those in the range.
	occurrences []*ledger.Occurrence
	final       *verdict
	// isDeciding breaks cycles of backports.
	isDeciding bool
	// undoneBy is set if its outcome is Reverted.
	undoneBy *ledger.Event
}

// occurrence is the one to tell the reader of: the last.
func (d *decision) occurrence() *ledger.Occurrence { return d.occurrences[len(d.occurrences)-1] }

// Range decides about the changes between a snapshot's two ends, which the history must have.
// Of the snapshot it takes only what was read at those: manifests, tags and first contributions.
func (h *History) Range(ends *snapshot.Snapshot) *Range { return h.newRange(ends, false) }

func (h *History) newRange(ends *snapshot.Snapshot, isUpgrade bool) *Range {
	r := &Range{history: h, ends: ends, to: h.ledger.Ref(ends.To.SHA), isUpgrade: isUpgrade, given: newGivenEntries()}
	if ends.From.SHA != "" {
		r.from = h.ledger.Ref(ends.From.SHA)
	}
	r.commits = r.to.Without(r.from)
	r.collect()
	for _, d := range r.decisions {
		r.decide(d)
	}
	if h.rules.FoldUpdates {
		r.foldUpdates()
	}
	r.Release = r.release()
	return r
}

// collect makes a decision, still open, for each pull request and each commit without one.
func (r *Range) collect() {
	var items []*ledger.Item
	r.byItem = map[*ledger.Item]*decision{}
	for _, at := range r.commits {
		for _, o := range r.history.ledger.Completed(at) {
			if r.byItem[o.Item] == nil {
				r.byItem[o.Item] = &decision{}
				items = append(items, o.Item)
			}
			r.byItem[o.Item].occurrences = append(r.byItem[o.Item].occurrences, o)
		}
	}
	r.history.readAhead(items)
	for _, item := range items {
		r.byItem[item].reading = r.history.asIn(r.history.noteFolders.byCommit[r.ends.To.SHA], item)
		r.decisions = append(r.decisions, r.byItem[item])
	}
	slices.SortFunc(r.decisions, func(a, b *decision) int {
		return cmp.Or(a.Date().Compare(b.Date()), cmp.Compare(a.occurrence().At, b.occurrence().At), a.Number-b.Number)
	})
}

func (r *Range) release() *Release {
	h, rules := r.history, r.history.rules
	release := &Release{
		Repository: Repository{h.repository.Name, h.repository.URL},
		From:       Ref(r.ends.From), To: Ref(r.ends.To), Period: (*Period)(r.ends.Period),
		SIGName: rules.SIGName, UrgentTitle: cmp.Or(rules.UrgentTitle, urgentTitle), ShowAreas: rules.ShowAreas,
		PlainLayout:  rules.PlainLayout,
		Contributors: r.contributors(), NewContributors: r.newContributors(), CVEs: r.cves(),
		spellings: rules.Spellings, ignored: h.ignored,
	}
	release.Notes = append(r.brought(), r.regained()...)
	release.NextVersion = versioning{r.ends, h.opts}.nextVersion(release.Notes)
	release.Name = cmp.Or(h.opts.Name, digestName(r.ends.Period), release.NextVersion, release.To.Ref)
	release.OnlySIGs = h.onlySIGs(release.Notes)
	release.carried = r.carriedNotes()
	r.addUpstreams(release)
	release.arrange()
	r.addAccount(release)
	release.addDependencies(r.ends, h.opts)
	return release
}

// brought gives the notes of the decisions, the last first.
func (r *Range) brought() []Note {
	count := 0
	for _, d := range r.decisions {
		count += len(d.final.notes)
	}
	notes := make([]Note, 0, count)
	for _, d := range slices.Backward(r.decisions) {
		for _, note := range d.final.notes {
			notes = append(notes, r.history.finish(note, d.occurrence()))
		}
	}
	return notes
}

// regained gives the notes of the changes that FROM's branch reverted and TO's never did.
func (r *Range) regained() []Note {
	h := r.history
	var notes []Note
	for _, e := range h.ledger.Regained(r.from, r.to) {
		o := h.offerOfChange(e)
		if h.opts.ListsEveryMerge || h.stillHas(o, r.to) || h.neverHad(o, r.from) {
			continue
		}
		for _, note := range o.notes {
			notes = append(notes, h.finish(note, e.By))
		}
	}
	return notes
}

// finish adds what follows from a note's details and from the occurrence that brought it, and makes it a plain value.
// The occurrence is nil for a change from before the history.
func (h *History) finish(note Note, by *ledger.Occurrence) Note {
	item := note.source.Item
	if by != nil {
		item = by.Item
	}
	note = h.rules.classify(note)
	note.MergedIn = item.Number
	note.MergedAt = item.Date()
	note.Commit = item.Pull.MergeCommit
	if by != nil && len(by.Claims) > 0 {
		note.Commit = h.ledger.Commit(by.At).SHA
	}
	note.Feature = *cmp.Or(note.mappedFeature, new(slices.Contains(note.Kinds, "feature")))
	note.Folded = append([]Citation{}, note.Folded...)
	note.SIGNames = make([]string, len(note.SIGs))
	for i, sig := range note.SIGs {
		note.SIGNames[i] = displayName(sig, h.rules.Spellings)
	}
	note = h.citeSource(note)
	note.Repository = cmp.Or(note.Repository, h.repository.Name)
	note.origin = note.source.ID
	note.source = nil
	note.wordedBy = nil
	return note
}
