package notes

import (
	"cmp"
	"slices"

	"github.com/relnotes/relnotes/internal/ledger"
)

// A ListedChange is what a search of a catalogue finds once, however many pull requests and wordings it has.
type ListedChange struct {
	// Entries are the notes that releases announce it with. The first Leading of them are the original's,
	// or else those of the first copy that has any. A change that was reverted before any release has none.
	Entries []int
	Leading int
	// Sources are the original and all its copies.
	Sources []Source
	// Turns has the lowest release first.
	Turns []Turn

	// announcements has, by release, the indexes of the notes there that tell of it.
	announcements map[int][]int
}

// A Source is a pull request or a commit, named as "#12" or by a short SHA.
type Source struct{ Name, URL string }

// A Turn is a release that announces a change, or that differs in it from the release below.
type Turn struct {
	Release  int
	Standing Standing
	// By brought or reverted the change. It is zero for the original.
	By Source
	// Note tells of the change in that release. It is nil if none does.
	Note *Note
}

// A Standing is the ledger's word on a change in a release.
type Standing int

// The standings.
const (
	IsIn Standing = iota
	IsProbablyIn
	IsPerhapsReverted
	IsReverted
)

// TurnsOf says what became of a note's change. Each turn leads to the counterpart of that note, where a change has several.
func (c *Catalogue) TurnsOf(note Note) []Turn {
	var turns []Turn
	changes := c.changesOf[note.origin]
	for _, change := range changes {
		for _, turn := range change.Turns {
			isListed := slices.ContainsFunc(turns, func(other Turn) bool { return other.Release == turn.Release })
			if isListed || (len(changes) > 1 && turn.Standing != IsIn) { // that may not hold for the note's other changes
				continue
			}
			if c.isProbableCopy[note.origin] && turn.Standing == IsIn {
				turn.Standing = IsProbablyIn
			}
			turn.Note = c.counterpart(change, turn.Release, note)
			turns = append(turns, turn)
		}
	}
	slices.SortStableFunc(turns, func(a, b Turn) int { return cmp.Compare(a.Release, b.Release) })
	return turns
}

// counterpart finds a release's note of a change that has another note's words, or else its place, or else is the first.
func (c *Catalogue) counterpart(change *ListedChange, release int, of Note) *Note {
	var best *Note
	for _, at := range change.announcements[release] {
		note := &c.Releases[release].Notes[at]
		if note.Text == of.Text {
			return note
		}
		if best == nil || note.Index == of.Index {
			best = note
		}
	}
	return best
}

// announce records a release's note under each change that it tells of.
func (c *cataloguer) announce(release, at, entry int) {
	origin := c.catalogue.Releases[release].Notes[at].origin
	ids := []ledger.ID{origin}
	if item := c.ledger.Item(origin); item != nil { // or else it is an upstream's
		ids = c.listedUnder(item)
		c.catalogue.isProbableCopy[origin] = !slices.Equal(ids, idsOf(c.ledger.Changes(item)))
	}
	var changes []*ListedChange
	for _, id := range ids {
		change := c.changes[id]
		if change == nil {
			change = &ListedChange{announcements: map[int][]int{}}
			c.changes[id] = change
			c.changeIDs = append(c.changeIDs, id)
		}
		change.announcements[release] = append(change.announcements[release], at)
		if !slices.Contains(change.Entries, entry) {
			change.Entries = append(change.Entries, entry)
		}
		changes = append(changes, change)
	}
	c.catalogue.changesOf[origin] = changes
}

// listedUnder names the changes that an item is or copies, if only by its title.
func (c *cataloguer) listedUnder(item *ledger.Item) []ledger.ID {
	var ids []ledger.ID
	for _, change := range c.ledger.LikelyChanges(item) {
		ids = append(ids, c.ledger.FirstNamesake(change).ID)
	}
	return ids
}

func idsOf(items []*ledger.Item) []ledger.ID {
	ids := make([]ledger.ID, len(items))
	for i, item := range items {
		ids[i] = item.ID
	}
	return ids
}

// addUnannounced lists the changes that a revert kept out of every release's notes.
func (c *cataloguer) addUnannounced() {
	for _, item := range c.ledger.Items() {
		if len(c.ledger.Targets(item)) > 0 || c.resolve(c.of(item)).outcome != Published || c.isFiltered(c.of(item)) {
			continue
		}
		for _, id := range c.listedUnder(item) {
			if c.changes[id] != nil {
				continue
			}
			change := &ListedChange{Entries: []int{}}
			turns := c.follow(change, c.ledger.Item(id))
			if slices.ContainsFunc(turns, func(turn Turn) bool { return turn.Standing == IsReverted }) {
				c.changes[id] = change
				c.changeIDs = append(c.changeIDs, id)
			}
		}
	}
}

// addChanges completes the listed changes.
func (c *cataloguer) addChanges() {
	for _, item := range c.ledger.Items() {
		for _, id := range c.listedUnder(item) {
			if change := c.changes[id]; change != nil {
				change.Sources = append(change.Sources, sourceOf(item))
			}
		}
	}
	for _, id := range c.changeIDs {
		change := c.changes[id]
		if len(change.Entries) > 0 {
			c.chooseLeading(change, id)
		}
		change.Turns = c.follow(change, c.ledger.Item(id))
		c.catalogue.Changes = append(c.catalogue.Changes, change)
	}
}

func sourceOf(item *ledger.Item) Source { return Source{item.String(), item.Pull.URL} }

// chooseLeading puts the entries of one pull request first: the original's, if a release has announced any.
func (c *cataloguer) chooseLeading(change *ListedChange, original ledger.ID) {
	originOf := func(entry int) ledger.ID { return c.catalogue.Entries[entry].Note.origin }
	leader := originOf(change.Entries[0])
	if slices.ContainsFunc(change.Entries, func(entry int) bool { return originOf(entry) == original }) {
		leader = original
	}
	var leading, others []int
	for _, entry := range change.Entries {
		if originOf(entry) == leader {
			leading = append(leading, entry)
		} else {
			others = append(others, entry)
		}
	}
	change.Entries = slices.Concat(leading, others)
	change.Leading = len(leading)
}

// follow asks the ledger about a change wherever its answer may turn. The original is nil for an upstream's change.
func (c *cataloguer) follow(change *ListedChange, original *ledger.Item) []Turn {
	var releases []int
	if original != nil {
		releases = c.turnsOf([]*ledger.Item{original})
	}
	for release := range change.announcements {
		releases = append(releases, release)
	}
	slices.Sort(releases)
	var turns []Turn
	var below ledger.State
	for _, release := range slices.Compact(releases) {
		turn := Turn{Release: release}
		if len(change.Entries) > 0 {
			turn.Note = c.catalogue.counterpart(change, release, c.catalogue.Entries[change.Entries[0]].Note)
		}
		var state ledger.State
		if original != nil {
			state = c.ledger.State(original, c.ends[release].Ref)
		}
		hasTurned := state.Event != nil && (state.Event != below.Event || state.Status != below.Status)
		below = state
		if state.Event != nil {
			var by *ledger.Item
			if turn.Standing, by = standingOf(state); by != original {
				turn.By = sourceOf(by)
			}
		}
		if hasTurned || turn.Note != nil {
			turns = append(turns, turn)
		}
	}
	return turns
}

// standingOf puts a state in a reader's terms, and names the item that caused it.
func standingOf(state ledger.State) (Standing, *ledger.Item) {
	switch {
	case len(state.Doubts) > 0:
		return IsPerhapsReverted, state.Doubts[0].Item()
	case state.Status == ledger.InDoubt:
		return IsProbablyIn, state.Event.Item()
	case state.Has():
		return IsIn, state.Event.Item()
	case state.IsByTitle:
		return IsPerhapsReverted, state.Event.Item()
	}
	return IsReverted, state.Event.Item()
}
