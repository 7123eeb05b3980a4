package yamlfile

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/failure"
)

type recipe struct {
	Name   string   `json:"name"`
	IsHot  *bool    `json:"is_hot,omitempty"`
	Serves int      `json:"serves"`
	Litres float64  `json:"litres"`
	Tags   []string `json:"tags"`
	Course course   `json:"course"`
	Sides  []recipe `json:"sides"`
}

type course string

func (c *course) UnmarshalText(text []byte) error {
	if string(text) != "main" {
		return errors.New("main")
	}
	*c = "the main course"
	return nil
}

func newDecoder() *Decoder {
	return &Decoder{File: "r.yaml", Check: func(*Decoder, any, Keys) {}}
}

func decode(d *Decoder, text string) (recipe, Problems) {
	var r recipe
	for _, root := range d.Documents(text) {
		Decode(d, root, &r)
	}
	return r, d.Result()
}

func TestDecodeTakesWhatPeopleWrite(t *testing.T) {
	for text, want := range map[string]recipe{
		"NAME: 1.10\nserves: '4'\nlitres: 1.5":   {Name: "1.10", Serves: 4, Litres: 1.5},
		"Is-Hot: true":                           {IsHot: new(true)},
		"is_hot:\nname: ~":                       {},
		"tags: soup":                             {Tags: []string{"soup"}},
		"tags: [a, null, b]":                     {Tags: []string{"a", "b"}},
		"course: main":                           {Course: "the main course"},
		"---\n---\nname: a\n---\n# nothing more": {Name: "a"},
		"sides: [&a {name: a, serves: 2}, {<<: *a, name: b}, {<<: [*a]}]": {
			Sides: []recipe{{Name: "a", Serves: 2}, {Name: "b", Serves: 2}, {Name: "a", Serves: 2}},
		},
	} {
		if got, problems := decode(newDecoder(), text); !reflect.DeepEqual(got, want) || len(problems) > 0 {
			t.Errorf("%q: got %+v, %v", text, got, problems)
		}
	}
}

func TestBooleans(t *testing.T) {
	for word, want := range map[string]bool{"true": true, "Yes": true, "ON": true, "False": false, "no": false, "off": false} {
		got, problems := decode(newDecoder(), "is_hot: "+word)
		if *got.IsHot != want || len(problems) > 0 {
			t.Errorf("%s: got %t, %v", word, *got.IsHot, problems)
		}
	}
}

func TestEveryProblemIsReportedInTheOrderOfItsLine(t *testing.T) {
	_, problems := decode(newDecoder(), `sides: [soup]
course: starter
litres: 1,5
serves: 2.5
is_hot: maybe
name: {a: b}
tag: x
Serves: 3
tags: fixes #12
`)
	want := `r.yaml:1: an item of sides must be keys and values, not "soup"
r.yaml:2: course must be main, not "starter"
r.yaml:3: litres must be a number such as 6.4, not "1,5"
r.yaml:4: serves must be a whole number, not "2.5"
r.yaml:5: is_hot must be true or false, not "maybe"
r.yaml:6: name must be a single value, not keys and values; if it is text, put quotes around it
r.yaml:7: unknown key "tag"; did you mean "tags"?
r.yaml:8: Serves is given twice; it is also on line 4`
	if err := problems.Err(); !failure.IsInput(err) || err.Error() != want {
		t.Errorf("got %v", err)
	}
	warnings := warningsAmong(problems)
	if len(warnings) != 1 || !strings.HasPrefix(warnings[0], `r.yaml:9: YAML takes "#12" for a comment`) {
		t.Errorf("got the warnings %q", warnings)
	}
}

func TestUnknownKeysMayBeWarnings(t *testing.T) {
	d := newDecoder()
	d.UnknownKeysWarn = true
	_, problems := decode(d, "colour: red")
	if problems.Err() != nil || !slices.Equal(warningsAmong(problems), []string{`r.yaml:1: unknown key "colour"`}) {
		t.Errorf("got %v", problems)
	}
}

func TestCheckSeesEachStructAndItsKeys(t *testing.T) {
	d := newDecoder()
	d.Check = func(d *Decoder, decoded any, keys Keys) {
		if !keys.Has("serves") {
			d.Errorf(keys.At("serves"), "%s serves nobody", decoded.(*recipe).Name)
		}
	}
	_, problems := decode(d, "serves: 0\nsides:\n- name: a\n- name: b\n  serves:\n")
	if err := problems.Err(); err == nil || err.Error() != "r.yaml:3: a serves nobody\nr.yaml:5: b serves nobody" {
		t.Errorf("got %v", err)
	}
}

func TestBrokenYAMLGetsAdvice(t *testing.T) {
	for text, want := range map[string]string{
		"serves: 1\nname: a: b":   "r.yaml:2: not valid YAML: mapping values are not allowed in this context; put quotes",
		"name: @a":                "put quotes around text",
		"tags:\n\t- a":            "indent with spaces",
		"```yaml\nname: a\n```":   "remove the markdown fence",
		"name:\u00a0a\nserves: 1": "no-break space",
	} {
		_, problems := decode(newDecoder(), text)
		if err := problems.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAliasesCannotMakeAFileEnormous(t *testing.T) {
	tags := "[" + strings.Repeat("x,", 1500) + "]"
	_, problems := decode(newDecoder(), "sides: [&a {tags: "+tags+"}"+strings.Repeat(", *a", 1500)+"]")
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "too many values") {
		t.Errorf("got %v", problems)
	}
}

func warningsAmong(problems Problems) (warnings []string) {
	for _, p := range problems {
		if p.IsWarning {
			warnings = append(warnings, p.String())
		}
	}
	return warnings
}
