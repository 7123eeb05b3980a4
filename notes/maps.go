package notes

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/input/claims"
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
	m.loaded = append(m.loaded, slices.DeleteFunc(loaded, func(m mapfile.Map) bool { return m.IsBroken })...)
	for _, p := range problems {
		if p.IsWarning {
			m.warnings = append(m.warnings, Warning{Code: warning.Map, File: p.File, Line: p.Line, Message: p.Message, Fix: warning.Fix(warning.Map)})
		}
	}
	return problems.Err()
}

// MapsOf is for relnotes' own commands, which keep maps in memory. Other programs use Load.
func MapsOf(loaded []mapfile.Map) Maps { return Maps{loaded: loaded} }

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

// applyMapOutcome lets maps give, publish or hide the pull request's notes. Their words are applied in resolve.
func (b *builder) applyMapOutcome(c *change) {
	hiddenByFlag, hiddenByText := "", ""
	for _, m := range c.maps {
		if b.givesWords(m) {
			hiddenByText = ""
			c.alone = verdict{outcome: Published, reason: "has a note from " + m.Where()}
			c.explain("Text: replaced by %s.", m.Where())
		} else if hasWording(m) {
			hiddenByText = m.Where()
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

func hasWording(m mapfile.Map) bool { return len(m.Note.Wording()) > 0 }

// givesWords is false of a wording that only says NONE.
func (b *builder) givesWords(m mapfile.Map) bool {
	return slices.ContainsFunc(m.Note.Wording(), func(item mapfile.Item) bool { return b.rules.readNone(item.Text) != isNone })
}

// warnOfStaleMap goes by the last map that records a description, since whoever wrote it saw the earlier maps' work.
func (b *builder) warnOfStaleMap(c *change) {
	for _, m := range slices.Backward(c.maps) {
		if m.Body == "" {
			continue
		}
		c.hasStaleMap = !slices.Equal(b.statements(m.Body), b.statements(c.Body))
		if c.hasStaleMap {
			w := c.warn(warning.StaleMap, "its note has changed since %s was written; the map still applies", m.Where())
			w.File, w.Line = m.File, m.Line
		}
		return
	}
}

// A statement is what one block says, whatever its whitespace. The zero value is NONE.
type statement struct {
	words, kinds string
	isUrgent     bool
}

// statements reads a description with no labels and no maps.
func (b *builder) statements(body string) []statement {
	c := b.read(&snapshot.PullRequest{Body: body}, nil)
	if c.alone.outcome == None {
		return []statement{{}}
	}
	var made []statement
	for _, note := range c.written {
		made = append(made, statement{strings.Join(strings.Fields(note.Text), " "), strings.Join(note.Kinds, ","), note.Urgent})
	}
	return made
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
	if len(c.maps) == 0 {
		return
	}
	note.Mapped = true
	note.Data = maps.Clone(note.Data) // other notes may share it
	for i, m := range c.maps {
		changed := b.applyDetails(m.Note, note)
		if note.wordedBy == &c.maps[i] {
			changed = append(changed, b.applyDetails(note.item.Details(), note)...)
		}
		if len(m.Data) > 0 {
			maps.Copy(note.Data, m.Data)
			changed = append(changed, "datafields")
		}
		if len(changed) > 0 {
			c.explain("Replaced by %s: %s.", m.Where(), strings.Join(changed, ", "))
		}
	}
}

// applyDetails returns the keys that were given.
func (b *builder) applyDetails(given mapfile.Note, note *Note) (changed []string) {
	if given.Kinds != nil {
		note.Kinds = given.Kinds.Plain(b.rules.KindPrefix)
		note.hasMappedKinds = true
		changed = append(changed, "kinds")
	}
	if given.SIGs != nil {
		note.SIGs = given.SIGs.Plain(b.rules.SIGPrefix)
		changed = append(changed, "sigs")
	}
	if given.Areas != nil {
		note.Areas = given.Areas.Plain(b.rules.AreaPrefix)
		changed = append(changed, "areas")
	}
	if given.Author != nil {
		note.Author = b.authorNamed(*given.Author)
		changed = append(changed, "author")
	}
	if given.ActionRequired != nil {
		note.Urgent = *given.ActionRequired
		changed = append(changed, "action_required")
	}
	if given.Feature != nil {
		note.mappedFeature = given.Feature
		changed = append(changed, "feature")
	}
	if given.Documentation != nil {
		note.Documentation = []Link{}
		changed = append(changed, "documentation")
		for _, link := range *given.Documentation {
			note.Documentation = append(note.Documentation, Link{link.Description, link.URL, cmp.Or(link.Type, linkType(link.URL))})
		}
	}
	return changed
}
