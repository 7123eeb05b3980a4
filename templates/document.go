package templates

import (
	"slices"

	"github.com/relnotes/relnotes/notes"
)

// Options adjust a document.
type Options struct {
	// NoLinks writes "(#123, @login)" in place of links.
	NoLinks bool
}

// document is what templates see.
type document struct {
	notes.Release
}

func newDocument(release *notes.Release, opts Options) *document {
	d, f := &document{Release: *release}, newFormat(release, opts)
	d.Urgent, d.Sections = f.sorted(d.Urgent), slices.Clone(d.Sections)
	for i := range d.Sections {
		d.Sections[i].Notes = f.sorted(d.Sections[i].Notes)
	}
	return d
}

// IsEmpty is true when there is nothing to tell.
func (d *document) IsEmpty() bool { return len(d.Notes) == 0 }
