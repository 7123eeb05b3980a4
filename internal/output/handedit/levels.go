package handedit

import (
	"slices"
	"strings"
)

// raiseSections follows a template that has dropped a heading, such as "Changes by Kind", and moved its sections up a level.
// Without it, an edited text would keep the old heading, and new sections would stand at another level than the rest.
func (m *merge) raiseSections() {
	for _, p := range m.stored {
		isDropped := p.isHeading() && p.record.fresh == nil && !p.record.hasOwnWords()
		tookItsLevel := func(child *passage) bool { return child.record.fresh != nil && child.record.fresh.kind == p.kind }
		if !isDropped || !slices.ContainsFunc(p.children, tookItsLevel) {
			continue
		}
		for _, child := range p.children {
			if child.isHeading() {
				child.heading = p.heading
				child.raise()
			}
		}
		p.children = slices.DeleteFunc(p.children, func(child *passage) bool { return child.heading != p })
	}
}

// raise moves a stored heading up a level, with the headings under it.
func (p *passage) raise() {
	if p.isHeading() && strings.Contains(p.text, "##") {
		p.text = strings.Replace(p.text, "##", "#", 1)
		p.kind--
		p.record.kind = p.kind
	}
	for _, child := range p.children {
		child.raise()
	}
}
