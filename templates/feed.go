package templates

import (
	"context"
	"encoding/xml"
	"fmt"
	"slices"
	"time"

	"github.com/relnotes/relnotes/internal/markdown/safehtml"
	"github.com/relnotes/relnotes/notes"
)

// Feed readers fetch the file again and again, so only the latest releases have their notes in it.
const entriesWithNotes = 20

type atomFeed struct {
	XMLName   xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	Generator string      `xml:"generator"`
	ID        string      `xml:"id"`
	Title     string      `xml:"title"`
	Updated   time.Time   `xml:"updated"`
	Author    string      `xml:"author>name"`
	Links     []atomLink  `xml:"link"`
	Entries   []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID      string    `xml:"id"`
	Title   string    `xml:"title"`
	Updated time.Time `xml:"updated"`
	Link    atomLink  `xml:"link"`
	Summary string    `xml:"summary"`
	Content *atomText `xml:"content"`
}

type atomLink struct {
	Relation string `xml:"rel,attr,omitempty"`
	Address  string `xml:"href,attr"`
}

type atomText struct {
	Type string `xml:"type,attr"`
	Text string `xml:",chardata"`
}

// feedLinks lead to the site and to the feed itself. With no address for those, they lead to the releases on GitHub.
func (s site) feedLinks() []atomLink {
	if s.baseURL == "" {
		return []atomLink{{Address: s.newest().Repository.URL + "/releases"}}
	}
	return []atomLink{{Address: s.baseURL + "/index.html"}, {Relation: "self", Address: s.baseURL + "/feed.xml"}}
}

func (s site) entryLink(release int) atomLink {
	if s.baseURL == "" {
		return atomLink{Address: releaseURL(s.newest().Repository, s.Releases[release].To.Ref)}
	}
	return atomLink{Address: s.baseURL + "/" + s.address(release)}
}

// feed has only absolute links, because feed readers differ on relative ones.
func (s site) feed(ctx context.Context) ([]byte, error) {
	template, err := Builtin(Default)
	if err != nil {
		return nil, err
	}
	latest := s.newestFirst()
	repository := s.newest().Repository
	feed := atomFeed{
		Generator: "relnotes site", ID: repository.URL + "/releases", Title: repository.Name + " releases",
		Updated: s.Releases[latest[0]].To.Date, Author: repository.Name, Links: s.feedLinks(),
	}
	for i, at := range latest {
		release := s.Releases[at]
		entry := atomEntry{
			ID: releaseURL(repository, release.To.Ref), Title: release.To.Ref, Updated: release.To.Date,
			Link:    s.entryLink(at),
			Summary: fmt.Sprintf("Notes: %d. Urgent: %d. Security notices: %d.", len(release.Notes), len(release.Urgent), len(release.CVEs)),
		}
		if i < entriesWithNotes {
			if entry.Content, err = feedContent(ctx, template, release); err != nil {
				return nil, err
			}
		}
		feed.Entries = append(feed.Entries, entry)
	}
	text, err := xml.MarshalIndent(feed, "", "  ")
	return slices.Concat([]byte(xml.Header), text, []byte("\n")), err
}

func feedContent(ctx context.Context, template *Template, release notes.ListedRelease) (*atomText, error) {
	document, err := template.Render(ctx, release.Release, Options{})
	if err != nil {
		return nil, err
	}
	html, err := safehtml.New().Render(string(document))
	return &atomText{Type: "html", Text: html}, err
}
