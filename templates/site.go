package templates

import (
	"context"
	"html/template"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/notes"
)

// A pageLink leads to another page.
type pageLink struct {
	Text    string `json:"text"`
	Address string `json:"address"`
}

type site struct {
	*notes.Catalogue
	// pages has the name of each release's file in the folder "releases", and anchors the ids of its notes.
	pages   []string
	anchors []anchors
	// latest is the highest final release, or the highest of all if none is final.
	latest int
	// baseURL is where the site is served, with no slash at its end. It is empty if that is not known.
	baseURL  string
	template *template.Template
	markdown markdownFunc
}

var unsafeInName = regexp.MustCompile(`^\.|[^\w.+-]`)

// PageOf is the usual path of a tag's page in a site. It is for relnotes' own commands.
// Where two tags would share a path, the later one gets underscores before ".html".
func PageOf(tag string) string {
	return "releases/" + unsafeInName.ReplaceAllString(tag, "_") + ".html"
}

// Site makes the files of a static site, the index last. It is for relnotes' own commands.
func Site(
	ctx context.Context, catalogue *notes.Catalogue, baseURL string, write func(name string, content []byte) error,
) error {
	s, err := newSite(ctx, catalogue, baseURL)
	if err != nil {
		return err
	}
	type file struct {
		name   string
		render func() ([]byte, error)
	}
	var all []file
	held := pageAssets()
	for at, release := range s.Releases {
		all = append(all, file{s.address(at), func() ([]byte, error) {
			funcs := pageFunctions(s.markdown, release.Release)
			funcs["elsewhere"] = func(note notes.Note) []whereabouts { return s.elsewhere(note, at) }
			return renderPage(s.template.Funcs(funcs), release.Release, Options{}, held, s.placeOf(at))
		}})
	}
	feed := func() ([]byte, error) { return s.feed(ctx) }
	for _, f := range append(all, file{"catalogue.js", s.data}, file{"feed.xml", feed}, file{"index.html", s.index}) {
		content, err := f.render()
		if err == nil {
			err = write(f.name, content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func newSite(ctx context.Context, catalogue *notes.Catalogue, baseURL string) (site, error) {
	s := site{Catalogue: catalogue, baseURL: strings.TrimRight(baseURL, "/"), markdown: newMarkdown(ctx)}
	isTaken := map[string]bool{}
	for at, release := range s.Releases {
		name := path.Base(PageOf(release.To.Ref))
		for isTaken[strings.ToLower(name)] {
			name = strings.TrimSuffix(name, ".html") + "_.html"
		}
		isTaken[strings.ToLower(name)] = true
		s.pages = append(s.pages, name)
		s.anchors = append(s.anchors, newAnchors(release.Release))
		if !release.IsPrerelease || s.Releases[s.latest].IsPrerelease {
			s.latest = at
		}
	}
	var err error
	s.template, err = parsePages(pageFunctions(s.markdown, s.newest())) // each file then sets its own functions
	return s, err
}

func (s site) address(release int) string { return "releases/" + s.pages[release] }

func (s site) newest() *notes.Release { return s.Releases[len(s.Releases)-1].Release }

// A placeInSite has the links from a release's page to the others. Each is empty if there is nowhere to go.
type placeInSite struct {
	Previous, Next *pageLink
	Upgrade        string
}

func (s site) placeOf(release int) *placeInSite {
	var place placeInSite
	if release > 0 {
		place.Previous = &pageLink{s.Releases[release-1].To.Ref, s.pages[release-1]}
	}
	if release+1 < len(s.Releases) {
		place.Next = &pageLink{s.Releases[release+1].To.Ref, s.pages[release+1]}
	}
	if release < s.latest {
		place.Upgrade = "../index.html?from=" + url.QueryEscape(s.Releases[release].To.Ref)
	}
	return &place
}

// standings has the words that stand before a release's name, and the class that styles them.
var standings = map[notes.Standing]struct{ words, class string }{
	notes.IsIn:              {"In", "in"},
	notes.IsProbablyIn:      {"Probably in", "doubt"},
	notes.IsPerhapsReverted: {"Perhaps reverted in", "doubt"},
	notes.IsReverted:        {"Reverted in", "reverted"},
}

// whereabouts are some releases of which the same can be said.
type whereabouts struct {
	Words, Class string
	Releases     []pageLink
}

// elsewhere says what the other releases have of a note's change.
func (s site) elsewhere(note notes.Note, own int) []whereabouts {
	turns := slices.DeleteFunc(s.TurnsOf(note), func(turn notes.Turn) bool { return turn.Release == own })
	var all []whereabouts
	for i, turn := range turns {
		if i == 0 || turn.Standing != turns[i-1].Standing {
			standing := standings[turn.Standing]
			if turn.Standing == notes.IsIn {
				standing.words = "Also in"
			}
			all = append(all, whereabouts{Words: standing.words, Class: standing.class})
		}
		last := &all[len(all)-1]
		last.Releases = append(last.Releases, pageLink{s.Releases[turn.Release].To.Ref, s.pages[turn.Release] + s.fragment(turn)})
	}
	return all
}

// fragment leads to a turn's note within its release's page.
func (s site) fragment(turn notes.Turn) string {
	if turn.Note == nil {
		return ""
	}
	return "#" + s.anchors[turn.Release].of(*turn.Note)
}

// listingFunctions write notes away from their release's page, where they have no id and no filters.
func (s site) listingFunctions() template.FuncMap {
	funcs := pageFunctions(s.markdown, s.newest())
	funcs["noteID"] = func(notes.Note) string { return "" }
	funcs["facets"] = func(notes.Note) string { return "" }
	return funcs
}
