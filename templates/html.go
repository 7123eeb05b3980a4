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
	"slices"

	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/internal/markdown/safehtml"
	"github.com/relnotes/relnotes/internal/output/guard"
	"github.com/relnotes/relnotes/internal/output/theme"
	"github.com/relnotes/relnotes/notes"
)

// page is the data model with what the page adds to it.
type page struct {
	*document
	Style  template.CSS
	Script template.JS
	Policy string
	Facets []facet
}

// A facet is one list of filters.
type facet struct {
	Name, Title string
	Groups      []group
}

// HTML is one self-contained page with search and filters.
func HTML(ctx context.Context, release *notes.Release, opts Options) ([]byte, error) {
	layout, _ := files.ReadFile("page/page.css") // embedded, so they are there
	style := append([]byte(theme.CSS), layout...)
	script, _ := files.ReadFile("page/page.js")
	p := page{
		document: newDocument(release, opts), Style: template.CSS(style), Script: template.JS(script),
		// A second line of defence: the browser itself runs and loads nothing but these two.
		Policy: fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; img-src data:; base-uri 'none'; "+
			"form-action 'none'", hashOf(style), hashOf(script)),
	}
	sigTitle := cmp.Or(release.SIGName, "Group")
	for _, f := range []facet{{Name: "kind", Title: "Kind"}, {Name: "sig", Title: sigTitle}, {Name: "area", Title: "Area"}} {
		groups, err := newFormat(release, opts).groupBy(f.Name, release.Notes)
		if err != nil {
			return nil, err
		}
		f.Groups = slices.DeleteFunc(groups, func(g group) bool { return g.Key == "" })
		if len(f.Groups) > 0 {
			p.Facets = append(p.Facets, f)
		}
	}
	t, err := template.New("page.html").Funcs(pageFunctions(ctx, release)).ParseFS(files, "page/page.html")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := t.Execute(&out, p); err != nil {
		return nil, err
	}
	return guard.Limited(out.Bytes())
}

func hashOf(source []byte) string {
	sum := sha256.Sum256(source)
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
			if notesOf[note.Number]++; notesOf[note.Number] > 1 {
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
		"isWebLink": safehtml.IsWebLink, "displayName": release.DisplayName,
		"anchor": outline.Anchor, "fitHeadings": outline.Fit,
		"sigName": func() string { return release.SIGName },
	}
}
