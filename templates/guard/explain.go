package guard

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/failure/suggest"
	"github.com/relnotes/relnotes/templates/typecheck"
)

var (
	unknownFunction = regexp.MustCompile(`function "(\w+)" not defined`)
	unknownField    = regexp.MustCompile(
		`(?:can't evaluate field (\w+) in|(\w+) is an unexported field of struct) type \*?(\S+)$`)
	// internals are the words of an error that come from text/template's or the guard's workings.
	internals = regexp.MustCompile(`\btemplate: |executing "[^"]*" | \| guard(Check|Print)|at <guard(Check|Print)>: `)
	// printedStruct is how range shows a value that is no list.
	printedStruct = regexp.MustCompile(`(?s)(range can't iterate over) &?\{.*`)

	goFunctions = strings.Fields("and call eq ge gt html index js le len lt ne not or print printf println slice urlquery")
)

func plainMessage(err error) string {
	message := internals.ReplaceAllString(err.Error(), "")
	return printedStruct.ReplaceAllString(message, "$1 a value that is no list")
}

// ExplainSyntax rewords an error from parsing a template with these functions.
func ExplainSyntax(err error, funcs template.FuncMap) error {
	message := plainMessage(err)
	m := unknownFunction.FindStringSubmatch(message)
	if m == nil {
		return failure.Input("%s", message)
	}
	if isLeftOut := sprig.TxtFuncMap()[m[1]] != nil; isLeftOut {
		return failure.WithHint(failure.Input("%s", message),
			"templates have no function that uses the environment, the network, the clock or randomness")
	}
	names := append(slices.Sorted(maps.Keys(funcs)), goFunctions...)
	return failure.Input("%s%s", message, suggest.DidYouMean(m[1], names))
}

// explain rewords an error from running a template. A field that does not exist gets the words that a check gives it.
func explain(err error, data reflect.Type, funcs template.FuncMap) error {
	message := plainMessage(err)
	types := map[string]reflect.Type{}
	collectTypes(data, types)
	for _, function := range funcs {
		collectTypes(reflect.TypeOf(function).Out(0), types)
	}
	m := unknownField.FindStringSubmatch(message)
	if m == nil || types[m[3]] == nil {
		return failure.Input("%s", message)
	}
	location := strings.TrimSuffix(message, m[0])
	return failure.Input("%s%w", location, typecheck.NoField(types[m[3]], m[1]+m[2]))
}

// collectTypes adds, by name, the types that t leads to.
func collectTypes(t reflect.Type, types map[string]reflect.Type) {
	if types[t.String()] != nil {
		return
	}
	types[t.String()] = t
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		collectTypes(t.Elem(), types)
	}
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			collectTypes(field.Type, types)
		}
	}
}
