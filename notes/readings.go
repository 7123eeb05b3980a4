package notes

import (
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/parallel"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/ledger"
)

// readings reads each pull request of a history when it is first asked for.
type readings struct {
	*conventions
	ledger *ledger.Ledger
	maps   mapIndex
	// templates has those of each part of the history.
	templates   []*pullRequestTemplates
	byItem      map[*ledger.Item]*reading
	noteFolders noteFolders
	// afterRead frees what a reading does not need again.
	afterRead func(*reading)
}

func newReadings(l *ledger.Ledger, source *snapshot.History, opts Options) *readings {
	all := &readings{
		conventions: &conventions{rules: opts.Rules, readers: opts.Rules.readers(), repository: source.Repository, details: opts.Details},
		ledger:      l, maps: opts.Maps.index(), byItem: map[*ledger.Item]*reading{}, afterRead: func(*reading) {},
		noteFolders: newNoteFolders(source, opts.Rules),
	}
	for i, part := range source.Parts {
		if i > 0 && slices.Equal(part.PullRequestTemplates, source.Parts[i-1].PullRequestTemplates) {
			all.templates = append(all.templates, all.templates[i-1])
		} else {
			all.templates = append(all.templates, opts.Rules.readTemplates(part.PullRequestTemplates))
		}
	}
	return all
}

func (all *readings) of(item *ledger.Item) *reading {
	if all.byItem[item] == nil {
		all.byItem[item] = all.read(item)
	}
	return all.byItem[item]
}

// readAhead reads many at once, on every processor.
func (all *readings) readAhead(items []*ledger.Item) {
	unread := slices.DeleteFunc(slices.Clone(items), func(item *ledger.Item) bool { return all.byItem[item] != nil })
	for _, r := range parallel.Map(unread, func(item **ledger.Item) *reading { return all.read(*item) }) {
		all.byItem[r.Item] = r
	}
}

func (all *readings) read(item *ledger.Item) *reading {
	return all.readWith(item, all.noteFolders.usual[item.Number])
}

func (all *readings) readWith(item *ledger.Item, folder *snapshot.NoteFolder) *reading {
	r := &reading{Item: item, conventions: all.conventions, maps: all.maps.of(item.ID), templates: &pullRequestTemplates{}}
	if folder != nil {
		r.conventions = new(*all.conventions)
		r.noteFolder = folder
	}
	if last := len(all.templates) - 1; last >= 0 {
		r.templates = all.templates[last]
	}
	if len(item.Occurrences) > 0 {
		first := item.Occurrences[0]
		r.templates = all.templates[first.Part]
		r.commits = all.commitsOf(first)
	}
	r.read()
	all.afterRead(r)
	return r
}

// DiscardDescriptions frees each description once it has been read, which is a third of a large history's memory.
// It changes the pull requests that Read was given, so these must have no other use.
func (h *History) DiscardDescriptions() {
	if h.noteFolders.mayDiffer() { // a pull request may be read again
		return
	}
	h.afterRead = h.discardDescription
	for _, r := range h.byItem {
		h.discardDescription(r)
	}
}

// discardDescription spares that of a dependency's update, which may be all that gives the old version.
func (h *History) discardDescription(r *reading) {
	if _, isUpdate := h.updateOf(r); !isUpdate {
		r.Pull.Body = ""
	}
}

// commitsOf lists the commits that an item was merged with, the last first.
func (all *readings) commitsOf(o *ledger.Occurrence) []*ledger.Commit {
	if len(o.Claims) > 0 { // it was picked, so these are not its own
		return nil
	}
	commits := []*ledger.Commit{all.ledger.Commit(o.At)}
	for _, at := range slices.Backward(all.ledger.OwnCommits(o)) {
		if commit := all.ledger.Commit(at); at != o.At && commit.Owner == o {
			commits = append(commits, commit)
		}
	}
	return commits
}

// originalsOf lists the pull requests that one is a backport of, as far as they exist.
func (all *readings) originalsOf(r *reading) []*reading {
	var originals []*reading
	for _, edge := range r.backportEdges() {
		if edge.To != nil {
			originals = append(originals, all.asIn(r.noteFolder, edge.To))
		}
	}
	return originals
}

// backportEdges leaves out the commits that it was picked from, which have no notes to inherit.
func (r *reading) backportEdges() []ledger.Edge {
	return slices.DeleteFunc(slices.Clone(r.Originals), func(edge ledger.Edge) bool { return edge.Pull == 0 })
}

// ledgerNotes answers the ledger's questions.
type ledgerNotes struct{ *readings }

func (n ledgerNotes) Note(item *ledger.Item) ledger.Note {
	r := n.of(item)
	note := ledger.Note{IsWritten: r.alone.outcome == Published, IsMissing: r.alone.outcome == NoNote}
	note.GivesEntry = note.IsWritten || (note.IsMissing && len(r.titleNotes()) > 0)
	if len(r.written) > 0 {
		note.Text = r.written[0].RawText
	}
	return note
}

func (n ledgerNotes) Withholds(item *ledger.Item) bool {
	outcome := n.resolve(n.of(item)).outcome
	return outcome == None || outcome == Hidden
}

func (n ledgerNotes) Correction(item *ledger.Item) ledger.Correction {
	stated := func(verb claims.Verb, targets []pullref.Number, m mapfile.Map) *[]claims.Claim {
		made := []claims.Claim{}
		for _, target := range targets {
			made = append(made, claims.Claim{Verb: verb, Pull: target, Source: claims.Map, Words: m.Where()})
		}
		return &made
	}
	var correction ledger.Correction
	for _, m := range n.maps.of(item.ID) {
		if m.Note.Reverts != nil {
			correction.Reverts = stated(claims.Reverts, *m.Note.Reverts, m)
		}
		if m.Note.BackportOf != nil {
			correction.Originals = stated(claims.Backports, *m.Note.BackportOf, m)
		}
		correction.DecidesPublishing = correction.DecidesPublishing || m.Note.DoNotPublish != nil
	}
	return correction
}
