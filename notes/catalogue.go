package notes

import (
	"slices"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/ledger"
)

// A Catalogue is many releases, with each note once and the sets from which the upgrade between any two follows.
// Its parts refer to each other by their indexes.
type Catalogue struct {
	// Releases has the lowest first.
	Releases []ListedRelease
	Entries  []Entry
	// Changes are those that a release announces, or would have but for a revert.
	Changes []*ListedChange
	// An upgrade has each of Gains whose When has TO and whose Unless lacks FROM, and each of Losses whose When has FROM and
	// whose Unless lacks TO. It passes over one whose keys have all been met in those before it.
	Gains, Losses []Move

	// changesOf and isProbableCopy go by the pull request that a note is from.
	changesOf      map[ledger.ID][]*ListedChange
	isProbableCopy map[ledger.ID]bool
}

// A ListedRelease is a release, with its place among the others.
type ListedRelease struct {
	*Release
	Line         string
	IsPrerelease bool
}

// An Entry is a note or a security notice, with the releases that announce it. If none does, only an upgrade shows it.
type Entry struct {
	Note     Note
	Notice   *CVE
	Releases []int
}

// A Move is some entries, and the releases between which an upgrade shows them.
type Move struct {
	Entries []int      `json:"entries"`
	Keys    []int      `json:"keys"`
	When    ReleaseSet `json:"when"`
	Unless  ReleaseSet `json:"unless"`
	// Fold is nil except for a gain that is one of several updates of a dependency.
	Fold *Fold `json:"fold,omitempty"`
	// Rank orders losses, the gravest first.
	Rank int `json:"rank,omitempty"`
	// Reverted and InDoubt say why a release lacks a lost change. One that is in neither never had it.
	Reverted ReleaseSet `json:"reverted,omitempty"`
	InDoubt  ReleaseSet `json:"inDoubt,omitempty"`
}

// A ReleaseSet lists the indexes at which releases begin, and then cease, to be in the set.
type ReleaseSet []int

// Has reports whether a release is in the set.
func (s ReleaseSet) Has(release int) bool {
	turns, _ := slices.BinarySearch(s, release+1)
	return turns%2 == 1
}

// extend settles whether a release is in the set, and so those after it. It must be higher than any settled before.
func (s ReleaseSet) extend(release int, isIn bool) ReleaseSet {
	if wasIn := len(s)%2 == 1; isIn == wasIn {
		return s
	}
	return append(s, release)
}

// A cataloguer fills a catalogue.
type cataloguer struct {
	*History
	catalogue *Catalogue
	ends      []*end
	entries   map[catalogueKey]int
	keys      map[catalogueKey]int
	byBranch  map[branchEntry]*ledger.Item
	// changeIDs has the keys of changes, in the order of their first announcements.
	changes   map[ledger.ID]*ListedChange
	changeIDs []ledger.ID
	// turns has, for some commits, the releases that have them.
	turns map[history.Position]ReleaseSet
}

// A catalogueKey tells entries apart by all its fields, and what a move is about by its change or text.
type catalogueKey struct {
	change ledger.ID
	text   string
	// folded counts the earlier updates that an entry stands for.
	folded int
}

// Catalogue builds the releases of some snapshots, which have the lowest first, as Range would. The caller gives them their lines.
func (h *History) Catalogue(ranges []*snapshot.Snapshot) *Catalogue {
	c := &cataloguer{
		History: h, entries: map[catalogueKey]int{}, keys: map[catalogueKey]int{}, turns: map[history.Position]ReleaseSet{},
		byBranch: map[branchEntry]*ledger.Item{}, changes: map[ledger.ID]*ListedChange{},
		catalogue: &Catalogue{changesOf: map[ledger.ID][]*ListedChange{}, isProbableCopy: map[ledger.ID]bool{}},
	}
	for _, ends := range ranges {
		c.ends = append(c.ends, h.newEnd(ends))
		c.addRelease(h.Range(ends).Release)
	}
	h.readAhead(h.ledger.Items())
	c.addUnannounced()
	c.addChanges()
	c.addGains()
	c.addUpstreamMoves()
	for _, change := range h.ledger.Items() {
		c.addLosses(change)
	}
	return c.catalogue
}

func (c *cataloguer) addRelease(release *Release) {
	index := len(c.catalogue.Releases)
	c.catalogue.Releases = append(c.catalogue.Releases, ListedRelease{Release: release})
	list := func(entry int) {
		c.catalogue.Entries[entry].Releases = append(c.catalogue.Entries[entry].Releases, index)
	}
	for i, note := range release.Notes {
		entry := c.noteEntry(note)
		list(entry)
		c.announce(index, i, entry)
	}
	for _, cve := range release.CVEs {
		list(c.entry(catalogueKey{text: cve.ID}, Entry{Notice: &cve}))
	}
}

// noteEntry is the same for a backport that repeats its original's words.
func (c *cataloguer) noteEntry(note Note) int {
	key := catalogueKey{change: note.origin, text: note.Text, folded: len(note.Folded)}
	if item := c.ledger.Item(note.origin); item != nil { // or else it is an upstream's
		if copies := c.ledger.Copies(item); len(copies) == 1 {
			key.change = copies[0].Change.ID
		}
	}
	return c.entry(key, Entry{Note: note})
}

func (c *cataloguer) entry(key catalogueKey, fresh Entry) int {
	if _, found := c.entries[key]; !found {
		c.entries[key] = len(c.catalogue.Entries)
		c.catalogue.Entries = append(c.catalogue.Entries, fresh)
	}
	return c.entries[key]
}

func (c *cataloguer) key(key catalogueKey) int {
	if _, found := c.keys[key]; !found {
		c.keys[key] = len(c.keys)
	}
	return c.keys[key]
}
