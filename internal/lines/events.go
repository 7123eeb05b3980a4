package lines

import (
	"slices"

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/claims"
)

// An event is what one landing does to one change.
type event struct {
	by      *Landing
	undoes  bool
	isGuess bool
}

func (m *Model) addEvents() {
	// What a revert undoes must be known before its backports, and the reverts of it, have their events.
	for _, id := range m.order {
		landing := m.landing(id)
		if origins, _ := m.originsOf(landing); len(origins) == 1 && len(landing.Reverts) > 0 {
			whole, _ := m.reverted(landing)
			origins[0].undoes = append(origins[0].undoes, whole...)
		}
	}
	for _, id := range m.order {
		for _, landing := range m.copies[id] {
			m.addEventsOf(landing)
		}
	}
	for _, c := range m.changes {
		undoesOlder := func(e event) bool {
			return e.undoes && !slices.ContainsFunc(c.events, func(earlier event) bool { return !earlier.undoes && m.follows(e, earlier) })
		}
		c.predates = c.Original.At == "" && slices.ContainsFunc(c.events, undoesOlder)
	}
}

func (m *Model) addEventsOf(landing *Landing) {
	origins, isGuess := m.originsOf(landing)
	for _, c := range origins {
		c.cves = append(c.cves, landing.CVEs...)
		if landing.At == "" && landing.Date.IsZero() {
			c.proposals = append(c.proposals, event{by: landing, isGuess: isGuess})
		} else if landing.At == "" && landing.MergeCommit != "" {
			c.strays = append(c.strays, event{by: landing})
		}
	}
	if landing.At == "" {
		return
	}
	seen := map[*Change]bool{}
	whole, doubtful := m.reverted(landing)
	for _, c := range whole {
		m.apply(c, event{by: landing, undoes: true}, seen)
	}
	for _, c := range origins {
		m.apply(c, event{by: landing, isGuess: isGuess}, seen)
	}
	for _, c := range doubtful {
		if !seen[c] {
			c.doubts = append(c.doubts, event{by: landing, undoes: true})
		}
	}
}

// apply gives the opposite event to whatever the change reverts. A landing has one event for each change.
func (m *Model) apply(c *Change, e event, seen map[*Change]bool) {
	if seen[c] {
		return
	}
	seen[c] = true
	c.events = append(c.events, e)
	m.byCommit[e.by.At] = append(m.byCommit[e.by.At], c)
	e.undoes = !e.undoes
	for _, undone := range c.undoes {
		m.apply(undone, e, seen)
	}
}

// reverted sorts what a landing reverts by whether it surely takes back all of it.
func (m *Model) reverted(landing *Landing) (whole, doubtful []*Change) {
	for _, target := range landing.Reverts {
		undone := m.named(target)
		if undone == nil && target.Title != "" {
			undone = m.onlyEarlierWithTitle(landing, target.Title)
		}
		origins, _ := m.originsOf(undone)
		if target.IsInDoubt || (undone != nil && target.Commit != "" && !m.namesAllOf(landing, undone)) {
			doubtful = append(doubtful, origins...)
		} else {
			whole = append(whole, origins...)
		}
	}
	return whole, doubtful
}

// namesAllOf is true if the reverts name the commit that merged a landing, or each of its own.
func (m *Model) namesAllOf(revert, undone *Landing) bool {
	isNamed := func(sha string) bool {
		return slices.ContainsFunc(revert.Reverts, func(target Target) bool { return history.IsAbbreviation(target.Commit, sha) })
	}
	return slices.ContainsFunc(m.copies[idOf(undone)], func(l *Landing) bool {
		namesMerge := isNamed(l.MergeCommit) && !slices.Contains(l.Commits, l.MergeCommit)
		return namesMerge || !slices.ContainsFunc(l.Commits, func(sha string) bool { return !isNamed(sha) })
	})
}

func (m *Model) onlyEarlierWithTitle(revert *Landing, title string) *Landing {
	isOther := func(l *Landing) bool { return l.At == revert.At || !m.pool.Holds(revert.At, l.At) }
	earlier := slices.DeleteFunc(slices.Clone(m.byTitle[claims.BareTitleKey(title)]), isOther)
	if len(earlier) != 1 {
		return nil
	}
	return earlier[0]
}

func (m *Model) follows(later, earlier event) bool {
	return later.by.At != earlier.by.At && m.pool.Holds(later.by.At, earlier.by.At)
}
