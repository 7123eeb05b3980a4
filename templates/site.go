package templates

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/notes"
)

// A pageLink leads to another page of a site.
type pageLink struct{ Text, Address string }

type site struct {
	*notes.Catalogue
	// pages has the name of each release's file in the folder "releases".
	pages map[string]string
	// baseURL is where the site is served, with no slash at its end. It is empty if that is not known.
	baseURL string
}

var unsafeInName = regexp.MustCompile(`^\.|[^\w.+-]`)

// Site makes the files of a static site, the index last. It is for relnotes' own commands.
func Site(
	ctx context.Context, catalogue *notes.Catalogue, baseURL string, write func(name string, content []byte) error,
) error {
	s := site{catalogue, map[string]string{}, strings.TrimRight(baseURL, "/")}
	isTaken := map[string]bool{}
	for _, release := range s.Releases {
		name := unsafeInName.ReplaceAllString(release.To.Ref, "_")
		for isTaken[strings.ToLower(name)] {
			name += "_"
		}
		isTaken[strings.ToLower(name)] = true
		s.pages[release.To.Ref] = name + ".html"
	}
	type file struct {
		name   string
		render func(context.Context) ([]byte, error)
	}
	var all []file
	held := pageAssets()
	for _, release := range s.Releases {
		all = append(all, file{s.address(release.To.Ref), func(ctx context.Context) ([]byte, error) {
			return renderPage(ctx, release.Release, Options{}, held, s.linksFrom("", release.To.Ref))
		}})
	}
	for _, f := range append(all, file{"catalogue.js", s.data}, file{"feed.xml", s.feed}, file{"index.html", s.index}) {
		content, err := f.render(ctx)
		if err == nil {
			err = write(f.name, content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s site) address(release string) string { return "releases/" + s.pages[release] }

// linksFrom leads from a note to the releases that announce its change, but for one.
func (s site) linksFrom(folder, own string) func(notes.Note) []pageLink {
	return func(note notes.Note) []pageLink {
		var links []pageLink
		for _, announcement := range s.Announcements(note) {
			if announcement.Release != own {
				address := folder + s.pages[announcement.Release] + "#" + anchorOf(s.newest(), announcement.Note)
				links = append(links, pageLink{announcement.Release, address})
			}
		}
		return links
	}
}

func (s site) newest() *notes.Release { return s.Releases[len(s.Releases)-1].Release }

// index is the first page.
type index struct {
	assets
	Repository notes.Repository
	InSite     bool
	Count      int
	Latest     listedRelease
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

func (s site) index(ctx context.Context) ([]byte, error) {
	// A page on disk has no origin for 'self' to match.
	page := index{assets: newAssets("site.js", "'self' file:", "page.css", "site.css"), Repository: s.newest().Repository, InSite: true}
	for _, listed := range slices.Backward(s.Releases) {
		release := listedRelease{listed, s.address(listed.To.Ref)}
		if len(page.Lines) == 0 || page.Lines[len(page.Lines)-1].Name != listed.Line {
			page.Lines = append(page.Lines, listedLine{Name: listed.Line})
		}
		line := &page.Lines[len(page.Lines)-1]
		line.Releases = append(line.Releases, release)
		if page.Count == 0 || (page.Latest.IsPrerelease && !listed.IsPrerelease) {
			page.Latest = release
		}
		page.Count++
	}
	t, err := parsePages(pageFunctions(ctx, s.newest()))
	if err != nil {
		return nil, err
	}
	return execute(t, "index.html", page)
}

// siteData is what the index loads in order to search and to compare. script/catalogue.js describes it.
type siteData struct {
	Releases []dataRelease `json:"releases"`
	Entries  []dataEntry   `json:"entries"`
	Headings []string      `json:"headings"`
	Gains    []notes.Move  `json:"gains"`
	Losses   []notes.Move  `json:"losses"`
}

type dataRelease struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	Line    string `json:"line"`
}

type dataEntry struct {
	HTML     string `json:"html"`
	Role     string `json:"role"`
	Heading  string `json:"heading,omitempty"`
	Releases []int  `json:"releases,omitempty"`
}

func (s site) data(ctx context.Context) ([]byte, error) {
	funcs := pageFunctions(ctx, s.newest())
	funcs["alsoIn"] = s.linksFrom("releases/", "")
	funcs["noteID"] = func(notes.Note) string { return "" }
	funcs["facets"] = func(notes.Note) string { return "" }
	t, err := parsePages(funcs)
	if err != nil {
		return nil, err
	}
	data := siteData{Entries: []dataEntry{}, Gains: append([]notes.Move{}, s.Gains...), Losses: append([]notes.Move{}, s.Losses...)}
	for _, listed := range s.Releases {
		data.Releases = append(data.Releases, dataRelease{listed.To.Ref, s.address(listed.To.Ref), listed.Line})
	}
	var all notes.Release
	for _, entry := range s.Entries {
		var html []byte
		if entry.Notice != nil {
			html, err = execute(t, "notice", entry.Notice)
		} else {
			html, err = execute(t, "note", entry.Note)
			all.Notes = append(all.Notes, entry.Note)
		}
		if err != nil {
			return nil, err
		}
		data.Entries = append(data.Entries, dataEntry{string(html), roleOf(entry), entry.Note.Section, entry.Releases})
	}
	data.Headings = append([]string{}, all.Headings()...)
	var out bytes.Buffer
	fmt.Fprint(&out, "// Written by relnotes site.\nglobalThis.relnotesCatalogue = ")
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(data)
	return out.Bytes(), err
}

func roleOf(entry notes.Entry) string {
	switch {
	case entry.Notice != nil:
		return "notice"
	case entry.Note.Index == 0: // only a loss is named by a title that is no note
		return "title"
	case entry.Note.Urgent:
		return "urgent"
	case slices.Contains(entry.Note.Kinds, "deprecation"):
		return "deprecation"
	}
	return "note"
}
