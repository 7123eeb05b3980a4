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

	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/markdown/safehtml"
	"github.com/relnotes/relnotes/internal/output/guard"
	"github.com/relnotes/relnotes/internal/output/theme"
	"github.com/relnotes/relnotes/notes"
)

// longPage is the number of notes from which laying them all out would slow a search.
const longPage = 1000

// page is the data model with what the page adds to it.
type page struct {
	*document
	contents
	Style  template.CSS
	Script template.JS
	Policy string
	Facets []facet
	IsLong bool
}

// A facet is one list of filters.
type facet struct {
	Name, Title string
	Groups      []group
}

// HTML is one self-contained page with search and filters.
func HTML(ctx context.Context, release *notes.Release, opts Options) ([]byte, error) {
	layout, _ := files.ReadFile("page/page.css") // embedded, so it is there
	style := theme.CSS + string(layout)
	script := joinModules("page.js")
	doc := newDocument(release, opts)
	p := page{
		document: doc, contents: newContents(doc), IsLong: len(release.Notes) >= longPage,
		Style: template.CSS(style), Script: template.JS(script),
		// A second line of defence: the browser itself runs and loads nothing but these two.
		Policy: fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; img-src data:; base-uri 'none'; "+
			"form-action 'none'", hashOf(style), hashOf(script)),
		Facets: []facet{
			{Name: "kind", Title: "Kind"},
			{Name: "sig", Title: cmp.Or(release.SIGName, "Group")},
			{Name: "area", Title: "Area"},
		},
	}
	for i, f := range p.Facets {
		groups, err := newFormat(release, opts).groupBy(f.Name, release.Notes)
		if err != nil {
			return nil, err
		}
		p.Facets[i].Groups = slices.DeleteFunc(groups, func(g group) bool { return g.Key == "" })
	}
	t, err := template.New("page.html").Funcs(pageFunctions(ctx, release)).ParseFS(files, "page/*.html")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := t.Execute(&out, p); err != nil {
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

func pageFunctions(ctx context.Context, release *notes.Release) template.FuncMap {
	renderer, notesOf := safehtml.New(), map[int]int{}
	return template.FuncMap{
		"markdown": func(text string) (template.HTML, error) {
			html, err := renderer.Render(text)
			return template.HTML(html), cmp.Or(err, ctx.Err())
		},
		// A pull request may have several notes, and each needs a link of its own.
		"noteID": func(note notes.Note) string {
			if isOfCommit(note) {
				return "commit-" + history.Short(note.Commit)
			}
			notesOf[note.Number]++
			if notesOf[note.Number] > 1 {
				return fmt.Sprintf("pr-%d-%d", note.Number, notesOf[note.Number])
			}
			return fmt.Sprintf("pr-%d", note.Number)
		},
		"facets": func(note notes.Note) (string, error) {
			text, err := json.Marshal(struct {
				Kind []string `json:"kind"`
				SIG  []string `json:"sig"`
				Area []string `json:"area"`
			}{note.Kinds, note.SIGs, note.Areas})
			return string(text), err
		},
		"source":      source,
		"tags":        func(note notes.Note) tags { return tagsOf(release, note) },
		"isWebLink":   safehtml.IsWebLink,
		"fitHeadings": outline.Fit,
	}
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
