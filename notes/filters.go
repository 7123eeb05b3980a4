package notes

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/warning"
)

// Filters leave pull requests out of the notes, but never out of the account. Labels and logins match in any letter case.
// Kinds, SIGs and areas count as labels, as each note has them after maps and sections.
type Filters struct {
	// IncludeLabels keeps only the pull requests that have one of them, or whose original has.
	IncludeLabels  []string
	ExcludeLabels  []string
	ExcludeAuthors []string
	// Paths keeps only the pull requests that change a file at or under one of these globs. The snapshot must have files.
	Paths []string
	// SkipShipped leaves out pull requests whose backport or original FROM already has. The snapshot must have Shipped.
	SkipShipped bool
}

// Check finds the faults that need no snapshot to be seen.
func (f Filters) Check() error {
	for _, glob := range f.Paths {
		if !doublestar.ValidatePattern(glob) {
			return failure.Input("the path filter %q is not a valid glob", glob)
		}
	}
	return nil
}

func (f Filters) checkAgainst(snap *snapshot.Snapshot) error {
	switch {
	case len(f.Paths) > 0 && !snap.HasFiles:
		return failure.WithHint(failure.Input("the snapshot does not list changed files"), "fetch it again with --path")
	case f.SkipShipped && snap.Shipped == nil:
		return failure.WithHint(failure.Input("the snapshot does not say what has shipped"), "fetch it again with --skip-shipped")
	}
	return f.Check()
}

// filter takes from a verdict the notes that are left out, and replaces it if the whole change is.
func (b *builder) filter(c *change, v verdict) verdict {
	f := b.opts.Filters
	v = b.filterByLabels(c, v)
	if v.outcome == Filtered {
		return v
	}
	if author := b.author(c.Author); isAmong(author, f.ExcludeAuthors) {
		return without(Filtered, "is by the excluded author %s", author.Login)
	}
	if len(f.Paths) > 0 && !slices.ContainsFunc(c.Files, f.coversFile) {
		if !c.MoreFiles {
			return without(Filtered, "changes no file in %s", strings.Join(f.Paths, ", "))
		}
		c.warn(warning.UnlistedFiles, "GitHub does not list all of its files, so the path filter keeps it")
	}
	return b.withoutShipped(c, v)
}

// filterByLabels judges each note by itself, since each can have its own kinds.
func (b *builder) filterByLabels(c *change, v verdict) verdict {
	if len(b.opts.Filters.IncludeLabels)+len(b.opts.Filters.ExcludeLabels) == 0 {
		return v
	}
	judged := v.notes
	if len(judged) == 0 {
		judged = []Note{c.base}
	}
	var kept []Note
	why := ""
	for _, note := range judged {
		if objection := b.labelObjection(c, note); objection != "" {
			why = objection
		} else {
			kept = append(kept, note)
		}
	}
	if len(kept) == 0 {
		return without(Filtered, "%s", why)
	}
	if len(kept) < len(judged) {
		v.reason += fmt.Sprintf("; a filter leaves out %d of its %d notes, as one %s", len(judged)-len(kept), len(judged), why)
		v.notes = kept
	}
	return v
}

// labelObjection says why a note of the change is left out. It is empty if the note stays.
func (b *builder) labelObjection(c *change, note Note) string {
	f := b.opts.Filters
	labelsOf := func(note Note) []string { return b.rules.labelsOf(b.rules.classify(note)) }
	labels := labelsOf(note)
	if note.Number != c.Number { // an inherited note has the original's other labels, which exclude only that
		labels = slices.DeleteFunc(labels, func(label string) bool { return !b.rules.isDetail(label) })
		labels = append(labels, labelsOf(c.base)...)
	}
	if label := firstAmong(labels, f.ExcludeLabels); label != "" {
		return "has the excluded label " + label
	}
	if len(f.IncludeLabels) == 0 || firstAmong(labels, f.IncludeLabels) != "" {
		return ""
	}
	for _, original := range b.find(b.lineage(c)[1:]) {
		details := original.base
		if original.Number == note.Number {
			details = note
		}
		for _, m := range c.maps {
			b.applyDetails(m.Note, &details)
		}
		if firstAmong(labelsOf(details), f.IncludeLabels) != "" {
			return ""
		}
	}
	return "has none of the labels " + strings.Join(f.IncludeLabels, ", ")
}

// onlySIGs is empty if some note is there for another reason, and would be lost among those SIGs.
func (b *builder) onlySIGs(all []Note) []string {
	sigs := withPrefix(b.opts.Filters.IncludeLabels, b.rules.SIGPrefix)
	if slices.ContainsFunc(all, func(note Note) bool { return firstAmong(note.SIGs, sigs) == "" }) {
		return []string{}
	}
	return sigs
}

func (f Filters) coversFile(file string) bool {
	return slices.ContainsFunc(f.Paths, func(glob string) bool {
		glob = path.Clean("./" + glob)
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(path.Join(glob, "**"), file)
	})
}
