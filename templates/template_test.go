package templates

import (
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/dev/golden"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/notes"
)

func TestBuiltins(t *testing.T) {
	release, opts := sample(t)
	for _, name := range Names() {
		t.Run(name, func(t *testing.T) {
			template, err := Builtin(name)
			must(t, err)
			document, err := template.Render(t.Context(), release, opts)
			must(t, err)
			golden.File(t, "../testdata/golden/"+name+".md", string(document))

			copied, err := Source(name)
			must(t, err)
			for _, text := range []string{`{{ template "` + name + `" . }}`, copied} {
				own, err := Parse("own.tmpl", text)
				must(t, err)
				again, err := own.Render(t.Context(), release, opts)
				must(t, err)
				golden.Same(t, string(again), string(document))
			}

			empty, err := template.Render(t.Context(), &notes.Release{Name: "v1.0.0"}, Options{})
			if err != nil || !strings.Contains(string(empty), "No user-facing changes.") {
				t.Errorf("an empty release gives %q, %v", empty, err)
			}
		})
	}
}

func TestRedefiningOnePartKeepsTheRest(t *testing.T) {
	got, err := render(t, `{{ define "entry" }}* {{ .Number }}{{ end }}`+"\n")
	if err != nil || !strings.Contains(got, "### Deprecation\n\n* 407\n") {
		t.Errorf("%v:\n%s", err, got)
	}
}

func TestFunctions(t *testing.T) {
	for text, want := range map[string]string{
		`{{ range .Notes | where "kind" "Bug, regression" | sortBy "-number" }}{{ .Number }} {{ end }}`:                                       "415 401 ",
		`{{ range .Urgent | groupBy "sig" }}{{ .Key }}={{ .Title }}:{{ len .Notes }} {{ end }}`:                                               "auth=Auth:1 node=Node:1 ",
		`{{ range .Notes | whereNot "sig" "node" | groupBy "area" }}[{{ .Key }}]{{ end }}`:                                                    "[conveyorctl][queue][scheduler][]",
		`{{ range .Notes | sortBy "merged" }}{{ .Data.owner }}{{ end }}`:                                                                      "platform",
		`{{ with index .Urgent 0 }}{{ citation . }}{{ end }}`:                                                                                 "(#412, @bo) [SIG Auth and Node]",
		`{{ date "2006-01-02 15:04 MST" .To.Date }} {{ toDate "2006" "2020" | date "MST" }}`:                                                  "2026-03-05 12:00 UTC UTC",
		`{{ .Notes | reverse | where "urgent" true | sortBy "number" | len }} {{ slice .To.Ref 0 2 }}{{ escape (index .Notes 0).Data.none }}`: "1 v1",
		`{{ list "a" "b" "a" | uniq | andList }} {{ heading (add 1 1) 7 }}`:                                                                   "a and b ## 7",
		`{{ repeat 3000 "[<" | toHTML | trunc 10 }}`:                                                                                          "<pre>[&lt;",
		`{{ heading 2 "a_b *c*" }} {{ anchor "A & B" }} {{ inline "# <b> *c*" }}`:                                                             `## a_b \*c\* a--b # \<b> *c*`,
		`{{ trunc 2 "éàü" }} {{ trunc -1 "éàü" }} {{ dict "b" 1 "c" 2 "a" 3 | keys }}`:                                                        "éà ü [a b c]",
		`{{ toHTML "<i>x</i> [a](javascript:b) ![c](https://example.com/d) <javascript:e>" }}`:                                                "<p>&lt;i&gt;x&lt;/i&gt; a <a href=\"https://example.com/d\">c</a> javascript:e</p>\n",
	} {
		if got, err := render(t, text); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestErrorsSayWhereAndWhat(t *testing.T) {
	for text, want := range map[string]string{
		"\n{{ range .Notes }}{{ .Txet }}{{ end }}": `own.tmpl:2:21: at <.Txet>: there is no field Txet here; did you mean "Text"? the fields here are .Text, .RawText`,
		"{{ .Note }}":                     "the fields here are .FormatVersion, .Name",
		"{{ if }}":                        "own.tmpl:1: missing value for if",
		`{{ template "entyr" }}`:          `no template is named "entyr"`,
		`{{ uper "a" }}`:                  `did you mean "upper"?`,
		`{{ env "HOME" }}`:                `"env" not defined`,
		`{{ getHostByName "localhost" }}`: `"getHostByName" not defined`,
		`{{ now }}{{ randInt 1 9 }}`:      `"now" not defined`,
		`{{ groupBy "team" .Notes }}`:     "use kind, sig",
		`{{ define "entyr" }}x{{ end }}`:  "redefines no built-in part",
		`{{ repeat 999999999999 "x" }}`:   "limit of 256 MB",
	} {
		got, err := render(t, text)
		if got != "" || !failure.IsInput(err) || !strings.Contains(err.Error()+" "+failure.Hint(err), want) {
			t.Errorf("%s: got %.40q, %v; want %q", text, got, err, want)
		}
	}
}

func TestRowsMayHoldTheWholeDocument(t *testing.T) {
	got, err := render(t, `{{ $rows := list }}
		{{- range 20 }}{{ range $.Notes }}{{ $rows = append $rows (dict "root" $ "note" .) }}{{ end }}{{ end }}
		{{- div (len $rows) (len .Notes) }} {{ (last $rows).root.Name }}`)
	if got != "20 v1.4.0" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
