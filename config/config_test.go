package config

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v3"

	"github.com/relnotes/relnotes/internal/dev/golden"
)

const (
	fixture = "../testdata/formats/config-v1.yaml"
	// laterKeys has the keys that format 1 has gained since its first release.
	laterKeys = "../testdata/formats/config-v1-later-keys.yaml"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func load(t *testing.T, text string) (*Config, error) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("c.yaml", []byte(text), 0o666))
	return Load("c.yaml")
}

func TestFormat1SetsEveryKeyHoweverItWasSaved(t *testing.T) {
	text, page := read(t, fixture)+read(t, laterKeys), read(t, "../docs/configuration.md")
	text = strings.Replace(text, "publish: {", "publish: {upload: true, ", 1) // a later key inside an early one
	text = strings.Replace(text, "check: {", "check: {skip-bots: true, ", 1)
	text = strings.Replace(text, "changelog: {", "changelog: {file: NEWS.md, ", 1)
	want, err := load(t, text)
	must(t, err)
	var check func(reflect.Value)
	check = func(v reflect.Value) {
		for field, value := range v.Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if field.Name == "Excluded" || field.Name == "Package" { // they come from another file, and from the run
				continue
			}
			if value.IsZero() || (key != "-" && !strings.Contains(page, key+"`") && !strings.Contains(page, "`"+key+".")) {
				t.Errorf("%s is not read, or not in docs/configuration.md", key)
			}
			if value.Kind() == reflect.Struct {
				check(value)
			}
		}
	}
	check(reflect.ValueOf(*want))
	if got, err := load(t, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("with a BOM and CRLF: %v, %+v", err, got)
	}
}

func TestTheSchemaIsGeneratedAndAcceptsTheFixture(t *testing.T) {
	text := &jsonschema.Schema{Type: "string"}
	options := &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[Package]():  {Type: "object"}, // it holds a Config, so its keys are filled in below
		reflect.TypeFor[Duration](): text,
		reflect.TypeFor[[]string](): {Types: []string{"array", "string"}, Items: text},
	}}
	schema, err := jsonschema.For[Config](options)
	must(t, err)
	ofPackage := schema.Properties["packages"].Items
	ofPackage.Required = []string{"name"}
	ofPackage.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}}
	ofPackage.Properties = map[string]*jsonschema.Schema{"name": {Type: "string", Description: "What --package calls it."}}
	for key := range schema.Properties {
		if !slices.Contains(repositoryKeys, key) {
			ofPackage.Properties[key] = &jsonschema.Schema{Ref: "#/properties/" + key}
		}
	}
	schema.Schema, schema.Title = "https://json-schema.org/draft/2020-12/schema", ".relnotes.yaml"
	encoded, err := json.MarshalIndent(schema, "", "  ")
	must(t, err)
	golden.File(t, "../docs/schemas/config.schema.json", string(encoded)+"\n")

	resolved, err := schema.Resolve(nil)
	must(t, err)
	for text, valid := range map[string]bool{read(t, fixture): true, read(t, laterKeys): true, "labels: {kind: x}": false} {
		var decoded any
		must(t, yaml.Unmarshal([]byte(text), &decoded))
		if err := resolved.Validate(decoded); (err == nil) != valid {
			t.Errorf("%.20q: %v", text, err)
		}
	}
}

func TestFaultsHaveALineAndASuggestion(t *testing.T) {
	for text, want := range map[string]string{
		"\nlabels:\n  kind-prefx: type/": `c.yaml:3: unknown key "kind-prefx"; did you mean "kind-prefix"?`,
		"max-wait: 15":                   "c.yaml:1: max-wait must be a time such as 30s",
		"repo: git.example/a/b":          "a host can come only from",
		"tag-pattern: '(a'":              "c.yaml:1: tag-pattern is not a regular expression",
		"format: htm":                    `did you mean "html"?`,
		"sections: [{kinds: bug}]":       "a section needs a title",
		"path: '[a'":                     "not a valid glob",
		"version: 2\nnew-key: 1":         "c.yaml:1: format version 2 is newer",
		"toc: true\n---\ntoc: false":     "c.yaml:3: a configuration is one YAML document",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestFindLooksUpToTheCheckoutsRoot(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, dir := range []string{"repo/.git", "repo/.github", "repo/a/b", "plain"} {
		must(t, os.MkdirAll(dir, 0o777))
	}
	must(t, os.WriteFile(".relnotes.yaml", nil, 0o666))
	must(t, os.WriteFile("repo/.github/relnotes.YML", nil, 0o666))
	if inside, outside := Find("repo/a/b"), Find("plain"); inside != filepath.Join("repo", ".github", "relnotes.YML") || outside != "" {
		t.Errorf("found %q and %q", inside, outside)
	}
}
