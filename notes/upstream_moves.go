package notes

import "slices"

// An upstreamStory says which of a catalogue's releases gained an upstream's note or notice, and which lost it.
type upstreamStory struct {
	entries []int
	// hasFrom is by release, and hadAtFirst is set if the first word of it is a loss.
	hasFrom    map[int]bool
	hadAtFirst bool
}

// addUpstreamMoves lets an upgrade between two releases show what lies between their upstreams' versions.
// A release has what its own start had, with what it gained and without what it lost.
func (c *cataloguer) addUpstreamMoves() {
	releases := c.catalogue.Releases
	var order []catalogueKey
	stories := map[catalogueKey]*upstreamStory{}
	record := func(key catalogueKey, entry, release int, has bool) {
		if stories[key] == nil {
			stories[key] = &upstreamStory{entries: []int{entry}, hasFrom: map[int]bool{}, hadAtFirst: !has}
			order = append(order, key)
		}
		stories[key].hasFrom[release] = has
	}
	starts := make([]int, len(releases))
	for i, release := range releases {
		starts[i] = slices.IndexFunc(releases[:i], func(other ListedRelease) bool { return other.To.Ref == release.From.Ref })
		if len(release.Upstreams) == 0 {
			continue
		}
		for at, note := range slices.Concat(release.Notes, release.Lost) {
			if note.origin.Repo != c.repository.Name {
				record(catalogueKey{change: note.origin, text: note.Text}, c.noteEntry(note), i, at < len(release.Notes))
			}
		}
		for _, cve := range release.CVEs {
			key := catalogueKey{text: cve.ID}
			if _, isOurs := c.keys[key]; !isOurs {
				record(key, c.entries[key], i, true)
			}
		}
	}
	for _, key := range order {
		set := stories[key].releases(starts)
		move := Move{Entries: stories[key].entries, Keys: []int{c.key(key)}, When: set, Unless: set}
		c.catalogue.Gains = append(c.catalogue.Gains, move)
		if isNote := key.change.Repo != ""; isNote {
			c.catalogue.Losses = append(c.catalogue.Losses, move)
		}
	}
}

// releases are those that have it. Each starts at the release of that index, or at none if that is negative.
func (s *upstreamStory) releases(starts []int) ReleaseSet {
	set := ReleaseSet{}
	for i, start := range starts {
		has, isTold := s.hasFrom[i]
		if !isTold {
			has = (start < 0 && s.hadAtFirst) || (start >= 0 && set.Has(start))
		}
		set = set.extend(i, has)
	}
	return set
}
