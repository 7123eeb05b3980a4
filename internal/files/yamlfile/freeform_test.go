package yamlfile

import (
	"reflect"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func freeForm(text string) (map[string]any, error) {
	d := newDecoder()
	values := d.FreeForm(d.Documents(text)[0])
	return values, d.Result().Err()
}

func TestFreeFormAgreesWithTheLibrary(t *testing.T) {
	for _, text := range []string{
		"{a: 1, b: 1.5, c: true, d: ~, e: '1', f: 2031-01-02, g: 0x10, h: !!str 2, i: !!binary aGk=, j: yes}",
		"{a: [], b: {}, c: [1, ~, [x, {y: z}]]}",
		"{a: &a {x: 1, y: 1}, b: &b {y: 2, z: 2}, c: {<<: [*a, *b], x: ~}, d: {<<: *b}, e: *a}",
		"{a: &a key, *a : value}",
		"{a: [" + strings.Repeat("x,", 150_000) + "]}",
	} {
		var want map[string]any
		if err := yaml.Unmarshal([]byte(text), &want); err != nil {
			t.Fatal(err)
		}
		if got, err := freeForm(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%.100s: got %.200v, %v", text, got, err)
		}
	}
}

func TestFreeFormIsFitForJSON(t *testing.T) {
	got, err := freeForm("{1: .inf, true: {2.50: .nan}}")
	if want := map[string]any{"1": "+Inf", "true": map[string]any{"2.5": "NaN"}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestFreeFormNamesEachFaultOnce(t *testing.T) {
	long := strings.Repeat("x", 10_000)
	for text, want := range map[string]string{
		"a: 1\nb: 2\na: 3": "r.yaml:3: a is given twice; it is also on line 1",
		"[a]: 1":           "r.yaml:1: a key must be a single value, not a list",
		"a: !!int x":       `r.yaml:1: "x" is not a valid !!int`,
		"<<: a":            "r.yaml:1: << must be given keys and values",
		"a: &a [*a, *a]":   "r.yaml:1: values are nested more than 100 deep, or an alias contains itself",
		"&a {<<: *a}":      "r.yaml:1: values are nested more than 100 deep, or an alias contains itself",
		"a: [&a " + long + strings.Repeat(", *a", 1000) + "]": "r.yaml:1: aliases expand to too many values, or never end",
	} {
		if _, err := freeForm(text); err == nil || err.Error() != want {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}
