package handedit

import (
	"cmp"
	"slices"
)

// A pairing gives the passages of one text their records, by the surest evidence first.
type pairing struct {
	records  []*record
	passages []*passage
	// slot is where a record holds its passage of that text.
	slot func(*record) **passage
}

func (g pairing) join(r *record, p *passage) {
	*g.slot(r) = p
	p.record = r
}

// by pairs those still alone that share a key, in order. An empty key matches nothing.
func (g pairing) by(recordKey func(*record) string, passageKeys func(*passage) []string) {
	waiting := map[string][]*record{}
	for _, r := range g.records {
		if key := recordKey(r); *g.slot(r) == nil && key != "" {
			waiting[r.form()+key] = append(waiting[r.form()+key], r)
		}
	}
	for _, p := range g.passages {
		if p.record != nil || len(waiting) == 0 {
			continue
		}
		for _, key := range passageKeys(p) {
			if queue := waiting[p.form()+key]; len(queue) > 0 {
				g.join(queue[0], p)
				waiting[p.form()+key] = queue[1:]
				break
			}
		}
	}
}

// bySum tells equal passages apart by their headings, as far as it can.
func (g pairing) bySum(sum func(*record) string) {
	for _, depth := range []int{3, 2, 1} {
		g.by(func(r *record) string {
			key := ""
			for i := 0; i < depth && r != nil; i, r = i+1, r.heading {
				key += sum(r) + " "
			}
			return key
		}, func(p *passage) []string {
			key := ""
			for i := 0; i < depth && p != nil; i, p = i+1, p.heading {
				key += p.sum + " "
			}
			return []string{key}
		})
	}
}

func generatedSum(r *record) string { return r.sum }

func entrySource(r *record) string { return onlyIf(r.source, r.opening == "") }

// matchFresh finds what the template makes of each remembered passage today. New passages get new records.
func (m *merge) matchFresh() {
	generated := slices.DeleteFunc(slices.Clone(m.records), func(r *record) bool { return r.isOwn })
	g := pairing{generated, m.fresh, func(r *record) **passage { return &r.fresh }}
	g.bySum(generatedSum)
	m.matchSiblings(g)
	g.by(func(r *record) string { return r.source + " " + r.opening },
		func(p *passage) []string { return []string{p.source + " " + p.opening} })
	g.by(entrySource, func(p *passage) []string { return m.facts.cited(p.text) }) // an update that a later one has joined

	// A person may have written an entry before its note came.
	g.records = slices.DeleteFunc(slices.Clone(m.records), func(r *record) bool { return !r.isOwn || r.stored == nil })
	g.bySum(generatedSum)
	g.by(func(r *record) string { return m.facts.lastCited(r.stored.text) },
		func(p *passage) []string { return []string{onlyIf(p.source, p.opening == "")} })
	for _, r := range g.records {
		if r.fresh != nil {
			r.identity, r.isOwn, r.isMoved = r.fresh.identity, false, true
			r.rewording = r.stored.sum
		}
	}
	for _, p := range m.fresh {
		if p.record == nil {
			g.join(&record{identity: p.identity}, p)
		}
	}
}

// A candidate is a pair that may belong together. A higher score makes that likelier.
type candidate struct {
	record  *record
	passage *passage
	score   float64
}

func (g pairing) joinBest(candidates []candidate) {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	for _, c := range candidates {
		if *g.slot(c.record) == nil && c.passage.record == nil {
			g.join(c.record, c.passage)
		}
	}
}

// matchStored finds what people have made of each remembered passage, and notes their edits in the records.
func (m *merge) matchStored() {
	isLongGone := func(r *record) bool { return r.isDeleted && r.sum == shortSum("") }
	g := pairing{slices.DeleteFunc(slices.Clone(m.records), isLongGone), m.stored, func(r *record) **passage { return &r.stored }}
	g.bySum(func(r *record) string { return onlyIf(r.shownSum(), !r.isDeleted) })
	g.bySum(generatedSum)
	g.by(entrySource, func(p *passage) []string { return m.facts.cited(p.text) })
	g.records = slices.DeleteFunc(slices.Clone(m.records), func(r *record) bool { return r.isDeleted })
	g.by(entrySource, func(p *passage) []string {
		if p.kind != item { // a paragraph that mentions a change is seldom its entry
			return nil
		}
		return m.facts.mentioned(p.text)
	})
	g.by(func(r *record) string { return r.opening }, func(p *passage) []string { return []string{openingOf(p.text)} })
	m.matchRewordings(g)
	m.noteEdits()
}

// matchRewordings pairs passages that have nothing certain in common: those that share most of their words, and
// those that stand between the same neighbours.
func (m *merge) matchRewordings(g pairing) {
	// A place is named after the known passages before and after it.
	type place struct{ before, after *record }
	places := map[*record]place{}
	var lost []*record
	var before *record
	open := 0
	for _, r := range g.records {
		if r.stored == nil {
			places[r] = place{before: before}
			lost = append(lost, r)
			continue
		}
		for ; open < len(lost); open++ {
			places[lost[open]] = place{before, r}
		}
		before = r
	}
	known := m.knownWords(lost)
	var candidates []candidate
	before = nil
	for _, p := range m.stored {
		if p.record != nil {
			before = p.record
			continue
		}
		var after *record
		for next := p; next != nil && after == nil; next = next.next {
			after = next.record
		}
		text := words(p.text)
		citesAnother := slices.ContainsFunc(m.facts.cited(p.text), func(s string) bool { return m.facts.titles[s] != "" })
		for _, r := range lost {
			if r.form() != p.form() || (citesAnother && entrySource(r) != "") {
				continue
			}
			score := sharedShare(text, known[r])
			isInPlace := places[r].before == before || places[r].after == after
			if p.isHeading() { // its entries tell more than the end of the section above
				isInPlace = places[r].after == after || (places[r].before == before && score > 0)
			}
			if isInPlace {
				score++
			}
			if score > 0.6 {
				candidates = append(candidates, candidate{r, p, score})
			}
		}
	}
	g.joinBest(candidates)
}

// knownWords gives the words that each record's passage is likely to have had. The memory has none.
func (m *merge) knownWords(records []*record) map[*record]map[string]bool {
	texts := map[string]string{}
	for _, p := range m.fresh {
		texts[p.sum] = p.text
	}
	known := map[*record]map[string]bool{}
	for _, r := range records {
		known[r] = wordSet(cmp.Or(texts[r.sum], m.facts.titles[r.source]))
	}
	return known
}

func wordSet(text string) map[string]bool {
	set := map[string]bool{}
	for _, word := range words(text) {
		set[word] = true
	}
	return set
}

// sharedShare is the fraction of the words that are known.
func sharedShare(text []string, known map[string]bool) float64 {
	shared := 0
	for _, word := range text {
		if known[word] {
			shared++
		}
	}
	return float64(shared) / float64(max(len(text), 1))
}

func (m *merge) noteEdits() {
	order := map[*record]int{}
	for i, r := range m.records {
		order[r] = i
	}
	lastUnder := map[*record]*record{}
	for _, p := range m.stored {
		r := p.record
		if r == nil || r.isOwn {
			p.record = &record{identity: identity{kind: p.kind, sum: p.sum}, isOwn: true, stored: p}
			m.records = append(m.records, p.record)
			continue
		}
		r.rewording = onlyIf(p.sum, p.sum != r.sum)
		r.isMoved = r.isMoved || r.isDeleted || r.heading != headingRecord(p)
		if last := lastUnder[r.heading]; !r.isMoved {
			r.isMoved = last != nil && order[last] > order[r]
			lastUnder[r.heading] = r
		}
	}
	m.records = slices.DeleteFunc(m.records, func(r *record) bool { return r.isOwn && (r.stored == nil || r.stored.record != r) })
	for _, r := range m.records {
		r.isDeleted = r.stored == nil
		if r.isDeleted {
			r.rewording, r.isMoved = "", false
		}
	}
}

func headingRecord(p *passage) *record {
	if p.heading == nil {
		return nil
	}
	return p.heading.record
}
