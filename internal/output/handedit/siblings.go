package handedit

import "slices"

// matchSiblings tells apart the entries of a change with several notes, by the words that they share with the stored
// ones. A deleted entry has no words, so it gets what is left, unless a new note leaves that in doubt.
func (m *merge) matchSiblings(g pairing) {
	type siblings struct {
		records  []*record
		passages []*passage
	}
	bySource := map[string]*siblings{}
	var all []*siblings
	for _, r := range g.records {
		if source := entrySource(r); source != "" && r.fresh == nil {
			if bySource[source] == nil {
				bySource[source] = &siblings{}
				all = append(all, bySource[source])
			}
			bySource[source].records = append(bySource[source].records, r)
		}
	}
	for _, p := range g.passages {
		if s := bySource[p.source]; s != nil && p.record == nil && p.opening == "" {
			s.passages = append(s.passages, p)
		}
	}
	for _, s := range all {
		var candidates []candidate
		for _, r := range s.records {
			for _, p := range s.passages {
				if r.stored != nil && r.form() == p.form() {
					candidates = append(candidates, candidate{r, p, likeness(r.stored.text, p.text)})
				}
			}
		}
		g.joinBest(candidates)
		isInDoubt := len(s.passages) > len(s.records) && len(m.facts.texts[s.records[0].source]) > 1
		if isInDoubt && slices.ContainsFunc(s.records, func(r *record) bool { return r.isDeleted }) {
			m.showAll(g, s.passages)
		}
	}
}

// showAll treats the unpaired entries of one change as new, so that none is taken for a deleted one.
func (m *merge) showAll(g pairing, entries []*passage) {
	for _, p := range entries {
		if p.record == nil {
			g.join(&record{identity: p.identity}, p)
		}
	}
	source := entries[0].source
	m.warn(source, "an entry of %s was deleted by hand, and its notes have since changed, so that one may be back",
		m.facts.nameOf(source))
}

// likeness is 1 for texts with the same words, and 0 for those that share none.
func likeness(first, second string) float64 {
	return min(sharedShare(words(first), wordSet(second)), sharedShare(words(second), wordSet(first)))
}
