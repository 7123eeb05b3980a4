package templates

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/markdown/safehtml"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates/guard"
	"github.com/relnotes/relnotes/templates/theme"
)

// longPage is the number of notes from which laying them all out would slow a search.
const longPage = 1000

// page is the data model with what the page adds to it.
type page struct {
	*document
	contents
	assets
	Facets []facet
	// InSite is nil for a page that stands alone.
	InSite            *placeInSite
	IsLong, IsUpgrade bool
}

// assets are the style and the script that a page holds.
type assets struct {
	Style  template.CSS
	Script template.JS
	Policy string
}

// newAssets takes the sources from which the page may load more scripts.
func newAssets(entry, scriptSources string, sheets ...string) assets {
	style := theme.CSS
	for _, name := range sheets {
		sheet, _ := files.ReadFile("page/" + name) // embedded, so it is there
		style += string(sheet)
	}
	script := joinModules(entry)
	// A second line of defence: the browser itself runs and loads nothing else.
	policy := fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; img-src data:; base-uri 'none'; form-action 'none'",
		hashOf(style), strings.TrimSpace(hashOf(script)+" "+scriptSources))
	return assets{template.CSS(style), template.JS(script), policy}
}

// A facet is one list of filters.
type facet struct {
	Name, Title string
	Groups      []group
}

// HTML is one self-contained page with search and filters.
func HTML(ctx context.Context, release *notes.Release, opts Options) ([]byte, error) {
	t, err := parsePages(pageFunctions(newMarkdown(ctx), release))
	if err != nil {
		return nil, err
	}
	return renderPage(t, release, opts, pageAssets(), nil)
}

func pageAssets() assets { return newAssets("page.js", "", "page.css") }

// renderPage writes a release's page with a template that has that release's functions.
func renderPage(t *template.Template, release *notes.Release, opts Options, held assets, inSite *placeInSite) ([]byte, error) {
	doc := newDocument(release, opts)
	doc.Dependencies = slices.DeleteFunc(slices.Clone(doc.Dependencies), func(m notes.Module) bool {
		return m.Error == "" && len(m.Added)+len(m.Changed)+len(m.Removed)+len(m.NotCompared) == 0
	})
	doc.Sections = slices.DeleteFunc(doc.Sections, func(section notes.Section) bool { return len(section.Notes) == 0 })
	p := page{
		document: doc, contents: newContents(doc), assets: held,
		IsLong: len(release.Notes) >= longPage, InSite: inSite, IsUpgrade: release.IsUpgrade(),
		Facets: []facet{
			{Name: "kind", Title: "Kind"},
			{Name: "sig", Title: cmp.Or(release.SIGName, "Group")},
			{Name: "area", Title: "Area"},
		},
	}
	if citesOthers(release) {
		p.Facets = slices.Insert(p.Facets, 0, facet{Name: "repository", Title: "Repository"})
	}
	for i, f := range p.Facets {
		groups, err := newFormat(release, opts).groupBy(f.Name, release.Notes)
		if err != nil {
			return nil, err
		}
		p.Facets[i].Groups = slices.DeleteFunc(groups, func(g group) bool { return g.Key == "" })
	}
	return execute(t, "page.html", p)
}

// citesOthers is true if a filter by repository has something to tell apart.
func citesOthers(release *notes.Release) bool {
	isOthers := func(note notes.Note) bool { return release.OtherRepository(note) != "" }
	return slices.ContainsFunc(release.Notes, isOthers) || slices.ContainsFunc(release.Lost, isOthers)
}

func parsePages(funcs template.FuncMap) (*template.Template, error) {
	return template.New("").Funcs(funcs).ParseFS(files, "page/*.html")
}

func execute[Data any](t *template.Template, name string, data Data) ([]byte, error) {
	var out bytes.Buffer
	if err := t.ExecuteTemplate(&out, name, data); err != nil {
		return nil, err
	}
	return guard.Limited(out.Bytes())
}

var importLine = regexp.MustCompile(`(?m)^import \{[^}]*\} from "\./(.+)";\n`)

// joinModules makes one module of a script and all that it imports, since a page on disk cannot load others.
// The modules then share a scope, so their top-level names must differ.
func joinModules(entry string) string {
	var joined strings.Builder
	seen := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if seen[name] {
			return
		}
		seen[name] = true
		source, _ := files.ReadFile("page/script/" + name) // the type check finds a wrong name
		for _, match := range importLine.FindAllSubmatch(source, -1) {
			add(string(match[1]))
		}
		joined.Write(importLine.ReplaceAll(source, nil))
	}
	add(entry)
	return joined.String()
}

func hashOf(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// A markdownFunc renders other people's text for a page.
type markdownFunc func(text string) (template.HTML, error)

// newMarkdown renders each text once, since a site shows it in every release that has it and again in the catalogue.
func newMarkdown(ctx context.Context) markdownFunc {
	renderer := safehtml.New()
	rendered := map[string]string{}
	return func(text string) (template.HTML, error) {
		if _, isKnown := rendered[text]; !isKnown {
			html, err := renderer.Render(text)
			if err != nil {
				return "", err
			}
			rendered[text] = html
		}
		return template.HTML(rendered[text]), ctx.Err()
	}
}

func pageFunctions(render markdownFunc, release *notes.Release) template.FuncMap {
	uses := map[string]int{}
	ids := newAnchors(release)
	filtersByRepository := citesOthers(release)
	return template.FuncMap{
		"markdown": render,
		"noteID": func(note notes.Note) string {
			id := ids.of(note)
			uses[id]++
			if uses[id] > 1 { // the same words twice
				return fmt.Sprintf("%s-again-%d", id, uses[id])
			}
			return id
		},
		"elsewhere": func(notes.Note) []whereabouts { return nil },
		"counted":   counted,
		"facets": func(note notes.Note) (string, error) {
			var repository []string
			if filtersByRepository {
				repository = []string{note.Repository}
			}
			text, err := json.Marshal(struct {
				Kind       []string `json:"kind"`
				SIG        []string `json:"sig"`
				Area       []string `json:"area"`
				Repository []string `json:"repository,omitempty"`
			}{note.Kinds, note.SIGs, note.Areas, repository})
			return string(text), err
		},
		"source":          func(note notes.Note) string { return source(release.OtherRepository(note), note) },
		"otherRepository": release.OtherRepository,
		"tags":            func(note notes.Note) tags { return tagsOf(release, note) },
		"isWebLink":       safehtml.IsWebLink,
		"fitHeadings":     outline.Fit,
	}
}

// counted is "1 note" or "2 notes".
func counted(count int, noun string) string {
	return fmt.Sprintf("%d %s", count, english.PluralWord(count, noun, ""))
}

// shownTags is how many tags fit beside a note's citation.
const shownTags = 4

type tag struct {
	Name  string
	IsSIG bool
}

type tags struct{ Shown, Folded []tag }

func tagsOf(release *notes.Release, note notes.Note) tags {
	var all []tag
	if note.Release != "" {
		all = append(all, tag{Name: note.Release})
	}
	if note.Urgent { // elsewhere the section gives the kind
		for _, kind := range note.Kinds {
			all = append(all, tag{Name: release.DisplayName(kind)})
		}
	}
	for _, name := range note.SIGNames {
		all = append(all, tag{Name: strings.TrimSpace(release.SIGName + " " + name), IsSIG: true})
	}
	for _, area := range note.Areas {
		all = append(all, tag{Name: area})
	}
	if len(all) <= shownTags {
		return tags{Shown: all}
	}
	// The button that unfolds the rest takes the last place.
	return tags{Shown: all[:shownTags-1], Folded: all[shownTags-1:]}
}
