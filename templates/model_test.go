package templates

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/relnotes/relnotes/internal/dev/golden"
)

func TestJSONFollowsThePublishedSchema(t *testing.T) {
	schema, err := jsonschema.For[document](nil)
	must(t, err)
	allowNewFields(schema)
	schema.Schema, schema.Title = "https://json-schema.org/draft/2020-12/schema", "relnotes generate --format json"
	schema.Properties["version"].Enum = []any{modelVersion}
	text, err := json.MarshalIndent(schema, "", "  ")
	must(t, err)
	golden.File(t, "../docs/schemas/release.schema.json", string(text)+"\n")

	output, err := JSON(sample(t))
	must(t, err)
	golden.File(t, "../testdata/golden/release.json", string(output))
	resolved, err := schema.Resolve(nil)
	must(t, err)
	var decoded any
	must(t, json.Unmarshal(output, &decoded))
	must(t, resolved.Validate(decoded))
}

// allowNewFields keeps the schema true of later releases, which may add fields to the same format version.
func allowNewFields(schema *jsonschema.Schema) {
	if schema.Items != nil {
		allowNewFields(schema.Items)
	}
	for _, property := range schema.Properties {
		schema.AdditionalProperties = nil
		allowNewFields(property)
	}
}

func TestTheReferenceListsEverything(t *testing.T) {
	page, err := os.ReadFile("../docs/templates.md")
	must(t, err)
	mentions := func(text, name string) {
		if !strings.Contains(text, "`"+name+"`") && !strings.Contains(text, "`"+name+" ") {
			t.Errorf("docs/templates.md lacks %s in:\n%.60s", name, text)
		}
	}
	var check func(reflect.Type)
	check = func(of reflect.Type) {
		if of.Kind() == reflect.Slice || of.Kind() == reflect.Pointer {
			of = of.Elem()
		}
		if of.Kind() != reflect.Struct || of.PkgPath() == "time" {
			return
		}
		// Each type has a heading, or a row in the table of small ones.
		_, part, found := strings.Cut(strings.ToLower(string(page)), "\n### "+strings.ToLower(of.Name())+"\n")
		part, _, _ = strings.Cut(part, "\n#")
		if !found {
			_, part, _ = strings.Cut(strings.ToLower(string(page)), "\n| "+strings.ToLower(of.Name())+" |")
			part, _, _ = strings.Cut(part, "\n")
		}
		for _, field := range reflect.VisibleFields(of) {
			if field.IsExported() {
				mentions(of.Name()+part, "."+strings.ToLower(field.Name))
				check(field.Type)
			}
		}
	}
	check(reflect.TypeFor[document]())
	check(reflect.TypeFor[group]())
	for name := range ownFunctions(format{}) {
		mentions(string(page), name)
	}
	parts, err := files.ReadDir("parts")
	must(t, err)
	for _, part := range parts {
		mentions(string(page), strings.TrimSuffix(part.Name(), ".tmpl"))
	}
	for _, name := range Names() {
		mentions(string(page), name)
	}
}
