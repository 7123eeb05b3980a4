package handedit

import (
	"slices"
	"strings"
)

// A page is the passages of a result, in order.
type page []*record

// shown is the passage that is written. A stored one that says the same keeps its formatter's spelling.
func (r *record) shown() *passage {
	if r.stored == nil {
		return r.fresh
	}
	isOutdated := r.fresh != nil && r.rewording == "" && r.fresh.sum != r.stored.sum
	if isOutdated {
		return r.fresh
	}
	return r.stored
}

func (p page) text() string {
	var out strings.Builder
	for i, r := range p {
		if i > 0 {
			out.WriteString(gapBetween(p[i-1], r))
		}
		out.WriteString(r.shown().text)
	}
	return out.String()
}

func gapBetween(first, second *record) string {
	switch {
	case first.stored != nil && first.stored.next != nil && first.stored.next == second.stored:
		return first.stored.gap
	case first.fresh != nil && first.fresh.next != nil && first.fresh.next == second.fresh:
		return first.fresh.gap
	case first.kind == item && second.kind == item:
		return "\n"
	}
	return "\n\n"
}

// A layout fits fresh passages in among those that stay where people left them.
type layout struct {
	page
	has map[*record]bool
	// generated has the fresh passages that add has seen.
	generated []*passage
}

func newLayout(kept page) *layout {
	l := &layout{page: kept, has: map[*record]bool{}}
	for _, r := range kept {
		l.has[r] = true
	}
	return l
}

// add puts a fresh passage on the page if it is new. They must come in their order.
// A heading waits for the first passage that needs it.
func (l *layout) add(p *passage) {
	l.generated = append(l.generated, p)
	if l.has[p.record] || p.record.isDeleted || len(p.children) > 0 {
		return
	}
	if p.source == "" && p.record.stored == nil && l.isInDeletedSection(p) {
		return
	}
	l.insert(p)
}

// isInDeletedSection is true if a person took out a heading above the passage, with all that stood under it.
func (l *layout) isInDeletedSection(p *passage) bool {
	h := p.heading
	return h != nil && ((h.record.isDeleted && !l.hasAnyUnder(h)) || l.isInDeletedSection(h))
}

func (l *layout) hasAnyUnder(heading *passage) bool {
	return slices.ContainsFunc(heading.children, func(p *passage) bool { return l.has[p.record] || l.hasAnyUnder(p) })
}

func (l *layout) insert(p *passage) {
	if h := p.heading; h != nil && !l.has[h.record] {
		staysDeleted := h.record.isDeleted && l.hasAnyUnder(h)
		if staysDeleted {
			p.record.isMoved = true
		} else {
			l.insert(h)
		}
	}
	l.page = slices.Insert(l.page, l.placeOf(p), p.record)
	l.has[p.record] = true
	p.record.isDeleted = false
}

// placeOf is beside the nearest passage of the same heading that is still there, or else at that heading's end.
func (l *layout) placeOf(p *passage) int {
	hasHeading := p.heading == nil || l.has[p.heading.record]
	isGuide := func(other *passage) bool {
		r := other.record
		isWithItsHeading := !r.isMoved || (r.stored != nil && headingRecord(r.stored) == headingRecord(other))
		return l.has[r] && other.isHeading() == p.isHeading() && (isWithItsHeading || !hasHeading)
	}
	for _, earlier := range slices.Backward(l.generated) {
		if earlier == p.heading {
			break
		}
		if earlier.heading == p.heading && isGuide(earlier) {
			return l.endOf(earlier.record, p.kind)
		}
	}
	for later := p.next; later != nil && later.isWithin(p.heading); later = later.next {
		if isGuide(later) && (p.isHeading() || later.heading == p.heading) {
			return slices.Index(l.page, later.record)
		}
	}
	if p.heading != nil && hasHeading {
		return l.endOf(p.heading.record, p.kind)
	}
	if first := slices.IndexFunc(l.page, (*record).isHeading); p.heading == nil && !p.isHeading() && first >= 0 {
		return first
	}
	return len(l.page)
}

// endOf is the place after a passage, or after all of a heading's section that a newcomer must not split.
func (l *layout) endOf(r *record, newcomer kind) int {
	at := slices.Index(l.page, r) + 1
	for r.isHeading() && at < len(l.page) {
		next := l.page[at].kind
		if !r.holds(next) || (next.isHeading() && !newcomer.isHeading()) {
			break
		}
		at++
	}
	return at
}

// withoutEmptyHeadings drops each heading with nothing under it, unless it is wanted for itself.
func (l *layout) withoutEmptyHeadings(isWanted func(*record) bool) page {
	var kept page
	for _, r := range slices.Backward(l.page) {
		holdsAny := len(kept) > 0 && r.holds(kept[len(kept)-1].kind)
		if !r.isHeading() || holdsAny || isWanted(r) {
			kept = append(kept, r)
		}
	}
	slices.Reverse(kept)
	return kept
}
