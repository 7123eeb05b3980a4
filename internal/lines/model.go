// Package lines follows changes across a repository's releases. Like notes, it uses neither the network nor the clock.
//
// A change is an original pull request, or a commit without one, with all its backports. The model takes the landings
// of any ranges that cover a pool of commits, and turns each into events: it brings the changes that it is a copy of,
// and undoes those that it reverts. Undoing a revert brings back what that had undone (events.go).
//
// A tip has a change if it holds an event that brings it, and no later one that undoes it. "Holds" and "later" come
// from the commits' ancestry, never from dates (standing.go). The commands are views of that.
package lines

import (
	"cmp"
	"slices"
	"time"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/notes"
)

// A Change is an original with all that has happened to it.
type Change struct {
	ID
	// Original is as the range that holds it says, if one does.
	Original *Landing
	events   []event
	// cves are those whose notices name it or a backport.
	cves []string
	// proposals are its open backports, doubts may have reverted it, and strays were merged where the pool does not reach.
	proposals, doubts, strays []event
	// undoes are the changes that it reverts.
	undoes []*Change
	// predates is set if it came before the pool, which has only its revert.
	predates bool
}

// A Model holds the changes of some commits.
type Model struct {
	pool *history.Pool
	refs refs.Refs
	// copies has a landing for each range that names it, those that a range holds first.
	copies  map[ID][]*Landing
	order   []ID
	changes map[ID]*Change
	byTitle map[string][]*Landing
	// byCommit has the changes that each commit has an event of.
	byCommit map[string][]*Change
}

// New takes releases whose ranges hold the commits that will be asked about. They may overlap.
func New(pool *history.Pool, all refs.Refs, releases ...*notes.Release) *Model {
	m := &Model{
		pool: pool, refs: all, copies: map[ID][]*Landing{}, changes: map[ID]*Change{},
		byTitle: map[string][]*Landing{}, byCommit: map[string][]*Change{},
	}
	for _, release := range releases {
		landings := release.Landings()
		for i := range landings {
			m.add(&landings[i])
		}
	}
	for _, id := range m.order {
		landing := m.copies[id][0]
		key := claims.BareTitleKey(landing.Title)
		m.byTitle[key] = append(m.byTitle[key], landing)
	}
	m.addEvents()
	return m
}

func (m *Model) add(landing *Landing) {
	id := idOf(landing)
	known := m.copies[id]
	switch {
	case len(known) == 0:
		m.order = append(m.order, id)
		m.copies[id] = []*Landing{landing}
	case landing.At == "", slices.ContainsFunc(known, func(other *Landing) bool { return other.At == landing.At }):
	case known[0].At == "":
		known[0] = landing
	case landing.At == landing.MergeCommit: // the others are picks
		m.copies[id] = slices.Insert(known, 0, landing)
	default:
		m.copies[id] = append(known, landing)
	}
}

// landing is nil for what no range names.
func (m *Model) landing(id ID) *Landing {
	if copies := m.copies[id]; len(copies) > 0 {
		return copies[0]
	}
	return nil
}

// Changes lists what a pull request or commit is, or is a backport of. It is empty if the model lacks that.
func (m *Model) Changes(id ID) []*Change {
	changes, _ := m.originsOf(m.landing(id))
	return changes
}

// originsOf follows backports to their first originals. It is a guess if only a title links them.
func (m *Model) originsOf(start *Landing) (origins []*Change, isGuess bool) {
	if start == nil {
		return nil, false
	}
	lineage := []*Landing{m.landing(idOf(start))}
	seen := map[*Landing]bool{lineage[0]: true}
	for i := 0; i < len(lineage); i++ {
		originals := m.statedOriginals(lineage[i])
		if len(originals) == 0 {
			likely := m.likelyOriginal(lineage[i])
			if likely == nil {
				origins = append(origins, m.change(lineage[i]))
				continue
			}
			originals = []*Landing{likely}
			isGuess = true
		}
		for _, original := range originals {
			if !seen[original] {
				seen[original] = true
				lineage = append(lineage, original)
			}
		}
	}
	if len(origins) == 0 { // they are backports of each other
		return []*Change{m.change(slices.MinFunc(lineage, byNumber))}, false
	}
	return origins, isGuess
}

func byNumber(a, b *Landing) int { return cmp.Compare(a.Number, b.Number) }

func (m *Model) statedOriginals(landing *Landing) []*Landing {
	var originals []*Landing
	for _, target := range landing.Originals {
		if original := m.named(target); original != nil {
			originals = append(originals, original)
		}
	}
	return originals
}

func (m *Model) named(target Target) *Landing {
	if target.Number != 0 {
		return m.landing(ID{Number: target.Number})
	}
	return m.landing(ID{Commit: m.pool.Find(target.Commit)})
}

// likelyOriginal finds, for a pull request on a release branch, one of the default branch with its title that the branch
// lacks: the latest earlier one, or else one that followed soon.
func (m *Model) likelyOriginal(landing *Landing) *Landing {
	const soon = 30 * 24 * time.Hour
	if !refs.IsReleaseBranch(landing.Branch) || landing.Branch == m.refs.Default.Ref {
		return nil
	}
	candidates := slices.DeleteFunc(slices.Clone(m.byTitle[claims.BareTitleKey(landing.Title)]), func(other *Landing) bool {
		isLate := other.Number > landing.Number && other.Date.After(landing.Date.Add(soon))
		return other.Branch != m.refs.Default.Ref || other.At == "" || isLate || len(other.Originals) > 0 ||
			!notesAgree(landing, other) || m.pool.Holds(landing.At, other.At)
	})
	slices.SortFunc(candidates, byNumber)
	later, _ := slices.BinarySearchFunc(candidates, landing, byNumber)
	if len(candidates) == 0 {
		return nil
	}
	return candidates[max(0, later-1)]
}

// notesAgree is false if each has words of its own, which show them to be different changes.
func notesAgree(a, b *Landing) bool {
	words := func(l *Landing) string {
		if len(l.Notes) == 0 || l.Notes[0].Text == l.Details.Text {
			return ""
		}
		return claims.BareTitleKey(l.Notes[0].RawText)
	}
	return words(a) == "" || words(b) == "" || words(a) == words(b)
}

func (m *Model) change(original *Landing) *Change {
	id := idOf(original)
	if m.changes[id] == nil {
		m.changes[id] = &Change{ID: id, Original: original}
	}
	return m.changes[id]
}

// all lists the changes in the order in which the ranges name them.
func (m *Model) all() []*Change {
	var changes []*Change
	for _, id := range m.order {
		if c := m.changes[id]; c != nil {
			changes = append(changes, c)
		}
	}
	return changes
}

// fixes lists the changes of each CVE.
func (m *Model) fixes() map[string][]*Change {
	fixes := map[string][]*Change{}
	for _, c := range m.all() {
		for _, cve := range c.cves {
			fixes[cve] = append(fixes[cve], c)
		}
	}
	return fixes
}
