package compat

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/Masterminds/sprig/v3"
)

// A template function's type is promised as a call that works, and the type of its result.
const callPrefix = "template call "

// ownCalls has a call of each function that docs/templates.md lists.
func ownCalls() []string {
	return []string{
		`entry $note`, `citation $note`, `reference $note`, `sigs $note`, `mention $note.Author`,
		`item "text" "citation"`, `indentedItem 4 "text" "citation"`,
		`groupBy "kind" .Notes`, `sortBy "number" .Notes`, `where "kind" "bug" .Notes`, `whereNot "kind" "bug" .Notes`,
		`escape "text"`, `inline "text"`, `link "text" "url"`, `destination "url"`, `heading 2 "text"`, `anchor "text"`,
		`fitHeadings 2 "text"`, `andList $note.Kinds`, `date "2006" $note.MergedAt`, `toHTML "text"`,
		`bareCitation $note`, `take 1 .Notes`, `plain "text"`, `slack "text"`,
	}
}

func (s surface) addTemplateFunctions(t *testing.T, promised surface) {
	for name := range promised {
		if call, isCall := strings.CutPrefix(name, callPrefix); isCall {
			s.addCall(t, call)
		}
	}
	if *record {
		s.addOwnCalls(t)
		s.addSprigCalls(t)
	}
}

func (s surface) addCall(t *testing.T, call string) (works bool) {
	result, err := typeOf(t, call)
	if err == nil {
		s[callPrefix+call] = templateType(result)
	}
	return err == nil
}

func (s surface) addOwnCalls(t *testing.T) {
	called := map[string]bool{}
	for _, call := range ownCalls() {
		called[strings.Fields(call)[0]] = s.addCall(t, call)
	}
	_, table, _ := strings.Cut(string(readFile(t, root+"docs/templates.md")), "\n## Functions\n")
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)").FindAllStringSubmatch(table, -1) {
		if !called[row[1]] {
			t.Errorf("ownCalls needs a call of %s that works", row[1])
		}
	}
}

// addSprigCalls makes a call from each function's signature. Where that takes any type, it tries one after another.
func (s surface) addSprigCalls(t *testing.T) {
	for name, function := range sprig.TxtFuncMap() {
		for _, forAny := range []string{`1`, `(list 1)`, `"1"`} {
			if s.addCall(t, sampleCall(name, reflect.TypeOf(function), forAny)) {
				break
			}
		}
	}
	s.addCall(t, `or true (fail "never reached")`)
}

func sampleCall(name string, signature reflect.Type, forAny string) string {
	words := []string{name}
	for parameter := range signature.Ins() {
		if parameter.Kind() == reflect.Slice { // only variadic parameters are slices
			parameter = parameter.Elem()
		}
		switch parameter.Kind() {
		case reflect.String:
			words = append(words, `"1"`)
		case reflect.Bool:
			words = append(words, `true`)
		case reflect.Map:
			words = append(words, `(dict "1" 1)`)
		case reflect.Struct:
			words = append(words, `$note.MergedAt`)
		case reflect.Interface:
			words = append(words, forAny)
		default:
			words = append(words, `1`)
		}
	}
	return strings.Join(words, " ")
}
