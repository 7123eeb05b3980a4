package templates

import (
	"fmt"

	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/notes"
)

// contents gives each section of the page an id of its own, and lists the links to them in the page's order.
type contents struct {
	Contents []sectionLink
	Written  []writtenSection
	Kinds    []kindSection
}

type sectionLink struct {
	ID, Title string
	// Count is of notes or notices. Other sections have none.
	Count int
}

type writtenSection struct{ ID, Markdown string }

type kindSection struct {
	notes.Section
	ID string
}

func newContents(d *document) contents {
	var c contents
	taken := map[string]bool{}
	link := func(name, title string, count int) string {
		id := name
		for n := 2; taken[id]; n++ {
			id = fmt.Sprintf("%s-%d", name, n)
		}
		taken[id] = true
		c.Contents = append(c.Contents, sectionLink{ID: id, Title: title, Count: count})
		return id
	}
	if len(d.Lost) > 0 {
		link("lost", "What You Would Lose", len(d.Lost))
	}
	if len(d.CVEs) > 0 {
		link("security", "Security", len(d.CVEs))
	}
	if len(d.Urgent) > 0 {
		link("urgent", d.UrgentTitle, len(d.Urgent))
	}
	for _, text := range d.Handwritten {
		title := "Introduction"
		headings := outline.Headings(text)
		if len(headings) > 0 {
			title = headings[0].Text
		}
		id := link("section-"+outline.Anchor(title), title, 0)
		c.Written = append(c.Written, writtenSection{ID: id, Markdown: text})
	}
	for _, section := range d.Sections {
		id := link("kind-"+outline.Anchor(section.Title), section.Title, len(section.Notes))
		c.Kinds = append(c.Kinds, kindSection{Section: section, ID: id})
	}
	if len(d.Downloads)+len(d.Images) > 0 {
		link("downloads", "Downloads", 0)
	}
	if len(d.Dependencies) > 0 {
		link("dependencies", "Dependencies", 0)
	}
	return c
}
