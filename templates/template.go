// Package templates turns a release into bytes: through a template, as JSON, or as a page.
package templates

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/internal/markdown/outline"
	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates/guard"
	"github.com/relnotes/relnotes/templates/typecheck"
)

//go:embed builtin parts page
var files embed.FS

// Default is the name of the template that gives Kubernetes' release notes.
const Default = "notes"

// A Template is safe for concurrent use.
type Template struct {
	guarded *guard.Template
	reads   typecheck.Reads
	// layout is the built-in template that gives the document, if one does.
	layout string
	// parts is the text of a file that only redefines parts.
	file, parts string
	// uncalled lists what a file of parts defines that is no part, and that nothing calls.
	uncalled []string
}

// Names lists the built-in templates.
func Names() []string { return namesIn("builtin") }

func namesIn(folder string) []string {
	entries, _ := files.ReadDir(folder) // embedded, so it is there
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".tmpl")
	}
	return names
}

func embedded(folder, name string) (string, bool) {
	text, err := fs.ReadFile(files, folder+"/"+name+".tmpl")
	return string(text), err == nil
}

func builtinText(name string) (string, error) {
	text, ok := embedded("builtin", name)
	if !ok {
		err := failure.Input("no built-in template is named %q%s", name, suggest.DidYouMean(name, Names()))
		return "", failure.WithHint(err, "they are %s", strings.Join(Names(), ", "))
	}
	return text, nil
}

// Source returns a built-in template, followed by the parts that it uses, ready to be copied and changed.
func Source(name string) (string, error) {
	source, err := builtinText(name)
	if err != nil {
		return "", err
	}
	funcs := functions(format{})
	for {
		set, err := template.New(name).Funcs(funcs).Parse(source)
		if err != nil {
			return "", err
		}
		missing := guard.Undefined(set)
		if len(missing) == 0 {
			return source, nil
		}
		part, _ := embedded("parts", missing[0].Name)
		source += "\n" + part
	}
}

// Builtin returns one of the templates that Names lists.
func Builtin(name string) (*Template, error) {
	text, err := builtinText(name)
	if err != nil {
		return nil, err
	}
	t, err := Parse("built-in "+name, text)
	if err != nil {
		return nil, err
	}
	t.layout = name
	return t, nil
}

// Parse reads a template of your own, and refuses one that names a field that does not exist. The file's name is for
// errors. The text may call or redefine any built-in part. If it only redefines parts, it gives the default document.
func Parse(file, text string) (*Template, error) { return parseOver(Default, file, text) }

// Over returns the built-in template of that name with t's parts, if t only redefines parts. Otherwise it returns t.
func (t *Template) Over(builtin string) (*Template, error) {
	if t.parts == "" || t.layout == builtin {
		return t, nil
	}
	return parseOver(builtin, t.file, t.parts)
}

func parseOver(builtin, file, text string) (*Template, error) {
	funcs := functions(format{})
	own, err := template.New(file).Funcs(funcs).Parse(text)
	if err != nil {
		return nil, guard.ExplainSyntax(err, funcs)
	}
	t := &Template{file: file}
	if own.Tree == nil || parse.IsEmptyTree(own.Root) {
		if !slices.ContainsFunc(own.Templates(), func(t *template.Template) bool { return isPart(t.Name()) }) {
			return nil, failure.Input("%s: the template is empty, and redefines no built-in part", file)
		}
		own = template.Must(own.Parse(`{{ template "` + builtin + `" . }}`))
		t.layout, t.parts = builtin, text
	}
	if err := addBuiltins(own, funcs); err != nil {
		return nil, err
	}
	model := typecheck.Model{Data: reflect.TypeFor[document](), Functions: funcs, FirstArguments: fieldArguments}
	if t.reads, err = typecheck.Check(own, model); err != nil {
		return nil, err
	}
	for _, defined := range own.Templates() {
		if name := defined.Name(); t.parts != "" && name != file && !isPart(name) && !t.reads.Calls(name) {
			t.uncalled = append(t.uncalled, name)
		}
	}
	addUnnamedParts(own, funcs)
	t.guarded = guard.New(own)
	return t, nil
}

// Layout is the name of the built-in template that gives the document. It is empty for a whole template of your own.
func (t *Template) Layout() string { return t.layout }

// ReadsNoteField reports whether the template names that field of a note.
func (t *Template) ReadsNoteField(name string) bool {
	return t.reads.Has(reflect.TypeFor[notes.Note](), name)
}

// ReadsVar reports whether the template names that key of .Vars, or may use them all.
func (t *Template) ReadsVar(key string) bool {
	return t.reads.Has(reflect.TypeFor[map[string]string](), key) || t.reads.LosesTrackOf(reflect.TypeFor[document](), "Vars")
}

// Warnings names each definition in a file of parts that seems to be a part with a misspelt name.
func (t *Template) Warnings() []string {
	var warnings []string
	for _, name := range slices.Sorted(slices.Values(t.uncalled)) {
		if guess := suggest.DidYouMean(name, namesIn("parts")); guess != "" {
			warnings = append(warnings, fmt.Sprintf("%s: %q is no built-in part, and nothing calls it%s", t.file, name, guess))
		}
	}
	return warnings
}

func isPart(name string) bool {
	_, ok := embedded("parts", name)
	return ok
}

// addBuiltins defines, as the set comes to need them, the built-in templates and parts that it has not defined itself.
func addBuiltins(set *template.Template, funcs template.FuncMap) error {
	for missing := guard.Undefined(set); len(missing) > 0; missing = guard.Undefined(set) {
		name := missing[0].Name
		text, ok := embedded("builtin", name)
		if !ok {
			text, ok = embedded("parts", name)
		}
		if !ok {
			return failure.WithHint(failure.Input("%s: no template is named %q", missing[0].Location, name),
				`"relnotes template show NAME" prints the parts that a built-in template has`)
		}
		builtin, err := template.New(name).Funcs(funcs).Parse(text)
		if err != nil {
			return err
		}
		for _, t := range builtin.Templates() {
			if set.Lookup(t.Name()) == nil {
				template.Must(set.AddParseTree(t.Name(), t.Tree))
			}
		}
	}
	return nil
}

// addUnnamedParts defines the remaining parts, which include may be asked for by a name that the template works out.
func addUnnamedParts(set *template.Template, funcs template.FuncMap) {
	parts := template.Must(template.New("").Funcs(funcs).ParseFS(files, "parts/*.tmpl"))
	for _, part := range parts.Templates() {
		if isPart(part.Name()) && set.Lookup(part.Name()) == nil {
			template.Must(set.AddParseTree(part.Name(), part.Tree))
		}
	}
}

// Render returns the whole document, or an error and none of it.
func (t *Template) Render(ctx context.Context, release *notes.Release, opts Options) ([]byte, error) {
	text, err := guard.Execute(ctx, t.guarded, functions(newFormat(release, opts)), newDocument(release, opts))
	if err != nil {
		return nil, err
	}
	// Each part ends with a blank line, which the last does not need.
	if strings.HasSuffix(text, "\n\n") {
		text = strings.TrimRight(text, "\n") + "\n"
	}
	if opts.TOC {
		if headings := outline.Headings(text); len(headings) > 0 {
			text = outline.MarkedContents(headings) + "\n\n" + text
		}
	}
	return []byte(text), nil
}
