package notes

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/mapfile"
)

// A place is a heading and its rank among the others.
type place struct {
	rank        int
	title, kind string
}

func (p place) compare(other place) int {
	return cmp.Or(cmp.Compare(p.rank, other.rank), cmp.Compare(p.kind, other.kind))
}

// classify gives a note its heading and, if a plain label chose that, the heading's kind.
func (r *Rules) classify(note Note) Note {
	note.place = r.placeOf(note)
	note.Section = note.place.title
	if len(note.Kinds) == 0 && note.place.kind != "" {
		note.Kinds = []string{note.place.kind}
	}
	return note
}

// labelsOf gives the labels that a note's pull request would have if they agreed with the note's kinds, SIGs and areas.
func (r *Rules) labelsOf(note Note) []string {
	labels := slices.Clone(note.Labels)
	if note.hasMappedKinds {
		labels = r.withPlainKinds(labels, note.Kinds)
	}
	labels = slices.DeleteFunc(labels, r.isDetail)
	for _, group := range r.labelGroups(note) {
		for _, name := range group.names {
			labels = append(labels, group.prefix+name)
		}
	}
	return labels
}

// A labelGroup is a note's kinds, SIGs or areas.
type labelGroup struct {
	prefix string
	names  []string
}

func (r *Rules) labelGroups(note Note) []labelGroup {
	return []labelGroup{{r.KindPrefix, note.Kinds}, {r.SIGPrefix, note.SIGs}, {r.AreaPrefix, note.Areas}}
}

// isDetail is true of a label that gives a kind, SIG or area by its prefix.
func (r *Rules) isDetail(label string) bool {
	return hasPrefix(label, r.KindPrefix) || hasPrefix(label, r.SIGPrefix) || hasPrefix(label, r.AreaPrefix)
}

// withPlainKinds adds the labels by which sections take a map's kinds. If plain labels gave the old kinds, they go.
func (r *Rules) withPlainKinds(labels, kinds []string) []string {
	if len(withPrefix(labels, r.KindPrefix)) == 0 {
		labels = slices.DeleteFunc(labels, func(label string) bool {
			return slices.ContainsFunc(r.Sections, func(rule SectionRule) bool {
				return firstAmong(slices.Concat(rule.Kinds, rule.Labels), []string{label}) != ""
			})
		})
	}
	for _, rule := range r.Sections {
		for _, label := range rule.Labels {
			if firstAmong(mapfile.Names{label}.Plain(r.KindPrefix), kinds) != "" {
				labels = append(labels, label)
			}
		}
	}
	return labels
}

func (r *Rules) placeOf(note Note) place {
	labels := r.labelsOf(note)
	for rank, rule := range r.Sections {
		switch {
		case firstAmong(rule.ExcludeLabels, labels) != "" || isAmong(note.Author, rule.ExcludeAuthors):
		case firstAmong(rule.Kinds, note.Kinds) != "" || firstAmong(rule.Labels, labels) != "":
			first := strings.ToLower(slices.Concat(rule.Kinds, rule.Labels)[0])
			return place{rank, rule.Title, strings.TrimPrefix(first, strings.ToLower(r.KindPrefix))}
		case slices.Contains(rule.Labels, "*"):
			return place{rank: rank, title: rule.Title}
		}
	}
	if rank := slices.IndexFunc(r.Sections, func(s SectionRule) bool { return s.OtherKinds }); rank >= 0 && len(note.Kinds) > 0 {
		return place{rank, displayName(note.Kinds[0], r.Spellings), note.Kinds[0]}
	}
	if rank := slices.IndexFunc(r.Sections, SectionRule.takesRest); rank >= 0 {
		return place{rank: rank, title: r.Sections[rank].Title}
	}
	// No choice of sections may lose a note.
	return place{rank: len(r.Sections), title: uncategorized}
}

// isAmong takes a login with or without its "@", and an app's in any of its spellings.
func isAmong(author Author, logins []string) bool {
	bare := strings.TrimSuffix(author.Login, appSuffix)
	return firstAmong([]string{author.Login, "@" + author.Login, bare, "app/" + bare}, logins) != ""
}

// arrange puts each of the release's notes under its heading, or among the urgent ones.
func (r *Release) arrange() {
	r.Urgent, r.Sections = []Note{}, []Section{}
	counts := map[place]int{}
	for _, note := range r.Notes {
		if !note.Urgent {
			counts[note.place]++
		}
	}
	placed := map[place][]Note{}
	for at, count := range counts {
		placed[at] = make([]Note, 0, count)
	}
	for _, note := range r.Notes {
		if note.Urgent {
			r.Urgent = append(r.Urgent, note)
		} else {
			placed[note.place] = append(placed[note.place], note)
		}
	}
	for _, at := range slices.SortedFunc(maps.Keys(placed), place.compare) {
		// Two kinds can be spelled into one heading.
		if same := slices.IndexFunc(r.Sections, func(s Section) bool { return s.Title == at.title }); same >= 0 {
			r.Sections[same].Notes = append(r.Sections[same].Notes, placed[at]...)
		} else {
			r.Sections = append(r.Sections, Section{Title: at.title, Kind: at.kind, Notes: placed[at]})
		}
	}
}
