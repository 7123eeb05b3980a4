package notes

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A place is a heading and its rank among the others.
type place struct {
	rank        int
	title, kind string
}

func (r *Rules) placeOf(note Note) place {
	for rank, rule := range r.Sections {
		if firstAmong(rule.Kinds, note.Kinds) != "" || firstAmong(rule.Labels, note.Labels) != "" {
			return place{rank, rule.Title, strings.TrimPrefix(strings.ToLower(slices.Concat(rule.Kinds, rule.Labels)[0]), strings.ToLower(r.KindPrefix))}
		}
	}
	if rank := slices.IndexFunc(r.Sections, func(s SectionRule) bool { return s.OtherKinds }); rank >= 0 && len(note.Kinds) > 0 {
		return place{rank, r.displayName(note.Kinds[0]), note.Kinds[0]}
	}
	if rank := slices.IndexFunc(r.Sections, SectionRule.takesRest); rank >= 0 {
		return place{rank: rank, title: r.Sections[rank].Title}
	}
	// No choice of sections may lose a note.
	return place{rank: len(r.Sections), title: uncategorized}
}

// arrange gives each of the release's notes its heading, and puts it there or among the urgent ones.
func (r *Rules) arrange(release *Release) {
	release.Urgent, release.Sections = []Note{}, []Section{}
	placed := map[place][]Note{}
	for i := range release.Notes {
		note := &release.Notes[i]
		at := r.placeOf(*note)
		if len(note.Kinds) == 0 && at.kind != "" {
			note.Kinds = []string{at.kind} // a plain label has given it one
		}
		note.Section = at.title
		if note.Urgent {
			release.Urgent = append(release.Urgent, *note)
		} else {
			placed[at] = append(placed[at], *note)
		}
	}
	places := slices.SortedFunc(maps.Keys(placed), func(a, b place) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.kind, b.kind))
	})
	for _, at := range places {
		// Two kinds can be spelled into one heading.
		if same := slices.IndexFunc(release.Sections, func(s Section) bool { return s.Title == at.title }); same >= 0 {
			release.Sections[same].Notes = append(release.Sections[same].Notes, placed[at]...)
		} else {
			release.Sections = append(release.Sections, Section{Title: at.title, Kind: at.kind, Notes: placed[at]})
		}
	}
}
