package templates

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/notes"
)

func withUpstream() *notes.Release {
	ana := notes.Author{Login: "ana"}
	all := []notes.Note{
		{Repository: "acme/engine", Number: 1, Text: "Theirs.", Author: ana, Folded: []notes.Citation{{Number: 7}}},
		{Repository: "acme/engine", Commit: "1a2b3c4d5e", Text: "Pushed."},
		{Repository: "acme/widget", Number: 1, Text: "Ours.", Author: ana},
	}
	return &notes.Release{
		Name: "v2", Repository: notes.Repository{Name: "acme/widget"}, From: notes.Ref{Ref: "v1"}, To: notes.Ref{Ref: "v2"},
		Notes: all, Sections: []notes.Section{{Title: "Bug", Notes: all}},
		Lost: []notes.Note{{Repository: "acme/agent", Number: 3, Text: "Added a turbo.", Author: ana}},
	}
}

func holds(t *testing.T, name string, document []byte, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(string(document), part) {
			t.Errorf("%s lacks %q", name, part)
		}
	}
}

func TestEveryTemplateShowsUpstreams(t *testing.T) {
	for _, name := range Names() {
		template, err := Builtin(name)
		must(t, err)
		document, err := template.Render(t.Context(), withUpstream(), Options{})
		must(t, err)
		holds(t, name, document, "Added a turbo.")
		if name != "announcement" { // it cites nothing
			holds(t, name, document, "What You Would Lose", "(acme/agent#3, @ana)",
				"(acme/engine#7, acme/engine#1, @ana)", "(acme/engine@1a2b3c4)", "Ours. (#1, @ana)")
		}
	}
}

func TestNotesByRepository(t *testing.T) {
	template, err := Parse("own.tmpl", `{{ range groupBy "repository" .Notes }}{{ .Key }} {{ end }}`+
		`{{ len (where "repository" "acme/engine" .Notes) }} {{ (index (sortBy "repository" .Notes) 0).Text }}`)
	must(t, err)
	document, err := template.Render(t.Context(), withUpstream(), Options{})
	must(t, err)
	holds(t, "the document", document, "acme/widget acme/engine 2 Ours.")
}

func TestThePageTellsRepositoriesApart(t *testing.T) {
	page, err := HTML(t.Context(), withUpstream(), Options{})
	must(t, err)
	holds(t, "the page", page, "<h1>v2</h1>", `id="pr-1"`, `id="acme/engine/pr-1"`, `id="acme/engine/commit-1a2b3c4"`,
		">acme/engine#7<", `data-facet="repository"`, `value="acme/engine"`, "What You Would Lose")
}
