package notes

import (
	"cmp"
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/ledger"
)

// This file asks a range's questions of every release of a catalogue.

// addGains makes a move of every offer and security notice.
func (c *cataloguer) addGains() {
	var offers []offer
	for _, item := range c.ledger.Items() {
		for i := range item.Occurrences {
			r, occurrence := c.of(item), item.Occurrences[i:i+1]
			own := c.ownVerdict(r, occurrence, true)
			offers = append(offers, c.offersOf(r, own, occurrence)...)
			offers = append(offers, c.restorations(r, own, occurrence)...)
			if own.outcome == Filtered && len(c.ledger.Events(item)) > 1 { // it keeps out its copies too
				offers = append(offers, offer{events: eventsOf(occurrence, ledger.Brings)})
			}
		}
	}
	offers = slices.DeleteFunc(offers, func(o offer) bool { return len(o.events) == 0 })
	slices.SortStableFunc(offers, c.comparePreference)
	folds := c.folds(offers)
	for _, o := range offers {
		for _, move := range c.gains(o) {
			for _, note := range o.notes {
				move.Entries = append(move.Entries, c.noteEntry(c.finish(note, o.events[0].By)))
			}
			move.Keys = c.keysOf(o)
			move.Fold = folds[o.events[0].Item()]
			c.catalogue.Gains = append(c.catalogue.Gains, move)
		}
	}
	for _, notice := range c.notices() {
		for _, e := range notice.events {
			for _, move := range c.gains(offer{events: []*ledger.Event{e}}) {
				move.Entries = []int{c.entry(catalogueKey{text: notice.ID}, Entry{Notice: &notice.CVE})}
				move.Keys = []int{c.key(catalogueKey{text: notice.ID})}
				c.catalogue.Gains = append(c.catalogue.Gains, move)
			}
		}
	}
}

// comparePreference orders offers as a range prefers them: the newest original first, then the oldest copy, then restorations.
func (c *cataloguer) comparePreference(a, b offer) int {
	rank := func(o offer) int {
		switch e := o.events[0]; {
		case e.Kind == ledger.Restores:
			return 2
		case e.Item() == e.Change:
			return 0
		}
		return 1
	}
	byDate := a.events[0].Item().Date().Compare(b.events[0].Item().Date())
	if rank(a) == 0 {
		byDate = -byDate
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), byDate)
}

// keysOf are an offer's changes.
func (c *cataloguer) keysOf(o offer) []int {
	var keys []int
	for _, e := range o.events {
		keys = append(keys, c.key(catalogueKey{change: c.toldAs(e, o.notes).ID}))
	}
	return keys
}

// toldAs is an event's change, unless its notes repeat those of a change that it restores, or of another merge of its branch.
func (c *cataloguer) toldAs(e *ledger.Event, notes []Note) *ledger.Item {
	if len(notes) == 0 {
		return e.Change
	}
	for _, other := range e.By.Events {
		if other.Kind == ledger.Restores && c.hasNote(c.of(other.Change), notes[0]) {
			return other.Change
		}
	}
	if pull := e.Item().Pull; pull.HeadInRepository && e.Item() == e.Change {
		entry := branchEntry{pull.HeadBranch, notes[0].Text}
		if other := c.byBranch[entry]; other != nil && other.Pull.BaseBranch != pull.BaseBranch {
			return other
		}
		c.byBranch[entry] = e.Change
	}
	return e.Change
}

// gains gives the sets of an offer, if any upgrade shows it.
func (c *cataloguer) gains(o offer) []Move {
	var move Move
	changes := slices.Clone(o.targets)
	for _, e := range o.events {
		changes = append(changes, e.Change)
	}
	turns := c.turnsOf(changes)
	move.When = c.releasesWhere(turns, func(to *end) bool { return c.isDelivered(o, to.Ref) && !c.stillHas(o, to.Ref) })
	move.Unless = c.releasesWhere(turns, func(from *end) bool { return c.isKnown(o, from.Ref) || c.neverHad(o, from.Ref) })
	moves := []Move{move}
	if e := o.events[0]; slices.ContainsFunc(c.ledger.Events(e.Change), func(other *ledger.Event) bool { return !other.IsSure }) {
		// It is also news where FROM's branch has undone a part of it.
		is := func(status ledger.Status, release *end) bool {
			return c.ledger.Delivers(e, release.Ref) && c.ledger.State(e.Change, release.Ref).Status == status
		}
		moves = append(moves, Move{
			When:   c.releasesWhere(turns, func(to *end) bool { return is(ledger.Present, to) && !c.stillHas(o, to.Ref) }),
			Unless: c.releasesWhere(turns, func(from *end) bool { return !is(ledger.InDoubt, from) }),
		})
	}
	return slices.DeleteFunc(moves, func(m Move) bool { return !c.comesBefore(c.without(m.Unless), m.When) })
}

// addLosses makes a move of each way in which releases have a change.
func (c *cataloguer) addLosses(change *ledger.Item) {
	if len(c.ledger.Events(change)) == 0 {
		return
	}
	turns := c.turnsOf(append(c.ledger.Targets(change), change))
	if _, isUpdate := c.updateOf(c.of(change)); isUpdate { // any release may have a later version
		turns = make([]int, len(c.ends))
		for i := range turns {
			turns[i] = i
		}
	}
	type way struct {
		event  *ledger.Event
		status ledger.Status
	}
	isAdded := map[way]bool{}
	for _, release := range turns {
		from := c.ends[release].Ref
		had := c.ledger.State(change, from)
		if !had.Has() || isAdded[way{had.Event, had.Status}] {
			continue
		}
		move := Move{Keys: []int{c.key(catalogueKey{change: change.ID})}}
		move.Unless = c.releasesWhere(turns, func(to *end) bool { return c.keeps(change, had.Status, to) })
		if !c.comesBefore(ReleaseSet{release}, c.without(move.Unless)) {
			isAdded[way{had.Event, had.Status}] = true
			continue
		}
		for _, note := range c.notesToLose(change, had, from) {
			move.Entries = append(move.Entries, c.noteEntry(note))
			move.Rank = note.lossRank
		}
		if len(move.Entries) > 0 {
			isAdded[way{had.Event, had.Status}] = true
			move.When = c.releasesWhere(turns, func(other *end) bool {
				state := c.ledger.State(change, other.Ref)
				return state.Event == had.Event && state.Status == had.Status && c.mayLose(change, state, other.Ref)
			})
			move.Reverted = c.releasesWhere(turns, func(to *end) bool {
				state := c.ledger.State(change, to.Ref)
				return !state.Has() && state.Event != nil
			})
			move.InDoubt = c.releasesWhere(turns, func(to *end) bool { return c.ledger.State(change, to.Ref).Status == ledger.InDoubt })
			c.catalogue.Losses = append(c.catalogue.Losses, move)
		}
	}
}

// turnsOf lists the first release, and those at which the state of one of some changes may differ from the release before.
func (c *cataloguer) turnsOf(changes []*ledger.Item) []int {
	turns := []int{0}
	for _, change := range changes {
		for _, at := range c.ledger.Deciding(change) {
			turns = append(turns, c.releasesWith(at)...)
		}
	}
	slices.Sort(turns)
	return slices.Compact(turns)
}

func (c *cataloguer) releasesWith(at history.Position) ReleaseSet {
	set, isKnown := c.turns[at]
	if !isKnown {
		for i, release := range c.ends {
			set = set.extend(i, release.Has(at))
		}
		c.turns[at] = set
	}
	return set
}

// releasesWhere asks a question of the releases at which its answer may turn.
func (c *cataloguer) releasesWhere(turns []int, isIn func(*end) bool) ReleaseSet {
	set := ReleaseSet{}
	for _, release := range turns {
		set = set.extend(release, isIn(c.ends[release]))
	}
	return set
}

// without is the set of all other releases.
func (c *cataloguer) without(set ReleaseSet) ReleaseSet {
	if set.Has(0) {
		return set[1:]
	}
	return append(ReleaseSet{0}, set...)
}

// comesBefore reports whether some release of one set is lower than some release of another.
func (c *cataloguer) comesBefore(lower, higher ReleaseSet) bool {
	if len(lower) == 0 || len(higher) == 0 {
		return false
	}
	highest := len(c.ends) - 1
	if len(higher)%2 == 0 {
		highest = higher[len(higher)-1] - 1
	}
	return lower[0] < highest
}
