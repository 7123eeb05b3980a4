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
		`{{ substr 1 2 "éàü" }}|{{ substr -1 9 "éàü" }}|{{ substr 2 1 "éàü" }}|{{ substr 1 -1 "éàü" }}|{{ trunc -9 "éàü" }}`:                  "à|éàü||àü|éàü",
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

func TestAMissingFieldIsRefusedWithoutARun(t *testing.T) {
	for text, want := range map[string]string{
		`{{ range .CVEs }}{{ .Titel }}{{ end }}`:                                            `no field Titel here; did you mean "Title"?`,
		`{{ range .Notes }}{{ else }}{{ .Text }}{{ end }}`:                                  "no field Text",
		`{{ with .Period }}{{ .Since.Yea }}{{ end }}`:                                       `did you mean "Year"?`,
		`{{ range $i, $n := .Urgent }}{{ $n.Author.Name }}{{ end }}`:                        "the fields here are .Login, .URL",
		`{{ range .Notes | groupBy "sig" | take 2 }}{{ .Heading }}{{ end }}`:                "no field Heading",
		`{{ (index (slice .Sections 1) 0).Notes.Text }}`:                                    "this is a list",
		`{{ range 3 }}{{ .Name }}{{ end }}`:                                                 "$ is the whole document",
		`{{ $n := .Notes }}{{ $n = sortBy "number" $n }}{{ range $n }}{{ .Txt }}{{ end }}`:  "no field Txt",
		`{{ define "a" }}{{ $.Nam }}{{ template "a" . }}{{ end }}{{ template "a" . }}`:      "no field Nam",
		`{{ define "a" }}{{ .Scor }}{{ end }}{{ range .CVEs }}{{ include "a" . }}{{ end }}`: "no field Scor",
		`{{ define "cve" }}{{ .Scor }}{{ end }}`:                                            "no field Scor",
		`{{ if false }}{{ printf "%s" (upper .To.Tag) }}{{ end }}`:                          "no field Tag",
		`{{ range .Notes }}{{ .source }}{{ end }}`:                                          "no field source",
		`{{ range .CVEs }}{{ template "entry" . }}{{ template "lost" . }}{{ end }}`:         `own.tmpl:1:53: the built-in part "lost" is given`,
		`{{ if false }}{{ sortBy "-date" .Notes }}{{ end }}`:                                `cannot be sorted by "date"`,
		`{{ define "never" }}{{ whereNot "team" "a" . }}{{ end }}x`:                         `no field "team"`,
		`{{ if false }}{{ include "entyr" . }}{{ end }}`:                                    `no template is named "entyr"`,
		`{{ range or .Urgent .Notes }}{{ .Txt }}{{ end }}`:                                  "no field Txt",
		`{{ range .Urgent | default .Notes }}{{ .Txt }}{{ end }}`:                           "no field Txt",
		`{{ with not .Notes }}{{ .Name }}{{ end }}`:                                         "$ is the whole document",
		`{{ with len .Notes }}{{ .Name }}{{ end }}`:                                         "$ is the whole document",
		`{{ with printf "%s" .Name }}{{ .Name }}{{ end }}`:                                  "$ is the whole document",
		`{{ define "entry" }}{{ if kindIs "map" .Data.a }}{{ .Txt }}{{ end }}{{ end }}`:     "no field Txt",
		`{{ if kindIs "string" .Name }}{{ .Nam }}{{ end }}`:                                 "no field Nam",
		`{{ template "body" .To }}`:                                                         `the built-in part "body" is given`,
		"{{ .One }}\n{{ .Two }}":                                                            "no field One here\nown.tmpl:2:3: at <.Two>",
	} {
		_, err := Parse("own.tmpl", text)
		if !failure.IsInput(err) || !strings.Contains(err.Error()+" "+failure.Hint(err), want) {
			t.Errorf("%s: got %v (%s); want %q", text, err, failure.Hint(err), want)
		}
	}
}

func TestATemplateThatRunsIsNotRefused(t *testing.T) {
	for _, text := range []string{
		`{{ (first .Notes).Number }}{{ (dict "a" .).a.Name }}{{ .Vars.any }}{{ range .Notes }}{{ .Data.a }}{{ end }}`,
		`{{ $n := "" }}{{ range .Notes }}{{ if $n }}{{ $n.Number }}{{ end }}{{ $n = . }}{{ end }}`,
		`{{ $n := 0 }}{{ range $n = .Notes }}{{ end }}{{ $n.Number }}`,
		`{{ $n := .To }}{{ with .Repository }}{{ $n := . }}{{ $n.URL }}{{ end }}{{ $n.SHA }}`,
		`{{ define "a" }}{{ if kindIs "string" . }}{{ . }}{{ else }}{{ .Ref }}{{ end }}{{ end }}{{ template "a" "x" }}{{ template "a" .To }}`,
		`{{ define "a" }}{{ $kind := kindOf . }}{{ if eq $kind "struct" }}{{ .Ref }}{{ end }}{{ end }}{{ template "a" "x" }}`,
		`{{ define "a" }}{{ if and (kindIs "struct" .) .IsTag }}tag{{ end }}{{ end }}{{ template "a" "x" }}`,
		`{{ define "a" }}{{ if ne (printf "%T" .) "string" }}{{ .Ref }}{{ end }}{{ end }}{{ template "a" "x" }}`,
		`{{ (or .To .Repository).Ref }}{{ (and .Name .To).Ref }}{{ range .Lost | default list }}{{ .Text }}{{ end }}`,
		`{{ template "changes" (dict "Sections" .Sections) }}`,
		`{{ define "a" }}{{ .Any }}{{ end }}{{ template "a" }}{{ include (print "a") dict }}`,
		`{{ .To.Date.UTC.Format "2006" }}{{ (semver "1.2.3").Major }}{{ (split "." "a.b")._0 }}`,
		`{{ with .Period }}{{ .Since }}{{ else with .To }}{{ .Ref }}{{ else }}{{ .Name }}{{ end }}`,
		`{{ range .NewContributors }}{{ .Login }}{{ .Author.URL }}{{ end }}{{ if false }}{{ upper 1 2 3 }}{{ end }}`,
	} {
		if _, err := render(t, text); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestWhatATemplateReads(t *testing.T) {
	for text, want := range map[string][2]bool{ // a note's Title, and the variable channel
		`{{ range .Sections }}{{ .Title }}{{ end }}{{ .Vars.chanel }}`:    {false, false},
		`{{ range .Notes }}{{ .Title }}{{ end }}{{ .Vars.channel }}`:      {true, true},
		`{{ (first .Notes).Title }}{{ index .Vars "other" }}`:             {true, false},
		`{{ index .Vars "channel" }}`:                                     {false, true},
		`{{ with .Vars }}{{ range $key, $value := . }}{{ end }}{{ end }}`: {false, true},
		`{{ toJson . }}`: {false, true},
		`{{ range .Notes }}{{ entry . }}{{ end }}{{ template "body" . }}`:                  {false, false},
		`{{ define "a" }}{{ toJson .root.Vars }}{{ end }}{{ template "a" dict "root" . }}`: {false, true},
		`{{ toJson .Vars }}`: {false, true},
	} {
		template, err := Parse("own.tmpl", text)
		must(t, err)
		if got := [2]bool{template.ReadsNoteField("Title"), template.ReadsVar("channel")}; got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestHelmsFunctions(t *testing.T) {
	for text, want := range map[string]string{
		`{{ define "a" }}<{{ . }}>{{ end }}{{ include "a" "x" | upper }}`:       "<X>",
		`{{ include "entry" (index .Urgent 0) | trunc 2 }}`:                     "- ",
		`{{ range list "lost" "urgent" }}{{ include . $ | trunc 9 }}{{ end }}`:  "## Urgent",
		`{{ dict "b" (list "x: y") "a" .Repository | toYaml }}`:                 "a:\n  name: acme/conveyor\n  url: https://github.example.com/acme/conveyor\nb:\n- 'x: y'",
		`{{ .To.Date | dateModify "-24h" | date "2006-01-02" }}`:                "2026-03-04",
		`{{ (index .Urgent 0).Author }}`:                                        "bo",
		`{{ plainWithURLs "[a](https://example.com/a), https://example.com" }}`: "a (https://example.com/a), https://example.com",
	} {
		if got, err := render(t, text); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestPartsChangeEveryBuiltinThatListsNotes(t *testing.T) {
	release, opts := sample(t)
	parts, err := Parse("own.tmpl", `{{ define "entry" }}- Note {{ .Number }}{{ end }}`)
	must(t, err)
	for _, name := range []string{"changelog", "github-release", "keep-a-changelog", "upgrade"} {
		template, err := parts.Over(name)
		must(t, err)
		document, err := template.Render(t.Context(), release, opts)
		must(t, err)
		if got := strings.Count(string(document), "- Note "); got != len(release.Notes) || template.Layout() != name {
			t.Errorf("%s has %d of %d entries:\n%s", name, got, len(release.Notes), document)
		}
	}
}

func TestErrorsDoNotShowTheGuard(t *testing.T) {
	for text, want := range map[string]string{
		`{{ range .Name }}{{ end }}`:     "own.tmpl:1:9: range can't iterate over v1.4.0",
		`{{ range .To }}{{ end }}`:       "own.tmpl:1:9: range can't iterate over a value that is no list",
		`{{ .Period.Since }}`:            `own.tmpl:1:10: at <.Period.Since>: nothing is there to have the field Since; test for it with "with"`,
		`{{ upper .Vars.none }}`:         `own.tmpl:1:14: at <.Vars.none>: this has no value; give it one with "default"`,
		`{{ entry . }}`:                  "own.tmpl:1:9: at <.>: wrong type for value; expected Note; got document",
		`{{ eq .To .Notes }}`:            "own.tmpl:1:3: at <eq .To .Notes>: error calling eq: these values cannot be compared",
		`{{ (dict "a" 1).a.b }}`:         "own.tmpl:1:13: at <1>: there is no field b here",
		`{{ include (print "a") . }}`:    `own.tmpl:1:3: at <include (print "a") .>: error calling include: no template is named "a"`,
		`{{ dateModify "7d" .To.Date }}`: `own.tmpl:1:3: at <dateModify "7d" .To.Date>: error calling dateModify: time: unknown unit "d" in duration "7d"`,
		`{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}`: "own.tmpl: the template passes the limit of 1,000 nested calls of include",
	} {
		if _, err := render(t, text); err == nil || err.Error() != want {
			t.Errorf("%s: got %v; want %q", text, err, want)
		}
	}
}
