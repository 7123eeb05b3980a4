package templates

import (
	"slices"

	"github.com/relnotes/relnotes/notes"
)

// How many releases the index tells of, and with how many notes each.
const (
	recentReleases = 5
	notesOfLatest  = 10
	notesOfRecent  = 3
)

// index is the first page.
type index struct {
	assets
	Repository notes.Repository
	InSite     bool
	Count      int
	// Recent has the latest release, and then the newest of the others by date.
	Recent []summary
	// Lines has the newest first, and so has each its releases.
	Lines []listedLine
}

type listedLine struct {
	Name     string
	Releases []listedRelease
}

type listedRelease struct {
	notes.ListedRelease
	Address string
}

// A summary is a release with the first of its notes.
type summary struct {
	listedRelease
	Groups []noteGroup
	// IsCut is set if it has more notes than those.
	IsCut bool
}

type noteGroup struct {
	notes.Section
	IsUrgent bool
}

func (s site) index() ([]byte, error) {
	// A page on disk has no origin for 'self' to match.
	held := newAssets("site.js", "'self' file:", "page.css", "site.css")
	page := index{assets: held, Repository: s.newest().Repository, InSite: true, Count: len(s.Releases)}
	for at, listed := range slices.Backward(s.Releases) {
		if len(page.Lines) == 0 || page.Lines[len(page.Lines)-1].Name != listed.Line {
			page.Lines = append(page.Lines, listedLine{Name: listed.Line})
		}
		line := &page.Lines[len(page.Lines)-1]
		line.Releases = append(line.Releases, listedRelease{listed, s.address(at)})
	}
	page.Recent = []summary{s.summaryOf(s.latest, notesOfLatest)}
	for _, at := range s.newestFirst() {
		if at != s.latest && len(page.Recent) < recentReleases {
			page.Recent = append(page.Recent, s.summaryOf(at, notesOfRecent))
		}
	}
	return execute(s.template.Funcs(s.listingFunctions()), "index.html", page)
}

// newestFirst orders the releases by date.
func (s site) newestFirst() []int {
	var order []int
	for at := range slices.Backward(s.Releases) {
		order = append(order, at)
	}
	slices.SortStableFunc(order, func(a, b int) int { return s.Releases[b].To.Date.Compare(s.Releases[a].To.Date) })
	return order
}

// summaryOf takes notes in the order of the release's page, and so the urgent ones first.
func (s site) summaryOf(release, room int) summary {
	listed := s.Releases[release]
	result := summary{listedRelease: listedRelease{listed, s.address(release)}, IsCut: len(listed.Notes) > room}
	doc := newDocument(listed.Release, Options{})
	urgent := notes.Section{Title: doc.UrgentTitle, Notes: doc.Urgent}
	for i, section := range slices.Insert(doc.Sections, 0, urgent) {
		section.Notes = section.Notes[:min(room, len(section.Notes))]
		room -= len(section.Notes)
		if len(section.Notes) > 0 {
			result.Groups = append(result.Groups, noteGroup{section, i == 0})
		}
	}
	return result
}
