package templates

import (
	"cmp"
	"maps"
	"slices"

	"github.com/relnotes/relnotes/internal/git/refurl"
	"github.com/relnotes/relnotes/notes"
)

// Options hold what a document has beside its release.
type Options struct {
	// NoLinks writes "(#123, @login)" in place of links.
	NoLinks bool
	// TOC puts a contents list on top of markdown.
	TOC       bool
	Downloads []DownloadGroup
	Images    []Image
	// Handwritten holds whole sections of markdown. Their headings are fitted to the document.
	Handwritten []string
	// Vars are for templates of your own.
	Vars map[string]string
}

// A DownloadGroup is one table of files.
type DownloadGroup struct {
	Title string     `json:"title"`
	Files []Download `json:"files"`
}

// A Download is one file of the release.
type Download struct {
	Name   string `json:"name"`
	URL    string `json:"url"`
	Size   int64  `json:"size"`
	SHA512 string `json:"sha512"`
}

// An Image is one container image of the release.
type Image struct {
	Name          string   `json:"name"`
	Architectures []string `json:"architectures"`
	// URL is a page about the image. It may be empty.
	URL string `json:"url"`
}

const modelVersion = 1

// release sheds the methods, which are no part of the data model.
type release notes.Release

// document is the data model: what templates see, and what the JSON format holds.
type document struct {
	FormatVersion int `json:"version"`
	release
	Downloads   []DownloadGroup   `json:"downloads"`
	Images      []Image           `json:"images"`
	Handwritten []string          `json:"handwritten"`
	IsEmpty     bool              `json:"is_empty"`
	ReleaseURL  string            `json:"release_url"`
	CompareURL  string            `json:"compare_url"`
	Vars        map[string]string `json:"vars"`
}

func newDocument(r *notes.Release, opts Options) *document {
	d := &document{
		FormatVersion: modelVersion,
		release:       release(*r),
		Downloads:     append([]DownloadGroup{}, opts.Downloads...),
		Images:        append([]Image{}, opts.Images...),
		Handwritten:   append([]string{}, opts.Handwritten...),
		IsEmpty:       len(r.Notes)+len(r.Lost)+len(r.CVEs)+len(r.Dependencies)+len(opts.Handwritten) == 0,
		ReleaseURL:    releaseURL(r.Repository, r.Name),
		CompareURL:    refurl.Range(r.Repository.URL, r.From.Ref, r.To.Ref),
		Vars:          map[string]string{},
	}
	maps.Copy(d.Vars, opts.Vars)
	if r.To.IsTag {
		d.ReleaseURL = releaseURL(r.Repository, r.To.Ref)
	}
	if r.Period != nil { // a digest has no release to link to
		d.ReleaseURL = d.CompareURL
	}
	d.UrgentTitle = cmp.Or(d.UrgentTitle, notes.DefaultRules().UrgentTitle)
	f := newFormat(r, opts)
	d.Urgent = f.sorted(d.Urgent)
	if d.Lost != nil {
		d.Lost = f.sorted(d.Lost)
	}
	d.Sections = slices.Clone(d.Sections)
	for i := range d.Sections {
		d.Sections[i].Notes = f.sorted(d.Sections[i].Notes)
	}
	return d
}

func releaseURL(repository notes.Repository, tag string) string {
	return repository.URL + "/releases/tag/" + refurl.Escape(tag)
}
