package notes

import (
	"slices"

	"github.com/relnotes/relnotes/internal/ledger"
	"github.com/relnotes/relnotes/internal/warning"
)

// givenEntries name the pull request of the range that has given each entry so far.
type givenEntries struct {
	// byOrigin and byEntry go by the pull request that a note is from, and by all that that is a copy of.
	byOrigin map[*ledger.Item]*decision
	byEntry  map[originEntry]*decision
	byBranch map[branchEntry]*decision
}

type originEntry struct {
	origin *ledger.Item
	text   string
}

type branchEntry struct{ head, text string }

func newGivenEntries() givenEntries {
	return givenEntries{map[*ledger.Item]*decision{}, map[originEntry]*decision{}, map[branchEntry]*decision{}}
}

func (g givenEntries) add(h *History, d *decision, notes []Note) {
	for _, note := range notes {
		for _, origin := range h.ledger.Lineage(note.source.Item) {
			g.byOrigin[origin] = d
			g.byEntry[originEntry{origin, note.Text}] = d
		}
		if d.Pull.HeadInRepository {
			g.byBranch[branchEntry{d.Pull.HeadBranch, note.Text}] = d
		}
	}
}

// deduplicate drops from a verdict the entries that the range already has.
func (r *Range) deduplicate(d *decision, v verdict) verdict {
	var inRange int
	var withEntry []*decision
	for _, edge := range d.Originals {
		if original := r.byItem[edge.To]; original != nil && !original.isDeciding {
			inRange++
			if outcome := r.decide(original).outcome; outcome == Published || outcome == Duplicate {
				withEntry = append(withEntry, original)
			}
		}
	}
	if len(withEntry) > 0 && inRange == len(d.Originals) {
		return d.duplicate(v.isUrgent(), "is a backport of %s, which is in the range", withEntry...)
	}
	var kept []Note
	var lastDropped verdict
	for _, note := range v.notes {
		if why, isDropped := r.alreadySettled(d, note); isDropped {
			lastDropped = why
		} else {
			kept = append(kept, note)
		}
	}
	if len(kept) == 0 {
		return lastDropped
	}
	v.notes = kept
	return v
}

// duplicate is the verdict on a pull request whose entry the others give.
func (d *decision) duplicate(isUrgent bool, format string, others ...*decision) verdict {
	var readings []*reading
	for _, other := range others {
		readings = append(readings, other.reading)
	}
	if isUrgent && !slices.ContainsFunc(readings, func(other *reading) bool { return other.resolved.isUrgent() }) {
		d.own.warn(warning.UrgentBackport, "it is urgent, but its entry comes from %s, which is not", list(readings))
	}
	v := without(Duplicate, format, list(readings))
	v.duplicateOf = readings
	return v
}

// alreadySettled is true of a note that another pull request of the range has published or left out.
func (r *Range) alreadySettled(d *decision, note Note) (verdict, bool) {
	other := r.given.byBranch[branchEntry{d.Pull.HeadBranch, note.Text}]
	if other != nil && d.Pull.HeadInRepository && other.Pull.BaseBranch != d.Pull.BaseBranch {
		return d.duplicate(note.Urgent, "merges the same branch as %s, with the same note", other), true
	}
	if len(d.Originals) == 0 {
		return verdict{}, false
	}
	if source := r.byItem[note.source.Item]; source != nil && !source.isDeciding {
		if final := r.decide(source); final.outcome == Filtered {
			return without(Filtered, "is a backport of %s, which %s", source.InSentence(), final.reason), true
		}
	}
	if other := r.given.find(r.history, note); other != nil {
		return d.duplicate(note.Urgent, "is a backport whose entry %s already gave", other), true
	}
	return verdict{}, false
}

// find returns the pull request that has given a note's words for one of its originals, or any words for each of its changes.
func (g givenEntries) find(h *History, note Note) *decision {
	for _, origin := range h.ledger.Lineage(note.source.Item) {
		if same := g.byEntry[originEntry{origin, note.Text}]; same != nil {
			return same
		}
	}
	var last *decision
	for _, change := range h.ledger.Changes(note.source.Item) {
		if last = g.byOrigin[change]; last == nil {
			return nil
		}
	}
	return last
}
