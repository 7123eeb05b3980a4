package guard

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/failure/suggest"
)

var (
	unknownFunction = regexp.MustCompile(`function "(\w+)" not defined`)
	unknownField    = regexp.MustCompile(
		`(?:can't evaluate field (\w+) in|(\w+) is an unexported field of struct) type \*?(\S+)$`)
	executing    = regexp.MustCompile(`executing "[^"]*" at (<.*>: )`)
	plantedCalls = strings.NewReplacer(" | "+printFunction, "", " | "+checkFunction, "")
)

func plainMessage(err error) string {
	message := executing.ReplaceAllString(strings.TrimPrefix(err.Error(), "template: "), "at $1")
	return plantedCalls.Replace(message)
}

// ExplainSyntax rewords an error from parsing a template with these functions.
func ExplainSyntax(err error, funcs template.FuncMap) error {
	message := plainMessage(err)
	if m := unknownFunction.FindStringSubmatch(message); m != nil {
		message += suggest.DidYouMean(m[1], slices.Sorted(maps.Keys(funcs)))
		return failure.WithHint(failure.Input("%s", message),
			"templates have no function that uses the environment, the network, the clock or randomness")
	}
	return failure.Input("%s", message)
}

// explain lists the fields that exist when a template names one that does not.
func explain(err error, data reflect.Type, funcs template.FuncMap) error {
	message := plainMessage(err)
	m := unknownField.FindStringSubmatch(message)
	if m == nil {
		return failure.Input("%s", message)
	}
	fields := map[string][]string{}
	collectFields(data, fields)
	for _, function := range funcs {
		collectFields(reflect.TypeOf(function).Out(0), fields)
	}
	name, known := m[1]+m[2], fields[m[3]]
	if strings.HasPrefix(m[3], "[]") {
		return failure.WithHint(failure.Input("%s", message), "this is a list: go through it with range")
	}
	if known == nil {
		return failure.Input("%s", message)
	}
	location := strings.TrimSuffix(message, m[0])
	return failure.WithHint(
		failure.Input("%sthere is no field %s here%s", location, name, suggest.DidYouMean(name, known)),
		"the fields here are .%s", strings.Join(known, ", ."))
}

// collectFields lists, by the name of each struct that t leads to, its exported fields.
func collectFields(t reflect.Type, fields map[string][]string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if _, seen := fields[t.String()]; seen || t.Kind() != reflect.Struct {
		return
	}
	fields[t.String()] = nil
	for _, field := range reflect.VisibleFields(t) {
		if field.IsExported() {
			fields[t.String()] = append(fields[t.String()], field.Name)
			collectFields(field.Type, fields)
		}
	}
}
