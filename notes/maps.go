package notes

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/internal/input/claims"
	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
)

// Maps correct notes without editing their pull requests. The zero value holds none.
type Maps struct {
	loaded   []mapfile.Map
	warnings []Warning
}

// Load adds the *.yaml and *.yml files under fsys, which override those loaded before.
// The error lists every fault, with the folder's name, the file and the line.
func (m *Maps) Load(fsys fs.FS, name string) error {
	loaded, problems := mapfile.Load(fsys, name)
	m.loaded = append(m.loaded, loaded...)
	for _, p := range problems {
		if p.IsWarning {
			m.warnings = append(m.warnings, Warning{Code: warning.Map, File: p.File, Line: p.Line, Message: p.Message, Fix: warning.Fix(warning.Map)})
		}
	}
	return problems.Err()
}

// Warnings lists the faults that did not stop a map from loading. They also reach a release's account.
func (m *Maps) Warnings() []string {
	var sentences []string
	for _, w := range m.warnings {
		sentences = append(sentences, w.String())
	}
	return sentences
}

// References lists the pull requests that the maps say are reverted or backported. Pass them to fetch as Also.
func (m *Maps) References() []int {
	var numbers []pullref.Number
	for _, loaded := range m.loaded {
		for _, named := range []*[]pullref.Number{loaded.Note.Reverts, loaded.Note.BackportOf} {
			if named != nil {
				numbers = append(numbers, *named...)
			}
		}
	}
	return pullref.Convert[int](numbers)
}

// UnusedMaps names the maps whose pull request is neither in the range nor the original of a backport in it.
func (r *Release) UnusedMaps() []string {
	if r.built == nil {
		return nil
	}
	var unused []string
	for _, m := range r.built.opts.Maps.loaded {
		if _, used := r.built.stands[m.PR]; !used {
			unused = append(unused, fmt.Sprintf("%s: #%d is not in the range", m.Where(), m.PR))
		}
	}
	return unused
}

// applyMapText lets maps replace or hide what the pull request says by itself.
func (b *builder) applyMapText(c *change) {
	hiddenByFlag, hiddenByText := "", ""
	for _, m := range c.maps {
		if m.Body != "" && !slices.Equal(strings.Fields(description.Clean(m.Body)), strings.Fields(description.Clean(c.Body))) {
			w := c.warn(warning.StaleMap, "its description has changed since %s was written; the map still applies", m.Where())
			w.File, w.Line = m.File, m.Line
		}
		if text := m.Note.Text; text != nil && b.rules.readNone(*text) == isNone {
			hiddenByText = m.Where()
		} else if text != nil {
			note := c.base.withText(strings.TrimSpace(description.Clean(*text)))
			if len(note.Kinds) == 0 && len(c.written) > 0 {
				note.Kinds = c.written[0].Kinds // the type of its block
			}
			hiddenByText = ""
			c.alone = publish("has a note from "+m.Where(), note)
			c.explain("Text: replaced by %s.", m.Where())
		}
		if hide := m.Note.DoNotPublish; hide != nil && *hide {
			hiddenByFlag = m.Where()
		} else if hide != nil {
			hiddenByFlag = ""
			if c.alone.outcome == None && len(c.written) > 0 {
				c.alone = publish("is published by "+m.Where(), c.written...)
			}
		}
	}
	if by := cmp.Or(hiddenByFlag, hiddenByText); by != "" {
		c.alone = without(Hidden, "is hidden by %s", by)
	}
}

// applyMapClaims lets maps say what the change reverts and is a backport of.
func (c *change) applyMapClaims() {
	stated := func(verb claims.Verb, targets []pullref.Number, m mapfile.Map) *[]claims.Claim {
		made := []claims.Claim{}
		for _, target := range targets {
			made = append(made, claims.Claim{Verb: verb, Pull: target, Source: claims.Map, Words: m.Where()})
		}
		return &made
	}
	for _, m := range c.maps {
		if m.Note.Reverts != nil {
			c.mappedReverts = stated(claims.Reverts, *m.Note.Reverts, m)
		}
		if m.Note.BackportOf != nil {
			c.mappedOriginals = stated(claims.Backports, *m.Note.BackportOf, m)
		}
	}
}

// applyMapFields replaces the details that the change's maps give.
func (b *builder) applyMapFields(c *change, note *Note) {
	for _, m := range c.maps {
		var changed []string
		names := func(field string, given *mapfile.Names, prefix string, into *[]string) {
			if given != nil {
				*into = labelNames(*given, prefix)
				changed = append(changed, field)
			}
		}
		names("kinds", m.Note.Kinds, b.rules.KindPrefix, &note.Kinds)
		names("sigs", m.Note.SIGs, b.rules.SIGPrefix, &note.SIGs)
		names("areas", m.Note.Areas, b.rules.AreaPrefix, &note.Areas)
		if m.Note.Author != nil {
			note.Author = b.authorNamed(*m.Note.Author)
			changed = append(changed, "author")
		}
		if m.Note.ActionRequired != nil {
			note.Urgent = *m.Note.ActionRequired
			changed = append(changed, "action_required")
		}
		if m.Note.Feature != nil {
			note.mappedFeature = m.Note.Feature
			changed = append(changed, "feature")
		}
		if m.Note.Documentation != nil {
			note.Documentation = []Link{}
			changed = append(changed, "documentation")
			for _, link := range *m.Note.Documentation {
				note.Documentation = append(note.Documentation, Link{link.Description, link.URL, cmp.Or(link.Type, linkType(link.URL))})
			}
		}
		if len(m.Data) > 0 {
			data := make(map[string]any, len(note.Data)+len(m.Data)) // other notes may share the old one
			maps.Copy(data, note.Data)
			maps.Copy(data, m.Data)
			note.Data = data
			changed = append(changed, "datafields")
		}
		note.Mapped = true
		if len(changed) > 0 {
			c.explain("Replaced by %s: %s.", m.Where(), strings.Join(changed, ", "))
		}
	}
}

// labelNames takes "bug", "kind/bug", "Bug" and "API Change" alike.
func labelNames(given mapfile.Names, prefix string) []string {
	var names []string
	for name := range strings.SplitSeq(strings.ToLower(strings.Join(given, ",")), ",") {
		name = strings.TrimPrefix(strings.TrimSpace(name), strings.ToLower(prefix))
		names = append(names, strings.Join(strings.Fields(name), "-"))
	}
	return nameSet(names)
}
