// Package templates turns a release into bytes. All formatting lives here.
package templates

import (
	"bytes"
	"context"
	"embed"
	"io/fs"
	"strings"
	"text/template"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/notes"
)

//go:embed builtin parts
var files embed.FS

// Default is the name of the template that gives Kubernetes' release notes.
const Default = "notes"

// A Template is safe for concurrent use.
type Template struct {
	set *template.Template
}

// Builtin returns one of the templates that Names lists.
func Builtin(name string) (*Template, error) {
	text, err := fs.ReadFile(files, "builtin/"+name+".tmpl")
	if err != nil {
		return nil, failure.Input("no built-in template is named %q", name)
	}
	set, err := template.New(name).Funcs(functions(format{})).ParseFS(files, "parts/*.tmpl")
	if err == nil {
		_, err = set.Parse(string(text))
	}
	return &Template{set}, err
}

// Render returns the whole document, or an error and none of it.
func (t *Template) Render(_ context.Context, release *notes.Release, opts Options) ([]byte, error) {
	set, err := t.set.Clone()
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := set.Funcs(functions(newFormat(release, opts))).Execute(&out, newDocument(release, opts)); err != nil {
		return nil, err
	}
	return []byte(strings.TrimRight(out.String(), "\n") + "\n"), nil
}
