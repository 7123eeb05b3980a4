package publish

import (
	"fmt"
	"slices"

	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
)

// A Result says what was done or, after a dry run, would be.
type Result struct {
	Created, Changed, IsDraft bool
	// Released is set if a draft was published.
	Released bool
	// HeldBack is set if the release was not published, or a published one not changed, because the run fails.
	HeldBack       bool
	Tag, URL, Body string
	// Notes are the part of the body between the markers, and Notices tell of the edits in them.
	Notes   string
	Notices []string
	// Assets are the names of all that the release has.
	Assets   []string
	Uploads  Uploads
	Warnings []notes.Warning
	// Removed has the URL of each twin draft that nobody had touched.
	Removed []string
	// Before and After describe the release, for a diff.
	Before, After string
}

func (p *publication) describeOutcome() {
	p.result.URL = p.current.GetHTMLURL()
	for _, file := range p.want.Upload {
		p.result.Assets = append(p.result.Assets, file.Name)
	}
	if p.current != nil {
		for _, asset := range p.current.Assets {
			if asset.GetState() == "uploaded" {
				p.result.Assets = append(p.result.Assets, asset.GetName())
			}
		}
	}
	p.result.Warnings = p.warnings()
}

func (p *publication) warnings() []notes.Warning {
	all := []notes.Warning{
		{Code: warning.MisplacedTag, Message: p.misplaced},
		{Code: warning.StaleAsset, Message: p.stale},
	}
	all = append(all, p.editWarnings...)
	for _, url := range p.editedTwins {
		message := fmt.Sprintf("%s has a second draft, which someone has edited: %s", p.result.Tag, url)
		all = append(all, notes.Warning{Code: warning.Twin, Message: message})
	}
	return slices.DeleteFunc(all, func(w notes.Warning) bool { return w.Message == "" })
}

func appendNew[T comparable](known, found []T) []T {
	for _, item := range found {
		if !slices.Contains(known, item) {
			known = append(known, item)
		}
	}
	return known
}
