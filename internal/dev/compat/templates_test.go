package compat

import (
	"reflect"
	"regexp"
	"testing"
	"time"

	"github.com/relnotes/relnotes/notes"
	"github.com/relnotes/relnotes/templates"
)

// addTemplates lists the built-in templates, and the parts that a user's template may call or redefine.
func (s surface) addTemplates(t *testing.T) {
	definition := regexp.MustCompile(`define "([^"]+)"`)
	for _, name := range templates.Names() {
		s["template built-in "+name] = present
		source, err := templates.Source(name)
		must(t, err)
		for _, match := range definition.FindAllStringSubmatch(source, -1) {
			s["template part "+match[1]] = present
		}
	}
}

func (s surface) addTemplateFields(t *testing.T) {
	document, err := typeOf(t, "$")
	must(t, err)
	s.addFields("template field ", document)
	groups, err := typeOf(t, `groupBy "kind" .Notes`)
	must(t, err)
	s.addFields("template field groupBy", groups)
}

func (s surface) addFields(path string, of reflect.Type) {
	for of.Kind() == reflect.Pointer {
		of = of.Elem()
	}
	switch templateType(of) {
	case "list":
		s[path+"[]"] = templateType(of.Elem())
		s.addFields(path+"[]", of.Elem())
	case "object":
		for _, field := range reflect.VisibleFields(of) {
			if field.IsExported() {
				s[path+"."+field.Name] = templateType(field.Type)
				s.addFields(path+"."+field.Name, field.Type)
			}
		}
	}
}

// templateType leaves out what a template cannot tell, such as the name of a Go type.
func templateType(of reflect.Type) string {
	if of == nil {
		return "nothing"
	}
	if of == reflect.TypeFor[time.Time]() {
		return "time"
	}
	switch of.Kind() {
	case reflect.Pointer:
		return templateType(of.Elem())
	case reflect.Struct:
		return "object"
	case reflect.Slice:
		return "list"
	}
	return of.Kind().String()
}

// A probe travels in a note's free-form data, so that a template can hand it values of private types.
type probe struct{ seen reflect.Type }

// See is called by the template.
func (p *probe) See(value any) string {
	p.seen = reflect.TypeOf(value)
	return ""
}

// typeOf evaluates an expression in a template. The expression may use $note.
func typeOf(t *testing.T, expression string) (reflect.Type, error) {
	text := `{{ $note := index .Notes 0 }}{{ $note.Data.probe.See (` + expression + `) }}`
	template, err := templates.Parse("probe", text)
	if err != nil {
		return nil, err
	}
	p := &probe{}
	release := &notes.Release{Notes: []notes.Note{{Text: "Text.", Data: map[string]any{"probe": p}}}}
	_, err = template.Render(t.Context(), release, templates.Options{})
	return p.seen, err
}
