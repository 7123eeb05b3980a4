package compat

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

// addSchemas relies on other tests to keep the published schemas true to the code.
func (s surface) addSchemas(t *testing.T) {
	s.addSchema("config ", readSchema(t, "config.schema.json"))
	s.addSchema("json release ", readSchema(t, "release.schema.json"))
	schema, err := jsonschema.For[snapshot.Snapshot](&jsonschema.ForOptions{
		TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[snapshot.Upstream](): {Type: "object"}}, // it holds a snapshot
	})
	must(t, err)
	s.addSchema("json snapshot ", schema)
}

func readSchema(t *testing.T, name string) *jsonschema.Schema {
	var schema jsonschema.Schema
	must(t, json.Unmarshal(readFile(t, root+"docs/schemas/"+name), &schema))
	return &schema
}

// addSchema names fields as jq does: .notes[].author.login.
func (s surface) addSchema(path string, schema *jsonschema.Schema) {
	// A schema allows null for every Go pointer and slice, which says nothing about the field.
	types := slices.DeleteFunc(slices.Clone(schema.Types), func(name string) bool { return name == "null" })
	s[strings.TrimSpace(path)] = schema.Type + strings.Join(types, " or ")
	for name, property := range schema.Properties {
		s.addSchema(path+"."+name, property)
	}
	if schema.Items != nil {
		s.addSchema(path+"[]", schema.Items)
	}
}

// addJSON lists the fields of a sample, for the outputs that have no schema.
func (s surface) addJSON(t *testing.T, path string, sample []byte) {
	decoder := json.NewDecoder(bytes.NewReader(sample))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%s: %v in:\n%s", path, err, sample)
	}
	s.addValue(path, value)
}

func (s surface) addValue(path string, value any) {
	typeName := "null"
	switch value := value.(type) {
	case string:
		typeName = "string"
	case bool:
		typeName = "boolean"
	case json.Number:
		typeName = "integer"
		if strings.Contains(value.String(), ".") {
			typeName = "number"
		}
	case []any:
		typeName = "array"
		for _, item := range value {
			s.addValue(path+"[]", item)
		}
	case map[string]any:
		typeName = "object"
		for key, field := range value {
			if strings.Trim(key, "0123456789") == "" {
				key = "NUMBER" // the drop-in's entries are keyed by pull request
			}
			s.addValue(path+"."+key, field)
		}
	}
	name := strings.TrimSpace(path)
	if earlier := s[name]; earlier != "" && earlier != typeName {
		typeName = "of several types"
	}
	s[name] = typeName
}
