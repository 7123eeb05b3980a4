package mapfile

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"github.com/relnotes/relnotes/internal/input/pullref"
)

func load(name, text string) ([]Map, error) {
	maps, problems := Load(fstest.MapFS{name: {Data: []byte(text)}}, "")
	for i := range maps {
		maps[i].File, maps[i].RawData = "", yaml.Node{}
	}
	return maps, problems.Err()
}

func TestFormat1ReadsTheSameHoweverItWasSaved(t *testing.T) {
	fixture, err := os.ReadFile("../../../testdata/formats/maps-v1/pr-401-map.yaml")
	if err != nil {
		t.Fatal(err)
	}
	text := string(fixture)
	want, err := load("a.yaml", text)
	if err != nil || len(want) != 1 || want[0].CVEs[0].LinkedPRs[0] != 402 || want[0].Data["owner"] != "platform" {
		t.Fatalf("%v, %+v", err, want)
	}
	for field, value := range reflect.ValueOf(want[0].Note).Fields() {
		if value.IsNil() && !slices.Contains([]string{"Notes", "Reverts", "BackportOf", "IgnoreWarnings"}, field.Name) { // those came later
			t.Errorf("%s was not read", field.Name)
		}
	}
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, saved := range map[string]string{
		"bom.yml": "\ufeff" + text, "crlf.YAML": strings.ReplaceAll(text, "\n", "\r\n"), "deep/utf16.yaml": utf16,
		"spelled.yaml": strings.NewReplacer("pr: 401", `PR: "#401"`, "releasenote", "Release-Note", "[queue]", "queue", "false", `"No"`).Replace(text),
	} {
		if got, err := load(name, saved); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, %+v", name, err, got)
		}
	}
}

func TestTheKeysThatFormat1GainedAreRead(t *testing.T) {
	maps, problems := Load(os.DirFS("../../../testdata/formats/maps-v1-later-keys"), "")
	if len(problems) > 0 || len(maps) != 1 {
		t.Fatalf("%v, %+v", problems, maps)
	}
	want := Note{
		Notes: []Item{
			{Text: "Added `--drain`, which lets a worker finish its jobs.", Kinds: &Names{"feature"}, ActionRequired: new(false)},
			{Text: "Removed `--stop`.", Author: new("bo"), Kinds: &Names{"deprecation"}, SIGs: &Names{"cli"}, Areas: &Names{}},
		},
		SIGs: &Names{"node"}, Reverts: &[]pullref.Number{399}, BackportOf: &[]pullref.Number{}, IgnoreWarnings: &[]string{"partial-revert"},
	}
	if got := maps[0].Note; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"pr: 1\npr: 2":                                    "a.yaml:2: pr is given twice",
		"pr: 1\nreleasenote:\n\ttext: x":                  "indent with spaces",
		"pr: 1\n# caf\xe9":                                "a.yaml:2: not UTF-8",
		"pr: 1\nreverts:\n  - #2":                         "reverts lacks a number",
		"pr: 1\nreleasenote: {text: a, notes: {text: b}}": "keep one of them",
		"pr: 1\nreleasenote: {notes: [{kinds: bug}]}":     "needs a text",
		"commit: main":                                    "commit must be a SHA",
		"pr: #1\ncommit: abc1234":                         "pr is missing",
		"commit: 1234567\nbackport_of: [1]":               "only for a pull request",
		"- pr: 1":                                         "must be keys and values, not a list",
		"pr: 99999999999":                                 "must be the number of a pull request",
		"pr: 1\nversion: 2":                               "newer",
		"pr: 1\ndatafields: &a {x: [*a]}":                 "nested more than 100 deep",
		strings.Repeat(" ", 10<<20+1):                     "limit of 10 MB",
	} {
		if _, err := load("a.yaml", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestVectors(t *testing.T) {
	const three = "CVSS:3.0/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H"
	for vector, valid := range map[string]bool{
		three: true, three + "/E:F": true, "CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:A/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N/U:Red": true,
		three + "/A:H": false, three + "/": false, three[:len(three)-4]: false, strings.Replace(three, "3.0", "4.0", 1): false, "AV:N": false,
	} {
		if err := checkVector(vector); (err == nil) != valid {
			t.Errorf("%s: %v", vector, err)
		}
	}
}
