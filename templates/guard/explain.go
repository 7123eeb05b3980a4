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
	// rewordings replace what text/template says in Go's terms, or by printing a whole value.
	rewordings = []struct {
		pattern *regexp.Regexp
		words   string
	}{
		{regexp.MustCompile(`(?s)(range can't iterate over) &?\{.*`), "$1 a value that is no list"},
		{regexp.MustCompile(`(?s)(error calling \w+): non-comparable type.*`), "$1: these values cannot be compared"},
		{regexp.MustCompile(`nil pointer evaluating .*\.(\w+)$`), `nothing is there to have the field $1; test for it with "with"`},
		{regexp.MustCompile(`invalid value; expected \S+$`), `this has no value; give it one with "default"`},
		{regexp.MustCompile(`can't evaluate field (\w+) in type interface \{\}$`), "there is no field $1 here"},
		{regexp.MustCompile(`no template (".*") associated with template ".*"$`), "no template is named $1"},
		{regexp.MustCompile(`(expected|got|type|comparison:|and) (\[\])?\*?(?:notes|templates)\.(\w+)`), "$1 $2$3"},
	}

	goFunctions = strings.Fields("and call eq ge gt html index js le len lt ne not or print printf println slice urlquery")
)

// messageLimit is in bytes. An error may quote a value of any size.
const messageLimit = 2000

// plainMessage keeps both ends of a long message, since the cause follows the places of all the calls above it.
func plainMessage(err error) string {
	message := err.Error()
	if len(message) > messageLimit {
		message = strings.ToValidUTF8(message[:messageLimit/2]+" … "+message[len(message)-messageLimit/2:], "")
	}
	return internals.ReplaceAllString(message, "")
}

func reworded(message string) string {
	for _, r := range rewordings {
		message = r.pattern.ReplaceAllString(message, r.words)
	}
	return message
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
		return failure.Input("%s", reworded(message))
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
