package lines

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/refs"
	"github.com/relnotes/relnotes/notes"
)

// A Catalogue is many releases, with each note once and enough to work out the upgrade between any two.
// Its parts refer to releases and changes by their indexes.
type Catalogue struct {
	// Releases has the lowest first.
	Releases []Step
	Entries  []Entry

	model   *Model
	changes map[*Change]int
	// sightings say where each change is announced.
	sightings map[*Change][]Sighting
	entries   map[entryKey]int
}

// A Step is a release, with what it has and lacks of the one before it in the catalogue.
type Step struct {
	*notes.Release
	Line         string
	IsPrerelease bool
	// Start is the release that its range starts after, or -1.
	Start         int
	Gains, Losses []int
}

// An Entry is a note or a security notice. One that no release announces is there because an upgrade may lose or restore it.
type Entry struct {
	Note              notes.Note
	Notice            *notes.CVE
	Changes, Releases []int
	// Undoes are the changes that it reverts.
	Undoes []int
}

type entryKey struct {
	id   ID
	text string
}

// A Sighting is a note in a release.
type Sighting struct {
	Release string
	Note    notes.Note
}

// Catalogue takes releases of the lines, with the lowest first.
func (m *Model) Catalogue(releases []*notes.Release, lines []refs.Line) *Catalogue {
	c := &Catalogue{model: m, changes: map[*Change]int{}, sightings: map[*Change][]Sighting{}, entries: map[entryKey]int{}}
	steps, indexes := map[string]Step{}, map[string]int{}
	for _, line := range lines {
		for _, release := range line.Releases {
			steps[release.Ref] = Step{Line: line.Name, IsPrerelease: release.IsPrerelease}
		}
	}
	for i, release := range releases {
		step := steps[release.To.Ref]
		step.Release = release
		step.Start = -1
		if start, found := indexes[release.From.Ref]; found {
			step.Start = start
		}
		indexes[release.To.Ref] = i
		c.Releases = append(c.Releases, step)
		c.addNotes(i)
	}
	c.addNotices()
	for i := 1; i < len(releases); i++ {
		c.compare(releases[i-1].To.SHA, &c.Releases[i])
	}
	return c
}

func (c *Catalogue) indexOf(change *Change) int {
	if _, found := c.changes[change]; !found {
		c.changes[change] = len(c.changes)
	}
	return c.changes[change]
}

// entry finds or adds one. The pointer holds until the next call.
func (c *Catalogue) entry(key entryKey, fresh Entry, changes []*Change) *Entry {
	at, found := c.entries[key]
	if !found {
		at = len(c.Entries)
		c.entries[key] = at
		for _, change := range changes {
			fresh.Changes = append(fresh.Changes, c.indexOf(change))
			for _, undone := range change.undoes {
				fresh.Undoes = append(fresh.Undoes, c.indexOf(undone))
			}
		}
		c.Entries = append(c.Entries, fresh)
	}
	return &c.Entries[at]
}

// noteEntry is the same for a backport that repeats its original's words.
func (c *Catalogue) noteEntry(note notes.Note) (*Entry, []*Change) {
	changes := c.model.Changes(IDOf(note))
	key := entryKey{IDOf(note), note.Text}
	if len(changes) == 1 {
		key.id = changes[0].ID
	}
	return c.entry(key, Entry{Note: note}, changes), changes
}

func (c *Catalogue) addNotes(index int) {
	release := c.Releases[index]
	for _, note := range release.Notes {
		entry, changes := c.noteEntry(note)
		entry.Releases = append(entry.Releases, index)
		for _, change := range changes {
			c.sightings[change] = append(c.sightings[change], Sighting{release.To.Ref, note})
		}
	}
}

func (c *Catalogue) addNotices() {
	fixes := c.model.fixes()
	for index, release := range c.Releases {
		for i, cve := range release.CVEs {
			entry := c.entry(entryKey{text: cve.ID}, Entry{Notice: &release.CVEs[i]}, fixes[cve.ID])
			entry.Releases = append(entry.Releases, index)
		}
	}
}

func (c *Catalogue) compare(before string, step *Step) {
	m, now := c.model, step.To.SHA
	isSeen := map[*Change]bool{}
	for sha := range m.pool.Differing(before, now) {
		for _, change := range m.byCommit[sha] {
			had, has := m.has(change, before), m.has(change, now)
			if isSeen[change] || had == has {
				continue
			}
			isSeen[change] = true
			if len(c.sightings[change]) == 0 {
				for _, note := range slices.Concat(m.lostNotes(change, before, now), m.restoredNotes(change, before, now)) {
					c.noteEntry(note)
				}
			}
			if has {
				step.Gains = append(step.Gains, c.indexOf(change))
			} else {
				step.Losses = append(step.Losses, c.indexOf(change))
			}
		}
	}
}

// Sightings lists the releases that announce a note's change, the lowest first and each once.
func (c *Catalogue) Sightings(note notes.Note) []Sighting {
	var all []Sighting
	for _, change := range c.model.Changes(IDOf(note)) {
		for _, sighting := range c.sightings[change] {
			if !slices.ContainsFunc(all, func(other Sighting) bool { return other.Release == sighting.Release }) {
				all = append(all, sighting)
			}
		}
	}
	return all
}
