package dropin

import (
	"context"
	"slices"
	"strings"
	"text/template"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
	"github.com/relnotes/relnotes/internal/markdown"
	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
	"github.com/relnotes/relnotes/templates/guard"
)

// These types are what the other tool's templates see.
type (
	document struct {
		CurrentRevision, PreviousRevision string
		NotesWithActionRequired           []string
		Notes                             []category
		FileDownloads                     *fileDownloads
		ImageDownloads                    []templates.Image
		CVEList                           []cve
	}
	category struct {
		Kind        string
		NoteEntries []string
	}
	fileDownloads struct{ Source, Client, Server, Node []file }
	file          struct{ Name, URL, Checksum string }
	cve           struct {
		ID, Title, Description, TrackingIssue, CVSSVector string
		CVSSScore                                         float64
		CVSSRating, CalcLink                              string
		LinkedPRs                                         []int
	}
)

// ownTemplate is nil for the default one.
func (d *dropIn) ownTemplate() (*guard.Template, error) {
	name, ok := strings.CutPrefix(d.template, "go-template:")
	text, isInline := strings.CutPrefix(name, "inline:")
	var err error
	switch {
	case !ok:
		return nil, failure.Input("--go-template takes go-template:default, go-template:FILE or go-template:inline:TEXT, not %q", d.template)
	case name == "default":
		return nil, nil
	case isInline:
		name = "inline template"
	default:
		if text, err = textfile.Read(name); err != nil {
			return nil, err
		}
	}
	if strings.TrimSpace(text) == "" {
		return nil, failure.Input("%s is empty", name)
	}
	set, err := template.New(name).Funcs(functions(&notes.Release{})).Parse(text)
	if err != nil {
		return nil, guard.ExplainSyntax(err, functions(&notes.Release{}))
	}
	return guard.New(set), nil
}

func functions(release *notes.Release) template.FuncMap {
	return template.FuncMap{"prettyKind": func(kind string) string {
		for _, rule := range notes.DefaultRules().Sections {
			if rule.Title == kind || slices.Contains(rule.Kinds, kind) {
				return rule.Title
			}
		}
		return markdown.Literal(release.DisplayName(kind))
	}}
}

func (d *dropIn) markdown(ctx context.Context, own *guard.Template, release *notes.Release) ([]byte, error) {
	downloads, err := d.downloads(ctx, release.Name)
	if err != nil {
		return nil, err
	}
	opts, text, part := templates.Options{NoLinks: !d.links, Downloads: downloads}, "", templates.Default
	if own != nil {
		if text, err = guard.Execute(ctx, own, functions(release), newDocument(release, opts)); err != nil {
			return nil, err
		}
		text, part = strings.TrimSpace(text), "dependencies"
	}
	builtin, err := templates.Parse("default template", `{{ template "`+part+`" . }}`)
	if err != nil {
		return nil, err
	}
	rest, err := builtin.Render(ctx, release, opts)
	if text != "" && len(rest) > 0 {
		text += "\n\n"
	}
	text += string(rest)
	if d.toc {
		text = strings.TrimPrefix(outline.Contents(outline.Headings(text))+"\n", "\n") + text
	}
	return []byte(text), err
}

func newDocument(release *notes.Release, opts templates.Options) document {
	entries := func(all []notes.Note) []string {
		var texts []string
		for _, note := range all {
			texts = append(texts, templates.Entry(release, note, opts))
		}
		slices.Sort(texts)
		return texts
	}
	doc := document{CurrentRevision: release.To.Ref, PreviousRevision: release.From.Ref, NotesWithActionRequired: entries(release.Urgent)}
	for _, section := range release.Sections {
		if section.Kind == "" || section.Kind == "cleanup" {
			section.Kind = section.Title
		}
		doc.Notes = append(doc.Notes, category{section.Kind, entries(section.Notes)})
	}
	for _, c := range release.CVEs {
		doc.CVEList = append(doc.CVEList, cve{c.ID, c.Title, c.Description, c.Issue, c.Vector, c.Score, c.Rating, c.CalculatorURL, c.LinkedPRs})
	}
	if len(opts.Downloads) > 0 {
		tables := map[string][]file{}
		for _, group := range opts.Downloads {
			for _, f := range group.Files {
				tables[group.Title] = append(tables[group.Title], file{f.Name, f.URL, f.SHA512})
			}
		}
		doc.FileDownloads = &fileDownloads{tables["Source Code"], tables["Client Binaries"], tables["Server Binaries"], tables["Node Binaries"]}
	}
	return doc
}
