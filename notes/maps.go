package notes

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/ledger"
	"github.com/relnotes/relnotes/internal/warning"
)

// Maps correct notes without editing their pull requests. The zero value holds none.
type Maps struct {
	mapHolder //nolint:unused // mapfile.HeldBy reaches it
	warnings  []Warning
}

// mapHolder lets review, which keeps maps in memory, hand them over.
type mapHolder = mapfile.Holder //nolint:unused // it is embedded

// all leaves out the maps that name a repository.
func (m *Maps) all() []mapfile.Map {
	return slices.DeleteFunc(slices.Clone(*mapfile.HeldBy(m)), func(held mapfile.Map) bool { return held.Repo != "" })
}

// A mapIndex has the maps of each pull request, and under zero those of all commits.
type mapIndex map[int][]mapfile.Map

func (m *Maps) index() mapIndex {
	index := mapIndex{}
	for _, held := range m.all() {
		index[int(held.PR)] = append(index[int(held.PR)], held)
	}
	return index
}

func (x mapIndex) of(id ledger.ID) []mapfile.Map {
	if id.Number != 0 {
		return x[id.Number]
	}
	return slices.DeleteFunc(slices.Clone(x[0]), func(m mapfile.Map) bool { return !history.IsAbbreviation(m.Commit, id.Commit) })
}

func (m *Maps) add(more ...mapfile.Map) { *mapfile.HeldBy(m) = slices.Concat(*mapfile.HeldBy(m), more) }

// For gives the maps as a repository's own, so that those which name it count like those which name none.
func (m *Maps) For(repository string) Maps {
	own := Maps{warnings: m.warnings}
	own.add(*mapfile.HeldBy(m)...)
	held := *mapfile.HeldBy(&own)
	for i := range held {
		if held[i].IsFor(repository) {
			held[i].Repo = ""
		}
	}
	return own
}

// AddThoseOf adds another project's corrections to this repository's notes, which override the maps added before.
func (m *Maps) AddThoseOf(from Maps, repository string) {
	var named []mapfile.Map
	for _, held := range *mapfile.HeldBy(&from) {
		if held.Repo != "" && held.IsFor(repository) {
			held.Repo = ""
			named = append(named, held)
		}
	}
	m.add(named...)
}

// Load adds the *.yaml and *.yml files under fsys, which override those loaded before.
// The error lists every fault, with the folder's name, the file and the line.
func (m *Maps) Load(fsys fs.FS, name string) error {
	loaded, problems := mapfile.Load(fsys, name)
	m.add(slices.DeleteFunc(loaded, func(m mapfile.Map) bool { return m.IsBroken })...)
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

// References lists the pull requests that the maps say are reverted, backported or security fixes. Pass them to fetch as Also.
func (m *Maps) References() []int {
	var numbers []pullref.Number
	for _, loaded := range m.all() {
		for _, named := range []*[]pullref.Number{loaded.Note.Reverts, loaded.Note.BackportOf} {
			if named != nil {
				numbers = append(numbers, *named...)
			}
		}
	}
	return append(pullref.Convert[int](numbers), m.Fixes("")...)
}

// Originals gives, for each pull request that a map calls a backport, what it is one of. Pass them to fetch as Originals.
func (m *Maps) Originals() map[int][]int {
	originals := map[int][]int{}
	for _, loaded := range m.all() {
		if loaded.Note.BackportOf != nil {
			originals[int(loaded.PR)] = pullref.Convert[int](*loaded.Note.BackportOf)
		}
	}
	return originals
}

// applyMapOutcome lets maps give, publish or hide the pull request's notes. Their words are applied in resolve.
func (r *reading) applyMapOutcome() {
	hiddenByFlag, hiddenByText := "", ""
	for _, m := range r.maps {
		if r.givesWords(m) {
			hiddenByText = ""
			r.alone = verdict{outcome: Published, reason: "has a note from " + m.Where()}
			r.explain("Text: replaced by %s.", m.Where())
		} else if hasWording(m) {
			hiddenByText = m.Where()
		}
		if hide := m.Note.DoNotPublish; hide != nil && *hide {
			hiddenByFlag = m.Where()
		} else if hide != nil {
			hiddenByFlag = ""
			if r.alone.outcome == None && len(r.written) > 0 {
				r.alone = publish("is published by "+m.Where(), r.written...)
			}
		}
	}
	if by := cmp.Or(hiddenByFlag, hiddenByText); by != "" {
		r.alone = without(Hidden, "is hidden by %s", by)
	}
}

func hasWording(m mapfile.Map) bool { return len(m.Note.Wording()) > 0 }

// givesWords is false of a wording that only says NONE.
func (c *conventions) givesWords(m mapfile.Map) bool {
	return slices.ContainsFunc(m.Note.Wording(), func(item mapfile.Item) bool { return c.rules.readNone(item.Text) != isNone })
}

// warnOfStaleMap goes by the last map that records a description, since whoever wrote it saw the earlier maps' work.
func (r *reading) warnOfStaleMap() {
	for _, m := range slices.Backward(r.maps) {
		if m.Body == "" {
			continue
		}
		r.hasStaleMap = !slices.Equal(r.statements(m.Body), r.statements(r.Pull.Body))
		if r.hasStaleMap {
			w := r.warn(warning.StaleMap, "its note has changed since %s was written; the map still applies", m.Where())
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
func (r *reading) statements(body string) []statement {
	item := &ledger.Item{ID: r.ID, Pull: &snapshot.PullRequest{Body: body}}
	other := &reading{Item: item, conventions: r.conventions, templates: r.templates}
	other.read()
	if other.alone.outcome == None {
		return []statement{{}}
	}
	var made []statement
	for _, note := range other.written {
		made = append(made, statement{oneLine(note.Text), strings.Join(note.Kinds, ","), note.Urgent})
	}
	return made
}

// applyMapFields replaces the details that the change's maps give.
func (r *reading) applyMapFields(note *Note) {
	if len(r.maps) == 0 {
		return
	}
	note.Mapped = true
	note.Data = maps.Clone(note.Data) // other notes may share it
	for i, m := range r.maps {
		changed := r.applyDetails(m.Note, note)
		if note.wordedBy == &r.maps[i] {
			changed = append(changed, r.applyDetails(note.item.Details(), note)...)
		}
		if len(m.Data) > 0 {
			maps.Copy(note.Data, m.Data)
			changed = append(changed, "datafields")
		}
		if len(changed) > 0 {
			r.explain("Replaced by %s: %s.", m.Where(), strings.Join(changed, ", "))
		}
	}
}

// applyDetails returns the keys that were given.
func (c *conventions) applyDetails(given mapfile.Note, note *Note) (changed []string) {
	if given.Kinds != nil {
		note.Kinds = given.Kinds.Plain(c.rules.KindPrefix)
		note.hasMappedKinds = true
		changed = append(changed, "kinds")
	}
	if given.SIGs != nil {
		note.SIGs = given.SIGs.Plain(c.rules.SIGPrefix)
		changed = append(changed, "sigs")
	}
	if given.Areas != nil {
		note.Areas = given.Areas.Plain(c.rules.AreaPrefix)
		changed = append(changed, "areas")
	}
	if given.Author != nil {
		note.Author = c.authorNamed(*given.Author)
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
